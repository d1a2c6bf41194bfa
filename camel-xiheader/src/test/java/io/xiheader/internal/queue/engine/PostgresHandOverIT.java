// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

import static io.xiheader.internal.queue.Messages.QUEUE;
import static io.xiheader.internal.queue.Messages.label;
import static io.xiheader.internal.queue.Messages.message;
import static io.xiheader.internal.queue.engine.Rig.soon;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.FaultyNetwork;
import io.xiheader.internal.queue.Messages;
import io.xiheader.internal.queue.Shares;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.dispatch.ClaimedCopy;
import io.xiheader.internal.queue.dispatch.Scheduler;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A node claims new copies for its own workers in the transaction that accepts them. */
class PostgresHandOverIT {
    private final TestStore store = TestStore.postgres();

    @Test
    void aNewCopyReachesAWorkerWithoutAnotherRoundTrip() throws IOException {
        try (FaultyNetwork network = new FaultyNetwork(store.location(), Duration.ZERO);
                Rig rig = new Rig(new TestStore(network.url()))) {
            rig.accept(message("connects", "A"));
            rig.drain();
            network.roundTrips.set(0);

            rig.accept(message("m", "A"));

            assertThat(rig.take()).isNotNull();
            assertThat(network.roundTrips).hasValue(2);
        }
    }

    @Test
    void aNewCopyNeverOvertakesOneThatWasLeftInTheStore() {
        Random random = new Random(7);
        List<String> accepted = new ArrayList<>();
        List<String> delivered = new ArrayList<>();
        try (Rig rig = new Rig(store)) {
            for (int round = 0; round < 60; round++) {
                ClaimedCopy claim = rig.take();
                for (int i = random.nextInt(round % 10 == 0 ? 7 : 2); i > 0; i--) {
                    String label = "m" + accepted.size();
                    rig.accept(message(label, "A"));
                    accepted.add(label);
                }
                if (claim != null) {
                    delivered.add(label(rig.finish(claim, copy -> DeliveryResult.DELIVERED)));
                }
                rig.dispatcher().tick();
            }
            delivered.addAll(rig.drain());
        }
        assertThat(delivered).isEqualTo(accepted);
    }

    @Test
    void aCopyWhoseCommitWasNotAnsweredIsDeliveredAllTheSame() throws IOException {
        try (FaultyNetwork network = new FaultyNetwork(store.location(), Duration.ZERO);
                Rig far = new Rig(new TestStore(network.url()));
                Rig near = new Rig(store)) {
            far.accept(message("connects", "A"));
            far.drain();
            network.holdAfter(20_000);
            Submission bulky = new Submission(
                    QUEUE,
                    Messages.SENDER,
                    Messages.id("m"),
                    List.of(Messages.copy("m", "A")),
                    Messages.documents("m" + " ".repeat(100_000)));
            CompletableFuture<Acceptance> answer = CompletableFuture.supplyAsync(() -> far.accept(bulky));
            soon().until(network::isHolding);
            long accepting = near.database()
                    .read(session -> session.number("SELECT pid FROM pg_locks WHERE relation = 'xi_id'::regclass"));
            network.loseAnswers();
            network.holdAfter(Long.MAX_VALUE);
            soon().until(() -> near.rows("xi_message WHERE owner <> 0") == 1);
            near.rows("pg_terminate_backend(" + accepting + ")"); // its other connections go on
            assertThat(answer).failsWithin(Rig.PATIENCE);
            network.release();

            soon().until(() -> {
                far.catchUp();
                return far.writes().problem() == null;
            });

            assertThat(far.drain()).map(String::strip).containsExactly("m");
        }
    }

    @Test
    void aReloadBetweenTheCommitAndTheHandOverDoesNotDoubleTheCopy() throws InterruptedException {
        List<ClaimedCopy> taken = new CopyOnWriteArrayList<>();
        AtomicReference<Thread> reloading = new AtomicReference<>();
        try (Rig rig = new Rig(store)) {
            rig.options.listener(event -> {
                reloading.get().start();
                soon().until(() -> Set.of(Thread.State.WAITING, Thread.State.TERMINATED)
                        .contains(reloading.get().getState()));
            });
            Scheduler scheduler = rig.dispatcher().register("other", 4, Shares.DEFAULT);
            Runnable take =
                    () -> Optional.ofNullable(rig.dispatcher().poll(scheduler)).ifPresent(taken::add);
            Runnable reload = () -> {
                rig.writes().reload();
                rig.writes().dispatching().write(tx -> true);
                take.run();
            };
            reload.run();
            reloading.set(new Thread(reload));

            rig.accept(new Submission(
                    "other",
                    Messages.SENDER,
                    Messages.id("m"),
                    List.of(Messages.copy("m", "A")),
                    Messages.documents("m")));
            reloading.get().join();
            take.run();
            reload.run();

            assertThat(taken).hasSize(1);
        }
    }

    @Test
    void reloadsAmidNewMessagesLeaveNoneBehindAndGiveNoneToTwoNodes() {
        List<String> labels = IntStream.range(0, 300).mapToObj(i -> "m" + i).toList();
        List<String> delivered = new CopyOnWriteArrayList<>();
        try (QueueEngine one = store.start(new EngineOptions());
                QueueEngine two = store.start(new EngineOptions())) {
            List.of(one, two)
                    .forEach(node -> node.consume(QUEUE, 4, Shares.DEFAULT, copy -> {
                        delivered.add(label(copy));
                        return DeliveryResult.DELIVERED;
                    }));
            for (int i = 0; i < labels.size(); i++) {
                if (i % 3 == 0) {
                    one.parts().writes().reload();
                }
                one.accept(message(labels.get(i), "A"));
            }

            soon().until(() -> one.operator().statistics().figures().stream().allMatch(lane -> lane.depth() == 0));
        }
        assertThat(delivered).containsExactlyInAnyOrderElementsOf(labels);
    }
}
