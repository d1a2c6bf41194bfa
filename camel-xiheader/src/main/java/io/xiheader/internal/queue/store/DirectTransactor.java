// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The writes of an operator's process, which has no engine: a transaction for each. */
public final class DirectTransactor implements Transactor {
    /** SQLite has no queue for its lock, so a running engine needs a gap to get in. */
    private static final long GAP = TimeUnit.MILLISECONDS.toNanos(10);

    private final Database database;
    private @Nullable SqlSession session;

    public DirectTransactor(Database database) {
        this.database = database;
    }

    @Override
    public synchronized <T> T write(Transactor.Work<T> work) {
        SqlSession used = session;
        session = null;
        try {
            if (used != null && !database.isShared()) {
                LockSupport.parkNanos(GAP);
            }
            StoreTransaction tx = new StoreTransaction(database.beginOn(used), System.currentTimeMillis());
            try {
                T result = work.run(tx);
                tx.settle();
                database.commit(tx.session());
                session = tx.session();
                return result;
            } finally {
                if (session == null) {
                    database.disconnect(tx.session());
                }
            }
        } catch (SQLException e) {
            throw database.unavailable(e);
        }
    }

    public synchronized void close() {
        if (session != null) {
            database.disconnect(session);
            session = null;
        }
    }
}
