// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.commit;

import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.store.EncodedMessage;
import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.Transactor;
import io.xiheader.queue.QueueException;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Something that waits for the next commit. Its answer is worked out in the transaction, and given after it. */
abstract class CommitJob<T> {
    final CompletableFuture<T> done = new CompletableFuture<>();

    private @Nullable T answer;
    private @Nullable QueueException refusal;

    /** Roughly how many bytes it writes. */
    abstract int size();

    final void answer(T value) {
        answer = value;
        refusal = null;
    }

    final void refuse(QueueException reason) {
        refusal = reason;
    }

    final void committed() {
        if (refusal == null) {
            done.complete(answer);
        } else {
            done.completeExceptionally(refusal);
        }
    }

    /** A message that a sender wants accepted. */
    static final class Arrival extends CommitJob<Acceptance> {
        final EncodedMessage message;

        Arrival(EncodedMessage message) {
            this.message = message;
        }

        @Override
        int size() {
            return message.size();
        }
    }

    /** Any other work. */
    static final class Task<T> extends CommitJob<T> {
        private final Transactor.Work<T> work;
        private final int size;

        Task(Transactor.Work<T> work, int size) {
            this.work = work;
            this.size = size;
        }

        @Override
        int size() {
            return size;
        }

        void run(StoreTransaction tx) throws SQLException {
            answer(work.run(tx));
        }
    }
}
