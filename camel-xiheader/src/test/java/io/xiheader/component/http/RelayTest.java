// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import static io.xiheader.internal.format.xi.Samples.envelope;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.format.xi.Ack;
import io.xiheader.format.xi.Envelope;
import io.xiheader.header.AckKind;
import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.Status;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What two XI systems, SHOP and ERP, see of each other through the server. */
class RelayTest extends Landscape {
    private final MessageId id = MessageId.random();
    private Peer shop;

    @ParameterizedTest
    @CsvSource({"SystemError, SystemAck", "SystemAck, SystemAck", "ApplicationError, ApplicationAck"})
    void transientErrorsStayTransientAndALaterOkReachesTheSender(String errorClass, String okClass) throws Exception {
        relayTo(peer("").endpoint());
        post("sap", asking(order(), "SystemAck", "SystemErrorAck", "ApplicationAck", "ApplicationErrorAck"));
        shop.envelopes(1);

        String first = acknowledgment(errorClass, id, "ERP", "Error", "transient");
        post("sap", first);
        post("sap", first);
        assertThat(shop.envelopes(2).get(1).ack().category()).isEqualTo(Ack.TRANSIENT);
        post("sap", acknowledgment(errorClass, id, "ERP", "Error", "permanent"));
        assertThat(shop.envelopes(3).get(2).ack()).isEqualTo(Ack.PERMANENT_ERROR);
        String ok = acknowledgment(okClass, id, "ERP", "OK", "");
        post("sap", ok);
        post("sap", ok);

        List<Envelope> all = shop.envelopes(4);
        assertThat(all.get(3).ack()).isEqualTo(Ack.OK);
        assertThat(all.get(3).header().messageClass()).hasToString(okClass);
        assertThat(all).extracting(ack -> ack.header().messageId()).doesNotHaveDuplicates();
        assertThat(acknowledgmentsForShop()).isEqualTo(4);
    }

    @Test
    void anOkDoesNotOvertakeAnErrorThatIsStillWaiting() throws Exception {
        AtomicInteger refusals = new AtomicInteger(Integer.MAX_VALUE);
        serve("sap", """
                senders: [{service: SHOP, ackTo: SHOP}]
                receivers: [{service: SHOP, endpoint: "direct:shop"}, {service: ERP, endpoint: "mock:erp"}]
                """, routes -> {
            queued(routes);
            routes.from("direct:shop")
                    .process(exchange -> {
                        if (exchange.getMessage().getHeader(XiHeaderConstants.ERROR) != null
                                && refusals.decrementAndGet() > 0) {
                            throw new XiException(XiException.Prospect.RETRY, "Not now");
                        }
                    })
                    .to("mock:shop");
        });
        post("sap", asking(order(), "ApplicationAck", "ApplicationErrorAck"));
        post("sap", acknowledgment("ApplicationError", id, "ERP", "Error", "transient"));
        post("sap", acknowledgment("ApplicationAck", id, "ERP", "OK", ""));

        refusals.set(3);

        assertThat(received("shop", 2))
                .map(XiHeaders::of)
                .map(ack -> ack.messageClass() + " " + ack.qualityOfService() + ack.get(HeaderField.QUEUE_ID))
                .containsExactly("ApplicationError ExactlyOnce", "ApplicationAck ExactlyOnce");
    }

    @Test
    void aReceiversOkIsNotPassedOnWhereTheSenderHasHadOurs() throws Exception {
        relayTo(peer("").endpoint());
        post("sap", asking(order(), "SystemAck", "ApplicationAck"));
        shop.envelopes(1);

        post("sap", acknowledgment("SystemAck", id, "ERP", "OK", ""));

        assertThat(acknowledgmentsForShop()).isEqualTo(1);
    }

