// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import io.xiheader.internal.queue.DeliveryHandler;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;

/** The threads of one queue: one for each worker, and one more for each call that has stalled. Thread-safe. */
public final class WorkerPool {
    private final Scheduler scheduler;
    private final Dispatcher dispatcher;
    private final AttemptRunner attempts;
    private final DeliveryHandler handler;
    private final Executor newThread;
    private final AtomicInteger threads = new AtomicInteger();

    public WorkerPool(
            Scheduler scheduler,
            Dispatcher dispatcher,
            AttemptRunner attempts,
            DeliveryHandler handler,
            Executor newThread) {
        this.scheduler = scheduler;
        this.dispatcher = dispatcher;
        this.attempts = attempts;
        this.handler = handler;
        this.newThread = newThread;
    }

    public Scheduler scheduler() {
        return scheduler;
    }

    /** Starts the threads that are missing, also in place of any that an error has ended. */
    public synchronized void replenish() {
        while (!scheduler.stopped && threads.get() < scheduler.threadsWanted()) {
            threads.incrementAndGet();
            try {
                newThread.execute(this::work);
            } catch (RuntimeException | Error e) {
                threads.decrementAndGet();
                throw e;
            }
        }
    }

    private void work() {
        boolean retired = false;
        try {
            while (!retired) {
                ClaimedCopy claim = dispatcher.take(scheduler);
                if (claim == null) {
                    return;
                }
                attempts.deliver(claim, handler);
                int present = threads.get();
                retired = present > scheduler.threadsWanted() && threads.compareAndSet(present, present - 1);
            }
        } finally {
            if (!retired) {
                threads.decrementAndGet();
            }
        }
    }
}
