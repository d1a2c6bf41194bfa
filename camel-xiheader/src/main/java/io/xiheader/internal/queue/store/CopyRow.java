// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.store.jdbc.Answer;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import io.xiheader.queue.Status;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** What the store knows about a copy's progress; {@code schema.sql} explains the columns. */
public record CopyRow(
        long number,
        LaneKey lane,
        String sequence,
        Priority priority,
        Priority rank,
        CopyState state,
        long accepted,
        long changed,
        long due,
        long ends,
        int attempts,
        long spent,
        long backoff,
        long owner) {
    public static final long NEVER = 0;
    public static final long CANCELLED = -1;

    public static final String COLUMNS =
            "no, queue, receiver, sequence, priority, rank, state, accepted, changed, due, ends,"
                    + " attempts, spent, backoff, owner";
    /** The index of a column that is selected after {@link #COLUMNS}. */
    public static final int NEXT_COLUMN = 16;

    public static final List<Priority> PRIORITIES = List.of(Priority.LOW, Priority.NORMAL, Priority.HIGH);

    private static final String BY_NUMBERS = "SELECT " + COLUMNS + " FROM xi_message WHERE no IN (...) ORDER BY no";

    public static CopyRow read(ResultSet row) throws SQLException {
        return new CopyRow(
                row.getLong(1),
                new LaneKey(row.getString(2), row.getString(3)),
                row.getString(4),
                PRIORITIES.get(row.getInt(5)),
                PRIORITIES.get(row.getInt(6)),
                CopyState.of(row.getInt(7)),
                row.getLong(8),
                row.getLong(9),
                row.getLong(10),
                row.getLong(11),
                row.getInt(12),
                row.getLong(13),
                row.getLong(14),
                row.getLong(15));
    }

    public static List<CopyRow> readAll(SqlSession session, List<Long> numbers) throws SQLException {
        return askFor(session, numbers).get();
    }

    /** Reads the rows, and keeps other transactions from changing them or their sequences until the commit. */
    public static List<CopyRow> readLocked(SqlSession session, List<Long> numbers) throws SQLException {
        List<CopyRow> rows = readAll(session, numbers);
        if (!session.isRemote()) {
            return rows;
        }
        rows.stream()
                .filter(CopyRow::inSequence)
                .forEach(row -> CopySequence.of(row).lock(session));
        return session.queryIn(BY_NUMBERS + " FOR UPDATE", CopyRow::read, numbers);
    }

    static Answer<CopyRow> askFor(SqlSession session, List<Long> numbers) throws SQLException {
        return session.askAheadIn(BY_NUMBERS, CopyRow::read, numbers);
    }

    /** Why the latest attempt failed, or empty. */
    public String readError(Database database) {
        String sql = "SELECT error FROM xi_message WHERE no = ?";
        return attempts == 0
                ? ""
                : database.read(session -> session.query(sql, row -> row.getString(1), number)).stream()
                        .findAny()
                        .orElse("");
    }

    public static int code(Priority priority) {
        return switch (priority) {
            case LOW -> 0;
            case NORMAL -> 1;
            case HIGH -> 2;
        };
    }

    public CopyRow with(CopyState otherState, Priority otherRank) {
        return with(otherState, priority, otherRank);
    }

    CopyRow with(CopyState otherState, Priority otherPriority, Priority otherRank) {
        return new CopyRow(
                number,
                lane,
                sequence,
                otherPriority,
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

    public CopyRow claimedBy(long node) {
        return new CopyRow(
                number, lane, sequence, priority, rank, state, accepted, changed, due, ends, attempts, spent, backoff,
                node);
    }

    /** The state in which it waits for a worker. */
    public CopyState readyState() {
        return attempts == 0 ? CopyState.READY : CopyState.AGAIN;
    }

    public boolean inSequence() {
        return !sequence.isEmpty();
    }

    /** Whether it has expired or was cancelled. */
    public boolean isOver(long now) {
        return ends != NEVER && ends <= now;
    }

    public Status status() {
        return state.isOpen() && ends == CANCELLED ? Status.CANCELLED : state.status();
    }
}
