// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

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
import io.xiheader.internal.queue.FaultyNetwork;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.dispatch.ClaimedCopy;
import io.xiheader.internal.queue.store.Transactor;
import io.xiheader.internal.queue.store.WritePath;
import io.xiheader.queue.Copy;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.QueueException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A node whose way to the database is slow, stalls or breaks, beside one whose way is clear. */
class PostgresNetworkIT {
    /** Within it, a sender is promised an answer. */
    private static final Duration PROMISED = Duration.ofSeconds(15);

    private final TestStore store = TestStore.postgres();
    private final FaultyNetwork network = new FaultyNetwork(store.location(), Duration.ZERO);
    private final Rig far = new Rig(new TestStore(network.url()));
    private final Rig near = new Rig(store);

    PostgresNetworkIT() throws IOException {}

    @AfterEach
    void close() throws IOException {
        network.release();
        far.close();
        near.close();
        network.close();
    }

    @Test
    void acceptingTakesTwoRoundTripsAndSoDoesADeliveryWithTheNextClaim() {
        far.settings.put("A", ReceiverSettings.DEFAULT.withMaxBacklog(100));
        far.accept(message("m0", "A", Priority.NORMAL, "Q"));

        // The driver prepares a statement at its fifth run.
        for (int i = 1; i < 10; i++) {
            ClaimedCopy head = far.take();
            network.roundTrips.set(0);
            far.accept(message("m" + i, "A", Priority.NORMAL, "Q"));
            assertThat(network.roundTrips).hasValue(2);

            assertThat(label(far.finish(head, copy -> DeliveryResult.DELIVERED)))
                    .isEqualTo("m" + (i - 1));
            assertThat(network.roundTrips).hasValue(4);
        }
    }

    @Test
    void acceptingDoesNotWaitBehindClaiming() {
        CompletableFuture<Boolean> claiming = new CompletableFuture<>();
        CompletableFuture<Boolean> accepted = new CompletableFuture<>();
        Transactor dispatching = near.writes().dispatching();
        CompletableFuture<Boolean> slow = CompletableFuture.supplyAsync(
                () -> dispatching.write(tx -> claiming.complete(true) && accepted.join()));
        claiming.join();

        accepted.complete(near.accept(message("m", "A")) == Acceptance.ACCEPTED);

        assertThat(slow.join()).isTrue();
    }

    @Test
    void aMessageThatCommitsLateIsIndexedAndPurgedAllTheSame() {
        CompletableFuture<Acceptance> late = acceptAndStall(bulky("late", "LATE"));
        near.accept(message("early", "A"));
        near.index();

        network.release();
        assertThat(late.join()).isEqualTo(Acceptance.ACCEPTED);
        assertThat(near.find("late").number()).isLessThan(near.find("early").number());
        // Only the blocks from the watermark's on are searched without the index.
        Copy[] blocks =
                IntStream.range(0, 600).mapToObj(i -> copy("filler", "A")).toArray(Copy[]::new);
        near.accept(message("filler", blocks));
        near.index();

        assertThat(near.operator().list(MessageFilter.builder().receiver("LATE").build(), 9))
                .hasSize(1);
        far.close();
        near.operator().cancel(MessageFilter.ALL, "ann");
        near.catchUp();
        near.advance(Duration.ofDays(31));
        assertThat(Stream.of("xi_message", "xi_payload", "xi_id").map(near::rows))
                .containsOnly(0L);
    }

    @Test
    void ofTwoNodesThatBothFoundAnIdFreeOnlyOneTakesIt() {
        CompletableFuture<Acceptance> slower = acceptAndStall(bulky("m", "A"));

        assertThat(near.accept(bulky("m", "A"))).isEqualTo(Acceptance.ACCEPTED);
        network.release();

        assertThat(slower.join()).isEqualTo(Acceptance.REPEAT);
        assertThat(near.rows("xi_message")).isOne();
    }

    @Test
    void aBacklogPassesItsLimitOnlyByWhatAnotherNodeIsCommitting() {
        Stream.of(near, far).forEach(node -> node.settings.put("A", ReceiverSettings.DEFAULT.withMaxBacklog(1)));
        CompletableFuture<Acceptance> unseen = acceptAndStall(bulky("far", "A"));
        near.accept(message("near", "A"));
        assertThatThrownBy(() -> near.accept(message("more", "A"))).hasMessageContaining("at its limit");
        network.release();

        assertThat(unseen.join()).isEqualTo(Acceptance.ACCEPTED);
        assertThatThrownBy(() -> far.accept(message("more", "A"))).hasMessageContaining("at its limit");
        assertThat(near.rows("xi_message")).isEqualTo(2);
    }

