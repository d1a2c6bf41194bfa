// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.format.xi.Ack;
import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.Hop;
import io.xiheader.format.xi.XiError;
import io.xiheader.header.AckKind;
import io.xiheader.header.Address;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.Party;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.content.Spool;
import jakarta.xml.soap.AttachmentPart;
import jakarta.xml.soap.MessageFactory;
import jakarta.xml.soap.MimeHeaders;
import jakarta.xml.soap.SOAPMessage;
import java.io.IOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;

class XiWriterTest {
    private static final XiHeader HEADER = XiHeader.builder()
            .sender(Address.ofService("SHOP"))
            .senderInterface(new InterfaceName("Order_Out", "urn:o"))
            .build()
            .completed();
    private static final Part MAIN = Part.of("MainDocument", "application/xml", Content.of("<a/>".getBytes(UTF_8)));

    @Property(seed = "20250131", tries = 300)
    void whatIsWrittenIsReadBack(@ForAll("envelopes") Envelope envelope, @ForAll("documents") Documents documents)
            throws IOException {
        WireMessage wire = XiWriter.write(new XiMessage(envelope, documents));
        byte[] bytes = wire.content().toBytes();

        XiMessage read = XiReader.DEFAULT.read(bytes, wire.contentType(), new Spool());

        assertThat(wire.content().size()).isEqualTo(bytes.length);
        assertThat(read.envelope())
                .usingRecursiveComparison()
                .ignoringFields("manifest")
                .isEqualTo(envelope);
        assertThat(read.documents().main() == null).isEqualTo(documents.main() == null);
        assertThat(read.documents().all()).hasSameSizeAs(documents.all());
        for (int i = 0; i < documents.all().size(); i++) {
            Part expected = documents.all().get(i);
            Part actual = read.documents().all().get(i);
            assertThat(actual.withContent(expected.content())).isEqualTo(expected);
            assertThat(actual.content().toBytes()).isEqualTo(expected.content().toBytes());
        }
    }

    @Provide
    Arbitrary<Envelope> envelopes() {
        Arbitrary<String> values = Arbitraries.strings()
                .withChars("a <&>\"'\t\r\n]\u00e4\u0085\u2028")
                .ofMaxLength(8);
        return Combinators.combine(
                        names().list().ofSize(14),
                        Arbitraries.of(QualityOfService.class),
                        Arbitraries.of(AckKind.class).set(),
                        Arbitraries.maps(names(), values).ofMaxSize(3),
                        Arbitraries.of(Ack.Status.class),
                        Arbitraries.longs())
                .as((name, quality, acks, records, status, bits) -> {
                    MessageId id = MessageId.of(new UUID(bits, ~bits));
                    XiHeader.Builder header = XiHeader.builder()
                            .messageId(id)
                            .refToMessageId(id)
                            .conversationId(name.get(0))
                            .qualityOfService(quality)
                            .queueId(quality == QualityOfService.EXACTLY_ONCE_IN_ORDER ? name.get(1) : "")
                            .sender(new Address(new Party(name.get(2), name.get(3), name.get(4)), name.get(5)))
                            .receiver(new Address(Party.named(name.get(6)), name.get(7)))
                            .senderInterface(new InterfaceName(name.get(8), name.get(9)));
                    acks.forEach(kind -> header.request(kind, bits % 2 == 0));
                    Map<String, String> dynamic = new LinkedHashMap<>();
                    records.forEach((key, value) -> dynamic.put("urn:" + key + "^" + key, value));
                    header.dynamicConfiguration(DynamicConfiguration.of(dynamic));
                    return Envelope.of(header.build().completed())
                            .withAck(new Ack(status, Ack.TRANSIENT, bits > 0, acks))
                            .withError(XiError.application(new InterfaceName(name.get(10), name.get(11)), name.get(12)))
                            .withHops(List.of(Hop.of(name.get(13), id, Instant.EPOCH)))
                            .withOtherBlocks(
                                    List.of("<Own xmlns=\"urn:own\" n=\"" + bits + "\"><a>1 &lt; 2</a></Own>"));
                });
    }

