// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.jdbc;

import io.xiheader.queue.QueueException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The shared store, through plain JDBC. A write transaction takes two round trips: the first begins it and reads, and
 * the second writes and commits. Between them it holds no lock that another node needs.
 */
public final class PostgresDatabase extends Database {
    private static final Logger LOG = LoggerFactory.getLogger(PostgresDatabase.class);
    private static final int OLDEST_VERSION = 13;
    private static final int RESET_MILLIS = 500;
    private static final String LOCK_NOT_AVAILABLE = "55P03";

    /** Also a row that is not as it was read, a deadlock, and a key that another transaction has just taken. */
    private static final Set<String> CONTENDED = Set.of(LOCK_NOT_AVAILABLE, "40001", "40P01", "23505");

    /** Logical replication copies the tables, but leaves a sequence behind. */
    private static final String CATCH_UP_NUMBERS = """
            SELECT setval('xi_number', used) FROM xi_number, (SELECT greatest(indexed_no,
                (SELECT max(no) FROM xi_message), (SELECT max(no) FROM xi_payload)) AS used FROM xi_store) store
            WHERE used > last_value""";

    /** A table without a key cannot be updated while it is published, so a migration begins with this. */
    private static final String KEY_FOR_STORE = "ALTER TABLE xi_store ADD PRIMARY KEY (format)";

    private final DataSource source;
    private final TimeLimits limits = new TimeLimits();

    /** For how long a node may be silent in a transaction; and for how long if another one waits for it. */
    private final long longestStall;

    private final long longestBlock;
    private final Map<String, String> settings = new LinkedHashMap<>();

    public PostgresDatabase(DataSource source, Duration lease) {
        this.source = source;
        this.longestStall = Math.min(5000, lease.toMillis() / 2);
        this.longestBlock = Math.min(1000, longestStall / 2);
        settings.put("idle_in_transaction_session_timeout", Long.toString(longestStall));
        settings.put("lock_timeout", Long.toString(longestBlock));
        settings.put("statement_timeout", Integer.toString(TimeLimits.STATEMENT_MILLIS));
        settings.put("default_transaction_isolation", "read committed");
        // Plans must not follow the statistics: one made for an empty queue is far too slow for a full one.
        settings.put("plan_cache_mode", "force_generic_plan");
        Stream.of("enable_seqscan", "enable_bitmapscan", "enable_sort", "enable_incremental_sort", "jit")
                .forEach(name -> settings.put(name, "off"));
    }

    /** Waits for as long as another node makes or migrates the tables. */
    @Override
    public void open(boolean create) {
        for (int tries = 0; ; tries++) {
            try {
                super.open(create);
                if (create) {
                    read(session -> session.numbers(CATCH_UP_NUMBERS));
                }
                return;
            } catch (QueueException e) {
                if (!(e.getCause() instanceof SQLException cause && LOCK_NOT_AVAILABLE.equals(cause.getSQLState()))) {
                    throw e;
                }
                if (tries % 30 == 0) {
                    LOG.info("Waiting for a lock on the message store. Another node may be migrating it");
                }
            }
        }
    }

    @Override
    public boolean isShared() {
        return true;
    }

    @Override
    public String now() {
        return "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS bigint)";
    }

    @Override
    public SqlSession connect() throws SQLException {
        SqlSession session = new SqlSession(limits.connect(source), true);
        try {
            String product = session.connection.getMetaData().getDatabaseProductName();
            if (!product.equals("PostgreSQL")) {
                throw new QueueException(
                        QueueException.Kind.UNUSABLE_STORE,
                        "The DataSource leads to " + product + ", but a shared message store needs PostgreSQL");
            }
            int version = session.connection.getMetaData().getDatabaseMajorVersion();
            if (version < OLDEST_VERSION) {
                throw new QueueException(
                        QueueException.Kind.UNUSABLE_STORE,
                        "The database is PostgreSQL " + version + ", but the message store needs " + OLDEST_VERSION
                                + " or later");
            }
            session.formerNetworkTimeout = session.connection.getNetworkTimeout();
            session.connection.setNetworkTimeout(Runnable::run, TimeLimits.ANSWER_MILLIS);
            session.connection.setAutoCommit(true);
            session.execute(settings.entrySet().stream()
                            .map(setting -> "SET " + setting.getKey() + " = '" + setting.getValue() + "';")
                            .collect(Collectors.joining())
                    + "SELECT set_config('synchronous_commit', 'on', false)"
                    + " WHERE current_setting('synchronous_commit') = 'off'");
            return session;
        } catch (SQLException | RuntimeException e) {
            session.close();
            throw e;
        }
    }

