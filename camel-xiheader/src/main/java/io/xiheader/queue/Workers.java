// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.time.Duration;

/** The threads that deliver one queue's copies. */
final class Workers implements QueueConsumer {
    /** How long interrupted handlers get to return. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    final Schedule schedule;

    private final Engine engine;

    Workers(Engine engine, Schedule schedule) {
        this.engine = engine;
        this.schedule = schedule;
    }

    void run(DeliveryHandler handler) {
        for (Ticket ticket = engine.dispatcher.take(schedule);
                ticket != null;
                ticket = engine.dispatcher.take(schedule)) {
            engine.courier.deliver(ticket, handler);
        }
    }

    @Override
    public void suspend() {
        engine.dispatcher.suspend(schedule, true);
        engine.startAfresh();
    }

    @Override
    public void resume() {
        engine.dispatcher.suspend(schedule, false);
        engine.startAfresh();
    }

    @Override
    public int inFlight() {
        return engine.dispatcher.unsettled(schedule);
    }

    @Override
    public boolean stop(Duration timeout) {
        engine.dispatcher.unregister(schedule);
        engine.startAfresh();
        boolean inTime = engine.dispatcher.awaitSettled(schedule, timeout);
        if (!inTime) {
            engine.dispatcher.abort(schedule);
            engine.dispatcher.awaitSettled(schedule, GRACE);
        }
        engine.forget(this);
        return inTime;
    }
}
