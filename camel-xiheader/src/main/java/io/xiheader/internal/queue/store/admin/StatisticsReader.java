// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.internal.queue.store.CopySequence;
import io.xiheader.internal.queue.store.LaneKey;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.QueueStatistics;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads {@link QueueStatistics} from the counts and from the ends of indexes. */
public final class StatisticsReader {
    private static final int MAX_BLOCKED = 100;
    private static final int MAX_HELD_COUNTED = 10_000;

    private static final String OF_LANE =
            "(SELECT no FROM xi_message m WHERE m.queue = c.queue AND m.receiver = c.receiver AND ";
    /**
     * The oldest copy is the first of some state, or the first whose rank its sequence has raised above its priority.
     */
    private static final String OLDEST = "SELECT min(o.accepted) FROM xi_message o WHERE o.no IN ("
            + Stream.of("$READY", "$AGAIN", "$DELAYED", "$BACKOFF", "$HELD")
                    .map(state -> OF_LANE + "$OPEN AND state = " + state + " AND rank BETWEEN c.priority AND c.priority"
                            + " AND m.priority + 0 = c.priority ORDER BY rank, no LIMIT 1), ")
                    .collect(Collectors.joining())
            + OF_LANE + "rank <> m.priority AND state < $HELD AND state <> $FAILED"
            + " AND m.priority BETWEEN c.priority AND c.priority ORDER BY m.priority, no LIMIT 1))";

    private static final String FIGURES = "SELECT queue, receiver, priority, depth, CASE WHEN depth > 0 THEN (" + OLDEST
            + ") END, kept_failed, kept_expired, accepted, delivered, retried, failed, expired, cancelled, waited,"
            + " kept_conflicts FROM xi_count c ORDER BY queue, receiver, priority DESC";
    private static final String BLOCKING = " FROM xi_message WHERE sequence <> '' AND attempts > 0 AND state < $HELD";
    private static final String FAILING = """
            SELECT queue, receiver, since, latest, error FROM xi_failure f
            WHERE (SELECT sum(c.delivered) = f.delivered AND sum(depth + kept_failed) > 0
                   FROM xi_count c WHERE c.queue = f.queue AND c.receiver = f.receiver)
            ORDER BY since, queue, receiver""";

    private StatisticsReader() {}

    public static QueueStatistics read(SqlSession session, Database database) throws SQLException {
        List<QueueStatistics.BlockedSequence> blocked = blockedSequences(session, database);
        return new QueueStatistics(
                session.query(FIGURES, StatisticsReader::figures),
                blocked,
                blocked.size() < MAX_BLOCKED ? blocked.size() : session.number("SELECT count(*)" + BLOCKING),
                failingReceivers(session, database),
                session.query(
                        "SELECT receiver, operator, since FROM xi_pause ORDER BY receiver",
                        row -> new QueueStatistics.Pause(row.getString(1), row.getString(2), time(row, 3))));
    }

    static Instant time(ResultSet row, int column) throws SQLException {
        return Instant.ofEpochMilli(row.getLong(column));
    }

    private static QueueStatistics.Figures figures(ResultSet row) throws SQLException {
        return new QueueStatistics.Figures(
                row.getString(1),
                row.getString(2),
                CopyRow.PRIORITIES.get(row.getInt(3)),
                row.getLong(4),
                row.getObject(5) == null ? null : time(row, 5),
                row.getLong(6),
                row.getLong(7),
                row.getLong(15),
                new QueueStatistics.Totals(
                        row.getLong(8),
                        row.getLong(9),
                        row.getLong(10),
                        row.getLong(11),
                        row.getLong(12),
                        row.getLong(13),
                        Duration.ofMillis(row.getLong(14))));
    }

    private static List<QueueStatistics.FailingReceiver> failingReceivers(SqlSession session, Database database)
            throws SQLException {
        List<QueueStatistics.FailingReceiver> failed = session.query(
                FAILING,
                row -> new QueueStatistics.FailingReceiver(
                        row.getString(1), row.getString(2), time(row, 3), time(row, 4), row.getString(5)));
        Map<LaneKey, QueueStatistics.FailingReceiver> byLane = new LinkedHashMap<>();
        Stream.concat(failed.stream(), Deliveries.hanging(session, database).stream())
                .forEach(failing -> byLane.putIfAbsent(new LaneKey(failing.queue(), failing.receiver()), failing));
        return List.copyOf(byLane.values());
    }

    private static List<QueueStatistics.BlockedSequence> blockedSequences(SqlSession session, Database database)
            throws SQLException {
        String heads =
                "SELECT " + MessageSearch.summaryColumns(database) + BLOCKING + " ORDER BY no LIMIT " + MAX_BLOCKED;
        String held = "SELECT count(*) FROM (SELECT 1" + CopySequence.MEMBERS
                + " AND state = $HELD ORDER BY priority, no LIMIT " + MAX_HELD_COUNTED + ") held";
        List<QueueStatistics.BlockedSequence> blocked = new ArrayList<>();
        for (Map.Entry<String, MessageSummary> found :
                session.query(heads, row -> Map.entry(CopyRow.read(row).sequence(), MessageSearch.summary(row)))) {
            MessageSummary head = found.getValue();
            blocked.add(new QueueStatistics.BlockedSequence(
                    found.getKey(), head, session.number(held, head.queue(), head.receiver(), found.getKey())));
        }
        return blocked;
    }
}
