// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.internal.queue.Acceptance;
import io.xiheader.queue.QueueException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * How a running node writes to its store. The workers, the housekeeping and the operator know only this, so a database
 * can have a write path of its own. An implementation also feeds the dispatcher: it fetches the copies that the
 * dispatcher asks for, and tells it what each commit has changed. Thread-safe.
 */
public interface WritePath extends Transactor {
    /**
     * Stores the message if its id is free, and returns once the answer is on disk.
     *
     * @throws QueueException if it is refused, or it is unknown whether it was stored
     */
    Acceptance accept(EncodedMessage message);

    /** Has a worker's transition committed, however long the store is away. Does not wait. */
    void submit(Transition transition);

    /**
     * For work that takes turns with the filling of the dispatcher: the lease, and the ends of copies that it may hold.
     * Deliveries wait for such work, so it must be short.
     */
    Transactor dispatching();

    /** Has small work of that kind committed soon, without waiting. */
    <T> CompletableFuture<T> post(Work<T> work);

    /** Has the copies that the dispatcher asks for fetched soon. Never blocks. */
    void hurry();

    /** Has all that the dispatcher holds read from the store again, soon. Never blocks. */
    void reload();

    /** Does on this thread what has been asked for so far. */
    void flush();

    /** Why the latest write failed; null if it did not. */
    @Nullable
    String problem();

    /** Whether the store failed a moment ago, so that trying it again can wait. */
    boolean isResting();

    /** The jobs of the writer threads, by their names. Each runs until {@link #close}. */
    Map<String, Runnable> writers();

    /** Commits what is waiting and then the last work, if any, and refuses all that comes later. */
    void close(@Nullable Work<?> last);
}
