// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.commit;

import static io.xiheader.internal.queue.Messages.copy;
import static io.xiheader.internal.queue.Messages.message;
import static io.xiheader.internal.queue.engine.Rig.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.FaultyNetwork;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.engine.EngineOptions;
import io.xiheader.internal.queue.engine.QueueEngine;
import io.xiheader.internal.queue.engine.Rig;
import io.xiheader.internal.queue.engine.TestStore;
import io.xiheader.internal.queue.store.EncodedMessage;
import io.xiheader.internal.queue.store.KnownIds;
import io.xiheader.internal.queue.store.MessageInserter;
import io.xiheader.internal.queue.store.NodeLease;
import io.xiheader.internal.queue.store.Uploads;
import io.xiheader.queue.Copy;
import io.xiheader.queue.MessageFilter;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A busy node, whose commits each begin the next transaction, beside another node. */
class HeadStartIT {
    private final TestStore store = TestStore.postgres();
    private final FaultyNetwork network = new FaultyNetwork(store.location(), Duration.ZERO);
    private final Rig busy = new Rig(new TestStore(network.url()));
    private final Rig other = new Rig(store);
    private final KnownIds ids = new KnownIds(busy.database());
    private final MessageInserter inserter = new MessageInserter(
            busy.database(), ids, name -> busy.settings.getOrDefault(name, ReceiverSettings.DEFAULT));
    private final AcceptCycle cycle = new AcceptCycle(new WriteParts(
            busy.database(),
            busy.clock,
            event -> {},
            new NodeLease(busy.database(), "busy", Duration.ofHours(1)),
            ids,
            inserter,
            busy.dispatcher()));

    HeadStartIT() throws IOException {}

    @AfterEach
    void close() throws IOException {
        cycle.close();
        busy.close();
        other.close();
        network.close();
    }

    @Test
    void aBusyNodeAcceptsInOneRoundTrip() throws SQLException {
        List<CommitJob<Acceptance>> jobs =
                IntStream.range(0, 10).mapToObj(i -> job(message("m" + i, "A"))).toList();
        becomeBusy();
        network.roundTrips.set(0);

        for (CommitJob<Acceptance> job : jobs) {
            assertThat(commit(job)).isEqualTo(Acceptance.ACCEPTED);
        }

        assertThat(network.roundTrips).hasValue(10);
        assertThat(delivered())
                .containsExactly(IntStream.range(0, 10).mapToObj(i -> "m" + i).toArray(String[]::new));
    }

    @Test
    void aRepeatIsRecognisedAndTheRestOfItsBatchIsAccepted() throws SQLException {
        other.accept(message("known", "A"));
        recoverIds();
        CommitJob<Acceptance> fresh = job(message("new", "A"));
        CommitJob<Acceptance> repeat = job(message("known", "A"));
        becomeBusy();

        commit(fresh, repeat);

        assertThat(fresh.done).isCompletedWithValue(Acceptance.ACCEPTED);
        assertThat(repeat.done).isCompletedWithValue(Acceptance.REPEAT);
        assertThat(cycle.isOpen()).as("it guesses no more for now").isFalse();
        assertThat(delivered()).containsExactly("known", "new");
    }

    @Test
    void anIdFromFormat1IsNotGivenAway() throws SQLException {
        other.accept(message("old", "A"));
        other.writes().write(tx -> tx.session().update("UPDATE xi_id SET hop = -no, digest = NULL"));
        other.writes().write(tx -> tx.session().update("UPDATE xi_store SET first_number = 2"));
        recoverIds();
        becomeBusy();

        assertThat(commit(job(message("old", "A")))).isNotEqualTo(Acceptance.ACCEPTED);
        assertThat(delivered()).containsExactly("old");
    }

