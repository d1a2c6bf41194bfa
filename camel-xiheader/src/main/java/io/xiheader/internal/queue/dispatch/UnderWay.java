// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import io.xiheader.internal.queue.store.admin.Deliveries;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The copies that workers have taken and whose transitions are not committed yet, oldest first. It tells which calls
 * have stalled, and which the store should show. Times are elapsed milliseconds. Guarded by the dispatcher's lock.
 */
final class UnderWay {
    /** So short that three rounds of workers can run into hanging receivers within a second or so. */
    static final long STALLED_MILLIS = 300;

    private static final long SHOWN_MILLIS = 1000;

    final Set<ClaimedCopy> claims = new LinkedHashSet<>();

    /** Has the calls that last stop counting against the workers. */
    void markStalled(long now) {
        for (ClaimedCopy claim : claims) {
            Lane lane = claim.list.lane;
            if (claim.worker != null
                    && !claim.stalled
                    && now - claim.takenAt >= STALLED_MILLIS
                    && lane.scheduler.workers.isElastic()) {
                claim.stalled = true;
                lane.addStalled(1);
            }
        }
    }

    /** What the store should show. Once an attempt is shown, it stays so until its end. */
    List<Deliveries.Entry> entries(boolean all, long now, long wallTime) {
        boolean several =
                claims.stream().filter(ClaimedCopy::isRecordedAndRunning).count() > 1;
        List<Deliveries.Entry> entries = new ArrayList<>();
        for (ClaimedCopy claim : claims) {
            long age = now - claim.takenAt;
            if (claim.shownSince == 0 && (all || age >= SHOWN_MILLIS || claim.isRecordedAndRunning())) {
                claim.shownSince = wallTime - age;
            }
            if (claim.shownSince != 0) {
                boolean hangs = claim.worker != null
                        && now - Math.max(claim.takenAt, claim.list.lane.deliveredAt) >= Deliveries.HANGING_MILLIS;
                // A call that has long been waiting for its answer is a less likely cause of a crash than any other.
                boolean suspect = claim.isRecordedAndRunning()
                        && !(several && now - claim.recordedAt >= Deliveries.HANGING_MILLIS);
                entries.add(new Deliveries.Entry(
                        claim.row.number(),
                        claim.row.attempts(),
                        claim.shownSince,
                        hangs,
                        claim.crashes + (suspect ? 1 : 0)));
            }
        }
        return entries;
    }
}
