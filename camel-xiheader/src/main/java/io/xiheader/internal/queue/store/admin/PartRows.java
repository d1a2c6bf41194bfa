// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.header.AckKind;
import io.xiheader.header.MessageId;
import io.xiheader.internal.queue.store.Transactor;
import io.xiheader.internal.queue.store.jdbc.Database;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The rows of {@code xi_part}: the messages that a mapping has split a stored copy into. */
public record PartRows(Database database, Transactor writes) {
    /** The digests by the parts' ids; an empty one for a part that is not delivered yet. */
    public Map<MessageId, String> read(long number, MessageId whole) {
        return database
                .read(session -> session.query(
                        "SELECT id, digest FROM xi_part WHERE no = ? AND whole = ?",
                        row -> Map.entry(MessageId.parse(row.getString(1)), row.getString(2)),
                        number,
                        whole.normalized()))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** Makes these the parts that are not delivered yet. */
    public void expect(long number, MessageId whole, Set<MessageId> open) {
        Map<MessageId, String> known = read(number, whole);
        Set<MessageId> fresh = new HashSet<>(open);
        fresh.removeAll(known.keySet());
        known.entrySet()
                .removeIf(
                        part -> open.contains(part.getKey()) || !part.getValue().isEmpty());
        if (fresh.isEmpty() && known.isEmpty()) {
            return;
        }
        writes.write(tx -> {
            for (MessageId id : known.keySet()) {
                tx.session()
                        .send("DELETE FROM xi_part WHERE id = ? AND no = ? AND digest = ''", id.normalized(), number);
            }
            for (MessageId id : fresh) {
                tx.session()
                        .send(
                                "INSERT INTO xi_part VALUES (?, ?, ?, '', '') ON CONFLICT DO NOTHING",
                                id.normalized(),
                                number,
                                whole.normalized());
            }
            return true;
        });
    }

    public void delivered(long number, MessageId part, String digest) {
        change("UPDATE xi_part SET digest = ? WHERE id = ? AND no = ?", digest, part.normalized(), number);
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

    private boolean hasNone(long number, String condition) {
        String sql = "SELECT 1 FROM xi_part WHERE no = ? AND " + condition + " LIMIT 1";
        return database.read(session -> session.number(sql, number)) == 0;
    }

    private boolean change(String sql, Object... arguments) {
        return writes.write(tx -> tx.session().update(sql, arguments)) > 0;
    }
}
