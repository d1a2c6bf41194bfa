// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Fetches ready copies for the {@link Dispatcher}. On a shared store it claims them; a single node writes nothing. */
final class Supplies {
    private static final String READY = " FROM xi_message m WHERE $OPEN AND owner = 0";

    private final boolean shared;
    private final long node;
    private final Dispatcher dispatcher;

    Supplies(boolean shared, long node, Dispatcher dispatcher) {
        this.shared = shared;
        this.node = node;
        this.dispatcher = dispatcher;
    }

    /** The shelves for which the store has copies that nobody has claimed. */
    static List<Shelf.Key> available(Session session) throws SQLException {
        String sql = "SELECT c.queue, c.receiver, s.wanted, c.priority"
                + " FROM xi_count c, (SELECT $READY AS wanted UNION ALL SELECT $AGAIN) s WHERE c.depth > 0"
                + " AND (SELECT no" + READY + " AND m.queue = c.queue AND m.receiver = c.receiver"
                + " AND state = s.wanted AND rank BETWEEN c.priority AND c.priority ORDER BY rank, no LIMIT 1) IS NOT NULL";
        return session.query(
                sql,
                row -> new Shelf.Key(
                        new LaneKey(row.getString(1), row.getString(2)),
                        State.of(row.getInt(3)),
                        Row.PRIORITIES.get(row.getInt(4))));
    }

    /** Has the dispatcher start afresh from what the store says. */
    void startAfresh(Session session, boolean probeNow) throws SQLException {
        Set<String> paused = Set.copyOf(session.query("SELECT receiver FROM xi_pause", row -> row.getString(1)));
        Set<Long> taken = dispatcher.reset(paused, probeNow);
        if (shared) {
            for (long number : session.numbers("SELECT no FROM xi_message WHERE owner = ? AND owner <> 0", node)) {
                if (!taken.contains(number)) {
                    session.send("UPDATE xi_message SET owner = 0 WHERE no = ?", number);
                }
            }
        }
        dispatcher.expect(available(session));
    }

    List<Dispatcher.Supply> fetch(Transaction tx) throws SQLException {
        if (shared && !tx.ready.isEmpty()) {
            dispatcher.expect(tx.ready.stream().map(Shelf.Key::of).distinct().toList());
        }
        List<Dispatcher.Supply> supplies = new ArrayList<>();
        for (Dispatcher.Order order : dispatcher.orders()) {
            supplies.add(fetch(tx.session, order));
        }
        return supplies;
    }

    private Dispatcher.Supply fetch(Session session, Dispatcher.Order order) throws SQLException {
        Shelf.Key shelf = order.shelf();
        int limit = order.room() + order.held() + 1;
        List<Long> first = session.numbers(
                "SELECT no" + READY + " AND queue = ? AND receiver = ? AND state = ?"
                        + " AND rank BETWEEN ? AND ? ORDER BY rank, no LIMIT ?",
                shelf.lane().queue(),
                shelf.lane().receiver(),
                shelf.state().code,
                Row.code(shelf.rank()),
                Row.code(shelf.rank()),
                limit);
        List<Long> fresh = dispatcher.notHeld(first);
        List<Long> wanted = fresh.subList(0, Math.min(order.room(), fresh.size()));
        if (shared) {
            for (long number : wanted) {
                session.send("UPDATE xi_message SET owner = ? WHERE no = ?", node, number);
            }
        }
        boolean more = first.size() == limit || wanted.size() < fresh.size();
        return new Dispatcher.Supply(shelf, Row.readAll(session, wanted), more);
    }
}
