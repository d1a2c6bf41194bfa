// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.queue.QueueException;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The writes of an operator's process, which has no engine: a transaction for each. */
public final class DirectTransactor implements Transactor {
    /** SQLite has no queue for its lock, so a running engine needs a gap to get in. */
    private static final long GAP = TimeUnit.MILLISECONDS.toNanos(10);

    private final Database database;
    private final WriteConnection connection;
    private boolean hasWritten;

    public DirectTransactor(Database database) {
        this.database = database;
        this.connection = new WriteConnection(database);
    }

    @Override
    public synchronized <T> T write(Transactor.Work<T> work) {
        if (hasWritten && !database.isShared()) {
            LockSupport.parkNanos(GAP);
        }
        hasWritten = true;
        try {
            return connection.run((session, afresh) -> {
                StoreTransaction tx = new StoreTransaction(session, System.currentTimeMillis());
                T result = work.run(tx);
                tx.settle();
                return result;
            });
        } catch (SQLException e) {
            throw e.getCause() instanceof QueueException refusal ? refusal : database.unavailable(e);
        }
    }

    public synchronized void close() {
        connection.close();
    }
}
