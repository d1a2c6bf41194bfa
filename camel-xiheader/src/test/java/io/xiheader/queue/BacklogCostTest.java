// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import static io.xiheader.queue.Messages.copy;
import static io.xiheader.queue.Messages.message;
import static io.xiheader.queue.Messages.withTimes;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.header.Priority;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlite.ProgressHandler;

/** Counts the steps of SQLite's virtual machine, which a query that misses its index multiplies. */
class BacklogCostTest {
    @TempDir
    Path folder;

    @Test
    void noEverydayWorkGrowsWithTheBacklog() {
        Map<String, Long> small = costs(1);
        Map<String, Long> large = costs(8);

        assertThat(large)
                .allSatisfy(
                        (work, steps) -> assertThat(steps).as(work).isPositive().isLessThan(2 * small.get(work)));
    }

    private Map<String, Long> costs(int size) {
        Counting database = new Counting(SqliteDatabase.forEngine(folder.resolve("size" + size)));
        Map<String, Long> costs = new LinkedHashMap<>();
        try (Rig rig = new Rig(options -> new Engine(database, options))) {
            Instant later = rig.clock.instant().plusSeconds(1_000_000);
            Copy[] copies = IntStream.range(0, 2048)
                    .mapToObj(i -> withTimes(
                            copy("backlog", "DEAD", Row.PRIORITIES.get(i % 3), i % 4 == 0 ? "Q" : ""),
                            i % 4 == 1 ? later : null,
                            later))
                    .toArray(Copy[]::new);
            IntStream.range(0, size).forEach(i -> rig.accept(message("backlog" + i, copies)));
            rig.index();
            BiConsumer<String, Runnable> measure = (name, work) -> {
                database.steps.set(0);
                work.run();
                costs.put(name, database.steps.get());
            };

            measure.accept("housekeeping", rig::catchUp);
            measure.accept("probing", () -> rig.drain(copy -> Outcome.retry(Outcome.Cause.RECEIVER, "down")));
            measure.accept("joining a sequence", () -> rig.accept(message("urgent", "DEAD", Priority.HIGH, "Q")));
            measure.accept("delivering", () -> {
                rig.accept(message("m", "A"));
                assertThat(rig.drain()).containsExactly("m");
            });
            measure.accept("indexing", rig::index);
            measure.accept("finding an id", () -> rig.find("m"));
            measure.accept(
                    "finding a receiver",
                    () -> rig.operator()
                            .list(MessageFilter.builder().receiver("A").build(), 10));
            measure.accept(
                    "finding failures",
                    () -> rig.operator()
                            .list(
                                    MessageFilter.builder()
                                            .statuses(Status.FAILED)
                                            .build(),
                                    10));
            measure.accept("pausing", () -> rig.operator().pause("A", "ann"));
            rig.operator()
                    .cancel(MessageFilter.builder().statuses(Status.RETRYING).build(), "ann");
            rig.catchUp();
            measure.accept("statistics", () -> rig.operator().statistics());
        }
        return costs;
    }

    private static final class Counting extends Database {
        final AtomicLong steps = new AtomicLong();

        private final Database real;

        Counting(Database real) {
            this.real = real;
        }

        @Override
        Session connect() throws SQLException {
            Session session = real.connect();
            ProgressHandler.setHandler(session.connection, 1, new ProgressHandler() {
                @Override
                protected int progress() {
                    steps.incrementAndGet();
                    return 0;
                }
            });
            return session;
        }

        @Override
        boolean isShared() {
            return false;
        }

        @Override
        String now() {
            return real.now();
        }

        @Override
        void begin(Session session) throws SQLException {
            real.begin(session);
        }

        @Override
        void commit(Session session) throws SQLException {
            real.commit(session);
        }

        @Override
        boolean hasTables(Session session) throws SQLException {
            return real.hasTables(session);
        }

        @Override
        void createTables(Session session) throws SQLException {
            real.createTables(session);
        }

        @Override
        void close() {
            super.close();
            real.close();
        }
    }
}
