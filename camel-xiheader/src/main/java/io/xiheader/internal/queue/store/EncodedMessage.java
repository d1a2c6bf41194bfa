// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.content.Documents;
import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.queue.CopyNote;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.codec.ColumnTexts;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import io.xiheader.queue.Copy;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A submission that is checked and encoded. That is done on the caller's thread, before the transaction. */
public record EncodedMessage(
        KnownIds.Request key,
        List<Item> items,
        PayloadRow payload,
        @Nullable MessageId conflictsWith) {
    /** Reads the documents, and writes them to the store if they are large. */
    public static EncodedMessage of(Submission submission, Uploads uploads) {
        if (!submission.copies().isEmpty()) {
            ColumnTexts.name("queue", submission.queue());
        }
        KnownIds.Request key =
                KnownIds.Request.of(submission.queue(), submission.sender(), submission.id(), submission.identity());
        List<Item> items = new ArrayList<>();
        for (Copy copy : submission.copies()) {
            if (!copy.header().has(HeaderField.MESSAGE_ID)) {
                throw new IllegalArgumentException("A copy needs a message id before it can be stored");
            }
            ColumnTexts.name("receiver", copy.receiver());
            items.add(Item.of(
                    copy, ColumnTexts.name("queue id", copy.header().queueId().orElse(""))));
        }
        Documents documents = items.isEmpty() ? Documents.NONE : submission.documents();
        return new EncodedMessage(
                key, items, uploads.payload(submission.sender(), documents), submission.conflictsWith());
    }

    /** How many numbers it takes. One without copies has a payload row all the same. */
    int numbers() {
        return Math.max(1, items.size());
    }

    public int size() {
        int size = payload.data().length;
        for (Item item : items) {
            size += item.envelope.length;
        }
        return size;
    }

    /**
     * One copy, with the values of its columns.
     *
     * @param original empty if it equals {@code id}
     */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Item(Copy copy, String sequence, String id, String original, String sender, byte[] envelope) {
        private static final String INSERT = "INSERT INTO xi_message (no, queue, receiver, sequence, priority, rank,"
                + " state, accepted, changed, due, ends, payload, listed, id, original, sender, interface, namespace,"
                + " conversation, error, envelope, own_sender, owner) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        private static final String INSERT_KEY = "INSERT INTO xi_key VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
        private static final Instant LAST = Instant.ofEpochMilli(Long.MAX_VALUE);

        public static Item of(Copy copy, String sequence) {
            XiHeader header = copy.header();
            String id = header.has(HeaderField.MESSAGE_ID) ? header.messageId().normalized() : "";
            String original = header.has(HeaderField.ORIGINAL_MESSAGE_ID)
                    ? header.originalMessageId().normalized()
                    : id;
            return new Item(
                    copy,
                    sequence,
                    id,
                    original.equals(id) ? "" : original,
                    header.sender().toString(),
                    CopyCodec.write(copy));
        }

        /** The row that it starts with. In a sequence it is held, until {@link CopySequence} finds that it is the head. */
        CopyRow row(long number, String queue, long now, boolean conflict) {
            long due = millis(copy.notBefore());
            CopyState state = conflict
                    ? CopyState.CONFLICT
                    : !sequence.isEmpty() ? CopyState.HELD : due > now ? CopyState.DELAYED : CopyState.READY;
            return new CopyRow(
                    number,
                    new LaneKey(queue, copy.receiver()),
                    sequence,
                    copy.priority(),
                    copy.priority(),
                    state,
                    now,
                    now,
                    due,
                    conflict ? CopyRow.NEVER : millis(copy.expiresAt()),
                    0,
                    0,
                    0,
                    0);
        }

        void insert(SqlSession session, CopyRow row, long payload, boolean listed, String error) throws SQLException {
            XiHeader header = copy.header();
            session.send(
                    INSERT,
                    row.number(),
                    row.lane().queue(),
                    row.lane().receiver(),
                    sequence,
                    CopyRow.code(row.priority()),
                    CopyRow.code(row.rank()),
                    row.state().code(),
                    row.accepted(),
                    row.changed(),
                    row.due(),
                    row.ends(),
                    payload,
                    listed ? 1 : 0,
                    id,
                    original,
                    sender,
                    header.get(HeaderField.INTERFACE),
                    header.get(HeaderField.INTERFACE_NAMESPACE),
                    header.get(HeaderField.CONVERSATION_ID),
                    error,
                    envelope,
                    CopyNote.OWN_SENDER.of(copy).map(ColumnTexts::note).orElse(""),
                    row.owner());
            insertKeys(session, row.number(), copy.search());
        }

        public static void insertKeys(SqlSession session, long number, Map<String, List<String>> search)
                throws SQLException {
            for (Map.Entry<String, List<String>> key : search.entrySet()) {
                for (String value : key.getValue()) {
                    session.send(INSERT_KEY, number, key.getKey(), ColumnTexts.note(value));
                }
            }
        }

        boolean stemsFrom(String originalId) {
            return originalId.equals(original.isEmpty() ? id : original);
        }

        private static long millis(@Nullable Instant time) {
            if (time == null) {
                return CopyRow.NEVER;
            }
            return time.isAfter(LAST)
                    ? Long.MAX_VALUE
                    : time.isBefore(Instant.EPOCH) ? 1 : Math.max(1, time.toEpochMilli());
        }
    }
}
