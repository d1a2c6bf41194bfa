// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.delivery.DeliveryException;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.Address;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.format.xi.XiReader;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.routing.RoutingException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeliverTest extends EngineTestSupport {
    private static final String TWO = """
            receivers:
              - {service: A, endpoint: "mock:a"}
              - {service: B, endpoint: "mock:b"}
              - {service: C, endpoint: "mock:c"}
            routing:
              - {name: all, match: {senderService: SHOP}, rules: [{to: [A, B]}]}
            """;

    @Test
    void eachCopyHasItsOwnIdAndReceiverAndARepeatMakesTheSame() throws Exception {
        startDirect(TWO);
        XiHeader.Builder order = from("SHOP", "Order");

        send(order, "x");
        send(order, "x");

        XiHeader a = XiHeaders.of(received("a", 2).get(0));
        XiHeader b = XiHeaders.of(received("b", 2).get(0));
        assertThat(List.of(a.messageId(), b.messageId(), order.build().messageId()))
                .doesNotHaveDuplicates();
        assertThat(a.originalMessageId()).isEqualTo(order.build().messageId());
        assertThat(a.receiver().service() + b.receiver().service()).isEqualTo("AB");
        assertThat(XiHeaders.of(received("a", 2).get(1)).messageId()).isEqualTo(a.messageId());
    }

    @Test
    void noCopySeesWhatAnotherReceiverChanged() throws Exception {
        start(TWO.replace("mock:a", "direct:vandal"), routes -> {
            routes.from("direct:in")
                    .setHeader("tags", () -> new ArrayList<>(List.of("one")))
                    .to("xiheader:determine")
                    .to("xiheader:deliver");
            routes.from("direct:vandal").process(exchange -> {
                exchange.getMessage().getBody(byte[].class)[0] = '!';
                exchange.getMessage().getHeader("tags", List.class).clear();
                XiDocuments.setAttachments(exchange.getMessage(), List.of());
            });
        });

        sendDocuments(from("SHOP", "Order"), withAttachment());

        Message b = received("b", 1).get(0);
        assertThat(b.getBody(String.class)).isEqualTo("<main/>");
        assertThat(b.getHeader("tags")).isEqualTo(List.of("one"));
        assertThat(XiDocuments.attachments(b)).extracting(Part::name).containsExactly("scan.pdf");
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 3 * Spool.MEMORY_BUDGET})
    void aStreamReachesEveryReceiverWhole(int size) throws Exception {
        byte[] bytes = new byte[size];
        new Random(1).nextBytes(bytes);
        start(TWO.replaceAll("mock:[ab]", "direct:read"), routes -> {
            routes.from("direct:in")
                    .streamCache("false")
                    .to("xiheader:determine")
                    .to("xiheader:deliver");
            routes.from("direct:read").convertBodyTo(byte[].class).to("mock:read");
        });

        send(from("SHOP", "Order"), new ByteArrayInputStream(bytes));

        assertThat(received("read", 2)).allMatch(message -> Arrays.equals(message.getBody(byte[].class), bytes));
    }

    @Test
    void aFailedReceiverIsNamedAndTheOthersAreStillTried() throws Exception {
        startDirect(TWO);
        mock("a").whenAnyExchangeReceived(exchange -> {
            throw new IOException("jdbc://secret-host is down");
        });

        Exception failure = send(from("SHOP", "Order"), "x").getException();

        assertThat(failure).hasMessage("Delivery to A failed").hasCauseInstanceOf(IOException.class);
        assertThat(((DeliveryException) failure).receivers()).containsExactly("A");
        assertThat(bodies("b", 1)).containsExactly("x");
    }

    @Test
    void aFailureThatTheReceiversRouteSwallowsIsAFailure() throws Exception {
        start(TWO.replace("mock:a", "direct:a"), routes -> {
            routes.from("direct:in").to("xiheader:determine").to("xiheader:deliver");
            routes.from("direct:a")
                    .onException(Exception.class)
                    .handled(true)
                    .end()
                    .throwException(new IOException("no"));
        });

        assertThat(send(from("SHOP", "Order"), "x").getException()).isInstanceOf(DeliveryException.class);
    }

    @Test
    void theTransportsHeadersStayBehindAndTheRoutesTravel() throws Exception {
        start(
                TWO,
                routes -> routes.from("direct:in")
                        .setHeader("Tenant", routes.constant("north"))
                        .setHeader(Exchange.HTTP_QUERY, routes.constant("mine=1"))
                        .to("xiheader:determine")
                        .to("xiheader:deliver"));

        template.sendBodyAndHeaders(
                "direct:in",
                "x",
                Map.of(
                        XiHeaderConstants.SENDER_SERVICE,
                        "SHOP",
                        Exchange.HTTP_METHOD,
                        "POST",
                        Exchange.HTTP_PATH,
                        "/admin",
                        Exchange.HTTP_QUERY,
                        "theirs=1",
                        Exchange.FILE_NAME,
                        "../planted",
                        "authorization",
                        "Basic abc",
                        "Cookie",
                        "a=b",
                        "X-Api-Key",
                        "k",
                        "JMSReplyTo",
                        "queue://back"));

        Map<String, Object> foreign = new HashMap<>(received("a", 1).get(0).getHeaders());
        foreign.keySet().removeIf(XiHeaders::isOurs);
        assertThat(foreign).isEqualTo(Map.of("Tenant", "north", Exchange.HTTP_QUERY, "mine=1"));
    }

    @Test
    void aCallersJmsSettingsTravelAndABrokersDoNot() throws Exception {
        startDirect(TWO);

        template.sendBodyAndHeaders(
                "direct:in", "x", Map.of(XiHeaderConstants.SENDER_SERVICE, "SHOP", "JMSType", "order"));
        template.sendBodyAndHeaders(
                "direct:in",
                "x",
                Map.of(XiHeaderConstants.SENDER_SERVICE, "SHOP", "JMSType", "order", "JMSMessageID", "ID:1"));

        assertThat(received("a", 2))
                .extracting(copy -> copy.getHeader("JMSType"))
                .containsExactly("order", null);
    }

    @Test
    void aStepAfterSetHeaderSeesTheNewValue() throws Exception {
        start(
                TWO,
                routes -> routes.from("direct:in")
                        .to("xiheader:determine")
                        .setHeader(XiHeaderConstants.CONVERSATION_ID, routes.constant("late"))
                        .setHeader(XiHeaderConstants.RECEIVERS, routes.constant("B, C"))
                        .to("xiheader:deliver"));

        send(from("SHOP", "Order"), "x");

        assertThat(XiHeaders.of(received("b", 1).get(0)).conversationId()).contains("late");
        assertThat(XiHeaders.of(received("c", 1).get(0)).receiver().service()).isEqualTo("C");
        assertThat(mock("a").getReceivedExchanges()).isEmpty();
    }

    @Test
    void aNameFromTheMessageIsOnlyLookedUp() throws Exception {
        startDirect(TWO);

        Exception failure = send(from("OTHER", "Order").receiver(Address.ofService("mock:{{folder}}")), "x")
                .getException();

        assertThat(failure).hasCauseInstanceOf(RoutingException.class).hasMessageNotContaining(folder.toString());
    }

    @Test
    void attachmentsFailAnEndpointThatCannotCarryThemUnlessDropped() throws Exception {
        startDirect(TWO.replace("\"mock:a\"", "\"log:a\"").replace("\"mock:b\"", "\"log:b\", attachments: drop"));

        DeliveryException failure =
                sendDocuments(from("SHOP", "Order"), withAttachment()).getException(DeliveryException.class);

        assertThat(failure.receivers()).containsExactly("A");
        assertThat(failure).hasMessageContaining("attachments: drop");
    }

    @Test
    void aReceiverOfTheXiFormGetsTheWholeMessageInTheBody() throws Exception {
        startDirect(TWO.replace("\"mock:a\"", "\"mock:a\", format: xi"));

        sendDocuments(from("SHOP", "Order"), withAttachment());

        Message written = received("a", 1).get(0);
        try (Spool spool = new Spool()) {
            XiMessage read = XiReader.DEFAULT.read(
                    written.getBody(byte[].class), written.getHeader(Exchange.CONTENT_TYPE, String.class), spool);
            assertThat(read.documents().all()).extracting(Part::name).containsExactly("MainDocument", "scan.pdf");
        }
    }

    @Test
    void anExpiredMessageIsNotSentOn() throws Exception {
        startDirect(TWO);

        assertThatThrownBy(() -> template.sendBodyAndHeaders(
                        "direct:in",
                        "x",
                        Map.of(XiHeaderConstants.SENDER_SERVICE, "SHOP", XiHeaderConstants.EXPIRES_AT, 1L)))
                .hasRootCauseMessage("The message has expired");
    }

    @Test
    void deliverWithoutDetermineSaysWhatIsMissing() throws Exception {
        start(TWO, routes -> routes.from("direct:in").to("xiheader:deliver"));

        assertThat(send(from("SHOP", "Order"), "x").getException()).hasMessageContaining("xiheader:determine");
    }

    static Documents withAttachment() {
        return new Documents(
                Part.of(Part.MAIN_DOCUMENT, "application/xml", Content.of("<main/>".getBytes(UTF_8))),
                List.of(Part.of("scan.pdf", "application/pdf", Content.of("%PDF".getBytes(UTF_8)))));
    }
}
