// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import io.xiheader.header.Priority;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** What the store knows about a copy's progress; {@code schema.sql} explains the columns. */
record Row(
        long number,
        LaneKey lane,
        String sequence,
        Priority priority,
        Priority rank,
        State state,
        long accepted,
        long changed,
        long due,
        long ends,
        int attempts,
        long spent,
        long backoff,
        long owner) {
    static final long NEVER = 0;
    static final long CANCELLED = -1;

    static final String COLUMNS = "no, queue, receiver, sequence, priority, rank, state, accepted, changed, due, ends,"
            + " attempts, spent, backoff, owner";
    /** The index of a column that is selected after {@link #COLUMNS}. */
    static final int NEXT_COLUMN = 16;

    static final List<Priority> PRIORITIES = List.of(Priority.LOW, Priority.NORMAL, Priority.HIGH);

    static Row read(ResultSet row) throws SQLException {
        return new Row(
                row.getLong(1),
                new LaneKey(row.getString(2), row.getString(3)),
                row.getString(4),
                PRIORITIES.get(row.getInt(5)),
                PRIORITIES.get(row.getInt(6)),
                State.of(row.getInt(7)),
                row.getLong(8),
                row.getLong(9),
                row.getLong(10),
                row.getLong(11),
                row.getInt(12),
                row.getLong(13),
                row.getLong(14),
                row.getLong(15));
    }

    static List<Row> readAll(Session session, List<Long> numbers) throws SQLException {
        return session.queryIn(
                "SELECT " + COLUMNS + " FROM xi_message WHERE no IN (...) ORDER BY no", Row::read, numbers);
    }

    /** Why the latest attempt failed, or empty. */
    String readError(Database database) {
        String sql = "SELECT error FROM xi_message WHERE no = ?";
        return attempts == 0
                ? ""
                : database.read(session -> session.query(sql, row -> row.getString(1), number)).stream()
                        .findAny()
                        .orElse("");
    }

    static int code(Priority priority) {
        return switch (priority) {
            case LOW -> 0;
            case NORMAL -> 1;
            case HIGH -> 2;
        };
    }

    Row with(State otherState, Priority otherRank) {
        return new Row(
                number,
                lane,
                sequence,
                priority,
                otherRank,
                otherState,
                accepted,
                changed,
                due,
                ends,
                attempts,
                spent,
                backoff,
                owner);
    }

    /** The state in which it waits for a worker. */
    State readyState() {
        return attempts == 0 ? State.READY : State.AGAIN;
    }

    boolean inSequence() {
        return !sequence.isEmpty();
    }

    /** Whether it has expired or was cancelled. */
    boolean isOver(long now) {
        return ends != NEVER && ends <= now;
    }

    Status status() {
        return state.isOpen() && ends == CANCELLED ? Status.CANCELLED : state.status;
    }
}
