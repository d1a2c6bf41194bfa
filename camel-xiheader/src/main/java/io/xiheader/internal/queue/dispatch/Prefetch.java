// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import io.xiheader.internal.queue.store.Backlog;
import io.xiheader.internal.queue.store.CopyBytes;
import io.xiheader.internal.queue.store.CopyRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The copies that a node holds in memory, on the shelves of all its queues. It is bounded whatever the backlog, and can
 * be dropped at any time, since the store is the truth. Guarded by the dispatcher's lock.
 */
final class Prefetch {
    private static final int SHELF = 256;
    private static final int SHELF_WHILE_DOWN = 16;
    private static final int MAX_CLAIMS = 64;
    private static final long BODY_BUDGET = 16 << 20;

    final Map<String, Scheduler> schedules = new HashMap<>();
    final Map<Long, ClaimedCopy> held = new HashMap<>();

    /** How many of the held copies workers have taken. */
    int taken;

    private final boolean shared;
    private final Set<ReadyList> hungry = new LinkedHashSet<>();
    private Set<String> paused = Set.of();
    private long bodyBytes;

    Prefetch(boolean shared) {
        this.shared = shared;
    }

    /** Drops all that no worker has taken. */
    void reset(Set<String> pausedReceivers) {
        paused = pausedReceivers;
        hungry.clear();
        List.copyOf(held.values()).stream().filter(ticket -> !ticket.taken).forEach(this::remove);
        for (Scheduler schedule : schedules.values()) {
            schedule.inStep = true;
            schedule.lanes.values().forEach(lane -> lane.shelves.forEach(shelf -> shelf.more = false));
        }
    }

    /** Notes that the store has copies for this shelf. */
    void expect(Backlog.Key key) {
        ReadyList shelf = shelf(key);
        if (shelf != null) {
            shelf.more = true;
            review(shelf);
        }
    }

    /** Offers a copy that has just become ready, or has a new rank. */
    void offer(CopyRow row, @Nullable CopyBytes body) {
        ReadyList shelf = shelf(Backlog.Key.of(row));
        ClaimedCopy known = held.get(row.number());
        if (shelf == null) {
            return;
        }
        if (known != null) {
            if (!known.taken && known.shelf != shelf) {
                remove(known);
                put(shelf, known.row.with(row.state(), row.rank()), known.body);
            }
        } else if (!shared) {
            boolean goesLast = shelf.tickets.isEmpty() || shelf.tickets.lastKey() < row.number();
            if (goesLast && shelf.more) {
                return;
            }
            put(shelf, row, body);
            if (shelf.tickets.size() > capacity(shelf)) {
                remove(shelf.tickets.lastEntry().getValue());
                shelf.more = true;
            }
        }
    }

    boolean isHungry() {
        return !hungry.isEmpty();
    }

    /** What should be fetched from the store. */
    List<Backlog.Request> orders() {
        List<Backlog.Request> orders = new ArrayList<>();
        for (ReadyList shelf : hungry) {
            int room = capacity(shelf) - shelf.tickets.size();
            if (room > 0) {
                orders.add(new Backlog.Request(shelf.key, room, shelf.tickets.size() + taken));
            }
        }
        hungry.clear();
        return orders;
    }

    void fill(Backlog.Fetched supply, Map<Long, CopyBytes> bodies) {
        ReadyList shelf = shelf(supply.key());
        if (shelf != null) {
            supply.rows().forEach(row -> put(shelf, row, bodies.get(row.number())));
            shelf.more = supply.more();
            hungry.remove(shelf);
            review(shelf);
        }
    }

    /** Notes that a shelf has changed. */
    void review(ReadyList shelf) {
        shelf.lane.schedule.candidates.add(shelf.lane);
        if (shelf.more && shelf.tickets.size() <= capacity(shelf) / 2) {
            hungry.add(shelf);
        }
    }

    void remove(ClaimedCopy ticket) {
        held.remove(ticket.row.number());
        ticket.shelf.tickets.remove(ticket.row.number());
        bodyBytes -= ticket.size();
        taken -= ticket.taken ? 1 : 0;
    }

    private void put(ReadyList shelf, CopyRow row, @Nullable CopyBytes body) {
        // The bodies of a receiver that is down would only take the room of those that move.
        boolean keep = body != null && !shelf.lane.breaker.isDown() && bodyBytes + body.size() <= BODY_BUDGET;
        ClaimedCopy ticket = new ClaimedCopy(row, shelf, keep ? body : null);
        bodyBytes += ticket.size();
        held.put(row.number(), ticket);
        shelf.tickets.put(row.number(), ticket);
        shelf.lane.schedule.candidates.add(shelf.lane);
    }

    // What a node has claimed no other can deliver, so it claims only what it is about to need.
    private int capacity(ReadyList shelf) {
        if (shared) {
            return Math.max(2, Math.min(shelf.pace, MAX_CLAIMS));
        }
        return shelf.lane.breaker.isDown() ? SHELF_WHILE_DOWN : SHELF;
    }

    /** Null if this node does not deliver such copies just now. */
    private @Nullable ReadyList shelf(Backlog.Key key) {
        Scheduler schedule = schedules.get(key.lane().queue());
        if (schedule == null
                || !schedule.inStep
                || schedule.suspended
                || paused.contains(key.lane().receiver())) {
            return null;
        }
        return schedule.lane(key.lane()).shelf(key.state(), key.rank());
    }
}
