// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.queue;

import com.sun.management.ThreadMXBean;
import io.xiheader.internal.benchmarks.report.Figures;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Threads that each send one message after the other, and wait for each acknowledgment. */
final class SenderThreads implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final int count;
    private final ExecutorService threads;

    SenderThreads(int count) {
        this.count = count;
        this.threads = Executors.newFixedThreadPool(count);
    }

    /** What a burst cost. Processor time and allocation are those of all Java threads, for each message. */
    record Burst(double perSecond, double cpuMicros, double bytes) {
        void addTo(Figures figures, String name) {
            figures.add(name + ".per_s", perSecond);
            figures.add(name + ".cpu_us", cpuMicros);
            figures.add(name + ".bytes", bytes);
        }
    }

    interface Send {
        void send(long number) throws Exception;
    }

    /** Sends for this long. The clock stops when the last delivery is committed; then the deliveries are checked. */
    Burst burst(Pipe pipe, Duration length) throws Exception {
        Ledger ledger = pipe.ledger();
        long before = ledger.issued();
        Map<Long, Usage> used = usage();
        long start = System.nanoTime();
        inEach(() -> {
            do {
                pipe.send(ledger.issue());
            } while (System.nanoTime() - start < length.toNanos());
            return true;
        });
        await(() -> pipe.completed() >= ledger.issued());
        double seconds = (System.nanoTime() - start) / 1e9;
        double messages = (double) (ledger.issued() - before);
        long nanos = 0;
        long bytes = 0;
        for (Map.Entry<Long, Usage> thread : usage().entrySet()) {
            Usage earlier = used.getOrDefault(thread.getKey(), new Usage(0, 0));
            nanos += Math.max(0, thread.getValue().nanos - earlier.nanos);
            bytes += Math.max(0, thread.getValue().bytes - earlier.bytes);
        }
        ledger.check();
        return new Burst(messages / seconds, nanos / 1e3 / messages, bytes / messages);
    }

    /** Sends the numbers below this one. */
    void send(long messages, Send send) throws Exception {
        AtomicLong next = new AtomicLong();
        inEach(() -> {
            for (long number = next.getAndIncrement(); number < messages; number = next.getAndIncrement()) {
                send.send(number);
            }
            return true;
        });
    }

    static void await(BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new IllegalStateException("Messages are still missing after " + PATIENCE.toSeconds() + " s");
            }
            LockSupport.parkNanos(500_000);
        }
    }

    private void inEach(Callable<Boolean> work) throws Exception {
        for (Future<Boolean> sender : threads.invokeAll(Collections.nCopies(count, work))) {
            sender.get();
        }
    }

    private static Map<Long, Usage> usage() {
        Map<Long, Usage> byThread = new HashMap<>();
        for (long id : THREADS.getAllThreadIds()) {
            byThread.put(id, new Usage(THREADS.getThreadCpuTime(id), THREADS.getThreadAllocatedBytes(id)));
        }
        return byThread;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private record Usage(long nanos, long bytes) {}
}
