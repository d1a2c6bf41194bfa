// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.commit;

import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.store.EncodedMessage;
import io.xiheader.internal.queue.store.Transactor;
import io.xiheader.internal.queue.store.Transition;
import io.xiheader.internal.queue.store.WriteConnection;
import io.xiheader.internal.queue.store.WritePath;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.queue.QueueException;
import java.sql.SQLException;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Group commit: all that has gathered while one transaction went to disk goes into the next. A caller that finds the
 * store idle commits on its own thread, which saves two thread switches; under load the writer thread commits. On a
 * shared store it always does, so that a caller can stop waiting for a database that does not answer. A
 * delivery's result that nobody waits for is held back for a moment, so that it can share the next commit.
 */
final class GroupCommitter implements WritePath {
    private static final Logger LOG = LoggerFactory.getLogger(GroupCommitter.class);

    private static final int TASK_BYTES = CommitBatch.MAX_BYTES / 4;
    static final long LINGER = TimeUnit.MILLISECONDS.toNanos(5);
    private static final long BULK_LINGER = TimeUnit.MILLISECONDS.toNanos(20);
    private static final long RETRY_PAUSE = TimeUnit.MILLISECONDS.toNanos(250);
    private static final long REPORT_PAUSE = TimeUnit.SECONDS.toNanos(30);
    private static final int SHARED_PATIENCE_SECONDS = 12;
    private static final int BULK = 8;

    private final Database database;
    private final WriteParts parts;
    private final Cycle cycle;
    private final ReentrantLock writeLock = new ReentrantLock();
    private final Deque<CommitJob<?>> jobs = new ConcurrentLinkedDeque<>();
    private final Deque<Transition> transitions = new ConcurrentLinkedDeque<>();

    private final AtomicInteger stillExpected = new AtomicInteger();
    private volatile @Nullable Thread writer;
    private volatile boolean writerAsleep;
    private volatile boolean urgent;
    private volatile boolean closed;
    private volatile long lastCommit = System.nanoTime();
    private volatile long lastResult = lastCommit;
    private volatile long gatherFor;
    private volatile boolean deliveringInBulk;
    private volatile boolean failing;
    private volatile @Nullable String problem;

    // Guarded by the write lock.
    private long reportedAt = System.nanoTime() - REPORT_PAUSE;
    private boolean reported;

    GroupCommitter(WriteParts parts, Cycle cycle) {
        this.database = parts.database;
        this.parts = parts;
        this.cycle = cycle;
    }

    @Override
    public boolean isResting() {
        return failing && System.nanoTime() - lastCommit < RETRY_PAUSE;
    }

    @Override
    public @Nullable String problem() {
        return problem;
    }

    @Override
    public <T> T write(Transactor.Work<T> work) {
        return await(new CommitJob<>(work, TASK_BYTES, null));
    }

    @Override
    public Acceptance accept(EncodedMessage message) {
        return await(new CommitJob<>(tx -> parts.inserter.accept(tx, message), message.size(), message));
    }

    @Override
    public Transactor dispatching() {
        return this;
    }

    @Override
    public Map<String, Runnable> writers() {
        return Map.of("writer", this::runWriter);
    }

    /** After a failure, finds out soon whether the store is back, even if no work comes. */
    void probe() {
        if (problem != null && !isResting() && jobs.isEmpty()) {
            enqueue(new CommitJob<>(tx -> true, 0, null));
            wakeWriter();
        }
    }

