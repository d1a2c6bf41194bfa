// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.codec.ColumnTexts;
import io.xiheader.internal.queue.store.CopyCodec;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.Transactor;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.PostgresLocks;
import io.xiheader.queue.Acknowledgment;
import io.xiheader.queue.Copy;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.NumberRanges;
import io.xiheader.queue.QueueOperator.Action;
import io.xiheader.queue.Status;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * An operator's changes. Each counts up the store's epoch, from which running engines learn that they must reload. A
 * cancel only marks a copy. An engine ends it, since only that knows whether it is being delivered, and which
 * acknowledgments must follow.
 */
public final class OperatorChanges {
    private static final int BATCH = 500;
    private static final int ACKNOWLEDGMENTS_KEPT = 100;
    private static final int CHANGES_KEPT = 100_000;
    private static final String HAS_DOCUMENTS =
            "(SELECT 1 FROM xi_payload p WHERE p.no = xi_message.payload) IS NOT NULL";
    private static final Set<Status> RESTARTABLE = Set.of(Status.FAILED, Status.EXPIRED, Status.RETRYING);
    static final Set<Status> UNDELIVERED = Set.of(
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

    public NumberRanges select(Action action, MessageFilter filter) {
        return NumberRanges.of(find(action, filter).stream().flatMapToLong(Arrays::stream));
    }

    public long restart(MessageFilter filter, String user) {
        return repair(Action.RESTART, filter, user, "restart", batch -> OperatorChanges::restart);
    }

    /** Restarts a copy whose row is locked. A failed head stays the head of its sequence. */
    static void restart(StoreTransaction tx, CopyRow row) throws SQLException {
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
    }

    public long prioritize(MessageFilter filter, Priority priority, String user) {
        String sql = "UPDATE xi_message SET priority = ?, rank = ?, envelope = ? WHERE no = ?";
        int code = CopyRow.code(priority);
        return repair(Action.PRIORITIZE, filter, user, "priority " + priority, batch -> {
            // The envelopes are read before the rows are locked, and only those of one batch are held.
            Map<Long, byte[]> envelopes = new HashMap<>();
            database.read(session -> session.queryIn(
                            "SELECT " + CopyRow.COLUMNS + ", envelope FROM xi_message WHERE no IN (...)",
                            row -> Map.entry(
                                    row.getLong(1),
                                    rankedByOperator(row.getBytes(CopyRow.NEXT_COLUMN), CopyRow.read(row))),
                            batch))
                    .forEach(entry -> envelopes.put(entry.getKey(), entry.getValue()));
            return (tx, row) -> {
                if (row.priority() != priority) {
                    tx.session()
                            .send(sql, code, code, Objects.requireNonNull(envelopes.get(row.number())), row.number());
                    tx.reprioritized(row, priority);
                }
            };
        });
    }

    private static byte[] rankedByOperator(byte[] envelope, CopyRow row) {
        try {
            Copy old = CopyCodec.read(envelope, row);
            return CopyCodec.write(new Copy(
                    old.header(),
                    old.receiver(),
                    old.priority(),
                    old.notBefore(),
                    old.expiresAt(),
                    old.exceptionQueue(),
                    old.routingEntry(),
                    Copy.BY_OPERATOR,
                    old.values()));
        } catch (RuntimeException damaged) {
            return envelope;
        }
    }

    public long cancel(MessageFilter filter, String user) {
        return repair(Action.CANCEL, filter, user, "cancel", batch -> (tx, row) -> {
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
    static long nextLogEntry(StoreTransaction tx) throws SQLException {
        tx.session().lock(PostgresLocks.OPERATORS);
        return tx.session().number("SELECT max(no) FROM xi_change") + 1;
    }

    static long log(StoreTransaction tx, long number, String user, String action, String detail) throws SQLException {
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

    static void countEpoch(StoreTransaction tx) throws SQLException {
        tx.session().send("UPDATE xi_store SET epoch = epoch + 1");
    }

    /** The statuses of the copies that the action takes under this filter. */
    private static Set<Status> statuses(Action action, MessageFilter filter) {
        Set<Status> statuses = EnumSet.copyOf(
                switch (action) {
                    case RESTART -> RESTARTABLE;
                    case CANCEL, PRIORITIZE -> UNDELIVERED;
                    case RESEND -> Set.of(Status.DELIVERED);
                });
        // A conflict may be a retry of a message that was delivered, so it must be asked for by name.
        if (action == Action.RESTART
                && (filter.number() != null || filter.statuses().contains(Status.CONFLICT))) {
            statuses.add(Status.CONFLICT);
        }
        if (!filter.statuses().isEmpty()) {
            statuses.retainAll(filter.statuses());
        }
        return statuses;
    }

    /** The numbers of the copies that the action takes, in batches. The oldest come first, so that none overtakes. */
    Deque<long[]> find(Action action, MessageFilter filter) {
        Deque<long[]> batches = new ArrayDeque<>();
        Set<Status> statuses = statuses(action, filter);
        if (statuses.isEmpty()) {
            return batches;
        }
        MessageSearch search = new MessageSearch(
                database, filter.withStatuses(statuses), Long.MAX_VALUE, action == Action.RESEND ? HAS_DOCUMENTS : "");
        if (action == Action.RESEND) {
            long[] numbers = oneOfEach(search);
            for (int from = 0; from < numbers.length; from += BATCH) {
                batches.add(Arrays.copyOfRange(numbers, from, Math.min(from + BATCH, numbers.length)));
            }
            return batches;
        }
        while (search.hasMore()) {
            List<Long> found = search.next("no", row -> row.getLong(1), BATCH);
            if (!found.isEmpty()) {
                batches.push(found.stream().mapToLong(Long::longValue).sorted().toArray());
            }
        }
        return batches;
    }

    /** Of a copy and its resends only the oldest that matches, in ascending order. */
    private static long[] oneOfEach(MessageSearch search) {
        LongStream.Builder firsts = LongStream.builder();
        Map<Long, Long> resends = new HashMap<>();
        while (search.hasMore()) { // newest first
            for (long[] found :
                    search.next("no, resend_of", row -> new long[] {row.getLong(1), row.getLong(2)}, BATCH)) {
                if (found[1] == 0) {
                    resends.remove(found[0]);
                    firsts.add(found[0]);
                } else {
                    resends.put(found[1], found[0]);
                }
            }
        }
        resends.values().forEach(firsts::add);
        return firsts.build().sorted().toArray();
    }

    /** Repairs in batches, so that senders get their turns. */
    private long repair(
            Action action, MessageFilter filter, String user, String logged, Function<List<Long>, Repair> forBatch) {
        Set<Status> statuses = statuses(action, filter);
        Progress progress = Progress.NONE;
        for (long[] batch : find(action, filter)) {
            List<Long> numbers = Arrays.stream(batch).boxed().toList();
            Repair repair = forBatch.apply(numbers);
            Progress before = progress;
            progress = writes.write(tx -> {
                List<Long> repaired = new ArrayList<>();
                // The copies are locked last, so that deliveries wait for one round trip at most.
                long nextEntry = nextLogEntry(tx);
                for (CopyRow row : CopyRow.readLocked(tx.session(), numbers)) {
                    if (stillMatches(row, statuses)) {
                        repair.apply(tx, row);
                        repaired.add(row.number());
                    }
                }
                return before.plus(tx, repaired, nextEntry, user, logged, filter);
            });
        }
        return progress.count;
    }

    /** A row does not tell whether its copy is being delivered, only that it can be. */
    private static boolean stillMatches(CopyRow row, Set<Status> statuses) {
        return statuses.contains(row.status())
                || (statuses.contains(Status.DELIVERING) && row.state().isReady() && row.ends() != CopyRow.CANCELLED);
    }

    /** How far a change of many copies has come. One entry of the log keeps count of all its transactions. */
    record Progress(long count, long logEntry) {
        static final Progress NONE = new Progress(0, 0);

        Progress plus(
                StoreTransaction tx, List<Long> more, long nextEntry, String user, String action, MessageFilter filter)
                throws SQLException {
            if (more.isEmpty()) {
                return this;
            }
            long total = count + more.size();
            long entry = logEntry == 0 ? log(tx, nextEntry, user, action, "") : logEntry;
            for (long number : more) {
                ChangeLog.concerns(tx, entry, number);
            }
            String detail = ColumnTexts.note(total + (total == 1 ? " message: " : " messages: ") + filter);
            tx.session().send("UPDATE xi_change SET detail = ? WHERE no = ?", detail, entry);
            countEpoch(tx);
            return new Progress(total, entry);
        }
    }

    private interface Repair {
        void apply(StoreTransaction tx, CopyRow row) throws SQLException;
    }
}
