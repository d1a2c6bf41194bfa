// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.time.Duration;

/** The workers of one queue on one node. */
public interface QueueConsumer {
    /** Starts no more deliveries. Those under way go on. */
    void suspend();

    void resume();

    /** The deliveries under way, and those whose outcome is not committed yet. */
    int inFlight();

    /**
     * Starts no more deliveries, and waits for those under way. When the time is up their threads are interrupted, and
     * the copies return to the queue with no attempt counted. Afterwards the queue can have a new consumer.
     *
     * @return whether all ended in time
     */
    boolean stop(Duration timeout);
}
