// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.adapter;

import static io.xiheader.component.XiHeaderConstants.CONVERSATION_ID;
import static io.xiheader.component.XiHeaderConstants.DELAY;
import static io.xiheader.component.XiHeaderConstants.DYNAMIC_CONFIGURATION;
import static io.xiheader.component.XiHeaderConstants.ERROR;
import static io.xiheader.component.XiHeaderConstants.EXCEPTION_QUEUE;
import static io.xiheader.component.XiHeaderConstants.EXPIRES_AT;
import static io.xiheader.component.XiHeaderConstants.INTERFACE;
import static io.xiheader.component.XiHeaderConstants.JMS_PRIORITY;
import static io.xiheader.component.XiHeaderConstants.MESSAGE_CLASS;
import static io.xiheader.component.XiHeaderConstants.MESSAGE_ID;
import static io.xiheader.component.XiHeaderConstants.PRIORITY;
import static io.xiheader.component.XiHeaderConstants.QUALITY_OF_SERVICE;
import static io.xiheader.component.XiHeaderConstants.QUEUE_ID;
import static io.xiheader.component.XiHeaderConstants.SENDER_SERVICE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.content.Part;
import io.xiheader.header.Address;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.Party;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.message.XiDocuments;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Message;
import jakarta.jms.TextMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.Test;

/** What {@code write} and {@code read} do with the JMS form, as a plain JMS client sees it. */
abstract class JmsFormContract extends BrokerTestSupport {
    private static final String WRITE = "xiheader:write?format=jms";
    private static final XiHeader HEADER = XiHeader.builder()
            .sender(new Address(new Party("012345678", "016", "DUNS"), "SHOP"))
            .receivers(List.of(Address.parse("A"), new Address(new Party("40", "009", "GLN"), "B")))
            .senderInterface(new InterfaceName("Order_Out", "urn:example:orders"))
            .conversationId("Müller 1")
            .originalMessageId(MessageId.random())
            .dynamicConfiguration(DynamicConfiguration.EMPTY
                    .with("http://sap.com/xi/XI/System/File", "FileName", "a.xml")
                    .with("urn:other", "filename", "")
                    .with("urn:other", "x-y_DOT_z ü", "line\nbreak"))
            .build()
            .completed();

    private void writeTo(String options) throws Exception {
        routes(r -> r.from("direct:in").to(WRITE).to("jms:queue:" + queue + options));
    }

    private void readFrom(String name) throws Exception {
        routes(r -> r.from("jms:queue:" + name + "?disableReplyTo=true")
                .to("xiheader:read")
                .process(this::collect));
    }

