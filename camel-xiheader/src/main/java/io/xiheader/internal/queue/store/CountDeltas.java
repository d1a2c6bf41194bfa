// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.store.jdbc.Answer;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import io.xiheader.internal.queue.store.jdbc.PostgresLocks;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One transaction's changes to {@code xi_count}, which makes statistics and backlog limits cheap, and to {@code xi_failure}. */
final class CountDeltas {
    private static final String ADD = upsert("xi_count", "", "");
    private static final String ADD_TO_SLOT = upsert("xi_count_slot", ", " + PostgresLocks.FREE_SLOT, ", slot");
    private static final String FAILING = """
            INSERT INTO xi_failure
            VALUES (?, ?, (SELECT sum(delivered) FROM xi_count WHERE queue = ? AND receiver = ?), ?, ?, ?)
            ON CONFLICT (queue, receiver) DO UPDATE SET
                since = CASE WHEN xi_failure.delivered = excluded.delivered THEN xi_failure.since ELSE excluded.since END,
                delivered = excluded.delivered, latest = excluded.latest, error = excluded.error""";

    private final Map<Key, Map<Column, Long>> deltas = new HashMap<>();
    private final Map<LaneKey, Answer<Long>> storedDepths = new HashMap<>();

    /** Sorted, since nodes share these rows and must lock them in one order. */
    private final Map<LaneKey, Failures> failures =
            new TreeMap<>(Comparator.comparing(LaneKey::queue).thenComparing(LaneKey::receiver));

    /** Counts a move between states; from none if the copy is new. */
    void move(CopyRow row, @Nullable CopyState from, CopyState to) {
        add(row, from == null ? Column.ACCEPTED : gaugeOf(from), from == null ? 1 : -1);
        add(row, gaugeOf(to), 1);
        add(row, totalOf(to), 1);
        if (to == CopyState.DELIVERED) {
            failures.remove(row.lane());
        }
    }

    /** Counts a copy under another priority. */
    void reprioritize(CopyRow row, Priority priority) {
        add(row, gaugeOf(row.state()), -1);
        add(row.with(row.state(), priority, priority), gaugeOf(row.state()), 1);
    }

    /** Notes an attempt that failed through the receiver's fault. */
    void receiverFailed(LaneKey lane, Transition.Attempt attempt) {
        failures.merge(lane, new Failures(attempt.ended(), attempt), (run, next) -> new Failures(run.since, attempt));
    }

    void askForDepth(SqlSession session, LaneKey lane) throws SQLException {
        if (!storedDepths.containsKey(lane)) {
            String sql = "SELECT sum(depth) FROM xi_count WHERE queue = ? AND receiver = ?";
            storedDepths.put(lane, session.askAhead(sql, row -> row.getLong(1), lane.queue(), lane.receiver()));
        }
    }

    void waited(CopyRow row, long millis) {
        add(row, Column.WAITED, millis);
    }

    /** A receiver's depth, with this transaction's changes so far. */
    long depth(SqlSession session, LaneKey lane) throws SQLException {
        long depth = 0;
        for (Priority priority : CopyRow.PRIORITIES) {
            depth += deltas.getOrDefault(new Key(lane, priority), Map.of()).getOrDefault(Column.DEPTH, 0L);
        }
        askForDepth(session, lane);
        return depth + Objects.requireNonNull(storedDepths.get(lane)).get().get(0);
    }

    void save(SqlSession session) throws SQLException {
        for (Map.Entry<Key, Map<Column, Long>> entry : deltas.entrySet()) {
            Key key = entry.getKey();
            List<Object> row =
                    new ArrayList<>(List.of(key.lane.queue(), key.lane.receiver(), CopyRow.code(key.priority)));
            for (Column column : Column.values()) {
                row.add(entry.getValue().getOrDefault(column, 0L));
            }
            session.send(session.isRemote() ? ADD_TO_SLOT : ADD, row.toArray());
        }
        for (Map.Entry<LaneKey, Failures> entry : failures.entrySet()) {
            String queue = entry.getKey().queue();
            String receiver = entry.getKey().receiver();
            Failures run = entry.getValue();
            session.send(FAILING, queue, receiver, queue, receiver, run.since, run.latest.ended(), run.latest.text());
        }
        deltas.clear();
        storedDepths.clear();
        failures.clear();
    }

    private static String upsert(String table, String slotValue, String slotColumn) {
        return "INSERT INTO " + table + " VALUES (?, ?, ?" + ", ?".repeat(Column.values().length) + slotValue + ")"
                + " ON CONFLICT (queue, receiver, priority" + slotColumn + ") DO UPDATE SET "
                + Stream.of(Column.values())
                        .map(column -> "%1$s = %2$s.%1$s + excluded.%1$s".formatted(column, table))
                        .collect(Collectors.joining(", "));
    }

    private void add(CopyRow row, @Nullable Column column, long change) {
        if (column != null) {
            deltas.computeIfAbsent(new Key(row.lane(), row.priority()), key -> new EnumMap<>(Column.class))
                    .merge(column, change, Long::sum);
        }
    }

    /** The column that counts the copies that are in this state now. */
    private static @Nullable Column gaugeOf(CopyState state) {
        return switch (state) {
            case FAILED -> Column.KEPT_FAILED;
            case EXPIRED -> Column.KEPT_EXPIRED;
            case CONFLICT -> Column.KEPT_CONFLICTS;
            default -> state.isOpen() ? Column.DEPTH : null;
        };
    }

    /** The column that counts how often a copy has entered this state. */
    private static @Nullable Column totalOf(CopyState state) {
        return switch (state) {
            case DELIVERED -> Column.DELIVERED;
            case BACKOFF -> Column.RETRIED;
            case FAILED -> Column.FAILED;
            case EXPIRED, FORWARDED -> Column.EXPIRED;
            case CANCELLED -> Column.CANCELLED;
            default -> null;
        };
    }

    private record Failures(long since, Transition.Attempt latest) {}

    private record Key(LaneKey lane, Priority priority) {}

    /** In the table's order. */
    private enum Column {
        DEPTH,
        KEPT_FAILED,
        KEPT_EXPIRED,
        ACCEPTED,
        DELIVERED,
        RETRIED,
        FAILED,
        EXPIRED,
        CANCELLED,
        WAITED,
        KEPT_CONFLICTS
    }
}
