// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.XiError;
import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.format.xi.WireMessage;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.format.xi.XiWriter;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.Status;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.builder.AggregationStrategies;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A message is a repeat only if its content says so. */
class RepeatsTest extends RepeatsTestSupport {
    private static final String RULES = """
            receivers: [{service: A, endpoint: "mock:a"}, {service: B, endpoint: "mock:b"}]
            routing: [{match: {interface: "*"}, rules: [{to: A}]}]
            """;

    private final XiHeader.Builder order = from("SHOP", "Order");
    private final MessageId id = order.build().messageId();

    @ParameterizedTest
    @ValueSource(strings = {"document", "interface", "named receiver", "attachment"})
    void otherContentUnderAKnownIdWaitsForAnOperator(String difference) throws Exception {
        startQueued(RULES);
        send(order, "order");
        received("a", 1);

        for (int i = 0; i < 2; i++) {
            Exchange sent = switch (difference) {
                case "document" -> send(order, "invoice");
                case "interface" -> send(order.senderInterface(new InterfaceName("Invoice", "urn:test")), "order");
                case "named receiver" -> send(order.receiver(Address.parse("B")), "order");
                default -> sendDocuments(order, new Documents(part("order"), List.of(part("scan"))));
            };
            assertThat(sent.getException()).isNull();
        }
        long conflict = stored(Status.CONFLICT, 1).get(0).number();
        assertThat(all()).hasSize(2);

        operator().restart(MessageFilter.builder().number(conflict).build(), "test");
        XiHeader delivered = XiHeaders.of(received("a", 2).get(1));
        assertThat(delivered.messageId()).isNotEqualTo(id);
        assertThat(delivered.originalMessageId()).isEqualTo(id);
    }

    @Test
    void receiversThatTheRouteNamesArePartOfTheContent() throws Exception {
        start(
                RULES,
                routes -> routes.from("direct:in")
                        .setHeader(XiHeaderConstants.RECEIVERS, routes.header(XiHeaderConstants.CONVERSATION_ID))
                        .to("xiheader:queue:main"));
        send(order.conversationId("A"), "order");
        send(order.conversationId("B"), "order");

        assertThat(stored(Status.CONFLICT, 1).get(0).receiver()).isEqualTo("B");
    }

    @Test
    void conflictThatTheRulesRefuseStaysWithItsSender() throws Exception {
        startQueued(RULES);
        send(order, "order");
        received("a", 1);
        changeRules("routing: [{match: {interface: Other}, rules: []}]");

        assertThat(send(order, "order").getException()).isNull();
        assertThat(send(order, "invoice").getException()).isInstanceOf(XiException.class);
    }

    @Test
    void twoSendersWithOneIdReachTheReceiverUnderTwo() throws Exception {
        startQueued(RULES);
        for (int i = 0; i < 2; i++) {
            send(order.sender(Address.parse("SHOP")), "order");
            send(order.sender(Address.parse("WEB")), "order");
        }

        assertThat(all()).hasSize(2);
        assertThat(ids(received("a", 2))).doesNotHaveDuplicates().contains(id);
    }

    @Test
    void throughTwoQueuesOnlyTheSameMessageHasTheSameId() throws Exception {
        start(RULES, routes -> {
            routes.from("direct:in").toD("xiheader:queue:${header.CamelXiConversationId}");
            for (String queue : List.of("x", "y", "z")) {
                routes.from("xiheader:queue:" + queue).to("xiheader:determine").to("xiheader:deliver");
            }
        });
        for (int i = 0; i < 2; i++) {
            send(order.conversationId("x"), "order");
            send(order.conversationId("y"), "order");
            send(order.conversationId("z"), "invoice");
        }

        assertThat(all()).hasSize(3);
        assertThat(received("a", 3))
                .allMatch(message -> XiHeaders.of(message).messageId().equals(id)
                        == message.getBody(String.class).equals("order"));
    }

