// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

import io.xiheader.internal.queue.dispatch.AttemptRunner;
import io.xiheader.internal.queue.dispatch.Dispatcher;
import io.xiheader.internal.queue.store.Backlog;
import io.xiheader.internal.queue.store.CopyCodec;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.internal.queue.store.EncodedMessage;
import io.xiheader.internal.queue.store.Transition;
import io.xiheader.internal.queue.store.TransitionWriter;
import io.xiheader.internal.queue.store.Uploads;
import io.xiheader.internal.queue.store.WritePath;
import io.xiheader.internal.queue.store.admin.Purge;
import io.xiheader.queue.QueueException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;

/** Ends the copies that have expired or were cancelled, and removes what is no longer needed, all in small steps. */
record Housekeeping(
        Backlog backlog,
        Purge purge,
        Journal journal,
        Uploads uploads,
        TransitionWriter transitions,
        AttemptRunner attempts,
        Dispatcher dispatcher,
        WritePath writes,
        Clock clock) {
    private static final int BATCH = 100;

    /** Returns whether there is more to do at once. */
    boolean step() {
        boolean more = uploads.collectGarbage(clock.millis());
        more |= purge.step(clock.millis());
        more |= journal.step();
        more |= endOverdue();
        return more;
    }

    private boolean endOverdue() {

        List<Transition> ends = new ArrayList<>();
        long bytes = 0;
        QueueException failure = null;
        for (CopyRow row : backlog.overdue(clock.millis(), BATCH)) {
            if (bytes < CopyCodec.MAX_BYTES && !dispatcher.isTaken(row.number())) {
                try {
                    Transition transition = attempts.end(row);
                    bytes += transition.followUps().stream()
                            .mapToLong(EncodedMessage::size)
                            .sum();
                    ends.add(transition);
                } catch (QueueException e) {
                    // Documents that cannot be forwarded, say for lack of room, must not keep the others from ending.
                    failure = e;
                }
            }
        }
        if (ends.isEmpty()) {
            if (failure != null) {
                throw failure;
            }
            return false;
        }
        return writes.dispatching().write(tx -> {
            List<Transition> free = ends.stream()
                    .filter(end -> dispatcher.withdraw(end.row().number()))
                    .toList();
            if (!transitions.apply(tx, free)) {
                tx.afterCommit(writes::reload); // a withdrawn copy did not end, and must be fetched again
            }
            return !free.isEmpty();
        });
    }
}
