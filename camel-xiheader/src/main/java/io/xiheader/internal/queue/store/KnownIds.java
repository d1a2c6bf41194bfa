// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.header.MessageId;
import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.Digest;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.codec.ByteCodec;
import io.xiheader.internal.queue.codec.ColumnTexts;
import io.xiheader.internal.queue.store.ids.IdFilter;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The duplicate check. Ids are random, so each insert into {@code xi_id} writes a page of its own. On SQLite that would
 * slow every commit. There a new id is stored only in its payload row, is remembered in memory, and reaches the table
 * in a later batch. On PostgreSQL the table's key decides between two nodes that both found an id free: the second one's
 * transaction fails, and finds the holder when it runs again.
 */
public final class KnownIds {
    private static final int SLICE = 1024;
    private static final String COLUMNS = "id, hop, no, copies, accepted, queue, sender, place, digest";
    private static final String INSERT = "INSERT INTO xi_id VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)";
    private static final String ADD_IF_ABSENT = INSERT + " ON CONFLICT (id, hop) DO NOTHING";
    private static final String RENEW = INSERT + " ON CONFLICT (id, hop) DO UPDATE SET accepted = excluded.accepted";
    private static final String NONE_FROM_FORMAT_1 =
            "SELECT xi_require(NOT EXISTS (SELECT FROM xi_id WHERE id IN (...) AND digest IS NULL))";

    private final Database database;
    /** The lists never change, so that any thread can read them. */
    private final Map<UUID, List<Entry>> unlisted = new ConcurrentHashMap<>();
    /** It stays unused on PostgreSQL, where other nodes add ids too, since no id is listed later there. */
    private final IdFilter listed;

    /** Guarded by the write lock. */
    private long lastRemembered;

    /** False once {@link #recover} has seen that a PostgreSQL store held no message before format 2. */
    private volatile boolean mayHaveFormat1 = true;

    public KnownIds(Database database) {
        this.database = database;
        this.listed = new IdFilter(database);
    }

    /** For any thread. */
    public boolean contains(String sender, UUID id) {
        return database.read(session -> entries(session, List.of(id))).stream()
                .anyMatch(entry -> entry.sender.equals(sender));
    }

    /** The answer to a request, or nothing if its id is free. For any thread. */
    public Optional<Acceptance> lookUp(Request request) {
        return request.holderAmong(database.read(session -> entries(session, List.of(request.id))))
                .map(request::answer);
    }

    /** Reads the entries that {@link #check} needs for these requests, all at once. */
    public void load(StoreTransaction tx, List<Request> requests) throws SQLException {
        List<UUID> ids = new ArrayList<>(requests.size());
        for (Request request : requests) {
            if (tx.ids.putIfAbsent(request.id, new ArrayList<>(1)) == null) {
                ids.add(request.id);
            }
        }
        entries(tx.session(), ids).forEach(entry -> loaded(tx, entry.id).add(entry));
    }

    /**
     * Stands in for {@link #load} on PostgreSQL, and has the transaction fail if an id is taken. The table's key sees to that,
     * except for an id from format 1.
     */
    void assumeFree(StoreTransaction tx, List<Request> requests) throws SQLException {
        requests.forEach(request -> tx.ids.put(request.id, new ArrayList<>(1)));
        if (mayHaveFormat1) {
            List<byte[]> keys = tx.ids.keySet().stream().map(KnownIds::bytes).toList();
            tx.session().askAheadIn(NONE_FROM_FORMAT_1, row -> true, keys);
        }
    }

    /** The answer to a loaded request, or nothing if its id is free. */
    Optional<Acceptance> check(StoreTransaction tx, Request request) throws SQLException {
        Optional<Entry> holder = request.holderAmong(loaded(tx, request.id));
        Optional<Acceptance> answer = holder.map(request::answer);
        if (holder.isPresent()
                && answer.orElseThrow() != Acceptance.REPEAT
                && holder.get().accepted < tx.now()
                && tx.renewedIds.add(holder.get().number)) {
            holder.get().insert(tx.session(), RENEW, tx.now());
        }
        return answer;
    }

