// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.commit;

import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.dispatch.Dispatcher;
import io.xiheader.internal.queue.store.Backlog;
import io.xiheader.internal.queue.store.EncodedMessage;
import io.xiheader.internal.queue.store.KnownIds;
import io.xiheader.internal.queue.store.MessageInserter;
import io.xiheader.internal.queue.store.NodeLease;
import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.TransitionWriter;
import io.xiheader.internal.queue.store.admin.Deliveries;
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
 * One transaction of the engine. It writes the workers' results, other tasks and new messages, and reads the copies
 * that workers will need next. Only the thread that holds the {@link GroupCommitter}'s write lock runs it.
 */
public final class CommitCycle {
    private static final Logger LOG = LoggerFactory.getLogger(CommitCycle.class);

    private final Database database;
    private final Clock clock;
    private final Consumer<QueueEvent> listener;
    private final NodeLease lease;
    private final KnownIds knownIds;
    private final MessageInserter inserter;
    private final TransitionWriter transitions;
    private final Dispatcher dispatcher;
    private final Backlog backlog;

    private final AtomicBoolean reloadWanted = new AtomicBoolean();
    /** Null at the start and after a failure, when nothing in memory can be trusted to match the store. */
    private @Nullable SqlSession session;

    private boolean hasJoined;

    public CommitCycle(
            Database database,
            Clock clock,
            Consumer<QueueEvent> listener,
            NodeLease lease,
            KnownIds knownIds,
            MessageInserter inserter,
            Dispatcher dispatcher) {
        this.database = database;
        this.clock = clock;
        this.listener = listener;
        this.lease = lease;
        this.knownIds = knownIds;
        this.inserter = inserter;
        this.transitions = new TransitionWriter(inserter);
        this.dispatcher = dispatcher;
        this.backlog = new Backlog(database, lease.id());
    }

    /** Has the next commit rebuild the dispatcher's prefetch from the store. For any thread. */
    void requestReload() {
        reloadWanted.set(true);
    }

    boolean isReloadWanted() {
        return reloadWanted.get();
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
            inserter.saveNumbers(tx.session());
            fetched = fetch(tx);
            database.commit(tx.session());
        } catch (SQLException | RuntimeException | Error e) {
            database.disconnect(tx.session());
            throw e;
        }
        session = tx.session();
        tx.committed(this::announce);
        if (!allCounted) {
            requestReload();
        }

        dispatcher.committed(batch.transitions, fetched, tx);
        batch.jobs.forEach(CommitJob::committed);
    }

    Acceptance accept(StoreTransaction tx, EncodedMessage message) throws SQLException {
        return inserter.accept(tx, message);
    }

    public void close() {
        if (session != null) {
            database.disconnect(session);
            session = null;
        }
    }

    /**
     * Writes the batch, and whatever arrives meanwhile, which saves that a commit of its own. Returns false if a
     * transition did not apply, so that the dispatcher no longer matches the store.
     */
    private boolean apply(StoreTransaction tx, CommitBatch batch) throws SQLException {
        boolean allCounted = true;
        int jobsDone = 0;
        int transitionsDone = 0;
        do {
            allCounted &= transitions.apply(tx, batch.transitions.subList(transitionsDone, batch.transitions.size()));
            List<CommitJob<?>> jobs = batch.jobs.subList(jobsDone, batch.jobs.size());
            List<KnownIds.Request> requests = new ArrayList<>(jobs.size());
            for (CommitJob<?> job : jobs) {
                if (job.request != null) {
                    requests.add(job.request);
                }
            }
            knownIds.load(tx, requests);
            for (CommitJob<?> job : jobs) {
                job.run(tx);
            }
            jobsDone = batch.jobs.size();
            transitionsDone = batch.transitions.size();
        } while (batch.topUp());
        return allCounted;
    }

    private List<Backlog.Fetched> fetch(StoreTransaction tx) throws SQLException {
        if (database.isShared() && !tx.ready().isEmpty()) {
            dispatcher.expect(
                    tx.ready().stream().map(Backlog.Key::of).distinct().toList());
        }
        List<Backlog.Fetched> fetched = new ArrayList<>();
        for (Backlog.Request request : dispatcher.requests()) {
            fetched.add(backlog.fetch(tx.session(), request, dispatcher::notHeld));
        }
        return fetched;
    }

    /** Learns what other nodes, operators or a failure of our own have done since the last commit. */
    private void catchUp(StoreTransaction tx, boolean newSession) throws SQLException {
        boolean reload = reloadWanted.getAndSet(false) || newSession;
        if (newSession || database.isShared()) {
            NodeLease.Standing standing = lease.standing(tx.session());
            inserter.continueAt(standing.nextNumber());
            if (!standing.joined()) {
                if (hasJoined) {
                    LOG.warn("This node was silent for too long, and its messages were taken over. It joins again");
                    dispatcher.abort(null);
                }
                lease.join(tx);
                tx.afterCommit(() -> hasJoined = true);
                reload = true;
            }
        }
        if (newSession) {
            knownIds.recover(tx.session());
        }
        if (reload) {
            boolean probeNow = lease.notice(tx);
            backlog.releaseExcept(tx.session(), dispatcher.reset(Backlog.pausedReceivers(tx.session()), probeNow));
            dispatcher.expect(Backlog.available(tx.session()));
            if (probeNow) {
                // An operator who has cancelled a copy must learn that its attempt is under way, however young it is.
                Deliveries.replace(tx.session(), lease.id(), dispatcher.underWay(true, tx.now()));
            }
        }
    }

    private void announce(QueueEvent event) {
        try {
            listener.accept(event);
        } catch (RuntimeException | Error e) {
            LOG.warn("The queue's listener failed", e);
        }
    }

    /** The store could not be reached, so it is no use to try the parts of the batch one by one. */
    static final class Unreachable extends SQLException {
        private static final long serialVersionUID = 1L;

        Unreachable(Exception cause) {
            super(cause.getMessage(), cause);
        }
    }
}
