// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.store.Backlog;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.internal.queue.store.LaneKey;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a node knows of one receiver in one queue. Guarded by the dispatcher's lock. */
final class Lane {
    final Scheduler scheduler;
    final LaneKey key;
    final CircuitBreaker breaker = new CircuitBreaker();
    final List<ReadyList> lists = new ArrayList<>();
    int running;
    /** How many of the running calls have stalled. */
    int stalled;
    /** The elapsed time of its latest delivery. */
    long deliveredAt = Long.MIN_VALUE;
    /** How many workers it may have while they are scarce: one more than it had at its latest delivery. */
    int earned = 1;

    Lane(Scheduler scheduler, LaneKey key) {
        this.scheduler = scheduler;
        this.key = key;
        for (Priority rank : CopyRow.PRIORITIES) {
            lists.add(new ReadyList(this, new Backlog.Key(key, CopyState.READY, rank)));
            lists.add(new ReadyList(this, new Backlog.Key(key, CopyState.AGAIN, rank)));
        }
    }

    ReadyList list(CopyState state, Priority rank) {
        return lists.get(2 * CopyRow.code(rank) + (state == CopyState.READY ? 0 : 1));
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // only written under the dispatcher's lock
    void addStalled(int calls) {
        stalled += calls;
        scheduler.stalled += calls;
    }

    /** Whether there is nothing to remember about it. */
    boolean isIdle() {
        return running == 0
                && breaker.isClean()
                && lists.stream().allMatch(list -> !list.hasWork() && list.parked.isEmpty() && list.recentlyTaken == 0);
    }

    boolean hasWork() {
        for (ReadyList list : lists) {
            if (list.hasWork()) {
                return true;
            }
        }
        return false;
    }

    /** The list of this rank with the oldest copy that the breaker lets go, which may be a drained list; or null. */
    @Nullable
    ReadyList next(Priority rank, long now) {
        ReadyList fresh = list(CopyState.READY, rank);
        ReadyList again = list(CopyState.AGAIN, rank);
        boolean freshMayGo = fresh.hasWork() && breaker.admits(CopyState.READY, now);
        boolean againMayGo = again.hasWork() && breaker.admits(CopyState.AGAIN, now);
        if (freshMayGo && againMayGo) {
            return front(fresh) < front(again) ? fresh : again;
        }
        return freshMayGo ? fresh : againMayGo ? again : null;
    }

    /**
     * The list's first copy. While the receiver is down, retried copies take turns as probes, since the first may be
     * one that always fails.
     */
    ClaimedCopy choose(ReadyList list) {
        return breaker.isDown() && list.key.state() == CopyState.AGAIN
                ? Collections.min(list.claims.values(), Comparator.comparingLong(claim -> claim.row.changed()))
                : list.claims.firstEntry().getValue();
    }

    /**
     * The number of a list's first copy. A drained list counts as lowest: the copy that it waits for may be the oldest.
     */
    static long front(ReadyList list) {
        return list.isDrained() ? Long.MIN_VALUE : list.claims.firstKey();
    }
}
