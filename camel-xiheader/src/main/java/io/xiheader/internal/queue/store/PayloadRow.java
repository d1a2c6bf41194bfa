// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.internal.queue.codec.ByteCodec;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import java.io.IOException;
import java.io.InputStream;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The stored form of a message's documents.
 *
 * @param upload 0 if {@code data} holds the documents too. Otherwise they lie end to end in this upload's chunks.
 * @param data the list of the documents
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and too large to copy
public record PayloadRow(String sender, long upload, byte[] data) {
    static final int MAX_INLINE = 256 << 10;

    public static boolean fitsInline(List<Part> parts) {
        return size(parts) <= MAX_INLINE;
    }

    static PayloadRow of(String sender, Documents documents, List<Part> parts, long upload) throws IOException {
        ByteCodec.Out out = new ByteCodec.Out(128 + (upload == 0 ? (int) size(parts) : 0));
        out.number(documents.main() == null ? 0 : 1).number(parts.size());
        for (Part part : parts) {
            out.text(part.name())
                    .text(part.contentType())
                    .text(part.description())
                    .text(part.contentId());
            long size = part.content().size();
            if (upload == 0) {
                try (InputStream in = part.content().open()) {
                    byte[] bytes = new byte[(int) size];
                    checkSize(part, in.readNBytes(bytes, 0, bytes.length) + (in.read() < 0 ? 0 : 1));
                    out.bytes(bytes);
                }
            } else {
                out.number(size);
            }
        }
        return new PayloadRow(sender, upload, out.toArray());
    }

    static void checkSize(Part part, long found) throws IOException {
        if (found != part.content().size()) {
            throw new IOException("A document of " + part.content().size() + " bytes changed while it was stored");
        }
    }

    public static Optional<PayloadRow> read(SqlSession session, long number) throws SQLException {
        String sql = "SELECT sender, upload, data FROM xi_payload WHERE no = ?";
        return session.query(sql, row -> read(row, 1), number).stream().findAny();
    }

    public static PayloadRow read(ResultSet row, int column) throws SQLException {
        return new PayloadRow(
                new ByteCodec.In(row.getBytes(column)).text(), row.getLong(column + 1), row.getBytes(column + 2));
    }

    /** A sender key may be any text, which a text column would not take. */
    public static byte[] senderBytes(String sender) {
        return new ByteCodec.Out(sender.length() + 12).text(sender).toArray();
    }

    public Documents documents(Database database) {
        ByteCodec.In in = new ByteCodec.In(data);
        boolean hasMain = in.number() == 1;
        List<Part> parts = new ArrayList<>();
        long offset = 0;
        for (int i = in.count(); i > 0; i--) {
            Part part = new Part(
                    in.text(),
                    in.text(),
                    in.text(),
                    in.text(),
                    upload == 0 ? Content.of(in.bytes()) : new ChunkedContent(database, upload, offset, in.number()));
            offset += part.content().size();
            parts.add(part);
        }
        return hasMain ? new Documents(parts.get(0), parts.subList(1, parts.size())) : new Documents(null, parts);
    }

    private static long size(List<Part> parts) {
        long size = 0;
        for (Part part : parts) {
            size += part.content().size();
        }
        return size;
    }
}
