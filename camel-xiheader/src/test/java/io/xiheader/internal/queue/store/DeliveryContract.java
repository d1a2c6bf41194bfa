// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import static io.xiheader.header.Priority.HIGH;
import static io.xiheader.header.Priority.LOW;
import static io.xiheader.header.Priority.NORMAL;
import static io.xiheader.internal.queue.Messages.copy;
import static io.xiheader.internal.queue.Messages.label;
import static io.xiheader.internal.queue.Messages.message;
import static io.xiheader.internal.queue.Messages.withConcurrency;
import static io.xiheader.internal.queue.Messages.withId;
import static io.xiheader.internal.queue.Messages.withTimes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.groups.Tuple.tuple;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.StoredCopy;
import io.xiheader.internal.queue.dispatch.CircuitBreaker;
import io.xiheader.internal.queue.dispatch.ClaimedCopy;
import io.xiheader.internal.queue.engine.TestStore;
import io.xiheader.queue.QueueStatistics;
import io.xiheader.queue.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

abstract class DeliveryContract extends StoreContract.Base {
    private static final DeliveryResult DOWN =
            DeliveryResult.of(DeliveryResult.Kind.RECEIVER_DOWN, "connection refused");
    private static final DeliveryResult BAD = DeliveryResult.of(DeliveryResult.Kind.RETRY, "no such material");

    DeliveryContract(TestStore store) {
        super(store);
    }

    @Test
    void urgentMessagesGoFirstAndEqualOnesKeepTheirOrder() {
        for (int i = 1; i <= 3; i++) {
            for (Priority priority : Priority.values()) {
                rig.accept(message(priority + "" + i, i == 2 ? "B" : "A", priority, ""));
            }
        }

        assertThat(rig.drain())
                .containsExactly("high1", "high2", "high3", "normal1", "normal2", "normal3", "low1", "low2", "low3");
    }

    @Test
    void prioritiesShareTheDeliveriesByWeightAndAnUnusedShareGoesToTheOthers() {
        for (int i = 0; i < 30; i++) {
            for (Priority priority : Priority.values()) {
                rig.accept(message(priority.name().substring(0, 1) + i, "A", priority, ""));
            }
        }

        String order = rig.drain().stream().map(label -> label.substring(0, 1)).collect(Collectors.joining());

        assertThat(order)
                .startsWith(("H".repeat(15) + "NNNNL").repeat(2) + "NNNNL".repeat(5))
                .hasSize(90);
    }

    @Test
    void anUrgentMessageLendsItsPriorityToThoseAheadOfItAndNeverOvertakesThem() {
        rig.accept(message("other", "A", NORMAL, ""));
        rig.accept(message("first", "A", LOW, "Q"));
        rig.accept(message("second", "A", LOW, "Q"));
        rig.accept(message("urgent", "A", HIGH, "Q"));
        rig.accept(message("last", "A", LOW, "Q"));

        assertThat(rig.drain()).containsExactly("first", "second", "urgent", "other", "last");
    }

    @Test
    void aSequenceHasOneMessageUnderWayAndOtherSequencesGoOn() {
        rig.workers = 8;
        rig.accept(message("a1", "A", NORMAL, "Q"));
        rig.accept(message("a2", "A", NORMAL, "Q"));
        rig.accept(message("other id", "A", NORMAL, "R"));
        rig.accept(message("other receiver", "B", NORMAL, "Q"));

        ClaimedCopy head = rig.take();

        assertThat(rig.drain()).containsExactlyInAnyOrder("other id", "other receiver");
        assertThat(label(rig.finish(head, copy -> DeliveryResult.DELIVERED))).isEqualTo("a1");
        assertThat(rig.drain()).containsExactly("a2");
    }

    @Test
    void aFailedHeadHoldsItsSequenceAcrossARestartUntilItIsRestarted() {
        rig.accept(message("head", "A", NORMAL, "Q"));
        rig.accept(message("next", "A", HIGH, "Q"));
        rig.accept(message("free", "A"));
        rig.attemptNext(DeliveryResult.of(DeliveryResult.Kind.PERMANENT, "rejected"));
        rig.close();

        assertThat(rig.drain()).containsExactly("free");
        assertThat(rig.operator().statistics().blockedSequences())
                .containsExactly(new QueueStatistics.BlockedSequence("Q", rig.find("head"), 1));
        assertThat(rig.operator().restart(withId("head"), "ann")).isOne();
        assertThat(rig.drain()).containsExactly("head", "next");
    }

    @Test
    void pausesBetweenAttemptsDoubleUntilTheRetryPeriodIsUsedUp() {
        rig.settings.put(
                "A",
                ReceiverSettings.DEFAULT.withRetries(
                        Duration.ofSeconds(25), Duration.ofSeconds(2), Duration.ofSeconds(8)));
        rig.accept(message("m", "A"));

        for (int seconds : new int[] {2, 4, 8, 8, 3}) {
            rig.attemptNext(BAD);
            rig.advance(Duration.ofSeconds(seconds).minusMillis(1));
            assertThat(rig.take()).isNull();
            rig.advance(Duration.ofMillis(1));
        }

        assertThat(rig.attemptNext(BAD).attempt()).isEqualTo(6);
        assertThat(rig.find("m"))
                .extracting("status", "attempts", "error")
                .containsExactly(Status.FAILED, 6, "no such material");
    }

