// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.content.Documents;
import io.xiheader.header.AckKind;
import io.xiheader.internal.queue.store.CopyCodec;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.internal.queue.store.PayloadRow;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import io.xiheader.queue.Acknowledgment;
import io.xiheader.queue.Copy;
import io.xiheader.queue.MessageDetails;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.QueueOperator.Attribute;
import io.xiheader.queue.QueueOperator.Node;
import io.xiheader.queue.Status;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** An operator's queries, other than the search and the statistics. */
public record StoreReader(Database database) {
    public Optional<MessageDetails> show(long number) {
        return database.read(session -> {
            String sql = "SELECT " + MessageSearch.summaryColumns(database) + ", payload FROM xi_message WHERE no = ?";
            List<Found> found = session.query(sql, Found::read, number);
            return found.isEmpty() ? Optional.empty() : Optional.of(details(session, found.get(0)));
        });
    }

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

    public List<Node> nodes() {
        return database.read(session -> session.query(
                "SELECT name, rules, started, seen FROM xi_node WHERE " + database.nodeIsAlive()
                        + " ORDER BY name, started",
                row -> new Node(
                        row.getString(1),
                        row.getString(2),
                        StatisticsReader.time(row, 3),
                        StatisticsReader.time(row, 4))));
    }

    /** The count of the operators' changes so far. */
    public long epoch() {
        return database.read(session -> session.number("SELECT epoch FROM xi_store"));
    }

    /** Whether every running node has noticed the changes up to this count. */
    public boolean isNoticed(long epoch) {
        return database.read(session -> session.number(
                        "SELECT count(*) FROM xi_node WHERE epoch < ? AND " + database.nodeIsAlive(), epoch))
                == 0;
    }

    private MessageDetails details(SqlSession session, Found found) throws SQLException {
        MessageSummary summary = found.summary;
        List<MessageDetails.Attempt> attempts = new ArrayList<>(session.query(
                "SELECT attempt, ended, error FROM xi_attempt WHERE no = ? ORDER BY attempt",
                row -> new MessageDetails.Attempt(row.getInt(1), StatisticsReader.time(row, 2), row.getString(3), ""),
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
                        StatisticsReader.time(row, 1),
                        new Acknowledgment(AckKind.valueOf(row.getString(2)), row.getString(3), row.getString(4))),
                summary.number());
        Documents documents = PayloadRow.read(session, found.payload)
                .map(payload -> payload.documents(database))
                .orElse(null);
        return new MessageDetails(summary, found.copy, documents, List.copyOf(attempts), acknowledgments);
    }

    private record Found(MessageSummary summary, Copy copy, long payload) {
        static Found read(ResultSet row) throws SQLException {
            MessageSummary summary = MessageSearch.summary(row);
            Copy copy;
            try {
                copy = CopyCodec.read(row.getBytes(CopyRow.NEXT_COLUMN + 1), CopyRow.read(row));
            } catch (RuntimeException damaged) {
                copy = Copy.of(summary.header(), summary.receiver(), summary.priority());
            }
            return new Found(summary, copy, row.getLong(MessageSearch.AFTER_SUMMARY));
        }
    }
}
