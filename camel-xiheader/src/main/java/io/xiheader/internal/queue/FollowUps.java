// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue;

import io.xiheader.header.MessageId;
import io.xiheader.queue.Copy;
import io.xiheader.queue.Status;
import java.util.List;

/**
 * Supplies the messages that the end of a copy gives rise to, such as acknowledgments. They are committed together with
 * that end, without a check for duplicates or backlog. The question may be asked again, or the answer dropped, so it
 * must have no side effects.
 */
@FunctionalInterface
public interface FollowUps {
    /**
     * The messages for one end. If an expired copy's follow-up carries the very {@code copy.documents()} object, as
     * {@link #forward} arranges, it takes the copy's place, and the copy ends as {@link Status#FORWARDED}.
     *
     * @param status DELIVERED, FAILED, EXPIRED or CANCELLED. A failed copy can end again: it may expire, or be
     *     restarted or cancelled.
     * @param error the last error, or empty
     */
    List<Submission> after(StoredCopy copy, Status status, String error);

    /** The follow-up that hands an expired copy's documents to its exception queue. */
    static Submission forward(StoredCopy expired, Copy successor) {
        MessageId id = expired.copy().header().originalMessageId();
        return new Submission(expired.queue(), expired.sender(), id, List.of(successor), expired.documents());
    }
}
