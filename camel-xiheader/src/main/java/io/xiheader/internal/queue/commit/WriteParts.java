// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.commit;

import io.xiheader.internal.queue.dispatch.Dispatcher;
import io.xiheader.internal.queue.store.Backlog;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.internal.queue.store.KnownIds;
import io.xiheader.internal.queue.store.MessageInserter;
import io.xiheader.internal.queue.store.NodeLease;
import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.WritePath;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.queue.QueueEvent;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** What a node's write path works with. */
public final class WriteParts {
    final Database database;
    final Clock clock;
    final Announcer announcer;
    final NodeLease lease;
    final KnownIds knownIds;
    final MessageInserter inserter;
    final Dispatcher dispatcher;
    final HandOverGate gate = new HandOverGate();
    private final WritePath path;

    public WriteParts(
            Database database,
            Clock clock,
            Consumer<QueueEvent> listener,
            NodeLease lease,
            KnownIds knownIds,
            MessageInserter inserter,
            Dispatcher dispatcher) {
        this.database = database;
        this.clock = clock;
        this.announcer = new Announcer(listener);
        this.lease = lease;
        this.knownIds = knownIds;
        this.inserter = inserter;
        this.dispatcher = dispatcher;
        this.path = database.isShared() ? new ParallelWritePath(this) : new GroupCommitter(this, new CommitCycle(this));
    }

    /** The write path that suits the database. */
    public WritePath writePath() {
        return path;
    }

    /** Has the copies fetched that a transaction on a shared store has made ready, and not claimed. */
    void fetchReady(StoreTransaction tx) {
        if (tx.ready().isEmpty()) {
            return;
        }
        Set<Long> unclaimed = Set.copyOf(
                dispatcher.notHeld(tx.ready().stream().map(CopyRow::number).toList()));
        List<Backlog.Key> lists = tx.ready().stream()
                .filter(row -> row.owner() == 0 && unclaimed.contains(row.number()))
                .map(Backlog.Key::of)
                .distinct()
                .toList();
        if (dispatcher.expect(lists)) {
            path.hurry();
        }
    }
}
