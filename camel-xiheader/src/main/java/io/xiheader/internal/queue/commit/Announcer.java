// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.commit;

import io.xiheader.queue.QueueEvent;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the listener of one event at a time, whichever thread has committed it. */
final class Announcer implements Consumer<QueueEvent> {
    private static final Logger LOG = LoggerFactory.getLogger(Announcer.class);

    private final Consumer<QueueEvent> listener;

    Announcer(Consumer<QueueEvent> listener) {
        this.listener = listener;
    }

    @Override
    public synchronized void accept(QueueEvent event) {
        try {
            listener.accept(event);
        } catch (RuntimeException | Error e) {
            LOG.warn("The queue's listener failed", e);
        }
    }

    void requireOutsideListener() {
        if (Thread.holdsLock(this)) {
            throw new IllegalStateException("A listener must not write to the queue: it would wait for itself");
        }
    }
}
