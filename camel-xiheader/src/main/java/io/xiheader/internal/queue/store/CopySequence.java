// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The copies that must reach one receiver in order. Of those that have not ended, only the head is in a state other
 * than HELD. Its rank is the highest priority among them, so that an urgent copy does not wait behind a slow head.
 */
public record CopySequence(LaneKey lane, String id) {
    public static final String MEMBERS =
            " FROM xi_message WHERE queue = ? AND receiver = ? AND sequence = ? AND sequence <> '' AND $OPEN";

    /** The head if there is one, and the first held copy of each priority. */
    private static final String FRONT = "SELECT " + CopyRow.COLUMNS + " FROM xi_message WHERE no IN ("
            + Stream.of("state < $HELD ORDER BY state, priority, no", held(0), held(1), held(2))
                    .map(first -> "(SELECT no" + MEMBERS + " AND " + first + " LIMIT 1)")
                    .collect(Collectors.joining(", "))
            + ") ORDER BY no";

    /** Restores the rule above after members have come or gone. */
    void reconcile(StoreTransaction tx) throws SQLException {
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
