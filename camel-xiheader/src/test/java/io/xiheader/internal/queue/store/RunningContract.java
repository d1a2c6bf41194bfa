// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import static io.xiheader.internal.queue.Messages.QUEUE;
import static io.xiheader.internal.queue.Messages.SENDER;
import static io.xiheader.internal.queue.Messages.copy;
import static io.xiheader.internal.queue.Messages.documents;
import static io.xiheader.internal.queue.Messages.id;
import static io.xiheader.internal.queue.Messages.label;
import static io.xiheader.internal.queue.Messages.message;
import static io.xiheader.internal.queue.Messages.withId;
import static io.xiheader.internal.queue.engine.Rig.PATIENCE;
import static io.xiheader.internal.queue.engine.Rig.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.Shares;
import io.xiheader.internal.queue.StoredCopy;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.dispatch.QueueConsumer;
import io.xiheader.internal.queue.engine.EngineOptions;
import io.xiheader.internal.queue.engine.QueueEngine;
import io.xiheader.internal.queue.engine.TestStore;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.QueueException;
import io.xiheader.queue.QueueOperator;
import io.xiheader.queue.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The engine with its own threads and the real time. */
public abstract class RunningContract {

    private final TestStore store;
    private final QueueEngine engine;
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final List<String> delivered = Collections.synchronizedList(new ArrayList<>());
    private final CountDownLatch release = new CountDownLatch(1);

    RunningContract(TestStore store) {
        this.store = store;
        this.engine = store.start(new EngineOptions()
                .nodeName("one")
                .receivers(name -> ReceiverSettings.DEFAULT.withRetries(
                        Duration.ofHours(1), Duration.ofMillis(1), Duration.ofMillis(10)))
                .threads(work -> {
                    Thread thread = new Thread(work);
                    threads.add(thread);
                    return thread;
                }));
    }

    @AfterEach
    void closingEndsAllThreads() {
        engine.close();
        soon().until(() -> threads.stream().noneMatch(Thread::isAlive));
    }

    private DeliveryResult deliver(StoredCopy copy) {
        delivered.add(label(copy));
        return DeliveryResult.DELIVERED;
    }

    private DeliveryResult deliverWhenReleased(StoredCopy copy) throws InterruptedException {
        release.await();
        return deliver(copy);
    }

    @Test
    void manySendersAndWorkersDeliverEachMessageOnceAndEachSequenceInOrder() throws Exception {
        engine.consume(
                QUEUE,
                8,
                Shares.DEFAULT,
                copy -> copy.attempt() == 1 && copy.number() % 50 == 0
                        ? DeliveryResult.of(DeliveryResult.Kind.UNKNOWN, "busy")
                        : deliver(copy));
        AtomicInteger accepted = new AtomicInteger();
        // Two senders send each stream, so that repeats meet their originals in the same commit.
        List<Callable<Void>> senders = IntStream.range(0, 12)
                .<Callable<Void>>mapToObj(sender -> () -> {
                    int stream = sender / 2;
                    for (int i = 100; i < 200; i++) {
                        Submission message = message(
                                stream + ":" + i,
                                "R" + stream % 2,
                                CopyRow.PRIORITIES.get(i % 3),
                                stream < 3 ? "Q" + stream : "");
                        accepted.addAndGet(engine.accept(message) == Acceptance.ACCEPTED ? 1 : 0);
                    }
                    return null;
                })
                .toList();
        ExecutorService pool = Executors.newFixedThreadPool(senders.size());
        for (Future<Void> sender : pool.invokeAll(senders)) {
            sender.get();
        }
        pool.shutdown();

        soon().until(() -> engine.operator().statistics().figures().stream().allMatch(figures -> figures.depth() == 0));
        assertThat(accepted).hasValue(600);
        assertThat(delivered).hasSize(600).doesNotHaveDuplicates();
        for (String stream : List.of("0:", "1:", "2:")) {
            assertThat(delivered.stream().filter(label -> label.startsWith(stream)))
                    .isSorted();
        }
    }

    @Test
    void aGracefulStopFinishesWhatIsUnderWayAndLeavesTheRest() {
        QueueConsumer consumer = engine.consume(QUEUE, 1, Shares.DEFAULT, this::deliverWhenReleased);
        engine.accept(message("first", "A"));
        engine.accept(message("second", "A"));
        soon().until(() -> consumer.inFlight() == 1);
        consumer.suspend();

        release.countDown();

        assertThat(consumer.stop(PATIENCE)).isTrue();
        assertThat(engine.operator().list(MessageFilter.ALL, 5))
                .extracting("status")
                .containsExactly(Status.WAITING, Status.DELIVERED);
    }

    @Test
    void aStopThatRunsOutOfTimeReturnsTheMessageWithNoAttemptCounted() {
        QueueConsumer consumer = engine.consume(QUEUE, 1, Shares.DEFAULT, this::deliverWhenReleased);
        engine.accept(message("m", "A"));
        soon().until(() -> consumer.inFlight() == 1);

        assertThat(consumer.stop(Duration.ofMillis(1))).isFalse();

        engine.consume(
                QUEUE,
                1,
                Shares.DEFAULT,
                copy -> copy.attempt() == 1
                        ? deliver(copy)
                        : DeliveryResult.of(DeliveryResult.Kind.PERMANENT, "counted"));
        soon().until(() -> delivered.equals(List.of("m")));
    }

    @Test
    void aSuspendedConsumerTakesNothingUntilItResumes() {
        QueueConsumer consumer = engine.consume(QUEUE, 2, Shares.DEFAULT, this::deliver);
        engine.consume("other", 1, Shares.DEFAULT, this::deliver);
        consumer.suspend();
        engine.accept(message("held", "A"));
        engine.accept(new Submission("other", SENDER, id("free"), List.of(copy("free", "A")), documents("free")));
        soon().until(() -> delivered.equals(List.of("free")));

        consumer.resume();

        soon().until(() -> delivered.equals(List.of("free", "held")));
    }

    @Test
    void aQueueHasOneConsumerOnANode() {
        engine.consume(QUEUE, 1, Shares.DEFAULT, this::deliver);

        assertThatThrownBy(() -> engine.consume(QUEUE, 1, Shares.DEFAULT, this::deliver))
                .hasMessageContaining("has a consumer already");
    }

    @Test
    void theEngineHasNoticedAnOutsideOperatorsChangeWhenItReturns() {
        QueueConsumer consumer = engine.consume(QUEUE, 1, Shares.DEFAULT, this::deliverWhenReleased);
        engine.publishRules("abc");
        engine.accept(message("first", "A"));
        soon().until(() -> consumer.inFlight() == 1);
        List.of(message("cancelled", "A"), message("paused", "B"), message("last", "A"))
                .forEach(engine::accept);

        try (QueueOperator operator = store.operator()) {
            assertThat(operator.nodes())
                    .map(node -> node.name() + " " + node.rules())
                    .containsExactly("one abc");
            assertThat(operator.problem()).isEmpty();
            operator.pause("B", "ann");
            operator.cancel(withId("cancelled"), "ann");
            release.countDown();
            soon().until(() -> delivered.equals(List.of("first", "last")));

            operator.resume("B", "ann");
            soon().until(() -> delivered.equals(List.of("first", "last", "paused")));
        }
    }

    @Test
    void aClosedEngineRefusesMessages() {
        engine.close();

        assertThatThrownBy(() -> engine.accept(message("m", "A")))
                .isInstanceOf(QueueException.class)
                .hasMessageContaining("closed");
        assertThat(engine.operator().problem()).isPresent();
    }
}
