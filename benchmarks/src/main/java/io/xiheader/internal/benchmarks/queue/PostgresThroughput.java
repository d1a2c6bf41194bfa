// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.queue;

import io.xiheader.internal.benchmarks.fixture.DelayingProxy;
import io.xiheader.internal.benchmarks.fixture.Effort;
import io.xiheader.internal.benchmarks.fixture.PostgresCluster;
import io.xiheader.internal.benchmarks.report.Figures;
import io.xiheader.internal.benchmarks.report.Spread;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import javax.sql.DataSource;

/** The shared store: beside a plain table, over a distant network, and once its tables are large. */
public final class PostgresThroughput {
    private static final Duration ROUND_TRIP = Duration.ofMillis(30);
    private static final int SENDERS_FOR_EACH_NODE = 4;

    private PostgresThroughput() {}

    public static void onLoopback(Effort effort, Figures figures) throws Exception {
        withCluster(postgres -> {
            try (Pipe one = XiQueuePipe.onPostgres(postgres.newStore("one"), 1);
                    Pipe plain = new PlainTablePipe(postgres.newStore("plain"), Throughput.MANY)) {
                // The database takes processors from the JIT compiler. The lone sender then finds the code compiled.
                Throughput.alternate(
                        new TreeMap<>(Map.of("postgres_16", one, "plain_table_16", plain)),
                        Throughput.MANY,
                        effort.withWarmUp(effort.warmUp().multipliedBy(2)),
                        figures);
                Throughput.alternate(
                        new TreeMap<>(Map.of("postgres_1", one, "plain_table_1", plain)),
                        1,
                        effort.withWarmUp(effort.warmUp().dividedBy(4)),
                        figures);
            }
        });
    }

    /** The network sets the pace here, and not the cores that the nodes share with the database. */
    public static void overNetwork(Effort effort, Figures figures) throws Exception {
        withCluster(postgres -> {
            try (DelayingProxy network = new DelayingProxy(postgres.port(), ROUND_TRIP);
                    Pipe one = XiQueuePipe.onPostgres(postgres.newStore("one", network.port()), 1);
                    Pipe three = XiQueuePipe.onPostgres(postgres.newStore("three", network.port()), 3);
                    SenderThreads few = new SenderThreads(SENDERS_FOR_EACH_NODE);
                    SenderThreads many = new SenderThreads(3 * SENDERS_FOR_EACH_NODE);
                    Connection probe =
                            postgres.newStore("probe", network.port()).getConnection()) {
                Duration burst = effort.burst().multipliedBy(8);
                for (int round = effort.warmUp().isZero() ? 0 : -1; round < Math.min(5, effort.rounds()); round++) {
                    Figures kept = round < 0 ? new Figures() : figures;
                    kept.add("network_1_node.per_s", few.burst(one, burst).perSecond());
                    kept.add("network_3_nodes.per_s", many.burst(three, burst).perSecond());
                    double roundTrip = medianMillis(() -> probe.isValid(0));
                    kept.add("network_round_trip.ms", roundTrip);
                    double wait = medianMillis(() -> {
                        one.send(one.ledger().issue());
                        return true;
                    });
                    kept.add("network_lone_sender.round_trips", wait / roundTrip);
                }
            }
        });
    }

    /**
     * The same traffic through a new store and through another: first while that holds a backlog, and again when the
     * backlog and as many messages more have been delivered. Nobody vacuums by hand.
     */
    public static void withLargeTables(Effort effort, Figures figures) throws Exception {
        withCluster(postgres -> {
            DataSource store = postgres.newStore("used");
            long start = System.nanoTime();
            try (BulkTraffic bulk = new BulkTraffic(store)) {
                bulk.send(effort.backlog());
            }
            report("postgres_filling.per_s", effort.backlog(), start, figures);
            compare("postgres_backlog", store, effort.backlog(), postgres, effort, figures);

            start = System.nanoTime();
            try (BulkTraffic bulk = new BulkTraffic(store)) {
                bulk.startDelivering();
                bulk.awaitDeliveries(effort.backlog());
                report("postgres_draining.per_s", effort.backlog(), start, figures);
                bulk.send(effort.backlog());
                bulk.awaitDeliveries(2L * effort.backlog());
            }
            compare("postgres_churn", store, 0, postgres, effort, figures);
        });
    }

    private static void compare(
            String name, DataSource store, long depth, PostgresCluster postgres, Effort effort, Figures figures)
            throws Exception {
        try (XiQueuePipe used = XiQueuePipe.onPostgres(store, 1);
                Pipe empty = XiQueuePipe.onPostgres(postgres.newStore(name), 1)) {
            if (used.depth() != depth) {
                throw new IllegalStateException(used.depth() + " messages are waiting, and not " + depth);
            }
            Throughput.alternate(
                    new TreeMap<>(Map.of(name + "_empty", empty, name + "_used", used)),
                    Throughput.MANY,
                    effort,
                    figures);
        }
        System.err.println(
                name + ", against an empty store: " + figures.ratio(name + "_used.per_s", name + "_empty.per_s"));
    }

    private static void report(String name, long messages, long start, Figures figures) {
        figures.add(name, messages * 1e9 / (System.nanoTime() - start));
        System.err.println(name + ": " + figures.of(name));
    }

    private static double medianMillis(Callable<Boolean> call) throws Exception {
        List<Double> times = new ArrayList<>();
        for (int i = 0; i < 11; i++) {
            // A message that follows another at once has a head start, which a lone one has not.
            Thread.sleep(2 * ROUND_TRIP.toMillis());
            long start = System.nanoTime();
            call.call();
            times.add((System.nanoTime() - start) / 1e6);
        }
        return Spread.of(times).median();
    }

    private static void withCluster(Measurement measurement) throws Exception {
        Optional<Path> programs = PostgresCluster.programs();
        if (programs.isEmpty()) {
            System.out.println("Skipped a scenario on PostgreSQL: its initdb was not found.");
            return;
        }
        try (PostgresCluster postgres = new PostgresCluster(programs.get())) {
            measurement.take(postgres);
        }
    }

    private interface Measurement {
        void take(PostgresCluster postgres) throws Exception;
    }
}
