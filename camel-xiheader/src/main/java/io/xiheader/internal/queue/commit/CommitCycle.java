// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.commit;

import io.xiheader.internal.queue.dispatch.Dispatcher;
import io.xiheader.internal.queue.store.Backlog;
import io.xiheader.internal.queue.store.KnownIds;
import io.xiheader.internal.queue.store.MessageInserter;
import io.xiheader.internal.queue.store.NodeLease;
import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.TransitionWriter;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import io.xiheader.queue.QueueEvent;
import io.xiheader.queue.QueueException;
import java.sql.SQLException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One commit of the engine: tasks, verdicts, new messages, and the copies that workers will need next. Only the thread
 * that has the {@link GroupCommitter}'s turn runs it.
 */
public final class CommitCycle {
    private static final Logger LOG = LoggerFactory.getLogger(CommitCycle.class);

    private final Database database;
    private final Clock clock;
    private final Consumer<QueueEvent> listener;
    private final NodeLease membership;
    private final KnownIds knownIds;
    private final MessageInserter intake;
    private final TransitionWriter verdicts;
    private final Dispatcher dispatcher;
    private final Backlog backlog;

    private final AtomicBoolean outOfStep = new AtomicBoolean();
    /** Null at the start and after a failure, when nothing in memory can be trusted to match the store. */
    private @Nullable SqlSession session;

    private boolean hasJoined;

    public CommitCycle(
            Database database,
            Clock clock,
            Consumer<QueueEvent> listener,
            NodeLease membership,
            KnownIds knownIds,
            MessageInserter intake,
            Dispatcher dispatcher) {
        this.database = database;
        this.clock = clock;
        this.listener = listener;
        this.membership = membership;
        this.knownIds = knownIds;
        this.intake = intake;
        this.verdicts = new TransitionWriter(intake);
        this.dispatcher = dispatcher;
        this.backlog = new Backlog(database, membership.id());
    }

    /** Has the next commit rebuild the dispatcher's stock from the store. For any thread. */
    void markOutOfStep() {
        outOfStep.set(true);
    }

    boolean isOutOfStep() {
        return outOfStep.get();
    }

    /**
     * Commits all of it and answers the jobs, or throws and answers none.
     *
     * @throws Unreachable if the transaction did not even begin
     */
    void run(CommitBatch batch) throws SQLException {
        SqlSession used = session;
        session = null;
        StoreTransaction tx;
        try {
            tx = new StoreTransaction(database.beginOn(used), clock.millis());
        } catch (SQLException | QueueException e) {
            throw new Unreachable(e);
        }
        List<Backlog.Fetched> fetched;
        boolean allCounted;
        try {
            catchUp(tx, tx.session() != used);
            allCounted = apply(tx, batch);
            tx.settle();
            intake.saveNumbers(tx.session());
            fetched = fetch(tx);
            database.commit(tx.session());
        } catch (SQLException | RuntimeException | Error e) {
            database.disconnect(tx.session());
            throw e;
        }
        session = tx.session();
        tx.committed(this::announce);
        if (!allCounted) {
            markOutOfStep();
        }

        dispatcher.committed(batch.verdicts, fetched, tx);
        batch.jobs.forEach(CommitJob::committed);
    }

    public void close() {
        if (session != null) {
            database.disconnect(session);
            session = null;
        }
    }

    /** Takes in latecomers for as long as there are any: they cost far less now than in a commit of their own. */
    private boolean apply(StoreTransaction tx, CommitBatch batch) throws SQLException {
        boolean allCounted = true;
        int jobsDone = 0;
        int verdictsDone = 0;
        do {
            allCounted &= verdicts.apply(tx, batch.verdicts.subList(verdictsDone, batch.verdicts.size()));
            List<CommitJob.Arrival> arrivals = new ArrayList<>();
            for (CommitJob<?> job : batch.jobs.subList(jobsDone, batch.jobs.size())) {
                if (job instanceof CommitJob.Task<?> task) {
                    task.run(tx);
                } else {
                    arrivals.add((CommitJob.Arrival) job);
                }
            }
            accept(tx, arrivals);
            jobsDone = batch.jobs.size();
            verdictsDone = batch.verdicts.size();
        } while (batch.topUp());
        return allCounted;
    }

    private void accept(StoreTransaction tx, List<CommitJob.Arrival> arrivals) throws SQLException {
        knownIds.load(tx, arrivals.stream().map(arrival -> arrival.parcel.key()).toList());
        for (CommitJob.Arrival arrival : arrivals) {
            try {
                arrival.answer(intake.accept(tx, arrival.parcel));
            } catch (QueueException refusal) {
                arrival.refuse(refusal);
            }
        }
    }

    private List<Backlog.Fetched> fetch(StoreTransaction tx) throws SQLException {
        if (database.isShared() && !tx.ready().isEmpty()) {
            dispatcher.expect(
                    tx.ready().stream().map(Backlog.Key::of).distinct().toList());
        }
        List<Backlog.Fetched> fetched = new ArrayList<>();
        for (Backlog.Request request : dispatcher.orders()) {
            fetched.add(backlog.fetch(tx.session(), request, dispatcher::notHeld));
        }
        return fetched;
    }

    /** Learns what other nodes, operators or a failure of our own have done since the last commit. */
    private void catchUp(StoreTransaction tx, boolean newSession) throws SQLException {
        boolean afresh = outOfStep.getAndSet(false) || newSession;
        if (newSession || database.isShared()) {
            NodeLease.Standing standing = membership.standing(tx.session());
            intake.continueAt(standing.nextNumber());
            if (!standing.joined()) {
                if (hasJoined) {
                    LOG.warn("This node was silent for too long, and its messages were taken over. It joins again");
                    dispatcher.abort(null);
                }
                membership.join(tx);
                tx.afterCommit(() -> hasJoined = true);
                afresh = true;
            }
        }
        if (newSession) {
            knownIds.recover(tx.session());
        }
        if (afresh) {
            boolean probeNow = membership.notice(tx);
            backlog.releaseExcept(tx.session(), dispatcher.reset(Backlog.pausedReceivers(tx.session()), probeNow));
            dispatcher.expect(Backlog.available(tx.session()));
        }
    }

    private void announce(QueueEvent event) {
        try {
            listener.accept(event);
        } catch (RuntimeException | Error e) {
            LOG.warn("The queue's listener failed", e);
        }
    }

    /** The store could not be reached, so no part of a batch would fare better alone. */
    static final class Unreachable extends SQLException {
        private static final long serialVersionUID = 1L;

        Unreachable(Exception cause) {
            super(cause.getMessage(), cause);
        }
    }
}
