// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.internal.queue.store.KnownIds;
import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.Transactor;
import io.xiheader.internal.queue.store.Uploads;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Removes documents, copies, ids and search terms whose time is up. Nothing undelivered is touched, and neither is the
 * id of a message that still has a copy. A copy that was delivered or cancelled never changes again, so the rows can be
 * chosen outside the transaction.
 */
public final class Purge {
    private static final int BATCH = 500;
    private static final String COPIES = "SELECT 1 FROM xi_message m WHERE m.no >= t.no AND m.no < t.no + t.copies";
    private static final String ORIGINAL = "coalesce((SELECT original FROM xi_edit e WHERE e.no = t.no), t.payload)";
    private static final String IN_USE = "($KEPT OR changed > ?)";

    private final Database database;
    private final Transactor writes;
    private final List<Walk> walks;
    private final int journalSize;
    private final AtomicBoolean journalGrew = new AtomicBoolean(true);

    public Purge(
            Database database,
            Transactor writes,
            Duration keepDocuments,
            Duration keepMessages,
            Duration duplicateWindow,
            int journalSize) {
        long messages = TimeUnit.MILLISECONDS.convert(keepMessages);
        long documents = Math.min(messages, TimeUnit.MILLISECONDS.convert(keepDocuments));
        this.database = database;
        this.writes = writes;
        this.journalSize = journalSize;
        this.walks = List.of(
                new ByNumber(
                        "xi_payload",
                        documents,
                        hasOwnPeriod("t.no") + " OR EXISTS (" + COPIES + " AND " + IN_USE + ")",
                        Purge::deletePayloads),
                new OwnPeriods(),
                new ByNumber(
                        "xi_message",
                        messages,
                        IN_USE + " OR " + hasOwnPeriod(ORIGINAL),
                        (tx, numbers) -> deleteMessages(tx.session(), numbers)),
                new Ids(TimeUnit.MILLISECONDS.convert(duplicateWindow)),
                new Terms(messages));
    }

    /** Does a little of the first walk that is due, and returns whether there was one. */
    public boolean step(long now) {
        for (Walk walk : walks) {
            if (Math.abs(now - walk.endedAt) >= walk.interval) {
                if (!walk.advance(now - walk.keep)) {
                    walk.endedAt = now;
                }
                return true;
            }
        }
        return false;
    }

    public void journalGrew() {
        journalGrew.set(true);
    }

    /** Removes some of the entries that the journal has too many, and returns whether there were any. */
    public boolean trimJournal() {
        if (!journalGrew.getAndSet(false)) {
            return false;
        }
        String sql = "SELECT no FROM xi_message WHERE state > $DELIVERED AND state IN ($REFUSED, $CALL_FAILED)"
                + " AND payload = 0 ORDER BY no + 0 DESC LIMIT 1000 OFFSET ?";
        List<Long> surplus = database.read(session -> session.numbers(sql, journalSize));
        if (!surplus.isEmpty()) {
            journalGrew();
            writes.write(tx -> deleteMessages(tx.session(), surplus));
        }
        return !surplus.isEmpty();
    }

    /** Such a payload is left to its own walk, and keeps the records of its copies as long as it stays. */
    private static String hasOwnPeriod(String payload) {
        return "EXISTS (SELECT 1 FROM xi_keep k WHERE k.no = " + payload + ")";
    }

    private static int deleteMessages(SqlSession session, List<Long> numbers) throws SQLException {
        for (String table : List.of(
                "xi_attempt", "xi_acknowledgment", "xi_key", "xi_part", "xi_name", "xi_change_message", "xi_message")) {
            String sql = "DELETE FROM " + table + " WHERE no = ?";
            for (long number : numbers) {
                session.send(sql, number);
            }
        }
        return numbers.size();
    }

    private static int deletePayloads(StoreTransaction tx, List<Long> numbers) throws SQLException {
        String sql = "DELETE FROM xi_payload WHERE no IN (...) RETURNING upload";
        List<Long> withEdits = new ArrayList<>(numbers);
        withEdits.addAll(tx.session()
                .queryIn("DELETE FROM xi_edit WHERE original IN (...) RETURNING -no", row -> row.getLong(1), numbers));
        KeptDocuments.delete(tx, withEdits);
        for (long upload : tx.session().queryIn(sql, row -> row.getLong(1), withEdits)) {
            Uploads.discard(tx, upload);
        }
        return numbers.size();
    }

    /** A walk through one table, about 24 times within the period for which its rows are kept. */
    private abstract static class Walk {
        final long keep;
        final long interval;
        long endedAt = Long.MIN_VALUE / 2;

        Walk(long keep) {
            this.keep = keep;
            this.interval =
                    Math.max(1000, Math.min(keep / 24, Duration.ofDays(1).toMillis()));
        }

        /** Takes the next rows. At the end it returns false, and starts anew the next time. */
        abstract boolean advance(long cutoff);
    }

    /** Goes in the order of acceptance, as far as rows are old enough. */
    private final class ByNumber extends Walk {
        private final String sql;
        private final Deletion deletion;
        private long after;

        ByNumber(String table, long keep, String needed, Deletion deletion) {
            super(keep);
            this.sql = "SELECT t.no, t.accepted, CASE WHEN t.accepted > ? OR " + needed + " THEN 1 ELSE 0 END"
                    + " FROM " + table + " t WHERE t.no > ? AND t.no <= (SELECT indexed_no FROM xi_store)"
                    + " ORDER BY t.no LIMIT " + BATCH;
            this.deletion = deletion;
        }

