// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a PostgreSQL server that is frozen, or a network that has gone silent, from hanging a node. */
final class TimeLimits {
    /** The server ends a statement before the node gives up the connection, so that the error names the cause. */
    static final int STATEMENT_MILLIS = 8000;

    static final int ANSWER_MILLIS = 9000;

    private static final int CONNECT_MILLIS = 5000;
    private static final long PAUSE_FOR_EACH_HANGING = TimeUnit.MILLISECONDS.toNanos(250);
    private static final Logger LOG = LoggerFactory.getLogger(TimeLimits.class);

    static final Executor OWN_THREAD = task -> {
        Thread thread = new Thread(task, "XiQueue connection");
        thread.setDaemon(true);
        thread.start();
    };

    private final AtomicInteger hanging = new AtomicInteger();
    private volatile long lastAttempt;

    /** Ends the connection without a word to the server. A pool then discards it. */
    static void abort(Connection connection, Executor executor) {
        try {
            connection.abort(executor);
        } catch (SQLException e) {
            LOG.debug("Could not abort a connection to the store", e);
        }
    }

    /**
     * Connects and logs in on another thread, since the source may have no limits of its own. Nothing can end that
     * thread, so attempts are spaced out by the number of those that still hang.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // nobody needs a connection that comes too late
    Connection connect(DataSource source) throws SQLException {
        if (hanging.get() > 0 && System.nanoTime() - lastAttempt < hanging.get() * PAUSE_FOR_EACH_HANGING) {
            throw noAnswer();
        }
        lastAttempt = System.nanoTime();
        CompletableFuture<Connection> attempt = new CompletableFuture<>();
        OWN_THREAD.execute(() -> {
            try {
                attempt.complete(source.getConnection());
            } catch (SQLException | RuntimeException | Error e) {
                attempt.completeExceptionally(e);
            }
        });
        try {
            return attempt.copy()
                    .orTimeout(CONNECT_MILLIS, TimeUnit.MILLISECONDS)
                    .join();
        } catch (CompletionException e) {
            hanging.incrementAndGet();
            attempt.whenComplete((late, failure) -> {
                hanging.decrementAndGet();
                if (late != null) {
                    new SqlSession(late, false).close();
                }
            });
            Throwable cause = Objects.requireNonNull(e.getCause());
            throw cause instanceof SQLException failure
                    ? failure
                    : cause instanceof TimeoutException ? noAnswer() : new SQLException(cause.getMessage(), cause);
        }
    }

    private static SQLException noAnswer() {
        return new SQLException(
                "The database did not let this node connect and log in within " + CONNECT_MILLIS / 1000 + " s",
                "08001");
    }
}
