// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.internal.queue.store.jdbc.SqlSession;
import io.xiheader.queue.QueueException;
import java.sql.SQLException;

/** Runs work in a write transaction. */
public interface Transactor {
    /**
     * Runs the work in a transaction, and returns once that is on disk. If the transaction fails, the work may be run
     * again. On PostgreSQL other transactions write meanwhile: see {@link SqlSession#require} and {@link SqlSession#lock}.
     *
     * @throws QueueException if it was not committed, or it is unknown whether it was
     */
    <T> T write(Work<T> work);

    /** Something to do in a transaction. */
    @FunctionalInterface
    interface Work<T> {
        T run(StoreTransaction tx) throws SQLException;
    }
}
