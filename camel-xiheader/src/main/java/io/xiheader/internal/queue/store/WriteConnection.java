// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import io.xiheader.queue.QueueException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A connection for one write transaction after another. For one thread at a time. */
public final class WriteConnection {
    private static final int TRIES = 8;

    private final Database database;

    /** Null at the start and after a failure. */
    private @Nullable SqlSession session;

    public WriteConnection(Database database) {
        this.database = database;
    }

    /**
     * Runs the work and commits. It starts again if another transaction was in its way, or if the connection turns out to
     * have died since its last use.
     *
     * @throws Unreachable if the store gave no answer
     */
    public <T> T run(Work<T> work) throws SQLException {
        return run(work, database::commit);
    }

    /** The same with a commit of the caller's. */
    public <T> T run(Work<T> work, Commit commit) throws SQLException {
        for (int tries = 1; ; tries++) {
            SqlSession used = session;
            session = null;
            SqlSession current;
            try {
                current = database.beginOn(used);
            } catch (SQLException | QueueException e) {
                throw new Unreachable(e);
            }
            boolean mayHaveCommitted = false;
            try {
                T result = work.run(current, current != used || tries > 1);
                mayHaveCommitted = true;
                commit.run(current);
                session = current;
                return result;
            } catch (SQLException e) {
                if (tries < TRIES && database.rollBackIfContended(current, e)) {
                    session = current;
                } else if (!database.isConnectionLost(e)) {
                    throw e;
                } else if (current != used || mayHaveCommitted) {
                    throw new Unreachable(e);
                }
            } finally {
                if (session == null) {
                    database.disconnect(current);
                }
            }
        }
    }

    public void close() {
        if (session != null) {
            database.disconnect(session);
            session = null;
        }
    }

    /** What a transaction does. */
    @FunctionalInterface
    public interface Work<T> {
        /** {@code afresh} is false only if the transaction before this one was committed on the same connection. */
        T run(SqlSession session, boolean afresh) throws SQLException;
    }

    /** How a transaction ends. */
    @FunctionalInterface
    public interface Commit {
        void run(SqlSession session) throws SQLException;
    }

    /** The store could not be reached, so it is no use to try other work just now. */
    public static final class Unreachable extends SQLException {
        private static final long serialVersionUID = 1L;

        Unreachable(Exception cause) {
            super(cause.getMessage(), cause);
        }
    }
}
