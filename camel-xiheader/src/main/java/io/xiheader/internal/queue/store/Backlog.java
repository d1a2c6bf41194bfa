// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Finds the copies that a node has to act on. On a shared store it claims what it fetches; a single node writes nothing. */
public final class Backlog {
    private static final int BATCH = 500;
    private static final String READY = " FROM xi_message m WHERE $OPEN AND owner = 0";

    private final Database database;
    private final long node;

    public Backlog(Database database, long node) {
        this.database = database;
        this.node = node;
    }

    /** The ready lists for which the store has copies that nobody has claimed. */
    public static List<Key> available(SqlSession session) throws SQLException {
        String sql = "SELECT c.queue, c.receiver, s.wanted, c.priority"
                + " FROM xi_count c, (SELECT $READY AS wanted UNION ALL SELECT $AGAIN) s WHERE c.depth > 0"
                + " AND (SELECT no" + READY + " AND m.queue = c.queue AND m.receiver = c.receiver"
                + " AND state = s.wanted AND rank BETWEEN c.priority AND c.priority ORDER BY rank, no LIMIT 1) IS NOT NULL";
        return session.query(
                sql,
                row -> new Key(
                        new LaneKey(row.getString(1), row.getString(2)),
                        CopyState.of(row.getInt(3)),
                        CopyRow.PRIORITIES.get(row.getInt(4))));
    }

    public static Set<String> pausedReceivers(SqlSession session) throws SQLException {
        return Set.copyOf(session.query("SELECT receiver FROM xi_pause", row -> row.getString(1)));
    }

    /** Gives up this node's claims, except on these copies. */
    public void releaseExcept(SqlSession session, Set<Long> kept) throws SQLException {
        if (database.isShared()) {
            for (long number : session.numbers("SELECT no FROM xi_message WHERE owner = ? AND owner <> 0", node)) {
                if (!kept.contains(number)) {
                    session.send("UPDATE xi_message SET owner = 0 WHERE no = ?", number);
                }
            }
        }
    }

    /** {@code notHeld} leaves out the numbers of the copies that the node has already. */
    public Fetched fetch(SqlSession session, Request request, UnaryOperator<List<Long>> notHeld) throws SQLException {
        Key key = request.key();
        int limit = request.room() + request.held() + 1;
        List<Long> first = session.numbers(
                "SELECT no" + READY + " AND queue = ? AND receiver = ? AND state = ?"
                        + " AND rank BETWEEN ? AND ? ORDER BY rank, no LIMIT ?",
                key.lane().queue(),
                key.lane().receiver(),
                key.state().code(),
                CopyRow.code(key.rank()),
                CopyRow.code(key.rank()),
                limit);
        List<Long> fresh = notHeld.apply(first);
        List<Long> wanted = fresh.subList(0, Math.min(request.room(), fresh.size()));
        if (database.isShared()) {
            for (long number : wanted) {
                session.send("UPDATE xi_message SET owner = ? WHERE no = ?", node, number);
            }
        }
        return new Fetched(
                key, CopyRow.readAll(session, wanted), first.size() == limit || wanted.size() < fresh.size());
    }

    public News poll() {
        String sql = "SELECT epoch, (SELECT min(due) FROM xi_message WHERE $TIMED) FROM xi_store";
        return database.read(session -> session.query(sql, row -> new News(row.getLong(1), row.getLong(2))))
                .get(0);
    }

    /** Makes copies ready whose delay or pause has ended, and tells whether there may be more. */
    public static boolean promote(StoreTransaction tx) throws SQLException {
        List<CopyRow> due = tx.session()
                .query(
                        "SELECT " + CopyRow.COLUMNS + " FROM xi_message WHERE $TIMED AND due <= ? ORDER BY due LIMIT "
                                + BATCH,
                        CopyRow::read,
                        tx.now());
        for (CopyRow row : due) {
            tx.session()
                    .send(
                            "UPDATE xi_message SET state = ? WHERE no = ?",
                            row.readyState().code(),
                            row.number());
            tx.moved(row, row.state(), row.readyState());
        }
        tx.session().flush();
        return due.size() == BATCH;
    }

    /** Copies that have expired or were cancelled, and that no other node has claimed. */
    public List<CopyRow> overdue(long now, int limit) {
        String sql = "SELECT " + CopyRow.COLUMNS + " FROM xi_message WHERE ends <> 0 AND $OPEN AND ends <= ?"
                + " AND owner + 0 IN (0, ?) ORDER BY ends LIMIT ?";
        return database.read(session -> session.query(sql, CopyRow::read, now, node, limit));
    }

    /** Names a ready list; the state is READY or AGAIN. */
    public record Key(LaneKey lane, CopyState state, Priority rank) {
        public static Key of(CopyRow row) {
            return new Key(row.lane(), row.state(), row.rank());
        }
    }

    /** A ready list has room for so many copies. The store's first {@code held} may be ones that the node has already. */
    public record Request(Key key, int room, int held) {}

    /** The answer to a {@link Request}, and whether the store has still more. */
    public record Fetched(Key key, List<CopyRow> rows, boolean more) {}

    /** The count of the operators' changes, and when the next delay or pause ends; 0 if none will. */
    public record News(long epoch, long nextDue) {}
}
