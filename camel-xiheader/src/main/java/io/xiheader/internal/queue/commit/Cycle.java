// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.commit;

import io.xiheader.internal.queue.store.WriteConnection;
import java.sql.SQLException;

/** The transactions of one {@link GroupCommitter}. Only the thread that holds its write lock runs them. */
interface Cycle {
    /**
     * Commits all of the batch, or throws.
     *
     * @throws WriteConnection.Unreachable if the store gave no answer
     */
    void run(CommitBatch batch) throws SQLException;

    /** Has the next commit rebuild from the store whatever it keeps in memory. For any thread. */
    void requestReload();

    boolean isReloadWanted();

    /** Whether it has begun a transaction for work to come, which an empty batch must end if none does. For any thread. */
    default boolean isOpen() {
        return false;
    }

    void close();
}
