// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

import static io.xiheader.internal.queue.Messages.QUEUE;
import static io.xiheader.internal.queue.Messages.copy;
import static io.xiheader.internal.queue.Messages.label;
import static io.xiheader.internal.queue.Messages.message;
import static io.xiheader.internal.queue.engine.Rig.soon;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.Shares;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.queue.Copy;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.QueueStatistics;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Nodes that write at the same moment. */
class PostgresContentionIT {
    private final TestStore store = TestStore.postgres();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<QueueEngine> nodes =
            Stream.generate(() -> store.start(new EngineOptions())).limit(3).toList();

    @AfterEach
    void stop() {
        threads.shutdownNow();
        nodes.forEach(QueueEngine::close);
    }

    @Test
    void messagesThatAllNodesGetAtOnceAreAcceptedOnceAndGoInOrder() throws Exception {
        Map<String, List<String>> delivered = new ConcurrentHashMap<>();
        nodes.forEach(node -> node.consume(QUEUE, 4, Shares.DEFAULT, copy -> {
            delivered
                    .computeIfAbsent(
                            copy.copy().receiver() + label(copy).charAt(0), key -> new CopyOnWriteArrayList<>())
                    .add(label(copy));
            return DeliveryResult.DELIVERED;
        }));
        List<String> accepted = new CopyOnWriteArrayList<>();
        List<Callable<Boolean>> senders = new ArrayList<>();
        for (String stream : List.of("p", "q", "r", "s")) {
            nodes.forEach(node -> senders.add(() -> {
                for (int i = 0; i < 30; i++) {
                    String label = stream + i;
                    Priority priority = CopyRow.PRIORITIES.get(i % 3);
                    Submission message =
                            message(label, copy(label, "A", priority, stream), copy(label, "B", priority, stream));
                    if (node.accept(message) == Acceptance.ACCEPTED) {
                        accepted.add(label);
                    }
                }
                return true;
            }));
        }

        for (Future<Boolean> sender : threads.invokeAll(senders)) {
            sender.get();
        }

        assertThat(accepted).hasSize(120).doesNotHaveDuplicates();
        soon().until(() -> total(lane -> lane.totals().delivered()) == 240);
        assertThat(total(QueueStatistics.Figures::depth)).isZero();
        assertThat(delivered)
                .hasSize(8)
                .allSatisfy((key, labels) -> assertThat(labels)
                        .isEqualTo(IntStream.range(0, 30)
                                .mapToObj(i -> key.substring(1) + i)
                                .toList()));
    }

    @Test
    void theNodesTogetherKeepTheShares() {
        for (Priority priority : CopyRow.PRIORITIES) {
            nodes.get(0)
                    .accept(message(
                            priority.name(),
                            Stream.generate(() -> copy(priority.name(), "A", priority, ""))
                                    .limit(1000)
                                    .toArray(Copy[]::new)));
        }
        List<Priority> order = new CopyOnWriteArrayList<>();

        nodes.forEach(node -> node.consume(QUEUE, 2, Shares.DEFAULT, copy -> {
            order.add(copy.copy().priority());
            return DeliveryResult.DELIVERED;
        }));

        soon().until(() -> order.size() >= 1000);
        // Each node may be anywhere in its round of 15, 4 and 1.
        List<Priority> first = List.copyOf(order).subList(0, 1000);
        assertThat(Collections.frequency(first, Priority.HIGH)).isBetween(735, 770);
        assertThat(Collections.frequency(first, Priority.NORMAL)).isBetween(185, 210);
        assertThat(Collections.frequency(first, Priority.LOW)).isBetween(45, 55);
    }

    @Test
    void operatorsOnAllNodesCancelEachMessageOnceAndLogEveryChange() throws Exception {
        IntStream.range(0, 20).forEach(i -> nodes.get(0).accept(message("m" + i, "A", Priority.NORMAL, "Q" + i % 3)));
        List<Callable<Long>> operators = new ArrayList<>();
        nodes.forEach(node -> operators.add(() -> {
            IntStream.range(0, 10).forEach(i -> node.operator().logChange("ann", "note", ""));
            return node.operator().cancel(MessageFilter.ALL, "ann");
        }));

        long cancelled = 0;
        for (Future<Long> operator : threads.invokeAll(operators)) {
            cancelled += operator.get();
        }

        assertThat(cancelled).isEqualTo(20);
        assertThat(nodes.get(0).operator().changes(100)).hasSize(31);
        soon().until(() -> total(QueueStatistics.Figures::depth) == 0);
        assertThat(total(lane -> lane.totals().cancelled())).isEqualTo(20);
    }

    private long total(ToLongFunction<QueueStatistics.Figures> figure) {
        return nodes.get(0).operator().statistics().figures().stream()
                .mapToLong(figure)
                .sum();
    }
}
