// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.xpath;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What was found so far: in the whole document, or inside an element whose predicate is still open. */
final class Findings {
    private final BitSet passed = new BitSet();
    private @Nullable Map<Selection, List<Hit>> hits;
    private boolean changed;

    /** A selected node, with its place in document order. */
    record Hit(long position, String text, Findings checks) {}

    boolean passed(int check) {
        return passed.get(check);
    }

    void pass(int check) {
        changed |= !passed.get(check);
        passed.set(check);
    }

    void pass(BitSet checks) {
        for (int check = checks.nextSetBit(0); check >= 0; check = checks.nextSetBit(check + 1)) {
            pass(check);
        }
    }

    /** The earliest nodes with distinct texts, in document order. */
    List<Hit> hits(Selection selection) {
        return hits == null ? List.of() : hits.getOrDefault(selection, List.of());
    }

    // An element is complete only after those inside it, so hits do not arrive in document order.
    void remember(Selection selection, Hit hit) {
        if (hits == null) {
            hits = new HashMap<>();
        }
        List<Hit> list = hits.computeIfAbsent(selection, absent -> new ArrayList<>());
        if (list.size() == selection.kept && list.get(list.size() - 1).position() <= hit.position()) {
            return;
        }
        int index = 0;
        for (; index < list.size() && list.get(index).position() <= hit.position(); index++) {
            if (list.get(index).text().equals(hit.text())) {
                return;
            }
        }
        list.removeIf(later -> later.text().equals(hit.text()));
        list.add(index, hit);
        if (list.size() > selection.kept) {
            list.remove(selection.kept);
        }
        changed = true;
    }

    void addAll(Findings other) {
        pass(other.passed);
        if (other.hits != null) {
            other.hits.forEach((selection, list) -> list.forEach(hit -> remember(selection, hit)));
        }
    }

    /** Whether anything is new since the last call. */
    boolean takeChange() {
        boolean was = changed;
        changed = false;
        return was;
    }
}
