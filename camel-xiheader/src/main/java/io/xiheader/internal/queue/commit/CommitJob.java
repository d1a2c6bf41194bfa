// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.commit;

import io.xiheader.internal.queue.store.EncodedMessage;
import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.Transactor;
import io.xiheader.queue.QueueException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Work that waits for the next commit. Its answer is worked out in the transaction, and given after it. */
final class CommitJob<T> {
    final CompletableFuture<T> done = new CompletableFuture<>();
    final long arrivedAt = System.nanoTime();
    /** Roughly how many bytes it writes. */
    final int size;
    /** The message that it accepts, if any. What all of a batch's messages need is read at once. */
    private final @Nullable EncodedMessage message;

    private final Transactor.Work<T> work;
    private @Nullable T answer;
    private @Nullable QueueException refusal;

    CommitJob(Transactor.Work<T> work, int size, @Nullable EncodedMessage message) {
        this.work = work;
        this.size = size;
        this.message = message;
    }

    static List<EncodedMessage> messagesOf(List<CommitJob<?>> jobs) {
        List<EncodedMessage> messages = new ArrayList<>(jobs.size());
        for (CommitJob<?> job : jobs) {
            if (job.message != null) {
                messages.add(job.message);
            }
        }
        return messages;
    }

    void run(StoreTransaction tx) throws SQLException {
        try {
            refusal = null;
            answer = work.run(tx);
        } catch (QueueException e) {
            // A message is refused before anything of it is written. Other work may be half done.
            if (message == null) {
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
