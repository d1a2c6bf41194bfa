// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.internal.queue.store.jdbc.Answer;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.PostgresLocks;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * PostgreSQL's writers draw from a database sequence. A number is used only in the transaction that drew it, which may
 * commit after one that drew later.
 */
final class DrawnNumbers implements MessageNumbers {
    private static final long PATIENCE = TimeUnit.SECONDS.toNanos(1);
    private static final long POLL = TimeUnit.MILLISECONDS.toNanos(20);

    private final Database database;

    DrawnNumbers(Database database) {
        this.database = database;
    }

    static Answer<Long> draw(SqlSession session, int count) throws SQLException {
        return session.askAhead("SELECT nextval('xi_number') FROM generate_series(1, ?)", row -> row.getLong(1), count);
    }

    @Override
    public void expect(StoreTransaction tx, int count) throws SQLException {
        if (count > 0) {
            tx.drawn = draw(tx.session(), count);
            tx.drawnUsed = 0;
        }
    }

    @Override
    public long take(StoreTransaction tx, int count) throws SQLException {
        while (true) {
            List<Long> drawn = tx.drawn.get();
            // Another node that draws at the same moment leaves holes.
            for (int first = tx.drawnUsed; first + count <= drawn.size(); first++) {
                if (drawn.get(first + count - 1) == drawn.get(first) + count - 1) {
                    tx.drawnUsed = first + count;
                    return drawn.get(first);
                }
            }
            expect(tx, Math.max(count, 2 * drawn.size()));
        }
    }

    /** The last number drawn, once all transactions that were under way at that time have ended. */
    @Override
    public long settled(Transactor writes) {
        long last = database.read(session -> session.number("SELECT last_value FROM xi_number"));
        Set<String> earlier = new HashSet<>(database.read(PostgresLocks::writers));
        for (long start = System.nanoTime(); !earlier.isEmpty() && System.nanoTime() - start < PATIENCE; ) {
            LockSupport.parkNanos(POLL);
            earlier.retainAll(database.read(PostgresLocks::writers));
        }
        return earlier.isEmpty() ? last : 0;
    }
}
