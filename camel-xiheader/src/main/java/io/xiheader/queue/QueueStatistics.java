// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import io.xiheader.header.Priority;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of a whole store, across all nodes.
 *
 * @param blockedSequences the oldest 100
 * @param blockedSequenceCount how many there are in all
 */
public record QueueStatistics(
        List<Figures> figures,
        List<BlockedSequence> blockedSequences,
        long blockedSequenceCount,
        List<FailingReceiver> failingReceivers,
        List<Pause> pauses) {

    /**
     * The figures of one queue, receiver and priority.
     *
     * @param depth the copies that are waiting, delayed, held or being retried
     * @param oldest when the oldest of them was accepted
     * @param failed the copies that are kept as failed
     * @param expired the copies that are kept as expired
     * @param conflicts the copies that are kept as conflicts
     */
    public record Figures(
            String queue,
            String receiver,
            Priority priority,
            long depth,
            @Nullable Instant oldest,
            long failed,
            long expired,
            long conflicts,
            Totals totals) {}

    /**
     * Counters since the store was made. Rates and mean waiting times follow from two readings.
     *
     * @param retried failed attempts after which another was planned
     * @param waited the sum, over all delivered copies, of {@link QueueEvent#waited()}
     */
    public record Totals(
            long accepted, long delivered, long retried, long failed, long expired, long cancelled, Duration waited) {}

    /** A sequence whose first message has failed or is being retried, and how many wait behind it, up to 10,000. */
    public record BlockedSequence(String queueId, MessageSummary head, long held) {}

    /** A receiver that has undelivered messages, and has taken none since an attempt failed or began to hang. */
    public record FailingReceiver(String queue, String receiver, Instant since, Instant lastAttempt, String error) {}

    /** A paused receiver. */
    public record Pause(String receiver, String user, Instant since) {}
}
