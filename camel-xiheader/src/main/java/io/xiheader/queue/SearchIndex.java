// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Fills {@code xi_term}, in batches and after the fact. It only says which blocks of numbers hold a value, so messages
 * that are alike share their entries. {@link Search} reads those blocks, and all that is not indexed yet.
 */
final class SearchIndex {
    /** Part of the format. */
    static final int BLOCK = 256;

    static final int BATCH = 4096;

    private static final long MINUTE = 60_000;
    /** Gives all minutes the same number of digits, so that they sort as texts. */
    private static final long MINUTE_OFFSET = 1_000_000_000_000L;

    private static final String COMMON =
            "SELECT DISTINCT no / " + BLOCK + ", queue, receiver, sender, interface, namespace," + " accepted / "
                    + MINUTE + " FROM xi_message WHERE no > ? AND no <= ?";
    private static final String ADD = "INSERT INTO xi_term VALUES (?, " + clipped("?") + ", ?) ON CONFLICT DO NOTHING";
    private static final String PARTICULAR =
            "SELECT no / " + BLOCK + ", conversation, id, original, listed FROM xi_message"
                    + " WHERE no > ? AND no <= ? AND (conversation <> '' OR original <> '' OR listed = 0)";

    private final KnownIds knownIds;
    private final Intake intake;

    SearchIndex(KnownIds knownIds, Intake intake) {
        this.knownIds = knownIds;
        this.intake = intake;
    }

    /** Indexes the next batch, and returns whether another full one is waiting. */
    boolean extend(Transaction tx) throws SQLException {
        long after = tx.session.number("SELECT indexed_no FROM xi_store");
        long last = Math.min(after + BATCH, intake.lastNumber());
        Set<Term> terms = new LinkedHashSet<>();
        tx.session.query(COMMON, SearchIndex::commonTerms, after, last).forEach(terms::addAll);
        tx.session.query(PARTICULAR, SearchIndex::particularTerms, after, last).forEach(terms::addAll);
        for (Term term : terms) {
            tx.session.send(ADD, term.kind.code, term.value, term.block);
        }
        knownIds.list(tx, after, last);
        tx.session.update("UPDATE xi_store SET indexed_no = ?", last);
        return intake.lastNumber() - last >= BATCH;
    }

    /** The blocks with a value of this kind from {@code least} to {@code greatest}. */
    static List<Long> blocks(Session session, Kind kind, String least, String greatest) throws SQLException {
        return session.numbers(
                "SELECT block FROM xi_term WHERE kind = ? AND value >= " + clipped("?") + " AND value <= "
                        + clipped("?"),
                kind.code,
                least,
                greatest);
    }

    static String minute(long millis) {
        return Long.toString(MINUTE_OFFSET + Math.min(Math.max(0, millis) / MINUTE, MINUTE_OFFSET));
    }

    private static List<Term> commonTerms(ResultSet row) throws SQLException {
        long block = row.getLong(1);
        return List.of(
                new Term(Kind.QUEUE, row.getString(2), block),
                new Term(Kind.RECEIVER, row.getString(3), block),
                new Term(Kind.SENDER, row.getString(4), block),
                new Term(Kind.INTERFACE, row.getString(5), block),
                new Term(Kind.NAMESPACE, row.getString(6), block),
                new Term(Kind.MINUTE, minute(row.getLong(7) * MINUTE), block));
    }

    // The original id of an accepted message is in xi_id already.
    private static List<Term> particularTerms(ResultSet row) throws SQLException {
        long block = row.getLong(1);
        String original = row.getString(4);
        boolean listed = row.getInt(5) == 1;
        return Stream.of(
                        new Term(Kind.CONVERSATION, row.getString(2), block),
                        new Term(Kind.ID, listed && original.isEmpty() ? "" : row.getString(3), block),
                        new Term(Kind.ID, listed ? "" : original, block))
                .filter(term -> !term.value.isEmpty())
                .toList();
    }

    private static String clipped(String expression) {
        return "substr(" + expression + ", 1, " + Texts.MAX_NAME + ")";
    }

    /** What a term is a value of. The codes are part of the format. */
    enum Kind {
        ID(1),
        QUEUE(2),
        RECEIVER(3),
        SENDER(4),
        INTERFACE(5),
        NAMESPACE(6),
        CONVERSATION(7),
        MINUTE(8);

        final int code;

        Kind(int code) {
            this.code = code;
        }
    }

    private record Term(Kind kind, String value, long block) {}
}
