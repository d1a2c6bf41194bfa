// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import io.xiheader.content.Documents;
import io.xiheader.header.AckKind;
import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageId;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The operator's functions. Inside an engine and outside they differ only in how they get the turn to write. */
final class Operator implements QueueOperator {
    private static final long PATIENCE = TimeUnit.SECONDS.toNanos(3);
    private static final long POLL = TimeUnit.MILLISECONDS.toNanos(20);
    private static final int ACKNOWLEDGMENTS_KEPT = 100;

    private final Database database;
    private final Writes writes;
    private final Repairs repairs;
    private final @Nullable Engine engine;

    private Operator(Database database, Writes writes, @Nullable Engine engine) {
        this.database = database;
        this.writes = writes;
        this.repairs = new Repairs(database, writes);
        this.engine = engine;
    }

    static Operator inside(Engine engine) {
        return new Operator(engine.database, engine.committer, engine);
    }

    static Operator outside(Database database) {
        try {
            database.open(false);
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
        return new Operator(database, new DirectWrites(database), null);
    }

    @Override
    public List<MessageSummary> list(MessageFilter filter, long before, int limit) {
        return new Search(database, filter, Math.max(0, before)).next(Search.SUMMARY, Search::summary, limit);
    }

    @Override
    public Optional<MessageDetails> show(long number) {
        return database.read(session -> {
            String sql = "SELECT " + Search.SUMMARY + ", payload FROM xi_message WHERE no = ?";
            List<Found> found = session.query(sql, Found::read, number);
            return found.isEmpty() ? Optional.empty() : Optional.of(details(session, found.get(0)));
        });
    }

    @Override
    public long restart(MessageFilter filter, String user) {
        return noticed(repairs.restart(filter, user));
    }

    @Override
    public long cancel(MessageFilter filter, String user) {
        return noticed(repairs.cancel(filter, user));
    }

    @Override
    public boolean pause(String receiver, String user) {
        return noticed(repairs.pause(receiver, user) ? 1 : 0) > 0;
    }

    @Override
    public boolean resume(String receiver, String user) {
        return noticed(repairs.resume(receiver, user) ? 1 : 0) > 0;
    }

    @Override
    public QueueStatistics statistics() {
        return database.read(Statistics::read);
    }

    @Override
    public List<String> recentValues(Attribute attribute, int limit) {
        String column = attribute.name().toLowerCase(Locale.ROOT);
        String sql =
                "SELECT value FROM (SELECT value, block * " + SearchIndex.BLOCK + " AS no FROM xi_term WHERE kind = ?"
                        + " UNION ALL SELECT " + column
                        + ", no FROM xi_message WHERE no > (SELECT indexed_no FROM xi_store)) seen"
                        + " WHERE value <> '' GROUP BY value ORDER BY max(no) DESC, value LIMIT ?";
        int kind = SearchIndex.Kind.valueOf(attribute.name()).code;
        return database.read(session -> session.query(sql, row -> row.getString(1), kind, Math.max(0, limit)));
    }

    @Override
    public List<Node> nodes() {
        return database.read(session -> session.query(
                "SELECT name, rules, started, seen FROM xi_node WHERE " + alive() + " ORDER BY name, started",
                row -> new Node(row.getString(1), row.getString(2), Statistics.time(row, 3), Statistics.time(row, 4))));
    }

    @Override
    public List<Change> changes(int limit) {
        return database.read(session -> session.query(
                "SELECT made, operator, action, detail FROM xi_change ORDER BY no DESC LIMIT ?",
                row -> new Change(Statistics.time(row, 1), row.getString(2), row.getString(3), row.getString(4)),
                Math.max(0, limit)));
    }

    @Override
    public void logChange(String user, String action, String detail) {
        writes.write(tx -> Repairs.log(tx, user, action, detail));
    }

    @Override
    public Optional<String> problem() {
        String known = engine == null ? null : engine.committer.problem();
        try {
            if (known == null) {
                database.read(session -> session.number("SELECT format FROM xi_store"));
            }
            return Optional.ofNullable(known);
        } catch (QueueException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }

    @Override
    public void close() {
        if (writes instanceof DirectWrites own) {
            own.close();
            database.close();
        }
    }

    Optional<MessageSummary> attach(MessageId copyId, Predicate<MessageSummary> test, Acknowledgment acknowledgment) {
        Search search = new Search(database, MessageFilter.builder().id(copyId).build(), Long.MAX_VALUE);
        // One at a time: the copy is usually among the newest, which spares the scan of the others.
        while (search.hasMore()) {
            for (MessageSummary message : search.next(Search.SUMMARY, Search::summary, 1)) {
                boolean isCopy = message.status() != Status.REFUSED && message.status() != Status.CALL_FAILED;
                if (isCopy
                        && message.header().has(HeaderField.MESSAGE_ID)
                        && copyId.equals(message.header().messageId())
                        && test.test(message)) {
                    writes.write(tx -> file(tx, message.number(), acknowledgment));
                    return Optional.of(message);
                }
            }
        }
        return Optional.empty();
    }

    /** A repeated acknowledgment is filed once, and nobody can file them without end. */
    private static int file(Transaction tx, long number, Acknowledgment acknowledgment) throws SQLException {
        String kind = acknowledgment.kind().name();
        String status = Texts.note(acknowledgment.status());
        String text = Texts.note(acknowledgment.text());
        String sql = "INSERT INTO xi_acknowledgment SELECT no, ?, ?, ?, ? FROM xi_message m WHERE no = ?"
                + " AND (SELECT count(*) FROM xi_acknowledgment a WHERE a.no = m.no) < " + ACKNOWLEDGMENTS_KEPT
                + " AND NOT EXISTS (SELECT 1 FROM xi_acknowledgment a WHERE a.no = m.no AND kind = ? AND status = ? AND detail = ?)";
        return tx.session.update(sql, kind, tx.now, status, text, number, kind, status, text);
    }

    private MessageDetails details(Session session, Found found) throws SQLException {
        MessageSummary summary = found.summary;
        List<MessageDetails.Attempt> attempts = new ArrayList<>(session.query(
                "SELECT attempt, ended, error FROM xi_attempt WHERE no = ? ORDER BY attempt",
                row -> new MessageDetails.Attempt(row.getInt(1), Statistics.time(row, 2), row.getString(3), ""),
                summary.number()));
        if (summary.status() == Status.DELIVERED) {
            int last = attempts.size() - 1;
            String note = last >= 0 && attempts.get(last).number() == summary.attempts()
                    ? attempts.remove(last).error()
                    : "";
            attempts.add(new MessageDetails.Attempt(summary.attempts(), summary.changed(), "", note));
        }
        List<MessageDetails.Received> acknowledgments = session.query(
                "SELECT received, kind, status, detail FROM xi_acknowledgment WHERE no = ? ORDER BY received",
                row -> new MessageDetails.Received(
                        Statistics.time(row, 1),
                        new Acknowledgment(AckKind.valueOf(row.getString(2)), row.getString(3), row.getString(4))),
                summary.number());
        Documents documents = Payload.read(session, found.payload)
                .map(payload -> payload.documents(database))
                .orElse(null);
        return new MessageDetails(summary, found.copy, documents, List.copyOf(attempts), acknowledgments);
    }

    /** Waits a little for the running engines to act on a change. One that does not answer is as good as dead. */
    private long noticed(long changed) {
        if (changed == 0) {
            return 0;
        }
        if (engine != null) {
            engine.startAfresh();
            engine.committer.flush();
        }
        long epoch = database.read(session -> session.number("SELECT epoch FROM xi_store"));
        String behind = "SELECT count(*) FROM xi_node WHERE epoch < ? AND " + alive();
        long start = System.nanoTime();
        while (database.read(session -> session.number(behind, epoch)) > 0 && System.nanoTime() - start < PATIENCE) {
            LockSupport.parkNanos(POLL);
        }
        return changed;
    }

    private String alive() {
        return "seen + lease >= " + database.now();
    }

    private record Found(MessageSummary summary, Copy copy, long payload) {
        static Found read(ResultSet row) throws SQLException {
            MessageSummary summary = Search.summary(row);
            Copy copy;
            try {
                copy = Envelope.read(row.getBytes(Row.NEXT_COLUMN + 1), Row.read(row));
            } catch (RuntimeException damaged) {
                copy = Copy.of(summary.header(), summary.receiver(), summary.priority());
            }
            return new Found(summary, copy, row.getLong(Row.NEXT_COLUMN + 2));
        }
    }
}
