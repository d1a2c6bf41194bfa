// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.queue;

import com.sap.aii.mappingtool.tf7.rt.ResultList;
import io.xiheader.internal.text.Printable;

/** The entries of a queue that are no plain values. */
public final class Entries {
    public static final String SUPPRESS = ResultList.SUPPRESS;
    public static final String NIL = ResultList.XSI_NIL;
    public static final String CONTEXT_CHANGE = ResultList.CC;

    private Entries() {}

    /** An entry as error messages show it. */
    public static String shown(String entry) {
        return switch (entry) {
            case SUPPRESS -> "SUPPRESS";
            case NIL -> "nil";
            default -> '"' + Printable.shown(entry, 60) + '"';
        };
    }

    /** The cursor's value or its failure, which must not count unless somebody {@linkplain #release uses} it. */
    static Object hold(QueueCursor cursor) {
        try {
            return cursor.value();
        } catch (QueueFailure failure) {
            return failure;
        }
    }

    static String release(Object held) {
        if (held instanceof QueueFailure failure) {
            throw failure;
        }
        return (String) held;
    }

    /** About what an entry takes in a list. */
    static long bytes(Object held) {
        return 48 + (held instanceof String text ? 2L * text.length() : 200);
    }
}
