// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import static io.xiheader.header.Priority.HIGH;
import static io.xiheader.header.Priority.LOW;
import static io.xiheader.internal.queue.Messages.QUEUE;
import static io.xiheader.internal.queue.Messages.copy;
import static io.xiheader.internal.queue.Messages.header;
import static io.xiheader.internal.queue.Messages.id;
import static io.xiheader.internal.queue.Messages.label;
import static io.xiheader.internal.queue.Messages.message;
import static io.xiheader.internal.queue.Messages.text;
import static io.xiheader.internal.queue.Messages.withId;
import static io.xiheader.internal.queue.Messages.withRules;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.header.AckKind;
import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.engine.TestStore;
import io.xiheader.queue.Acknowledgment;
import io.xiheader.queue.Copy;
import io.xiheader.queue.MessageDetails;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageOrigin;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.QueueOperator;
import io.xiheader.queue.QueueStatistics;
import io.xiheader.queue.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

abstract class OperatorContract extends StoreContract.Base {
    OperatorContract(TestStore store) {
        super(store);
    }

    @Test
    void theSearchAgreesWithAScanWhetherOrNotMessagesAreIndexed() {
        Random random = new Random(7);
        Instant start = rig.clock.instant();
        rig.operator().pause("R2", "ann");
        for (int i = 0; i < 60; i++) {
            String label = "m" + i;
            XiHeader header = header(label).toBuilder()
                    .sender(Address.parse("ACME/S" + i / 25))
                    .senderInterface(new InterfaceName("I" + random.nextInt(3), "urn:example"))
                    .conversationId(i % 9 == 0 ? "C" + i % 2 : "")
                    .originalMessageId(id(label))
                    .build();
            int receivers = 2 + i % 2;
            Copy[] copies = IntStream.range(0, i == 20 ? 600 : 10)
                    .mapToObj(n -> Copy.of(
                            header.toBuilder().messageId(id(label + "/" + n)).build(),
                            "R" + (n > 2 ? 2 : n % receivers),
                            LOW))
                    .toArray(Copy[]::new);
            rig.accept(message(label, copies));
            rig.clock.advance(Duration.ofSeconds(25));
            if (i == 45) {
                rig.drain(copy -> random.nextInt(4) == 0
                        ? DeliveryResult.of(DeliveryResult.Kind.PERMANENT, "rejected")
                        : DeliveryResult.DELIVERED);
                rig.index();
            }
        }
        rig.operator().cancel(withId("m3"), "ann");
        List<MessageSummary> all = rig.operator().list(MessageFilter.ALL, 5000);
        Instant from = start.plusSeconds(510);
        Instant until = start.plusSeconds(1250);
        Map<MessageFilter.Builder, Predicate<MessageSummary>> cases = new LinkedHashMap<>();
        for (String label : List.of("m0", "m20", "m59")) {
            cases.put(
                    MessageFilter.builder().id(id(label)),
                    m -> m.header().originalMessageId().equals(id(label)));
            cases.put(
                    MessageFilter.builder().id(id(label + "/1")),
                    m -> m.header().messageId().equals(id(label + "/1")));
        }
        for (Status status : List.of(Status.WAITING, Status.FAILED, Status.DELIVERED, Status.CANCELLED)) {
            cases.put(MessageFilter.builder().statuses(status), m -> m.status() == status);
        }
        cases.put(
                MessageFilter.builder().sender("ACME/S1"),
                m -> m.header().sender().service().equals("S1"));
        cases.put(
                MessageFilter.builder().conversation("C1"),
                m -> m.header().conversationId().equals(Optional.of("C1")));
        cases.put(
                MessageFilter.builder().queue(QUEUE).receiver("R1").interfaceName("I2"),
                m -> m.receiver().equals("R1")
                        && m.header().senderInterface().name().equals("I2"));
        cases.put(
                MessageFilter.builder().from(from).until(until),
                m -> !m.accepted().isBefore(from) && m.accepted().isBefore(until));
        cases.put(MessageFilter.builder().from(Instant.MIN).until(Instant.MAX), m -> true);

        assertThat(all)
                .hasSize(1190)
                .isSortedAccordingTo(
                        Comparator.comparing(MessageSummary::number).reversed());
        cases.forEach((filter, test) -> assertThat(pages(filter.build()))
                .as(filter.build().toString())
                .isNotEmpty()
                .isEqualTo(all.stream().filter(test).map(MessageSummary::number).toList()));
        assertThat(pages(MessageFilter.builder().sender("' OR 1=1 --\0").build()))
                .isEmpty();
        assertThat(rig.operator().recentValues(QueueOperator.Attribute.SENDER, 2))
                .containsExactly("ACME/S2", "ACME/S1");
    }