    @Test
    void aReceiverThatIsDownIsOnlyProbedAndWaitingUsesUpNothing() {
        rig.settings.put(
                "DEAD",
                ReceiverSettings.DEFAULT.withRetries(
                        Duration.ofMinutes(5), Duration.ofSeconds(1), Duration.ofMinutes(1)));
        IntStream.range(0, 60).forEach(i -> rig.accept(message("dead" + i, "DEAD")));
        List<String> probes = new ArrayList<>();

        for (int second = 0; second < 600; second += 20) {
            probes.addAll(rig.drain(copy -> DOWN));
            rig.advance(Duration.ofSeconds(20));
        }

        assertThat(probes).hasSizeBetween(10, 30);
        assertThat(rig.operator().statistics().failingReceivers())
                .extracting("receiver", "error")
                .containsExactly(tuple("DEAD", "connection refused"));
        rig.advance(Duration.ofMinutes(1));
        assertThat(rig.drain()).hasSize(60);
        assertThat(rig.operator().statistics().failingReceivers()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"RECEIVER_DOWN", "RETRY", "UNKNOWN"})
    void aMessageThatAlwaysFailsDoesNotStallAHealthyReceiver(DeliveryResult.Kind cause) {
        Function<StoredCopy, DeliveryResult> receiver =
                copy -> label(copy).equals("poison") ? DeliveryResult.of(cause, "error") : DeliveryResult.DELIVERED;
        rig.accept(message("poison", ""));
        for (int i = 0; i < 12; i++) {
            rig.advance(Duration.ofMinutes(5));
            assertThat(rig.drain(receiver)).containsExactly("poison");
        }

        rig.accept(message("good1", ""));
        rig.accept(message("good2", ""));

        assertThat(rig.drain(receiver)).containsExactly("good1", "good2");
    }

    @Test
    void severalFailuresOfUnknownCauseCountAsAnOutage() {
        IntStream.range(0, 20).forEach(i -> rig.accept(message("m" + i, "A")));

        List<String> tried = rig.drain(copy -> {
            throw new IllegalStateException("broken");
        });

        assertThat(tried).hasSize(CircuitBreaker.SUSPICIOUS);
        assertThat(rig.find("m0").error()).isEqualTo("IllegalStateException: broken");
    }

    @Test
    void receiversThatHangLeaveWorkersForTheOthers() {
        rig.workers = 8;
        for (String receiver : List.of("A", "B")) {
            IntStream.range(0, 10).forEach(i -> rig.accept(message(receiver + i, receiver)));
        }

        List<ClaimedCopy> hanging =
                Stream.generate(rig::take).takeWhile(Objects::nonNull).toList();
        rig.accept(message("healthy", "C"));

        assertThat(hanging).hasSize(4);
        assertThat(rig.drain()).containsExactly("healthy");
    }

    @Test
    void copiesWithoutAReceiverCanHaveAllWorkers() {
        IntStream.range(0, 10).forEach(i -> rig.accept(message("m" + i, "")));

        assertThat(Stream.generate(rig::take).limit(rig.workers)).doesNotContainNull();
    }

    @Test
    void aChangeOfConcurrencyAppliesAtOnce() {
        rig.settings.put("A", withConcurrency(ReceiverSettings.DEFAULT, 1));
        IntStream.range(0, 10).forEach(i -> rig.accept(message("m" + i, "A")));
        assertThat(Stream.generate(rig::take).takeWhile(Objects::nonNull)).hasSize(1);

        rig.settings.put("A", withConcurrency(ReceiverSettings.DEFAULT, 3));

        assertThat(Stream.generate(rig::take).takeWhile(Objects::nonNull)).hasSize(2);
    }

    @Test
    void aDelayedMessageWaitsAndSoDoesItsSequence() {
        rig.accept(message(
                "delayed",
                withTimes(copy("delayed", "A", NORMAL, "Q"), rig.clock.instant().plusSeconds(10), null)));
        rig.accept(message("behind", "A", NORMAL, "Q"));
        rig.accept(message("free", "A"));

        assertThat(rig.drain()).containsExactly("free");
        assertThat(rig.find("delayed").nextAttempt())
                .isEqualTo(rig.clock.instant().plusSeconds(10));
        rig.advance(Duration.ofSeconds(10));
        assertThat(rig.drain()).containsExactly("delayed", "behind");
    }

    @Test
    void aBacklogLargerThanWhatIsHeldInMemoryKeepsItsOrder() {
        List<String> labels = IntStream.range(0, 400).mapToObj(i -> "m" + i).toList();
        labels.subList(0, 300).forEach(label -> rig.accept(message(label, "A")));
        List<String> delivered = new ArrayList<>();
        for (String label : labels.subList(300, 400)) {
            delivered.add(label(rig.attemptNext(DeliveryResult.DELIVERED)));
            rig.accept(message(label, "A"));
        }

        delivered.addAll(rig.drain());

        assertThat(delivered).isEqualTo(labels);
    }

    @Test
    void aDamagedMessageIsKeptAsFailedAndTheOthersGoOn() {
        rig.accept(message("damaged", "A"));
        rig.writes().write(tx -> tx.session().update("UPDATE xi_message SET envelope = ?", new byte[] {-1}));
        rig.accept(message("good", "A"));
        rig.close();

        assertThat(rig.drain()).containsExactly("good");
        assertThat(rig.show("damaged").summary().status()).isEqualTo(Status.FAILED);
        assertThat(rig.operator().cancel(withId("damaged"), "ann")).isOne();
    }
}
