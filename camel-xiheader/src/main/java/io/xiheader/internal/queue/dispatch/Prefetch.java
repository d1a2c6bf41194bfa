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
 * The copies that a node holds in memory, in the ready lists of all its queues. Its size is bounded whatever the
 * backlog. It can be dropped at any time, and read from the store again. Guarded by the dispatcher's lock.
 */
final class Prefetch {
    private static final int CAPACITY = 256;
    private static final int CAPACITY_WHILE_DOWN = 16;
    private static final int MAX_CLAIMS = 64;
    private static final long BODY_BUDGET = 16 << 20;

    final Map<String, Scheduler> schedulers = new HashMap<>();
    final Map<Long, ClaimedCopy> held = new HashMap<>();

    /** How many of the held copies workers have taken. */
    int taken;

    private final boolean shared;
    private final Set<ReadyList> runningLow = new LinkedHashSet<>();
    private Set<String> paused = Set.of();
    private long bodyBytes;

    Prefetch(boolean shared) {
        this.shared = shared;
    }

    /** Drops all that no worker has taken. */
    void reset(Set<String> pausedReceivers) {
        paused = pausedReceivers;
        runningLow.clear();
        List.copyOf(held.values()).stream().filter(claim -> !claim.taken).forEach(this::remove);
        for (Scheduler scheduler : schedulers.values()) {
            scheduler.loaded = true;
            scheduler.lanes.values().forEach(lane -> lane.lists.forEach(ReadyList::forgetStore));
        }
    }

    /** Notes that the store has copies for this ready list. */
    void expect(Backlog.Key key) {
        ReadyList list = list(key);
        if (list != null) {
            list.more = true;
            list.announced = true;
            review(list);
        }
    }

    /** Offers a copy that has just become ready, or has a new rank. */
    void offer(CopyRow row, @Nullable CopyBytes body) {
        ReadyList list = list(Backlog.Key.of(row));
        ClaimedCopy known = held.get(row.number());
        if (list == null) {
            return;
        }
        if (known != null) {
            if (!known.taken && known.list != list && known.row.state() == row.state()) {
                remove(known);
                put(list, known.row.with(row.state(), row.rank()), known.body);
            }
        } else if (!shared) {
            boolean goesLast = list.claims.isEmpty() || list.claims.lastKey() < row.number();
            if (goesLast && list.more) {
                return;
            }
            put(list, row, body);
            if (list.claims.size() > capacity(list)) {
                remove(list.claims.lastEntry().getValue());
                list.more = true;
            }
        }
    }

    /** Takes a copy that was inserted as claimed. If the node has stopped delivering it, a reload is about to free it. */
    void receive(CopyRow row, @Nullable CopyBytes body) {
        ReadyList list = list(Backlog.Key.of(row));
        if (list != null) {
            put(list.awaitsOlder() ? list.parked : list.claims, list, row, body);
        }
    }

    /** A list with a backlog in the store takes no new copy, which would only wait here for all of that. */
    int roomForNew(Backlog.Key key) {
        ReadyList list = list(key);
        return list == null || list.behind ? 0 : capacity(list) - list.claims.size() - list.parked.size();
    }

    boolean isRunningLow() {
        return !runningLow.isEmpty();
    }

    /** What should be fetched from the store. */
    List<Backlog.Request> requests() {
        List<Backlog.Request> requests = new ArrayList<>();
        for (ReadyList list : runningLow) {
            list.announced = false;
            int room = capacity(list) - list.claims.size();
            if (room > 0) {
                requests.add(new Backlog.Request(list.key, room, list.claims.size() + taken));
                list.fetching = true;
                list.parkedAtRequest = list.parked.isEmpty() ? 0 : list.parked.lastKey();
            } else {
                list.more = true; // so that it asks again once it has room
            }
        }
        runningLow.clear();
        return requests;
    }

    void fill(Backlog.Fetched fetched, Map<Long, CopyBytes> bodies) {
        ReadyList list = list(fetched.key());
        if (list != null) {
            fetched.rows().forEach(row -> put(list, row, bodies.get(row.number())));
            list.more = fetched.more();
            list.behind = fetched.more();
            list.fetching = false;
            fetched.rows().forEach(row -> list.unpark(row.number()));
            if (!list.more) {
                list.unpark(list.announced ? list.parkedAtRequest : Long.MAX_VALUE);
            }
            // Announced copies are fetched next, but hold nothing up: under load there would always be some.
            if (list.announced && !list.more) {
                runningLow.add(list);
            } else {
                runningLow.remove(list);
            }
            review(list);
        }
    }

    /** Has the scheduler look at a changed list, and asks for a refill once the list is half empty. */
    void review(ReadyList list) {
        list.lane.scheduler.candidates.add(list.lane);
        if (list.more && list.claims.size() <= capacity(list) / 2) {
            runningLow.add(list);
        }
    }

    void remove(ClaimedCopy claim) {
        held.remove(claim.row.number());
        claim.list.claims.remove(claim.row.number());
        claim.list.parked.remove(claim.row.number());
        bodyBytes -= claim.size();
        taken -= claim.taken ? 1 : 0;
    }

    private void put(ReadyList list, CopyRow row, @Nullable CopyBytes body) {
        put(list.claims, list, row, body);
    }

    private void put(Map<Long, ClaimedCopy> place, ReadyList list, CopyRow row, @Nullable CopyBytes body) {
        // The budget for documents in memory is not spent on a receiver that is down.
        boolean keep = body != null && !list.lane.breaker.isDown() && bodyBytes + body.size() <= BODY_BUDGET;
        ClaimedCopy claim = new ClaimedCopy(row, list, keep ? body : null);
        bodyBytes += claim.size();
        held.put(row.number(), claim);
        place.put(row.number(), claim);
        list.lane.scheduler.candidates.add(list.lane);
    }

    // No other node can deliver what this one has claimed, so it claims only what it is about to need.
    private int capacity(ReadyList list) {
        if (shared) {
            return Math.max(2, Math.min(list.recentlyTaken, MAX_CLAIMS));
        }
        return list.lane.breaker.isDown() ? CAPACITY_WHILE_DOWN : CAPACITY;
    }

    /** Null if this node does not deliver such copies just now. */
    private @Nullable ReadyList list(Backlog.Key key) {
        Scheduler scheduler = schedulers.get(key.lane().queue());
        if (scheduler == null
                || !scheduler.loaded
                || scheduler.suspended
                || paused.contains(key.lane().receiver())) {
            return null;
        }
        return scheduler.lane(key.lane()).list(key.state(), key.rank());
    }
}