    private List<Long> pages(MessageFilter filter) {
        List<Long> numbers = new ArrayList<>();
        List<MessageSummary> page = rig.operator().list(filter, 97);
        while (!page.isEmpty()) {
            page.forEach(message -> numbers.add(message.number()));
            page = rig.operator().list(filter, numbers.get(numbers.size() - 1), 97);
        }
        return numbers;
    }

    @Test
    void aMessageShowsItsLatestAttemptsItsAcknowledgmentsAndTheRulesThatDecided() {
        rig.accept(message("m", withRules(copy("m", "A"), "orders", "rush")));
        for (int i = 1; i <= 22; i++) {
            rig.attemptNext(DeliveryResult.of(DeliveryResult.Kind.RETRY, "error\0" + i));
            rig.advance(Duration.ofMinutes(5));
        }
        rig.drain();
        Acknowledgment acknowledgment = new Acknowledgment(AckKind.APPLICATION_ERROR, "Error", "no stock");

        assertThat(rig.engine().attach(id("m"), found -> true, acknowledgment)).contains(rig.find("m"));
        assertThat(rig.engine().attach(id("m"), found -> true, acknowledgment)).isPresent();
        assertThat(rig.engine().attach(id("m"), found -> false, acknowledgment)).isEmpty();
        assertThat(rig.engine().attach(id("unknown"), found -> true, acknowledgment))
                .isEmpty();

        MessageDetails details = rig.show("m");
        assertThat(details.copy()).extracting("routingEntry", "priorityRule").containsExactly("orders", "rush");
        assertThat(text(details.documents().payload())).isEqualTo("m");
        assertThat(details.attempts())
                .extracting("error")
                .hasSize(21)
                .startsWith("error\uFFFD3")
                .endsWith("error\uFFFD22", "");
        assertThat(details.acknowledgments())
                .containsExactly(new MessageDetails.Received(rig.clock.instant(), acknowledgment));
    }

    @Test
    void statisticsAndEventsFollowEveryMove() {
        Instant start = rig.clock.instant();
        List.of("delivered", "failed", "retried", "cancelled")
                .forEach(label -> rig.accept(message(label, "A", HIGH, "")));
        rig.advance(Duration.ofSeconds(3));
        rig.accept(message("lent", "A", LOW, "Q"));
        rig.accept(message("lender", "A", HIGH, "Q"));
        rig.attemptNext(DeliveryResult.DELIVERED);
        rig.attemptNext(DeliveryResult.of(DeliveryResult.Kind.PERMANENT, "rejected"));
        rig.attemptNext(DeliveryResult.of(DeliveryResult.Kind.RETRY, "busy"));
        rig.operator().cancel(withId("cancelled"), "ann");
        rig.catchUp();

        assertThat(rig.operator().statistics().figures())
                .containsExactly(
                        new QueueStatistics.Figures(
                                QUEUE,
                                "A",
                                HIGH,
                                2,
                                start,
                                1,
                                0,
                                0,
                                new QueueStatistics.Totals(5, 1, 1, 1, 0, 1, Duration.ofSeconds(3))),
                        new QueueStatistics.Figures(
                                QUEUE,
                                "A",
                                LOW,
                                1,
                                start.plusSeconds(3),
                                0,
                                0,
                                0,
                                new QueueStatistics.Totals(1, 0, 0, 0, 0, 0, Duration.ZERO)));
        assertThat(rig.events.subList(5, rig.events.size()))
                .map(event -> event.status() + " " + event.waited())
                .containsExactly("waiting PT0S", "delivered PT3S", "failed PT3S", "retrying PT3S", "cancelled PT3S");
    }

