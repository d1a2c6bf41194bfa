// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.store.EncodedMessage;
import io.xiheader.internal.queue.store.MessageInserter;
import io.xiheader.internal.queue.store.Transactor;
import io.xiheader.internal.queue.store.Uploads;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.Status;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The events that wait, and the memory of what has been told. One transaction removes events, changes the memory and
 * queues the alerts, and only if no other node has done so meanwhile. So each event is told once.
 */
public final class AlertLedger {
    /** The most events in one reading. */
    public static final int BATCH = 500;

    private final Database database;
    private final Transactor writes;
    private final MessageInserter inserter;
    private final Uploads uploads;

    public AlertLedger(Database database, Transactor writes, MessageInserter inserter, Uploads uploads) {
        this.database = database;
        this.writes = writes;
        this.inserter = inserter;
        this.uploads = uploads;
    }

    public Reading read() {
        return database.read(session -> {
            // The version comes first: whatever another node takes after that voids this reading.
            Map.Entry<Long, String> memory = session.query(
                            "SELECT version, memory FROM xi_alerting",
                            row -> Map.entry(row.getLong(1), row.getString(2)))
                    .get(0);
            List<Event> events = session.query(
                    "SELECT happened, salt, no, status FROM xi_event ORDER BY happened, salt LIMIT " + BATCH,
                    row -> new Event(row.getLong(1), row.getLong(2), row.getLong(3), Status.valueOf(row.getString(4))));
            return new Reading(memory.getKey(), memory.getValue(), events, messagesOf(session, events));
        });
    }

    /** Settles the reading's events. False if another node was quicker; nothing is changed then. */
    public boolean commit(Reading reading, String memory, List<Submission> alerts) {
        List<EncodedMessage> encoded =
                alerts.stream().map(alert -> EncodedMessage.of(alert, uploads)).toList();
        return writes.write(tx -> {
            SqlSession session = tx.session();
            inserter.numbers().expect(tx, encoded.size());
            if (session.number("SELECT version FROM xi_alerting") != reading.version) {
                return false;
            }
            session.require(
                    "UPDATE xi_alerting SET version = version + 1, memory = ? WHERE version = ?",
                    memory,
                    reading.version);
            for (Event event : reading.events) {
                session.send("DELETE FROM xi_event WHERE happened = ? AND salt = ?", event.happened, event.salt);
            }
            for (EncodedMessage alert : encoded) {
                inserter.addFollowUp(tx, alert);
            }
            return true;
        });
    }

    private Map<Long, MessageSummary> messagesOf(SqlSession session, List<Event> events) throws SQLException {
        Map<Long, MessageSummary> messages = new HashMap<>();
        session.queryIn(
                        "SELECT " + MessageSearch.summaryColumns(database) + " FROM xi_message WHERE no IN (...)",
                        MessageSearch::summary,
                        events.stream().map(Event::number).toList())
                .forEach(message -> messages.put(message.number(), message));
        return messages;
    }

    /** The message with this number got into this status. Time and salt are the event's key. */
    public record Event(long happened, long salt, long number, Status status) {}

    /** The oldest events, with those of their messages that are still stored. */
    public record Reading(long version, String memory, List<Event> events, Map<Long, MessageSummary> messages) {
        public @Nullable MessageSummary messageOf(Event event) {
            return messages.get(event.number);
        }
    }
}
