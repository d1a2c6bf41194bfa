// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.commit;

import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.WriteConnection;
import java.sql.SQLException;
import java.util.List;

/** A transaction on a shared store that only runs jobs. It keeps nothing in memory that a failure could outdate. */
class JobCycle implements Cycle {
    private final WriteParts parts;
    private final WriteConnection connection;

    JobCycle(WriteParts parts) {
        this.parts = parts;
        this.connection = new WriteConnection(parts.database);
    }

    @Override
    public void run(CommitBatch batch) throws SQLException {
        StoreTransaction committed = connection.run((session, afresh) -> {
            StoreTransaction tx = new StoreTransaction(session, parts.clock.millis());
            begin(tx);
            parts.inserter.prepare(tx, CommitJob.messagesOf(batch.jobs));
            session.awaitAnswers(); // a dead connection must show before the commit is sent
            for (CommitJob<?> job : batch.jobs) {
                job.run(tx);
            }
            tx.settle();
            return tx;
        });
        committed.committed(parts.announcer);
        parts.dispatcher.committed(List.of(), List.of(), committed);
        parts.fetchReady(committed);
    }

    /** Runs first in each try, and must not wait for an answer. */
    void begin(StoreTransaction tx) throws SQLException {}

    @Override
    public void requestReload() {}

    @Override
    public boolean isReloadWanted() {
        return false;
    }

    @Override
    public void close() {
        connection.close();
    }
}
