// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.jdbc;

import io.xiheader.queue.QueueException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The shared store, through plain JDBC. An advisory lock gives the nodes their turns to write. A node that freezes in
 * its turn loses its connection, so that the others can go on.
 */
public final class PostgresDatabase extends Database {
    private static final Logger LOG = LoggerFactory.getLogger(PostgresDatabase.class);

    /** The first half of the lock's key spells "xihd"; the second tells the stores in different schemas apart. */
    private static final int LOCK_CLASS = 0x78696864;

    private static final String LOCK_OBJECT = "(hashtext(current_schema()) & 2147483647)";
    private static final String LOCK_NOT_AVAILABLE = "55P03";
    private static final int LOCK_TRIES = 4;
    private static final int NETWORK_TIMEOUT_MILLIS = 60_000;

    private final DataSource source;
    private final long longestStall;
    private final Map<String, String> settings;

    public PostgresDatabase(DataSource source, Duration lease) {
        this.source = source;
        this.longestStall = Math.min(5000, lease.toMillis() / 6);
        this.settings = Map.of(
                "idle_in_transaction_session_timeout",
                Long.toString(longestStall),
                "lock_timeout",
                Long.toString(longestStall * 3 / 2),
                "default_transaction_isolation",
                "read committed",
                // Plans must not follow the statistics: one made for an empty queue is far too slow for a full one.
                "enable_seqscan",
                "off",
                "enable_bitmapscan",
                "off",
                "enable_sort",
                "off",
                "enable_incremental_sort",
                "off",
                "plan_cache_mode",
                "force_generic_plan",
                "jit",
                "off");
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
        SqlSession session = new SqlSession(source.getConnection(), true);
        try {
            String product = session.connection.getMetaData().getDatabaseProductName();
            if (!product.equals("PostgreSQL")) {
                throw new QueueException(
                        QueueException.Kind.UNUSABLE_STORE,
                        "The DataSource leads to " + product + ", but a shared message store needs PostgreSQL");
            }
            session.connection.setAutoCommit(true);
            session.connection.setNetworkTimeout(Runnable::run, NETWORK_TIMEOUT_MILLIS);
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
            if (!session.connection.getAutoCommit()) {
                session.connection.rollback();
                session.connection.setAutoCommit(true);
            }
            session.execute("RESET synchronous_commit; RESET " + String.join("; RESET ", settings.keySet()));
        } catch (SQLException e) {
            LOG.debug("Could not reset a connection to the store", e);
        }
        session.close();
    }

    @Override
    public void begin(SqlSession session) throws SQLException {
        for (int tries = 1; ; tries++) {
            try {
                session.connection.setAutoCommit(false);
                session.query("SELECT pg_advisory_xact_lock(" + LOCK_CLASS + ", " + LOCK_OBJECT + ")", row -> true);
                return;
            } catch (SQLException e) {
                if (!LOCK_NOT_AVAILABLE.equals(e.getSQLState()) || tries == LOCK_TRIES) {
                    throw e;
                }
                session.connection.rollback();
                session.connection.setAutoCommit(true);
                endFrozenTurn(session);
            }
        }
    }

    @Override
    public void commit(SqlSession session) throws SQLException {
        session.flush();
        session.connection.commit();
        session.connection.setAutoCommit(true);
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
        if (!hasTables(session)) {
            runScript(session, "schema.sql", UnaryOperator.identity());
            runScript(session, "postgres.sql", UnaryOperator.identity());
        }
        commit(session);
    }

    @Override
    void migrate(SqlSession session) throws SQLException {
        begin(session);
        if (format(session) == 1 && session.number("SELECT count(*) FROM xi_node WHERE seen + lease >= " + now()) > 0) {
            throw usedByOlderVersion("Stop all of its nodes, and wait for the lease of any that has crashed");
        }
        session.connection.setNetworkTimeout(Runnable::run, 0); // copying millions of ids takes its time
        runMigration(session, UnaryOperator.identity());
        commit(session);
        session.connection.setNetworkTimeout(Runnable::run, NETWORK_TIMEOUT_MILLIS);
    }

    @Override
    public String toString() {
        return "the PostgreSQL database";
    }

    // idle_in_transaction_session_timeout does not catch a client that freezes in the middle of a statement.
    private void endFrozenTurn(SqlSession session) throws SQLException {
        String sql = "SELECT a.pid, pg_terminate_backend(a.pid) FROM pg_locks l JOIN pg_stat_activity a USING (pid)"
                + " WHERE l.locktype = 'advisory' AND l.granted AND l.classid = " + LOCK_CLASS
                + " AND l.objid = CAST(" + LOCK_OBJECT + " AS oid) AND a.datname = current_database()"
                + " AND a.wait_event_type = 'Client'"
                + " AND a.state_change < clock_timestamp() - ? * interval '1 millisecond'";
        for (long pid : session.numbers(sql, longestStall)) {
            LOG.warn("Ended the database connection {} of a node that froze during its turn to write", pid);
        }
    }
}
