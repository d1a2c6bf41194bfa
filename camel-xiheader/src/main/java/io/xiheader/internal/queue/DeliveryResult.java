// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue;

import java.util.List;

/**
 * How an attempt ended.
 *
 * @param text shown to operators: the error, or a note on a delivery, which may be empty
 * @param followUps further messages, committed together with this result and in addition to those of {@link FollowUps}
 */
public record DeliveryResult(Kind kind, String text, List<Submission> followUps) {
    public static final DeliveryResult DELIVERED = of(Kind.DELIVERED, "");

    public DeliveryResult {
        followUps = List.copyOf(followUps);
    }

    public static DeliveryResult of(Kind kind, String text) {
        return new DeliveryResult(kind, text, List.of());
    }

    /** Their documents must stay readable after the handler has returned. */
    public DeliveryResult withFollowUps(List<Submission> messages) {
        return new DeliveryResult(kind, text, messages);
    }

    /** Whether another attempt may succeed where this one failed. */
    public boolean isRetryable() {
        return kind != Kind.DELIVERED && kind != Kind.PERMANENT;
    }

    /** The failures have the names of the prospects that a route's exception can state. */
    public enum Kind {
        DELIVERED,
        /** The receiver is down: its other messages wait too, and single ones probe it. */
        RECEIVER_DOWN,
        /** Only this message has a problem, which may pass. */
        RETRY,
        /** No further attempt can help: the copy is kept as failed. */
        PERMANENT,
        /** The failure states no prospect. It is retried, and after several in a row the receiver counts as down. */
        UNKNOWN;

        /** Whether the failure may be the receiver's, and not this message's. */
        public boolean blamesReceiver() {
            return this == RECEIVER_DOWN || this == UNKNOWN;
        }
    }
}
