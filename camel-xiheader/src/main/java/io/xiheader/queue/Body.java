// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.sql.SQLException;
import java.time.Instant;
import java.util.Optional;

/** The bytes from which a {@link StoredCopy} is made. */
@SuppressWarnings("ArrayRecordComponent") // never compared, and too large to copy
record Body(byte[] envelope, Payload payload) {
    static Optional<Body> read(Session session, long number) throws SQLException {
        String sql = "SELECT m.envelope, p.sender, p.upload, p.data"
                + " FROM xi_message m JOIN xi_payload p ON p.no = m.payload WHERE m.no = ?";
        return session.query(sql, row -> new Body(row.getBytes(1), Payload.read(row, 2)), number).stream()
                .findAny();
    }

    int size() {
        return envelope.length + payload.data().length;
    }

    StoredCopy decode(Row row, Database database) {
        return new StoredCopy(
                row.number(),
                row.lane().queue(),
                payload.sender(),
                Envelope.read(envelope, row),
                payload.documents(database),
                Instant.ofEpochMilli(row.accepted()),
                row.attempts() + 1);
    }
}