    @Test
    void restartAndCancelWorkOnAllThatMatchAndAreLogged() {
        rig.accept(message(
                "m",
                IntStream.range(0, 600)
                        .mapToObj(i -> Copy.of(header("m"), "B", LOW))
                        .toArray(Copy[]::new)));
        rig.accept(message("failed", "A"));
        rig.attemptNext(DeliveryResult.of(DeliveryResult.Kind.PERMANENT, "rejected"));

        assertThat(rig.operator().cancel(MessageFilter.builder().receiver("B").build(), "ann"))
                .isEqualTo(600);
        assertThat(rig.operator()
                        .restart(
                                MessageFilter.builder()
                                        .statuses(Status.DELIVERED)
                                        .build(),
                                "bob"))
                .isZero();
        assertThat(rig.operator().restart(MessageFilter.ALL, "bob")).isOne();
        rig.operator().logChange("ann", "save rules", "3 priority rules");
        rig.catchUp();

        assertThat(rig.drain()).containsExactly("failed");
        assertThat(rig.operator().cancel(MessageFilter.ALL, "ann")).isZero();
        assertThat(rig.operator().changes(10))
                .map(change -> change.user() + " " + change.action() + " " + change.detail())
                .containsExactly(
                        "ann save rules 3 priority rules",
                        "bob restart 1 message: all",
                        "ann cancel 600 messages: receiver=B");
    }

    @Test
    void aPauseOutlastsARestart() {
        rig.accept(message("a", "A"));
        rig.accept(message("b", "B"));

        assertThat(rig.operator().pause("A", "ann")).isTrue();
        assertThat(rig.operator().pause("A", "bob")).isFalse();
        assertThat(rig.drain()).containsExactly("b");
        rig.close();
        assertThat(rig.drain()).isEmpty();
        assertThat(rig.operator().statistics().pauses())
                .containsExactly(new QueueStatistics.Pause("A", "ann", rig.clock.instant()));
        assertThat(rig.operator().resume("A", "ann")).isTrue();
        assertThat(rig.drain()).containsExactly("a");
    }

    @Test
    void theJournalIsSearchedLikeMessagesAndKeepsOnlyItsLatestEntries() {
        rig.options.journalSize(3);
        rig.engine().journal().refused(header("old"), "dropped", MessageOrigin.UNKNOWN);
        rig.engine().journal().refused(XiHeader.EMPTY, "not XML", MessageOrigin.UNKNOWN);
        rig.engine().journal().refused(header("refused"), "no receiver", MessageOrigin.UNKNOWN);
        rig.engine().journal().failedCall(header("call"), "A", "timed out");
        rig.writes().flush();
        rig.catchUp();
        rig.index();

        assertThat(rig.operator().list(MessageFilter.ALL, 10))
                .map(entry -> entry.status() + ": " + entry.error())
                .containsExactly("call-failed: timed out", "refused: no receiver", "refused: not XML");
        assertThat(rig.show("call").documents()).isNull();
        assertThat(rig.operator().cancel(MessageFilter.ALL, "ann")).isZero();
        assertThat(rig.accept(message("refused", "A"))).isEqualTo(Acceptance.ACCEPTED);
    }

    @Test
    void aCancelWhileNoEngineRunsIsCarriedOutByTheNext() {
        rig.accept(message("head", "A", LOW, "Q"));
        rig.accept(message("next", "A", LOW, "Q"));
        rig.close();

        try (QueueOperator operator = store.operator()) {
            assertThat(operator.nodes()).isEmpty();
            assertThat(operator.cancel(withId("head"), "ann")).isOne();
            assertThat(operator.list(withId("head"), 1)).extracting("status").containsExactly(Status.CANCELLED);
        }

        assertThat(rig.drain()).containsExactly("next");
    }
}
