// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import io.xiheader.header.Priority;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The copies that must reach one receiver in order. At most one of those that have not ended, the head, is in another
 * state than HELD. It ranks as high as the most urgent of them.
 */
record Sequence(LaneKey lane, String id) {
    static final String MEMBERS =
            " FROM xi_message WHERE queue = ? AND receiver = ? AND sequence = ? AND sequence <> '' AND $OPEN";

    /** The head if there is one, and the first held copy of each priority. */
    private static final String FRONT = "SELECT " + Row.COLUMNS + " FROM xi_message WHERE no IN ("
            + Stream.of("state < $HELD ORDER BY state, priority, no", held(0), held(1), held(2))
                    .map(first -> "(SELECT no" + MEMBERS + " AND " + first + " LIMIT 1)")
                    .collect(Collectors.joining(", "))
            + ") ORDER BY no";

    /** Restores the rule above after members have come or gone. */
    void reconcile(Transaction tx) throws SQLException {
        Object[] keys = Collections.nCopies(4, List.of(lane.queue(), lane.receiver(), id)).stream()
                .flatMap(List::stream)
                .toArray();
        List<Row> front = tx.session().query(FRONT, Row::read, keys);
        if (front.isEmpty()) {
            return;
        }
        Row head = front.get(0);
        Priority rank = Priority.LOW;
        for (Row member : front) {
            head = member.state() == State.HELD ? head : member;
            rank = member.priority().compareTo(rank) > 0 ? member.priority() : rank;
        }
        State state = head.state();
        if (state == State.HELD) {
            state = head.due() > tx.now() ? State.DELAYED : head.readyState();
        }
        if (state != head.state() || rank != head.rank()) {
            tx.session()
                    .send(
                            "UPDATE xi_message SET state = ?, rank = ? WHERE no = ?",
                            state.code,
                            Row.code(rank),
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
