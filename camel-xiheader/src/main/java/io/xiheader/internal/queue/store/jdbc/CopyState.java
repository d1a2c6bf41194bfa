// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.jdbc;

import io.xiheader.queue.Status;

/** A copy's state in the store. The codes are part of the format, and the indexes rely on their order. */
public enum CopyState {
    READY(2, Status.WAITING),
    /** Ready for a further attempt. */
    AGAIN(3, Status.RETRYING),
    DELAYED(4, Status.DELAYED),
    BACKOFF(5, Status.RETRYING),
    FAILED(6, Status.FAILED),
    /** In a sequence, and not its head. */
    HELD(7, Status.HELD),
    DELIVERED(8, Status.DELIVERED),
    EXPIRED(9, Status.EXPIRED),
    FORWARDED(10, Status.FORWARDED),
    CANCELLED(11, Status.CANCELLED),
    REFUSED(12, Status.REFUSED),
    CALL_FAILED(13, Status.CALL_FAILED),
    CONFLICT(14, Status.CONFLICT),
    ANSWERED(15, Status.ANSWERED);

    private static final CopyState[] ALL = values();

    private final int code;
    private final Status status;

    CopyState(int code, Status status) {
        this.code = code;
        this.status = status;
    }

    public static CopyState of(int code) {
        return ALL[code - READY.code];
    }

    public int code() {
        return code;
    }

    public Status status() {
        return status;
    }

    /** Replaces {@code $READY} and the like by codes. A partial index is only used by a query that spells them out. */
    static String expand(String sql) {
        String expanded = sql.replace("$OPEN", "state <= $HELD")
                .replace("$TIMED", "(state = $DELAYED OR state = $BACKOFF)")
                .replace("$KEPT", "(state < $DELIVERED OR state = $EXPIRED OR state = $CONFLICT)");
        for (CopyState state : ALL) {
            expanded = expanded.replace("$" + state.name(), Integer.toString(state.code));
        }
        return expanded;
    }

    /** Whether the copy has not ended yet, and so keeps its place in a sequence. */
    public boolean isOpen() {
        return code <= HELD.code;
    }

    /** Whether it has left its sequence, and is kept until an operator decides. */
    public boolean isSetAside() {
        return this == EXPIRED || this == CONFLICT;
    }

    public boolean isReady() {
        return this == READY || this == AGAIN;
    }
}
