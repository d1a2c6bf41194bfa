// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.internal.queue.store.PayloadRow;
import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.Transactor;
import io.xiheader.internal.queue.store.Uploads;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import io.xiheader.queue.KeptDocument;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The rows of {@code xi_document}: what was sent, what was answered, and what a split is sent from. */
public final class KeptDocuments {

    private KeptDocuments() {}

    /** Stores the document in place of an earlier one of its kind, unless the message's own documents are gone. */
    public static boolean put(StoreTransaction tx, long number, KeptDocument kind, PayloadRow document)
            throws SQLException {
        return put(tx, number, kind.name(), document);
    }

    /** The same in a commit of its own, with the upload of large documents. */
    public static void store(Transactor writes, Uploads uploads, long number, String kind, Documents documents) {
        PayloadRow row = uploads.payload("", documents);
        try {
            writes.write(tx -> put(tx, number, kind, row));
        } finally {
            uploads.abandon(row.upload());
        }
    }

    private static boolean put(StoreTransaction tx, long number, String kind, PayloadRow document) throws SQLException {
        SqlSession session = tx.session();
        discard(
                tx,
                session.numbers("DELETE FROM xi_document WHERE no = ? AND kind = ? RETURNING upload", number, kind));
        int stored = session.update(
                "INSERT INTO xi_document SELECT m.no, ?, m.payload, ?, ? FROM xi_message m"
                        + " JOIN xi_payload p ON p.no = m.payload WHERE m.no = ?",
                kind,
                document.upload(),
                document.data(),
                number);
        if (stored == 1) {
            Uploads.adopt(tx, document.upload());
        }
        return stored == 1;
    }

    public static Map<KeptDocument, Part> read(Database database, long number) {
        Map<KeptDocument, Part> kept = new EnumMap<>(KeptDocument.class);
        for (KeptDocument kind : KeptDocument.values()) {
            read(database, number, kind.name()).forEach(document -> kept.put(kind, document));
        }
        return kept;
    }

    static List<Part> read(Database database, long number, String kind) {
        List<PayloadRow> found = database.read(session -> session.query(
                "SELECT upload, data FROM xi_document WHERE no = ? AND kind = ?",
                row -> new PayloadRow("", row.getLong(1), row.getBytes(2)),
                number,
                kind));
        return found.isEmpty() ? List.of() : found.get(0).documents(database).all();
    }

    /** Removes those that go with these payloads. */
    static void delete(StoreTransaction tx, List<Long> payloads) throws SQLException {
        String sql = "DELETE FROM xi_document WHERE payload IN (...) RETURNING upload";
        discard(tx, tx.session().queryIn(sql, row -> row.getLong(1), payloads));
    }

    private static void discard(StoreTransaction tx, List<Long> uploads) throws SQLException {
        for (long upload : uploads) {
            Uploads.discard(tx, upload);
        }
    }
}