    /** Gives a free id to a loaded request. */
    void add(StoreTransaction tx, Request request, long number, int copies) throws SQLException {
        Entry entry = new Entry(
                request.id,
                request.hop,
                number,
                copies,
                tx.now(),
                request.queue,
                request.sender,
                request.place,
                request.digest.bytes());
        loaded(tx, entry.id).add(entry);
        if (database.isShared()) {
            tx.newIds.add(entry);
        } else {
            tx.afterCommit(() -> remember(entry));
        }
    }

    /** Inserts the new ids in their order, so that two nodes with the same messages cannot deadlock. */
    static void save(StoreTransaction tx) throws SQLException {
        tx.newIds.sort(Comparator.comparing(Entry::id).thenComparingLong(Entry::hop));
        for (Entry entry : tx.newIds) {
            entry.insert(tx.session(), INSERT, entry.accepted);
        }
        tx.newIds.clear();
    }

    /**
     * Corrects {@link Acceptance#OTHER_CONTENT} for an id from format 1, which has no digest, if its documents are still
     * kept and are the same. Reading them can take long, so this is done outside the transaction.
     */
    public Acceptance compareDocuments(Request request, Acceptance answer) {
        if (answer != Acceptance.OTHER_CONTENT) {
            return answer;
        }
        Optional<CopyBytes> stored = database.read(session -> {
            Optional<Entry> old = request.holderAmong(entries(session, List.of(request.id)))
                    .filter(entry -> entry.digest == null && entry.copies > 0);
            return old.isEmpty() ? Optional.<CopyBytes>empty() : CopyBytes.readAccepted(session, old.get().number);
        });
        try {
            return stored.isPresent()
                            && request.digest.hasSameDocuments(Digest.of(
                                    CopyCodec.readHeader(stored.get().envelope()),
                                    "",
                                    stored.get().payload().documents(database)))
                    ? Acceptance.REPEAT
                    : answer;
        } catch (IOException e) {
            throw database.unavailable(e);
        }
    }

    /**
     * Moves the ids of the committed messages up to this number into the table. They go in the table's order, so that
     * neighbours share a page, and in slices, so that senders get their turns.
     */
    public void list(Transactor writes, long last) {
        List<Entry> entries = unlisted.values().stream()
                .flatMap(List::stream)
                .filter(entry -> entry.number <= last)
                .sorted(Comparator.comparingLong(entry -> entry.id.getMostSignificantBits() >>> 1))
                .toList();
        for (int from = 0; from < entries.size(); from += SLICE) {
            List<Entry> slice = entries.subList(from, Math.min(from + SLICE, entries.size()));
            listed.adding(
                    slice.stream().map(Entry::id).toList(),
                    () -> writes.write(tx -> {
                        for (Entry entry : slice) {
                            entry.insert(tx.session(), ADD_IF_ABSENT, entry.accepted);
                        }
                        return slice.size();
                    }));
            slice.forEach(this::forget);
        }
    }

    /** Reads what the table's key does not cover: at the start, and after a commit whose fate is unknown. */
    public void recover(SqlSession session) throws SQLException {
        if (database.isShared()) {
            mayHaveFormat1 = session.number("SELECT first_number FROM xi_store") > 1;
        } else {
            long after = Math.max(lastRemembered, session.number("SELECT indexed_no FROM xi_store"));
            String sql =
                    "SELECT " + COLUMNS + " FROM xi_payload WHERE no > ? AND length(id) > 0 AND digest IS NOT NULL";
            session.query(sql, Entry::read, after).forEach(this::remember);
        }
    }

    public static byte[] bytes(UUID id) {
        return ByteBuffer.allocate(16)
                .putLong(id.getMostSignificantBits())
                .putLong(id.getLeastSignificantBits())
                .array();
    }

    private void remember(Entry entry) {
        lastRemembered = Math.max(lastRemembered, entry.number);
        unlisted.merge(
                entry.id,
                List.of(entry),
                (old, added) -> Stream.concat(old.stream(), added.stream()).toList());
    }

