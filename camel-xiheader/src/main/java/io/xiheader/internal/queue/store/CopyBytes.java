// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.internal.queue.StoredCopy;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Optional;

/** The bytes from which a {@link StoredCopy} is made. */
@SuppressWarnings("ArrayRecordComponent") // never compared, and too large to copy
public record CopyBytes(byte[] envelope, PayloadRow payload) {
    private static final String SELECT =
            "SELECT m.envelope, p.sender, p.upload, p.data FROM xi_message m JOIN xi_payload p ON p.no = ";

    public static Optional<CopyBytes> read(SqlSession session, long number) throws SQLException {
        return read(session, SELECT + "m.payload WHERE m.no = ?", number);
    }

    /** A message's first copy as it was accepted, whether or not it was edited since. */
    static Optional<CopyBytes> readAccepted(SqlSession session, long number) throws SQLException {
        return read(session, SELECT + "m.no WHERE m.no = ?", number);
    }

    private static Optional<CopyBytes> read(SqlSession session, String sql, long number) throws SQLException {
        return session.query(sql, row -> new CopyBytes(row.getBytes(1), PayloadRow.read(row, 2)), number).stream()
                .findAny();
    }

    public int size() {
        return envelope.length + payload.data().length;
    }

    public StoredCopy decode(CopyRow row, Database database) {
        return new StoredCopy(
                row.number(),
                row.lane().queue(),
                payload.sender(),
                CopyCodec.read(envelope, row),
                payload.documents(database),
                Instant.ofEpochMilli(row.accepted()),
                row.attempts() + 1);
    }
}
