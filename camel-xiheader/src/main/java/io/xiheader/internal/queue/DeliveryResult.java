// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue;

import java.util.List;

/**
 * How an attempt ended.
 *
 * @param error shown to operators; after a delivery, a note or empty
 * @param followUps further messages, committed together with this outcome and in addition to those of {@link FollowUps}
 */
public record DeliveryResult(Kind kind, Cause cause, String error, List<Submission> followUps) {
    public static final DeliveryResult DELIVERED = new DeliveryResult(Kind.DELIVERED, Cause.UNKNOWN, "", List.of());

    public DeliveryResult {
        followUps = List.copyOf(followUps);
    }

    /** A delivery, with a note that is kept with the attempt and shown to operators. */
    public static DeliveryResult delivered(String note) {
        return new DeliveryResult(Kind.DELIVERED, Cause.UNKNOWN, note, List.of());
    }

    /** The attempt failed, and another may succeed. */
    public static DeliveryResult retry(Cause cause, String error) {
        return new DeliveryResult(Kind.RETRY, cause, error, List.of());
    }

    /** No further attempt can help: the copy is kept as failed. */
    public static DeliveryResult failed(String error) {
        return new DeliveryResult(Kind.FAILED, Cause.MESSAGE, error, List.of());
    }

    /** Their documents must stay readable after the handler has returned. */
    public DeliveryResult withFollowUps(List<Submission> messages) {
        return new DeliveryResult(kind, cause, error, messages);
    }

    /** What becomes of the copy. */
    public enum Kind {
        DELIVERED,
        RETRY,
        FAILED
    }

    /** Whose failure it was. */
    public enum Cause {
        /** The receiver is down: its other messages wait too, and single ones probe it. */
        RECEIVER,
        /** Only this message has a problem. */
        MESSAGE,
        /** The receiver counts as down once several attempts in a row have failed. */
        UNKNOWN
    }
}
