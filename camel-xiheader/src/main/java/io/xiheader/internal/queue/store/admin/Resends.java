// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.queue.StoredCopy;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.store.CopyBytes;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.internal.queue.store.EncodedMessage;
import io.xiheader.internal.queue.store.MessageInserter;
import io.xiheader.internal.queue.store.Transactor;
import io.xiheader.internal.queue.store.Uploads;
import io.xiheader.internal.queue.store.admin.OperatorChanges.Progress;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.queue.Copy;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.QueueOperator.Action;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Sends delivered copies again. A resend is a follow-up, so it leaves the ids of the duplicate check alone. */
public record Resends(Database database, Transactor writes, MessageInserter inserter, Uploads uploads) {
    private static final int BYTES_PER_COMMIT = 4 << 20;

    public long resend(MessageFilter filter, String user) {
        Progress progress = Progress.NONE;
        for (long[] batch : new OperatorChanges(database, writes).find(Action.RESEND, filter)) {
            for (int next = 0; next < batch.length; ) {
                List<EncodedMessage> messages = new ArrayList<>();
                List<Long> resent = new ArrayList<>();
                for (int bytes = 0; next < batch.length && bytes < BYTES_PER_COMMIT; next++) {
                    Optional<EncodedMessage> message =
                            read(batch[next]).map(old -> EncodedMessage.of(again(old), uploads));
                    if (message.isPresent()) {
                        messages.add(message.get());
                        resent.add(batch[next]);
                    }
                    bytes += message.map(EncodedMessage::size).orElse(0);
                }
                Progress before = progress;
                progress = writes.write(tx -> {
                    long nextEntry = OperatorChanges.nextLogEntry(tx);
                    inserter.numbers().expect(tx, messages.size());
                    for (EncodedMessage message : messages) {
                        inserter.addFollowUp(tx, message);
                    }
                    return before.plus(tx, resent, nextEntry, user, "resend", filter);
                });
            }
        }
        return progress.count();
    }

    /** Nothing if its documents have been purged meanwhile. */
    private Optional<StoredCopy> read(long number) {
        return database.read(session -> {
            Optional<CopyBytes> bytes = CopyBytes.read(session, number);
            return CopyRow.readAll(session, List.of(number)).stream()
                    .findAny()
                    .flatMap(row -> bytes.map(found -> found.decode(row, database)));
        });
    }

    private static Submission again(StoredCopy stored) {
        Copy old = stored.copy();
        MessageId id = MessageId.random();
        XiHeader.Builder header = old.header().toBuilder()
                .messageId(id)
                .originalMessageId(old.header().originalMessageId());
        // The sender has had its acknowledgments, and knows nothing of this message.
        HeaderField.ALL.stream().filter(HeaderField::isFlag).forEach(field -> header.set(field, null));
        Map<String, Object> values = new HashMap<>(old.values());
        values.put(Copy.RESEND_OF, old.header().messageId().toString());
        Copy copy = new Copy(
                header.build(),
                old.receiver(),
                old.priority(),
                null,
                null,
                "",
                old.routingEntry(),
                old.priorityRule(),
                values);
        return new Submission(stored.queue(), stored.sender(), id, List.of(copy), stored.documents());
    }
}
