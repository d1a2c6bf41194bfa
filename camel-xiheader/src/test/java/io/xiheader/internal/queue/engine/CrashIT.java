// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.xiheader.internal.queue.FaultyNetwork;
import io.xiheader.internal.queue.PostgresServer;
import io.xiheader.queue.QueueOperator;
import io.xiheader.queue.QueueStatistics;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Kills real processes under load, as often as the system property {@code xiheader.kills} says, or until
 * {@code xiheader.minutes} have passed. */
class CrashIT {
    private static final int KILLS = Integer.getInteger("xiheader.kills", 3);
    private static final Duration ROUND_TRIP = Duration.ofMillis(5);

    private final Instant end = Instant.now().plus(Duration.ofMinutes(Integer.getInteger("xiheader.minutes", 600)));
    private final Random random = new Random(4);
    private final Map<String, Process> nodes = new HashMap<>();

    /** After a failure, its {@code child.log} tells what the nodes said. */
    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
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
        int kill = 0;
        for (; kill < KILLS && Instant.now().isBefore(end); kill++) {
            replace(store, "a");
            awaitProgress("a", 250);
            assertThatThrownBy(() -> store.start(new EngineOptions())).hasMessageContaining("Another engine");
        }
        verify(store, "SQLite, " + kill + " kills");
    }

    @Test
    void onPostgresNothingIsLostOrOutOfOrderEvenWithCutConnectionsFrozenNodesAndDatabaseCrashes() throws IOException {
        List<String> names = List.of("a", "b", "c");
        Map<String, FaultyNetwork> networks = new HashMap<>();
        try (PostgresServer server = PostgresServer.start()) {
            TestStore store = new TestStore(server.newStore());
            for (String name : names) {
                FaultyNetwork network = new FaultyNetwork(store.location(), ROUND_TRIP);
                networks.put(name, network);
                replace(new TestStore(network.url()), name);
            }
            int outages = 0;
            int kill = 0;
            for (; kill < KILLS && Instant.now().isBefore(end); kill++) {
                String victim = names.get(kill % names.size());
                awaitProgress(victim, 20);
                networks.get(names.get(random.nextInt(names.size()))).cut();
                awaitProgress(victim, 100);
                if (kill % 20 == 1) {
                    freezeUntilTakenOver(store, victim);
                    awaitProgress(victim, 100);
                    server.crash();
                    server.startAgain();
                    awaitProgress(victim, 100);
                    outages++;
                }
                replace(new TestStore(networks.get(victim).url()), victim);
            }
            verify(store, "PostgreSQL, " + kill + " kills and cuts, " + outages + " freezes and database crashes");
        } finally {
            for (FaultyNetwork network : networks.values()) {
                network.close();
            }
        }
    }

    /** Kills the node with SIGKILL if it runs, and starts it anew. */
    private void replace(TestStore store, String name) throws IOException {
        if (nodes.containsKey(name)) {
            requireAlive(name);
            nodes.get(name).destroyForcibly().onExit().join();
        }
        nodes.put(name, ChildJvm.start(folder, CrashNode.class, store.location(), folder.toString(), name));
    }

    private void requireAlive(String name) {
        assertThat(nodes.get(name).isAlive())
                .as(() -> name + " ended by itself: " + lines("child.log"))
                .isTrue();
    }

    /** The other nodes must deliver all that the frozen one had acknowledged. */
    private void freezeUntilTakenOver(TestStore store, String name) throws IOException {
        signal("-STOP", name);
        List<String> owed = lines(CrashNode.ACKNOWLEDGED).stream()
                .filter(line -> line.startsWith(name))
                .toList();
        try (QueueOperator operator = store.operator()) {
            String frozen = "node-" + nodes.get(name).pid();
            patiently()
                    .until(() -> operator.nodes().stream()
                            .noneMatch(node -> node.name().equals(frozen)));
            patiently().pollInterval(Duration.ofMillis(500)).until(() -> undelivered(owed) == 0);
        }
        signal("-CONT", name);
    }

    private void signal(String signal, String name) throws IOException {
        Process kill = new ProcessBuilder(
                        "sh", "-c", "kill " + signal + " " + nodes.get(name).pid())
                .start();
        assertThat(kill.onExit().join().exitValue()).isZero();
    }

    /** Waits until the node has acknowledged some more messages, at most so many. */
    private void awaitProgress(String name, int most) throws IOException {
        AtomicInteger missing = new AtomicInteger(most / 5 + random.nextInt(most * 4 / 5));
        Path file = folder.resolve(CrashNode.ACKNOWLEDGED);
        try (BufferedReader added = Files.newBufferedReader(file)) {
            added.skip(Files.size(file));
            patiently().pollInterval(Duration.ofMillis(20)).until(() -> {
                for (String line = added.readLine(); line != null; line = added.readLine()) {
                    missing.addAndGet(line.startsWith(name) ? -1 : 0);
                }
                requireAlive(name);
                return missing.get() <= 0;
            });
        }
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
