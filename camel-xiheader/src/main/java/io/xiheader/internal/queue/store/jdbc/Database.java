// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.jdbc;

import io.xiheader.queue.QueueException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What differs between the stores, and their few connections. On SQLite, write transactions take turns. On PostgreSQL
 * they run side by side: what one has read may change before it commits, and numbers are committed in any order.
 */
public abstract class Database {
    static final int FORMAT = 2;

    private static final Logger LOG = LoggerFactory.getLogger(Database.class);
    private static final int READERS = 3;
    private static final long LONGEST_WAIT_FOR_READER = TimeUnit.SECONDS.toNanos(4);

    private final Semaphore permits = new Semaphore(READERS);
    private final Deque<SqlSession> idle = new ConcurrentLinkedDeque<>();
    private volatile boolean closed;
    private volatile @Nullable String readProblem;

    /** Whether several nodes may work on it, which must then claim what they deliver. */
    public abstract boolean isShared();

    /** An SQL expression for the database's time. */
    public abstract String now();

    /** The condition on a row of {@code xi_node} that its lease has not run out. */
    public String nodeIsAlive() {
        return "seen + lease >= " + now();
    }

    public abstract SqlSession connect() throws SQLException;

    /** Begins a write transaction. On SQLite that waits for the write lock. */
    public abstract void begin(SqlSession session) throws SQLException;

    /** Returns once the transaction is on disk. */
    public abstract void commit(SqlSession session) throws SQLException;

    /**
     * Commits, and begins the next transaction, in the same round trip as the queries that follow. Nothing is on disk before
     * the session is flushed.
     */
    public void commitAndBegin(SqlSession session) throws SQLException {
        commit(session);
        begin(session);
    }

    abstract boolean hasTables(SqlSession session) throws SQLException;

    /** Makes the tables, unless another node is quicker. */
    abstract void createTables(SqlSession session) throws SQLException;

    /** Turns a format 1 store into today's, unless another node is quicker. Refused while an engine uses the store. */
    abstract void migrate(SqlSession session) throws SQLException;

    /**
     * Rolls the transaction back if it failed only because another was in its way, and tells whether it did. It is then
     * worth running again.
     */
    public boolean rollBackIfContended(SqlSession session, SQLException failure) {
        return false;
    }

    /** Has the transaction end those of frozen nodes, and returns what to do after its commit. */
    public Runnable endFrozenTransactions(SqlSession session) throws SQLException {
        return () -> {};
    }

    /** Whether the failure is that of the connection, and not of what was sent over it. */
    public boolean isConnectionLost(SQLException failure) {
        return false;
    }

    /** Why the latest read failed, or the next one will; otherwise null. */
    public final @Nullable String readProblem() {
        return closed ? stopped().getMessage() : readProblem;
    }

    /** Makes the settings that an engine needs, in a store that is known to have today's format. */
    void prepareForEngine() {}

    /** Ends the session, and its transaction if it has one. */
    public void disconnect(SqlSession session) {
        session.close();
    }

    /** Makes or migrates the store if need be, and checks that this version can use it. */
    public void open(boolean create) {
        long format = read(session -> {
            if (!hasTables(session)) {
                if (!create) {
                    throw noStore();
                }
                createTables(session);
            }
            if (format(session) == 1) {
                migrate(session);
            }
            return format(session);
        });
        if (format != FORMAT) {
            throw new QueueException(
                    QueueException.Kind.UNUSABLE_STORE,
                    "The message store in " + this + " has format " + format + ", but this version of camel-xiheader"
                            + " knows only the formats up to " + FORMAT
                            + ". Use a newer version; the store was not changed");
        }
        if (create) {
            prepareForEngine();
        }
    }

    public static long format(SqlSession session) throws SQLException {
        return session.number("SELECT format FROM xi_store");
    }

    /** The part of {@link #migrate} that both databases share. The caller has begun a transaction. */
    final void runMigration(SqlSession session, UnaryOperator<String> respelling) throws SQLException {
        if (format(session) == 1) {
            LOG.info("Migrating the message store in {} to format {}", this, FORMAT);
            runScript(session, "migrate-1.sql", respelling);
        }
    }

