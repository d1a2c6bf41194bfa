// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import java.sql.SQLException;

/** Mends the ends of the pauses between attempts, which are stored as times of day, after the clock has stepped. */
public final class RetryPauses {
    private static final String PAUSED = " WHERE $TIMED AND state + 0 = $BACKOFF";
    /** No pause can have more left than its whole length. */
    private static final String TOO_LATE = PAUSED + " AND due > ? AND due - backoff > ?";

    private RetryPauses() {}

    public static int shift(StoreTransaction tx, long millis) throws SQLException {
        return tx.session().update("UPDATE xi_message SET due = due + ?" + PAUSED, millis);
    }

    public static boolean anyTooLate(SqlSession session, long now) throws SQLException {
        return session.number("SELECT count(*) FROM xi_message" + TOO_LATE, now, now) > 0;
    }

    /** Begins anew the pauses that seem to have begun in the future. */
    public static int restartTooLate(StoreTransaction tx) throws SQLException {
        return tx.session().update("UPDATE xi_message SET due = ? + backoff" + TOO_LATE, tx.now(), tx.now(), tx.now());
    }
}
