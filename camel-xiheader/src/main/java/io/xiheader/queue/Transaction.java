// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One write transaction. It collects what follows from its changes, so that each consequence is written only once. */
final class Transaction {
    private final Session session;
    private final long now;
    final Counts counts = new Counts();

    private final List<Row> ready = new ArrayList<>();

    private final Map<Long, Body> bodies = new HashMap<>();

    /** The entries of the ids that were asked for, with those that this transaction adds. */
    final Map<UUID, List<KnownIds.Entry>> ids = new HashMap<>();

    private final List<QueueEvent> events = new ArrayList<>();
    private final List<Runnable> afterCommit = new ArrayList<>();

    private final Set<Sequence> touched = new LinkedHashSet<>();

    Transaction(Session session, long now) {
        this.session = session;
        this.now = now;
    }

    Session session() {
        return session;
    }

    long now() {
        return now;
    }

    /** The copies that became ready for a worker, or changed their rank while they were. */
    List<Row> ready() {
        return ready;
    }

    /** The bytes of the copies that were inserted, so that they need not be read back. */
    Map<Long, Body> bodies() {
        return bodies;
    }

    void afterCommit(Runnable action) {
        afterCommit.add(action);
    }

    /** Runs what has waited for the commit. */
    void committed(Consumer<QueueEvent> listener) {
        afterCommit.forEach(Runnable::run);
        events.forEach(listener);
    }

    /** Notes that a copy was inserted in, or has moved to, the state {@code to}. */
    void moved(Row row, @Nullable State from, State to) {
        count(row, from, to);
        if (to.isReady()) {
            ready.add(row.state() == to ? row : row.with(to, row.rank()));
        }
    }

    /** The same for an operator's change, which the dispatchers learn of from the store. */
    void count(Row row, @Nullable State from, State to) {
        counts.move(row, from, to);
        if (row.inSequence() && (to == State.HELD || !to.isOpen())) {
            touched.add(new Sequence(row.lane(), row.sequence()));
        }
    }

    /** Has the listener told after the commit. The times are in milliseconds. */
    void announce(Row row, Status status, long waited, long took) {
        events.add(new QueueEvent(
                row.lane().queue(),
                row.lane().receiver(),
                row.priority(),
                status,
                Duration.ofMillis(waited),
                Duration.ofMillis(took)));
    }

    /** Writes the consequences: new heads of sequences, and the counts. */
    void settle() throws SQLException {
        for (Sequence sequence : touched) {
            sequence.reconcile(this);
        }
        touched.clear();
        counts.save(session);
    }
}