    @Override
    public void disconnect(SqlSession session) {
        try {
            // The connection may go back to the application's pool.
            session.discardUnsent();
            session.connection.setNetworkTimeout(Runnable::run, RESET_MILLIS);
            session.execute((session.inTransaction ? "ROLLBACK; " : "") + "RESET synchronous_commit; RESET "
                    + String.join("; RESET ", settings.keySet()));
            session.connection.setNetworkTimeout(Runnable::run, session.formerNetworkTimeout);
        } catch (SQLException e) {
            LOG.debug("Could not reset a connection to the store", e);
            TimeLimits.abort(session.connection, Runnable::run);
        }
        session.close();
    }

    @Override
    public void begin(SqlSession session) throws SQLException {
        if (!session.inTransaction) {
            session.inTransaction = true;
            session.send("BEGIN");
            session.send(PostgresLocks.JOIN_WRITERS);
        }
    }

    @Override
    public void commitAndBegin(SqlSession session) throws SQLException {
        session.send("COMMIT AND CHAIN");
        session.send(PostgresLocks.JOIN_WRITERS);
    }

    @Override
    public void commit(SqlSession session) throws SQLException {
        session.update("COMMIT");
        session.inTransaction = false;
    }

    @Override
    public boolean rollBackIfContended(SqlSession session, SQLException failure) {
        if (!CONTENDED.contains(String.valueOf(failure.getSQLState()))) {
            return false;
        }
        try {
            session.discardUnsent();
            session.execute("ROLLBACK");
            session.inTransaction = false;
            if (LOCK_NOT_AVAILABLE.equals(failure.getSQLState())) {
                reportEnded(PostgresLocks.endFrozen(session, longestBlock).get());
            }
            return true;
        } catch (SQLException e) {
            failure.addSuppressed(e);
            return false;
        }
    }

    @Override
    public Runnable endFrozenTransactions(SqlSession session) throws SQLException {
        Answer<Long> ended = PostgresLocks.endFrozen(session, longestStall);
        return () -> reportEnded(ended.received());
    }

    @Override
    public boolean isConnectionLost(SQLException failure) {
        String state = String.valueOf(failure.getSQLState());
        return state.startsWith("08") || state.startsWith("57P") || state.equals("25P03");
    }

    @Override
    boolean hasTables(SqlSession session) throws SQLException {
        return session.number(
                        "SELECT count(*) FROM pg_tables WHERE tablename = 'xi_store' AND schemaname = current_schema()")
                > 0;
    }

    @Override
    void createTables(SqlSession session) throws SQLException {
        String encoding =
                session.query("SHOW server_encoding", row -> row.getString(1)).get(0);
        if (!encoding.equals("UTF8")) {
            throw new QueueException(
                    QueueException.Kind.UNUSABLE_STORE,
                    "The database has the encoding " + encoding + ", but the message store needs UTF8");
        }
        begin(session);
        session.send(PostgresLocks.TAKE_SCHEMA);
        if (!hasTables(session)) {
            runScript(session, "schema.sql", UnaryOperator.identity());
            runScript(session, "postgres.sql", UnaryOperator.identity());
            session.execute(KEY_FOR_STORE);
            runScript(session, "postgres-2.sql", UnaryOperator.identity());
        }
        commit(session);
    }

    @Override
    void migrate(SqlSession session) throws SQLException {
        begin(session);
        session.send(PostgresLocks.TAKE_SCHEMA);
        if (format(session) == 1) {
            if (session.number("SELECT count(*) FROM xi_node WHERE " + nodeIsAlive()) > 0) {
                throw usedByOlderVersion("Stop all of its nodes, and wait for the lease of any that has crashed");
            }
            // Copying millions of ids takes its time.
            session.connection.setNetworkTimeout(Runnable::run, 0);
            session.execute("SET LOCAL statement_timeout = 0");
            session.execute(KEY_FOR_STORE);
            runMigration(session, UnaryOperator.identity());
            runScript(session, "postgres-2.sql", UnaryOperator.identity());
            session.connection.setNetworkTimeout(Runnable::run, TimeLimits.ANSWER_MILLIS);
        }
        commit(session);
    }

    @Override
    public String toString() {
        return "the PostgreSQL database";
    }

    private static void reportEnded(List<Long> processes) {
        processes.forEach(pid -> LOG.warn("Ended the database connection {} of a node that froze while it wrote", pid));
    }
}
