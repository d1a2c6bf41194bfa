// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue;

import java.time.Duration;

/**
 * How one receiver is served.
 *
 * @param concurrency the most deliveries at a time, for each node and queue; or {@link #AUTOMATIC}
 * @param retryFor for how long a message is retried. Only its own attempts and the pauses between them count.
 * @param retryDelay the pause after the first failure; it doubles with each further one
 * @param maxRetryDelay the longest pause
 * @param maxBacklog how many messages may wait in one queue before more are refused; or {@link #UNLIMITED}
 */
public record ReceiverSettings(
        int concurrency, Duration retryFor, Duration retryDelay, Duration maxRetryDelay, long maxBacklog) {
    /**
     * A receiver gets another worker while it has fewer than are idle; once half of them are busy, only as long as it
     * delivers. Copies without a receiver can have them all.
     */
    public static final int AUTOMATIC = 0;

    public static final long UNLIMITED = Long.MAX_VALUE;

    public static final ReceiverSettings DEFAULT = new ReceiverSettings(
            AUTOMATIC, Duration.ofDays(3), Duration.ofSeconds(1), Duration.ofMinutes(5), UNLIMITED);

    public ReceiverSettings {
        if (concurrency < 0 || maxBacklog < 0) {
            throw new IllegalArgumentException("concurrency and maxBacklog must not be negative");
        }
        atLeast(Duration.ZERO, retryFor, "retryFor");
        atLeast(Duration.ZERO, retryDelay, "retryDelay");
        atLeast(Duration.ZERO, maxRetryDelay, "maxRetryDelay");
    }

    public ReceiverSettings withRetries(Duration period, Duration firstDelay, Duration longestDelay) {
        return new ReceiverSettings(concurrency, period, firstDelay, longestDelay, maxBacklog);
    }

    public ReceiverSettings withMaxBacklog(long other) {
        return new ReceiverSettings(concurrency, retryFor, retryDelay, maxRetryDelay, other);
    }

    /** The pause that follows one of this length; both in milliseconds. */
    public long delayAfter(long previous) {
        return Math.max(Math.max(1, retryDelay.toMillis()), Math.min(2 * previous, maxRetryDelay.toMillis()));
    }

    public static Duration atLeast(Duration least, Duration value, String name) {
        if (value.compareTo(least) < 0) {
            throw new IllegalArgumentException(name + " is " + value + ", but must be at least " + least);
        }
        return value;
    }
}