    private void forget(Entry entry) {
        unlisted.computeIfPresent(entry.id, (id, old) -> {
            List<Entry> rest =
                    old.stream().filter(other -> other.number != entry.number).toList();
            return rest.isEmpty() ? null : rest;
        });
    }

    /** Memory is asked first, since an id leaves it only after it has reached the filter and the table. */
    private List<Entry> entries(SqlSession session, List<UUID> ids) throws SQLException {
        List<Entry> entries = new ArrayList<>();
        List<byte[]> keys = new ArrayList<>(ids.size());
        for (UUID id : ids) {
            entries.addAll(unlisted.getOrDefault(id, List.of()));
            if (listed.mayHave(id)) {
                keys.add(bytes(id));
            }
        }
        entries.addAll(session.queryIn("SELECT " + COLUMNS + " FROM xi_id WHERE id IN (...)", Entry::read, keys));
        return entries;
    }

    private static List<Entry> loaded(StoreTransaction tx, UUID id) {
        return Objects.requireNonNull(tx.ids.get(id));
    }

    /** A message that asks for an id. */
    public record Request(String queue, String sender, UUID id, int hop, long place, Digest digest) {
        public static Request of(String queue, String sender, MessageId id, Submission.Identity identity) {
            return new Request(
                    ColumnTexts.shortened(queue, Integer.MAX_VALUE),
                    sender,
                    id.uuid(),
                    identity.hop(),
                    Digest.ofPlace(identity.place()),
                    identity.digest());
        }

        /**
         * The entry that holds the id at this hop. The hop of a format 1 entry is unknown. It counts in its own queue and
         * for fresh arrivals, which lets its message move on to another queue under its id.
         */
        Optional<Entry> holderAmong(List<Entry> entries) {
            Entry holder = null;
            for (Entry entry : entries) {
                if (entry.hop == hop) {
                    return Optional.of(entry);
                }
                if (entry.digest == null
                        && (hop == 0 || entry.queue.equals(queue))
                        && (holder == null || sharesOrigin(entry))) {
                    holder = entry;
                }
            }
            return Optional.ofNullable(holder);
        }

        Acceptance answer(Entry holder) {
            boolean equal = Arrays.equals(holder.digest, digest.bytes());
            if (!sharesOrigin(holder)) {
                return equal && holder.sender.equals(sender) && holder.place == place
                        ? Acceptance.IN_OTHER_QUEUE
                        : Acceptance.TAKEN;
            }
            if (holder.place == place || holder.digest == null) {
                return equal ? Acceptance.REPEAT : Acceptance.OTHER_CONTENT;
            }
            return equal ? Acceptance.TAKEN_BY_EQUAL : Acceptance.TAKEN;
        }

        private boolean sharesOrigin(Entry entry) {
            return entry.queue.equals(queue) && entry.sender.equals(sender);
        }
    }

    /** A row of {@code xi_id}. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Entry(
            UUID id,
            long hop,
            long number,
            int copies,
            long accepted,
            String queue,
            String sender,
            long place,
            byte @Nullable [] digest) {
        static Entry read(ResultSet row) throws SQLException {
            ByteBuffer id = ByteBuffer.wrap(row.getBytes(1));
            return new Entry(
                    new UUID(id.getLong(), id.getLong()),
                    row.getLong(2),
                    row.getLong(3),
                    row.getInt(4),
                    row.getLong(5),
                    row.getString(6),
                    new ByteCodec.In(row.getBytes(7)).text(),
                    row.getLong(8),
                    row.getBytes(9));
        }

        // An entry without a digest is in the table already, so the empty array is never stored.
        void insert(SqlSession session, String sql, long time) throws SQLException {
            session.send(
                    sql,
                    bytes(id),
                    hop,
                    number,
                    copies,
                    time,
                    queue,
                    PayloadRow.senderBytes(sender),
                    place,
                    digest == null ? new byte[0] : digest);
        }
    }
}
