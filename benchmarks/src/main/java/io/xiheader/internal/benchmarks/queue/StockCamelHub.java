// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.queue;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.internal.benchmarks.fixture.RunningRoutes;
import io.xiheader.internal.benchmarks.fixture.SampleOrders;
import io.xiheader.internal.benchmarks.jobs.BoundEnvelope;
import jakarta.xml.bind.JAXBContext;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.UUID;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePattern;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.attachment.AttachmentMessage;
import org.apache.camel.builder.PredicateBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpServer;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpServerConfiguration;
import org.apache.camel.converter.jaxb.JaxbDataFormat;
import org.apache.camel.support.builder.Namespaces;

/**
 * The same job with Camel's own means: platform-http on Vert.x, camel-mail's multipart format, camel-jaxb, {@code
 * choice()} and the broker's fastest set-up. It checks no header field, has no limits, and knows no repeats.
 */
final class StockCamelHub implements HubUnderTest {
    private static final String ID = XiHeaderConstants.MESSAGE_ID;
    private static final String ID_PROPERTY = "XiMessageId"; // camel-jms sends no header whose name starts with Camel
    private static final String ACKNOWLEDGMENT = """
            <s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/" xmlns:x="http://sap.com/xi/XI/Message/30">\
            <s:Header><x:Main versionMajor="3" versionMinor="0" s:mustUnderstand="1">\
            <x:MessageClass>SystemAck</x:MessageClass><x:ProcessingMode>synchronous</x:ProcessingMode>\
            <x:MessageId>%s</x:MessageId><x:RefToMessageId>%s</x:RefToMessageId><x:TimeSent>%s</x:TimeSent></x:Main>\
            <x:Ack s:mustUnderstand="1"><x:Status>OK</x:Status></x:Ack></s:Header><s:Body/></s:Envelope>""";

    private final ActiveMqBroker broker;
    private final VertxPlatformHttpServer server;
    private final RunningRoutes routes;

    StockCamelHub(Path folder, String password, Processor receiver) throws Exception {
        // Or Jakarta Mail would search the class path for it several times for each message.
        System.setProperty("jakarta.mail.util.StreamProvider", "org.eclipse.angus.mail.util.MailStreamProvider");
        broker = new ActiveMqBroker(folder.resolve("activemq"));
        VertxPlatformHttpServerConfiguration address = new VertxPlatformHttpServerConfiguration();
        address.setBindHost("127.0.0.1");
        address.setBindPort(0);
        server = new VertxPlatformHttpServer(address);
        routes = new RunningRoutes(builder -> {
            builder.getContext().addService(server);
            broker.addTo(builder.getContext());
            accept(builder, WholePath.authorization(password));
            builder.from(ActiveMqBroker.CLIENT_ACKNOWLEDGE)
                    .setHeader(ID, builder.header(ID_PROPERTY))
                    .to(RunningRoutes.IN);
            builder.from(RunningRoutes.IN).process(receiver);
        });
    }

    private static void accept(RouteBuilder routes, String authorization) throws Exception {
        Namespaces orders = new Namespaces("o", SampleOrders.NAMESPACE);
        routes.from("platform-http:" + PATH)
                .validate(routes.header("Authorization").isEqualTo(authorization))
                .unmarshal()
                .mimeMultipart()
                .removeHeaders("*")
                .unmarshal(new JaxbDataFormat(JAXBContext.newInstance(BoundEnvelope.class)))
                .process(StockCamelHub::unpack)
                .choice()
                .when(PredicateBuilder.and(
                        routes.header(XiHeaderConstants.SENDER_SERVICE).isEqualTo("SHOP"),
                        routes.header(XiHeaderConstants.INTERFACE).isEqualTo("Order_Out"),
                        routes.xpath("/o:Order/o:Summary/o:Payment = 'invoice'", orders)))
                .setHeader(ID_PROPERTY, routes.header(ID))
                .setHeader(Ledger.PRIORITY, routes.constant(8))
                .to(ExchangePattern.InOnly, ActiveMqBroker.SEND)
                .end()
                .process(StockCamelHub::acknowledge);
    }

    private static void unpack(Exchange exchange) throws IOException {
        AttachmentMessage message = exchange.getMessage(AttachmentMessage.class);
        message.getBody(BoundEnvelope.class).putOn(message);
        try (InputStream payload =
                message.getAttachments().values().iterator().next().getInputStream()) {
            message.setBody(payload.readAllBytes());
        }
        message.clearAttachments();
    }

    private static void acknowledge(Exchange exchange) {
        Message message = exchange.getMessage();
        message.setBody(ACKNOWLEDGMENT
                .formatted(UUID.randomUUID(), message.getHeader(ID), Instant.now())
                .getBytes(StandardCharsets.UTF_8));
        message.removeHeaders("*");
        message.setHeader(Exchange.CONTENT_TYPE, "text/xml");
    }

    @Override
    public int port() {
        return server.getPort();
    }

    @Override
    public long completed() {
        return broker.completed();
    }

    @Override
    public void close() {
        routes.close();
        broker.close();
    }
}
