// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.store.jdbc.Answer;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import io.xiheader.internal.queue.store.jdbc.PostgresLocks;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The copies that must reach one receiver in order. Of those that have not ended, only the head is in a state other
 * than HELD. Its rank is the highest priority among them, so that an urgent copy does not wait behind a slow head.
 */
public record CopySequence(LaneKey lane, String id) {
    public static final String MEMBERS =
            " FROM xi_message WHERE queue = ? AND receiver = ? AND sequence = ? AND sequence <> '' AND $OPEN";

    /** The head if there is one, and the first held copy of each priority. */
    private static final List<String> FIRSTS =
            List.of("state < $HELD ORDER BY state, priority, no", held(0), held(1), held(2));

    private static final String FRONT = "SELECT " + CopyRow.COLUMNS + " FROM xi_message WHERE no IN ("
            + FIRSTS.stream()
                    .map(first -> "(SELECT no" + MEMBERS + " AND " + first + " LIMIT 1)")
                    .collect(Collectors.joining(", "))
            + ") ORDER BY no";

    /** What {@link #reconcile(StoreTransaction)} does, for many sequences and without a round trip under their locks. */
    private static final String RECONCILE = """
            WITH heads AS (
                SELECT head, highest FROM unnest(?, ?, ?) s(q, r, id), LATERAL (
                    SELECT coalesce(min(no) FILTER (WHERE state < $HELD), min(no)) AS head, max(priority) AS highest
                    FROM (%s) front) chosen)
            UPDATE xi_message SET rank = highest, state = CASE
                WHEN state < $HELD THEN state WHEN due > ? THEN $DELAYED WHEN attempts = 0 THEN $READY ELSE $AGAIN END
            FROM heads WHERE no = head AND no = ANY (ARRAY(SELECT head FROM heads))
                AND (state + 0 = $HELD OR state + 0 < $HELD AND rank <> highest)
            RETURNING %s""".formatted(
                    FIRSTS.stream()
                            .map(first -> "(SELECT no, state, priority"
                                    + MEMBERS.replace("?", "%s").formatted("s.q", "s.r", "s.id") + " AND " + first
                                    + " LIMIT 1)")
                            .collect(Collectors.joining(" UNION ALL ")),
                    CopyRow.COLUMNS);

    public static CopySequence of(CopyRow row) {
        return new CopySequence(row.lane(), row.sequence());
    }

    /** Whoever changes a member holds this lock until the commit, so that the next one sees the change. */
    public void lock(SqlSession session) {
        if (session.isRemote()) {
            session.lock(PostgresLocks.keyOf(
                    List.of(lane.queue(), lane.receiver(), id).hashCode()));
        }
    }

    /** Restores the rule above after members have come or gone. */
    static void reconcile(StoreTransaction tx, Collection<CopySequence> sequences) throws SQLException {
        if (!tx.session().isRemote()) {
            for (CopySequence sequence : sequences) {
                sequence.reconcile(tx);
            }
        } else if (!sequences.isEmpty()) {
            Answer<CopyRow> heads = tx.session()
                    .ask(
                            RECONCILE,
                            CopyRow::read,
                            SqlSession.array(sequences, sequence -> sequence.lane.queue()),
                            SqlSession.array(sequences, sequence -> sequence.lane.receiver()),
                            SqlSession.array(sequences, CopySequence::id),
                            tx.now());
            tx.afterCommit(() -> heads.received().stream()
                    .filter(head -> head.state().isReady())
                    .forEach(tx.ready()::add));
        }
    }

    private void reconcile(StoreTransaction tx) throws SQLException {
        Object[] keys = Collections.nCopies(4, List.of(lane.queue(), lane.receiver(), id)).stream()
                .flatMap(List::stream)
                .toArray();
        List<CopyRow> front = tx.session().query(FRONT, CopyRow::read, keys);
        if (front.isEmpty()) {
            return;
        }
        CopyRow head = front.get(0);
        Priority rank = Priority.LOW;
        for (CopyRow member : front) {
            head = member.state() == CopyState.HELD ? head : member;
            rank = member.priority().compareTo(rank) > 0 ? member.priority() : rank;
        }
        CopyState state = head.state();
        if (state == CopyState.HELD) {
            state = head.due() > tx.now() ? CopyState.DELAYED : head.readyState();
        }
        if (state != head.state() || rank != head.rank()) {
            tx.session()
                    .send(
                            "UPDATE xi_message SET state = ?, rank = ? WHERE no = ?",
                            state.code(),
                            CopyRow.code(rank),
                            head.number());
            if (state.isReady()) {
                tx.ready().add(head.with(state, rank));
            }
        }
    }

    private static String held(int priority) {
        return "state = $HELD AND priority BETWEEN " + priority + " AND " + priority + " ORDER BY priority, no";
    }
}
