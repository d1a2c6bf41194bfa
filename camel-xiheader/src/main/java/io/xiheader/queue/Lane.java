// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import io.xiheader.header.Priority;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a node knows of one receiver in one queue. Guarded by the dispatcher's lock. */
final class Lane {
    final Schedule schedule;
    final LaneKey key;
    final Breaker breaker = new Breaker();
    final List<Shelf> shelves = new ArrayList<>();
    int running;
    /** How many workers it may have while they are scarce: one more than it had at its latest delivery. */
    int earned = 1;

    Lane(Schedule schedule, LaneKey key) {
        this.schedule = schedule;
        this.key = key;
        for (Priority rank : Row.PRIORITIES) {
            shelves.add(new Shelf(this, new Backlog.Key(key, State.READY, rank)));
            shelves.add(new Shelf(this, new Backlog.Key(key, State.AGAIN, rank)));
        }
    }

    Shelf shelf(State state, Priority rank) {
        return shelves.get(2 * Row.code(rank) + (state == State.READY ? 0 : 1));
    }

    /** Whether there is nothing to remember about it. */
    boolean isIdle() {
        return running == 0
                && breaker.isClean()
                && shelves.stream().allMatch(shelf -> !shelf.hasWork() && shelf.pace == 0);
    }

    boolean hasWork() {
        for (Shelf shelf : shelves) {
            if (shelf.hasWork()) {
                return true;
            }
        }
        return false;
    }

    /** The shelf whose turn it is within this rank, which may be a starved one; null if nothing may go. */
    @Nullable
    Shelf next(Priority rank, long now) {
        Shelf fresh = shelf(State.READY, rank);
        Shelf again = shelf(State.AGAIN, rank);
        boolean freshMayGo = fresh.hasWork() && breaker.admits(State.READY, now);
        boolean againMayGo = again.hasWork() && breaker.admits(State.AGAIN, now);
        if (freshMayGo && againMayGo) {
            return front(fresh) < front(again) ? fresh : again;
        }
        return freshMayGo ? fresh : againMayGo ? again : null;
    }

    /** The shelf's first ticket; but retried copies take turns as probes, since the first may be one that always fails. */
    Ticket choose(Shelf shelf) {
        return breaker.isDown() && shelf.key.state() == State.AGAIN
                ? Collections.min(shelf.tickets.values(), Comparator.comparingLong(ticket -> ticket.row.changed()))
                : shelf.tickets.firstEntry().getValue();
    }

    /** The number of a shelf's first copy. A starved shelf's is unknown, and may be the lowest of all. */
    static long front(Shelf shelf) {
        return shelf.isStarved() ? Long.MIN_VALUE : shelf.tickets.firstKey();
    }
}
