// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

/**
 * Tells when a woken worker should pause for a moment. A large commit on PostgreSQL wakes its senders and the workers
 * together. If the senders get the processors first, the workers run while the database is busy with the next commit.
 * Times are elapsed milliseconds. Guarded by the dispatcher's lock.
 */
final class SendersFirst {
    /** About as long as 16 senders need to hand in their next messages. */
    static final long PAUSE_NANOS = 500_000;

    private static final int LARGE_COMMIT = 8;
    private static final long LASTS_MILLIS = 2;

    private long until = Long.MIN_VALUE;

    void handedOver(int copies, long now) {
        if (copies >= LARGE_COMMIT) {
            until = now + LASTS_MILLIS;
        }
    }

    boolean applies(long now) {
        return now <= until;
    }

    /** A call that has outlasted a pause waits for its receiver. More workers are needed then, and at once. */
    void paused(int callsRunning) {
        if (callsRunning > 0) {
            until = Long.MIN_VALUE;
        }
    }
}
