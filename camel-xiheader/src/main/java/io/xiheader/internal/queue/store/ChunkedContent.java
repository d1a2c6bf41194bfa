// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.content.Content;
import io.xiheader.internal.content.BulkInputStream;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.queue.QueueException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** A large document in the store. A reader holds one chunk in memory, and a connection only while it fetches one. */
record ChunkedContent(Database database, long upload, long offset, long size) implements Content {
    /** Part of the format: every chunk but an upload's last has this size. */
    static final int CHUNK = 256 << 10;

    @Override
    public InputStream open() {
        return new BulkInputStream() {
            private long position = offset;
            private ByteBuffer chunk = ByteBuffer.allocate(0);

            @Override
            protected int readSome(byte[] target, int from, int length) throws IOException {
                long left = offset + size - position;
                if (left == 0) {
                    return -1;
                }
                if (!chunk.hasRemaining()) {
                    chunk = ByteBuffer.wrap(fetch((int) (position / CHUNK))).position((int) (position % CHUNK));
                }
                int count = (int) Math.min(Math.min(length, chunk.remaining()), left);
                chunk.get(target, from, count);
                position += count;
                return count;
            }
        };
    }

    private byte[] fetch(int n) throws IOException {
        String sql = "SELECT data FROM xi_chunk WHERE upload = ? AND n = ?";
        try {
            return database.read(session -> session.query(sql, row -> row.getBytes(1), upload, n)).stream()
                    .findAny()
                    .orElseThrow(() -> new IOException("The document has been purged from the message store"));
        } catch (QueueException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
