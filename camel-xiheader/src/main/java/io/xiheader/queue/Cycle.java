// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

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
 * that has the {@link Committer}'s turn runs it.
 */
final class Cycle {
    private static final Logger LOG = LoggerFactory.getLogger(Cycle.class);

    private final Database database;
    private final Clock clock;
    private final Consumer<QueueEvent> listener;
    private final Membership membership;
    private final KnownIds knownIds;
    private final Intake intake;
    private final Verdicts verdicts;
    private final Dispatcher dispatcher;
    private final Supplies supplies;

    private final AtomicBoolean outOfStep = new AtomicBoolean();
    /** Null at the start and after a failure, when nothing in memory can be trusted to match the store. */
    private @Nullable Session session;

    private boolean hasJoined;

    Cycle(
            Database database,
            EngineOptions options,
            Membership membership,
            KnownIds knownIds,
            Intake intake,
            Dispatcher dispatcher) {
        this.database = database;
        this.clock = options.clock;
        this.listener = options.listener;
        this.membership = membership;
        this.knownIds = knownIds;
        this.intake = intake;
        this.verdicts = new Verdicts(intake);
        this.dispatcher = dispatcher;
        this.supplies = new Supplies(database.isShared(), membership.id, dispatcher);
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
    void run(Batch batch) throws SQLException {
        Session used = session;
        session = null;
        Transaction tx;
        try {
            tx = new Transaction(database.beginOn(used), clock.millis());
        } catch (SQLException | QueueException e) {
            throw new Unreachable(e);
        }
        List<Dispatcher.Supply> fetched;
        boolean allCounted;
        try {
            catchUp(tx, tx.session != used);
            allCounted = apply(tx, batch);
            tx.settle();
            intake.saveNumbers(tx.session);
            fetched = supplies.fetch(tx);
            database.commit(tx.session);
        } catch (SQLException | RuntimeException | Error e) {
            database.disconnect(tx.session);
            throw e;
        }
        session = tx.session;
        tx.afterCommit.forEach(Runnable::run);
        if (!allCounted) {
            markOutOfStep();
        }
        tx.events.forEach(this::announce);
        dispatcher.committed(batch.verdicts, fetched, tx);
        batch.jobs.forEach(Job::committed);
    }

    void close() {
        if (session != null) {
            database.disconnect(session);
            session = null;
        }
    }

    /** Takes in latecomers for as long as there are any: they cost far less now than in a commit of their own. */
    private boolean apply(Transaction tx, Batch batch) throws SQLException {
        boolean allCounted = true;
        int jobsDone = 0;
        int verdictsDone = 0;
        do {
            allCounted &= verdicts.apply(tx, batch.verdicts.subList(verdictsDone, batch.verdicts.size()));
            List<Job.Arrival> arrivals = new ArrayList<>();
            for (Job<?> job : batch.jobs.subList(jobsDone, batch.jobs.size())) {
                if (job instanceof Job.Task<?> task) {
                    task.run(tx);
                } else {
                    arrivals.add((Job.Arrival) job);
                }
            }
            intake.accept(tx, arrivals);
            jobsDone = batch.jobs.size();
            verdictsDone = batch.verdicts.size();
        } while (batch.topUp());
        return allCounted;
    }

    /** Learns what other nodes, operators or a failure of our own have done since the last commit. */
    private void catchUp(Transaction tx, boolean newSession) throws SQLException {
        boolean afresh = outOfStep.getAndSet(false) || newSession;
        if (newSession || database.isShared()) {
            String sql = "SELECT next_number, (SELECT count(*) FROM xi_node WHERE node = ?) FROM xi_store";
            long[] store = tx.session
                    .query(sql, row -> new long[] {row.getLong(1), row.getLong(2)}, membership.id)
                    .get(0);
            intake.continueAt(store[0]);
            if (store[1] == 0) {
                if (hasJoined) {
                    LOG.warn("This node was silent for too long, and its messages were taken over. It joins again");
                    dispatcher.abort(null);
                }
                membership.join(tx);
                tx.afterCommit.add(() -> hasJoined = true);
                afresh = true;
            }
        }
        if (newSession) {
            knownIds.recover(tx.session);
        }
        if (afresh) {
            supplies.startAfresh(tx.session, membership.notice(tx));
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
