// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import io.xiheader.queue.QueueStatistics.FailingReceiver;
import java.sql.SQLException;
import java.util.List;

/**
 * The table {@code xi_delivery}: the attempts under way that are worth knowing about outside their node. A row counts
 * only while its copy has had no further transition, so nothing has to remove it in time.
 */
public final class Deliveries {
    /** After how long without an answer a call is taken to hang. */
    public static final long HANGING_MILLIS = 10_000;

    private static final String CURRENT =
            "xi_message.no = xi_delivery.no AND xi_message.attempts = xi_delivery.attempts"
                    + " AND xi_message.state + 0 <= $AGAIN";

    private Deliveries() {}

    /** Makes these the node's rows. Those of dead nodes stay until their copies have been attempted again. */
    public static void replace(SqlSession session, long node, List<Entry> entries) throws SQLException {
        session.send(
                "DELETE FROM xi_delivery WHERE node = ? OR (node NOT IN (SELECT node FROM xi_node)"
                        + " AND NOT EXISTS (SELECT 1 FROM xi_message WHERE " + CURRENT + "))",
                node);
        for (Entry entry : entries) {
            session.send(
                    "INSERT INTO xi_delivery VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (no) DO UPDATE SET node = excluded.node,"
                            + " attempts = excluded.attempts, since = excluded.since, hangs = excluded.hangs,"
                            + " crashes = excluded.crashes",
                    entry.number,
                    node,
                    entry.attempts,
                    entry.since,
                    entry.hangs ? 1 : 0,
                    entry.crashes);
        }
    }

    /**
     * At how many recorded crashes this attempt at the copy was under way. A row counts its own node's death in advance, so
     * that is taken off if the node lives, and has only given the copy back.
     */
    public static int crashes(SqlSession session, CopyRow row) throws SQLException {
        String sql = "SELECT crashes - (SELECT count(*) FROM xi_node WHERE xi_node.node = xi_delivery.node)"
                + " FROM xi_delivery WHERE no = ? AND attempts = ?";
        return (int) Math.max(0, session.number(sql, row.number(), row.attempts()));
    }

    /** A node that stops removes its row. On a shared store, a dead one is seen before its claims are free. */
    public static boolean hasDeadNode(SqlSession session, Database database, long ownNode) throws SQLException {
        String silent = database.isShared() ? " AND seen + lease / 2 < " + database.now() : "";
        return session.number("SELECT count(*) FROM xi_node WHERE node <> ?" + silent, ownNode) > 0;
    }

    /** An expression for a row of {@code xi_message}: since when it is being delivered, or null. */
    static String since(Database database) {
        return "CASE WHEN state + 0 <= $AGAIN THEN (SELECT since FROM xi_delivery WHERE " + CURRENT + " AND "
                + ofLivingNode(database) + ") END";
    }

    /** The receivers that have a call that hangs, and have taken nothing meanwhile. */
    static List<FailingReceiver> hanging(SqlSession session, Database database) throws SQLException {
        return session.query(
                "SELECT queue, receiver, min(since), max(since) FROM xi_delivery CROSS JOIN xi_message WHERE hangs = 1"
                        + " AND " + CURRENT + " AND " + ofLivingNode(database)
                        + " GROUP BY queue, receiver ORDER BY min(since), queue, receiver",
                row -> new FailingReceiver(
                        row.getString(1),
                        row.getString(2),
                        StatisticsReader.time(row, 3),
                        StatisticsReader.time(row, 4),
                        "The receiver has not answered for more than " + HANGING_MILLIS / 1000 + " s"));
    }

    private static String ofLivingNode(Database database) {
        return "node IN (SELECT node FROM xi_node WHERE " + database.nodeIsAlive() + ")";
    }

    /** An attempt under way; {@code schema.sql} explains the columns. */
    public record Entry(long number, int attempts, long since, boolean hangs, int crashes) {}
}
