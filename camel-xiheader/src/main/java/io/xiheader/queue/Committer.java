// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Group commit: whatever has gathered while one transaction went to disk goes into the next. A caller that finds the
 * store idle commits on its own thread, which saves two hand-overs; under load the writer thread does. Verdicts that
 * nobody waits for linger a moment, so that they can ride on another's commit.
 */
final class Committer implements Writes {
    private static final Logger LOG = LoggerFactory.getLogger(Committer.class);

    private static final int MAX_BATCH_BYTES = 4 << 20;
    private static final int TASK_BYTES = 1 << 20;
    private static final long LINGER = TimeUnit.MILLISECONDS.toNanos(5);
    private static final long RETRY_PAUSE = TimeUnit.MILLISECONDS.toNanos(250);

    private final Database database;
    private final Cycle cycle;
    private final ReentrantLock turn = new ReentrantLock();
    private final ConcurrentLinkedQueue<Job<?>> jobs = new ConcurrentLinkedQueue<>();
    private final Deque<Verdict> verdicts = new ConcurrentLinkedDeque<>();

    private volatile @Nullable Thread writer;
    private volatile boolean writerAsleep;
    private volatile boolean urgent;
    private volatile boolean closed;
    private volatile long lastCommit = System.nanoTime();
    private volatile boolean failing;
    private volatile @Nullable String problem;

    Committer(Database database, Cycle cycle) {
        this.database = database;
        this.cycle = cycle;
    }

    /** Why the latest write failed; null if it did not. */
    @Nullable
    String problem() {
        return problem;
    }

    @Override
    public <T> T write(Writes.Work<T> work) {
        return await(new Job.Task<>(work, TASK_BYTES));
    }

    /** Returns once the job is committed. */
    <T> T await(Job<T> job) {
        boolean alone = jobs.isEmpty();
        enqueue(job);
        if (alone && !turn.isHeldByCurrentThread() && turn.tryLock()) {
            commitAndUnlock();
        }
        if (isWanted()) {
            wakeWriter();
        }
        try {
            return job.done.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new QueueException(
                    QueueException.Kind.UNAVAILABLE, "Interrupted while waiting for the message store", e);
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNull(e.getCause());
            throw cause instanceof QueueException refusal ? refusal : database.unavailable(cause);
        }
    }

    /** Has small work committed soon, without waiting. */
    <T> CompletableFuture<T> post(Writes.Work<T> work) {
        Job<T> job = new Job.Task<>(work, MAX_BATCH_BYTES / 256);
        enqueue(job);
        wakeWriter();
        return job.done;
    }

    /** Has a worker's verdict committed, however long the store is away. */
    void submit(Verdict verdict) {
        verdicts.add(verdict);
        if (verdict.isUrgent()) {
            hurry();
        } else if (writerAsleep) {
            wakeWriter();
        }
    }

    /** Asks for a commit, even if nothing is waiting for one. */
    void hurry() {
        if (!urgent) {
            urgent = true;
            wakeWriter();
        }
    }

    /** Commits what is waiting on this thread. */
    void flush() {
        turn.lock();
        commitAndUnlock();
        if (isWanted()) {
            wakeWriter();
        }
    }

    /** The writer thread's job, until {@link #close}. */
    void runWriter() {
        writer = Thread.currentThread();
        while (!closed) {
            long quiet = System.nanoTime() - lastCommit;
            long pause = failing ? RETRY_PAUSE : LINGER;
            boolean waiting = urgent || !verdicts.isEmpty() || cycle.isOutOfStep();
            if (isWanted() || (waiting && quiet >= pause)) {
                turn.lock();
                commitAndUnlock();
            } else if (waiting || quiet < pause) {
                LockSupport.parkNanos(this, pause - quiet);
            } else {
                writerAsleep = true;
                if (verdicts.isEmpty()) {
                    LockSupport.park(this);
                }
                writerAsleep = false;
            }
            Thread.interrupted(); // it would keep the thread from parking; only close() ends the loop
        }
    }

    /** Commits what is waiting and then the last work, and refuses all that comes later. */
    void close(Writes.Work<?> last) {
        turn.lock();
        try {
            commitNext();
            closed = true;
            if (!failing) {
                commit(List.of(new Job.Task<>(last, 0)), List.of());
            }
            refuseAll();
            cycle.close();
        } finally {
            turn.unlock();
            wakeWriter();
        }
    }

    private boolean isWanted() {
        return !jobs.isEmpty() || (!failing && (urgent || cycle.isOutOfStep()));
    }

    private void enqueue(Job<?> job) {
        jobs.add(job);
        if (closed) {
            refuseAll();
        }
    }

    private void refuseAll() {
        for (Job<?> job = jobs.poll(); job != null; job = jobs.poll()) {
            job.done.completeExceptionally(Database.stopped());
        }
    }

    private void wakeWriter() {
        LockSupport.unpark(writer);
    }

    private void commitAndUnlock() {
        try {
            if (!closed) {
                commitNext();
            }
        } finally {
            turn.unlock();
        }
    }

    private void commitNext() {
        boolean asked = urgent || cycle.isOutOfStep();
        urgent = false;
        List<Job<?>> batch = new ArrayList<>();
        long bytes = 0;
        for (Job<?> job = jobs.poll(); job != null; job = bytes < MAX_BATCH_BYTES ? jobs.poll() : null) {
            batch.add(job);
            bytes += job.size();
        }
        List<Verdict> decided = new ArrayList<>();
        for (Verdict verdict = verdicts.poll(); verdict != null; verdict = verdicts.poll()) {
            decided.add(verdict);
        }
        if (asked || !batch.isEmpty() || !decided.isEmpty()) {
            commit(batch, decided);
            lastCommit = System.nanoTime();
        }
    }

    private void commit(List<Job<?>> batch, List<Verdict> decided) {
        Throwable failure = attempt(batch, decided);
        if (failure == null) {
            failing = false;
            return;
        }
        // One part must not take the others down with it: a disk that is too full for one may have room for the rest.
        boolean divisible = batch.size() + (decided.isEmpty() ? 0 : 1) > 1;
        boolean decidedFailed = !decided.isEmpty();
        if (divisible && decidedFailed && !(failure instanceof Cycle.Unreachable)) {
            Throwable own = attempt(List.of(), decided);
            decidedFailed = own != null;
            failure = own == null ? failure : own;
        }
        if (decidedFailed) {
            for (int i = decided.size() - 1; i >= 0; i--) {
                verdicts.addFirst(decided.get(i));
            }
        }
        for (Job<?> job : batch) {
            Throwable own =
                    divisible && !(failure instanceof Cycle.Unreachable) ? attempt(List.of(job), List.of()) : failure;
            if (own != null) {
                failure = own;
                job.done.completeExceptionally(own);
            }
        }
        failing = true;
        wakeWriter();
    }

    private @Nullable Throwable attempt(List<Job<?>> batch, List<Verdict> decided) {
        try {
            cycle.run(batch, decided);
            if (problem != null && !(batch.isEmpty() && decided.isEmpty())) {
                problem = null;
                LOG.info("The message store can be written again");
            }
            return null;
        } catch (SQLException | RuntimeException | Error e) {
            if (problem == null) {
                LOG.error("Cannot write to the message store. New messages are refused until that works again", e);
            }
            problem = database.unavailable(e).getMessage();
            return e;
        }
    }
}
