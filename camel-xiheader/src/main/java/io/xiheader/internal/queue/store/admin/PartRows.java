// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.AckKind;
import io.xiheader.header.MessageId;
import io.xiheader.internal.queue.store.Transactor;
import io.xiheader.internal.queue.store.Uploads;
import io.xiheader.internal.queue.store.jdbc.Database;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of {@code xi_part}: the messages that a mapping has split a stored copy into. */
public record PartRows(Database database, Transactor writes, Uploads uploads) {
    private static final String MOVE = "UPDATE xi_part SET state = ? WHERE id = ? AND no = ? AND state <> 'DELIVERED'";

    /** The names are stored. */
    public enum State {
        OPEN,
        /** It may have arrived. */
        TRIED,
        DELIVERED
    }

    /** A new map of the parts' states by their ids. */
    public Map<MessageId, State> read(long number, MessageId whole) {
        Map<MessageId, State> parts = new HashMap<>();
        database.read(session -> session.query(
                        "SELECT id, state FROM xi_part WHERE no = ? AND whole = ?",
                        row -> Map.entry(MessageId.parse(row.getString(1)), State.valueOf(row.getString(2))),
                        number,
                        whole.normalized()))
                .forEach(part -> parts.put(part.getKey(), part.getValue()));
        return parts;
    }

    /** Makes these the parts that are not delivered yet, and notes that the first is being tried. */
    public void expect(long number, MessageId whole, List<MessageId> open) {
        Map<MessageId, State> others = read(number, whole);
        List<MessageId> fresh =
                open.stream().filter(id -> !others.containsKey(id)).toList();
        open.forEach(others::remove);
        others.values().removeIf(state -> state == State.DELIVERED);
        String remove = "DELETE FROM xi_part WHERE id = ? AND no = ? AND state <> 'DELIVERED'";
        String add = "INSERT INTO xi_part VALUES (?, ?, ?, 'OPEN', '') ON CONFLICT DO NOTHING";
        writes.write(tx -> {
            for (MessageId id : others.keySet()) {
                tx.session().send(remove, id.normalized(), number);
            }
            for (MessageId id : fresh) {
                tx.session().send(add, id.normalized(), number, whole.normalized());
            }
            if (!open.isEmpty()) {
                tx.session().send(MOVE, State.TRIED.name(), open.get(0).normalized(), number);
            }
            return true;
        });
    }

    /** Also notes that the next part is being tried, which saves that one a commit. */
    public void delivered(long number, MessageId part, @Nullable MessageId next) {
        writes.write(tx -> {
            tx.session().send(MOVE, State.DELIVERED.name(), part.normalized(), number);
            if (next != null) {
                tx.session().send(MOVE, State.TRIED.name(), next.normalized(), number);
            }
            return true;
        });
    }

    public void notSent(long number, MessageId part) {
        change(MOVE, State.OPEN.name(), part.normalized(), number);
    }

    /** Stores what the parts are taken from. It stays after the last of them, since a crash can still bring a retry. */
    public void keep(long number, MessageId whole, Documents result) {
        KeptDocuments.store(writes, uploads, number, kindOf(whole), result);
    }

    /** The documents that {@link #keep} has stored, if any. */
    public List<Part> result(long number, MessageId whole) {
        return KeptDocuments.read(database, number, kindOf(whole));
    }

    /** The number of the newest copy that has a part with this id; 0 if there is none. */
    public long copyOf(MessageId part) {
        return database.read(session -> session.number("SELECT max(no) FROM xi_part WHERE id = ?", part.normalized()));
    }

    /** Notes a receiver's report on a part, and tells whether it holds for the whole copy. An error always does. */
    public boolean report(long number, MessageId part, AckKind kind) {
        String note = "UPDATE xi_part SET report = ? WHERE id = ? AND no = ?";
        if (kind == AckKind.SYSTEM) { // it says nothing new, unless it takes back an error
            return change(note + " AND report = 'SYSTEM_ERROR'", kind.name(), part.normalized(), number)
                    && hasNone(number, "report IN ('SYSTEM_ERROR', 'APPLICATION_ERROR')");
        }
        change(note, kind.name(), part.normalized(), number);
        return kind.isError() || areAllProcessed(number);
    }

    /** Whether each part has had its application acknowledgment. */
    public boolean areAllProcessed(long number) {
        return hasNone(number, "report IN ('', 'SYSTEM', 'SYSTEM_ERROR', 'APPLICATION_ERROR')");
    }

    private static String kindOf(MessageId whole) {
        return "SPLIT " + whole.normalized();
    }

    private boolean hasNone(long number, String condition) {
        String sql = "SELECT 1 FROM xi_part WHERE no = ? AND " + condition + " LIMIT 1";
        return database.read(session -> session.number(sql, number)) == 0;
    }

    private boolean change(String sql, Object... arguments) {
        return writes.write(tx -> tx.session().update(sql, arguments)) > 0;
    }
}
