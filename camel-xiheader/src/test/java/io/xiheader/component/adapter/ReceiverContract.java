// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.adapter;

import static io.xiheader.component.XiHeaderConstants.DUPLICATE;
import static io.xiheader.component.XiHeaderConstants.EXPIRES_AT;
import static io.xiheader.component.XiHeaderConstants.INTERFACE;
import static io.xiheader.component.XiHeaderConstants.JMS_PRIORITY;
import static io.xiheader.component.XiHeaderConstants.MESSAGE_CLASS;
import static io.xiheader.component.XiHeaderConstants.MESSAGE_ID;
import static io.xiheader.component.XiHeaderConstants.QUALITY_OF_SERVICE;
import static io.xiheader.component.XiHeaderConstants.REF_TO_MESSAGE_ID;
import static io.xiheader.component.XiHeaderConstants.SENDER_SERVICE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.content.Content;
import io.xiheader.content.Part;
import io.xiheader.header.MessageId;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.internal.routes.StandardRoutes;
import io.xiheader.manual.Manual;
import io.xiheader.rules.RuleSet;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.TextMessage;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.Test;

/** A JMS receiver in the rules file, and a broker on either side of the queue. */
abstract class ReceiverContract extends BrokerTestSupport {
    private static final String ID = "0a1b2c3d-0000-1000-8000-00000000abcd";

    private void rules(String receiverOptions) {
        String yaml = """
                version: 1
                receivers:
                  - {service: STORE, endpoint: "jms:queue:%s"%s}
                  - {service: LATE, endpoint: "jms:queue:late%s"}
                routing:
                  - {name: all, match: {}, rules: [{to: [STORE]}, {fromMessage: [LATE]}]}
                priorities:
                  - {name: rush, priority: high, match: {interface: Rush}}
                """.formatted(queue, receiverOptions, queue);
        XiHeaderComponent component = context.getComponent("xiheader", XiHeaderComponent.class);
        component.setDataDirectory(folder.toString());
        component.setRuleSet(RuleSet.load(yaml.getBytes(UTF_8), "rules.yaml"));
    }

    private void throughTheQueue(String from) throws Exception {
        routes(r -> {
            r.from(from).to("xiheader:read").to("xiheader:determine").to("xiheader:queue:main");
            r.from("xiheader:queue:main").to("xiheader:deliver");
        });
    }

    private Exchange call(String body, List<Part> attachments) {
        return template.request("direct:in", exchange -> {
            exchange.getMessage()
                    .setHeaders(Map.of(QUALITY_OF_SERVICE, "BestEffort", MESSAGE_ID, ID, SENDER_SERVICE, "SHOP"));
            exchange.getMessage().setBody(body);
            XiDocuments.setAttachments(exchange.getMessage(), attachments);
        });
    }

