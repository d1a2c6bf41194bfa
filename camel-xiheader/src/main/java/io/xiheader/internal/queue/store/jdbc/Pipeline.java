// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.jdbc;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a session has yet to send to PostgreSQL. It all goes in one round trip, so a transaction whose writes travel with
 * its commit holds their locks only while the server works on them.
 */
final class Pipeline {
    private final SqlSession session;
    private final Watchdog watchdog;

    /** The statements whose order is settled. */
    private final List<Step> steps = new ArrayList<>();

    private final Map<Write, List<Object[]>> writes = new LinkedHashMap<>();
    private final SortedSet<Integer> locks = new TreeSet<>();

    Pipeline(SqlSession session) {
        this.session = session;
        this.watchdog = new Watchdog(session.connection);
    }

    void write(String sql, boolean required, Object[] arguments) {
        Optional<MergedRows.Form> form = MergedRows.formOf(sql);
        if (form.isPresent()) {
            writes.computeIfAbsent(new Write(sql, form.get(), required), write -> new ArrayList<>())
                    .add(arguments);
        } else {
            queueWrites();
            queueWrite(sql, required, 1, Arrays.asList(arguments));
        }
    }

    void lock(int key) {
        locks.add(key);
    }

    /**
     * Settles the order of the writes so far: new rows, then the locks in ascending order, then changes. As all nodes
     * keep to it, they seldom deadlock, and the bulk of the bytes is sent before any lock is taken.
     */
    void queueWrites() {
        queueWrites(true);
        if (!locks.isEmpty()) {
            add(PostgresLocks.TAKE, List.of(MergedRows.arrayOf(List.copyOf(locks))), result -> {});
        }
        queueWrites(false);
        writes.clear();
        locks.clear();
    }

    void add(String sql, List<Object> arguments, Receiver receiver) {
        steps.add(new Step(sql, arguments, receiver));
    }

    /** Sends the settled statements, and hands out their results. */
    void run() throws SQLException {
        if (steps.isEmpty()) {
            return;
        }
        List<Step> sent = List.copyOf(steps);
        steps.clear();
        PreparedStatement statement = session.bind(
                sent.stream().map(Step::sql).collect(Collectors.joining("; ")),
                sent.stream().flatMap(step -> step.arguments.stream()).toArray());
        watchdog.execute(statement);
        for (Step step : sent) {
            step.receiver.receive(statement);
            statement.getMoreResults();
        }
        statement.clearParameters(); // a cached statement would keep the documents in memory
    }

    void clear() {
        steps.clear();
        writes.clear();
        locks.clear();
    }

    private void queueWrites(boolean onlyAdding) {
        // Single rows go in faster without arrays. All or none do, since each mix would be a text to prepare and keep.
        boolean single = writes.values().stream().allMatch(rows -> rows.size() == 1);
        writes.forEach((write, rows) -> {
            if (write.form.onlyAdds() != onlyAdding) {
                return;
            }
            if (single && write.form.isInsert()) {
                queueWrite(write.sql, write.required, 1, Arrays.asList(rows.get(0)));
            } else {
                queueWrite(write.form.sql(), write.required, rows.size(), write.form.arguments(rows));
            }
        });
    }

    private void queueWrite(String sql, boolean required, int rows, List<Object> arguments) {
        if (required) {
            add(
                    "WITH hit AS (" + sql + " RETURNING 1) SELECT xi_require(count(*) = ?) FROM hit",
                    Stream.concat(arguments.stream(), Stream.of(rows)).toList(),
                    result -> {});
        } else {
            add(sql, arguments, result -> {});
        }
    }

    /** Reads the statement's current result. */
    interface Receiver {
        void receive(Statement statement) throws SQLException;
    }

    private record Step(String sql, List<Object> arguments, Receiver receiver) {}

    private record Write(String sql, MergedRows.Form form, boolean required) {}
}
