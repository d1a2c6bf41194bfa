// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.jobs;

import io.xiheader.header.HeaderField;
import io.xiheader.internal.benchmarks.fixture.RunningRoutes;
import jakarta.xml.bind.JAXBContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.camel.Message;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.converter.jaxb.JaxbDataFormat;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.support.builder.Namespaces;

/** Puts the 24 fields of an envelope's header into exchange headers. */
public final class HeaderJob implements ShortJob {
    private static final String MAIN = "/s:Envelope/s:Header/x:Main/";
    private static final String RELIABLE = "/s:Envelope/s:Header/x:ReliableMessaging/";

    private static final List<Field> FIELDS = List.of(
            new Field(HeaderField.VERSION_MAJOR, MAIN + "@versionMajor", "3"),
            new Field(HeaderField.VERSION_MINOR, MAIN + "@versionMinor", "1"),
            new Field(HeaderField.MESSAGE_CLASS, MAIN + "x:MessageClass", "ApplicationMessage"),
            new Field(HeaderField.PROCESSING_MODE, MAIN + "x:ProcessingMode", "asynchronous"),
            new Field(HeaderField.MESSAGE_ID, MAIN + "x:MessageId", "5f0c6a52-7d1e-4b83-9a46-2c8e0b7d4711"),
            new Field(HeaderField.REF_TO_MESSAGE_ID, MAIN + "x:RefToMessageId", "0b9d1c44-21aa-4f07-8c35-6e1f0a2b0815"),
            new Field(HeaderField.CONVERSATION_ID, MAIN + "x:ConversationId", "ORDER_4711"),
            new Field(HeaderField.TIME_SENT, MAIN + "x:TimeSent", "2026-03-02T08:15:00Z"),
            new Field(HeaderField.SENDER_PARTY, MAIN + "x:Sender/x:Party", "012345678"),
            new Field(HeaderField.SENDER_PARTY_AGENCY, MAIN + "x:Sender/x:Party/@agency", "016"),
            new Field(HeaderField.SENDER_PARTY_SCHEME, MAIN + "x:Sender/x:Party/@scheme", "DUNS"),
            new Field(HeaderField.SENDER_SERVICE, MAIN + "x:Sender/x:Service", "SHOP"),
            new Field(HeaderField.RECEIVER_PARTY, MAIN + "x:Receiver/x:Party", "4012345000009"),
            new Field(HeaderField.RECEIVER_PARTY_AGENCY, MAIN + "x:Receiver/x:Party/@agency", "009"),
            new Field(HeaderField.RECEIVER_PARTY_SCHEME, MAIN + "x:Receiver/x:Party/@scheme", "GLN"),
            new Field(HeaderField.RECEIVER_SERVICE, MAIN + "x:Receiver/x:Service", "WAREHOUSE"),
            new Field(HeaderField.INTERFACE, MAIN + "x:Interface", "Order_Out"),
            new Field(HeaderField.INTERFACE_NAMESPACE, MAIN + "x:Interface/@namespace", "urn:example:orders"),
            new Field(HeaderField.QUALITY_OF_SERVICE, RELIABLE + "x:QualityOfService", "ExactlyOnceInOrder"),
            new Field(HeaderField.QUEUE_ID, RELIABLE + "x:QueueId", "ORDERS_DE"),
            new Field(HeaderField.SYSTEM_ACK_REQUESTED, RELIABLE + "@SystemAckRequested", "false"),
            new Field(HeaderField.SYSTEM_ERROR_ACK_REQUESTED, RELIABLE + "@SystemErrorAckRequested", "true"),
            new Field(HeaderField.APPLICATION_ACK_REQUESTED, RELIABLE + "@ApplicationAckRequested", "false"),
            new Field(HeaderField.APPLICATION_ERROR_ACK_REQUESTED, RELIABLE + "@ApplicationErrorAckRequested", "true"));

    private final byte[] envelope;

    public HeaderJob() {
        try (InputStream in = HeaderJob.class.getResourceAsStream("envelope.xml")) {
            envelope = in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void ours(RouteBuilder routes) {
        routes.from(RunningRoutes.IN).to("xiheader:read");
    }

    /** Camel gives JAXB the best StAX parser on the class path, which is the Woodstox that we use too. */
    static void jaxb(RouteBuilder routes) throws Exception {
        routes.from(RunningRoutes.IN)
                .unmarshal(new JaxbDataFormat(JAXBContext.newInstance(BoundEnvelope.class)))
                .process(exchange ->
                        exchange.getMessage().getBody(BoundEnvelope.class).putOn(exchange.getMessage()));
    }

    static void xpath(RouteBuilder routes) {
        Namespaces namespaces = new Namespaces("s", BoundEnvelope.SOAP).add("x", BoundEnvelope.XI);
        RouteDefinition route = routes.from(RunningRoutes.IN);
        for (Field field : FIELDS) {
            route.setHeader(field.field.camelHeader()).xpath(field.path, String.class, namespaces);
        }
    }

    @Override
    public int inputs() {
        return 1;
    }

    @Override
    public void fill(Message message, int input) {
        message.setBody(envelope);
    }

    @Override
    public Object expected(int input) {
        return FIELDS.stream().map(Field::value).toList();
    }

    @Override
    public Object answer(Message message) {
        return FIELDS.stream()
                .map(field -> message.getHeader(field.field.camelHeader()))
                .toList();
    }

    private record Field(HeaderField field, String path, String value) {}
}
