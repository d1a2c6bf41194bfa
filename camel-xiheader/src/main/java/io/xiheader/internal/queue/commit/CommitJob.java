// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.commit;

import io.xiheader.internal.queue.store.KnownIds;
import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.Transactor;
import io.xiheader.queue.QueueException;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Work that waits for the next commit. Its answer is worked out in the transaction, and given after it. */
final class CommitJob<T> {
    final CompletableFuture<T> done = new CompletableFuture<>();
    /** Roughly how many bytes it writes. */
    final int size;
    /** The id that it asks for, if it accepts a message. The ids of a whole batch are read in one query. */
    final KnownIds.@Nullable Request request;

    private final Transactor.Work<T> work;
    private @Nullable T answer;
    private @Nullable QueueException refusal;

    CommitJob(Transactor.Work<T> work, int size, KnownIds.@Nullable Request request) {
        this.work = work;
        this.size = size;
        this.request = request;
    }

    void run(StoreTransaction tx) throws SQLException {
        try {
            refusal = null;
            answer = work.run(tx);
        } catch (QueueException e) {
            // A message is refused before anything of it is written. Other work may be half done.
            if (request == null) {
                throw e;
            }
            refusal = e;
        }
    }

    void committed() {
        if (refusal == null) {
            done.complete(answer);
        } else {
            done.completeExceptionally(refusal);
        }
    }
}
