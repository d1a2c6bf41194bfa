// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.internal.queue.StoredCopy;
import io.xiheader.internal.queue.store.CopyBytes;
import io.xiheader.internal.queue.store.CopyCodec;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.internal.queue.store.EncodedMessage;
import io.xiheader.internal.queue.store.Transactor;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import io.xiheader.queue.Copy;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Reads the search keys of edited copies anew. A node does that after the fact, since the command line edits without rules.
 * The earlier values still find the copy, whose original is kept too.
 */
public record EditedKeys(Database database, Transactor writes, Function<StoredCopy, Map<String, List<String>>> keys) {
    private record Pending(long number, int edits) {}

    /** Returns whether there may be more to do at once. */
    public boolean step() {
        List<Pending> pending = database.read(session -> session.query(
                "SELECT no, unkeyed FROM xi_edit WHERE unkeyed > 0 LIMIT 100",
                row -> new Pending(row.getLong(1), row.getInt(2))));
        pending.forEach(this::renew);
        return !pending.isEmpty();
    }

    private void renew(Pending edit) {
        Map<String, List<String>> found = database.read(
                        session -> read(session, CopyRow.readAll(session, List.of(edit.number))))
                .map(keys)
                .orElse(Map.of());
        writes.write(tx -> {
            SqlSession session = tx.session();
            List<CopyRow> rows = CopyRow.readLocked(session, List.of(edit.number));
            String done = "UPDATE xi_edit SET unkeyed = 0 WHERE no = ? AND unkeyed = ? RETURNING 1";
            if (session.number(done, edit.number, edit.edits) == 1 && !found.isEmpty()) {
                Optional<StoredCopy> stored = read(session, rows);
                if (stored.isPresent()) {
                    write(session, edit.number, stored.get().copy(), found);
                }
            }
            return true;
        });
    }

    private Optional<StoredCopy> read(SqlSession session, List<CopyRow> rows) throws SQLException {
        return rows.isEmpty()
                ? Optional.empty()
                : CopyBytes.read(session, rows.get(0).number()).map(bytes -> bytes.decode(rows.get(0), database));
    }

    private static void write(SqlSession session, long number, Copy copy, Map<String, List<String>> found)
            throws SQLException {
        Map<String, List<String>> search = new TreeMap<>(copy.search());
        search.putAll(found);
        Map<String, Object> values = new HashMap<>(copy.values());
        values.put(Copy.SEARCH, search);
        EncodedMessage.Item.insertKeys(session, number, found);
        try {
            session.update(
                    "UPDATE xi_message SET envelope = ? WHERE no = ?",
                    CopyCodec.write(copy.withValues(values)),
                    number);
        } catch (IllegalArgumentException tooLarge) {
            // It is found by the new values and shows the old ones. To throw would fail the transaction that senders
            // share.
        }
    }
}
