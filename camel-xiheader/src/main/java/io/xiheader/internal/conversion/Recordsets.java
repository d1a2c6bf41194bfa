// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.conversion;

import java.util.Arrays;
import java.util.List;

/** Tells where a recordset starts, and checks that each has the records that it must have. */
final class Recordsets {
    private final List<RecordFormat> formats;
    private final boolean ascending;
    private final long[] counts;
    private int last = -1;

    Recordsets(List<RecordFormat> formats, boolean ascending) {
        this.formats = formats;
        this.ascending = ascending;
        this.counts = new long[formats.size()];
    }

    /** The type that is next where no key field tells. */
    int expected() {
        return last < 0 ? 0 : isExhausted(last) ? (last + 1) % counts.length : last;
    }

    /** Counts a record, and tells whether it starts a recordset. */
    boolean add(int type, long line) {
        boolean starts = last < 0 || isExhausted(type) || (ascending && type < last);
        if (starts) {
            if (last >= 0) {
                require(counts.length, line, "starts a new recordset, but the one before lacks a record ");
            }
            Arrays.fill(counts, 0);
        }
        if (ascending && (starts || type != last)) {
            require(type, line, "is a record " + formats.get(type).name + ", but must follow a record ");
        }
        counts[type]++;
        last = type;
        return starts;
    }

    /** Without this check, a file that was cut off before its trailer would pass. */
    void end(long line) {
        if (last >= 0) {
            require(counts.length, line, "is the last, but its recordset lacks a record ");
        }
    }

    private boolean isExhausted(int type) {
        int occurs = formats.get(type).occurs;
        return occurs != RecordFormat.ANY_NUMBER && counts[type] == occurs;
    }

    private void require(int typesBefore, long line, String problem) {
        for (int type = 0; type < typesBefore; type++) {
            if (formats.get(type).occurs != RecordFormat.ANY_NUMBER && !isExhausted(type)) {
                throw ConversionException.inLine(line, problem + formats.get(type).name);
            }
        }
    }
}
