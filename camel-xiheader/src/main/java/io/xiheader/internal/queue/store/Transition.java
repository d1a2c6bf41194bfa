// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.store.jdbc.CopyState;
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
public record Transition(
        CopyRow row, CopyState state, @Nullable Attempt attempt, long waited, List<EncodedMessage> followUps) {
    public static Transition giveBack(CopyRow row) {
        return new Transition(row, row.state(), null, 0, List.of());
    }

    /** The same for a copy that an operator may have given another priority since it was read. */
    Transition withPriorityOf(@Nullable CopyRow present) {
        return present == null || present.priority() == row.priority()
                ? this
                : new Transition(
                        row.with(row.state(), present.priority(), present.rank()), state, attempt, waited, followUps);
    }

    /** Whether other work waits for this transition, so that it must be committed at once. */
    public boolean isUrgent() {
        return state != CopyState.DELIVERED || row.inSequence() || !followUps.isEmpty();
    }

    /**
     * An attempt, with its times in milliseconds.
     *
     * @param pause until the next one, if there is to be one
     */
    public record Attempt(DeliveryResult.Kind kind, String text, long ended, long took, long pause) {}
}
