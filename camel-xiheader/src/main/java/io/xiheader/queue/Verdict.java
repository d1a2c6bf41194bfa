// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is to become of a copy, after an attempt or without one. It only counts if the copy's row is still as it was,
 * and is claimed by the same node.
 *
 * @param row as it was read
 * @param state the next one; or the row's own, to give the copy back
 * @param attempt null if there was none
 * @param waited in milliseconds
 */
record Verdict(Row row, State state, @Nullable Attempt attempt, long waited, List<Parcel> followUps) {
    static Verdict giveBack(Row row) {
        return new Verdict(row, row.state(), null, 0, List.of());
    }

    /** Whether somebody is waiting for the commit, so that it should not wait for company. */
    boolean isUrgent() {
        return state != State.DELIVERED || row.inSequence() || !followUps.isEmpty();
    }

    /**
     * An attempt, with its times in milliseconds.
     *
     * @param pause until the next one, if there is to be one
     */
    record Attempt(Outcome.Cause cause, String error, long ended, long took, long pause) {}
}
