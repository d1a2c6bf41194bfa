// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Something that waits for the next commit. Its answer is worked out in the transaction, and given after it. */
abstract class Job<T> {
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
    static final class Arrival extends Job<Acceptance> {
        final Parcel parcel;

        Arrival(Parcel parcel) {
            this.parcel = parcel;
        }

        @Override
        int size() {
            return parcel.size();
        }
    }

    /** Any other work. */
    static final class Task<T> extends Job<T> {
        private final Writes.Work<T> work;
        private final int size;

        Task(Writes.Work<T> work, int size) {
            this.work = work;
            this.size = size;
        }

        @Override
        int size() {
            return size;
        }

        void run(Transaction tx) throws SQLException {
            answer(work.run(tx));
        }
    }
}