    /** The last 5 bytes follow the commit. With 60 missing, the node has locked its id and its sequence. */
    @ParameterizedTest
    @ValueSource(ints = {3, 60, 1500, 3000})
    void aNodeThatFreezesAnywhereInItsCommitHoldsUpNoOther(int missingBytes) {
        try (Rig frozen = new Rig(new TestStore(network.url() + "&prepareThreshold=0"))) {
            frozen.accept(message("m1", "A", Priority.NORMAL, "Q"));
            network.bytesSent.set(0);
            frozen.accept(message("m2", "A", Priority.NORMAL, "Q"));
            network.holdAfter(network.bytesSent.get() - missingBytes);
            Submission third = message("m3", "A", Priority.NORMAL, "Q");
            CompletableFuture<Acceptance> stalled = CompletableFuture.supplyAsync(() -> frozen.accept(third));
            soon().until(network::isHolding);

            near.accept(message("free", "A"));
            List<String> delivered = new ArrayList<>(near.drain());
            near.accept(third);
            near.accept(message("m4", "A", Priority.NORMAL, "Q"));
            near.catchUp();

            delivered.addAll(near.drain());
            assertThat(delivered).hasSize(5).containsSubsequence("m1", "m2", "m3", "m4");
            network.release();
            soon().until(stalled::isDone);
            assertThat(near.rows("xi_message")).isEqualTo(5);
        }
    }

    @Test
    void aConnectionThatWasCutWhileIdleRefusesNobody() {
        far.accept(message("before", "A"));

        network.cut();

        assertThat(far.accept(message("after", "A"))).isEqualTo(Acceptance.ACCEPTED);
        assertThat(far.drain()).containsExactly("before", "after");
    }

    @Test
    void aServerThatAcceptsSilentlyDoesNotHangTheStart() {
        network.holdAfter(0);

        assertThat(CompletableFuture.supplyAsync(far::engine))
                .failsWithin(PROMISED)
                .withThrowableThat()
                .withMessageContaining("connect and log in within 5 s");
    }

    @Test
    void whileTheDatabaseIsFrozenSendersAreRefusedInTimeAndHealthAnswersAtOnce() {
        ExecutorService senders = Executors.newCachedThreadPool();
        try (QueueEngine engine = new TestStore(network.url()).start(new EngineOptions())) {
            engine.accept(message("before", "A"));
            network.holdAfter(0);

            Submission large =
                    new Submission(QUEUE, SENDER, id("l"), List.of(copy("l", "A")), documents("x".repeat(1 << 20)));
            CompletableFuture<?>[] refusals = Stream.of(message("a", "A"), message("b", "A"), bulky("c", "A"), large)
                    .map(message -> CompletableFuture.runAsync(
                            () -> assertThatThrownBy(() -> engine.accept(message))
                                    .isInstanceOf(QueueException.class),
                            senders))
                    .toArray(CompletableFuture<?>[]::new);
            soon().until(network::isHolding);

            assertThat(engine.operator().problem()).as("the last known state").isEmpty();
            assertThat(CompletableFuture.allOf(refusals)).succeedsWithin(PROMISED);
            assertThat(engine.operator().problem()).isPresent();

            network.release();
            soon().until(() -> engine.operator().problem().isEmpty());
            assertThat(engine.accept(message("after", "A"))).isEqualTo(Acceptance.ACCEPTED);
        } finally {
            senders.shutdown();
        }
    }

    @Test
    void aWriteThatThePeerNeverReadsIsGivenUp() {
        WritePath writes = far.writes();
        writes.write(tx -> true);
        network.holdAfter(5000);

        assertThat(CompletableFuture.supplyAsync(() ->
                        writes.write(tx -> tx.session().number("SELECT length(?)", (Object) new byte[48 << 20]))))
                .failsWithin(Rig.PATIENCE)
                .withThrowableThat()
                .withMessageContaining("not available");
    }

    /** The node has read its id and drawn its number, and has sent a part of its documents. */
    private CompletableFuture<Acceptance> acceptAndStall(Submission bulky) {
        far.accept(Submission.ofId(QUEUE, SENDER, id("connects"), bulky.identity()));
        near.engine();
        network.holdAfter(20_000);
        CompletableFuture<Acceptance> answer = CompletableFuture.supplyAsync(() -> far.accept(bulky));
        soon().until(network::isHolding);
        return answer;
    }

    private static Submission bulky(String label, String receiver) {
        return new Submission(
                QUEUE, SENDER, id(label), List.of(copy(label, receiver)), documents(label + " ".repeat(100_000)));
    }
}
