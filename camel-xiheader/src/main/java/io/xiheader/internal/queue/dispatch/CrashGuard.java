// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import io.xiheader.internal.queue.store.admin.Deliveries;
import io.xiheader.internal.queue.store.jdbc.Database;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Finds the copy that crashes the process each time it is attempted. Normally nothing is written ahead of an attempt.
 * After a node has died, the next attempts are recorded first, so that the next start knows which were under way. A copy
 * that was under way at two such crashes is attempted alone, which clears its neighbours. Thread-safe.
 */
public final class CrashGuard {
    /** After so many recorded crashes a copy is given up. The last two were with no other attempt beside it. */
    static final int MAX_CRASHES = 4;

    private static final int SUSPECT = 2;
    /** A culprit was at the front of its backlog. If it comes later than this, it is nearer after the next crash. */
    private static final int RECORDED_ATTEMPTS = 200;

    private static final long POLL_MILLIS = 50;

    private final Database database;
    private final InstantSource elapsed;
    private final DeliveryRecorder recorder;
    private final AtomicInteger toRecord = new AtomicInteger();
    /** Suspects queue here first, so that at most one of them is ahead of an ordinary attempt. */
    private final Lock suspects = new ReentrantLock(true);

    private final Lock entrance = new ReentrantLock(true);
    /** The recorded attempts that are under way. Guarded by this. */
    private final Set<ClaimedCopy> begun = new HashSet<>();

    public CrashGuard(Database database, InstantSource elapsed, DeliveryRecorder recorder) {
        this.database = database;
        this.elapsed = elapsed;
        this.recorder = recorder;
    }

    /** Has the next attempts recorded, if another node has died or is about to be taken for dead. */
    public void lookForDeadNodes(long ownNode) {
        if (database.read(session -> Deliveries.hasDeadNode(session, database, ownNode))) {
            toRecord.set(RECORDED_ATTEMPTS);
        }
    }

    /** Returns once the attempt may begin; or false if the copy has crashed the process too often. */
    boolean admit(ClaimedCopy claim) throws InterruptedException {
        if (toRecord.get() <= 0) {
            return true;
        }
        toRecord.decrementAndGet();
        claim.crashes = database.read(session -> Deliveries.crashes(session, claim.row));
        if (claim.crashes >= MAX_CRASHES) {
            return false;
        }
        if (claim.crashes < SUSPECT) {
            enter(claim);
        } else {
            suspects.lockInterruptibly();
            try {
                toRecord.set(RECORDED_ATTEMPTS); // no attempt may slip past while it runs
                enter(claim);
            } finally {
                suspects.unlock();
            }
        }
        recorder.write();
        return true;
    }

    void leave(ClaimedCopy claim) {
        if (claim.recordedAt != ClaimedCopy.NOT_RECORDED) {
            synchronized (this) {
                begun.remove(claim);
                notifyAll();
            }
        }
    }

    private void enter(ClaimedCopy claim) throws InterruptedException {
        entrance.lockInterruptibly();
        try {
            synchronized (this) {
                while (mustWait(claim)) {
                    wait(POLL_MILLIS);
                }
                claim.recordedAt = elapsed.millis();
                begun.add(claim);
            }
        } finally {
            entrance.unlock();
        }
    }

    /** Nobody waits for a call that hangs. */
    private boolean mustWait(ClaimedCopy claim) {
        long now = elapsed.millis();
        return begun.stream()
                .filter(other -> now - other.recordedAt < Deliveries.HANGING_MILLIS)
                .anyMatch(other -> claim.crashes >= SUSPECT || other.crashes >= SUSPECT);
    }
}
