// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import io.xiheader.internal.logging.LoggedMessage;
import io.xiheader.internal.queue.DeliveryHandler;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.DeliveryResult.Kind;
import io.xiheader.internal.queue.FollowUps;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.StoredCopy;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.codec.ColumnTexts;
import io.xiheader.internal.queue.store.CopyBytes;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.internal.queue.store.EncodedMessage;
import io.xiheader.internal.queue.store.Transition;
import io.xiheader.internal.queue.store.Uploads;
import io.xiheader.internal.queue.store.WritePath;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.text.StoredErrors;
import io.xiheader.queue.Copy;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes attempts and ends copies, and turns what comes of that into {@link Transition}s. Thread-safe. */
public final class AttemptRunner {
    private static final Logger LOG = LoggerFactory.getLogger(AttemptRunner.class);
    private static final long PAUSE_WHILE_AWAY = TimeUnit.MILLISECONDS.toNanos(250);
    private static final DeliveryResult CRASHES = DeliveryResult.of(
            Kind.PERMANENT,
            "The process ended abruptly each time it tried to deliver this message, also with no other message under"
                    + " way. Find the cause, such as too little memory, before you restart the message");

    private final Database database;
    private final Dispatcher dispatcher;
    private final WritePath writes;
    private final Uploads uploads;
    private final Clock clock;
    private final InstantSource elapsed;
    private final CrashGuard crashGuard;
    private final Function<String, ReceiverSettings> receivers;
    private final FollowUps followUps;

    public AttemptRunner(
            Database database,
            Clock clock,
            InstantSource elapsed,
            CrashGuard crashGuard,
            FollowUps followUps,
            Function<String, ReceiverSettings> receivers,
            Dispatcher dispatcher,
            WritePath writes,
            Uploads uploads) {
        this.database = database;
        this.dispatcher = dispatcher;
        this.writes = writes;
        this.uploads = uploads;
        this.clock = clock;
        this.elapsed = elapsed;
        this.crashGuard = crashGuard;
        this.receivers = receivers;
        this.followUps = followUps;
    }

    /** Makes an attempt at a copy that this thread has taken. Whatever happens, a transition is submitted for it. */
    public void deliver(ClaimedCopy claim, DeliveryHandler handler) {
        CopyRow row = claim.row;
        Transition transition = Transition.giveBack(row);
        DeliveryResult result = null;
        try {
            if (row.isOver(clock.millis())) {
                transition = end(row);
            } else {
                boolean admitted = crashGuard.admit(claim);
                long start = elapsed.millis();
                StoredCopy copy = load(row, claim.body);
                if (copy == null) {
                    result = DeliveryResult.of(Kind.PERMANENT, "The stored message is damaged");
                } else if (admitted) {
                    result = attempt(claim, copy, handler);
                } else {
                    LOG.error("The stored message {} is kept as failed: {}", row.number(), CRASHES.text());
                    result = CRASHES;
                }
                if (result != null) {
                    transition = transitionAfter(row, copy, result, elapsed.millis() - start);
                }
            }
        } catch (InterruptedException e) {
            LOG.debug("The stored message {} returns to the queue before its attempt", row.number(), e);
        } catch (RuntimeException | Error e) {
            LOG.warn("The stored message {} returns to the queue: {}", row.number(), ColumnTexts.describe(e));
            LockSupport.parkNanos(PAUSE_WHILE_AWAY);
        } finally {
            dispatcher.finish(claim, result);
            Thread.interrupted(); // an abort was meant for this attempt alone
            writes.submit(transition);
            crashGuard.leave(claim);
        }
    }

    /** The transition that ends a copy that has expired or was cancelled. */
    public Transition end(CopyRow row) {
        CopyState state = row.ends() == CopyRow.CANCELLED ? CopyState.CANCELLED : CopyState.EXPIRED;
        StoredCopy copy = load(row, null);
        if (copy == null) {
            return new Transition(row, state, null, 0, List.of());
        }

        List<EncodedMessage> encoded = new ArrayList<>();
        for (Submission followUp : followUpsOf(copy, state, row.readError(database))) {
            if (encode(followUp, copy, encoded) && state == CopyState.EXPIRED && takesOver(followUp, copy)) {
                state = CopyState.FORWARDED;
            }
        }
        if (state == CopyState.EXPIRED) {
            logEnd(copy, "has expired, and waits for an operator");
        }
        return new Transition(row, state, null, waited(row, copy, clock.millis()), encoded);
    }

