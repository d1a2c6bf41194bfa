// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

import io.xiheader.queue.QueueException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An engine's threads. A job that fails is run again; one that keeps failing, or has lost its thread, is a problem. */
final class BackgroundJobs {
    private static final Logger LOG = LoggerFactory.getLogger(BackgroundJobs.class);
    private static final int FAILURES_IN_A_ROW = 3;
    private static final long FIRST_PAUSE_MILLIS = 100;
    private static final long LONGEST_PAUSE_MILLIS = 5000;
    /** A job that has been running for this long since its latest failure has recovered. */
    private static final long RECOVERY = TimeUnit.MILLISECONDS.toNanos(2 * LONGEST_PAUSE_MILLIS);

    private final ThreadFactory threads;
    private final List<Job> jobs = new CopyOnWriteArrayList<>();
    private final CountDownLatch stopped = new CountDownLatch(1);

    BackgroundJobs(ThreadFactory threads) {
        this.threads = threads;
    }

    /** Runs a step until {@link #stop}; at once again if it says that there is more to do. */
    void repeat(String name, long millis, BooleanSupplier step) {
        Job job = new Job(name, millis, step);
        job.thread = spawn(name, job);
        jobs.add(job);
    }

    /** Starts a thread that its caller looks after. */
    Thread spawn(String name, Runnable work) {
        Thread thread = threads.newThread(work);
        thread.setName(thread.getName() + " " + name);
        thread.start();
        return thread;
    }

    Optional<String> problem() {
        return isStopped()
                ? Optional.empty()
                : jobs.stream().flatMap(job -> job.problem().stream()).findFirst();
    }

    boolean isStopped() {
        return stopped.getCount() == 0;
    }

    void stop() {
        stopped.countDown();
    }

    void awaitEnd() throws InterruptedException {
        for (Job job : jobs) {
            if (job.thread != null) {
                job.thread.join(TimeUnit.SECONDS.toMillis(5));
            }
        }
    }

    private final class Job implements Runnable {
        private final String name;
        private final long millis;
        private final BooleanSupplier step;

        private volatile @Nullable Thread thread;
        private volatile @Nullable Throwable failure;
        private volatile long failedAt;
        private volatile boolean keepsFailing;

        Job(String name, long millis, BooleanSupplier step) {
            this.name = name;
            this.millis = millis;
            this.step = step;
        }

        // A failure is logged in the next round: with the heap exhausted, logging may fail too.
        @Override
        public void run() {
            long pause = 0;
            int failures = 0;
            Throwable unreported = null;
            while (true) {
                try {
                    if (stopped.await(pause, TimeUnit.MILLISECONDS)) {
                        return;
                    }
                    if (unreported != null) {
                        Throwable reported = unreported;
                        unreported = null;
                        LOG.error("The queue's job '{}' failed, and is started again", name, reported);
                    }
                    pause = step.getAsBoolean() ? 0 : millis;
                    failures = 0;
                    keepsFailing = false;
                } catch (QueueException | InterruptedException e) {
                    LOG.debug("The queue's job '{}' was cut short", name, e);
                    pause = 5 * millis;
                } catch (RuntimeException | Error e) {
                    failures = failures > 0 && hasRecovered() ? 1 : failures + 1;
                    unreported = e;
                    failure = e;
                    failedAt = System.nanoTime();
                    keepsFailing = failures >= FAILURES_IN_A_ROW;
                    pause = Math.min(FIRST_PAUSE_MILLIS << Math.min(failures - 1, 10), LONGEST_PAUSE_MILLIS);
                }
            }
        }

        private boolean hasRecovered() {
            return System.nanoTime() - failedAt > RECOVERY;
        }

        Optional<String> problem() {
            Thread own = thread;
            if (own != null && !own.isAlive()) {
                return Optional.of("The queue's thread '" + name + "' has ended. Restart the process");
            }
            return keepsFailing && !hasRecovered()
                    ? Optional.of("The queue's job '" + name + "' keeps failing: " + failure)
                    : Optional.empty();
        }
    }
}
