// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import static io.xiheader.header.Priority.HIGH;
import static io.xiheader.header.Priority.LOW;
import static io.xiheader.header.Priority.NORMAL;
import static io.xiheader.queue.Messages.QUEUE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.xiheader.header.Priority;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The dispatcher without a store: the test commits, and is the workers. */
class DispatcherTest {
    private static final Outcome DOWN = Outcome.retry(Outcome.Cause.RECEIVER, "connection refused");

    private final TestClock clock = new TestClock();
    private boolean hasLease = true;
    private int commitsWanted;
    private long lastNumber;
    private final Dispatcher dispatcher =
            new Dispatcher(false, clock, name -> ReceiverSettings.DEFAULT, () -> hasLease, () -> commitsWanted++);
    private final Schedule schedule = register(QUEUE);

    @Test
    void fiveReceiversThatHangOneAfterAnotherLeaveWorkersForAHealthyOne() {
        List<Integer> held = new ArrayList<>();
        for (String receiver : List.of("A", "B", "C", "D", "E")) {
            offer(20, receiver, NORMAL);
            held.add(takeAll().size());
        }
        offer(1, "HEALTHY", LOW);

        assertThat(held).containsExactly(8, 1, 1, 1, 1);
        assertThat(takeAll()).map(ticket -> ticket.row.lane().receiver()).containsExactly("HEALTHY");
    }

    @Test
    void besideOneThatHangsAReceiverEarnsHalfOfTheRestByDelivering() {
        offer(20, "HANGS", NORMAL);
        takeAll();
        offer(20, "HEALTHY", NORMAL);
        List<Ticket> underWay = new ArrayList<>(takeAll());
        finish(underWay.remove(0), Outcome.failed("rejected"));

        List<Integer> counts = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            underWay.addAll(takeAll());
            counts.add(underWay.size());
            finish(underWay.remove(0), Outcome.DELIVERED);
        }

