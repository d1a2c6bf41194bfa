// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.internal.queue.store.jdbc.CopyState;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes {@link Transition}s to the store. */
public final class TransitionWriter {
    static final int ATTEMPTS_KEPT = 20;

    private static final Logger LOG = LoggerFactory.getLogger(TransitionWriter.class);

    private static final String UNCHANGED = "no = ? AND state = ? AND attempts = ? AND owner = ?";
    private static final String DELIVERED =
            "UPDATE xi_message SET state = $DELIVERED, attempts = attempts + 1, changed = ?, owner = 0 WHERE "
                    + UNCHANGED;
    private static final String FAILED = "UPDATE xi_message SET state = ?, attempts = attempts + 1, changed = ?,"
            + " due = ?, spent = spent + ?, backoff = ?, error = ?, owner = 0 WHERE " + UNCHANGED;
    private static final String ENDED =
            "UPDATE xi_message SET state = ?, changed = ?, owner = 0 WHERE ends = ? AND " + UNCHANGED;
    private static final String FAILING = """
            INSERT INTO xi_failure
            VALUES (?, ?, (SELECT sum(delivered) FROM xi_count WHERE queue = ? AND receiver = ?), ?, ?, ?)
            ON CONFLICT (queue, receiver) DO UPDATE SET
                since = CASE WHEN xi_failure.delivered = excluded.delivered THEN xi_failure.since ELSE excluded.since END,
                delivered = excluded.delivered, latest = excluded.latest, error = excluded.error""";

    private final MessageInserter inserter;

    public TransitionWriter(MessageInserter inserter) {
        this.inserter = inserter;
    }

    /** Returns false if any of them did not apply, because its copy had changed or was given back. */
    public boolean apply(StoreTransaction tx, List<Transition> transitions) throws SQLException {
        boolean all = true;
        List<Transition> deliveries = new ArrayList<>();
        for (Transition transition : transitions) {
            if (transition.state() == transition.row().state() || !hasDocuments(tx, transition)) {
                all = false;
            } else if (transition.state() == CopyState.DELIVERED) {
                deliveries.add(transition);
            } else {
                all &= applyDeliveries(tx, deliveries);
                all &= applyOther(tx, transition);
            }
        }
        return applyDeliveries(tx, deliveries) && all;
    }

    private boolean applyDeliveries(StoreTransaction tx, List<Transition> deliveries) throws SQLException {
        List<Object[]> arguments = new ArrayList<>();
        for (Transition transition : deliveries) {
            arguments.add(ifUnchanged(
                    transition.row(),
                    Objects.requireNonNull(transition.attempt()).ended()));
        }
        int[] counts = tx.session().updateEach(DELIVERED, arguments);
        boolean all = true;
        for (int i = 0; i < counts.length; i++) {
            Transition transition = deliveries.get(i);
            if (counts[i] == 1) {
                tx.counts.waited(transition.row(), transition.waited());
                follow(tx, transition);
                Transition.Attempt attempt = Objects.requireNonNull(transition.attempt());
                if (!attempt.text().isEmpty()) {
                    recordAttempt(tx.session(), transition.row(), attempt);
                }
            } else {
                all = false;
                LOG.warn(
                        "The delivery of the stored message {} does not count: it was taken over, or is recorded already",
                        transition.row().number());
            }
        }
        deliveries.clear();
        return all;
    }

    private boolean applyOther(StoreTransaction tx, Transition transition) throws SQLException {
        CopyRow row = transition.row();
        Transition.Attempt attempt = transition.attempt();
        int state = transition.state().code();
        int count;
        if (attempt == null) {
            count = tx.session().update(ENDED, ifUnchanged(row, state, tx.now(), row.ends()));
        } else {
            long due = attempt.ended() + attempt.pause();
            long spent = attempt.took() + attempt.pause();
            count = tx.session()
                    .update(
                            FAILED,
                            ifUnchanged(row, state, attempt.ended(), due, spent, attempt.pause(), attempt.text()));
        }
        if (count == 1) {
            follow(tx, transition);
            if (attempt != null) {
                recordFailure(tx, row, attempt);
            }
        }
        return count == 1;
    }

    /** The values, and then the arguments of {@link #UNCHANGED}. */
    private static Object[] ifUnchanged(CopyRow row, Object... values) {
        Object[] unchanged = {row.number(), row.state().code(), row.attempts(), row.owner()};
        Object[] all = Arrays.copyOf(values, values.length + unchanged.length);
        System.arraycopy(unchanged, 0, all, values.length, unchanged.length);
        return all;
    }

    private static void recordAttempt(SqlSession session, CopyRow row, Transition.Attempt attempt) throws SQLException {
        int number = row.attempts() + 1;
        session.send(
                "INSERT INTO xi_attempt VALUES (?, ?, ?, ?)", row.number(), number, attempt.ended(), attempt.text());
        if (number > ATTEMPTS_KEPT) {
            session.send("DELETE FROM xi_attempt WHERE no = ? AND attempt <= ?", row.number(), number - ATTEMPTS_KEPT);
        }
    }

    private static void recordFailure(StoreTransaction tx, CopyRow row, Transition.Attempt attempt)
            throws SQLException {
        SqlSession session = tx.session();
        recordAttempt(session, row, attempt);
        if (attempt.kind().blamesReceiver()) {
            tx.counts.save(session); // the next statement reads them
            String queue = row.lane().queue();
            String receiver = row.lane().receiver();
            session.update(FAILING, queue, receiver, queue, receiver, attempt.ended(), attempt.ended(), attempt.text());
        }
    }

    private void follow(StoreTransaction tx, Transition transition) throws SQLException {
        CopyRow row = transition.row();
        Transition.Attempt attempt = transition.attempt();
        tx.moved(row, row.state(), transition.state());
        tx.announce(row, transition.state().status(), transition.waited(), attempt == null ? 0 : attempt.took());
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
