// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.internal.queue.codec.ColumnTexts;
import io.xiheader.internal.queue.store.Transactor;
import io.xiheader.internal.queue.store.jdbc.PostgresLocks;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import io.xiheader.queue.IgnoredMessages;
import io.xiheader.queue.QueueException;
import io.xiheader.queue.WrongLogins;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts what happens too often for a line each: first in memory, then in the store. Both are bounded. Thread-safe. */
public final class Tallies {

    /** For each kind, in memory and in the store. */
    public static final int MAX_ROWS = 1000;

    /** Two such names must fit into one entry of a PostgreSQL index. */
    private static final int MAX_NAME = ColumnTexts.MAX_NAME;

    private static final String ADD = "INSERT INTO xi_tally VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (kind, who, what)"
            + " DO UPDATE SET total = xi_tally.total + excluded.total, latest = excluded.latest";

    private static final String TRIM = "DELETE FROM xi_tally WHERE kind = ? AND (who, what) NOT IN"
            + " (SELECT who, what FROM xi_tally WHERE kind = ? ORDER BY latest DESC, total DESC LIMIT " + MAX_ROWS
            + ")";

    /** What is counted. The codes are part of the format. */
    public enum Kind {
        /** By login and address. */
        SENDER_LOGIN(1),
        /** By login and address. */
        CONSOLE_LOGIN(2),
        /** By sender and interface. */
        IGNORED(3);

        private final int code;

        Kind(int code) {
            this.code = code;
        }
    }

    private record Key(String who, String what) {}

    private record Count(long total, long since, long latest) {

        Count plus(Count other) {
            return new Count(total + other.total, Math.min(since, other.since), Math.max(latest, other.latest));
        }
    }

    private final Map<Kind, Map<Key, Count>> unsaved = new EnumMap<>(Kind.class);

    public void count(Kind kind, String who, String what, long now) {
        add(
                kind,
                new Key(ColumnTexts.shortened(who, MAX_NAME), ColumnTexts.shortened(what, MAX_NAME)),
                new Count(1, now, now));
    }

    /** Adds what was counted since to the store. If that fails, the next call adds it. */
    public void save(Transactor writes) {
        Map<Kind, Map<Key, Count>> taken = take();
        if (taken.isEmpty()) {
            return;
        }
        try {
            writes.write(tx -> write(tx.session(), taken));
        } catch (QueueException e) {
            taken.forEach((kind, counts) -> counts.forEach((key, count) -> add(kind, key, count)));
            throw e;
        }
    }

    /** The same in a transaction after which no other comes. */
    public void saveLast(SqlSession session) throws SQLException {
        Map<Kind, Map<Key, Count>> taken = take();
        if (!taken.isEmpty()) {
            write(session, taken);
        }
    }

    public static List<WrongLogins> wrongLogins(SqlSession session) throws SQLException {
        return session.query(
                select("kind <> ?"),
                row -> new WrongLogins(
                        row.getInt(1) == Kind.CONSOLE_LOGIN.code,
                        row.getString(2),
                        row.getString(3),
                        row.getLong(4),
                        StatisticsReader.time(row, 5),
                        StatisticsReader.time(row, 6)),
                Kind.IGNORED.code);
    }

    public static List<IgnoredMessages> ignoredMessages(SqlSession session) throws SQLException {
        return session.query(
                select("kind = ?"),
                row -> new IgnoredMessages(
                        row.getString(2),
                        row.getString(3),
                        row.getLong(4),
                        StatisticsReader.time(row, 5),
                        StatisticsReader.time(row, 6)),
                Kind.IGNORED.code);
    }

    private static String select(String condition) {
        return "SELECT kind, who, what, total, since, latest FROM xi_tally WHERE " + condition
                + " ORDER BY latest DESC, kind, who, what";
    }

    private synchronized void add(Kind kind, Key key, Count count) {
        Map<Key, Count> counts = unsaved.computeIfAbsent(kind, any -> new HashMap<>());
        boolean fits = counts.size() < MAX_ROWS - 1 || counts.containsKey(key);
        counts.merge(fits ? key : new Key("", ""), count, Count::plus);
    }

    private synchronized Map<Kind, Map<Key, Count>> take() {
        Map<Kind, Map<Key, Count>> taken = Map.copyOf(unsaved);
        unsaved.clear();
        return taken;
    }

    private static boolean write(SqlSession session, Map<Kind, Map<Key, Count>> taken) throws SQLException {
        session.lock(PostgresLocks.OPERATORS); // or two nodes could lock the same rows in different orders
        for (Map.Entry<Kind, Map<Key, Count>> ofKind : taken.entrySet()) {
            int code = ofKind.getKey().code;
            for (Map.Entry<Key, Count> each : ofKind.getValue().entrySet()) {
                Key key = each.getKey();
                Count count = each.getValue();
                session.send(ADD, code, key.who, key.what, count.total, count.since, count.latest);
            }
            if (session.number("SELECT count(*) FROM xi_tally WHERE kind = ?", code) > MAX_ROWS) {
                session.update(TRIM, code, code);
            }
        }
        return true;
    }
}