        assertThat(counts).containsExactly(1, 2, 3, 4, 4);
    }

    @Test
    void theLeastBusyReceiverGoesFirstAndThenTheOldestCopy() {
        offer(2, "A", NORMAL);
        offer(2, "B", NORMAL);
        offer(1, "C", NORMAL);

        assertThat(takeAll()).map(ticket -> ticket.row.number()).containsExactly(1L, 3L, 5L, 2L, 4L);
    }

    @Test
    void aRetriedCopyKeepsItsPlaceAmongNewOnes() {
        commit(List.of(), row("A", NORMAL, State.READY), row("A", NORMAL, State.AGAIN), row("A", NORMAL, State.READY));

        assertThat(takeAll()).map(ticket -> ticket.row.number()).containsExactly(1L, 2L, 3L);
    }

    @Test
    void whatGoesWithoutARivalUsesUpNoShare() {
        offer(40, "A", HIGH);
        deliver(10);
        offer(1, "A", LOW);

        assertThat(deliver(20).indexOf(LOW)).isEqualTo(15);
    }

    @Test
    void aQueueThatRanEmptyBeginsANewRound() {
        offer(15, "A", HIGH);
        offer(1, "A", LOW);
        deliver(16);
        assertThat(dispatcher.poll(schedule)).isNull();

        offer(1, "A", LOW);
        offer(1, "A", HIGH);

        assertThat(deliver(2)).containsExactly(HIGH, LOW);
    }

    @Test
    void retriedCopiesTakeTurnsAsProbes() {
        offer(1, "A", NORMAL);
        finish(dispatcher.poll(schedule), DOWN);
        Row triedLately = row("A", NORMAL, State.AGAIN, clock.millis());
        Row triedLongAgo = row("A", NORMAL, State.AGAIN, clock.millis() - 1);

        commit(List.of(), triedLately, triedLongAgo);

        assertThat(takeAll()).map(ticket -> ticket.row).containsExactly(triedLongAgo);
    }

    @Test
    void anOutageIsRememberedWhileNothingWaitsUntilAnOperatorActs() {
        offer(1, "A", NORMAL);
        finish(dispatcher.poll(schedule), DOWN);
        dispatcher.tick();
        dispatcher.tick();

        dispatcher.reset(Set.of(), false);
        offer(3, "A", NORMAL);
        assertThat(takeAll()).isEmpty();

        dispatcher.reset(Set.of(), true);
        offer(3, "A", NORMAL);
        assertThat(takeAll()).hasSize(1);
    }

    @Test
    void aProbeGoesWhenItsTimeHasCome() {
        offer(3, "A", NORMAL);
        finish(dispatcher.poll(schedule), DOWN);
        assertThat(takeAll()).isEmpty();

        clock.advance(Duration.ofSeconds(1));
        dispatcher.tick();

        assertThat(takeAll()).hasSize(1);
    }

    @Test
    void onlyReceiversWithNothingToDoAreForgotten() {
        offer(1, "DONE", NORMAL);
        deliver(1);
        offer(1, "BUSY", NORMAL);
        takeAll();
        offer(1, "WAITING", NORMAL);

        dispatcher.tick();
        dispatcher.tick();

        assertThat(schedule.lanes).containsOnlyKeys("BUSY", "WAITING");
    }

    @Test
    void nothingGoesWithoutTheLease() {
        offer(1, "A", NORMAL);

        hasLease = false;
        assertThat(takeAll()).isEmpty();
        hasLease = true;
        assertThat(takeAll()).hasSize(1);
    }

    @Test
    void deliveriesStopWhileTooManyVerdictsAreUncommitted() {
        Stream.of("A", "B", "C").forEach(receiver -> offer(200, receiver, NORMAL));
        Ticket hanging = dispatcher.poll(schedule);
        List<Verdict> verdicts = new ArrayList<>();
        for (Ticket ticket = dispatcher.poll(schedule); ticket != null; ticket = dispatcher.poll(schedule)) {
            dispatcher.finish(ticket, Outcome.DELIVERED);
            verdicts.add(Verdict.giveBack(ticket.row));
        }
        assertThat(verdicts).hasSize(512);
        assertThat(dispatcher.unsettled(schedule)).isEqualTo(513);

        commit(verdicts);

        assertThat(dispatcher.awaitSettled(schedule, Duration.ZERO)).isFalse();
        finish(hanging, Outcome.DELIVERED);
        assertThat(dispatcher.awaitSettled(schedule, Duration.ZERO)).isTrue();
        assertThat(takeAll()).isNotEmpty();
    }

    @Test
    void nothingOvertakesAnUrgentCopyThatIsStillInTheStore() {
        offer(1, "A", LOW);
        Shelf.Key urgent = new Shelf.Key(new LaneKey(QUEUE, "B"), State.READY, HIGH);

        assertThat(dispatcher.expect(List.of())).isFalse();
        assertThat(dispatcher.expect(List.of(urgent))).isTrue();
        assertThat(takeAll()).isEmpty();
        dispatcher.tick();
        assertThat(commitsWanted).isOne();
        assertThat(dispatcher.orders()).containsExactly(new Dispatcher.Order(urgent, 256, 0));

        Dispatcher.Supply supply = new Dispatcher.Supply(urgent, List.of(row("B", HIGH, State.READY)), false);
        dispatcher.committed(List.of(), List.of(supply), new Transaction(null, 0));
        assertThat(deliver(2)).containsExactly(HIGH, LOW);
    }

    @Test
    void aShelfIsRefilledOnceItIsHalfEmpty() {
        offer(300, "", NORMAL);
        deliver(127);
        assertThat(commitsWanted).isZero();

        Ticket ticket = dispatcher.poll(schedule);

        assertThat(commitsWanted).isOne();
        assertThat(dispatcher.orders()).containsExactly(new Dispatcher.Order(ticket.shelf.key, 128, 129));
    }

    @Test
    void theDocumentsInMemoryAreLimitedAndTheirRoomIsUsedAgain() {
        Body mebibyte = new Body(new byte[1 << 19], new Payload("", 0, new byte[1 << 19]));
        for (int round = 0; round < 2; round++) {
            Transaction tx = new Transaction(null, 0);
            Stream.generate(() -> row("", NORMAL, State.READY)).limit(20).forEach(tx.ready::add);
            tx.ready.forEach(row -> tx.bodies.put(row.number(), mebibyte));
            dispatcher.committed(List.of(), List.of(), tx);

            List<Ticket> tickets = takeAll();

            assertThat(tickets)
                    .hasSize(20)
                    .filteredOn(ticket -> ticket.body != null)
                    .hasSize(16);
            tickets.forEach(ticket -> finish(ticket, Outcome.DELIVERED));
        }
    }

    @Test
    void onlyACopyThatNoWorkerHasCanBeWithdrawn() {
        offer(3, "A", NORMAL);
        dispatcher.poll(schedule);

        assertThat(Stream.of(1L, 2L, 9L).map(dispatcher::isTaken)).containsExactly(true, false, false);
        assertThat(Stream.of(1L, 2L, 9L).map(dispatcher::withdraw)).containsExactly(false, true, true);
        assertThat(dispatcher.notHeld(List.of(1L, 2L, 3L))).containsExactly(2L);
        assertThat(dispatcher.reset(Set.of(), false)).containsExactly(1L);
    }

    @Test
    void anAbortInterruptsEachAttemptOfItsOwnQueueOnce() {
        Schedule other = register("other");
        offer(1, "A", NORMAL);
        Ticket ticket = dispatcher.poll(schedule);

        List<Boolean> interrupted = Stream.of(other, null, schedule)
                .map(aborted -> {
                    dispatcher.abort(aborted);
                    return Thread.interrupted();
                })
                .toList();

        assertThat(interrupted).containsExactly(false, true, false);
        assertThat(ticket.aborted).isTrue();
    }

    @Test
    void oneCommitWakesAsManyWorkersAsItHasWorkForAndAStopWakesTheRest() {
        List<CompletableFuture<Ticket>> workers = Stream.generate(() -> waitingFor(() -> dispatcher.take(schedule)))
                .limit(4)
                .toList();

        commit(List.of(), row("A", NORMAL, State.READY), row("B", NORMAL, State.READY), row("B", NORMAL, State.READY));
        await().until(() -> workers.stream().filter(CompletableFuture::isDone).count() == 3);
        dispatcher.unregister(schedule);

        assertThat(workers.stream()
                        .map(worker -> worker.orTimeout(10, TimeUnit.SECONDS).join()))
                .map(ticket -> ticket == null ? 0 : ticket.row.number())
                .containsExactlyInAnyOrder(0L, 1L, 2L, 3L);
    }

    @Test
    void aStopEndsAsSoonAsTheLastVerdictIsCommitted() {
        offer(1, "A", NORMAL);
        Ticket ticket = dispatcher.poll(schedule);
        CompletableFuture<Boolean> stop = waitingFor(() -> dispatcher.awaitSettled(schedule, Duration.ofHours(1)));

        finish(ticket, Outcome.DELIVERED);

        assertThat(stop).succeedsWithin(Duration.ofSeconds(10)).isEqualTo(true);
    }

    @Test
    void aShareBelowOneIsRefused() {
        assertThat(new Shares(1, 1, 1).of(LOW)).isOne();
        for (int[] shares : new int[][] {{0, 1, 1}, {1, 0, 1}, {1, 1, 0}}) {
            assertThatThrownBy(() -> new Shares(shares[0], shares[1], shares[2]))
                    .hasMessageEndingWith("but each must be at least 1");
        }
    }

    private Schedule register(String queue) {
        Schedule registered = dispatcher.register(queue, 16, Shares.DEFAULT);
        dispatcher.reset(Set.of(), false);
        return registered;
    }

    private Row row(String receiver, Priority priority, State state) {
        return row(receiver, priority, state, 0);
    }

    private Row row(String receiver, Priority priority, State state, long changed) {
        return new Row(
                ++lastNumber,
                new LaneKey(QUEUE, receiver),
                "",
                priority,
                priority,
                state,
                0,
                changed,
                0,
                0,
                0,
                0,
                0,
                0);
    }

    private void offer(int count, String receiver, Priority priority) {
        commit(
                List.of(),
                Stream.generate(() -> row(receiver, priority, State.READY))
                        .limit(count)
                        .toArray(Row[]::new));
    }

    private void commit(List<Verdict> verdicts, Row... ready) {
        Transaction tx = new Transaction(null, clock.millis());
        tx.ready.addAll(List.of(ready));
        dispatcher.committed(verdicts, List.of(), tx);
    }

    private List<Ticket> takeAll() {
        return Stream.generate(() -> dispatcher.poll(schedule))
                .takeWhile(Objects::nonNull)
                .toList();
    }

    private void finish(Ticket ticket, Outcome outcome) {
        dispatcher.finish(ticket, outcome);
        commit(List.of(Verdict.giveBack(ticket.row)));
    }

    private List<Priority> deliver(int count) {
        List<Priority> order = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Ticket ticket = dispatcher.poll(schedule);
            order.add(ticket.row.priority());
            finish(ticket, Outcome.DELIVERED);
        }
        return order;
    }

    /** Makes the call on a thread of its own, and returns once that waits. */
    private static <T> CompletableFuture<T> waitingFor(Supplier<T> call) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Thread thread = new Thread(() -> result.complete(call.get()));
        thread.setDaemon(true);
        thread.start();
        await().pollInterval(Duration.ofMillis(1))
                .until(thread::getState, Set.of(Thread.State.WAITING, Thread.State.TIMED_WAITING)::contains);
        return result;
    }
}