    @Test
    void aCopyInASequenceStaysBehindOneThatAnotherNodeHasJustAccepted() throws SQLException {
        other.accept(message("m1", "A", Priority.NORMAL, "Q"));
        becomeBusy();
        other.accept(message("m2", "A", Priority.NORMAL, "Q"));

        commit(job(message("m3", "A", Priority.NORMAL, "Q")));

        assertThat(delivered()).containsExactly("m1", "m2", "m3");
    }

    @Test
    void aBatchLargerThanExpectedDrawsMoreNumbers() throws SQLException {
        becomeBusy();

        commit(
                job(message("one", "A")),
                job(message("three", copy("three", "A"), copy("three", "B"), copy("three", "C"))));

        assertThat(delivered()).containsExactlyInAnyOrder("one", "three", "three", "three");
    }

    @Test
    void theIndexDoesNotPassANumberThatWasDrawnAhead() throws SQLException {
        becomeBusy();
        other.accept(message(
                "filler", Stream.generate(() -> copy("filler", "A")).limit(600).toArray(Copy[]::new)));
        other.index();

        commit(job(message("late", "LATE")));
        cycle.run(CommitBatch.of(List.of(), List.of()));
        other.index();

        assertThat(other.find("late").number()).isLessThan(other.find("filler").number());
        assertThat(other.rows("xi_store WHERE indexed_no > 600")).isOne();
        assertThat(other.operator()
                        .list(MessageFilter.builder().receiver("LATE").build(), 9))
                .hasSize(1);
    }

    @Test
    void aMessageWhoseConnectionWasCutIsRefusedAndComesInOnItsNextTry() throws SQLException {
        becomeBusy();
        network.cut();

        assertThatThrownBy(() -> commit(job(message("m", "A")))).isInstanceOf(SQLException.class);

        assertThat(commit(job(message("m", "A")))).isEqualTo(Acceptance.ACCEPTED);
        assertThat(delivered()).containsExactly("m");
    }

    @Test
    void aNodeWhoseSendersStopEndsTheTransactionThatItHasBegun() throws IOException {
        try (FaultyNetwork slow = new FaultyNetwork(store.location(), Duration.ofMillis(20));
                QueueEngine engine = new TestStore(slow.url()).start(new EngineOptions())) {
            // Each pair comes together, so that a message waits while another is committed.
            for (int i = 0; i < 5; i++) {
                Submission second = message("b" + i, "A");
                CompletableFuture<Acceptance> beside = CompletableFuture.supplyAsync(() -> engine.accept(second));
                engine.accept(message("a" + i, "A"));
                beside.join();
            }
            String accepting = "pg_locks WHERE locktype = 'advisory' AND objsubid = 1 AND classid::bigint >= 2 ^ 31";
            soon().until(() -> other.rows(accepting) == 0);

            assertThat(engine.accept(message("later", "A"))).isEqualTo(Acceptance.ACCEPTED);
        }
    }

    /** Commits two messages without copies, of which the second has waited for the first. */
    private void becomeBusy() throws SQLException {
        List<CommitJob<Acceptance>> jobs =
                Stream.of("first", "second").map(label -> job(message(label))).toList();
        for (CommitJob<Acceptance> job : jobs) {
            commit(job);
        }
        assertThat(cycle.isOpen()).isTrue();
    }

    private void recoverIds() {
        busy.database().read(session -> {
            ids.recover(session);
            return true;
        });
    }

    private CommitJob<Acceptance> job(Submission submission) {
        EncodedMessage message = EncodedMessage.of(submission, new Uploads(busy.database(), busy.writes()));
        return new CommitJob<>(tx -> inserter.accept(tx, message), message.size(), message);
    }

    /** Returns the first answer. */
    private Object commit(CommitJob<?>... jobs) throws SQLException {
        CommitBatch batch = new CommitBatch(new ArrayDeque<>(List.of(jobs)), new ArrayDeque<>(), true);
        batch.topUp();
        cycle.run(batch);
        batch.jobs.forEach(CommitJob::committed);
        return jobs[0].done.join();
    }

    private List<String> delivered() {
        other.catchUp();
        return other.drain();
    }
}
