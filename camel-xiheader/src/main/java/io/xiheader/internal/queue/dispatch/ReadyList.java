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
    /** Whether the store may hold ready copies that belong here, and that this node does not hold. */
    boolean more;

    /** Whether copies were announced after the latest request, so that its answer may lack them. */
    boolean announced;
    /** About how many copies workers took from it during the last two ticks. */
    int recentlyTaken;

    ReadyList(Lane lane, Backlog.Key key) {
        this.lane = lane;
        this.key = key;
    }

    boolean hasWork() {
        return more || !claims.isEmpty();
    }

    /** Whether its next copy has yet to come from the store. */
    boolean isDrained() {
        return more && claims.isEmpty();
    }
}