    /** Returns once the job is committed. */
    private <T> T await(CommitJob<T> job) {
        parts.announcer.requireOutsideListener();
        boolean first = jobs.isEmpty();
        boolean alone = first && (!database.isShared() || writer == null);
        enqueue(job);
        stillExpected.decrementAndGet();
        if (alone && writeLock.tryLock()) {
            commitAndUnlock();
        }
        // A writer that gathers would only go back to sleep.
        if (isWanted() && (first || !isGathering(System.nanoTime() - lastCommit))) {
            wakeWriter();
        }
        try {
            return database.isShared() ? job.done.get(SHARED_PATIENCE_SECONDS, TimeUnit.SECONDS) : job.done.get();
        } catch (TimeoutException e) {
            jobs.remove(job);
            throw database.unavailable(new SQLException("No answer within " + SHARED_PATIENCE_SECONDS + " s", e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new QueueException(
                    QueueException.Kind.UNAVAILABLE, "Interrupted while waiting for the message store", e);
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNull(e.getCause());
            throw cause instanceof QueueException refusal ? refusal : database.unavailable(cause);
        }
    }

    @Override
    public <T> CompletableFuture<T> post(Transactor.Work<T> work) {
        CommitJob<T> job = new CommitJob<>(work, CommitBatch.MAX_BYTES / 256, null);
        enqueue(job);
        wakeWriter();
        return job.done;
    }

    @Override
    public void submit(Transition transition) {
        transitions.add(transition);
        lastResult = System.nanoTime();
        if (transition.isUrgent()) {
            hurry();
        } else if (writerAsleep) {
            wakeWriter();
        }
    }

    @Override
    public void reload() {
        cycle.requestReload();
        hurry();
    }

    @Override
    public void hurry() {
        if (!urgent) {
            urgent = true;
            wakeWriter();
        }
    }

    @Override
    public void flush() {
        writeLock.lock();
        commitAndUnlock();
        if (isWanted()) {
            wakeWriter();
        }
    }

    void runWriter() {
        writer = Thread.currentThread();
        while (!closed) {
            long quiet = System.nanoTime() - lastCommit;
            long pause = failing ? RETRY_PAUSE : linger();
            boolean waiting = urgent || !transitions.isEmpty() || cycle.isReloadWanted() || cycle.isOpen();
            if (isGathering(quiet)) {
                LockSupport.parkNanos(this, gatherFor - quiet);
            } else if (isWanted() || (waiting && quiet >= pause)) {
                writeLock.lock();
                commitAndUnlock();
            } else if (waiting || quiet < pause) {
                LockSupport.parkNanos(this, pause - quiet);
            } else {
                writerAsleep = true;
                if (transitions.isEmpty()) {
                    LockSupport.park(this);
                }
                writerAsleep = false;
            }
            Thread.interrupted(); // it would keep the thread from parking; only close() ends the loop
        }
    }

    @Override
    public void close(Transactor.@Nullable Work<?> last) {
        writeLock.lock();
        try {
            commitNext();
            closed = true;
            if (!failing && last != null) {
                attempt(CommitBatch.of(List.of(new CommitJob<>(last, 0, null)), List.of()));
            }
            refuseAll();
            cycle.close();
        } finally {
            writeLock.unlock();
            wakeWriter();
        }
    }

    /**
     * Whether a commit on a shared store should wait a moment for more work, since each has a high fixed cost. Senders
     * that have just been answered usually come back at once; without the wait they would split into two groups that each
     * wait for the other's round trips.
     */
    private boolean isGathering(long quiet) {
        return quiet < gatherFor && (jobs.isEmpty() ? deliveringInBulk : stillExpected.get() > 0);
    }

    /**
     * For how long after a commit the results wait. While they stream in on a shared store it is longer, since each of their
     * commits competes with the senders' for the database's log.
     */
    private long linger() {
        return deliveringInBulk && transitions.size() < CommitBatch.MAX_SIZE
                ? Math.min(BULK_LINGER, Math.max(0, lastResult - lastCommit) + LINGER)
                : LINGER;
    }

    private boolean isWanted() {
        return !jobs.isEmpty() || (!failing && (urgent || cycle.isReloadWanted()));
    }

    private void enqueue(CommitJob<?> job) {
        jobs.add(job);
        if (closed) {
            refuseAll();
        }
    }

    private void refuseAll() {
        for (CommitJob<?> job = jobs.poll(); job != null; job = jobs.poll()) {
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
            writeLock.unlock();
        }
    }

    private void commitNext() {
        boolean asked = urgent || cycle.isReloadWanted() || cycle.isOpen();
        urgent = false;
        CommitBatch batch =
                new CommitBatch(jobs, transitions, Thread.currentThread().equals(writer));
        if (batch.topUp() || asked) {
            long start = System.nanoTime();
            Throwable failure = attempt(batch);
            failing = failure != null;
            if (failure != null) {
                retryParts(batch, failure);
                wakeWriter();
            }
            lastCommit = System.nanoTime();
            gatherFor = database.isShared() ? Math.min(LINGER, lastCommit - start) : 0;
            deliveringInBulk = gatherFor > 0
                    && batch.transitions.size() >= BULK
                    && batch.transitions.stream().noneMatch(Transition::isUrgent);
        }
    }

    /** Tries the parts of a failed batch one by one: a disk that is too full for one may have room for the rest. */
    private void retryParts(CommitBatch batch, Throwable failure) {
        List<CommitBatch> alone = batch.parts();
        Throwable latest = failure;
        for (CommitBatch part : alone) {
            Throwable own = alone.size() == 1 || latest instanceof WriteConnection.Unreachable ? latest : attempt(part);
            if (own != null) {
                latest = own;
                part.jobs.forEach(job -> job.done.completeExceptionally(own));
                for (int i = part.transitions.size() - 1; i >= 0; i--) {
                    transitions.addFirst(part.transitions.get(i));
                }
            }
        }
    }

    // A failure of the database is logged in one line. Anything else is a bug, and is logged with its stack trace.
    private static void report(Throwable failure) {
        String text = "Cannot write to the message store. New messages are refused until that works again";
        if (failure instanceof SQLException) {
            LOG.warn("{}: {}", text, String.valueOf(failure.getMessage()).replaceAll("\\s+", " "));
            LOG.debug("The store's failure in full", failure);
        } else {
            LOG.error(text, failure);
        }
    }

    private @Nullable Throwable attempt(CommitBatch batch) {
        try {
            cycle.run(batch);
            stillExpected.set(
                    database.isShared() ? CommitJob.messagesOf(batch.jobs).size() : 0);
            batch.jobs.forEach(CommitJob::committed);
            if (problem != null && batch.size() > 0) {
                problem = null;
                if (reported) {
                    reported = false;
                    LOG.info("The message store can be written again");
                }
            }
            return null;
        } catch (SQLException | RuntimeException | Error e) {
            cycle.requestReload();
            // Reports are spaced out, since failures and successes alternate on a disk that is nearly full.
            if (problem == null && System.nanoTime() - reportedAt > REPORT_PAUSE) {
                reportedAt = System.nanoTime();
                reported = true;
                report(e);
            }
            problem = database.unavailable(e).getMessage();
            return e;
        }
    }
}