    @Provide
    Arbitrary<Documents> documents() {
        Arbitrary<byte[]> bytes = Arbitraries.of((byte) '\r', (byte) '\n', (byte) '-', (byte) 0, (byte) 0xFF)
                .array(byte[].class)
                .ofMaxSize(9);
        Arbitrary<Part> parts = Combinators.combine(names(), names(), bytes)
                .as((name, id, content) -> new Part(
                        name, "text/plain; charset=x", name, id.replaceAll("[<>]", "%41"), Content.of(content)));
        return Combinators.combine(
                        parts.list().ofMaxSize(4).uniqueElements(Part::contentId), Arbitraries.of(true, false))
                .as((all, hasMain) -> hasMain && !all.isEmpty()
                        ? new Documents(all.get(0), all.subList(1, all.size()))
                        : new Documents(null, all));
    }

    private static Arbitrary<String> names() {
        return Arbitraries.strings()
                .withChars("aZ0 <&>\"'/%+\u00e4\u0416\u4e2d")
                .ofMaxLength(8)
                .map(text -> "n" + text + "\uD83D\uDE00");
    }

    @Test
    void anotherSoapStackReadsWhatIsWritten() throws Exception {
        byte[] scan = {0, '\r', '\n', (byte) 0xFF};
        XiHeader copy = HEADER.toBuilder()
                .receiverInterface(new InterfaceName("Order_In", "urn:erp"))
                .build();

        SOAPMessage soap =
                saaj(XiMessage.of(copy, new Documents(MAIN, List.of(Part.of("scan.pdf", "", Content.of(scan))))));

        Element name = (Element) soap.getSOAPHeader()
                .getElementsByTagNameNS(XiXml.XI, "Interface")
                .item(0);
        assertThat(name.getAttribute("namespace") + "^" + name.getTextContent()).isEqualTo("urn:erp^Order_In");
        Element entry = (Element)
                soap.getSOAPBody().getElementsByTagNameNS(XiXml.XI, "Payload").item(1);
        AttachmentPart part = soap.getAttachment(reference(soap, entry.getAttributeNS(XiXml.XLINK, "href")));
        assertThat(part.getRawContentBytes()).isEqualTo(scan);
        assertThat(soap.countAttachments()).isEqualTo(2);
    }

    @Test
    void anotherSoapStackReadsAFault() throws Exception {
        SOAPMessage soap =
                saaj(XiMessage.of(Envelope.fault("Client", XiError.of("XIProtocol", "PARSING", "GENERAL", "a < \0"))));

        assertThat(soap.getSOAPBody().getFault().getFaultCodeAsQName()).hasToString("{" + XiXml.SOAP + "}Client");
        assertThat(soap.getSOAPBody().getFault().getFaultString()).isEqualTo("a < ?");
        assertThat(soap.getSOAPBody().getFault().getDetail().getTextContent()).contains("GENERAL");
    }

    @Test
    void aKeptBlockCannotPlantHeaderFields() throws IOException {
        String planted = "<Main xmlns='" + XiXml.XI + "'><ConversationId>x</ConversationId></Main>";

        WireMessage wire = XiWriter.write(XiMessage.of(Envelope.of(HEADER).withOtherBlocks(List.of(planted))));

        assertThat(XiReader.DEFAULT
                        .read(wire.content().open(), null, new Spool())
                        .envelope()
                        .header())
                .isEqualTo(HEADER);
    }

    @Test
    void textThatTheWireCannotCarryIsRefused() {
        Part injected = Part.of("a", "text/xml\r\nContent-ID: <b>", Content.EMPTY);
        XiHeader binary = HEADER.toBuilder()
                .dynamicConfiguration(DynamicConfiguration.EMPTY.with("n", "k", "\0"))
                .build();

        assertThatThrownBy(() -> XiWriter.write(XiMessage.of(HEADER, Documents.of(injected))))
                .hasMessageContaining("on one line");
        assertThatThrownBy(() -> XiWriter.write(XiMessage.of(binary, Documents.NONE)))
                .hasMessageContaining("XML cannot hold");
    }

    private static jakarta.xml.soap.SOAPElement reference(SOAPMessage soap, String href) throws Exception {
        jakarta.xml.soap.SOAPElement element = soap.getSOAPBody().addChildElement("reference");
        element.setAttribute("href", href);
        return element;
    }

    private static SOAPMessage saaj(XiMessage message) throws Exception {
        WireMessage wire = XiWriter.write(message);
        MimeHeaders headers = new MimeHeaders();
        headers.addHeader("Content-Type", wire.contentType());
        return MessageFactory.newInstance()
                .createMessage(headers, wire.content().open());
    }
}