    @Test
    void selectorsSeeTheHeaderAndTheDynamicConfiguration() throws Exception {
        writeTo("");
        send("other", Map.of(INTERFACE, "Stock_Out"));
        template.send("direct:in", exchange -> {
            XiHeaders.set(exchange.getMessage(), HEADER);
            exchange.getMessage().setBody("<Order/>");
        });

        Message message = broker.receive(queue, "XiInterface = 'Order_Out' AND XiDynamic_FileName = 'a.xml'");

        assertThat(((TextMessage) message).getText()).isEqualTo("<Order/>");
        assertThat(message.getStringProperty("XiMessageId"))
                .isEqualTo(HEADER.messageId().toString());
        assertThat(message.getJMSCorrelationID()).isEqualTo("Müller 1");
        assertThat(message.getJMSPriority()).isEqualTo(4);
        assertThat(message.getJMSExpiration()).isZero();
        assertThat(message.getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
    }

    @Test
    void headerPayloadAndAttachmentsSurviveTheTrip() throws Exception {
        byte[] binary = {0, -1, '\r', '\n', '-', '-'};
        writeTo("?jmsMessageType=Text");
        readFrom(queue);
        Exchange sent = template.send("direct:in", exchange -> {
            XiHeaders.set(exchange.getMessage(), HEADER);
            exchange.getMessage().setBody("<Order>ä</Order>");
            exchange.getMessage().setHeader(Exchange.CONTENT_TYPE, "text/xml");
            exchange.getMessage().setHeader(EXCEPTION_QUEUE, "LATE");
            XiDocuments.setAttachments(
                    exchange.getMessage(), List.of(Part.of("scan.pdf", "application/pdf", Content.of(binary))));
        });
        assertThat(sent.getException()).isNull();

        var read = next();

        assertThat(XiHeaders.of(read)).isEqualTo(HEADER);
        assertThat(read.getBody(String.class)).isEqualTo("<Order>ä</Order>");
        assertThat(read.getHeaders())
                .containsEntry(Exchange.CONTENT_TYPE, "text/xml")
                .containsEntry(EXCEPTION_QUEUE, "LATE");
        assertThat(read.getHeaders().keySet()).noneMatch(name -> name.startsWith("Xi"));
        Part attachment = XiDocuments.attachments(read).get(0);
        assertThat(attachment.name()).isEqualTo("scan.pdf");
        assertThat(attachment.content().toBytes()).isEqualTo(binary);
    }

    @Test
    void faultKeepsItsErrorAndTextItsEncoding() throws Exception {
        writeTo("");
        readFrom(queue);
        Map<String, String> error = Map.of("Code", "APPLICATION_ERROR", "P1", "no stock");
        send(
                new byte[] {(byte) 0xE4},
                Map.of(
                        MESSAGE_CLASS,
                        "ApplicationError",
                        ERROR,
                        error,
                        Exchange.CONTENT_TYPE,
                        "text/plain; charset=ISO-8859-1"));

        var read = next();

        assertThat(read.getHeaders()).containsEntry(ERROR, error).containsEntry(MESSAGE_CLASS, "ApplicationError");
        assertThat(read.getBody(String.class)).isEqualTo("ä");
    }

    @Test
    void brokerSeesWhatTheRouteSetWithDefaultOptions() throws Exception {
        routes(r -> r.from("direct:in").to(WRITE + "&soapAction=urn:order").to("jms:queue:" + queue));
        long expiry = System.currentTimeMillis() + 600_000;
        send(
                new byte[] {1, 2},
                Map.of(
                        "JMSPriority",
                        8,
                        "JMSDeliveryMode",
                        "NON_PERSISTENT",
                        "JMSType",
                        "order",
                        "JMSCorrelationID",
                        "c-1",
                        "JMSReplyTo",
                        "topic:answers",
                        CONVERSATION_ID,
                        "talk",
                        EXPIRES_AT,
                        expiry));

        Message message = broker.receive(queue);

        assertThat(Broker.bytes(message)).containsExactly(1, 2);
        assertThat(message.getJMSPriority()).isEqualTo(8);
        assertThat(message.getJMSDeliveryMode()).isEqualTo(DeliveryMode.NON_PERSISTENT);
        assertThat(message.getJMSExpiration()).isBetween(expiry, expiry + 30_000);
        assertThat(message.getJMSType()).isEqualTo("order");
        assertThat(message.getJMSCorrelationID()).isEqualTo("c-1");
        assertThat(message.getJMSReplyTo()).isEqualTo(broker.session.createTopic("answers"));
        assertThat(message.getStringProperty("SOAPAction")).isEqualTo("urn:order");
        assertThat(message.getStringProperty("SOAPJMS_soapAction")).isEqualTo("urn:order");
    }

    @Test
    void endpointsOptionsCountWhereTheMessageHasNoValue() throws Exception {
        writeTo("?priority=6&timeToLive=600000&deliveryPersistent=false&jmsMessageType=Bytes&replyTo=answers");
        send("a", Map.of(PRIORITY, "normal"));
        Message plain = broker.receive(queue);
        send("b", Map.of(PRIORITY, "low", "JMSDeliveryMode", 2, "JMSExpiration", 0));
        Message own = broker.receive(queue);

        assertThat(plain).isInstanceOf(BytesMessage.class);
        assertThat(plain.getJMSPriority()).isEqualTo(6);
        assertThat(plain.getJMSExpiration() - plain.getJMSTimestamp()).isBetween(570_000L, 600_100L);
        assertThat(plain.getJMSDeliveryMode()).isEqualTo(DeliveryMode.NON_PERSISTENT);
        assertThat(plain.getJMSReplyTo()).isEqualTo(broker.session.createQueue("answers"));
        assertThat(own.getJMSPriority()).isEqualTo(2);
        assertThat(own.getJMSExpiration()).isZero();
        assertThat(own.getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
    }

    @Test
    void otherMessagesToTheSameEndpointGoAsBefore() throws Exception {
        routes(r -> {
            r.from("direct:in").to(WRITE).to("direct:out");
            r.from("direct:out").to("jms:queue:" + queue);
        });
        send("ours", Map.of(PRIORITY, "high"));
        assertThat(broker.receive(queue).getJMSPriority()).isEqualTo(7);

        template.sendBodyAndHeaders("direct:out", "theirs", Map.of("JMSPriority", 9, "JMSReplyTo", "answers"));

        Message theirs = broker.receive(queue);
        assertThat(theirs.getJMSPriority()).isEqualTo(4);
        assertThat(theirs.getJMSReplyTo()).isNull();
    }

    @Test
    void inOrderMessagesKeepTheirOrderAndTheirPriorities() throws Exception {
        writeTo("");
        List<Integer> priorities = List.of(0, 9, 4, 7, 2);
        for (int priority : priorities) {
            send("m", Map.of(QUALITY_OF_SERVICE, "ExactlyOnceInOrder", QUEUE_ID, "Q1", JMS_PRIORITY, priority));
        }
        readFrom(queue);

        List<Object> read = new ArrayList<>();
        while (read.size() < priorities.size()) {
            var message = next();
            assertThat(message.getHeaders()).containsEntry("JMSXGroupID", "Q1").containsEntry("JMSPriority", 4);
            read.add(message.getHeader(JMS_PRIORITY));
        }
        assertThat(read).isEqualTo(priorities);
    }

    @Test
    void plainMessageReadsWithAllItsJmsHeaders() throws Exception {
        Message sent = broker.text("plain", Map.of("CamelXiSenderService", "PLANTED", "colour", "red"));
        sent.setJMSCorrelationID("c-2");
        sent.setJMSType("note");
        sent.setJMSReplyTo(broker.session.createQueue("answers"));
        broker.send(broker.session.createQueue(queue), sent, 8, 600_000);
        readFrom(queue);

        var read = next();

        assertThat(read.getBody()).isEqualTo("plain");
        assertThat(read.getHeaders())
                .containsEntry(
                        MESSAGE_ID,
                        MessageId.derivedFrom(sent.getJMSMessageID()).toString())
                .containsEntry(QUALITY_OF_SERVICE, "ExactlyOnce")
                .containsEntry(CONVERSATION_ID, "c-2")
                .containsEntry(JMS_PRIORITY, 8)
                .containsEntry(EXPIRES_AT, sent.getJMSExpiration())
                .containsEntry("JMSMessageID", sent.getJMSMessageID())
                .containsEntry("JMSDestination", sent.getJMSDestination())
                .containsEntry("JMSExpiration", sent.getJMSExpiration())
                .containsEntry("JMSRedelivered", false)
                .containsEntry("JMSCorrelationID", "c-2")
                .containsEntry("JMSTimestamp", sent.getJMSTimestamp())
                .containsEntry("JMSReplyTo", sent.getJMSReplyTo())
                .containsEntry("JMSType", "note")
                .containsEntry("JMSPriority", 8)
                .containsEntry("JMSDeliveryMode", DeliveryMode.PERSISTENT)
                .containsEntry("colour", "red")
                .doesNotContainKey(SENDER_SERVICE);
    }

    @Test
    void blockInAJmsBodyOverridesJmsAndKeepsTheDerivedId() throws Exception {
        routes(r -> r.from("jms:queue:" + queue + "?disableReplyTo=true")
                .to("xiheader:read")
                .to(WRITE)
                .to("jms:queue:out" + queue));
        Message sent =
                broker.text("<Header><Priority>-3</Priority><Correlation>new</Correlation></Header>1|2", Map.of());
        sent.setJMSCorrelationID("old");
        sent.setJMSReplyTo(broker.session.createQueue("answers"));
        broker.send(broker.session.createQueue(queue), sent, 1, 0);

        Message out = broker.receive("out" + queue);

        assertThat(((TextMessage) out).getText()).isEqualTo("1|2");
        assertThat(out.getStringProperty("XiMessageId"))
                .isEqualTo(MessageId.derivedFrom(sent.getJMSMessageID()).toString());
        assertThat(out.getJMSPriority()).isEqualTo(8);
        assertThat(out.getIntProperty("XiAdapterPriority")).isEqualTo(-3);
        assertThat(out.getJMSCorrelationID()).isEqualTo("new");
        assertThat(out.getJMSReplyTo()).isNull();
    }

    @Test
    void jmsHeaderThatARouteSetsAfterReadingCounts() throws Exception {
        routes(r -> r.from("jms:queue:" + queue)
                .to("xiheader:read")
                .setHeader("JMSPriority", r.constant(9))
                .to(WRITE)
                .to("jms:queue:out" + queue));
        broker.send(queue, "x", Map.of());

        assertThat(broker.receive("out" + queue).getJMSPriority()).isEqualTo(9);
    }

    @Test
    void secondWriteKeepsWhatTheRouteSetBeforeTheFirst() throws Exception {
        long expiry = System.currentTimeMillis() + 600_000;
        routes(r -> r.from("jms:queue:" + queue)
                .to("xiheader:read")
                .setHeader("JMSPriority", r.constant(9))
                .setHeader("JMSExpiration", r.constant(expiry))
                .setHeader("JMSReplyTo", r.constant(broker.session.createQueue("answers")))
                .to(WRITE)
                .to(WRITE)
                .to("jms:queue:out" + queue));
        broker.send(queue, "x", Map.of());

        Message out = broker.receive("out" + queue);

        assertThat(out.getJMSPriority()).isEqualTo(9);
        assertThat(out.getJMSExpiration()).isBetween(expiry, expiry + 30_000);
        assertThat(out.getJMSReplyTo()).isEqualTo(broker.session.createQueue("answers"));
    }

    @Test
    void processingModeFollowsTheQualityOfService() throws Exception {
        routes(r -> r.from("direct:in")
                .to("xiheader:read")
                .setHeader(QUALITY_OF_SERVICE, r.constant("ExactlyOnce"))
                .to(WRITE)
                .to("jms:queue:" + queue));
        readFrom("in" + queue);

        send("x", Map.of(QUALITY_OF_SERVICE, "BestEffort"));
        broker.send("in" + queue, "x", Map.of("XiProcessingMode", "synchronous", "XiQualityOfService", "ExactlyOnce"));

        assertThat(broker.receive(queue).getStringProperty("XiProcessingMode")).isEqualTo("asynchronous");
        assertThat(next().getHeader("CamelXiProcessingMode")).isEqualTo("asynchronous");
    }

    @Test
    void payloadKeepsItsCharactersBetweenTextAndBytes() throws Exception {
        routes(r -> r.from("direct:in").to(WRITE).toD("jms:queue:" + queue + "?jmsMessageType=${header.type}"));
        String xml = "<?xml version='1.0' encoding='ISO-8859-1'?><a>ä</a>";

        send(xml, Map.of("type", "Bytes"));
        assertThat(Broker.bytes(broker.receive(queue))).isEqualTo(xml.getBytes(ISO_8859_1));
        send(xml.getBytes(ISO_8859_1), Map.of("type", "Text"));
        assertThat(broker.receive(queue).getBody(String.class)).isEqualTo(xml);
        send("ä".getBytes(ISO_8859_1), Map.of("type", "Text", Exchange.CONTENT_TYPE, "text/csv; charset=ISO-8859-1"));
        assertThat(broker.receive(queue).getBody(String.class)).isEqualTo("ä");
        assertThatThrownBy(() -> send(xml.replace('ä', '€'), Map.of("type", "Bytes")))
                .hasStackTraceContaining("its encoding, ISO-8859-1, lacks");
    }

    @Test
    void delayHoldsTheMessageAndExpirationStartsWhenItEnds() throws Exception {
        routes(r -> r.from("direct:in").to("xiheader:read").to(WRITE).to("jms:queue:" + queue));
        long before = System.currentTimeMillis();
        send(
                "<Header><Delay>2</Delay><Expiration>600</Expiration></Header>x".getBytes(UTF_8),
                Map.of("JMSDeliveryMode", "PERSISTENT", "scheduledJobId", "from an earlier broker"));

        Message message = broker.receive(queue);

        long received = System.currentTimeMillis();
        assertThat(received - before).isGreaterThanOrEqualTo(1900);
        assertThat(message.getJMSExpiration()).isBetween(before + 601_000, received + 600_100);
    }

    @Test
    void whatABrokerWouldGetWrongIsRefused() throws Exception {
        writeTo("");

        assertThatThrownBy(() -> send("x", Map.of(EXPIRES_AT, 1000L)))
                .rootCause()
                .hasMessage("The message expired at 1970-01-01T00:00:01Z, and is not sent on");
        assertThatThrownBy(() -> send("x", Map.of("JMSPriority", 12)))
                .rootCause()
                .hasMessage("JMSPriority is '12'; expected a number from 0 to 9");
        assertThatThrownBy(() -> send("x", Map.of(QUALITY_OF_SERVICE, "ExactlyOnceInOrder", QUEUE_ID, "Q", DELAY, 5)))
                .rootCause()
                .hasMessageContaining("would overtake");
        assertThatThrownBy(() -> send("x", Map.of(DYNAMIC_CONFIGURATION, Map.of("a^b", "x".repeat(70_000)))))
                .rootCause()
                .hasMessageContaining("the limit is 65536");
        assertThat(broker.browse(queue)).isEmpty();
    }
}
