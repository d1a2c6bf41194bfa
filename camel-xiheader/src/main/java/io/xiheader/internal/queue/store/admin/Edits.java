// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.internal.queue.codec.ColumnTexts;
import io.xiheader.internal.queue.store.CopyBytes;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.internal.queue.store.PayloadRow;
import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.Transactor;
import io.xiheader.internal.queue.store.Uploads;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import io.xiheader.queue.QueueOperator.Edit;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * Replaces the main document of a copy. The message's payload row stays as it is, for its other copies and as the
 * original, and so does the digest of its id: the sender's repeat is still a repeat.
 */
public record Edits(Database database, Transactor writes, Uploads uploads) {
    private static final byte[] NONE = {};

    public void edit(long number, Content document, String user) {
        PayloadRow present = database.read(session -> {
            List<CopyRow> rows = CopyRow.readAll(session, List.of(number));
            refuseFor(obstacle(session, number, rows));
            return CopyBytes.read(session, number)
                    .orElseThrow(
                            () -> new IllegalArgumentException("The documents of message " + number + " are missing"))
                    .payload();
        });
        Documents documents = present.documents(database);
        Part main = documents.main() == null ? Part.of(Part.MAIN_DOCUMENT, "", Content.EMPTY) : documents.main();
        EditedDocument.check(main, document);
        PayloadRow edited =
                uploads.payload(present.sender(), new Documents(main.withContent(document), documents.attachments()));
        String detail = "1 message: number=" + number + "; its main document had "
                + main.content().size() + " bytes, and has " + document.size();
        // The obstacle is returned, since an exception would fail the transaction that senders share.
        refuseFor(writes.write(tx -> {
            long entry = OperatorChanges.nextLogEntry(tx);
            List<CopyRow> rows = CopyRow.readLocked(tx.session(), List.of(number));
            Optional<String> obstacle = obstacle(tx.session(), number, rows);
            if (obstacle.isEmpty()) {
                replace(tx, rows.get(0), edited, user);
                OperatorChanges.log(tx, entry, user, "edit", detail);
                ChangeLog.concerns(tx, entry, number);
                OperatorChanges.countEpoch(tx);
            }
            return obstacle;
        }));
    }

    public Optional<Edit> latest(long number) {
        String sql = "SELECT e.edited, e.operator, p.sender, p.upload, p.data"
                + " FROM xi_edit e JOIN xi_payload p ON p.no = e.original WHERE e.no = ?";
        return database
                .read(session -> session.query(
                        sql,
                        row -> new Edit(
                                StatisticsReader.time(row, 1),
                                row.getString(2),
                                PayloadRow.read(row, 3).documents(database)),
                        number))
                .stream()
                .findAny();
    }

    private static void refuseFor(Optional<String> obstacle) {
        if (obstacle.isPresent()) {
            throw new IllegalArgumentException(obstacle.get());
        }
    }

    /** A node may hold the document of a ready copy in memory, and would deliver that while the store shows the edit. */
    private Optional<String> obstacle(SqlSession session, long number, List<CopyRow> rows) throws SQLException {
        if (rows.isEmpty()) {
            return Optional.of("There is no message " + number);
        }
        CopyRow row = rows.get(0);
        if (!OperatorChanges.UNDELIVERED.contains(row.status())) {
            return Optional.of(
                    "Message " + number + " is " + row.status() + "; only an undelivered message can be edited");
        }
        if (!row.state().isReady()) {
            return Optional.empty();
        }
        if (session.number("SELECT " + Deliveries.since(database) + " FROM xi_message WHERE no = ?", number) != 0) {
            return Optional.of("Message " + number + " is being delivered. Edit it if that attempt fails");
        }
        String atRest = "SELECT 1 FROM xi_pause WHERE receiver = ? AND NOT EXISTS (SELECT 1 FROM xi_node"
                + " WHERE epoch < (SELECT epoch FROM xi_store) AND " + database.nodeIsAlive() + ")";
        return session.number(atRest, row.lane().receiver()) == 1
                ? Optional.empty()
                : Optional.of(
                        "Message " + number + " may be delivered at any moment. Pause its receiver, and edit it then");
    }

    private static void replace(StoreTransaction tx, CopyRow row, PayloadRow edited, String user) throws SQLException {
        SqlSession session = tx.session();
        long number = row.number();
        session.update(
                "INSERT INTO xi_edit SELECT no, payload, ?, ?, 1 FROM xi_message WHERE no = ?"
                        + " ON CONFLICT (no) DO UPDATE SET edited = excluded.edited, operator = excluded.operator,"
                        + " unkeyed = xi_edit.unkeyed + 1",
                tx.now(),
                ColumnTexts.note(user),
                number);
        long earlier = session.number("DELETE FROM xi_payload WHERE no = ? RETURNING upload", -number);
        Uploads.discard(tx, earlier);
        session.update(
                "INSERT INTO xi_payload (no, copies, accepted, id, queue, sender, upload, data) VALUES (?, 0, ?, ?, ?, ?, ?, ?)",
                -number,
                tx.now(),
                NONE,
                row.lane().queue(),
                PayloadRow.senderBytes(edited.sender()),
                edited.upload(),
                edited.data());
        Uploads.adopt(tx, edited.upload());
        session.update("UPDATE xi_message SET payload = ?, changed = ? WHERE no = ?", -number, tx.now(), number);
        // A node may have prepared the copy's expiry with the old document. That counts only while "ends" is the same.
        session.update("UPDATE xi_message SET ends = ends - 1 WHERE no = ? AND ends + 0 > 1", number);
        // One that is held or delayed goes on waiting for its turn.
        if (row.state() != CopyState.HELD && row.state() != CopyState.DELAYED) {
            OperatorChanges.restart(
                    tx, CopyRow.readAll(session, List.of(number)).get(0));
        }
    }
}
