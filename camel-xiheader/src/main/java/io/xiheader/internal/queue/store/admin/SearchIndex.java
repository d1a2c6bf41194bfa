// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.internal.queue.codec.ColumnTexts;
import io.xiheader.internal.queue.store.KnownIds;
import io.xiheader.internal.queue.store.MessageInserter;
import io.xiheader.internal.queue.store.Transactor;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Fills {@code xi_term}, in batches and after the fact. It only says which blocks of numbers hold a value, so messages
 * that are alike share their entries. {@link MessageSearch} reads those blocks, and all that is not indexed yet.
 */
public final class SearchIndex {
    /** Part of the format. */
    public static final int BLOCK = 256;

    private static final int BATCH = 4096;

    private static final long INTERVAL = TimeUnit.SECONDS.toNanos(10);
    private static final int MAX_WAITING = 100_000;
    private static final long MINUTE = 60_000;
    /** Gives all minutes the same number of digits, so that they sort as texts. */
    private static final long MINUTE_OFFSET = 1_000_000_000_000L;

    private static final String WAITING = "SELECT max(no) - (SELECT indexed_no FROM xi_store)"
            + " FROM (SELECT max(no) AS no FROM xi_message UNION ALL SELECT max(no) FROM xi_payload) latest";
    private static final String COMMON =
            "SELECT DISTINCT no / " + BLOCK + ", queue, receiver, sender, interface, namespace," + " accepted / "
                    + MINUTE + ", sequence, own_sender FROM xi_message WHERE no > ? AND no <= ?";
    private static final String ADD = "INSERT INTO xi_term VALUES (?, " + clipped("?") + ", ?) ON CONFLICT DO NOTHING";
    private static final String PARTICULAR =
            "SELECT no / " + BLOCK + ", conversation, id, original, listed FROM xi_message"
                    + " WHERE no > ? AND no <= ? AND (conversation <> '' OR original <> '' OR listed = 0)";

    private final Database database;
    private final Transactor writes;
    private final KnownIds knownIds;
    private final MessageInserter inserter;

    private long extendedAt = System.nanoTime();

    public SearchIndex(Database database, Transactor writes, KnownIds knownIds, MessageInserter inserter) {
        this.database = database;
        this.writes = writes;
        this.knownIds = knownIds;
        this.inserter = inserter;
    }

    /** The more messages a batch has, the less each one costs; but a search must scan those that wait for it. */
    public boolean extendIfDue() {
        long waiting = database.read(session -> session.number(WAITING));
        if (waiting >= MAX_WAITING || (waiting > 0 && System.nanoTime() - extendedAt > INTERVAL)) {
            extendedAt = System.nanoTime();
            extend();
        }
        return false;
    }

    /** Indexes what has been committed so far. The messages are read outside the transactions. */
    public void extend() {
        long last = inserter.numbers().settled(writes);
        knownIds.list(writes, last);
        long after = database.read(session -> session.number("SELECT indexed_no FROM xi_store"));
        while (after < last) {
            long from = after;
            long to = Math.min(after + BATCH, last);
            // Sorted, so that two nodes that add the same terms cannot deadlock.
            Set<Term> terms = new TreeSet<>(
                    Comparator.comparing(Term::kind).thenComparing(Term::value).thenComparingLong(Term::block));
            database.read(session -> session.query(COMMON, SearchIndex::commonTerms, from, to))
                    .forEach(terms::addAll);
            database.read(session -> session.query(PARTICULAR, SearchIndex::particularTerms, from, to))
                    .forEach(terms::addAll);
            after = writes.write(tx -> add(tx.session(), terms, to));
        }
    }

    /** Returns how far the index reaches, which another node may have moved further. */
    private static long add(SqlSession session, Set<Term> terms, long last) throws SQLException {
        long reached = session.number("SELECT indexed_no FROM xi_store");
        if (reached >= last) {
            return reached;
        }
        for (Term term : terms) {
            session.send(ADD, term.kind.code, term.value, term.block);
        }
        session.send("UPDATE xi_store SET indexed_no = ? WHERE indexed_no < ?", last, last);
        return last;
    }

    /** The blocks with a value of this kind from {@code least} to {@code greatest}. */
    static List<Long> blocks(SqlSession session, Kind kind, String least, String greatest) throws SQLException {
        return session.numbers(
                "SELECT block FROM xi_term WHERE kind = ? AND value >= " + clipped("?") + " AND value <= "
                        + clipped("?"),
                kind.code,
                least,
                greatest);
    }

    /** The blocks with a value of this kind that matches, or may have before it was clipped. */
    static List<Long> blocks(SqlSession session, Kind kind, TextPattern pattern) throws SQLException {
        return session.numbers(
                "SELECT DISTINCT block FROM xi_term WHERE kind = ? AND value >= " + clipped("?") + " AND value <= "
                        + clipped("?") + " AND (" + pattern.test("value") + " OR length(value) = "
                        + ColumnTexts.MAX_NAME + ")",
                kind.code,
                pattern.least(),
                pattern.greatest(),
                pattern.argument());
    }

    static String minute(long millis) {
        return Long.toString(MINUTE_OFFSET + Math.min(Math.max(0, millis) / MINUTE, MINUTE_OFFSET));
    }

    private static List<Term> commonTerms(ResultSet row) throws SQLException {
        long block = row.getLong(1);
        Stream<Term> ifAny = Stream.of(
                        new Term(Kind.SEQUENCE, row.getString(8), block),
                        new Term(Kind.SENDER, row.getString(9), block))
                .filter(term -> !term.value.isEmpty());
        return Stream.concat(
                        ifAny,
                        Stream.of(
                                new Term(Kind.QUEUE, row.getString(2), block),
                                new Term(Kind.RECEIVER, row.getString(3), block),
                                new Term(Kind.SENDER, row.getString(4), block),
                                new Term(Kind.INTERFACE, row.getString(5), block),
                                new Term(Kind.NAMESPACE, row.getString(6), block),
                                new Term(Kind.MINUTE, minute(row.getLong(7) * MINUTE), block)))
                .toList();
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
        return "substr(" + expression + ", 1, " + ColumnTexts.MAX_NAME + ")";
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
        MINUTE(8),
        SEQUENCE(9);

        final int code;

        Kind(int code) {
            this.code = code;
        }
    }

    private record Term(Kind kind, String value, long block) {}
}
