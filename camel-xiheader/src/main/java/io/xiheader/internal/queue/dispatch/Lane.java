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
    final Scheduler schedule;
    final LaneKey key;
    final CircuitBreaker breaker = new CircuitBreaker();
    final List<ReadyList> shelves = new ArrayList<>();
    int running;
    /** How many workers it may have while they are scarce: one more than it had at its latest delivery. */
    int earned = 1;

    Lane(Scheduler schedule, LaneKey key) {
        this.schedule = schedule;
        this.key = key;
        for (Priority rank : CopyRow.PRIORITIES) {
            shelves.add(new ReadyList(this, new Backlog.Key(key, CopyState.READY, rank)));
            shelves.add(new ReadyList(this, new Backlog.Key(key, CopyState.AGAIN, rank)));
        }
    }

    ReadyList shelf(CopyState state, Priority rank) {
        return shelves.get(2 * CopyRow.code(rank) + (state == CopyState.READY ? 0 : 1));
    }

    /** Whether there is nothing to remember about it. */
    boolean isIdle() {
        return running == 0
                && breaker.isClean()
                && shelves.stream().allMatch(shelf -> !shelf.hasWork() && shelf.pace == 0);
    }

    boolean hasWork() {
        for (ReadyList shelf : shelves) {
            if (shelf.hasWork()) {
                return true;
            }
        }
        return false;
    }

    /** The shelf whose turn it is within this rank, which may be a starved one; null if nothing may go. */
    @Nullable
    ReadyList next(Priority rank, long now) {
        ReadyList fresh = shelf(CopyState.READY, rank);
        ReadyList again = shelf(CopyState.AGAIN, rank);
        boolean freshMayGo = fresh.hasWork() && breaker.admits(CopyState.READY, now);
        boolean againMayGo = again.hasWork() && breaker.admits(CopyState.AGAIN, now);
        if (freshMayGo && againMayGo) {
            return front(fresh) < front(again) ? fresh : again;
        }
        return freshMayGo ? fresh : againMayGo ? again : null;
    }

    /** The shelf's first ticket; but retried copies take turns as probes, since the first may be one that always fails. */
    ClaimedCopy choose(ReadyList shelf) {
        return breaker.isDown() && shelf.key.state() == CopyState.AGAIN
                ? Collections.min(shelf.tickets.values(), Comparator.comparingLong(ticket -> ticket.row.changed()))
                : shelf.tickets.firstEntry().getValue();
    }

    /** The number of a shelf's first copy. A starved shelf's is unknown, and may be the lowest of all. */
    static long front(ReadyList shelf) {
        return shelf.isStarved() ? Long.MIN_VALUE : shelf.tickets.firstKey();
    }
}
