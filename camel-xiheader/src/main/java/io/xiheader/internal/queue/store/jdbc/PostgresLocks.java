// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.jdbc;

import java.sql.SQLException;
import java.util.List;

/**
 * The advisory locks of a shared store. Each lasts until its transaction ends. The first half of a key is an offset from
 * a number that spells "xihd"; the second tells the stores in different schemas apart.
 */
public final class PostgresLocks {
    /** Operators' changes take turns under this key. */
    public static final int OPERATORS = 2;

    private static final int BASE = 0x78696864;
    private static final String STORE = "(hashtext(current_schema()) & 2147483647)";

    /** Format 1 nodes take it for each write, so a migration that holds it keeps them out. */
    private static final int SCHEMA = 0;

    /** All writers share it, so it makes nobody wait. It shows which transactions are under way. */
    private static final int WRITERS = 1;

    private static final int FIRST_SLOT = 64;
    private static final int SLOTS = 64;

    /** Things share their keys, since a server has room for only some thousand locks. */
    private static final int HASHED = 1024;

    /** An expression for a slot of the counters that no other transaction is writing to. */
    public static final String FREE_SLOT = "coalesce((SELECT s FROM generate_series(0, " + (SLOTS - 1) + ") s"
            + " WHERE pg_try_advisory_xact_lock(" + (BASE + FIRST_SLOT) + " + s, " + STORE + ") LIMIT 1), 0)";

    static final String TAKE = "SELECT count(pg_advisory_xact_lock(" + BASE + " + k, " + STORE + ")) FROM unnest(?) k";
    static final String TAKE_SCHEMA = "SELECT pg_advisory_xact_lock(" + (BASE + SCHEMA) + ", " + STORE + ")";
    static final String JOIN_WRITERS = "SELECT pg_advisory_xact_lock_shared(" + (BASE + WRITERS) + ", " + STORE + ")";

    private static final String IS_WRITER = "l.locktype = 'advisory' AND l.objsubid = 2 AND l.classid = "
            + (BASE + WRITERS) + " AND l.objid = CAST(" + STORE + " AS oid)"
            + " AND l.database = (SELECT oid FROM pg_database WHERE datname = current_database())";

    private PostgresLocks() {}

    /** The key for a thing, such as a sequence, whose hash is the same on every node. */
    public static int keyOf(int hash) {
        return HASHED + Math.floorMod(hash, HASHED);
    }

    /** Names the write transactions that are under way. */
    public static List<String> writers(SqlSession session) throws SQLException {
        return session.query("SELECT virtualtransaction FROM pg_locks l WHERE " + IS_WRITER, row -> row.getString(1));
    }

    /** Waits for the end of a transaction that this node began on a connection that it has lost since. */
    public static void awaitEarlier(SqlSession session, long node) throws SQLException {
        session.askAhead("SELECT pg_advisory_xact_lock(?)", row -> true, node);
    }

    /**
     * Ends the connections whose node has fallen silent in a write transaction. The server's own limit misses one that
     * stops in the middle of what it sends.
     */
    static Answer<Long> endFrozen(SqlSession session, long silentMillis) throws SQLException {
        return session.ask(
                "SELECT a.pid, pg_terminate_backend(a.pid) FROM pg_locks l JOIN pg_stat_activity a USING (pid) WHERE "
                        + IS_WRITER + " AND a.usename = session_user AND a.wait_event_type = 'Client'"
                        + " AND a.state_change < statement_timestamp() - ? * interval '1 millisecond'",
                row -> row.getLong(1),
                silentMillis);
    }
}
