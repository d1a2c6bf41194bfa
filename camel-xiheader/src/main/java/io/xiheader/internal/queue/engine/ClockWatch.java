// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

import io.xiheader.internal.queue.store.Transactor;
import io.xiheader.internal.queue.store.admin.RetryPauses;
import io.xiheader.internal.queue.store.jdbc.Database;
import java.time.Clock;
import java.time.Duration;
import java.time.InstantSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Notices when the clock steps, and moves the stored pauses between attempts with it. Of a step while no node ran, only
 * one thing can be known: that a pause seems to have begun in the future. For the poller's thread.
 */
final class ClockWatch {
    private static final Logger LOG = LoggerFactory.getLogger(ClockWatch.class);
    private static final long LEAST_STEP_MILLIS = 1000;
    /** Attempts that ended around a step may be committed after it was mended, and other nodes may mend it too. */
    private static final long SECOND_LOOK_MILLIS = 2000;

    private final Database database;
    private final Transactor writes;
    private final Clock clock;
    private final InstantSource elapsed;

    private long offset;
    private long lookAt = Long.MIN_VALUE;

    ClockWatch(Database database, Transactor writes, Clock clock, InstantSource elapsed) {
        this.database = database;
        this.writes = writes;
        this.clock = clock;
        this.elapsed = elapsed;
        this.offset = clock.millis() - elapsed.millis();
    }

    void check() {
        long now = elapsed.millis();
        long step = clock.millis() - now - offset;
        // A thread that was held up between its two readings has seen no step.
        if (Math.abs(step) >= LEAST_STEP_MILLIS && elapsed.millis() - now < LEAST_STEP_MILLIS / 2) {
            writes.write(tx -> RetryPauses.shift(tx, step) + RetryPauses.restartTooLate(tx));
            offset += step;
            lookAt = now + SECOND_LOOK_MILLIS;
            LOG.warn("The clock has stepped by {}. Pauses between attempts keep their length", Duration.ofMillis(step));
        } else if (now >= lookAt) {
            if (database.read(session -> RetryPauses.anyTooLate(session, clock.millis()))) {
                writes.write(RetryPauses::restartTooLate);
            }
            lookAt = Long.MAX_VALUE;
        }
    }
}
