// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.commit;

import java.util.concurrent.Semaphore;

/**
 * Keeps a reload apart from the accepting transactions that hand new copies to this node's own workers. A reload gives up
 * all claims that the dispatcher does not hold, and it learns of those copies only after their commit.
 */
final class HandOverGate {
    private final Semaphore turn = new Semaphore(1);
    /** Guarded by the write lock of the commits that reload. */
    private boolean closed;

    /** It never waits. If it returns true, the caller must {@link #leave}. */
    boolean tryEnter() {
        return !turn.hasQueuedThreads() && turn.tryAcquire();
    }

    void leave() {
        turn.release();
    }

    /** Waits for a transaction that has entered, and lets no other in until {@link #open}. */
    void close() {
        if (!closed) {
            turn.acquireUninterruptibly();
            closed = true;
        }
    }

    void open() {
        if (closed) {
            closed = false;
            turn.release();
        }
    }
}
