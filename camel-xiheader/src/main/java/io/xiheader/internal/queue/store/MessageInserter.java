// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.CopyNote;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.store.jdbc.Answer;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import io.xiheader.internal.queue.store.outbox.EventOutbox;
import io.xiheader.queue.Copy;
import io.xiheader.queue.QueueException;
import io.xiheader.queue.Status;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Inserts messages. Thread-safe: what belongs to one transaction is kept in that. */
public final class MessageInserter {
    private static final byte[] NO_ID = {};

    private final Database database;
    private final KnownIds knownIds;
    private final Function<String, ReceiverSettings> receivers;
    private final MessageNumbers numbers;
    private final EventOutbox events = new EventOutbox();

    public MessageInserter(Database database, KnownIds knownIds, Function<String, ReceiverSettings> receivers) {
        this(database, knownIds, receivers, CountedNumbers.AHEAD);
    }

    private MessageInserter(
            Database database, KnownIds knownIds, Function<String, ReceiverSettings> receivers, int ahead) {
        this.database = database;
        this.knownIds = knownIds;
        this.receivers = receivers;
        this.numbers = database.isShared() ? new DrawnNumbers(database) : new CountedNumbers(ahead);
    }

    /** For an operator's process, which only adds follow-ups, and may do so beside a running engine. */
    public static MessageInserter outside(Database database) {
        return new MessageInserter(database, new KnownIds(database), receiver -> ReceiverSettings.DEFAULT, 0);
    }

    public EventOutbox events() {
        return events;
    }

    public MessageNumbers numbers() {
        return numbers;
    }

    /** Reads all that {@link #accept} needs to know for these messages, in one round trip. */
    public void prepare(StoreTransaction tx, List<EncodedMessage> messages) throws SQLException {
        int count = 0;
        List<KnownIds.Request> requests = new ArrayList<>(messages.size());
        for (EncodedMessage message : messages) {
            count += message.numbers();
            requests.add(message.key());
            for (EncodedMessage.Item item : message.items()) {
                String receiver = item.copy().receiver();
                if (hasLimit(receiver)) {
                    tx.counts.askForDepth(
                            tx.session(), new LaneKey(message.key().queue(), receiver));
                }
            }
        }
        numbers.expect(tx, count);
        knownIds.load(tx, requests);
    }

