// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.internal.queue.codec.ColumnTexts;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.Transactor;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.PostgresLocks;
import io.xiheader.queue.Acknowledgment;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.Status;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * An operator's changes. Each counts up the store's epoch, from which running engines learn that they must reload. A
 * cancel only marks a copy. An engine ends it, since only that knows whether it is being delivered, and which
 * acknowledgments must follow.
 */
public final class OperatorChanges {
    private static final int BATCH = 500;
    private static final int ACKNOWLEDGMENTS_KEPT = 100;
    private static final int CHANGES_KEPT = 100_000;
    private static final Set<Status> RESTARTABLE = Set.of(Status.FAILED, Status.EXPIRED, Status.RETRYING);
    private static final Set<Status> CANCELLABLE = Set.of(
            Status.WAITING,
            Status.DELIVERING,
            Status.DELAYED,
            Status.HELD,
            Status.RETRYING,
            Status.FAILED,
            Status.EXPIRED,
            Status.CONFLICT);

    private final Database database;
    private final Transactor writes;

    public OperatorChanges(Database database, Transactor writes) {
        this.database = database;
        this.writes = writes;
    }

    public long restart(MessageFilter filter, String user) {
        Set<Status> eligible = EnumSet.copyOf(RESTARTABLE);
        // A conflict may be a retry of a message that was delivered, so it must be asked for by name.
        if (filter.number() != null || filter.statuses().contains(Status.CONFLICT)) {
            eligible.add(Status.CONFLICT);
        }
        return repair(filter, eligible, user, "restart", (tx, row) -> {
            boolean rejoins = row.state().isSetAside();
            CopyState state = rejoins && row.inSequence() ? CopyState.HELD : row.readyState();
            tx.session()
                    .send(
                            "UPDATE xi_message SET state = ?, rank = ?, ends = ?, changed = ?, due = 0, spent = 0, backoff = 0"
                                    + " WHERE no = ?",
                            state.code(),
                            CopyRow.code(rejoins ? row.priority() : row.rank()),
                            rejoins ? CopyRow.NEVER : row.ends(),
                            tx.now(),
                            row.number());
            tx.count(row, row.state(), state);
        });
    }

    public long cancel(MessageFilter filter, String user) {
        return repair(filter, CANCELLABLE, user, "cancel", (tx, row) -> {
            CopyState state = row.state().isSetAside() ? CopyState.CANCELLED : row.state();
            tx.session()
                    .send(
                            "UPDATE xi_message SET state = ?, ends = ?, changed = ? WHERE no = ?",
                            state.code(),
                            CopyRow.CANCELLED,
                            tx.now(),
                            row.number());
            if (state != row.state()) {
                tx.count(row, row.state(), state);
            }
        });
    }

    public boolean pause(String receiver, String user) {
        ColumnTexts.name("receiver", receiver);
        String sql = "INSERT INTO xi_pause VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
        return writes.write(tx -> announce(
                tx, tx.session().update(sql, receiver, ColumnTexts.note(user), tx.now()), user, "pause", receiver));
    }

    public boolean resume(String receiver, String user) {
        ColumnTexts.name("receiver", receiver);
        String sql = "DELETE FROM xi_pause WHERE receiver = ?";
        return writes.write(tx -> announce(tx, tx.session().update(sql, receiver), user, "resume", receiver));
    }

    /** Adds to the log of changes, and returns the entry's number. */
    public static long log(StoreTransaction tx, String user, String action, String detail) throws SQLException {
        return log(tx, nextLogEntry(tx), user, action, detail);
    }

    /** Waits for other operators' transactions. */
    private static long nextLogEntry(StoreTransaction tx) throws SQLException {
        tx.session().lock(PostgresLocks.OPERATORS);
        return tx.session().number("SELECT max(no) FROM xi_change") + 1;
    }

