// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.form;

import static io.xiheader.internal.format.xi.Samples.MAIN;
import static io.xiheader.internal.format.xi.Samples.MANIFEST;
import static io.xiheader.internal.format.xi.Samples.PAYLOAD;
import static io.xiheader.internal.format.xi.Samples.RELIABLE;
import static io.xiheader.internal.format.xi.Samples.bare;
import static io.xiheader.internal.format.xi.Samples.envelope;
import static io.xiheader.internal.format.xi.Samples.multipart;
import static io.xiheader.internal.format.xi.Samples.order;
import static io.xiheader.internal.format.xi.Samples.part;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.format.xi.Envelope;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.format.xi.XiReader;
import io.xiheader.internal.message.XiDocuments;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.attachment.AttachmentMessage;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.jms.JmsBinding;
import org.apache.camel.component.jms.JmsMessage;
import org.apache.camel.component.mock.MockEndpoint;
import org.apache.camel.support.DefaultExchange;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class XiFormTest extends CamelTestSupport {
    @Override
    protected RouteBuilder createRouteBuilder() {
        return new RouteBuilder() {
            @Override
            public void configure() {
                from("direct:again").to("xiheader:read?format=xi").to("xiheader:write?format=xi");
                from("direct:each")
                        .to("xiheader:write?format=xi")
                        .split(body())
                        .to("xiheader:read?format=xi")
                        .to("mock:each");
            }
        };
    }

    @ParameterizedTest
    @ValueSource(strings = {"xi", "auto"})
    void readsTextBytesAndStreams(String format) {
        byte[] bytes = order().getBytes(UTF_8);
        for (Object body : List.of(order(), bytes, new ByteArrayInputStream(bytes))) {
            Message message = send("xiheader:read?format=" + format, body, Map.of());

            assertThat(message.getHeader(XiHeaderConstants.SENDER_SERVICE)).isEqualTo("SHOP");
            assertThat(message.getHeader(Exchange.CONTENT_TYPE)).isEqualTo("text/xml");
            assertThat(message.getBody(String.class)).isEqualTo(PAYLOAD);
        }
    }

    @Test
    void textIsNotDecodedAgainByTheCharsetOfItsType() {
        Message message = send(
                "xiheader:read?format=xi",
                bare().replace("SHOP", "M\u00dcLLER"),
                Map.of(Exchange.CONTENT_TYPE, "text/xml; charset=ISO-8859-1"));

        assertThat(message.getHeader(XiHeaderConstants.SENDER_SERVICE)).isEqualTo("M\u00dcLLER");
    }

    @Test
    void hopsUnknownBlocksAndLargeAttachmentsSurviveAReadAndAWrite() throws IOException {
        String blocks =
                "<x:Passport><x:Id>7</x:Id></x:Passport><x:HopList><x:Hop wasRead='true'><x:Engine type='BS'>ERP</x:Engine></x:Hop></x:HopList>";
        String original = multipart(
                part("root@test", envelope(MAIN + RELIABLE + blocks, MANIFEST)),
                part("doc@test", PAYLOAD),
                part("scan", "x".repeat(2 << 20)));
        Envelope before = XiReader.DEFAULT
                .read(envelope(MAIN + RELIABLE + blocks, "").getBytes(UTF_8), null, new Spool())
                .envelope();
        AtomicReference<byte[]> written = new AtomicReference<>();

        Message message = send(
                "direct:again",
                original,
                Map.of(),
                done -> written.set(done.getMessage().getBody(byte[].class)));

        try (Spool spool = new Spool()) {
            XiMessage after =
                    XiReader.DEFAULT.read(written.get(), message.getHeader(Exchange.CONTENT_TYPE, String.class), spool);
            assertThat(after.envelope())
                    .usingRecursiveComparison()
                    .ignoringFields("manifest")
                    .isEqualTo(before);
            assertThat(after.documents().attachments().get(0).content().size()).isEqualTo(2 << 20);
        }
        assertThat(message.getExchange().getMessage(AttachmentMessage.class).hasAttachments())
                .isFalse();
    }

    @Test
    void attachmentsReadFromJmsSurviveACopyOfTheExchange() throws Exception {
        Exchange exchange = new DefaultExchange(context);
        exchange.setMessage(new JmsMessage(exchange, null, null, new JmsBinding()));
        exchange.getMessage().setBody(multipart(part("root@test", bare()), part("scan", "x")));

        template.send("xiheader:read?format=xi", exchange);

        assertThat(XiDocuments.attachments(exchange.copy().getMessage())).hasSize(1);
    }

    @Test
    void anErrorAcknowledgmentIsWrittenFromItsHeadersAndReadBack() {
        Map<String, String> error =
                Map.of("Category", "XIServer", "area", "A", "Code", "C", "P2", "two", "Stack", "text");
        byte[] wire = send(
                        "xiheader:write?format=xi",
                        null,
                        Map.of(XiHeaderConstants.MESSAGE_CLASS, "SystemError", XiHeaderConstants.ERROR, error))
                .getBody(byte[].class);

        Message read = send("xiheader:read?format=xi", wire, Map.of());

        assertThat(read.getHeader(XiHeaderConstants.ERROR)).isEqualTo(error);
        assertThat(read.getHeader(XiHeaderConstants.ACK_STATUS)).isEqualTo("Error");
    }

    @Test
    void severalReceiversMakeAListOfMessagesToSplit() {
        MockEndpoint each = getMockEndpoint("mock:each");

        send("direct:each", PAYLOAD, Map.of(XiHeaderConstants.MESSAGE_RECEIVERS, "A,B"));

        List<Message> messages =
                each.getReceivedExchanges().stream().map(Exchange::getMessage).toList();
        assertThat(messages)
                .extracting(message -> message.getHeader(XiHeaderConstants.RECEIVER_SERVICE))
                .containsExactly("A", "B");
        assertThat(messages)
                .extracting(message -> message.getHeader(XiHeaderConstants.MESSAGE_ID))
                .doesNotHaveDuplicates();
        assertThat(messages)
                .extracting(message -> message.getBody(String.class))
                .containsOnly(PAYLOAD);
    }

    private Message send(String uri, Object body, Map<String, Object> headers) {
        return send(uri, body, headers, done -> {});
    }

    private Message send(String uri, Object body, Map<String, Object> headers, Consumer<Exchange> beforeCleanUp) {
        Exchange exchange = template.send(uri, sent -> {
            sent.getMessage().setBody(body);
            headers.forEach(sent.getMessage()::setHeader);
            sent.getExchangeExtension().addOnCompletion(new org.apache.camel.support.SynchronizationAdapter() {
                @Override
                public void onDone(Exchange done) {
                    beforeCleanUp.accept(done);
                }
            });
        });
        assertThat(exchange.getException()).isNull();
        return exchange.getMessage();
    }
}
