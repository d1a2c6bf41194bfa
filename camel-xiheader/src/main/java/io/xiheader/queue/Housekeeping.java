// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Ends the copies that have expired or were cancelled, and removes what is no longer needed, all in small steps. */
final class Housekeeping {
    private static final int BATCH = 100;

    private final Engine engine;
    private final Clock clock;
    private final long node;
    private final Verdicts verdicts;
    private final Uploads uploads;
    private final Purge purge;
    private final int journalSize;
    private final AtomicBoolean journalGrew = new AtomicBoolean(true);

    Housekeeping(Engine engine, EngineOptions options, long node, Verdicts verdicts, Uploads uploads) {
        this.engine = engine;
        this.clock = options.clock;
        this.node = node;
        this.verdicts = verdicts;
        this.uploads = uploads;
        this.purge = new Purge(engine.database, engine.committer, options);
        this.journalSize = options.journalSize;
    }

    void journalGrew() {
        journalGrew.set(true);
    }

    /** Returns whether there is more to do at once. */
    boolean step() {
        boolean more = uploads.collectGarbage(clock.millis());
        more |= purge.step(clock.millis());
        more |= trimJournal();
        more |= endOverdue();
        return more;
    }

    private boolean endOverdue() {
        String sql = "SELECT " + Row.COLUMNS + " FROM xi_message WHERE ends <> 0 AND $OPEN AND ends <= ?"
                + " AND owner + 0 IN (0, ?) ORDER BY ends LIMIT " + BATCH;
        List<Verdict> ends = new ArrayList<>();
        long bytes = 0;
        QueueException failure = null;
        for (Row row : engine.database.read(session -> session.query(sql, Row::read, clock.millis(), node))) {
            if (bytes < Envelope.MAX_BYTES && !engine.dispatcher.isTaken(row.number())) {
                try {
                    Verdict verdict = engine.courier.end(row);
                    bytes +=
                            verdict.followUps().stream().mapToLong(Parcel::size).sum();
                    ends.add(verdict);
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
        return engine.committer.write(tx -> {
            List<Verdict> free = ends.stream()
                    .filter(end -> engine.dispatcher.withdraw(end.row().number()))
                    .toList();
            if (!verdicts.apply(tx, free)) {
                tx.afterCommit.add(engine::startAfresh); // a copy left its shelf for nothing
            }
            return !free.isEmpty();
        });
    }

    private boolean trimJournal() {
        if (!journalGrew.getAndSet(false)) {
            return false;
        }
        String sql = "SELECT no FROM xi_message WHERE state > $DELIVERED AND state IN ($REFUSED, $CALL_FAILED)"
                + " ORDER BY no + 0 DESC LIMIT 1000 OFFSET ?";
        List<Long> surplus = engine.database.read(session -> session.numbers(sql, journalSize));
        if (!surplus.isEmpty()) {
            journalGrew();
            engine.committer.write(tx -> Purge.deleteMessages(tx.session, surplus));
        }
        return !surplus.isEmpty();
    }
}
