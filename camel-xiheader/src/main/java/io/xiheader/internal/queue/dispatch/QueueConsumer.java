// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import io.xiheader.internal.queue.store.WritePath;
import java.time.Duration;
import java.util.function.Consumer;

/** Suspends and stops the deliveries of one queue on one node. */
public final class QueueConsumer {
    /** How long interrupted handlers get to return. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    private final Scheduler scheduler;
    private final Dispatcher dispatcher;
    private final WritePath writes;
    private final Consumer<QueueConsumer> onStop;

    public QueueConsumer(Scheduler scheduler, Dispatcher dispatcher, WritePath writes, Consumer<QueueConsumer> onStop) {
        this.scheduler = scheduler;
        this.dispatcher = dispatcher;
        this.writes = writes;
        this.onStop = onStop;
    }

    /** Starts no more deliveries. Those under way go on. */
    public void suspend() {
        dispatcher.suspend(scheduler, true);
        writes.reload();
    }

    public void resume() {
        dispatcher.suspend(scheduler, false);
        writes.reload();
    }

    /** The deliveries under way, and those whose outcome is not committed yet. */
    public int inFlight() {
        return dispatcher.unsettled(scheduler);
    }

    /**
     * Starts no more deliveries, and waits for those under way. When the time is up their threads are interrupted, and
     * the copies return to the queue with no attempt counted. Afterwards the queue can have a new consumer.
     *
     * @return whether all ended in time
     */
    public boolean stop(Duration timeout) {
        dispatcher.unregister(scheduler);
        writes.reload();
        boolean inTime = dispatcher.awaitSettled(scheduler, timeout);
        if (!inTime) {
            dispatcher.abort(scheduler);
            dispatcher.awaitSettled(scheduler, GRACE);
        }
        onStop.accept(this);
        return inTime;
    }
}
