// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.internal.queue.Messages;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import io.xiheader.queue.MessageFilter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Prints how long it takes to find a message by a search key. */
@EnabledIfSystemProperty(named = "xiheader.measure", matches = "true")
class FindMeasurementIT {
    private static final int COPIES = 1_000_000;
    private static final int BATCH = 20_000;
    private static final int RUNS = 51;

    /** Spreads the order numbers, so that neighbours lie far apart in the store. */
    private static final String ORDER_NUMBER = "CAST(4500000000 + no * 7919 % " + COPIES + " AS text)";

    private static final String COLUMNS =
            "queue, receiver, sequence, priority, rank, state, accepted, changed, due, ends,"
                    + " payload, listed, id, original, sender, interface, namespace, conversation, envelope";

    @Test
    void sqlite(@TempDir Path folder) throws SQLException {
        measure(TestStore.sqlite(folder));
    }

    @Test
    void postgres() throws SQLException {
        measure(TestStore.postgres());
    }

    private static void measure(TestStore store) throws SQLException {
        try (Rig rig = new Rig(store)) {
            rig.accept(Messages.message("pattern", "A"));
            rig.drain();
            SqlSession session = rig.database().connect();
            try {
                fill(session);
            } finally {
                session.close();
            }
            time(store, rig, 1, run -> Long.toString(4_500_000_001L + run * 19_001L));
            time(store, rig, 1, run -> "OrderNo=" + (4_500_000_002L + run * 19_001L));
            time(store, rig, 10, run -> (450_000_001L + run * 1_901L) + "*");
            time(store, rig, 0, run -> "9" + run);
            time(store, rig, 1, run -> "*" + (500_000_003L + run * 19_001L));
        }
    }

    /** Repeats the first message's row, and gives each repeat a key. */
    private static void fill(SqlSession session) throws SQLException {
        for (int after = 1; after <= COPIES; after += BATCH) {
            session.execute("WITH RECURSIVE counted(n) AS (SELECT " + (after + 1)
                    + " UNION ALL SELECT n + 1 FROM counted WHERE n < " + (after + BATCH) + ")"
                    + " INSERT INTO xi_message (no, " + COLUMNS + ") SELECT n, " + COLUMNS
                    + " FROM counted, xi_message WHERE no = 1");
            session.execute("INSERT INTO xi_key SELECT no, 'OrderNo', " + ORDER_NUMBER + " FROM xi_message WHERE no > "
                    + after);
        }
        assertThat(session.number("SELECT count(*) FROM xi_key")).isEqualTo(COPIES);
    }

    private static void time(TestStore store, Rig rig, int expected, IntFunction<String> find) {
        double[] millis = new double[find.apply(0).startsWith("*") ? 5 : RUNS];
        for (int run = 0; run < millis.length; run++) {
            MessageFilter filter = MessageFilter.builder().find(find.apply(run)).build();
            long start = System.nanoTime();
            int found = rig.operator().list(filter, 50).size();
            millis[run] = (System.nanoTime() - start) / 1e6;
            assertThat(found).as("%s", filter).isEqualTo(expected);
        }
        Arrays.sort(millis);
        System.out.printf(
                "%s: median %.1f ms, slowest %.1f ms: %s%n",
                store.isShared() ? "PostgreSQL" : "SQLite",
                millis[millis.length / 2],
                millis[millis.length - 1],
                find.apply(0));
    }
}
