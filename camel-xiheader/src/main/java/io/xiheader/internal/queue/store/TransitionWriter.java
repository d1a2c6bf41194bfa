// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.internal.queue.store.jdbc.Answer;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes {@link Transition}s to the store. */
public final class TransitionWriter {
    static final int ATTEMPTS_KEPT = 20;

    private static final Logger LOG = LoggerFactory.getLogger(TransitionWriter.class);

    private static final String UNCHANGED = "no = ? AND state = ? AND attempts = ? AND owner = ? AND priority = ?";
    private static final String DELIVERED =
            "UPDATE xi_message SET state = $DELIVERED, attempts = attempts + 1, changed = ?, owner = 0 WHERE "
                    + UNCHANGED;
    private static final String FAILED = "UPDATE xi_message SET state = ?, attempts = attempts + 1, changed = ?,"
            + " due = ?, spent = spent + ?, backoff = ?, error = ?, owner = 0 WHERE " + UNCHANGED;
    private static final String ENDED =
            "UPDATE xi_message SET state = ?, changed = ?, owner = 0 WHERE " + UNCHANGED + " AND ends = ?";

    private final MessageInserter inserter;

    public TransitionWriter(MessageInserter inserter) {
        this.inserter = inserter;
    }

    /** Returns false if any of them did not apply, because its copy had changed or was given back. */
    public boolean apply(StoreTransaction tx, List<Transition> transitions) throws SQLException {
        return apply(tx, transitions, prepare(tx, transitions, false));
    }

    /**
     * Asks for the copies' present rows on PostgreSQL, where the count of an update comes too late to act on.
     *
     * @param inStep whether the node has no reason to think that its claimed rows have changed. They are then not read;
     *     if one has changed all the same, the transaction fails, and must be run again without this.
     */
    public Answer<CopyRow> prepare(StoreTransaction tx, List<Transition> transitions, boolean inStep)
            throws SQLException {
        if (!tx.session().isRemote()) {
            return Answer.of(List.of());
        }
        int followUps = transitions.stream()
                .flatMap(transition -> transition.followUps().stream())
                .mapToInt(EncodedMessage::numbers)
                .sum();
        inserter.numbers().expect(tx, followUps);
        if (inStep && transitions.stream().allMatch(transition -> transition.attempt() != null)) {
            return Answer.of(transitions.stream().map(Transition::row).toList());
        }
        return CopyRow.askFor(
                tx.session(),
                transitions.stream()
                        .map(transition -> transition.row().number())
                        .toList());
    }

    /** The same as the other, for transitions that were {@linkplain #prepare prepared}. */
    public boolean apply(StoreTransaction tx, List<Transition> transitions, Answer<CopyRow> prepared)
            throws SQLException {
        Map<Long, CopyRow> present = new HashMap<>();
        prepared.get().forEach(row -> present.put(row.number(), row));
        boolean all = true;
        for (Transition transition : transitions) {
            CopyRow row = transition.row();
            if (transition.state() == row.state() || !hasDocuments(tx, transition)) {
                all = false;
            } else if (!write(tx, transition, present.remove(row.number()))) {
                all = false;
                if (transition.state() == CopyState.DELIVERED) {
                    LOG.warn(
                            "The delivery of the stored message {} does not count: it was taken over, or is recorded already",
                            row.number());
                }
            }
        }
        return all;
    }

    /** The counts go by the priority that the copy has now. On SQLite that is read only if the update misses. */
    private boolean write(StoreTransaction tx, Transition asRead, @Nullable CopyRow present) throws SQLException {
        Transition transition = asRead.withPriorityOf(present);
        boolean applies = update(tx, transition, present);
        if (!applies && !tx.session().isRemote()) {
            for (CopyRow row :
                    CopyRow.readAll(tx.session(), List.of(asRead.row().number()))) {
                transition = asRead.withPriorityOf(row);
                applies = update(tx, transition, row);
            }
        }
        if (applies) {
            follow(tx, transition);
        }
        return applies;
    }

    /** Changes the copy's row if that is still as the transition knows it, and tells whether it is. */
    private static boolean update(StoreTransaction tx, Transition transition, @Nullable CopyRow present)
            throws SQLException {
        CopyRow row = transition.row();
        Transition.Attempt attempt = transition.attempt();
        int state = transition.state().code();
        String sql;
        List<Object> arguments = new ArrayList<>(10);
        if (attempt == null) {
            sql = ENDED;
            Collections.addAll(arguments, state, tx.now());
        } else if (transition.state() == CopyState.DELIVERED) {
            sql = DELIVERED;
            arguments.add(attempt.ended());
        } else {
            sql = FAILED;
            long due = attempt.ended() + attempt.pause();
            long spent = attempt.took() + attempt.pause();
            Collections.addAll(arguments, state, attempt.ended(), due, spent, attempt.pause(), attempt.text());
        }
        Collections.addAll(
                arguments, row.number(), row.state().code(), row.attempts(), row.owner(), CopyRow.code(row.priority()));
        if (attempt == null) {
            arguments.add(row.ends());
        }
        if (!tx.session().isRemote()) {
            return tx.session().update(sql, arguments.toArray()) == 1;
        }
        boolean unchanged = present != null
                && present.state() == row.state()
                && present.attempts() == row.attempts()
                && present.owner() == row.owner()
                && (attempt != null || present.ends() == row.ends());
        if (unchanged) {
            tx.session().require(sql, arguments.toArray());
        }
        return unchanged;
    }

    private static void recordAttempt(SqlSession session, CopyRow row, Transition.Attempt attempt) throws SQLException {
        int number = row.attempts() + 1;
        session.send(
                "INSERT INTO xi_attempt VALUES (?, ?, ?, ?)", row.number(), number, attempt.ended(), attempt.text());
        if (number > ATTEMPTS_KEPT) {
            session.send("DELETE FROM xi_attempt WHERE no = ? AND attempt <= ?", row.number(), number - ATTEMPTS_KEPT);
        }
    }

    private void follow(StoreTransaction tx, Transition transition) throws SQLException {
        CopyRow row = transition.row();
        Transition.Attempt attempt = transition.attempt();
        tx.moved(row, row.state(), transition.state());
        if (attempt != null) {
            boolean delivered = transition.state() == CopyState.DELIVERED;
            if (delivered) {
                tx.counts.waited(row, transition.waited());
            } else if (attempt.kind().blamesReceiver()) {
                tx.counts.receiverFailed(row.lane(), attempt);
            }
            if (!delivered || !attempt.text().isEmpty()) {
                recordAttempt(tx.session(), row, attempt);
            }
        }
        tx.announce(row, transition.state().status(), transition.waited(), attempt == null ? 0 : attempt.took());
        inserter.events().note(tx.session(), tx.now(), row.lane().queue(), row.number(), transition.state());
        for (EncodedMessage followUp : transition.followUps()) {
            inserter.addFollowUp(tx, followUp);
        }
    }

    private static boolean hasDocuments(StoreTransaction tx, Transition transition) throws SQLException {
        for (EncodedMessage followUp : transition.followUps()) {
            if (!Uploads.isIntact(tx, followUp.payload().upload())) {
                return false;
            }
        }
        return true;
    }
}
