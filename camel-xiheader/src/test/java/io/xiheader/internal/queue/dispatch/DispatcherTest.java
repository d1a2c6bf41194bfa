// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import static io.xiheader.header.Priority.NORMAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.store.Transition;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DispatcherTest extends DispatcherTestSupport {
    @Test
    void anOutageIsRememberedWhileNothingWaitsUntilAnOperatorActs() {
        offer(1, "A", NORMAL);
        finish(dispatcher.poll(scheduler), DOWN);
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
        finish(dispatcher.poll(scheduler), DOWN);
        assertThat(takeAll()).isEmpty();

        CompletableFuture<ClaimedCopy> worker = waitingFor(() -> dispatcher.take(scheduler));

        clock.advance(Duration.ofSeconds(1));
        dispatcher.tick();

        assertThat(worker).succeedsWithin(Duration.ofSeconds(10)).isNotNull();
        assertThat(takeAll()).isEmpty();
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

        assertThat(scheduler.lanes).containsOnlyKeys("BUSY", "WAITING");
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
    void deliveriesStopWhileTooManyResultsAreUncommitted() {
        Stream.of("A", "B", "C").forEach(receiver -> offer(200, receiver, NORMAL));
        ClaimedCopy hanging = dispatcher.poll(scheduler);
        List<Transition> transitions = new ArrayList<>();
        for (ClaimedCopy claim = dispatcher.poll(scheduler); claim != null; claim = dispatcher.poll(scheduler)) {
            dispatcher.finish(claim, DeliveryResult.DELIVERED);
            transitions.add(Transition.giveBack(claim.row));
        }
        assertThat(transitions).hasSize(512);
        assertThat(dispatcher.unsettled(scheduler)).isEqualTo(513);

        commit(transitions);

        assertThat(dispatcher.awaitSettled(scheduler, Duration.ZERO)).isFalse();
        finish(hanging, DeliveryResult.DELIVERED);
        assertThat(dispatcher.awaitSettled(scheduler, Duration.ZERO)).isTrue();
        assertThat(takeAll()).isNotEmpty();
    }

    @Test
    void anAbortInterruptsEachAttemptOfItsOwnQueueOnce() {
        Scheduler other = register("other");
        offer(1, "A", NORMAL);
        ClaimedCopy claim = dispatcher.poll(scheduler);

        List<Boolean> interrupted = Stream.of(other, null, scheduler)
                .map(aborted -> {
                    dispatcher.abort(aborted);
                    return Thread.interrupted();
                })
                .toList();

        assertThat(interrupted).containsExactly(false, true, false);
        assertThat(claim.aborted).isTrue();
    }

    @Test
    void oneCommitWakesAsManyWorkersAsItHasWorkForAndAStopWakesTheRest() {
        List<CompletableFuture<ClaimedCopy>> workers = Stream.generate(
                        () -> waitingFor(() -> dispatcher.take(scheduler)))
                .limit(4)
                .toList();

        commit(
                List.of(),
                row("A", NORMAL, CopyState.READY),
                row("B", NORMAL, CopyState.READY),
                row("B", NORMAL, CopyState.READY));
        await().until(() -> workers.stream().filter(CompletableFuture::isDone).count() == 3);
        dispatcher.unregister(scheduler);

        assertThat(workers.stream()
                        .map(worker -> worker.orTimeout(10, TimeUnit.SECONDS).join()))
                .map(claim -> claim == null ? 0 : claim.row.number())
                .containsExactlyInAnyOrder(0L, 1L, 2L, 3L);
    }

    @Test
    void aStopEndsAsSoonAsTheLastResultIsCommitted() {
        offer(1, "A", NORMAL);
        ClaimedCopy claim = dispatcher.poll(scheduler);
        CompletableFuture<Boolean> stop = waitingFor(() -> dispatcher.awaitSettled(scheduler, Duration.ofHours(1)));

        finish(claim, DeliveryResult.DELIVERED);

        assertThat(stop).succeedsWithin(Duration.ofSeconds(10)).isEqualTo(true);
    }

    @Test
    void anInterruptedStopGivesUpAndKeepsTheInterrupt() {
        offer(1, "A", NORMAL);
        dispatcher.poll(scheduler);
        Thread.currentThread().interrupt();

        boolean settled = dispatcher.awaitSettled(scheduler, Duration.ofHours(1));

        assertThat(Thread.interrupted()).isTrue();
        assertThat(settled).isFalse();
        assertThat(CompletableFuture.supplyAsync(() -> dispatcher.unsettled(scheduler)))
                .succeedsWithin(Duration.ofSeconds(10))
                .isEqualTo(1);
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