    final QueueException usedByOlderVersion(String remedy) {
        return new QueueException(
                QueueException.Kind.IN_USE,
                "The message store in " + this + " has format 1, and an older version of camel-xiheader"
                        + " is using it. " + remedy
                        + ", or use that version's command line; the store was not changed");
    }

    /** Runs work that can safely be repeated, on a pooled connection. */
    public final <T> T read(SqlSession.Work<T> work) {
        awaitReader();
        try {
            T result = readOnAnyConnection(work);
            readProblem = null;
            return result;
        } catch (SQLException e) {
            QueueException failure = unavailable(e);
            readProblem = failure.getMessage();
            throw failure;
        } finally {
            permits.release();
        }
    }

    /** Begins a transaction on the given session if it still works, and otherwise on a new one. */
    public final SqlSession beginOn(@Nullable SqlSession used) throws SQLException {
        if (used != null) {
            try {
                begin(used);
                return used;
            } catch (SQLException e) {
                disconnect(used);
            }
        }
        SqlSession session = connect();
        try {
            begin(session);
            return session;
        } catch (SQLException | RuntimeException e) {
            disconnect(session);
            throw e;
        }
    }

    public void close() {
        closed = true;
        closeIdle();
    }

    public final QueueException unavailable(Throwable cause) {
        return new QueueException(
                QueueException.Kind.UNAVAILABLE, "The message store is not available: " + cause.getMessage(), cause);
    }

    final QueueException noStore() {
        return new QueueException(QueueException.Kind.UNUSABLE_STORE, "There is no message store in " + this);
    }

    public static QueueException stopped() {
        return new QueueException(QueueException.Kind.UNAVAILABLE, "The message store has been closed");
    }

    /** Runs the statements of an SQL resource. */
    static void runScript(SqlSession session, String name, UnaryOperator<String> respelling) throws SQLException {
        try (InputStream in = Objects.requireNonNull(Database.class.getResourceAsStream(name), name)) {
            String script = new String(in.readAllBytes(), StandardCharsets.UTF_8).replaceAll("--.*", "");
            for (String statement : script.split("(?m);\\s*$", -1)) {
                if (!statement.isBlank()) {
                    session.execute(respelling.apply(statement.strip()));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void awaitReader() {
        if (!isShared()) {
            permits.acquireUninterruptibly();
            return;
        }
        boolean interrupted = Thread.interrupted();
        try {
            if (!permits.tryAcquire(LONGEST_WAIT_FOR_READER, TimeUnit.NANOSECONDS)) {
                throw unavailable(new SQLException("All connections for reading are waiting for the database"));
            }
        } catch (InterruptedException e) {
            interrupted = true;
            throw unavailable(new SQLException("Interrupted while waiting for a connection", e));
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private <T> T readOnAnyConnection(SqlSession.Work<T> work) throws SQLException {
        if (closed) {
            throw stopped();
        }
        SqlSession pooled = idle.poll();
        if (pooled != null) {
            long start = System.nanoTime();
            try {
                return runAndKeep(pooled, work);
            } catch (SQLException e) {
                closeIdle(); // after a restart of the database they are all dead
                if (isShared() && System.nanoTime() - start > LONGEST_WAIT_FOR_READER) {
                    throw e; // the caller has waited long enough
                }
            }
        }
        return runAndKeep(connect(), work);
    }

    private <T> T runAndKeep(SqlSession session, SqlSession.Work<T> work) throws SQLException {
        T result;
        try {
            result = work.run(session);
        } catch (SQLException | RuntimeException | Error e) {
            disconnect(session);
            throw e;
        }
        idle.push(session);
        if (closed) {
            closeIdle();
        }
        return result;
    }

    private void closeIdle() {
        for (SqlSession session = idle.poll(); session != null; session = idle.poll()) {
            disconnect(session);
        }
    }
}