    private static long log(StoreTransaction tx, long number, String user, String action, String detail)
            throws SQLException {
        tx.session()
                .send(
                        "INSERT INTO xi_change VALUES (?, ?, ?, ?, ?)",
                        number,
                        tx.now(),
                        ColumnTexts.note(user),
                        ColumnTexts.note(action),
                        ColumnTexts.note(detail));
        tx.session().send("DELETE FROM xi_change WHERE no <= ?", number - CHANGES_KEPT);
        return number;
    }

    /** Files an acknowledgment with a copy, unless it is a repeat or the copy has too many already. */
    public static int file(StoreTransaction tx, long number, Acknowledgment acknowledgment) throws SQLException {
        String kind = acknowledgment.kind().name();
        String status = ColumnTexts.note(acknowledgment.status());
        String text = ColumnTexts.note(acknowledgment.text());
        String sql = "INSERT INTO xi_acknowledgment SELECT no, ?, ?, ?, ? FROM xi_message m WHERE no = ?"
                + " AND (SELECT count(*) FROM xi_acknowledgment a WHERE a.no = m.no) < " + ACKNOWLEDGMENTS_KEPT
                + " AND NOT EXISTS (SELECT 1 FROM xi_acknowledgment a WHERE a.no = m.no AND kind = ? AND status = ? AND detail = ?)";
        tx.session().lock(PostgresLocks.keyOf(Long.hashCode(number)));
        return tx.session().update(sql, kind, tx.now(), status, text, number, kind, status, text);
    }

    private static boolean announce(StoreTransaction tx, int changed, String user, String action, String detail)
            throws SQLException {
        if (changed > 0) {
            log(tx, user, action, detail);
            countEpoch(tx);
        }
        return changed > 0;
    }

    private static void countEpoch(StoreTransaction tx) throws SQLException {
        tx.session().send("UPDATE xi_store SET epoch = epoch + 1");
    }

    /** Repairs in batches, so that senders get their turns. One entry of the log keeps count of all batches. */
    private long repair(MessageFilter filter, Set<Status> eligible, String user, String action, Repair repair) {
        Set<Status> statuses = EnumSet.copyOf(eligible);
        if (!filter.statuses().isEmpty()) {
            statuses.retainAll(filter.statuses());
        }
        if (statuses.isEmpty()) {
            return 0;
        }
        // Oldest first: restarted copies must not overtake each other.
        Deque<long[]> batches = new ArrayDeque<>();
        MessageSearch search = new MessageSearch(database, filter.withStatuses(statuses), Long.MAX_VALUE);
        while (search.hasMore()) {
            List<Long> found = search.next("no", row -> row.getLong(1), BATCH);
            if (!found.isEmpty()) {
                batches.push(found.stream().mapToLong(Long::longValue).sorted().toArray());
            }
        }
        Progress progress = new Progress(0, 0);
        for (long[] batch : batches) {
            Progress before = progress;
            progress = writes.write(tx -> {
                long count = before.count;
                // The copies are locked last, so that deliveries wait for one round trip at most.
                long nextEntry = nextLogEntry(tx);
                for (CopyRow row : CopyRow.readLocked(
                        tx.session(), Arrays.stream(batch).boxed().toList())) {
                    if (stillMatches(row, statuses)) {
                        repair.apply(tx, row);
                        count++;
                    }
                }
                if (count == before.count) {
                    return before;
                }
                long entry = before.logEntry == 0 ? log(tx, nextEntry, user, action, "") : before.logEntry;
                String detail = ColumnTexts.note(count + (count == 1 ? " message: " : " messages: ") + filter);
                tx.session().send("UPDATE xi_change SET detail = ? WHERE no = ?", detail, entry);
                countEpoch(tx);
                return new Progress(count, entry);
            });
        }
        return progress.count;
    }

    /** A row does not tell whether its copy is being delivered, only that it can be. */
    private static boolean stillMatches(CopyRow row, Set<Status> statuses) {
        return statuses.contains(row.status())
                || (statuses.contains(Status.DELIVERING) && row.state().isReady() && row.ends() != CopyRow.CANCELLED);
    }

    private record Progress(long count, long logEntry) {}

    private interface Repair {
        void apply(StoreTransaction tx, CopyRow row) throws SQLException;
    }
}
