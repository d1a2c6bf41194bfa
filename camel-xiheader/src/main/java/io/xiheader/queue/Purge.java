// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Removes what has outlived its time: documents, then copies, then ids, then terms. Nothing undelivered is touched,
 * and neither is the id of a message that still has a copy. A pass walks each table in the order of acceptance, as far
 * as rows are old enough, and reads outside the turn to write.
 */
final class Purge {
    private static final int BATCH = 500;
    private static final String COPIES = "SELECT 1 FROM xi_message m WHERE m.no >= t.no AND m.no < t.no + t.copies";

    private final Database database;
    private final Writes writes;
    private final List<Walk> walks;
    private final long interval;

    private long startedAt = Long.MIN_VALUE / 2;
    private int walk;
    private long after;

    Purge(Database database, Writes writes, EngineOptions options) {
        long messages = TimeUnit.MILLISECONDS.convert(options.keepMessages);
        long documents = Math.min(messages, TimeUnit.MILLISECONDS.convert(options.keepDocuments));
        long ids = TimeUnit.MILLISECONDS.convert(options.duplicateWindow);
        this.database = database;
        this.writes = writes;
        this.interval = Math.max(
                1000,
                Math.min(Math.min(documents, ids) / 10, Duration.ofHours(1).toMillis()));
        this.walks = List.of(
                new Walk(
                        "xi_payload",
                        documents,
                        "EXISTS (" + COPIES + " AND ($KEPT OR changed > c.cutoff))",
                        Purge::deletePayloads),
                new Walk(
                        "xi_message",
                        messages,
                        "($KEPT OR changed > c.cutoff)",
                        (tx, numbers) -> deleteMessages(tx.session, numbers)),
                new Walk("xi_id", ids, "EXISTS (" + COPIES + ")", Purge::deleteIds));
        this.walk = walks.size() + 1;
    }

    /** Does a little of the current pass, and returns whether that goes on. */
    boolean step(long now) {
        if (walk > walks.size()) {
            if (Math.abs(now - startedAt) < interval) {
                return false;
            }
            startedAt = now;
            walk = 0;
        }
        if (!(walk < walks.size() ? advance(walks.get(walk), now) : advanceInTerms())) {
            walk++;
            after = 0;
        }
        return true;
    }

    static int deleteMessages(Session session, List<Long> numbers) throws SQLException {
        for (String table : List.of("xi_attempt", "xi_acknowledgment", "xi_message")) {
            session.queryIn("DELETE FROM " + table + " WHERE no IN (...) RETURNING no", row -> true, numbers);
        }
        return numbers.size();
    }

    // What has ended for good stays so, which makes it safe to decide before the transaction.
    private boolean advance(Walk current, long now) {
        long cutoff = now - current.keep;
        String sql =
                "SELECT t.no, t.accepted, CASE WHEN t.accepted > c.cutoff OR " + current.needed + " THEN 1 ELSE 0 END"
                        + " FROM (SELECT CAST(? AS bigint) AS cutoff) c CROSS JOIN " + current.table + " t"
                        + " WHERE t.no > ? AND t.no <= (SELECT indexed_no FROM xi_store) ORDER BY t.no LIMIT " + BATCH;
        List<Candidate> rows = database.read(session -> session.query(
                sql, row -> new Candidate(row.getLong(1), row.getLong(2), row.getInt(3) == 1), cutoff, after));
        List<Long> unneeded =
                rows.stream().filter(row -> !row.needed).map(Candidate::number).toList();
        if (!unneeded.isEmpty()) {
            writes.write(tx -> current.deletion.delete(tx, unneeded));
        }
        // One young row does not end the walk, since a clock may have been wrong.
        if (rows.stream().allMatch(row -> row.accepted > cutoff)) {
            return false;
        }
        after = rows.get(rows.size() - 1).number;
        return true;
    }

    private boolean advanceInTerms() {
        String empty = "NOT EXISTS (SELECT 1 FROM xi_message WHERE no >= ? AND no < ?)";
        List<Long> next = database.read(
                session -> session.numbers("SELECT block FROM xi_term WHERE block >= ? ORDER BY block LIMIT 1", after));
        for (long block : next) {
            long from = block * SearchIndex.BLOCK;
            long to = from + SearchIndex.BLOCK;
            if (database.read(session -> session.number("SELECT 1 WHERE " + empty, from, to)) == 1) {
                writes.write(
                        tx -> tx.session.update("DELETE FROM xi_term WHERE block = ? AND " + empty, block, from, to));
            }
            after = block + 1;
        }
        return !next.isEmpty();
    }

    private static int deletePayloads(Transaction tx, List<Long> numbers) throws SQLException {
        String sql = "DELETE FROM xi_payload WHERE no IN (...) RETURNING upload";
        for (long upload : tx.session.queryIn(sql, row -> row.getLong(1), numbers)) {
            if (upload != 0) {
                Uploads.discard(tx, upload);
            }
        }
        return numbers.size();
    }

    private static int deleteIds(Transaction tx, List<Long> numbers) throws SQLException {
        return tx.session
                .queryIn("DELETE FROM xi_id WHERE no IN (...) RETURNING no", row -> true, numbers)
                .size();
    }

    /** A table, for how many milliseconds its rows are kept, and when an older row is still needed. */
    private record Walk(String table, long keep, String needed, Deletion deletion) {}

    private record Candidate(long number, long accepted, boolean needed) {}

    private interface Deletion {
        int delete(Transaction tx, List<Long> numbers) throws SQLException;
    }
}
