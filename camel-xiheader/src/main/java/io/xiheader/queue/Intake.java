// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Inserts messages and numbers them. Only the thread that has the turn to write uses it. */
final class Intake {
    /** A single node reserves numbers ahead, so that few of its commits touch {@code xi_store}. */
    private static final int RESERVE = 1000;

    private static final byte[] NO_ID = {};

    private final boolean shared;
    private final KnownIds knownIds;
    private final Function<String, ReceiverSettings> receivers;
    private long next;
    private long reserved;

    Intake(boolean shared, KnownIds knownIds, Function<String, ReceiverSettings> receivers) {
        this.shared = shared;
        this.knownIds = knownIds;
        this.receivers = receivers;
    }

    /** Goes on from the store's own count, which other nodes or a failed commit may have left different from ours. */
    void continueAt(long number) {
        next = number;
        reserved = number;
    }

    long lastNumber() {
        return next - 1;
    }

    void saveNumbers(Session session) throws SQLException {
        if (next > reserved) {
            reserved = shared ? next : next + RESERVE;
            session.send("UPDATE xi_store SET next_number = ?", reserved);
        }
    }

    /** Gives back the numbers that were reserved and not used. */
    void returnNumbers(Session session) throws SQLException {
        reserved = next;
        session.update("UPDATE xi_store SET next_number = ?", next);
    }

    void accept(Transaction tx, List<Job.Arrival> arrivals) throws SQLException {
        knownIds.load(tx, arrivals.stream().map(arrival -> arrival.parcel.key()).toList());
        for (Job.Arrival arrival : arrivals) {
            Parcel parcel = arrival.parcel;
            Optional<Acceptance> known = knownIds.check(tx, parcel.key());
            if (known.isPresent()) {
                arrival.answer(known.get());
                continue;
            }
            QueueException refusal = refusal(tx, parcel);
            if (refusal != null) {
                arrival.refuse(refusal);
                continue;
            }
            knownIds.add(tx, parcel.key(), next, parcel.items().size());
            insert(tx, parcel, true);
            arrival.answer(Acceptance.ACCEPTED);
        }
    }

    void addFollowUp(Transaction tx, Parcel parcel) throws SQLException {
        insert(tx, parcel, false);
    }

    /** Adds an entry to the journal. */
    long record(Transaction tx, Parcel.Item item, State state, String error) throws SQLException {
        Row row = item.row(next++, "", tx.now, false);
        item.insert(tx.session, row.with(state, row.rank()), 0, false, error);
        return row.number();
    }

    /** The refusal of a message whose receiver has no room, if it has such a one. For any thread. */
    @Nullable
    QueueException fullBacklog(Session session, Counts pending, String queue, List<Copy> copies) throws SQLException {
        for (Copy copy : copies) {
            String receiver = copy.receiver();
            long limit = receivers.apply(receiver).maxBacklog();
            if (limit != ReceiverSettings.UNLIMITED && pending.depth(session, new LaneKey(queue, receiver)) >= limit) {
                return new QueueException(
                        QueueException.Kind.BACKLOG_FULL,
                        "The backlog of " + (receiver.isEmpty() ? "the queue" : "the receiver " + receiver)
                                + " is at its limit of " + limit + " messages. Try again later");
            }
        }
        return null;
    }

    private @Nullable QueueException refusal(Transaction tx, Parcel parcel) throws SQLException {
        List<Copy> copies = new ArrayList<>(parcel.items().size());
        if (parcel.conflictsWith() == null) {
            parcel.items().forEach(item -> copies.add(item.copy()));
        }
        QueueException full = fullBacklog(tx.session, tx.counts, parcel.key().queue(), copies);
        return full != null || Uploads.isIntact(tx, parcel.payload().upload())
                ? full
                : new QueueException(QueueException.Kind.UNAVAILABLE, "Storing the documents took too long. Try again");
    }

    private void insert(Transaction tx, Parcel parcel, boolean listed) throws SQLException {
        KnownIds.Request key = parcel.key();
        Payload payload = parcel.payload();
        long first = next;
        next += Math.max(1, parcel.items().size());
        tx.session.send(
                "INSERT INTO xi_payload VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                first,
                parcel.items().size(),
                tx.now,
                listed ? KnownIds.bytes(key.id()) : NO_ID,
                key.queue(),
                Payload.senderBytes(key.sender()),
                payload.upload(),
                payload.data(),
                key.hop(),
                key.place(),
                key.digest().bytes());
        if (payload.upload() != 0) {
            Uploads.adopt(tx, payload.upload());
        }
        long number = first;
        String originalId = key.id().toString();
        boolean conflict = parcel.conflictsWith() != null;
        String error =
                conflict ? "A message with other content was accepted under the id " + parcel.conflictsWith() : "";
        for (Parcel.Item item : parcel.items()) {
            Row row = item.row(number++, key.queue(), tx.now, conflict);
            item.insert(tx.session, row, first, listed && item.stemsFrom(originalId), error);
            tx.moved(row, null, row.state());
            tx.bodies.put(row.number(), new Body(item.envelope(), payload));
            tx.announce(row, Status.WAITING, 0, 0);
            if (conflict) {
                tx.announce(row, Status.CONFLICT, 0, 0);
            }
        }
    }
}
