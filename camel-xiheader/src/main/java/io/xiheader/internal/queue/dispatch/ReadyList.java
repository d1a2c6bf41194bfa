// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import io.xiheader.internal.queue.store.Backlog;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The first few of a lane's ready copies with one state and rank, in their order. The rest stay in the store. */
final class ReadyList {
    final Lane lane;
    final Backlog.Key key;
    final NavigableMap<Long, ClaimedCopy> claims = new TreeMap<>();
    /** Copies that were claimed as they were accepted, and wait here until older ones have been fetched. */
    final NavigableMap<Long, ClaimedCopy> parked = new TreeMap<>();
    /** Whether the store may hold ready copies that belong here, and that this node does not hold. */
    boolean more;

    /** Whether copies were announced after the latest request, so that its answer may lack them. */
    boolean announced;
    /** Whether a request has not been answered yet. */
    boolean fetching;
    /** Whether the latest answer left copies in the store. */
    boolean behind;
    /** The number of the last parked copy at the latest request, or 0. */
    long parkedAtRequest;
    /** About how many copies workers took from it during the last two ticks. */
    int recentlyTaken;

    ReadyList(Lane lane, Backlog.Key key) {
        this.lane = lane;
        this.key = key;
    }

    /** Forgets what it knew of the store. */
    void forgetStore() {
        more = false;
        announced = false;
        fetching = false;
        behind = false;
    }

    /** Whether a copy that is accepted now may have older ones before it that this node does not hold yet. */
    boolean awaitsOlder() {
        return more || announced || fetching;
    }

    /** Lets the parked copies up to this number go. */
    void unpark(long last) {
        NavigableMap<Long, ClaimedCopy> free = parked.headMap(last, true);
        claims.putAll(free);
        free.clear();
    }

    boolean hasWork() {
        return more || !claims.isEmpty();
    }

    /** Whether its next copy has yet to come from the store. */
    boolean isDrained() {
        return more && claims.isEmpty();
    }
}
