// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.internal.queue.store.jdbc.SqlSession;
import java.sql.SQLException;

/** SQLite's one writer counts in memory. It reserves numbers ahead, so that few commits touch {@code xi_store}. */
final class CountedNumbers implements MessageNumbers {
    private static final int RESERVE = 1000;

    // Guarded by the write lock.
    private long next;
    private long reserved;

    @Override
    public long take(StoreTransaction tx, int count) throws SQLException {
        next += count;
        if (next > reserved) {
            reserve(tx.session(), next + RESERVE);
        }
        return next - count;
    }

    @Override
    public long settled(Transactor writes) {
        return writes.write(tx -> next - 1);
    }

    @Override
    public void recover(SqlSession session) throws SQLException {
        next = session.number("SELECT next_number FROM xi_store");
        reserved = next;
    }

    @Override
    public void giveBack(SqlSession session) throws SQLException {
        reserve(session, next);
    }

    private void reserve(SqlSession session, long end) throws SQLException {
        reserved = end;
        session.update("UPDATE xi_store SET next_number = ?", end);
    }
}
