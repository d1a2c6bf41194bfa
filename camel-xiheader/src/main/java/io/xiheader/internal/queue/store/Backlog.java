// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.store.jdbc.Answer;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Finds the copies that a node has to act on. On a shared store it claims what it fetches; a single node writes nothing. */
public final class Backlog {
    private static final int BATCH = 500;
    private static final String READY = " FROM xi_message m WHERE $OPEN AND owner = 0";

    /** The most bytes of documents and headers that come along with one transaction's claims. */
    private static final int CLAIMED_BYTES = 8 << 20;

    private static final String CLAIM = """
            WITH claimed AS (
                UPDATE xi_message SET owner = ? WHERE no = ANY (ARRAY(
                    SELECT free.no FROM unnest(?, ?, ?, ?, ?) w(q, r, s, k, room), LATERAL (
                        SELECT no%1$s AND queue = w.q AND receiver = w.r AND state = w.s AND rank BETWEEN w.k AND w.k
                        ORDER BY rank, no LIMIT w.room FOR UPDATE SKIP LOCKED) free))
                RETURNING %2$s, envelope, payload)
            SELECT %2$s, body.* FROM claimed c LEFT JOIN LATERAL (
                SELECT c.envelope, p.sender, p.upload, p.data FROM xi_payload p
                WHERE p.no = c.payload AND octet_length(c.envelope) + octet_length(p.data) <= ? LIMIT 1) body ON true""".formatted(READY, CopyRow.COLUMNS);

    private final Database database;
    private final long node;

    public Backlog(Database database, long node) {
        this.database = database;
        this.node = node;
    }

    /** The ready lists for which the store has copies that nobody has claimed. */
    public static List<Key> available(SqlSession session) throws SQLException {
        return available(session, 0);
    }

    /** The same, with the copies that this node has claimed. */
    public List<Key> availableOrOwn(SqlSession session) throws SQLException {
        return available(session, node);
    }

    private static List<Key> available(SqlSession session, long owner) throws SQLException {
        String sql = "SELECT c.queue, c.receiver, s.wanted, c.priority"
                + " FROM xi_count c, (SELECT $READY AS wanted UNION ALL SELECT $AGAIN) s WHERE c.depth > 0"
                + " AND (SELECT no FROM xi_message m WHERE $OPEN AND owner + 0 IN (0, ?)"
                + " AND m.queue = c.queue AND m.receiver = c.receiver"
                + " AND state = s.wanted AND rank BETWEEN c.priority AND c.priority ORDER BY rank, no LIMIT 1) IS NOT NULL";
        return session.query(
                sql,
                row -> new Key(
                        new LaneKey(row.getString(1), row.getString(2)),
                        CopyState.of(row.getInt(3)),
                        CopyRow.PRIORITIES.get(row.getInt(4))),
                owner);
    }

    public static Set<String> pausedReceivers(SqlSession session) throws SQLException {
        return Set.copyOf(session.query("SELECT receiver FROM xi_pause", row -> row.getString(1)));
    }

    /** Gives up this node's claims, except on these copies. */
    public void releaseExcept(SqlSession session, Set<Long> kept) throws SQLException {
        if (database.isShared()) {
            String sql = "SELECT no FROM xi_message WHERE owner = ? AND owner <> 0";
            for (long number :
                    session.askAhead(sql, row -> row.getLong(1), node).get()) {
                if (!kept.contains(number)) {
                    session.send("UPDATE xi_message SET owner = 0 WHERE no = ? AND owner + 0 = ?", number, node);
                }
            }
        }
    }

    /**
     * Fetches the copies for these requests. The result can be had after the commit, and their bytes may then be among the
     * transaction's {@link StoreTransaction#bodies}.
     *
     * @param notHeld leaves out the numbers of the copies that the node has already
     */
    public Supplier<List<Fetched>> fetch(StoreTransaction tx, List<Request> requests, UnaryOperator<List<Long>> notHeld)
            throws SQLException {
        if (database.isShared() && !requests.isEmpty()) {
            Answer<CopyRow> claimed = claim(tx, requests);
            return () -> sortOut(claimed.received(), requests, notHeld);
        }
        List<Fetched> fetched = new ArrayList<>();
        for (Request request : requests) {
            fetched.add(read(tx.session(), request, notHeld));
        }
        return () -> fetched;
    }

    private Answer<CopyRow> claim(StoreTransaction tx, List<Request> requests) throws SQLException {
        return tx.session()
                .ask(
                        CLAIM,
                        found -> {
                            CopyRow row = CopyRow.read(found);
                            byte[] envelope = found.getBytes(CopyRow.NEXT_COLUMN);
                            if (envelope != null) {
                                tx.bodies()
                                        .put(
                                                row.number(),
                                                new CopyBytes(
                                                        envelope, PayloadRow.read(found, CopyRow.NEXT_COLUMN + 1)));
                            }
                            return row;
                        },
                        node,
                        SqlSession.array(requests, request -> request.key.lane.queue()),
                        SqlSession.array(requests, request -> request.key.lane.receiver()),
                        SqlSession.array(requests, request -> request.key.state.code()),
                        SqlSession.array(requests, request -> CopyRow.code(request.key.rank)),
                        SqlSession.array(requests, Request::room),
                        CLAIMED_BYTES
                                / requests.stream().mapToInt(Request::room).sum());
    }

    private static List<Fetched> sortOut(
            List<CopyRow> claimed, List<Request> requests, UnaryOperator<List<Long>> notHeld) {
        // A worker may still be busy with a copy that was taken from this node, and has now come back to it.
        Set<Long> fresh =
                Set.copyOf(notHeld.apply(claimed.stream().map(CopyRow::number).toList()));
        Map<Key, List<CopyRow>> byList = claimed.stream().collect(Collectors.groupingBy(Key::of));
        List<Fetched> fetched = new ArrayList<>();
        for (Request request : requests) {
            List<CopyRow> rows = Objects.requireNonNullElse(byList.remove(request.key), List.of());
            fetched.add(new Fetched(
                    request.key,
                    rows.stream().filter(row -> fresh.contains(row.number())).toList(),
                    rows.size() == request.room));
        }
        return fetched;
    }

    private static Fetched read(SqlSession session, Request request, UnaryOperator<List<Long>> notHeld)
            throws SQLException {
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
                            "UPDATE xi_message SET state = ? WHERE no = ? AND state = ? AND attempts = ?",
                            row.readyState().code(),
                            row.number(),
                            row.state().code(),
                            row.attempts());
            // If another node is quicker, this does no harm: the move changes no count.
            tx.moved(row, row.state(), row.readyState());
        }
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
