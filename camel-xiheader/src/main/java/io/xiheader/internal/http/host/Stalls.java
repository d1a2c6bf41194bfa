// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.host;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Interrupts a thread that has waited too long for its peer, which closes the channel. The JDK's server has no such limit. */
final class Stalls {
    private final long limitNanos;
    private final Map<Thread, Long> waitingSince = new ConcurrentHashMap<>();

    Stalls(long limitMillis) {
        this.limitNanos = TimeUnit.MILLISECONDS.toNanos(limitMillis);
    }

    void begin() {
        waitingSince.put(Thread.currentThread(), System.nanoTime());
    }

    /** After this, no interrupt of ours is pending or will come: it would hit the route. */
    void end() {
        if (waitingSince.remove(Thread.currentThread()) == null) {
            Thread.interrupted();
        }
    }

    void sweep() {
        for (Thread waiting : waitingSince.keySet()) {
            waitingSince.computeIfPresent(waiting, (thread, since) -> {
                if (System.nanoTime() - since < limitNanos) {
                    return since;
                }
                thread.interrupt();
                return null;
            });
        }
    }
}