    /** Null if the attempt was interrupted from outside; it then does not count. */
    private static @Nullable DeliveryResult attempt(ClaimedCopy claim, StoredCopy copy, DeliveryHandler handler) {
        if (claim.aborted) {
            return null;
        }
        DeliveryResult result;
        LoggedMessage logged = LoggedMessage.of(copy.copy().header());
        try (logged) {
            result = Objects.requireNonNull(handler.deliver(copy), "the handler returned no result");
        } catch (Exception | Error e) {
            result = DeliveryResult.of(Kind.UNKNOWN, ColumnTexts.describe(e));
        }
        Thread.interrupted(); // an interrupt would keep follow-ups from being stored
        return claim.aborted && result.kind() != Kind.DELIVERED ? null : result;
    }

    private Transition transitionAfter(CopyRow row, @Nullable StoredCopy copy, DeliveryResult result, long took) {
        long now = clock.millis();
        CopyState state = result.kind() == Kind.DELIVERED ? CopyState.DELIVERED : CopyState.FAILED;
        long pause = 0;
        if (result.isRetryable()) {
            ReceiverSettings settings = receivers.apply(row.lane().receiver());
            long left = TimeUnit.MILLISECONDS.convert(settings.retryFor()) - row.spent() - took;
            if (left > 0) {
                state = CopyState.BACKOFF;
                pause = Math.min(left, settings.delayAfter(row.backoff()));
            }
        }
        String error = ColumnTexts.note(result.text());
        List<EncodedMessage> encoded = new ArrayList<>();
        if (copy != null) {
            if (state == CopyState.FAILED) {
                logEnd(
                        copy,
                        "has failed for good at attempt " + copy.attempt() + ", and waits for an operator: "
                                + StoredErrors.withoutPayload(error));
            }
            result.followUps().forEach(followUp -> encode(followUp, copy, encoded));
            if (state != CopyState.BACKOFF) {
                followUpsOf(copy, state, state == CopyState.DELIVERED ? "" : error)
                        .forEach(followUp -> encode(followUp, copy, encoded));
            }
        }
        long waited = copy == null ? 0 : waited(row, copy, now - took);
        return new Transition(
                row, state, new Transition.Attempt(result.kind(), error, now, took, pause), waited, encoded);
    }

    private static void logEnd(StoredCopy stored, String end) {
        Copy copy = stored.copy();
        LoggedMessage logged = LoggedMessage.of(copy.header());
        try (logged) {
            LOG.error(
                    "Message {} (number {}) to {} {}",
                    copy.header().messageId(),
                    stored.number(),
                    copy.receiver().isEmpty() ? "queue " + stored.queue() : copy.receiver(),
                    end);
        }
    }

    /** Null if the stored bytes are missing or make no sense, which must not hold up the rest of the queue. */
    private @Nullable StoredCopy load(CopyRow row, @Nullable CopyBytes prefetched) {
        Optional<CopyBytes> body = prefetched != null
                ? Optional.of(prefetched)
                : database.read(session -> CopyBytes.read(session, row.number()));
        try {
            return body.orElseThrow().decode(row, database);
        } catch (RuntimeException e) {
            LOG.error("The stored message {} is damaged", row.number(), e);
            return null;
        }
    }

    private List<Submission> followUpsOf(StoredCopy copy, CopyState state, String error) {
        try {
            return List.copyOf(followUps.after(copy, state.status(), error));
        } catch (RuntimeException e) {
            LOG.error(
                    "Cannot make the follow-ups of message {}",
                    copy.copy().header().messageId(),
                    e);
            return List.of();
        }
    }

    /** A follow-up that can never be stored is left out: its copy must still end. */
    private boolean encode(Submission followUp, StoredCopy copy, List<EncodedMessage> encoded) {
        try {
            return encoded.add(EncodedMessage.of(followUp, uploads));
        } catch (IllegalArgumentException e) {
            LOG.error(
                    "Cannot store a follow-up of message {}",
                    copy.copy().header().messageId(),
                    e);
            return false;
        }
    }

    @SuppressWarnings("ReferenceEquality") // equal documents, such as none, could be an acknowledgment's
    private static boolean takesOver(Submission followUp, StoredCopy copy) {
        return followUp.documents() == copy.documents() && !followUp.copies().isEmpty();
    }

    private static long waited(CopyRow row, StoredCopy copy, long until) {
        Instant notBefore = copy.copy().notBefore();
        if (notBefore == null || notBefore.isBefore(copy.accepted())) {
            return Math.max(0, until - row.accepted());
        }
        return notBefore.isAfter(Instant.ofEpochMilli(until)) ? 0 : until - notBefore.toEpochMilli();
    }
}
