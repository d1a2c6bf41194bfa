// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One transaction's changes to {@code xi_count}, which makes statistics and backlog limits cheap. */
final class CountDeltas {
    private static final String ADD = "INSERT INTO xi_count VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
            + " ON CONFLICT (queue, receiver, priority) DO UPDATE SET "
            + Stream.of(
                            "depth kept_failed kept_expired accepted delivered retried failed expired cancelled waited kept_conflicts"
                                    .split(" "))
                    .map(column -> column + " = xi_count." + column + " + excluded." + column)
                    .collect(Collectors.joining(", "));

    private final Map<Key, Delta> deltas = new HashMap<>();

    /** Counts a move between states; from none if the copy is new. */
    void move(CopyRow row, @Nullable CopyState from, CopyState to) {
        Delta delta = delta(row);
        if (from == null) {
            delta.accepted++;
        } else {
            delta.addKept(from, -1);
        }
        delta.addKept(to, 1);
        switch (to) {
            case DELIVERED -> delta.delivered++;
            case BACKOFF -> delta.retried++;
            case FAILED -> delta.failed++;
            case EXPIRED, FORWARDED -> delta.expired++;
            case CANCELLED -> delta.cancelled++;
            default -> {}
        }
    }

    void waited(CopyRow row, long millis) {
        delta(row).waited += millis;
    }

    /** A receiver's depth, with this transaction's changes so far. */
    long depth(SqlSession session, LaneKey lane) throws SQLException {
        long depth = 0;
        for (Priority priority : CopyRow.PRIORITIES) {
            Delta delta = deltas.get(new Key(lane, priority));
            depth += delta == null ? 0 : delta.depth;
        }
        String sql = "SELECT sum(depth) FROM xi_count WHERE queue = ? AND receiver = ?";
        return depth + session.number(sql, lane.queue(), lane.receiver());
    }

    void save(SqlSession session) throws SQLException {
        for (Map.Entry<Key, Delta> entry : deltas.entrySet()) {
            Key key = entry.getKey();
            Delta d = entry.getValue();
            session.send(
                    ADD,
                    key.lane.queue(),
                    key.lane.receiver(),
                    CopyRow.code(key.priority),
                    d.depth,
                    d.keptFailed,
                    d.keptExpired,
                    d.accepted,
                    d.delivered,
                    d.retried,
                    d.failed,
                    d.expired,
                    d.cancelled,
                    d.waited,
                    d.keptConflicts);
        }
        deltas.clear();
    }

    private Delta delta(CopyRow row) {
        return deltas.computeIfAbsent(new Key(row.lane(), row.priority()), key -> new Delta());
    }

    private record Key(LaneKey lane, Priority priority) {}

    private static final class Delta {
        long depth;
        long keptFailed;
        long keptExpired;
        long keptConflicts;
        long accepted;
        long delivered;
        long retried;
        long failed;
        long expired;
        long cancelled;
        long waited;

        void addKept(CopyState state, int change) {
            if (state == CopyState.FAILED) {
                keptFailed += change;
            } else if (state == CopyState.EXPIRED) {
                keptExpired += change;
            } else if (state == CopyState.CONFLICT) {
                keptConflicts += change;
            } else if (state.isOpen()) {
                depth += change;
            }
        }
    }
}
