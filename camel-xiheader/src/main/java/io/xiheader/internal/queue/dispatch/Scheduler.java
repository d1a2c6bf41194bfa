// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.Shares;
import io.xiheader.internal.queue.Workers;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.internal.queue.store.LaneKey;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decides which copy of one queue goes next. The priorities take turns in rounds, the most urgent first, each for as
 * many deliveries as its share. Within a priority the receiver with the fewest deliveries under way comes first, and
 * then the oldest copy. Guarded by the dispatcher's lock.
 */
public final class Scheduler {
    final String queue;
    final Workers workers;
    final Condition work;
    final Map<String, Lane> lanes = new HashMap<>();
    /** The lanes that may have something to deliver now. The others cost nothing when a worker asks. */
    final Set<Lane> candidates = new LinkedHashSet<>();

    /** Whether the ready lists have been loaded from the store. Until then a new copy would overtake the backlog. */
    boolean loaded;

    boolean suspended;
    volatile boolean stopped;
    /** Whether a worker has been woken, and has not looked for work yet. */
    boolean waking;

    int running;
    /** How many of the running calls no longer count against the workers. */
    volatile int stalled;
    /** How many copies are with a worker, or wait for the commit of their result. */
    int unsettled;

    private final Function<String, ReceiverSettings> receivers;
    private final int[] shares = new int[CopyRow.PRIORITIES.size()];
    private final int[] left = new int[shares.length];

    Scheduler(
            String queue,
            Workers workers,
            Shares weights,
            Function<String, ReceiverSettings> receivers,
            Condition work) {
        this.queue = queue;
        this.workers = workers;
        this.receivers = receivers;
        this.work = work;
        int divisor = BigInteger.valueOf(weights.high())
                .gcd(BigInteger.valueOf(weights.normal()))
                .gcd(BigInteger.valueOf(weights.low()))
                .intValue();
        for (Priority priority : CopyRow.PRIORITIES) {
            shares[CopyRow.code(priority)] = weights.of(priority) / divisor;
        }
        newRound();
    }

    Lane lane(LaneKey key) {
        return lanes.computeIfAbsent(key.receiver(), receiver -> new Lane(this, key));
    }

    /** For any thread. */
    int threadsWanted() {
        return Math.min(workers.count() + stalled, workers.maxThreads());
    }

    ReceiverSettings settings(Lane lane) {
        return receivers.apply(lane.key.receiver());
    }

    /** Takes the next copy from its ready list. Null if none may go, or if the next one has yet to be fetched. */
    @Nullable
    ClaimedCopy next(long now) {
        @Nullable ReadyList[] best = bestOfEachRank(now);
        int chosen = -1;
        int mostUrgent = -1;
        int contenders = 0;
        for (int rank = 0; rank < best.length; rank++) {
            if (best[rank] != null) {
                contenders++;
                mostUrgent = rank;
                chosen = left[rank] > 0 ? rank : chosen;
            }
        }
        if (contenders == 0) {
            if (candidates.isEmpty() && running == 0 && lanes.values().stream().noneMatch(Lane::hasWork)) {
                newRound();
            }
            return null;
        }
        if (chosen < 0) {
            chosen = mostUrgent;
            if (contenders > 1) {
                newRound();
            }
        }
        ReadyList list = Objects.requireNonNull(best[chosen]);
        if (list.isDrained()) {
            return null;
        }
        if (contenders > 1) {
            left[chosen]--;
        }
        ClaimedCopy claim = list.lane.choose(list);
        list.claims.remove(claim.row.number());
        return claim;
    }

    private @Nullable ReadyList[] bestOfEachRank(long now) {
        @Nullable ReadyList[] best = new ReadyList[shares.length];
        for (Iterator<Lane> all = candidates.iterator(); all.hasNext(); ) {
            Lane lane = all.next();
            boolean hasRoom = hasRoom(lane);
            boolean mayGo = false;
            for (int rank = 0; rank < best.length; rank++) {
                ReadyList list = lane.next(CopyRow.PRIORITIES.get(rank), now);
                ReadyList rival = best[rank];
                mayGo |= list != null;
                if (list != null && hasRoom && (rival == null || precedes(list, rival))) {
                    best[rank] = list;
                }
            }
            if (!mayGo) {
                all.remove();
            }
        }
        return best;
    }

    private static boolean precedes(ReadyList list, ReadyList rival) {
        return list.lane.running != rival.lane.running
                ? list.lane.running < rival.lane.running
                : Lane.front(list) < Lane.front(rival);
    }

    private boolean hasRoom(Lane lane) {
        // When threads run short, they are kept for the receivers that have none.
        if (stalled > 0 && lane.running > 0 && running >= workers.maxThreads() / 2) {
            return false;
        }
        int concurrency = settings(lane).concurrency();
        if (concurrency != ReceiverSettings.AUTOMATIC) {
            return lane.running < concurrency;
        }
        if (lane.key.receiver().isEmpty()) {
            return lane.stalled == 0 || lane.running < workers.count();
        }
        // A receiver gets at most half of the idle workers, and its own stalled calls still count against it. Once half
        // of all are busy, it gets more only by delivering; otherwise a few receivers that hang would take them all.
        int idle = workers.count() - running + stalled - lane.stalled;
        return lane.running < idle && (2 * running < workers.count() || lane.running < lane.earned);
    }

    private void newRound() {
        System.arraycopy(shares, 0, left, 0, shares.length);
    }
}
