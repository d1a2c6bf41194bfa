// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One transaction's changes to {@code xi_count}, which makes statistics and backlog limits cheap. */
final class CountDeltas {
    private static final String ADD =
            "INSERT INTO xi_count VALUES (?, ?, ?" + ", ?".repeat(Column.values().length) + ")"
                    + " ON CONFLICT (queue, receiver, priority) DO UPDATE SET "
                    + Stream.of(Column.values())
                            .map(column -> "%1$s = xi_count.%1$s + excluded.%1$s".formatted(column))
                            .collect(Collectors.joining(", "));

    private final Map<Key, Map<Column, Long>> deltas = new HashMap<>();

    /** Counts a move between states; from none if the copy is new. */
    void move(CopyRow row, @Nullable CopyState from, CopyState to) {
        add(row, from == null ? Column.ACCEPTED : gaugeOf(from), from == null ? 1 : -1);
        add(row, gaugeOf(to), 1);
        add(row, totalOf(to), 1);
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
        String sql = "SELECT sum(depth) FROM xi_count WHERE queue = ? AND receiver = ?";
        return depth + session.number(sql, lane.queue(), lane.receiver());
    }

    void save(SqlSession session) throws SQLException {
        for (Map.Entry<Key, Map<Column, Long>> entry : deltas.entrySet()) {
            Key key = entry.getKey();
            List<Object> row =
                    new ArrayList<>(List.of(key.lane.queue(), key.lane.receiver(), CopyRow.code(key.priority)));
            for (Column column : Column.values()) {
                row.add(entry.getValue().getOrDefault(column, 0L));
            }
            session.send(ADD, row.toArray());
        }
        deltas.clear();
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
