// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.queue;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.XiHeaderConstants;
import io.xiheader.internal.benchmarks.fixture.Effort;
import io.xiheader.internal.benchmarks.fixture.RunningRoutes;
import io.xiheader.internal.benchmarks.report.Figures;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;

/**
 * How long a high message takes from its sender to a receiver that is working off a backlog of low ones. The receiver
 * is the same for both contenders: it takes one message at a time, in order of arrival, and needs 1 ms for each.
 */
public final class UrgentLatency {
    /** Low messages that the receiver takes first, so that the urgent one meets a contender in full swing. */
    private static final int LEAD = 300;

    private static final int ROUNDS = 3;
    private static final String URGENT = "Urgent";

    private final Ledger ledger = new Ledger();
    private final Semaphore receiver = new Semaphore(1, true);
    private final AtomicLong received = new AtomicLong();
    private volatile CompletableFuture<Long> arrival = new CompletableFuture<>();

    private UrgentLatency() {}

    public static void measure(Effort effort, Path folder, Figures figures) throws Exception {
        UrgentLatency ours = new UrgentLatency();
        UrgentLatency peer = new UrgentLatency();
        try (RunningRoutes queue = new RunningRoutes(routes -> ours.queue(routes, folder));
                RunningRoutes resequencer = new RunningRoutes(peer::resequencer);
                SenderThreads senders = new SenderThreads(16)) {
            ours.waitMillis(queue, senders, effort.waiting()); // warms up
            for (int round = 0; round < Math.min(ROUNDS, effort.rounds()); round++) {
                figures.add("urgent_ours.ms", ours.waitMillis(queue, senders, effort.waiting()));
                figures.add("urgent_resequencer.ms", peer.waitMillis(resequencer, senders, effort.waiting()));
            }
        }
    }

    private void queue(RouteBuilder routes, Path folder) {
        XiHeaderComponent.of(routes.getContext())
                .setDataDirectory(folder.resolve("ours").toString());
        routes.from(RunningRoutes.IN).to(XiQueuePipe.QUEUE);
        routes.from(XiQueuePipe.QUEUE).process(this::receive);
    }

    /** By default it would drop messages of equal priority, and hold a batch that is not full for a second. */
    private void resequencer(RouteBuilder routes) {
        routes.from(RunningRoutes.IN)
                .resequence(routes.header(Ledger.PRIORITY))
                .batch()
                .reverse()
                .allowDuplicates()
                .timeout(10)
                .process(this::receive);
    }

    private double waitMillis(RunningRoutes routes, SenderThreads senders, int waiting) throws Exception {
        arrival = new CompletableFuture<>();
        receiver.acquire();
        senders.send(LEAD + waiting, unused -> send(routes, 1));
        receiver.release();
        SenderThreads.await(() -> ledger.issued() - received.get() <= waiting);
        long start = System.nanoTime();
        send(routes, 8);
        SenderThreads.await(() -> received.get() >= ledger.issued());
        ledger.check();
        return (arrival.join() - start) / 1e6;
    }

    private void send(RunningRoutes routes, int priority) throws Exception {
        routes.send(message -> {
            long number = ledger.issue();
            ledger.fill(message, number, XiHeaderConstants.MESSAGE_ID);
            message.setHeader(Ledger.PRIORITY, priority);
            message.setHeader(URGENT, priority > 4);
        });
    }

    private void receive(Exchange exchange) throws InterruptedException {
        receiver.acquire();
        try {
            if (exchange.getMessage().getHeader(URGENT, Boolean.class)) {
                arrival.complete(System.nanoTime());
            } else if (!arrival.isDone()) { // after that, the rest is only counted
                Thread.sleep(1);
            }
            ledger.record(
                    ByteBuffer.wrap(exchange.getMessage().getBody(byte[].class)).getLong(), true);
            received.incrementAndGet();
        } finally {
            receiver.release();
        }
    }
}
