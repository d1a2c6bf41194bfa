// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.support;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A task that runs at intervals. An executor would end it silently at its first failure; here it is logged, and goes on. */
public final class Periodic implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(Periodic.class);

    private final String name;
    private final Runnable task;
    private boolean failing;

    /** For a task that somebody else schedules. */
    public Periodic(String name, Runnable task) {
        this.name = name;
        this.task = task;
    }

    /**
     * Runs the task now, and again after each pause, until the executor is shut down.
     *
     * @param name what the task does, as the start of a sentence in the log
     */
    public static void schedule(ScheduledExecutorService executor, String name, Duration pause, Runnable task) {
        Future<?> unused =
                executor.scheduleWithFixedDelay(new Periodic(name, task), 0, pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void run() {
        try {
            runAndReport();
        } catch (RuntimeException | Error logFailed) {
            failing = false; // without memory even the log fails, so the next run reports again
        }
    }

    private void runAndReport() {
        try {
            task.run();
            if (failing) {
                failing = false;
                LOG.info("{} works again", name);
            }
        } catch (RuntimeException | Error e) {
            if (!failing) {
                failing = true;
                LOG.error("{} failed, and is tried again", name, e);
            }
        }
    }
}
