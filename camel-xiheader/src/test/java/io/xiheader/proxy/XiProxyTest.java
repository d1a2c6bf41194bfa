// SPDX-License-Identifier: Apache-2.0
package io.xiheader.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.AckKind;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageClass;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.Status;
import io.xiheader.routing.RoutingException;
import jakarta.xml.bind.annotation.XmlRootElement;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

public class XiProxyTest extends EngineTestSupport {
    private static final InterfaceName ORDERS = new InterfaceName("Order_Out", "urn:test");
    private static final String RULES = """
            parties: [{name: ACME, identifiers: [{agency: "016", scheme: DUNS, value: "012345678"}]}]
            receivers:
              - {service: A, endpoint: "mock:a"}
              - {service: B, endpoint: "mock:b"}
              - {party: ACME, service: ORDERS, endpoint: "mock:acme"}
              - {service: PROVIDER, endpoint: "direct:provider"}
            """;

    private final MessageSpecifier specifier = new MessageSpecifier();

    @BeforeEach
    void startProvider() throws Exception {
        start(RULES, routes -> {
            routes.from("direct:provider").bean(Provider.class);
            queued(routes);
        });
        specifier.setSenderService("SHOP");
    }

    @Test
    void aSentMessageGoesToTheSetOfReceiversThatTheProgramNames() {
        specifier.addReceiverService("PROVIDER");
        specifier.clearReceivers();
        specifier.addReceiverService("A");
        specifier.addReceiverService("A");
        specifier.addReceiverService("B");
        specifier.addReceiver("012345678", "016", "DUNS", "ORDERS");
        assertThat(specifier.removeReceiverService("B")).isTrue();
        assertThat(specifier.removeReceiverService("B")).isFalse();
        specifier.setQueueId("ORDERS1");
        specifier.setConversationId("talk");
        specifier.setAckRequested(AckKind.SYSTEM, true);

        XiHeader sent;
        try (XiProxy<Order, Void> proxy = XiProxy.asynchronous(context, "direct:in", ORDERS, Order.class)) {
            sent = proxy.send(new Order("pump"), specifier);
        }

        assertThat(sent.qualityOfService()).isEqualTo(QualityOfService.EXACTLY_ONCE_IN_ORDER);
        assertThat(stored(Status.DELIVERED, 2))
                .extracting(MessageSummary::receiver)
                .containsExactlyInAnyOrder("A", "ACME/ORDERS");
        XiHeader copy = XiHeaders.of(received("acme", 1).get(0));
        assertThat(copy.originalMessageId()).isEqualTo(sent.messageId());
        assertThat(copy.conversationId()).contains("talk");
        assertThat(copy.requests(AckKind.SYSTEM)).isTrue();
        assertThat(bodies("a", 1).get(0)).endsWith("<order><item>pump</item></order>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"direct:in", "direct:provider"})
    void aCallGivesTheResponsesHeaderAndTheProviderTheRequests(String uri) {
        specifier.addReceiverService("PROVIDER");

        try (XiProxy<Order, Confirmation> proxy =
                XiProxy.synchronous(context, uri, ORDERS, Order.class, Confirmation.class)) {
            XiResponse<Confirmation> response = proxy.call(new Order("pump"), specifier);

            assertThat(response.header().messageClass()).isEqualTo(MessageClass.APPLICATION_RESPONSE);
            assertThat(response.body().text)
                    .isEqualTo("pump for SHOP in "
                            + response.header().refToMessageId().orElseThrow());
        }
    }

    @Test
    void aFaultOfTheApplicationIsThrownWithItsDocument() {
        specifier.addReceiverService("A");
        mock("a").whenAnyExchangeReceived(exchange -> {
            exchange.getMessage().setHeader(XiHeaderConstants.MESSAGE_CLASS, "ApplicationError");
            exchange.getMessage().setBody("<soldOut/>");
        });

        try (XiProxy<Order, Confirmation> proxy =
                XiProxy.synchronous(context, "direct:in", ORDERS, Order.class, Confirmation.class)) {
            assertThatThrownBy(() -> proxy.call(new Order("pump"), specifier))
                    .isInstanceOfSatisfying(
                            ApplicationFaultException.class,
                            fault ->
                                    assertThat(fault.document()).asString(UTF_8).isEqualTo("<soldOut/>"));
        }
    }

    @Test
    void aRefusedMessageIsAnException() {
        try (XiProxy<Order, Void> proxy = XiProxy.asynchronous(context, "direct:in", ORDERS, Order.class)) {
            assertThatThrownBy(() -> proxy.send(new Order("pump"), specifier))
                    .hasCauseInstanceOf(RoutingException.class);
        }
    }

    @XmlRootElement
    public static class Order {
        public String item;

        public Order() {}

        Order(String item) {
            this.item = item;
        }
    }

    @XmlRootElement
    public static class Confirmation {
        public String text;
    }

    public static class Provider {
        public Confirmation confirm(Order order, XiHeader header) {
            Confirmation confirmation = new Confirmation();
            confirmation.text = order.item + " for " + header.sender() + " in " + header.messageId();
            return confirmation;
        }
    }
}
