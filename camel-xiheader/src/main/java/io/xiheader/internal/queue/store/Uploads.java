// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.internal.queue.codec.ColumnTexts;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import io.xiheader.queue.QueueException;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Writes large documents ahead of their message, a few chunks to a commit, so that other senders are not held up. An
 * upload is listed in {@code xi_upload} until its message is stored; housekeeping removes an upload whose message never
 * comes.
 */
public final class Uploads {
    private static final int CHUNKS_PER_COMMIT = 4;
    private static final long GARBAGE = -1;
    private static final long ORPHANED_AFTER = Duration.ofHours(1).toMillis();

    private final Database database;
    private final Transactor writes;
    private final Set<Long> abandoned = ConcurrentHashMap.newKeySet();

    public Uploads(Database database, Transactor writes) {
        this.database = database;
        this.writes = writes;
    }

    /** Reads the documents, and writes them to the store if they are large. */
    public PayloadRow payload(String sender, Documents documents) {
        try {
            List<Part> parts = documents.all();
            return PayloadRow.of(sender, documents, parts, PayloadRow.fitsInline(parts) ? 0 : store(parts));
        } catch (IOException e) {
            throw new QueueException(
                    QueueException.Kind.UNAVAILABLE,
                    "Cannot read the message's documents: " + ColumnTexts.describe(e),
                    e);
        }
    }

    /** Stores the documents end to end, and returns the upload's key. */
    long store(List<Part> parts) throws IOException {
        long upload = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
        try {
            writes.write(tx -> tx.session().update("INSERT INTO xi_upload VALUES (?, ?)", upload, tx.now()));
            Chunker chunker = new Chunker(upload);
            for (Part part : parts) {
                try (InputStream in = part.content().open()) {
                    PayloadRow.checkSize(part, chunker.add(in));
                }
            }
            chunker.commit();
            return upload;
        } catch (IOException | RuntimeException e) {
            abandon(upload);
            throw e;
        }
    }

    /** Has the upload removed soon, unless a message has adopted it. */
    public void abandon(long upload) {
        if (upload != 0) {
            abandoned.add(upload);
        }
    }

    /** Whether the upload is still there, and has not been marked as garbage. */
    static boolean isIntact(StoreTransaction tx, long upload) throws SQLException {
        String sql = "SELECT 1 FROM xi_upload WHERE upload = ? AND touched <> ?";
        return upload == 0
                || !tx.session()
                        .askAhead(sql, row -> true, upload, GARBAGE)
                        .get()
                        .isEmpty();
    }

    public static void adopt(StoreTransaction tx, long upload) throws SQLException {
        if (upload != 0) {
            tx.session().require("DELETE FROM xi_upload WHERE upload = ? AND touched <> ?", upload, GARBAGE);
        }
    }

    public static void discard(StoreTransaction tx, long upload) throws SQLException {
        if (upload != 0) {
            tx.session().send("INSERT INTO xi_upload VALUES (?, ?)", upload, GARBAGE);
        }
    }

    /** Removes a few chunks that nobody needs, and tells whether there may be more. */
    public boolean collectGarbage(long now) {
        for (long upload : List.copyOf(abandoned)) {
            writes.write(
                    tx -> tx.session().update("UPDATE xi_upload SET touched = ? WHERE upload = ?", GARBAGE, upload));
            abandoned.remove(upload);
        }
        long before = Math.max(0, now - ORPHANED_AFTER);
        long upload = database.read(
                session -> session.number("SELECT upload FROM xi_upload WHERE touched < ? LIMIT 1", before));
        return upload != 0 && writes.write(tx -> removeSome(tx.session(), upload, before));
    }

    private static boolean removeSome(SqlSession session, long upload, long before) throws SQLException {
        String condemn = "UPDATE xi_upload SET touched = ? WHERE upload = ? AND touched < ?";
        String remove =
                "DELETE FROM xi_chunk WHERE upload = ? AND n < 16 + (SELECT min(n) FROM xi_chunk WHERE upload = ?)";
        if (session.update(condemn, GARBAGE, upload, before) == 1 && session.update(remove, upload, upload) == 0) {
            session.update("DELETE FROM xi_upload WHERE upload = ?", upload);
        }
        return true;
    }

    private final class Chunker {
        private final long upload;
        private final List<byte[]> chunks = new ArrayList<>();
        private int filled = ChunkedContent.CHUNK;
        private int committed;

        Chunker(long upload) {
            this.upload = upload;
        }

        long add(InputStream in) throws IOException {
            long total = 0;
            while (true) {
                if (filled == ChunkedContent.CHUNK) {
                    if (chunks.size() == CHUNKS_PER_COMMIT) {
                        commit();
                    }
                    chunks.add(new byte[ChunkedContent.CHUNK]);
                    filled = 0;
                }
                int count = in.read(chunks.get(chunks.size() - 1), filled, ChunkedContent.CHUNK - filled);
                if (count < 0) {
                    return total;
                }
                filled += count;
                total += count;
            }
        }

        void commit() throws IOException {
            if (filled < ChunkedContent.CHUNK) {
                chunks.add(Arrays.copyOf(chunks.remove(chunks.size() - 1), filled));
            }
            List<byte[]> batch = List.copyOf(chunks);
            int first = committed;
            if (!writes.write(tx -> insert(tx, first, batch))) {
                throw new IOException("Reading a document paused for more than an hour");
            }
            committed += batch.size();
            chunks.clear();
        }

        private boolean insert(StoreTransaction tx, int first, List<byte[]> batch) throws SQLException {
            String touch = "UPDATE xi_upload SET touched = ? WHERE upload = ? AND touched <> ?";
            if (tx.session().update(touch, tx.now(), upload, GARBAGE) == 0) {
                return false;
            }
            for (int i = 0; i < batch.size(); i++) {
                tx.session()
                        .send(
                                "INSERT INTO xi_chunk VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                                upload,
                                first + i,
                                batch.get(i));
            }
            return true;
        }
    }
}
