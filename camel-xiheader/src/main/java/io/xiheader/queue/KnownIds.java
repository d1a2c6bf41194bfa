// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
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
    private static final int SLICE = 1024;

    private final Database database;
    private final Map<Key, Entry> unlisted = new ConcurrentHashMap<>();
    private final Set<String> queues = ConcurrentHashMap.newKeySet();

    /** Guarded by the turn to write. */
    private long lastRemembered;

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
        Entry entry = new Entry(key, number, copies, tx.now);
        if (database.isShared()) {
            entry.insert(tx.session);
        } else {
            tx.afterCommit.add(() -> remember(entry));
        }
    }

    /**
     * Moves the ids of the committed messages up to this number into the table. They go in the table's order, so that
     * neighbours share a page, and in slices, so that senders get their turns.
     */
    void list(Writes writes, long last) {
        List<Entry> entries = unlisted.values().stream()
                .filter(entry -> entry.number <= last)
                .sorted(Comparator.comparingLong(entry -> entry.key.id.getMostSignificantBits() >>> 1))
                .toList();
        for (int from = 0; from < entries.size(); from += SLICE) {
            List<Entry> slice = entries.subList(from, Math.min(from + SLICE, entries.size()));
            writes.write(tx -> {
                for (Entry entry : slice) {
                    entry.insert(tx.session);
                }
                return slice.size();
            });
            slice.forEach(entry -> unlisted.remove(entry.key));
        }
    }

    /** Reads the ids that may not be in the table yet: at the start, and after a commit whose fate is unknown. */
    void recover(Session session) throws SQLException {
        if (!database.isShared()) {
            long after = Math.max(lastRemembered, session.number("SELECT indexed_no FROM xi_store"));
            String sql =
                    "SELECT queue, sender, id, no, copies, accepted FROM xi_payload WHERE no > ? AND length(id) > 0";
            session.query(sql, row -> new Entry(key(row), row.getLong(4), row.getInt(5), row.getLong(6)), after)
                    .forEach(this::remember);
        }
    }

    static byte[] bytes(UUID id) {
        return ByteBuffer.allocate(16)
                .putLong(id.getMostSignificantBits())
                .putLong(id.getLeastSignificantBits())
                .array();
    }

    private void remember(Entry entry) {
        lastRemembered = Math.max(lastRemembered, entry.number);
        queues.add(entry.key.queue);
        unlisted.put(entry.key, entry);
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

    private record Entry(Key key, long number, int copies, long accepted) {
        void insert(Session session) throws SQLException {
            session.send(
                    "INSERT INTO xi_id VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                    bytes(key.id),
                    number,
                    copies,
                    accepted,
                    key.queue,
                    Payload.senderBytes(key.sender));
        }
    }
}
