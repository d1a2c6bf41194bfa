// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.Shares;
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
    final int workers;
    final Condition work;
    final Map<String, Lane> lanes = new HashMap<>();
    /** The lanes that may have something to deliver now. The others cost nothing when a worker asks. */
    final Set<Lane> candidates = new LinkedHashSet<>();

    /** Whether the lanes know of the store's backlog. Until then a new copy would overtake it. */
    boolean inStep;

    boolean suspended;
    boolean stopped;
    /** Whether a worker has been woken, and has not looked for work yet. */
    boolean waking;

    int running;
    /** Running, or waiting for the commit of its verdict. */
    int unsettled;

    private final Function<String, ReceiverSettings> receivers;
    private final int[] shares = new int[CopyRow.PRIORITIES.size()];
    private final int[] left = new int[shares.length];

    Scheduler(String queue, int workers, Shares weights, Function<String, ReceiverSettings> receivers, Condition work) {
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

    ReceiverSettings settings(Lane lane) {
        return receivers.apply(lane.key.receiver());
    }

    /** Takes the next ticket off its shelf. If that one is still in the store, nothing goes ahead of it. */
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
        ReadyList shelf = Objects.requireNonNull(best[chosen]);
        if (shelf.isStarved()) {
            return null;
        }
        if (contenders > 1) {
            left[chosen]--;
        }
        ClaimedCopy ticket = shelf.lane.choose(shelf);
        shelf.tickets.remove(ticket.row.number());
        return ticket;
    }

    private @Nullable ReadyList[] bestOfEachRank(long now) {
        @Nullable ReadyList[] best = new ReadyList[shares.length];
        for (Iterator<Lane> all = candidates.iterator(); all.hasNext(); ) {
            Lane lane = all.next();
            boolean hasRoom = hasRoom(lane);
            boolean mayGo = false;
            for (int rank = 0; rank < best.length; rank++) {
                ReadyList shelf = lane.next(CopyRow.PRIORITIES.get(rank), now);
                ReadyList rival = best[rank];
                mayGo |= shelf != null;
                if (shelf != null && hasRoom && (rival == null || precedes(shelf, rival))) {
                    best[rank] = shelf;
                }
            }
            if (!mayGo) {
                all.remove();
            }
        }
        return best;
    }

    private static boolean precedes(ReadyList shelf, ReadyList rival) {
        return shelf.lane.running != rival.lane.running
                ? shelf.lane.running < rival.lane.running
                : Lane.front(shelf) < Lane.front(rival);
    }

    // Left to itself a receiver gets half of the idle workers. The second half of all must be earned by deliveries, or
    // a few receivers that hang would take them all.
    private boolean hasRoom(Lane lane) {
        int concurrency = settings(lane).concurrency();
        if (concurrency != ReceiverSettings.AUTOMATIC) {
            return lane.running < concurrency;
        }
        int idle = workers - running;
        return lane.key.receiver().isEmpty() || (lane.running < idle && (running < idle || lane.running < lane.earned));
    }

    private void newRound() {
        System.arraycopy(shares, 0, left, 0, shares.length);
    }
}