        @Override
        boolean advance(long cutoff) {
            List<Candidate> rows = database.read(session -> session.query(
                    sql,
                    row -> new Candidate(row.getLong(1), row.getLong(2), row.getInt(3) == 1),
                    cutoff,
                    cutoff,
                    after));
            List<Long> unneeded = rows.stream()
                    .filter(row -> !row.needed)
                    .map(Candidate::number)
                    .toList();
            if (!unneeded.isEmpty()) {
                writes.write(tx -> deletion.delete(tx, unneeded));
            }
            // A single young row does not end the walk: its time may come from a clock that was wrong.
            boolean more = rows.stream().anyMatch(row -> row.accepted <= cutoff);
            after = more ? rows.get(rows.size() - 1).number : 0;
            return more;
        }
    }

    /** Goes through the payloads with a period of their own, as each falls due. */
    private final class OwnPeriods extends Walk {

        /** The last column is when it may go; 0 while a copy is undelivered. */
        private static final String DUE = "SELECT k.no, k.span, CASE WHEN EXISTS (" + COPIES + " AND $KEPT) THEN 0"
                + " ELSE k.span + coalesce((SELECT max(changed) FROM xi_message m"
                + " WHERE m.no >= t.no AND m.no < t.no + t.copies), 1) END"
                + " FROM xi_keep k LEFT JOIN xi_payload t ON t.no = k.no"
                + " WHERE k.due <= ? AND k.no <= (SELECT indexed_no FROM xi_store) ORDER BY k.due LIMIT " + BATCH;

        private static final long LEAST_PAUSE = 60_000;

        OwnPeriods() {
            super(0);
        }

        @Override
        boolean advance(long now) {
            List<Map.Entry<Long, Long>> ends = database.read(session -> session.query(
                    DUE,
                    row -> Map.entry(
                            row.getLong(1),
                            row.getLong(3) == 0 ? now + Math.max(LEAST_PAUSE, row.getLong(2)) : row.getLong(3)),
                    now));
            if (!ends.isEmpty()) {
                writes.write(tx -> {
                    List<Long> over = new ArrayList<>();
                    for (Map.Entry<Long, Long> end : ends) {
                        if (end.getValue() > now) {
                            tx.session().send("UPDATE xi_keep SET due = ? WHERE no = ?", end.getValue(), end.getKey());
                        } else {
                            tx.session().send("DELETE FROM xi_keep WHERE no = ?", end.getKey());
                            over.add(end.getKey());
                        }
                    }
                    return deletePayloads(tx, over);
                });
            }
            return ends.size() == BATCH;
        }
    }

    /** Goes in the table's own order, so that the deletions of one step share pages. */
    private final class Ids extends Walk {
        private static final String UNNEEDED = "SELECT id, hop FROM xi_id t WHERE id >= ? AND id <= ? AND accepted <= ?"
                + " AND no <= (SELECT indexed_no FROM xi_store) AND (" + COPIES + " LIMIT 1) IS NULL";

        private byte[] from = {};

        Ids(long keep) {
            super(keep);
        }

        @Override
        boolean advance(long cutoff) {
            List<byte[]> next = database.read(session -> session.query(
                    "SELECT id FROM xi_id WHERE id > ? ORDER BY id LIMIT 1 OFFSET " + 4 * BATCH,
                    row -> row.getBytes(1),
                    from));
            byte[] to = next.isEmpty() ? KnownIds.bytes(new UUID(-1, -1)) : next.get(0);
            List<Object[]> keys = database.read(session -> session.query(
                    UNNEEDED, row -> new Object[] {row.getBytes(1), row.getLong(2), cutoff}, from, to, cutoff));
            if (!keys.isEmpty()) {
                // An id may have been renewed since it was read.
                writes.write(tx -> {
                    for (Object[] key : keys) {
                        tx.session().send("DELETE FROM xi_id WHERE id = ? AND hop = ? AND accepted <= ?", key);
                    }
                    return keys.size();
                });
            }
            from = next.isEmpty() ? new byte[0] : to;
            return !next.isEmpty();
        }
    }

    /** Removes the terms of the blocks that have no message left. */
    private final class Terms extends Walk {
        private static final String EMPTY = "NOT EXISTS (SELECT 1 FROM xi_message WHERE no >= ? AND no < ?)";

        private long from;

        Terms(long keep) {
            super(keep);
        }

        @Override
        boolean advance(long cutoff) {
            List<Long> next = database.read(session ->
                    session.numbers("SELECT block FROM xi_term WHERE block >= ? ORDER BY block LIMIT 1", from));
            for (long block : next) {
                long first = block * SearchIndex.BLOCK;
                long end = first + SearchIndex.BLOCK;
                if (database.read(session -> session.number("SELECT 1 WHERE " + EMPTY, first, end)) == 1) {
                    writes.write(tx ->
                            tx.session().update("DELETE FROM xi_term WHERE block = ? AND " + EMPTY, block, first, end));
                }
            }
            from = next.isEmpty() ? 0 : next.get(0) + 1;
            return !next.isEmpty();
        }
    }

    private record Candidate(long number, long accepted, boolean needed) {}

    private interface Deletion {
        int delete(StoreTransaction tx, List<Long> numbers) throws SQLException;
    }
}
