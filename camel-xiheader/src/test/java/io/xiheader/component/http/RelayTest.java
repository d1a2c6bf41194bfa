// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import static io.xiheader.format.xi.Samples.envelope;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.format.xi.Envelope;
import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.queue.Status;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What two XI systems, SHOP and ERP, see of each other through the server. */
class RelayTest extends Landscape {
    private final MessageId id = MessageId.random();
    private Peer shop;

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
                .endsWith("XIAdapter ADAPTER.JAVA_EXCEPTION: The channel CC_Orders is stopped");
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
}
