// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.xiheader.internal.queue.FaultyNetwork;
import io.xiheader.internal.queue.PostgresServer;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.QueueException;
import io.xiheader.queue.QueueOperator;
import io.xiheader.queue.QueueStatistics;
import io.xiheader.queue.Status;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;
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
    /** Speed is not tested here, and the machine may be starved. The result tells the longest wait. */
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private final Instant end = Instant.now().plus(Duration.ofMinutes(Integer.getInteger("xiheader.minutes", 600)));
    private final Random random = new Random(4);
    private final Map<String, Process> nodes = new HashMap<>();
    private List<String> jvmOptions = List.of("-cp", ChildJvm.CLASS_PATH);
    private TestStore store;
    private int kill;
    private final NavigableMap<Duration, String> waits = new TreeMap<>();

    /** After a failure, {@code child.log} has the nodes' output and threads, and {@code server.log} is the database's. */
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
        store = TestStore.sqlite(folder.resolve("data"));
        shareClasses();
        for (; kill < KILLS && Instant.now().isBefore(end); kill++) {
            replace(store, "a");
            awaitProgress("a", 250);
            assertThatThrownBy(() -> store.start(new EngineOptions())).hasMessageContaining("Another engine");
        }
        verify("SQLite, " + kill + " kills");
    }

    @Test
    void onPostgresNothingIsLostOrOutOfOrderEvenWithCutConnectionsFrozenNodesAndDatabaseCrashes() throws IOException {
        List<String> names = List.of("a", "b", CrashNode.PLAIN);
        Map<String, FaultyNetwork> networks = new HashMap<>();
        PostgresServer server = PostgresServer.start();
        try {
            store = new TestStore(server.newStore());
            shareClasses();
            for (String name : names) {
                FaultyNetwork network = new FaultyNetwork(store.location(), ROUND_TRIP);
                networks.put(name, network);
                replace(new TestStore(network.url()), name);
            }
            int outages = 0;
            for (; kill < KILLS && Instant.now().isBefore(end); kill++) {
                String victim = names.get(kill % names.size());
                awaitProgress(victim, 20);
                networks.get(names.get(random.nextInt(names.size()))).cut();
                awaitProgress(victim, 40);
                if (kill % 20 == 1) {
                    freezeUntilTakenOver(victim);
                    awaitProgress(victim, 40);
                    server.crash();
                    server.startAgain();
                    awaitProgress(victim, 40);
                    outages++;
                }
                replace(new TestStore(networks.get(victim).url()), victim);
            }
            verify("PostgreSQL, " + kill + " kills and cuts, " + outages + " freezes and database crashes");
        } finally {
            Files.copy(server.log(), folder.resolve("server.log"));
            server.close();
            for (FaultyNetwork network : networks.values()) {
                network.close();
            }
        }
    }

    /** Makes each start cheaper, where there are enough of them to pay for that. */
    private void shareClasses() throws IOException {
        if (KILLS >= 10) {
            jvmOptions = ChildJvm.withSharedClasses(folder, options -> {
                jvmOptions = options;
                replace(store, "a");
                awaitProgress("a", 250);
                Process node = nodes.remove("a");
                node.getOutputStream().close();
                node.onExit().join();
            });
        }
    }

    /** Kills the node with SIGKILL if it runs, and starts it anew. */
    private void replace(TestStore way, String name) throws IOException {
        if (nodes.containsKey(name)) {
            requireAlive(name);
            nodes.get(name).destroyForcibly().onExit().join();
        }
        nodes.put(name, ChildJvm.start(folder, jvmOptions, CrashNode.class, way.location(), folder.toString(), name));
    }

    private void requireAlive(String name) {
        assertThat(nodes.get(name).isAlive())
                .as(() ->
                        name + " ended by itself with status " + nodes.get(name).exitValue() + describeRun())
                .isTrue();
    }

    /** The other nodes must deliver all that the frozen one had acknowledged. */
    private void freezeUntilTakenOver(String name) throws IOException {
        signal("-STOP", name);
        List<String> owed = lines(CrashNode.ACKNOWLEDGED).stream()
                .filter(line -> line.startsWith(name))
                .toList();
        String frozen = "node-" + nodes.get(name).pid();
        waitFor("the take-over of " + name, 500, () -> {
            try (QueueOperator operator = store.operator()) {
                return operator.nodes().stream().noneMatch(node -> node.name().equals(frozen));
            }
        });
        waitFor("the delivery of what " + name + " had acknowledged", 500, () -> undelivered(owed) == 0);
        signal("-CONT", name);
    }

    private void signal(String signal, String name) throws IOException {
        Process command = new ProcessBuilder(
                        "sh", "-c", "kill " + signal + " " + nodes.get(name).pid())
                .start();
        assertThat(command.onExit().join().exitValue()).isZero();
    }

    /** Waits until the node has acknowledged some more messages, at most so many. */
    private void awaitProgress(String name, int most) throws IOException {
        AtomicInteger missing = new AtomicInteger(most / 5 + random.nextInt(most * 4 / 5));
        Path file = folder.resolve(CrashNode.ACKNOWLEDGED);
        try (BufferedReader added = Files.newBufferedReader(file)) {
            added.skip(Files.size(file));
            waitFor("acknowledgments from " + name, 20, () -> {
                for (String line = added.readLine(); line != null; line = added.readLine()) {
                    missing.addAndGet(line.startsWith(name) ? -1 : 0);
                }
                return missing.get() <= 0;
            });
        }
    }

    private void verify(String run) throws IOException {
        killAll();
        nodes.clear();
        long stored;
        try (QueueEngine engine = CrashNode.start(store, folder, false)) {
            Supplier<List<QueueStatistics.Figures>> figures =
                    () -> engine.operator().statistics().figures();
            waitFor("the last deliveries", 100, () -> figures.get().stream().allMatch(lane -> lane.depth() == 0));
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
                "%s: %d messages acknowledged, %d copies delivered, %d repeated, %d lost, %d out of order; longest wait %d s, for %s%n",
                run,
                acknowledged.size(),
                firstDeliveries.size(),
                deliveries.size() - firstDeliveries.size(),
                lost,
                outOfOrder,
                waits.lastKey().toSeconds(),
                waits.lastEntry().getValue());
        assertThat(lost).as(() -> "lost" + describeRun()).isZero();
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
            return Files.readAllLines(folder.resolve(file)).stream()
                    .map(String::stripTrailing)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Fails at once if any node has ended by itself. The store may be slow to answer, or be away for a moment. */
    private void waitFor(String what, long pollMillis, Callable<Boolean> condition) throws IOException {
        long start = System.nanoTime();
        try {
            await().atMost(PATIENCE)
                    .pollInterval(Duration.ofMillis(pollMillis))
                    .ignoreExceptionsMatching(e ->
                            e instanceof QueueException failure && failure.kind() == QueueException.Kind.UNAVAILABLE)
                    .until(() -> {
                        nodes.keySet().forEach(this::requireAlive);
                        return condition.call();
                    });
        } catch (ConditionTimeoutException e) {
            String run = describeRun();
            for (String name : nodes.keySet()) {
                signal("-QUIT", name); // a JVM then prints its threads
            }
            throw new AssertionError("Waited in vain for " + what + run + "\nThe store has " + describeStore(), e);
        }
        waits.put(Duration.ofNanos(System.nanoTime() - start), what + " at kill " + kill);
    }

    private String describeRun() {
        List<String> log = lines("child.log");
        return " at kill %d, with a load average of %.1f. The files are in %s, and the nodes' last words were:%n%s"
                .formatted(
                        kill,
                        ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage(),
                        folder,
                        String.join("\n", log.subList(Math.max(0, log.size() - 30), log.size())));
    }

    private String describeStore() {
        try (QueueOperator operator = store.operator()) {
            MessageFilter failed =
                    MessageFilter.builder().statuses(Status.FAILED).build();
            return operator.statistics() + "\nNodes: " + operator.nodes() + "\nFailed: " + operator.list(failed, 5);
        } catch (QueueException e) {
            return "no answer: " + e.getMessage();
        }
    }
}