    @Test
    void anAcknowledgmentForTheSenderThatTheReceiverWasShownReachesTheTrueOne() throws Exception {
        shop = peer("");
        Peer erp = peer("");
        serve("sap", """
                senders: [{service: SHOP, ackTo: SHOP}]
                receivers: [{service: SHOP, endpoint: "%s"}, {service: ERP, endpoint: "%s", headerMapping: {senderService: HQ}}]
                """.formatted(shop.endpoint(), erp.endpoint()));
        post("sap", asking(order(), "ApplicationAck"));
        assertThat(erp.envelopes(1).get(0).header().sender()).hasToString("HQ");

        post(
                "sap",
                acknowledgment("ApplicationAck", id, "ERP", "OK", "")
                        .replace("<x:Interface", "<x:Receiver><x:Service>HQ</x:Service></x:Receiver><x:Interface"));

        assertThat(shop.envelopes(1).get(0).header().receiver()).hasToString("SHOP");
    }

    @Test
    void aFolderGivesNoApplicationAcknowledgments() throws Exception {
        relayTo("file:{{folder}}/erp");

        post("sap", asking(order(), "SystemErrorAck", "ApplicationAck", "ApplicationErrorAck"));

        assertNotSupported(AckKind.APPLICATION, AckKind.APPLICATION_ERROR);
        assertThat(shop.requests().get(0))
                .contains(" ApplicationAckNotSupported=\"true\"", " ApplicationErrorAckNotSupported=\"true\"");
    }

    @Test
    void notSupportedInAReceiversAnswerReachesTheSender() throws Exception {
        relayTo(peer(envelope(
                        main("SystemAck", MessageId.random(), "", "")
                                + "<x:Ack SystemAckNotSupported='true' ApplicationAckNotSupported='true'>"
                                + "<x:Status>OK</x:Status></x:Ack>",
                        ""))
                .endpoint());

        post("sap", asking(order(), "ApplicationAck", "ApplicationErrorAck"));

        assertNotSupported(AckKind.APPLICATION);
    }

    @Test
    void aReceiversLaterNotSupportedReachesTheSender() throws Exception {
        relayTo(peer("").endpoint());
        post("sap", asking(order(), "ApplicationAck"));

        post("sap", acknowledgment("SystemAck", id, "ERP", "AckRequestNotSupported", "permanent"));

        assertNotSupported(AckKind.APPLICATION);
    }

    @Test
    void aMessageOfWhichNoCopyIsStoredGetsNotSupportedInTheAnswer() throws Exception {
        serve("sap", """
                senders: [{service: SHOP, ackTo: SHOP}]
                receivers: [{service: SHOP, endpoint: "mock:shop"}]
                routing: [{match: {}, noReceiver: ignore}]
                """);

        Envelope answer =
                Camels.answer(post("sap", asking(order(), "SystemAck"))).envelope();

        assertThat(answer.ack().notSupported()).containsExactly(AckKind.SYSTEM);
    }

    @Test
    void aMessageThatIsRefusedWhileItIsReadIsLoggedWithItsId() throws Exception {
        relayTo(peer("").endpoint());
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        PrintStream errors = System.err;
        System.setErr(new PrintStream(log, true, StandardCharsets.UTF_8));
        try {
            post("sap", order().replace(">ExactlyOnce<", ">ExactlyOnceInOrder<"));
        } finally {
            System.setErr(errors);
        }

        assertThat(log.toString(StandardCharsets.UTF_8)).containsIgnoringCase("Refused the message " + id);
    }

    @Test
    void idsTooLongForSapBecomeStableShortOnesThatStayApart() throws Exception {
        Peer erp = peer("");
        relayTo(erp.endpoint());
        List<String> ends = List.of("", "1", "2", "1");

        for (String end : ends) {
            String queueId = "Q".repeat(16) + end;
            String conversation = "<x:ConversationId>" + "c".repeat(60) + end + "</x:ConversationId>";
            int before = erp.requests().size();
            post(
                    "sap",
                    message("SHOP", "ERP", "<a/>")
                            .replace("</x:MessageId>", "</x:MessageId>" + conversation)
                            .replace(
                                    "ExactlyOnce</x:QualityOfService>",
                                    "ExactlyOnceInOrder</x:QualityOfService><x:QueueId>" + queueId + "</x:QueueId>"));
            erp.envelopes(before + 1);
        }

        List<XiHeader> sent = erp.envelopes(4).stream().map(Envelope::header).toList();
        assertThat(sent.get(0).queueId()).contains("Q".repeat(16));
        assertThat(sent.get(0).conversationId()).contains("c".repeat(60));
        assertThat(sent).allSatisfy(header -> {
            assertThat(header.get(HeaderField.QUEUE_ID)).matches("[A-Z0-9]{16}");
            assertThat(header.get(HeaderField.CONVERSATION_ID)).hasSizeBetween(1, 60);
        });
        for (HeaderField field : List.of(HeaderField.QUEUE_ID, HeaderField.CONVERSATION_ID)) {
            assertThat(sent.subList(0, 3)).map(header -> header.get(field)).doesNotHaveDuplicates();
            assertThat(sent.get(3).get(field)).isEqualTo(sent.get(1).get(field));
        }
    }

