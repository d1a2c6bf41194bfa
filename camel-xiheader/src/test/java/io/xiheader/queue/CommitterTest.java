// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import static io.xiheader.queue.Messages.QUEUE;
import static io.xiheader.queue.Messages.SENDER;
import static io.xiheader.queue.Messages.copy;
import static io.xiheader.queue.Messages.documents;
import static io.xiheader.queue.Messages.id;
import static io.xiheader.queue.Messages.label;
import static io.xiheader.queue.Messages.message;
import static io.xiheader.queue.RunningContract.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.header.Priority;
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

class CommitterTest extends WatchedTestSupport {
    private Thread writer;

    @AfterEach
    void closingEndsTheWriter() {
        rig.close();
        soon().until(() -> writer == null || !writer.isAlive());
    }

    @Test
    void deliveriesThatCouldNotBeCommittedAreCommittedLaterAndNotRepeated() {
        List.of("a", "b").forEach(label -> rig.accept(message(label, "A")));
        List<Ticket> tickets = List.of(rig.take(), rig.take());
        tickets.forEach(this::deliver);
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
        Ticket ticket = rig.take();
        startWriter();

        deliver(ticket);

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
        Ticket ticket = rig.take();
        startWriter();
        database.refusesCommits = true;
        deliver(ticket);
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
        Deque<Job<?>> jobs = new ArrayDeque<>();
        IntStream.range(0, 5).forEach(i -> jobs.add(new Job.Task<>(tx -> i, Batch.MAX_BYTES / 2)));
        Batch heavy = new Batch(jobs, new ArrayDeque<>());
        assertThat(heavy.topUp()).isTrue();
        assertThat(heavy.topUp()).isFalse();
        assertThat(heavy.size()).isEqualTo(2);

        jobs.clear();
        IntStream.range(0, 256).forEach(i -> jobs.add(new Job.Task<>(tx -> i, 0)));
        Batch many = new Batch(jobs, new ArrayDeque<>());
        assertThat(many.topUp()).isTrue();
        jobs.add(new Job.Task<>(tx -> 0, 0));
        assertThat(many.topUp()).isFalse();
    }

    @Test
    void arrivalWeighsItsDocumentsAndItsHeaders() {
        Copy heavy = copy("m", "A").withValues(Map.of("note", "x".repeat(2000)));
        Parcel parcel =
                Parcel.of(new Submission(QUEUE, SENDER, id("m"), List.of(heavy), documents("x".repeat(1000))), null);

        assertThat(new Job.Arrival(parcel).size()).isBetween(3000, 3500);
    }

    @Test
    void onlyAPlainDeliveryMayWaitForCompany() {
        rig.accept(message("plain", "A"));
        rig.accept(message("ordered", "B", Priority.NORMAL, "Q"));
        Row plain = rig.take().row;
        Row ordered = rig.take().row;
        List<Parcel> followUp = List.of(Parcel.of(message("next", "A"), null));

        assertThat(new Verdict(plain, State.DELIVERED, null, 0, List.of()).isUrgent())
                .isFalse();
        assertThat(List.of(
                        new Verdict(plain, State.BACKOFF, null, 0, List.of()),
                        new Verdict(ordered, State.DELIVERED, null, 0, List.of()),
                        new Verdict(plain, State.DELIVERED, null, 0, followUp)))
                .allMatch(Verdict::isUrgent);
    }

    private WritePath committer() {
        return rig.writes();
    }

    private void deliver(Ticket ticket) {
        rig.courier().deliver(ticket, copy -> Outcome.DELIVERED);
    }

    private void startWriter() {
        writer = new Thread(committer()::runWriter);
        writer.setDaemon(true);
        writer.start();
        awaitSleep();
    }

    private void awaitSleep() {
        soon().until(() -> writer.getState() == Thread.State.WAITING);
    }
}
