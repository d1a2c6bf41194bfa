// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.source;

import io.xiheader.internal.mapping.graphical.queue.QueueRun;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The occurrences of one source path, in document order. Each takes two numbers and its characters, in pages, so that
 * a large document needs neither an object for each value nor one huge array.
 */
final class FieldColumn {
    private static final int PAGE_BITS = 11;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;

    /** A longer value is kept as it is, so that a page's growth never copies much. */
    private static final int LONG_VALUE = 4096;

    private final @Nullable FieldColumn parent;
    private final QueueRun run;
    private final List<Page> pages = new ArrayList<>();
    private Page last = new Page(4);
    private int size;
    private int lastParent = -1;
    private int parentsWithOne;
    private int @Nullable [] gaps;

    FieldColumn(@Nullable FieldColumn parent, QueueRun run) {
        this.parent = parent;
        this.run = run;
        pages.add(last);
    }

    int size() {
        return size;
    }

    /** Adds an occurrence without text, in the latest occurrence of the parent. */
    void add() {
        int at = size & (PAGE_SIZE - 1);
        if (at == 0 && size > 0) {
            last.text.trimToSize();
            last = new Page(PAGE_SIZE);
            pages.add(last);
        } else if (at == last.parents.length) {
            last.parents = Arrays.copyOf(last.parents, Math.min(PAGE_SIZE, at * 4));
            last.ends = Arrays.copyOf(last.ends, last.parents.length);
        }
        int owner = parent == null ? 0 : parent.size - 1;
        parentsWithOne += owner == lastParent ? 0 : 1;
        lastParent = owner;
        last.parents[at] = owner;
        last.ends[at] = last.text.length();
        size++;
        run.use(2L * Integer.BYTES);
    }

    /** Sets the text of the latest occurrence. */
    void setText(String text) {
        int at = (size - 1) & (PAGE_SIZE - 1);
        run.use(2L * text.length());
        if (text.length() > LONG_VALUE) {
            last.longValues.put(at, text);
        } else {
            last.ends[at] = last.text.append(text).length();
        }
    }

    String text(int index) {
        Page page = pages.get(index >> PAGE_BITS);
        int at = index & (PAGE_SIZE - 1);
        int start = at == 0 ? 0 : page.ends[at - 1];
        return start == page.ends[at]
                ? page.longValues.getOrDefault(at, "")
                : page.text.substring(start, page.ends[at]);
    }

    /** Which occurrence of an ancestor holds this occurrence. */
    int ownerIn(FieldColumn ancestor, int index) {
        FieldColumn column = this;
        int owner = index;
        while (column != null && !column.equals(ancestor)) {
            owner = column.parentOf(owner);
            column = column.parent;
        }
        return owner;
    }

    private int parentOf(int index) {
        return pages.get(index >> PAGE_BITS).parents[index & (PAGE_SIZE - 1)];
    }

    /** In how many places this element, or one of its ancestors, is missing. */
    int totalGaps() {
        return parent == null ? 0 : parent.totalGaps() + parent.size - parentsWithOne;
    }

    /** How many of those places lie before this occurrence. */
    int gapsBefore(int index) {
        if (parent == null || totalGaps() == 0) {
            return 0;
        }
        if (gaps == null) {
            run.use((long) Integer.BYTES * size);
            gaps = new int[size];
            int earlierParents = 0;
            for (int i = 0; i < size; i++) {
                int owner = parentOf(i);
                earlierParents += i > 0 && owner != parentOf(i - 1) ? 1 : 0;
                gaps[i] = parent.gapsBefore(owner) + owner - earlierParents;
            }
        }
        return gaps[index];
    }

    private static final class Page {
        int[] parents;
        int[] ends;
        final StringBuilder text = new StringBuilder();
        final Map<Integer, String> longValues = new HashMap<>();

        Page(int capacity) {
            parents = new int[capacity];
            ends = new int[capacity];
        }
    }
}
