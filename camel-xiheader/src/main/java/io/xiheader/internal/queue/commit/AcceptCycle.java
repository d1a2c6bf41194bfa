// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.commit;

import io.xiheader.internal.queue.store.Backlog;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.jdbc.PostgresLocks;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The transaction that accepts messages on a shared store. A copy that this node's workers are about to need is inserted as
 * claimed, and handed over after the commit. That saves updating its row, and reading its documents back.
 */
final class AcceptCycle extends JobCycle {
    private final WriteParts parts;
    /** Whether a commit whose fate is unknown may have left claims that the dispatcher does not hold. */
    private boolean inDoubt;

    private boolean handingOver;

    AcceptCycle(WriteParts parts) {
        super(parts);
        this.parts = parts;
    }

    @Override
    public void run(CommitBatch batch) throws SQLException {
        boolean wasInDoubt = inDoubt;
        handingOver = !inDoubt && parts.lease.hasLease() && parts.gate.tryEnter();
        inDoubt |= handingOver;
        try {
            super.run(batch);
        } finally {
            if (handingOver) {
                parts.gate.leave();
            }
        }
        inDoubt = false;
        if (wasInDoubt) {
            parts.writePath().reload();
        }
    }

    @Override
    void begin(StoreTransaction tx) throws SQLException {
        // Once this has been granted, a doubtful transaction has ended, and a reload sees what it has left.
        PostgresLocks.awaitEarlier(tx.session(), -parts.lease.id());
        if (handingOver) {
            tx.claimNewCopies(whileThereIsRoom());
        }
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