    @Test
    void aSingleCopyKeepsItsIdUnlessItGoesBackToItsSender() throws Exception {
        Peer erp = peer("");
        relayTo(erp.endpoint());
        MessageId echo = MessageId.random();

        post("sap", order());
        post("sap", asking(message(echo, "SHOP", "SHOP", "<a/>"), "SystemAck"));

        assertThat(erp.envelopes(1).get(0).header().messageId()).isEqualTo(id);
        List<Envelope> atShop = shop.envelopes(2);
        assertThat(atShop.get(0).header().messageId())
                .isEqualTo(MessageId.derivedFrom(echo.normalized(), "SHOP", "urn:test", "Order"));
        assertThat(atShop.get(1).header().refToMessageId()).contains(echo);
    }

    @Test
    void aCopyForItsOwnSenderAlsoDiffersFromAnIdThatTheRouteSets() throws Exception {
        serve(
                "sap",
                "receivers: [{service: SHOP, endpoint: 'mock:shop'}]",
                routes -> routes.from("direct:in")
                        .to("xiheader:determine")
                        .setHeader(XiHeaderConstants.MESSAGE_ID, routes.constant(id.toString()))
                        .to("xiheader:deliver"));

        post("sap", message("SHOP", "SHOP", "<a/>"));

        XiHeader copy = XiHeaders.of(received("shop", 1).get(0));
        assertThat(copy.messageId()).isNotEqualTo(id);
    }

    @Test
    void theSystemErrorInASoapFaultIsStoredWithContextCodeAndText() throws Exception {
        component.getStore().setRetryFor(Duration.ofMillis(1));
        relayTo(peer(envelope("", """
                <s:Fault><faultcode>s:Server</faultcode><faultstring>Server Error</faultstring><detail>
                <e:SystemError xmlns:e="http://sap.com/xi/WebService/xi2.0">
                  <context>XIAdapter</context><code>ADAPTER.JAVA_EXCEPTION</code>
                  <text><![CDATA[The channel CC_Orders is stopped
                \tat com.example.Channel.send(Channel.java:7)]]></text>
                </e:SystemError></detail></s:Fault>""")).endpoint());

        post("sap", order());

        assertThat(stored(Status.FAILED, 1).get(0).error())
                .contains("XIAdapter ADAPTER.JAVA_EXCEPTION: The channel CC_Orders is stopped [kind: ");
    }

    private void relayTo(String erp) throws Exception {
        shop = peer("");
        serve("sap", """
                senders: [{service: SHOP, ackTo: SHOP}]
                receivers: [{service: SHOP, endpoint: "%s"}, {service: ERP, endpoint: "%s"}]
                """.formatted(shop.endpoint(), erp));
    }

    private String order() {
        return message(id, "SHOP", "ERP", "<a/>");
    }

    private int acknowledgmentsForShop() {
        return operator()
                .list(MessageFilter.builder().receiver("SHOP").build(), 10)
                .size();
    }

    private void assertNotSupported(AckKind... kinds) throws Exception {
        Envelope ack = shop.envelopes(1).get(0);
        assertThat(ack.header().refToMessageId()).contains(id);
        assertThat(ack.ack().status()).isEqualTo(Ack.Status.NOT_SUPPORTED);
        assertThat(ack.ack().notSupported()).containsExactlyInAnyOrder(kinds);
        assertThat(ack.error()).isNull();
    }
}
