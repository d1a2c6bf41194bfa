// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.internal.queue.store.jdbc.SqlSession;
import java.sql.SQLException;

/**
 * SQLite's one writer counts in memory. It reserves numbers ahead, so that few commits touch {@code xi_store}. An
 * operator's process takes the numbers after that reserve, and the engine then goes on behind those.
 */
final class CountedNumbers implements MessageNumbers {
    static final int AHEAD = 1000;

    private final int ahead;

    // Guarded by the write lock.
    private long next;
    private long reserved;

    CountedNumbers(int ahead) {
        this.ahead = ahead;
    }

    @Override
    public long take(StoreTransaction tx, int count) throws SQLException {
        if (next + count > reserved) {
            catchUp(tx.session());
            reserve(tx.session(), next + count + ahead);
        }
        next += count;
        return next - count;
    }

    @Override
    public void catchUp(SqlSession session) throws SQLException {
        long stored = session.number("SELECT next_number FROM xi_store");
        if (stored > reserved) {
            next = stored;
            reserved = stored;
        }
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
        catchUp(session);
        reserve(session, next);
    }

    private void reserve(SqlSession session, long end) throws SQLException {
        reserved = end;
        session.update("UPDATE xi_store SET next_number = ?", end);
    }
}
