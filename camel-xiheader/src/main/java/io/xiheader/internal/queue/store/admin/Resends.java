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
import io.xiheader.queue.NumberRanges;
import io.xiheader.queue.QueueException;
import io.xiheader.queue.QueueOperator.Action;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/** Sends delivered copies again. A resend is a follow-up, so it leaves the ids of the duplicate check alone. */
public record Resends(Database database, Transactor writes, MessageInserter inserter, Uploads uploads) {
    private static final int BYTES_PER_COMMIT = 4 << 20;

    /** Returns the numbers of the new messages. */
    public NumberRanges resend(MessageFilter filter, String user) {
        LongStream.Builder added = LongStream.builder();
        Progress progress = Progress.NONE;
        for (long[] batch : new OperatorChanges(database, writes).find(Action.RESEND, filter)) {
            for (int next = 0; next < batch.length; ) {
                List<Resend> resends = new ArrayList<>();
                for (int bytes = 0; next < batch.length && bytes < BYTES_PER_COMMIT; next++) {
                    Optional<Resend> resend = prepare(batch[next]);
                    resend.ifPresent(resends::add);
                    bytes += resend.map(Resend::size).orElse(0);
                }
                Progress before = progress;
                long[] numbers = new long[resends.size()];
                progress = writes.write(tx -> {
                    long nextEntry = OperatorChanges.nextLogEntry(tx);
                    inserter.numbers().expect(tx, numbers.length);
                    for (int i = 0; i < numbers.length; i++) {
                        numbers[i] = inserter.addFollowUp(tx, resends.get(i).message);
                        tx.session()
                                .send(
                                        "UPDATE xi_message SET resend_of = ? WHERE no = ?",
                                        resends.get(i).first,
                                        numbers[i]);
                    }
                    return before.plus(
                            tx, resends.stream().map(Resend::of).toList(), nextEntry, user, "resend", filter);
                });
                LongStream.of(numbers).forEach(added);
            }
        }
        return NumberRanges.of(added.build());
    }

    /** Nothing if its documents have been purged meanwhile, which can happen while large ones are read. */
    private Optional<Resend> prepare(long number) {
        String sql = "SELECT coalesce(nullif(resend_of, 0), no) FROM xi_message WHERE no = ?";
        long first = database.read(session -> session.number(sql, number));
        try {
            return read(number).map(old -> new Resend(number, first, EncodedMessage.of(again(old), uploads)));
        } catch (QueueException e) {
            if (read(number).isPresent()) {
                throw e;
            }
            return Optional.empty();
        }
    }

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

    /** A new message for the copy {@code of}, which may itself be a resend of {@code first}. */
    private record Resend(long of, long first, EncodedMessage message) {
        /** An upload fills a commit, since it is removed if it waits long for its message. */
        int size() {
            return message.payload().upload() == 0 ? message.size() : BYTES_PER_COMMIT;
        }
    }
}
