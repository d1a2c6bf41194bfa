// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.commit;

import io.xiheader.internal.queue.dispatch.Dispatcher;
import io.xiheader.internal.queue.store.Backlog;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.internal.queue.store.NodeLease;
import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.TransitionWriter;
import io.xiheader.internal.queue.store.WriteConnection;
import io.xiheader.internal.queue.store.admin.Deliveries;
import io.xiheader.internal.queue.store.jdbc.Answer;
import io.xiheader.internal.queue.store.jdbc.PostgresLocks;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The transaction that feeds the dispatcher. It writes the workers' results and the jobs, and fetches the copies that
 * workers will need next. On SQLite all of a node's writes are among its jobs.
 */
final class CommitCycle implements Cycle {
    private static final Logger LOG = LoggerFactory.getLogger(CommitCycle.class);

    private final WriteParts parts;
    private final boolean shared;
    private final NodeLease lease;
    private final Dispatcher dispatcher;
    private final TransitionWriter transitions;
    private final Backlog backlog;
    private final WriteConnection connection;
    private final AtomicBoolean reloadWanted = new AtomicBoolean();
    private boolean hasJoined;

    CommitCycle(WriteParts parts) {
        this.parts = parts;
        this.shared = parts.database.isShared();
        this.lease = parts.lease;
        this.dispatcher = parts.dispatcher;
        this.transitions = new TransitionWriter(parts.inserter);
        this.backlog = new Backlog(parts.database, lease.id());
        this.connection = new WriteConnection(parts.database);
    }

    @Override
    public void requestReload() {
        reloadWanted.set(true);
    }

    @Override
    public boolean isReloadWanted() {
        return reloadWanted.get();
    }

    @Override
    public void run(CommitBatch batch) throws SQLException {
        Written written = connection.run((session, afresh) -> {
            StoreTransaction tx = new StoreTransaction(session, parts.clock.millis());
            if (shared) {
                PostgresLocks.awaitEarlier(session, lease.id());
            }
            boolean inStep = !afresh && !reloadWanted.get() && lease.hasLease();
            Answer<CopyRow> present = transitions.prepare(tx, batch.transitions, inStep);
            catchUp(tx, afresh);
            boolean allCounted = transitions.apply(tx, batch.transitions, present);
            allCounted &= runJobs(tx, batch);
            tx.settle();
            return new Written(tx, fetch(tx), allCounted);
        });
        written.tx.committed(parts.announcer);
        if (!written.allCounted) {
            requestReload();
        }
        dispatcher.committed(batch.transitions, written.fetched.get(), written.tx);
        if (shared) {
            parts.fetchReady(written.tx);
        }
        parts.gate.open();
    }

    @Override
    public void close() {
        connection.close();
    }

    /**
     * Runs the jobs. On SQLite it also writes whatever arrives meanwhile, which saves that a commit of its own. Returns
     * false if a transition among that did not apply.
     */
    private boolean runJobs(StoreTransaction tx, CommitBatch batch) throws SQLException {
        boolean allCounted = true;
        int jobsDone = 0;
        while (true) {
            List<CommitJob<?>> jobs = batch.jobs.subList(jobsDone, batch.jobs.size());
            if (!shared) {
                parts.inserter.prepare(tx, CommitJob.messagesOf(jobs));
            }
            for (CommitJob<?> job : jobs) {
                job.run(tx);
            }
            jobsDone = batch.jobs.size();
            int transitionsDone = batch.transitions.size();
            if (shared || !batch.topUp()) {
                return allCounted;
            }
            allCounted &= transitions.apply(tx, batch.transitions.subList(transitionsDone, batch.transitions.size()));
        }
    }

    private Supplier<List<Backlog.Fetched>> fetch(StoreTransaction tx) throws SQLException {
        if (shared) {
            dispatcher.expect(Stream.concat(tx.ready().stream().map(Backlog.Key::of), tx.vacated().stream())
                    .distinct()
                    .toList());
        }
        return backlog.fetch(tx, dispatcher.requests(), dispatcher::notHeld);
    }

    /** Learns what other nodes, operators or a failure of our own have done since the last commit. */
    private void catchUp(StoreTransaction tx, boolean afresh) throws SQLException {
        boolean reload = reloadWanted.getAndSet(false) || afresh;
        if ((afresh || shared) && lease.askIfJoined(tx.session()).get().isEmpty()) {
            if (hasJoined) {
                LOG.warn("This node was silent for too long, and its messages were taken over. It joins again");
                dispatcher.abort(null);
            }
            lease.join(tx);
            tx.afterCommit(() -> hasJoined = true);
            reload = true;
        }
        if (afresh) {
            parts.inserter.numbers().recover(tx.session());
            parts.knownIds.recover(tx.session());
        }
        if (reload) {
            parts.gate.close();
            parts.inserter.numbers().catchUp(tx.session());
            boolean probeNow = lease.notice(tx);
            Set<Long> taken = dispatcher.reset(Backlog.pausedReceivers(tx.session()), probeNow);
            dispatcher.expect(backlog.availableOrOwn(tx.session()));
            backlog.releaseExcept(tx.session(), taken);
            if (probeNow) {
                // An operator who has cancelled a copy must learn that its attempt is under way, however young it is.
                Deliveries.replace(tx.session(), lease.id(), dispatcher.underWay(true, tx.now()));
            }
        }
    }

    /** {@code allCounted} is false if a transition did not apply, so that the dispatcher no longer matches the store. */
    private record Written(StoreTransaction tx, Supplier<List<Backlog.Fetched>> fetched, boolean allCounted) {}
}
