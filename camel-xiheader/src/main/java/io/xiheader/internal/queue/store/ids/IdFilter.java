// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.ids;

import io.xiheader.internal.queue.store.jdbc.Database;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A Bloom filter of the ids in {@code xi_id}, for a store that only this engine adds ids to. Nearly all ids that arrive
 * are new, and it knows that of most without a query. It never denies an id that the table has.
 */
public final class IdFilter {
    private static final int PAGE = 4096;

    /** A word has room for this many ids. With more, over one new id in thirty would cost a query. */
    private static final int IDS_PER_WORD = 8;

    private static final int MIN_WORDS = 1 << 13;
    private static final int MAX_WORDS = 1 << 20; // 8 MB

    private final Database database;

    /** Null until the table has been read, and while it has too many ids. */
    private volatile long @Nullable [] words;

    /** How many more ids may be added before the table is read again, which also forgets the purged ones. */
    private long room;

    public IdFilter(Database database) {
        this.database = database;
    }

    /** For any thread that has learnt, through a lock or a concurrent collection, of the additions that it relies on. */
    public boolean mayHave(UUID id) {
        long[] present = words;
        long hash = hash(id);
        return present == null || (~present[index(hash, present)] & bits(hash)) == 0;
    }

    /** Has the work put these ids into the table. */
    public synchronized void adding(List<UUID> ids, Runnable insert) {
        if (room < ids.size()) {
            read();
        }
        long[] present = words;
        if (present != null) {
            ids.forEach(id -> add(id, present));
        }
        room -= ids.size();
        insert.run();
    }

    private void read() {
        long count = database.read(session -> session.number("SELECT count(*) FROM xi_id"));
        long size = Math.min(MAX_WORDS, Math.max(MIN_WORDS, Long.highestOneBit(count / IDS_PER_WORD) * 8));
        long free = size * IDS_PER_WORD - count;
        boolean fits = free >= count / 4;
        words = fits ? filled(new long[(int) size]) : null;
        room = fits ? free : count / 4;
    }

    /** Reads page by page, since one long query would keep the write-ahead log from being emptied. */
    private long[] filled(long[] empty) {
        byte[] last = {};
        while (true) {
            byte[] after = last;
            List<byte[]> page = database.read(session -> session.query(
                    "SELECT id FROM xi_id WHERE id > ? ORDER BY id LIMIT " + PAGE, row -> row.getBytes(1), (Object)
                            after));
            if (page.isEmpty()) {
                return empty;
            }
            for (byte[] id : page) {
                ByteBuffer halves = ByteBuffer.wrap(id);
                add(new UUID(halves.getLong(), halves.getLong()), empty);
                last = id;
            }
        }
    }

    private static void add(UUID id, long[] words) {
        long hash = hash(id);
        words[index(hash, words)] |= bits(hash);
    }

    /** SAP's ids count up in a few of their digits, so all bits are mixed. */
    private static long hash(UUID id) {
        return mixed(mixed(id.getMostSignificantBits()) + id.getLeastSignificantBits());
    }

    private static long mixed(long value) {
        long product = (value ^ (value >>> 32)) * 0x9E3779B97F4A7C15L;
        product = (product ^ (product >>> 29)) * 0x9E3779B97F4A7C15L;
        return product ^ (product >>> 32);
    }

    private static int index(long hash, long[] words) {
        return (int) (hash >>> 32) & (words.length - 1);
    }

    /** An id's four bits lie in one word, so that it costs one cache miss. A shift takes six bits of its distance. */
    private static long bits(long hash) {
        return 1L << hash | 1L << (hash >>> 6) | 1L << (hash >>> 12) | 1L << (hash >>> 18);
    }
}
