// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Aborts a connection whose statement takes too long. The network timeout covers only reading, and a peer can block
 * writing too. One timer serves all the statements of its period, since setting one for each is costly.
 */
final class Watchdog {
    private static final long LIMIT = TimeUnit.MILLISECONDS.toNanos(TimeLimits.ANSWER_MILLIS + 500);

    private final Connection connection;

    // Guarded by this.
    private boolean running;
    private boolean armed;
    private long start;

    Watchdog(Connection connection) {
        this.connection = connection;
    }

    void execute(PreparedStatement statement) throws SQLException {
        synchronized (this) {
            running = true;
            start = System.nanoTime();
            if (!armed) {
                arm(LIMIT);
            }
        }
        try {
            statement.execute();
        } finally {
            synchronized (this) {
                running = false;
            }
        }
    }

    private void arm(long nanos) {
        armed = true;
        CompletableFuture.delayedExecutor(nanos, TimeUnit.NANOSECONDS, Runnable::run)
                .execute(this::check);
    }

    private synchronized void check() {
        armed = false;
        long left = start + LIMIT - System.nanoTime();
        if (running && left > 0) {
            arm(left);
        } else if (running) {
            TimeLimits.abort(connection, TimeLimits.OWN_THREAD);
        }
    }
}
