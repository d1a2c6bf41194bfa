// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.xiheader.internal.queue.PostgresServer;
import io.xiheader.queue.QueueOperator;
import io.xiheader.queue.QueueStatistics;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills real processes under load, as often as the system property {@code xiheader.kills} says. */
class CrashIT {
    private static final int KILLS = Integer.getInteger("xiheader.kills", 3);

    private final Random random = new Random(4);
    private final Map<String, Process> nodes = new HashMap<>();

    @TempDir
    Path folder;

    @BeforeEach
    void createFiles() throws IOException {
        Files.createFile(folder.resolve(CrashNode.ACKNOWLEDGED));
        Files.createFile(folder.resolve(CrashNode.DELIVERED));
    }

    @AfterEach
    void killAll() {
        nodes.values().forEach(node -> node.destroyForcibly().onExit().join());
    }

    @Test
    void onSqliteNothingIsLostOrOutOfOrder() throws IOException {
        TestStore store = TestStore.sqlite(folder.resolve("data"));
        for (int kill = 0; kill < KILLS; kill++) {
            replace(store, "a");
            awaitProgress("a");
            assertThatThrownBy(() -> store.start(new EngineOptions())).hasMessageContaining("Another engine");
        }
        verify(store, "SQLite, " + KILLS + " kills");
    }

    @Test
    void onPostgresNothingIsLostOrOutOfOrderEvenIfANodeFreezesOrTheDatabaseCrashes() throws IOException {
        try (PostgresServer server = PostgresServer.start()) {
            TestStore store = new TestStore(server.newStore());
            replace(store, "a");
            replace(store, "b");
            int outages = 0;
            for (int kill = 0; kill < KILLS; kill++) {
                String victim = kill % 2 == 0 ? "a" : "b";
                awaitProgress(victim);
                if (kill % 10 == 1) {
                    freezeUntilTakenOver(store, victim);
                    awaitProgress(victim);
                    server.crash();
                    server.startAgain();
                    awaitProgress(victim);
                    outages++;
                }
                replace(store, victim);
            }
            verify(store, "PostgreSQL, " + KILLS + " kills, " + outages + " freezes and database crashes");
        }
    }

    /** Kills the node with SIGKILL if it runs, and starts it anew. */
    private void replace(TestStore store, String name) throws IOException {
        if (nodes.containsKey(name)) {
            assertThat(nodes.get(name).isAlive())
                    .as(() -> name + " ended by itself: " + lines("child.log"))
                    .isTrue();
            nodes.get(name).destroyForcibly().onExit().join();
        }
        nodes.put(name, ChildJvm.start(folder, CrashNode.class, store.location(), folder.toString(), name));
    }

    /** The other node must deliver all that the frozen one had acknowledged. */
    private void freezeUntilTakenOver(TestStore store, String name) throws IOException {
        signal("-STOP", name);
        List<String> owed = lines(CrashNode.ACKNOWLEDGED).stream()
                .filter(line -> line.startsWith(name))
                .toList();
        try (QueueOperator operator = store.operator()) {
            patiently().until(() -> operator.nodes().size() == 1 && undelivered(owed) == 0);
        }
        signal("-CONT", name);
    }

    private void signal(String signal, String name) throws IOException {
        Process kill = new ProcessBuilder(
                        "sh", "-c", "kill " + signal + " " + nodes.get(name).pid())
                .start();
        assertThat(kill.onExit().join().exitValue()).isZero();
    }

    private void awaitProgress(String name) {
        int seen = lines(CrashNode.ACKNOWLEDGED).size();
        int more = 50 + random.nextInt(250);
        patiently()
                .until(() -> lines(CrashNode.ACKNOWLEDGED).stream()
                                .skip(seen)
                                .filter(line -> line.startsWith(name))
                                .count()
                        >= more);
    }

    private void verify(TestStore store, String run) {
        killAll();
        long stored;
        try (QueueEngine engine = CrashNode.start(store, folder)) {
            Supplier<List<QueueStatistics.Figures>> figures =
                    () -> engine.operator().statistics().figures();
            patiently().until(() -> figures.get().stream().allMatch(lane -> lane.depth() == 0));
            stored = figures.get().stream()
                    .mapToLong(lane -> lane.totals().accepted())
                    .sum();
        }
        List<String> acknowledged = lines(CrashNode.ACKNOWLEDGED);
        List<String> deliveries = lines(CrashNode.DELIVERED);
        Set<String> firstDeliveries = new LinkedHashSet<>(deliveries);
        Map<String, Integer> lastInSequence = new HashMap<>();
        int outOfOrder = 0;
        for (String delivery : firstDeliveries) {
            int blank = delivery.lastIndexOf(' ');
            int n = Integer.parseInt(delivery.substring(blank + 1));
            int previous = Objects.requireNonNullElse(lastInSequence.put(delivery.substring(0, blank), n), 0);
            outOfOrder += delivery.contains("ordered") && n != previous + 1 ? 1 : 0;
        }
        long lost = undelivered(acknowledged);
        System.out.printf(
                "%s: %d messages acknowledged, %d copies delivered, %d repeated, %d lost, %d out of order%n",
                run,
                acknowledged.size(),
                firstDeliveries.size(),
                deliveries.size() - firstDeliveries.size(),
                lost,
                outOfOrder);
        assertThat(lost).as("lost").isZero();
        assertThat(outOfOrder).as("out of order").isZero();
        assertThat(firstDeliveries).noneMatch(delivery -> delivery.contains("damaged"));
        assertThat(stored).as("each copy was stored once").isEqualTo(firstDeliveries.size());
    }

    private long undelivered(List<String> labels) {
        Set<String> delivered = new HashSet<>(lines(CrashNode.DELIVERED));
        return labels.stream()
                .flatMap(label -> Stream.of("A " + label, "B " + label))
                .filter(copy -> !delivered.contains(copy))
                .count();
    }

    private List<String> lines(String file) {
        try {
            return Files.readAllLines(folder.resolve(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ConditionFactory patiently() {
        return await().atMost(Duration.ofMinutes(2));
    }
}
