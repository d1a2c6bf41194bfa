// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The duplicate check. Ids are random, so each new one dirties a page of {@code xi_id} of its own. A single node spares
 * its commits that: the id is durable in its payload row, is remembered here, and reaches the table in a later batch.
 */
final class KnownIds {
    private final Database database;
    private final Map<Key, Long> unlisted = new ConcurrentHashMap<>();
    private final Set<String> queues = ConcurrentHashMap.newKeySet();

    KnownIds(Database database) {
        this.database = database;
    }

    /** For any thread. Memory is asked first, since an id leaves it only after it has reached the table. */
    boolean contains(@Nullable String queue, String sender, UUID id) {
        for (String candidate : queue == null ? queues : Set.of(queue)) {
            if (unlisted.containsKey(new Key(candidate, sender, id))) {
                return true;
            }
        }
        return database.read(session -> listed(session, List.of(bytes(id)))).stream()
                .anyMatch(key -> key.sender.equals(sender) && (queue == null || key.queue.equals(queue)));
    }

    /** A set that holds those of the keys that are known, and none of the others. */
    Set<Key> among(Session session, List<Key> keys) throws SQLException {
        List<byte[]> ids = new ArrayList<>();
        Set<Key> known = new HashSet<>();
        for (Key key : keys) {
            ids.add(bytes(key.id));
            if (unlisted.containsKey(key)) {
                known.add(key);
            }
        }
        known.addAll(listed(session, ids));
        return known;
    }

    void add(Transaction tx, Key key, long number, int copies) throws SQLException {
        if (database.isShared()) {
            tx.session.send(
                    "INSERT INTO xi_id VALUES (?, ?, ?, ?, ?, ?)",
                    bytes(key.id),
                    number,
                    copies,
                    tx.now,
                    key.queue,
                    Payload.senderBytes(key.sender));
        } else {
            tx.afterCommit.add(() -> remember(key, number));
        }
    }

    /** Moves the ids of the messages with numbers above {@code after}, up to {@code last}, into the table. */
    void list(Transaction tx, long after, long last) throws SQLException {
        if (!database.isShared()) {
            tx.session.update(
                    "INSERT INTO xi_id SELECT id, no, copies, accepted, queue, sender FROM xi_payload"
                            + " WHERE no > ? AND no <= ? AND length(id) > 0",
                    after,
                    last);
            tx.afterCommit.add(() -> unlisted.values().removeIf(number -> number <= last));
        }
    }

    /** Reads the ids that are not in the table yet: at the start, and after a commit whose fate is unknown. */
    void recover(Session session) throws SQLException {
        if (!database.isShared()) {
            String sql = "SELECT queue, sender, id, no FROM xi_payload"
                    + " WHERE no > (SELECT indexed_no FROM xi_store) AND length(id) > 0";
            session.query(sql, row -> Map.entry(key(row), row.getLong(4)))
                    .forEach(entry -> remember(entry.getKey(), entry.getValue()));
        }
    }

    static byte[] bytes(UUID id) {
        return ByteBuffer.allocate(16)
                .putLong(id.getMostSignificantBits())
                .putLong(id.getLeastSignificantBits())
                .array();
    }

    private void remember(Key key, long number) {
        queues.add(key.queue);
        unlisted.put(key, number);
    }

    private static List<Key> listed(Session session, List<byte[]> ids) throws SQLException {
        return session.queryIn("SELECT queue, sender, id FROM xi_id WHERE id IN (...)", KnownIds::key, ids);
    }

    private static Key key(ResultSet row) throws SQLException {
        ByteBuffer id = ByteBuffer.wrap(row.getBytes(3));
        return new Key(row.getString(1), new Bytes.In(row.getBytes(2)).text(), new UUID(id.getLong(), id.getLong()));
    }

    /** What makes a message the same as another. */
    record Key(String queue, String sender, UUID id) {}
}
