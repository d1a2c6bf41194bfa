// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.internal.queue.codec.ColumnTexts;
import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import io.xiheader.queue.ChangeFilter;
import io.xiheader.queue.QueueOperator.Change;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Searches the log of changes, and ties its entries to messages. {@link OperatorChanges} numbers the entries. */
public final class ChangeLog {

    private static final String READ = "read payload";

    /** Reloading a page must not push the other entries out of the log. */
    private static final long SAME_READ = Duration.ofMinutes(10).toMillis();

    private static final Instant LAST = Instant.ofEpochMilli(Long.MAX_VALUE);

    private ChangeLog() {}

    /** Has an entry listed among those of a message. */
    public static void concerns(StoreTransaction tx, long entry, long message) throws SQLException {
        tx.session().send("INSERT INTO xi_change_message VALUES (?, ?) ON CONFLICT DO NOTHING", message, entry);
    }

    /** Returns whether that took a new entry. */
    public static boolean logRead(StoreTransaction tx, long message, String user, String what) throws SQLException {
        String detail = ColumnTexts.note("message " + message + ": " + what);
        ChangeFilter same =
                new ChangeFilter(user, READ, null, message, Instant.ofEpochMilli(tx.now() - SAME_READ), null);
        if (read(tx.session(), same, Long.MAX_VALUE, Integer.MAX_VALUE).stream()
                .anyMatch(change -> change.detail().equals(detail))) {
            return false;
        }
        concerns(tx, OperatorChanges.log(tx, user, READ, detail), message);
        return true;
    }

    public static List<Change> read(SqlSession session, ChangeFilter filter, long before, int limit)
            throws SQLException {
        Map<String, Object> conditions = new LinkedHashMap<>();
        conditions.put("no < ?", before);
        require(conditions, "operator = ?", filter.user());
        require(conditions, "action = ?", filter.action());
        require(conditions, (session.isRemote() ? "strpos" : "instr") + "(detail, ?) > 0", filter.text());
        require(conditions, "no IN (SELECT entry FROM xi_change_message m WHERE m.no = ?)", filter.message());
        require(conditions, "made >= ?", filter.from());
        require(conditions, "made < ?", filter.until());
        return session.query(
                "SELECT no, made, operator, action, detail FROM xi_change WHERE "
                        + String.join(" AND ", conditions.keySet()) + " ORDER BY no DESC LIMIT ?",
                row -> new Change(
                        row.getLong(1),
                        StatisticsReader.time(row, 2),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5)),
                Stream.concat(conditions.values().stream(), Stream.of(Math.max(0, limit)))
                        .toArray());
    }

    private static void require(Map<String, Object> conditions, String condition, @Nullable Object value) {
        if (value instanceof Instant time) {
            conditions.put(
                    condition,
                    time.isAfter(LAST) ? Long.MAX_VALUE : time.isBefore(Instant.EPOCH) ? 0 : time.toEpochMilli());
        } else if (value != null) {
            conditions.put(condition, value instanceof String text ? ColumnTexts.note(text) : value);
        }
    }
}
