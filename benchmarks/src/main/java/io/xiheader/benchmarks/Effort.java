// SPDX-License-Identifier: Apache-2.0
package io.xiheader.benchmarks;

import java.time.Duration;

/**
 * How long to measure.
 *
 * @param forks how many JVMs each short job gets
 * @param warmUp how long a short job runs before it is timed; a queue gets twice that
 * @param rounds how many bursts of load each queue gets
 * @param burst how long the senders send in one of them
 * @param waiting how many low messages the urgent one finds before it
 * @param backlog how many messages wait for the dead receiver
 * @param largestPayload in bytes
 */
record Effort(int forks, Duration warmUp, int rounds, Duration burst, int waiting, int backlog, int largestPayload) {
    static final Effort QUICK = new Effort(2, Duration.ofSeconds(4), 9, Duration.ofMillis(500), 5_000, 0, 0);
    static final Effort FULL =
            new Effort(3, Duration.ofSeconds(4), 15, Duration.ofMillis(500), 5_000, 1_000_000, 100 << 20);

    long warmUpRounds() {
        return warmUp.isZero() ? 0 : warmUp.multipliedBy(2).dividedBy(burst);
    }
}
