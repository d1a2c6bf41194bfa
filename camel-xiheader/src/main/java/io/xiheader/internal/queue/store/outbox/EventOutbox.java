// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.outbox;

import io.xiheader.internal.queue.store.jdbc.CopyState;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import io.xiheader.queue.Status;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;

/** Notes an event in the very transaction that brings it about, so that no crash comes between the two. Thread-safe. */
public final class EventOutbox {
    /** The queue of the alerts. What happens in it is no event, or a failing alert would raise more. */
    public static final String ALERT_QUEUE = "xiheader-alerts";

    private static final Set<Status> EVENTS =
            EnumSet.of(Status.FAILED, Status.EXPIRED, Status.FORWARDED, Status.CONFLICT, Status.REFUSED);

    private volatile BooleanSupplier wanted = () -> false;

    /** Nothing is written while this is false. */
    public void keepWhile(BooleanSupplier wanted) {
        this.wanted = wanted;
    }

    /** A copy or an entry of the journal has got into this state. */
    public void note(SqlSession session, long now, String queue, long number, CopyState state) throws SQLException {
        if (EVENTS.contains(state.status()) && wanted.getAsBoolean() && !queue.equals(ALERT_QUEUE)) {
            session.send(
                    "INSERT INTO xi_event VALUES (?, ?, ?, ?)",
                    now,
                    ThreadLocalRandom.current().nextLong(),
                    number,
                    state.status().name());
        }
    }
}
