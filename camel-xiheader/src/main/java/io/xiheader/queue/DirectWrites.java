// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The writes of an operator's process, which has no engine: a transaction for each. */
final class DirectWrites implements Writes {
    /** SQLite has no queue for its lock, so a running engine needs a gap to get in. */
    private static final long GAP = TimeUnit.MILLISECONDS.toNanos(10);

    private final Database database;
    private @Nullable Session session;

    DirectWrites(Database database) {
        this.database = database;
    }

    @Override
    public synchronized <T> T write(Writes.Work<T> work) {
        Session used = session;
        session = null;
        try {
            if (used != null && !database.isShared()) {
                LockSupport.parkNanos(GAP);
            }
            Transaction tx = new Transaction(database.beginOn(used), System.currentTimeMillis());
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

    synchronized void close() {
        if (session != null) {
            database.disconnect(session);
            session = null;
        }
    }
}