    @Test
    void theManualsFileBecomesAJmsRequest() throws Exception {
        Files.writeString(
                Files.createDirectory(folder.resolve("maps")).resolve("order.dat"),
                Manual.example("docs/adapters.md", "xml"));
        String yaml = Manual.example("docs/adapters.md", "yaml")
                .replace("in/maps", folder.resolve("maps") + "?readLockMinAge=0&initialDelay=0");
        RuleSet rules = RuleSet.load(yaml.getBytes(UTF_8), "rules.yaml");
        XiHeaderComponent.of(context).setDataDirectory(folder.toString());
        XiHeaderComponent.of(context).setRuleSet(rules);
        long start = System.currentTimeMillis();
        context.addRoutes(new StandardRoutes(rules.senders(), false));
        context.start();

        Message request = broker.receive("orders");

        assertThat(((BytesMessage) request).getBodyLength()).isEqualTo("<Order/>\n".length());
        assertThat(request.getJMSPriority()).isEqualTo(7);
        assertThat(request.getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
        assertThat(request.getJMSCorrelationID()).isEqualTo("order-17");
        assertThat(((Queue) request.getJMSReplyTo()).getQueueName()).isEqualTo("confirmations");
        assertThat(request.getJMSExpiration()).isBetween(start + 600_000, System.currentTimeMillis() + 630_000);
    }

    @Test
    void brokerSeesTheRulesPriorityOrElseTheNumberAsItCame() throws Exception {
        rules("");
        throughTheQueue("direct:in");
        long expiry = System.currentTimeMillis() + 600_000;
        List<Integer> seen = new ArrayList<>();

        for (Map<String, Object> headers : List.<Map<String, Object>>of(
                Map.of(),
                Map.of(JMS_PRIORITY, 1),
                Map.of(INTERFACE, "Rush", JMS_PRIORITY, 1),
                Map.of(INTERFACE, "Rush", JMS_PRIORITY, 9))) {
            send("x", headers);
            seen.add(broker.receive(queue).getJMSPriority());
        }
        send("x", Map.of(EXPIRES_AT, expiry));

        assertThat(seen).containsExactly(4, 1, 7, 9);
        Message expiring = broker.receive(queue, "XiReceiverService = 'STORE'");
        assertThat(expiring.getJMSExpiration()).isBetween(expiry, expiry + 30_000);
        assertThat(expiring.getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
    }

    @Test
    void inboundJmsHeadersDoNotSteerTheReceiver() throws Exception {
        rules("");
        throughTheQueue("jms:queue:in" + queue + "?transacted=true&disableReplyTo=true");
        Message sent = broker.text("x", Map.of("colour", "red", "JMSXGroupID", "theirs"));
        sent.setJMSReplyTo(broker.session.createQueue("answers"));
        sent.setJMSCorrelationID("c-3");
        broker.send(broker.session.createQueue("in" + queue), sent, 8, 0);

        Message out = broker.receive(queue);

        assertThat(((TextMessage) out).getText()).isEqualTo("x");
        assertThat(out.getJMSReplyTo()).isNull();
        assertThat(out.getStringProperty("JMSXGroupID")).isNull();
        assertThat(out.getJMSPriority()).isEqualTo(8);
        assertThat(out.getJMSCorrelationID()).isEqualTo("c-3");
        assertThat(out.getStringProperty("colour")).isEqualTo("red");
    }

    @Test
    void correlationIdAndPropertiesArriveAsTheyWereSent() throws Exception {
        rules("");
        throughTheQueue("jms:queue:in" + queue + "?transacted=true");
        Map<String, Object> properties =
                Map.of("b", (byte) 1, "s", (short) 2, "l", 3L, "f", 4.5f, "flag", true, "padded", " 007 ", "none", "");

        for (String id : List.of("order-1\0\0\0", "order-2   ", "  3", "   ", "\1raw\n", "0004", "plain")) {
            for (String conversation : List.of("", "talk")) {
                Message sent = broker.text("x", properties);
                sent.setStringProperty("XiConversationId", conversation);
                sent.setJMSCorrelationID(id);
                broker.send(broker.session.createQueue("in" + queue), sent, 4, 0);

                Message out = broker.receive(queue);

                assertThat(out.getJMSCorrelationID()).isEqualTo(id);
                for (String name : properties.keySet()) {
                    assertThat(out.getObjectProperty(name)).isEqualTo(properties.get(name));
                }
            }
        }
    }

    @Test
    void conversationIdThatARouteSetsReplacesThePaddedCorrelationId() throws Exception {
        rules("");
        routes(r -> {
            r.from("jms:queue:in" + queue)
                    .to("xiheader:read")
                    .process(this::collect)
                    .setHeader("CamelXiConversationId", r.constant("new"))
                    .to("xiheader:determine")
                    .to("xiheader:queue:main");
            r.from("xiheader:queue:main").to("xiheader:deliver");
        });
        Message sent = broker.text("x", Map.of());
        sent.setJMSCorrelationID("old \0\0");

        broker.send(broker.session.createQueue("in" + queue), sent, 4, 0);

        assertThat(next().getHeader("CamelXiConversationId")).isEqualTo("old");
        assertThat(broker.receive(queue).getJMSCorrelationID()).isEqualTo("new");
    }

    @Test
    void receiversCommandsAndBlockReachTheBroker() throws Exception {
        rules(", format: hdr, adapter: \"-HDR -P -4 -E 600\"");
        throughTheQueue("direct:in");

        send("x", Map.of());

        Message message = broker.receive(queue);
        assertThat(((TextMessage) message).getText())
                .startsWith("<Header><Priority>-4</Priority><Delay>0</Delay><Expiration>600</Expiration>")
                .endsWith("</Header>x");
        assertThat(message.getJMSPriority()).isEqualTo(9);
        assertThat(message.getJMSExpiration()).isPositive();
    }

    @Test
    void wholeXiMessageInTheBodyReadsBackWithItsAttachments() throws Exception {
        rules(", format: xi");
        throughTheQueue("direct:in");
        routes(r -> r.from("jms:queue:" + queue).to("xiheader:read").process(this::collect));

        template.send("direct:in", exchange -> {
            exchange.getMessage().setHeaders(Map.of(MESSAGE_ID, ID, JMS_PRIORITY, 8));
            exchange.getMessage().setBody("<Order/>");
            XiDocuments.setAttachments(
                    exchange.getMessage(), List.of(Part.of("a", "text/plain", Content.of(new byte[] {7}))));
        });

        var read = next();
        assertThat(read.getBody(String.class)).isEqualTo("<Order/>");
        assertThat(read.getHeaders()).containsEntry(MESSAGE_ID, ID).containsEntry(JMS_PRIORITY, 8);
        assertThat(XiDocuments.attachments(read).get(0).content().toBytes()).containsExactly(7);
    }

    @Test
    void queueServesTheBlocksDelayOnce() throws Exception {
        rules("");
        throughTheQueue("direct:in");
        long before = System.currentTimeMillis();

        send("<Header><Delay>1</Delay></Header>x", Map.of());

        Message message = broker.receive(queue);
        assertThat(message.getJMSTimestamp() - before).isGreaterThanOrEqualTo(1000);
        assertThat(message.propertyExists("AMQ_SCHEDULED_DELAY")).isFalse();
    }

    @Test
    void messageThatExpiresInTheQueueGoesToTheBlocksExceptionQueue() throws Exception {
        rules("");
        routes(r -> {
            r.from("direct:in").to("xiheader:read").to("xiheader:determine").to("xiheader:queue:main");
            r.from("xiheader:queue:main").routeId("out").autoStartup(false).to("xiheader:deliver");
        });
        send("<Header><Expiration>1</Expiration><ExceptionQueue>LATE</ExceptionQueue></Header>x", Map.of());
        long expired = System.currentTimeMillis() + 1000;
        await().until(() -> System.currentTimeMillis() > expired);

        context.getRouteController().startRoute("out");

        Message late = broker.receive("late" + queue);
        assertThat(((TextMessage) late).getText()).isEqualTo("x");
        assertThat(late.getJMSExpiration()).isZero();
        assertThat(broker.browse(queue)).isEmpty();
    }

    @Test
    void storeCommitsBeforeTheBrokerIsToldAndKnowsTheRedelivery() throws Exception {
        rules("");
        routes(r -> {
            r.from("jms:queue:in" + queue + "?transacted=true")
                    .to("xiheader:read")
                    .to("xiheader:determine")
                    .to("xiheader:queue:main")
                    .process(this::collect)
                    .filter(r.header("JMSRedelivered").isEqualTo(false))
                    // The message is delivered from the store while the broker's transaction is still open.
                    .process(exchange -> await().atMost(Duration.ofSeconds(20))
                            .until(() -> !broker.browse(queue).isEmpty()))
                    .markRollbackOnly();
            r.from("xiheader:queue:main").to("xiheader:deliver");
        });

        Message sent = broker.send("in" + queue, "once", Map.of());

        assertThat(next().getHeaders()).doesNotContainKey(DUPLICATE);
        assertThat(next().getHeaders()).containsEntry("JMSRedelivered", true).containsEntry(DUPLICATE, true);
        context.stop();
        assertThat(broker.browse("in" + queue)).isEmpty();
        assertThat(broker.browse(queue)).hasSize(1);
        assertThat(broker.receive(queue).getStringProperty("XiMessageId"))
                .isEqualTo(MessageId.derivedFrom(sent.getJMSMessageID()).toString());
    }

    @Test
    void providerThatKnowsNoXiAnswersACall() throws Exception {
        rules("");
        throughTheQueue("direct:in");
        routes(r -> r.from("jms:queue:" + queue).process(this::collect).setBody(r.constant("42")));

        Exchange answered = call("price?", List.of(Part.of("a", "text/plain", Content.of(new byte[1]))));

        assertThat(answered.getException()).isNull();
        assertThat(answered.getMessage().getBody(String.class)).isEqualTo("42");
        assertThat(XiDocuments.attachments(answered.getMessage())).isEmpty();
        assertThat(answered.getMessage().getHeaders())
                .containsEntry(MESSAGE_CLASS, "ApplicationResponse")
                .containsEntry(REF_TO_MESSAGE_ID, ID)
                .containsEntry(SENDER_SERVICE, "STORE")
                .doesNotContainEntry(MESSAGE_ID, ID);
        assertThat(next().getHeader("JMSExpiration", Long.class)).isPositive();
    }

    @Test
    void providerAnswersWithAFaultAndAttachments() throws Exception {
        rules("");
        throughTheQueue("direct:in");
        routes(r -> r.from("jms:queue:" + queue)
                .to("xiheader:read")
                .setBody(r.constant("<NoStock/>"))
                .setHeader(MESSAGE_CLASS, r.constant("ApplicationError"))
                .to("xiheader:write?format=jms"));

        var answer = call("order", List.of(Part.of("a", "text/plain", Content.of(new byte[] {7}))))
                .getMessage();

        assertThat(answer.getBody(String.class)).isEqualTo("<NoStock/>");
        assertThat(answer.getHeaders()).containsEntry(MESSAGE_CLASS, "ApplicationError");
        assertThat(XiDocuments.attachments(answer).get(0).content().toBytes()).containsExactly(7);
    }

    @Test
    void answerToABlockStillComesFromTheReceiver() throws Exception {
        rules(", format: hdr");
        throughTheQueue("direct:in");
        routes(r -> r.from("jms:queue:" + queue)
                .removeHeaders("Xi*")
                .setBody(r.constant("<Header><Priority>1</Priority></Header>42")));

        var answer = call("price?", List.of()).getMessage();

        assertThat(answer.getBody(String.class)).isEqualTo("42");
        assertThat(answer.getHeaders()).containsEntry(SENDER_SERVICE, "STORE").containsEntry(REF_TO_MESSAGE_ID, ID);
    }
}
