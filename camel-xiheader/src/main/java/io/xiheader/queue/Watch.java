// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.sql.SQLException;
import java.time.Clock;
import java.util.List;

/** Looks for what no commit of this node announces: operators' changes, ended delays, and other nodes' messages. */
final class Watch {
    private static final int BATCH = 500;
    private static final String LOOK = "SELECT epoch, (SELECT min(due) FROM xi_message WHERE $TIMED) FROM xi_store";

    private final Engine engine;
    private final Clock clock;
    private final Membership membership;

    Watch(Engine engine, Clock clock, Membership membership) {
        this.engine = engine;
        this.clock = clock;
        this.membership = membership;
    }

    /** Returns whether there is more to do at once. */
    boolean step() {
        Sight sight =
                engine.database.read(session -> session.query(LOOK, row -> new Sight(row.getLong(1), row.getLong(2)))
                        .get(0));
        if (sight.epoch != membership.epoch()) {
            engine.startAfresh();
        }
        if (engine.database.isShared() && engine.dispatcher.expect(engine.database.read(Supplies::available))) {
            engine.committer.hurry();
        }
        return sight.nextDue != 0 && sight.nextDue <= clock.millis() && engine.committer.write(Watch::promote);
    }

    private static boolean promote(Transaction tx) throws SQLException {
        List<Row> due = tx.session.query(
                "SELECT " + Row.COLUMNS + " FROM xi_message WHERE $TIMED AND due <= ? ORDER BY due LIMIT " + BATCH,
                Row::read,
                tx.now);
        for (Row row : due) {
            tx.session.send("UPDATE xi_message SET state = ? WHERE no = ?", row.readyState().code, row.number());
            tx.moved(row, row.state(), row.readyState());
        }
        tx.session.flush();
        return due.size() == BATCH;
    }

    private record Sight(long epoch, long nextDue) {}
}
