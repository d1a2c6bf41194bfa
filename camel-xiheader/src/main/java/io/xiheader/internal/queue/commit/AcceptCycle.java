// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.commit;

import io.xiheader.internal.queue.store.Backlog;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.internal.queue.store.EncodedMessage;
import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.jdbc.PostgresLocks;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The transaction that accepts messages on a shared store. A copy that this node's workers are about to need is inserted as
 * claimed, and handed over after the commit. That saves updating its row, and reading its documents back.
 */
final class AcceptCycle extends JobCycle {
    private final WriteParts parts;
    private final HeadStart headStart;
    /** Whether a commit whose fate is unknown may have left claims that the dispatcher does not hold. */
    private boolean inDoubt;

    private boolean handingOver;
    private boolean mustReload;

    AcceptCycle(WriteParts parts) {
        super(parts);
        this.parts = parts;
        this.headStart = new HeadStart(parts);
    }

    @Override
    public void run(CommitBatch batch) throws SQLException {
        mustReload = inDoubt;
        handingOver = !inDoubt && parts.lease.hasLease() && parts.gate.tryEnter();
        inDoubt |= handingOver;
        try {
            super.run(batch);
        } catch (SQLException | RuntimeException | Error e) {
            headStart.giveUp();
            throw e;
        } finally {
            if (handingOver) {
                parts.gate.leave();
            }
        }
        inDoubt = false;
        if (mustReload) {
            parts.writePath().reload();
        }
    }

    @Override
    public boolean isOpen() {
        return headStart.isOpen();
    }

    @Override
    void prepare(StoreTransaction tx, CommitBatch batch, boolean afresh) throws SQLException {
        mustReload |= afresh && headStart.giveUp();
        List<EncodedMessage> messages = CommitJob.messagesOf(batch.jobs);
        if (!headStart.prepare(tx, messages)) {
            // Once this has been granted, a doubtful transaction has ended, and a reload sees what it has left.
            PostgresLocks.awaitEarlier(tx.session(), -parts.lease.id());
            parts.inserter.prepare(tx, messages);
            super.prepare(tx, batch, afresh);
        }
        if (handingOver) {
            tx.claimNewCopies(whileThereIsRoom());
        }
    }

    @Override
    void commit(SqlSession session, CommitBatch batch) throws SQLException {
        headStart.commit(session, batch);
    }

    private UnaryOperator<CopyRow> whileThereIsRoom() {
        Map<Backlog.Key, Integer> room = new HashMap<>();
        return row -> {
            Backlog.Key list = Backlog.Key.of(row);
            int left = room.computeIfAbsent(list, parts.dispatcher::roomForNew);
            room.put(list, left - 1);
            return left > 0 ? row.claimedBy(parts.lease.id()) : row;
        };
    }
}