    @Test
    void aggregateThatBeginsWithARepeatIsKept() throws Exception {
        start(
                RULES,
                routes -> routes.from("direct:in")
                        .aggregate(routes.constant(1), AggregationStrategies.string("+"))
                        .completionSize(2)
                        .to("xiheader:queue:main"));
        for (String second : List.of("b", "c")) {
            send(order, "a");
            send(from("SHOP", "Order"), second);
            eventually().until(() -> all().stream().anyMatch(copy -> body(copy).equals("a+" + second)));
        }

        assertThat(all()).extracting(MessageSummary::status).containsExactly(Status.CONFLICT, Status.WAITING);
    }

    @Test
    void storedCopyKeepsItsIdWhateverItsMappingWrites() throws Exception {
        AtomicInteger clock = new AtomicInteger();
        start(RULES, routes -> {
            routes.from("direct:in").to("xiheader:determine").to("xiheader:queue:main");
            routes.from("xiheader:queue:main")
                    .setBody(exchange -> "at " + clock.incrementAndGet())
                    .to("xiheader:deliver")
                    .process(failing(2));
        });
        send(order, "order");

        assertThat(ids(received("a", 3))).containsOnly(id);
    }

    @Test
    void duplicateAnswerToAFirstAttemptIsNoted() throws Exception {
        HttpServer receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        WireMessage answer = XiWriter.write(XiMessage.of(
                Envelope.fault("Server", XiError.of("XIServer", "INTERNAL", "DUPLICATE_DETECTED", "Known"))));
        receiver.createContext("/", call -> {
            call.getRequestBody().readAllBytes();
            call.getResponseHeaders().set("Content-Type", answer.contentType());
            call.sendResponseHeaders(500, answer.content().size());
            call.getResponseBody().write(answer.content().toBytes());
            call.close();
        });
        receiver.start();
        try {
            startQueued(RULES.replace(
                    "mock:a",
                    "xiheader:client:http://127.0.0.1:" + receiver.getAddress().getPort() + "/xi"));
            send(order, "order");

            long number = stored(Status.DELIVERED, 1).get(0).number();
            assertThat(operator().show(number).orElseThrow().toString()).contains("first attempt as a duplicate");
        } finally {
            receiver.stop(0);
        }
    }

    private static Part part(String text) {
        return Part.of(text, "text/plain", Content.of(text.getBytes(StandardCharsets.UTF_8)));
    }

    @Test
    void anEditThatItsReceiverTakesForARepeatFailsUntilAnOperatorHasLooked() throws Exception {
        Map<MessageId, String> booked = new ConcurrentHashMap<>();
        start("""
                receivers: [{service: ERP, endpoint: "direct:erp"}]
                routing: [{match: {}, rules: [{to: [ERP]}]}]
                """, routes -> {
            queued(routes);
            routes.from("direct:erp").process(exchange -> {
                Message message = exchange.getMessage();
                String order = message.getBody(String.class);
                if (booked.putIfAbsent(XiHeaders.of(message).messageId(), order) != null) {
                    message.setHeader(XiHeaderConstants.DUPLICATE, true);
                } else if (order.equals("wrong")) {
                    throw new XiException(XiException.Prospect.PERMANENT, "stored, but not processed");
                }
            });
        });
        send(from("SHOP", "Order"), "wrong");
        long number = stored(Status.FAILED, 1).get(0).number();

        operator().edit(number, Content.of("right".getBytes(StandardCharsets.UTF_8)), "ann");

        MessageSummary told = eventually().until(() -> all().get(0), copy -> copy.attempts() == 2);
        assertThat(told.status()).isEqualTo(Status.FAILED);
        assertThat(told.error()).contains("before the edit");
        operator().restart(MessageFilter.ALL, "ann");
        stored(Status.DELIVERED, 1);
        operator().resend(MessageFilter.ALL, "ann");
        stored(Status.DELIVERED, 2);
        assertThat(booked.values()).containsExactlyInAnyOrder("wrong", "right");
    }
}
