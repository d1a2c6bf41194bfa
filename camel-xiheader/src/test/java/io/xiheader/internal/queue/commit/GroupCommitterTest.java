// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.commit;

import static io.xiheader.internal.queue.Messages.QUEUE;
import static io.xiheader.internal.queue.Messages.SENDER;
import static io.xiheader.internal.queue.Messages.copy;
import static io.xiheader.internal.queue.Messages.documents;
import static io.xiheader.internal.queue.Messages.id;
import static io.xiheader.internal.queue.Messages.label;
import static io.xiheader.internal.queue.Messages.message;
import static io.xiheader.internal.queue.engine.Rig.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.dispatch.ClaimedCopy;
import io.xiheader.internal.queue.engine.WatchedTestSupport;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.internal.queue.store.EncodedMessage;
import io.xiheader.internal.queue.store.Transition;
import io.xiheader.internal.queue.store.Uploads;
import io.xiheader.internal.queue.store.WritePath;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import io.xiheader.queue.Copy;
import io.xiheader.queue.QueueException;
import io.xiheader.queue.Status;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class GroupCommitterTest extends WatchedTestSupport {
    private Thread writer;

    @AfterEach
    void closingEndsTheWriter() {
        rig.close();
        soon().until(() -> writer == null || !writer.isAlive());
    }

    @Test
    void deliveriesThatCouldNotBeCommittedAreCommittedLaterAndNotRepeated() {
        List.of("a", "b").forEach(label -> rig.accept(message(label, "A")));
        List<ClaimedCopy> claims = List.of(rig.take(), rig.take());
        claims.forEach(this::deliver);
        database.refusesCommits = true;

        committer().flush();
        assertThat(committer().problem()).contains("disk I/O error");
        database.refusesCommits = false;

        assertThat(rig.drain()).isEmpty();
        assertThat(Stream.of("a", "b").map(label -> rig.find(label).status())).containsOnly(Status.DELIVERED);
        assertThat(committer().problem()).isNull();
    }

    @Test
    void closingCommitsWhatHasBeenDelivered() {
        rig.accept(message("m", "A"));
        deliver(rig.take());

        rig.close();

        assertThat(rig.find("m").status()).isEqualTo(Status.DELIVERED);
    }

    @Test
    void deliveryMakesRoomForAMessageInTheSameCommit() {
        rig.settings.put("A", ReceiverSettings.DEFAULT.withMaxBacklog(1));
        rig.accept(message("first", "A"));
        deliver(rig.take());
        int before = database.commits.get();

        assertThat(rig.accept(message("second", "A"))).isEqualTo(Acceptance.ACCEPTED);
        assertThat(database.commits).hasValue(before + 1);
    }

    @Test
    void sleepingWriterWakesForADeliveryThatNobodyWaitsFor() {
        rig.accept(message("m", "A"));
        ClaimedCopy claim = rig.take();
        startWriter();

        deliver(claim);

        soon().until(() -> rig.find("m").status() == Status.DELIVERED);
        awaitSleep();
    }

    @Test
    void sleepingWriterWakesForPostedWork() {
        startWriter();

        CompletableFuture<String> answer = committer().post(tx -> "done");

        soon().until(answer::isDone);
    }

    @Test
    void sleepingWriterWakesForWorkThatCameDuringAnothersCommit() {
        startWriter();
        List<CompletableFuture<String>> late = new ArrayList<>();

        committer().write(tx -> {
            tx.afterCommit(() -> late.add(committer().post(next -> "done")));
            return true;
        });

        soon().until(late.get(0)::isDone);
    }

    @Test
    void writerFindsOutByItselfThatTheStoreIsBack() {
        rig.accept(message("m", "A"));
        ClaimedCopy claim = rig.take();
        startWriter();
        database.refusesCommits = true;
        deliver(claim);
        soon().until(() -> committer().problem() != null);

        database.refusesCommits = false;

        soon().until(() -> rig.find("m").status() == Status.DELIVERED);
        awaitSleep();
    }

    @Test
    void storeThatFailedIsLeftAloneForAMomentAndThenAskedAgain() {
        assertThat(committer().isResting()).isFalse();
        database.refusesCommits = true;
        assertThatThrownBy(() -> rig.accept(message("m", "A"))).isInstanceOf(QueueException.class);
        soon().until(() -> {
            committer().flush();
            return committer().isResting();
        });
        database.refusesCommits = false;
        soon().until(() -> !committer().isResting());

        rig.catchUp();

        assertThat(rig.operator().problem()).isEmpty();
    }

    @Test
    void senderThatIsInterruptedWhileItWaitsIsRefusedAndStaysInterrupted() {
        CompletableFuture<Boolean> ahead = committer().post(tx -> true);
        Thread.currentThread().interrupt();

        assertThatThrownBy(() -> rig.accept(message("m", "A"))).hasMessageContaining("Interrupted");

        assertThat(Thread.interrupted()).isTrue();
        assertThat(ahead).isNotDone();
    }

    @Test
    void commitThatHasNothingToDoIsNotMade() {
        committer().flush();
        int before = database.commits.get();

        committer().flush();

        assertThat(database.commits).hasValue(before);
    }

    @Test
    void batchStopsAtItsBytesAndAtItsSize() {
        Deque<CommitJob<?>> jobs = new ArrayDeque<>();
        IntStream.range(0, 5).forEach(i -> jobs.add(new CommitJob<>(tx -> i, CommitBatch.MAX_BYTES / 2, null)));
        CommitBatch heavy = new CommitBatch(jobs, new ArrayDeque<>(), false);
        assertThat(heavy.topUp()).isTrue();
        assertThat(heavy.topUp()).isFalse();
        assertThat(heavy.size()).isEqualTo(2);

        jobs.clear();
        IntStream.range(0, 256).forEach(i -> jobs.add(new CommitJob<>(tx -> i, 0, null)));
        CommitBatch many = new CommitBatch(jobs, new ArrayDeque<>(), false);
        assertThat(many.topUp()).isTrue();
        jobs.add(new CommitJob<>(tx -> 0, 0, null));
        assertThat(many.topUp()).isFalse();
    }

    @Test
    void arrivalWeighsItsDocumentsAndItsHeaders() {
        Copy heavy = copy("m", "A").withValues(Map.of("note", "x".repeat(2000)));
        EncodedMessage encoded = EncodedMessage.of(
                new Submission(QUEUE, SENDER, id("m"), List.of(heavy), documents("x".repeat(1000))),
                new Uploads(rig.database(), rig.writes()));

        assertThat(encoded.size()).isBetween(3000, 3500);
    }

    @Test
    void onlyAPlainDeliveryMayWaitForTheNextCommit() {
        rig.accept(message("plain", "A"));
        rig.accept(message("ordered", "B", Priority.NORMAL, "Q"));
        CopyRow plain = rig.take().row();
        CopyRow ordered = rig.take().row();
        List<EncodedMessage> followUp =
                List.of(EncodedMessage.of(message("next", "A"), new Uploads(rig.database(), rig.writes())));

        assertThat(new Transition(plain, CopyState.DELIVERED, null, 0, List.of()).isUrgent())
                .isFalse();
        assertThat(List.of(
                        new Transition(plain, CopyState.BACKOFF, null, 0, List.of()),
                        new Transition(ordered, CopyState.DELIVERED, null, 0, List.of()),
                        new Transition(plain, CopyState.DELIVERED, null, 0, followUp)))
                .allMatch(Transition::isUrgent);
    }

    private WritePath committer() {
        return rig.writes();
    }

    private void deliver(ClaimedCopy claim) {
        rig.attempts().deliver(claim, copy -> DeliveryResult.DELIVERED);
    }

    private void startWriter() {
        writer = new Thread(committer().writers().get("writer"));
        writer.setDaemon(true);
        writer.start();
        awaitSleep();
    }

    private void awaitSleep() {
        soon().until(() -> writer.getState() == Thread.State.WAITING);
    }
}
