// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.commit;

import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.WriteConnection;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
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
        StoreTransaction committed = connection.run(
                (session, afresh) -> {
                    StoreTransaction tx = new StoreTransaction(session, parts.clock.millis());
                    prepare(tx, batch, afresh);
                    for (CommitJob<?> job : batch.jobs) {
                        job.run(tx);
                    }
                    tx.settle();
                    return tx;
                },
                session -> commit(session, batch));
        committed.committed(parts.announcer);
        parts.dispatcher.committed(List.of(), List.of(), committed);
        parts.fetchReady(committed);
    }

    /** Runs first in each try. */
    void prepare(StoreTransaction tx, CommitBatch batch, boolean afresh) throws SQLException {
        tx.session().awaitAnswers(); // a dead connection must show before the commit is sent
    }

    void commit(SqlSession session, CommitBatch batch) throws SQLException {
        parts.database.commit(session);
    }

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
