// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import io.xiheader.content.Content;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Objects;

/** A large document in the store. A reader holds one chunk in memory, and a connection only while it fetches one. */
record ChunkedContent(Database database, long upload, long offset, long size) implements Content {
    /** Part of the format: every chunk but an upload's last has this size. */
    static final int CHUNK = 256 << 10;

    @Override
    public InputStream open() {
        return new InputStream() {
            private long position = offset;
            private ByteBuffer chunk = ByteBuffer.allocate(0);

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public int read(byte[] target, int from, int length) throws IOException {
                Objects.checkFromIndexSize(from, length, target.length);
                long left = offset + size - position;
                if (length == 0 || left == 0) {
                    return length == 0 ? 0 : -1;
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
