// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.AckKind;
import io.xiheader.header.MessageClass;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.Status;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AcknowledgmentsTest extends EngineTestSupport {
    private static final String RULES = """
            senders: [{service: SHOP, ackTo: SHOP}]
            receivers:
              - {service: SHOP, endpoint: "mock:shop"}
              - {service: A, endpoint: "direct:a"}
              - {service: B, endpoint: "mock:b"}
            routing:
              - {name: one, match: {interface: One}, rules: [{to: [A]}]}
              - {name: two, match: {interface: Two}, rules: [{to: [A, B]}]}
            """;

    @BeforeEach
    void startReceiverThatDoesAsTheBodySays() throws Exception {
        start(RULES, routes -> {
            routes.from("direct:in").to("xiheader:determine").to("xiheader:queue:main");
            routes.from("xiheader:queue:main").to("mock:route").to("xiheader:deliver");
            routes.from("direct:a").process(exchange -> {
                String order = exchange.getMessage().getBody(String.class);
                if (order.equals("fail")) {
                    throw new XiException(XiException.Prospect.PERMANENT, "at ftp://inner");
                }
                if (!order.equals("silent")) {
                    exchange.getMessage().setHeader(XiHeaderConstants.APPLICATION_ACK, order);
                    exchange.getMessage().setHeader(XiHeaderConstants.APPLICATION_ACK_TEXT, "out of stock");
                }
            });
        });
    }

    @ParameterizedTest
    @CsvSource({
        "SYSTEM, silent, SystemAck",
        "SYSTEM, fail,",
        "SYSTEM_ERROR, fail, SystemError",
        "SYSTEM_ERROR, OK,",
        "APPLICATION, OK, ApplicationAck",
        "APPLICATION, Error,",
        "APPLICATION, silent,",
        "APPLICATION_ERROR, Error, ApplicationError",
        "APPLICATION_ERROR, OK,",
        "APPLICATION_ERROR, fail,"
    })
    void eachKindIsSentWhenAndOnlyWhenAskedFor(AckKind asked, String outcome, String expected) {
        XiHeader.Builder order = from("SHOP", "One").request(asked, true);

        send(order, outcome);

        // An acknowledgment is committed together with the end of its copy.
        eventually()
                .until(() -> operator()
                                .list(
                                        MessageFilter.builder()
                                                .receiver("A")
                                                .statuses(Status.DELIVERED, Status.FAILED)
                                                .build(),
                                        1)
                                .size()
                        == 1);
        int count = operator()
                .list(MessageFilter.builder().receiver("SHOP").build(), 10)
                .size();
        assertThat(received("shop", count))
                .map(XiHeaders::of)
                .allMatch(ack ->
                        ack.refToMessageId().orElseThrow().equals(order.build().messageId()))
                .map(ack -> ack.messageClass().toString())
                .isEqualTo(Stream.ofNullable(expected).toList());
        assertThat(received("shop", count).toString()).doesNotContain("ftp:");
    }

    @Test
    void eachCopyIsAcknowledgedUnderTheIdThatTheSenderKnowsWithoutPassingTheRoute() {
        XiHeader.Builder order = from("SHOP", "Two").request(AckKind.SYSTEM, true);

        send(order, "silent");

        List<XiHeader> acks = received("shop", 2).stream().map(XiHeaders::of).toList();
        assertThat(acks).extracting(ack -> ack.sender().service()).containsExactlyInAnyOrder("A", "B");
        assertThat(acks)
                .extracting(ack -> ack.refToMessageId().orElseThrow())
                .containsOnly(order.build().messageId());
        assertThat(mock("route").getReceivedExchanges()).hasSize(2);
    }

    @Test
    void aCancelledMessageIsASystemError() {
        operator().pause("A", "test");
        send(from("SHOP", "One").request(AckKind.SYSTEM_ERROR, true), "silent");

        operator().cancel(MessageFilter.ALL, "test");

        assertThat(received("shop", 1)
                        .get(0)
                        .getHeader(XiHeaderConstants.ERROR, Map.class)
                        .get("Code"))
                .isEqualTo("CANCELLED");
    }

    @Test
    void anArrivingAcknowledgmentIsFiledWithItsCopyAndPassedOnOnce() {
        XiHeader.Builder order = from("SHOP", "Two").request(AckKind.APPLICATION, true);
        send(order, "silent");
        MessageId copyId = XiHeaders.of(received("b", 1).get(0)).messageId();
        XiHeader.Builder ack =
                from("B", "Two").messageClass(MessageClass.APPLICATION_ACK).refToMessageId(copyId);

        assertThat(send(ack, null).getException()).isNull();
        send(ack, null);

        assertThat(XiHeaders.of(received("shop", 1).get(0)).refToMessageId())
                .contains(order.build().messageId());
        assertThat(stored(Status.DELIVERED, 3))
                .extracting(MessageSummary::receiver)
                .containsExactlyInAnyOrder("A", "B", "SHOP");
        long number = operator()
                .list(MessageFilter.builder().id(copyId).build(), 1)
                .get(0)
                .number();
        assertThat(operator().show(number).orElseThrow().acknowledgments()).isNotEmpty();
    }
}
