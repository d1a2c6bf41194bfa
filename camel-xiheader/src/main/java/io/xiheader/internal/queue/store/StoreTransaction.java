// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.store.jdbc.Answer;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import io.xiheader.queue.QueueEvent;
import io.xiheader.queue.Status;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One write transaction. It collects what follows from its changes, so that each consequence is written only once. */
public final class StoreTransaction {
    private final SqlSession session;
    private final long now;
    final CountDeltas counts = new CountDeltas();

    private final List<CopyRow> ready = new ArrayList<>();

    private final List<CopyRow> handedOver = new ArrayList<>();
    private final Map<Long, CopyBytes> bodies = new HashMap<>();

    /** The entries of the ids that were asked for, with those that this transaction adds. */
    final Map<UUID, List<KnownIds.Entry>> ids = new HashMap<>();

    final List<KnownIds.Entry> newIds = new ArrayList<>();

    /** The numbers of the messages whose ids it has renewed. */
    final Set<Long> renewedIds = new HashSet<>();

    /** The numbers that it has drawn on PostgreSQL, and how many of them are used up. */
    Answer<Long> drawn = Answer.of(List.of());

    int drawnUsed;

    private final Set<Backlog.Key> vacated = new LinkedHashSet<>();
    private final List<QueueEvent> events = new ArrayList<>();
    private final List<Runnable> afterCommit = new ArrayList<>();

    private final Set<CopySequence> touched = new LinkedHashSet<>();
    private UnaryOperator<CopyRow> claim = UnaryOperator.identity();

    public StoreTransaction(SqlSession session, long now) {
        this.session = session;
        this.now = now;
    }

    public SqlSession session() {
        return session;
    }

    public long now() {
        return now;
    }

    /**
     * The copies that became ready for a worker, or changed their rank while they were. On PostgreSQL, the heads of
     * sequences are among them only after the commit.
     */
    public List<CopyRow> ready() {
        return ready;
    }

    /** The copies that were inserted as claimed by this node. They are not among the {@link #ready} ones. */
    public List<CopyRow> handedOver() {
        return handedOver;
    }

    /** The ready lists that the head of a sequence has left. Its successor usually joins the same one. */
    public Set<Backlog.Key> vacated() {
        return vacated;
    }

    /** The bytes of the copies that were inserted, so that they need not be read back. */
    public Map<Long, CopyBytes> bodies() {
        return bodies;
    }

    /** Lets the function give an owner to each copy that is ready when it is inserted. */
    public void claimNewCopies(UnaryOperator<CopyRow> claim) {
        this.claim = claim;
    }

    /** The row with which a new copy is to be inserted. */
    CopyRow claimedIfWanted(CopyRow row) {
        return row.state().isReady() ? claim.apply(row) : row;
    }

    public void afterCommit(Runnable action) {
        afterCommit.add(action);
    }

    /** Runs what has waited for the commit. */
    public void committed(Consumer<QueueEvent> listener) {
        afterCommit.forEach(Runnable::run);
        events.forEach(listener);
    }

    /** Notes that a copy was inserted in, or has moved to, the state {@code to}. */
    void moved(CopyRow row, @Nullable CopyState from, CopyState to) {
        count(row, from, to);
        if (from == null && row.owner() != 0) {
            handedOver.add(row);
        } else if (to.isReady()) {
            ready.add(row.state() == to ? row : row.with(to, row.rank()));
        }
    }

    /** The same for an operator's change, which the dispatchers learn of from the store. */
    public void count(CopyRow row, @Nullable CopyState from, CopyState to) {
        counts.move(row, from, to);
        if (row.inSequence()) {
            CopySequence sequence = CopySequence.of(row);
            sequence.lock(session);
            if (to == CopyState.HELD || !to.isOpen()) {
                touched.add(sequence);
            }
            if (from != null && from.isReady() && !to.isOpen()) {
                vacated.add(new Backlog.Key(row.lane(), CopyState.READY, row.rank()));
            }
        }
    }

    /** Notes that an operator has given a copy another priority, which its sequence's head may have to borrow. */
    public void reprioritized(CopyRow row, Priority priority) {
        counts.reprioritize(row, priority);
        if (row.inSequence()) {
            touched.add(CopySequence.of(row));
        }
    }

    /** Has the listener told after the commit. The times are in milliseconds. */
    void announce(CopyRow row, Status status, long waited, long took) {
        events.add(new QueueEvent(
                row.lane().queue(),
                row.lane().receiver(),
                row.priority(),
                status,
                Duration.ofMillis(waited),
                Duration.ofMillis(took)));
    }

    /** Writes the consequences: new ids, new heads of sequences, and the counts. */
    public void settle() throws SQLException {
        KnownIds.save(this);
        CopySequence.reconcile(this, touched);
        touched.clear();
        counts.save(session);
    }
}
