// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.queue;

import io.xiheader.internal.benchmarks.fixture.Effort;
import io.xiheader.internal.benchmarks.report.Figures;
import io.xiheader.internal.benchmarks.report.Spread;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Messages accepted and delivered per second, by queues that take turns. */
public final class Throughput {
    static final int MANY = 16;

    private Throughput() {}

    public static void besideActiveMq(Effort effort, Path folder, Figures figures) throws Exception {
        for (int senders : List.of(MANY, 1)) {
            try (Pipe ours = XiQueuePipe.onSqlite(folder.resolve("ours" + senders));
                    Pipe transacted =
                            new ActiveMqPipe(folder.resolve("transacted" + senders), ActiveMqBroker.TRANSACTED);
                    Pipe fastest =
                            new ActiveMqPipe(folder.resolve("fastest" + senders), ActiveMqBroker.CLIENT_ACKNOWLEDGE)) {
                Map<String, Pipe> pipes = new LinkedHashMap<>();
                pipes.put("activemq_" + senders, transacted);
                pipes.put("sqlite_" + senders, ours);
                pipes.put("fastest_activemq_" + senders, fastest);
                alternate(pipes, senders, effort, figures);
            }
            figures.add("disk_sync.us", syncMicros(folder));
        }
    }

    /** The same traffic through two stores, one of which holds a backlog for a receiver that is down. */
    public static void behindBacklog(Effort effort, Path folder, Figures figures) throws Exception {
        try (XiQueuePipe empty = XiQueuePipe.withDeadReceiver(folder.resolve("empty"));
                XiQueuePipe full = XiQueuePipe.withDeadReceiver(folder.resolve("full"))) {
            try (SenderThreads senders = new SenderThreads(128)) {
                senders.send(effort.backlog(), full::sendToDeadReceiver);
            }
            Map<String, Pipe> pipes = new TreeMap<>(Map.of("backlog_empty", empty, "backlog_full", full));
            alternate(pipes, MANY, effort, figures);
            // A store indexes its messages in a batch every ten seconds, which most bursts miss. These runs do not:
            // each inherits from its lead-in as much of that work as it leaves behind.
            try (SenderThreads senders = new SenderThreads(MANY)) {
                for (Map.Entry<String, Pipe> pipe : pipes.entrySet()) {
                    senders.burst(pipe.getValue(), effort.burst().multipliedBy(20));
                    senders.burst(pipe.getValue(), effort.burst().multipliedBy(40))
                            .addTo(figures, pipe.getKey() + "_sustained");
                }
            }
            if (full.depth() != effort.backlog()) {
                throw new IllegalStateException(full.depth() + " of " + effort.backlog() + " messages are waiting");
            }
            figures.add(
                    "backlog_full_vs_empty.ratio",
                    figures.ratio("backlog_full.per_s", "backlog_empty.per_s").median());
            ManagementFactory.getMemoryMXBean().gc();
            figures.add(
                    "backlog_heap.mb",
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6);
        }
    }

    /** Short bursts in changing order, since a disk's speed drifts. The first rounds only warm up. */
    static void alternate(Map<String, Pipe> pipes, int count, Effort effort, Figures figures) throws Exception {
        List<Map.Entry<String, Pipe>> order = new ArrayList<>(pipes.entrySet());
        try (SenderThreads senders = new SenderThreads(count)) {
            for (long round = -effort.warmUpRounds(); round < effort.rounds(); round++) {
                for (Map.Entry<String, Pipe> pipe : order) {
                    SenderThreads.Burst burst = senders.burst(pipe.getValue(), effort.burst());
                    if (round >= 0) {
                        burst.addTo(figures, pipe.getKey());
                    }
                }
                Collections.reverse(order);
            }
        }
    }

    /** What appending 2 KB and syncing them takes on this disk. The ratios depend on it. */
    private static double syncMicros(Path folder) throws IOException {
        List<Double> times = new ArrayList<>();
        try (FileChannel file =
                FileChannel.open(folder.resolve("probe"), StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            for (int i = 0; i < 100; i++) {
                long start = System.nanoTime();
                file.write(ByteBuffer.allocate(2048));
                file.force(false);
                times.add((System.nanoTime() - start) / 1e3);
            }
        }
        return Spread.of(times).median();
    }
}
