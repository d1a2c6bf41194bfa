// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.xpath;

import io.xiheader.internal.match.Like;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The nodes that one path selects, with all that is asked of them. Each check has a number, unique in its query. */
final class Selection {
    /** How much of a node's text is kept, at least. */
    static final int KEPT_CHARACTERS = 1000;

    private static final Like.Run[] NO_RUNS = {};

    private final Map<Check, Integer> numbers = new HashMap<>();
    private final Map<String, BitSet> byText = new HashMap<>();
    private final List<Map.Entry<Like, Integer>> likes = new ArrayList<>();
    private final List<Map.Entry<Predicate<String>, Integer>> others = new ArrayList<>();
    private final BitSet always = new BitSet();
    private int limit = KEPT_CHARACTERS;

    /** Whether only the first node counts. */
    final boolean firstOnly;
    /** How many distinct texts are remembered. */
    int kept;

    Selection(boolean firstOnly) {
        this.firstOnly = firstOnly;
        this.kept = firstOnly ? 1 : 0;
    }

    int add(Check check, Supplier<Integer> nextNumber) {
        return numbers.computeIfAbsent(check, absent -> register(check, nextNumber.get()));
    }

    private int register(Check check, int number) {
        if (check instanceof Check.OneOf oneOf) {
            for (String text : oneOf.texts()) {
                byText.computeIfAbsent(text, absent -> new BitSet()).set(number);
                limit = Math.max(limit, text.length() + 1);
            }
        } else if (check instanceof Check.LikeAny likeAny) {
            likeAny.patterns().forEach(like -> likes.add(Map.entry(like, number)));
        } else if (check instanceof Check.Differs differs) {
            others.add(Map.entry(text -> !text.equals(differs.text()), number));
            limit = Math.max(limit, differs.text().length() + 1);
        } else if (check instanceof Check.Numeric numeric) {
            others.add(Map.entry(numeric::test, number));
        } else {
            always.set(number);
        }
        return number;
    }

    boolean needsText() {
        return kept > 0 || !byText.isEmpty() || !likes.isEmpty() || !others.isEmpty();
    }

    void report(String text, long position, Findings findings) {
        Capture capture = new Capture(position, findings, 0);
        if (likes.isEmpty() && text.length() <= limit) {
            capture.text = text;
        } else {
            capture.append(text.toCharArray(), 0, text.length());
        }
        capture.finish();
    }

    /** The text of one selected node as it goes by. No more is held than the longest comparison needs. */
    final class Capture {
        final int depth;
        private final long position;
        private final Findings findings;
        private final Like.Run[] runs = likes.isEmpty() ? NO_RUNS : new Like.Run[likes.size()];
        private String text = "";

        Capture(long position, Findings findings, int depth) {
            this.position = position;
            this.findings = findings;
            this.depth = depth;
            for (int i = 0; i < runs.length; i++) {
                runs[i] = likes.get(i).getKey().start();
            }
        }

        void append(char[] chars, int start, int length) {
            if (text.length() < limit) {
                String more = new String(chars, start, Math.min(length, limit - text.length()));
                text = text.isEmpty() ? more : text.concat(more);
            }
            for (Like.Run run : runs) {
                run.feed(chars, start, length);
            }
        }

        void finish() {
            Findings passed = firstOnly ? new Findings() : findings;
            passed.pass(always);
            BitSet equal = byText.get(text);
            if (equal != null) {
                passed.pass(equal);
            }
            for (int i = 0; i < runs.length; i++) {
                if (runs[i].matched()) {
                    passed.pass(likes.get(i).getValue());
                }
            }
            for (int i = 0; i < others.size(); i++) {
                if (others.get(i).getKey().test(text)) {
                    passed.pass(others.get(i).getValue());
                }
            }
            if (kept > 0) {
                findings.remember(Selection.this, new Findings.Hit(position, text, passed));
            }
        }
    }
}