    /**
     * Whether {@link #prepareUnread} will do for these. A copy in a sequence needs a number that was drawn after it came,
     * since another node may have accepted the one before it just now.
     */
    public boolean needsNoReading(List<EncodedMessage> messages) {
        for (EncodedMessage message : messages) {
            if (message.payload().upload() != 0) {
                return false;
            }
            for (EncodedMessage.Item item : message.items()) {
                if (!item.sequence().isEmpty() || hasLimit(item.copy().receiver())) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Draws on PostgreSQL for a batch like this one, with some to spare, since too few cost a round trip. */
    public static Answer<Long> drawForMoreLike(SqlSession session, List<EncodedMessage> messages) throws SQLException {
        int count = messages.stream().mapToInt(EncodedMessage::numbers).sum();
        return DrawnNumbers.draw(session, count + count / 2);
    }

    /** Prepares without a round trip, with numbers that the transaction has drawn. Its commit fails if an id is taken. */
    public void prepareUnread(StoreTransaction tx, List<EncodedMessage> messages, Answer<Long> drawn)
            throws SQLException {
        tx.drawn = drawn;
        knownIds.assumeFree(tx, messages.stream().map(EncodedMessage::key).toList());
    }

    /**
     * Inserts the message if its id is free. The transaction must be {@linkplain #prepare prepared} for it.
     *
     * @throws QueueException if it is refused; the transaction can go on
     */
    public Acceptance accept(StoreTransaction tx, EncodedMessage message) throws SQLException {
        Optional<Acceptance> known = knownIds.check(tx, message.key());
        if (known.isPresent()) {
            return known.get();
        }
        if (message.conflictsWith() == null) {
            requireRoom(
                    tx.session(),
                    tx.counts,
                    message.key().queue(),
                    message.items().stream().map(EncodedMessage.Item::copy).toList());
        }
        if (!Uploads.isIntact(tx, message.payload().upload())) {
            throw new QueueException(QueueException.Kind.UNAVAILABLE, "Storing the documents took too long. Try again");
        }
        knownIds.add(
                tx, message.key(), insert(tx, message, true), message.items().size());
        return Acceptance.ACCEPTED;
    }

    /**
     * The answer for a message with large documents, if it can be had before they are uploaded. For any thread.
     *
     * @throws QueueException if a receiver has no room
     */
    public Optional<Acceptance> answerEarly(Submission submission, Transactor writes) {
        KnownIds.Request request =
                KnownIds.Request.of(submission.queue(), submission.sender(), submission.id(), submission.identity());
        Optional<Acceptance> known = knownIds.lookUp(request);
        if (known.isPresent() && known.get() != Acceptance.REPEAT) {
            known = writes.write(tx -> {
                knownIds.load(tx, List.of(request));
                return knownIds.check(tx, request); // renews the id
            });
        }
        if (known.isEmpty() && submission.conflictsWith() == null) {
            database.read(session -> requireRoom(session, new CountDeltas(), submission.queue(), submission.copies()));
        }
        return known.map(answer -> knownIds.compareDocuments(request, answer));
    }

    /** Inserts a message of our own, whose id needs no check, and returns its number. */
    public long addFollowUp(StoreTransaction tx, EncodedMessage message) throws SQLException {
        return insert(tx, message, false);
    }

    /** Adds an entry to the journal. */
    public long record(StoreTransaction tx, EncodedMessage.Item item, CopyState state, String error)
            throws SQLException {
        CopyRow row = item.row(numbers.take(tx, 1), "", tx.now(), false);
        item.insert(tx.session(), row.with(state, row.rank()), 0, false, error);
        events.note(tx.session(), tx.now(), "", row.number(), state);
        return row.number();
    }

    /** Adds a synchronous call to the journal, with its request. */
    public long record(StoreTransaction tx, EncodedMessage.Item item, CopyState state, String error, PayloadRow request)
            throws SQLException {
        CopyRow row = item.row(numbers.take(tx, 1), "", tx.now(), false);
        tx.session()
                .send(
                        "INSERT INTO xi_payload (no, copies, accepted, id, queue, sender, upload, data)"
                                + " VALUES (?, 1, ?, ?, '', ?, ?, ?)",
                        row.number(),
                        tx.now(),
                        NO_ID,
                        PayloadRow.senderBytes(""),
                        request.upload(),
                        request.data());
        Uploads.adopt(tx, request.upload());
        noteOwnPeriod(tx, row.number(), item);
        item.insert(tx.session(), row.with(state, row.rank()), row.number(), false, error);
        events.note(tx.session(), tx.now(), "", row.number(), state);
        return row.number();
    }

    private boolean hasLimit(String receiver) {
        return receivers.apply(receiver).maxBacklog() != ReceiverSettings.UNLIMITED;
    }

    private static void noteOwnPeriod(StoreTransaction tx, long payload, EncodedMessage.Item first)
            throws SQLException {
        Long span = CopyNote.KEEP_DOCUMENTS.of(first.copy()).orElse(null);
        if (span != null) {
            tx.session().send("INSERT INTO xi_keep VALUES (?, ?, ?)", payload, span, tx.now() + span);
        }
    }

    private boolean requireRoom(SqlSession session, CountDeltas pending, String queue, List<Copy> copies)
            throws SQLException {
        for (Copy copy : copies) {
            String receiver = copy.receiver();
            long limit = receivers.apply(receiver).maxBacklog();
            if (limit != ReceiverSettings.UNLIMITED && pending.depth(session, new LaneKey(queue, receiver)) >= limit) {
                throw new QueueException(
                        QueueException.Kind.BACKLOG_FULL,
                        "The backlog of " + (receiver.isEmpty() ? "the queue" : "the receiver " + receiver)
                                + " is at its limit of " + limit + " messages. Try again later");
            }
        }
        return true;
    }

    /** Returns the message's number. */
    private long insert(StoreTransaction tx, EncodedMessage message, boolean listed) throws SQLException {
        KnownIds.Request key = message.key();
        PayloadRow payload = message.payload();
        long first = numbers.take(tx, message.numbers());
        tx.session()
                .send(
                        "INSERT INTO xi_payload VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                        first,
                        message.items().size(),
                        tx.now(),
                        listed ? KnownIds.bytes(key.id()) : NO_ID,
                        key.queue(),
                        PayloadRow.senderBytes(key.sender()),
                        payload.upload(),
                        payload.data(),
                        key.hop(),
                        key.place(),
                        key.digest().bytes());
        Uploads.adopt(tx, payload.upload());
        if (!message.items().isEmpty()) {
            noteOwnPeriod(tx, first, message.items().get(0));
        }
        long number = first;
        String originalId = key.id().toString();
        boolean conflict = message.conflictsWith() != null;
        String error =
                conflict ? "A message with other content was accepted under the id " + message.conflictsWith() : "";
        for (EncodedMessage.Item item : message.items()) {
            CopyRow row = tx.claimedIfWanted(item.row(number++, key.queue(), tx.now(), conflict));
            item.insert(tx.session(), row, first, listed && item.stemsFrom(originalId), error);
            tx.moved(row, null, row.state());
            tx.bodies().put(row.number(), new CopyBytes(item.envelope(), payload));
            tx.announce(row, Status.WAITING, 0, 0);
            if (conflict) {
                tx.announce(row, Status.CONFLICT, 0, 0);
                events.note(tx.session(), tx.now(), key.queue(), row.number(), CopyState.CONFLICT);
            }
        }
        return first;
    }
}
