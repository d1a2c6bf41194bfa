// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xi;

import static io.xiheader.internal.format.xi.Samples.ID;
import static io.xiheader.internal.format.xi.Samples.MAIN;
import static io.xiheader.internal.format.xi.Samples.MANIFEST;
import static io.xiheader.internal.format.xi.Samples.PAYLOAD;
import static io.xiheader.internal.format.xi.Samples.RELIABLE;
import static io.xiheader.internal.format.xi.Samples.TYPE;
import static io.xiheader.internal.format.xi.Samples.bare;
import static io.xiheader.internal.format.xi.Samples.envelope;
import static io.xiheader.internal.format.xi.Samples.multipart;
import static io.xiheader.internal.format.xi.Samples.order;
import static io.xiheader.internal.format.xi.Samples.part;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.xiheader.content.Part;
import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.ManifestEntry;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.format.xi.XiFormatException.Kind;
import io.xiheader.header.Address;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.Party;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.content.BulkInputStream;
import io.xiheader.internal.content.Spool;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class XiReaderTest {
    @TempDir
    Path folder;

    static Stream<String> savedForms() {
        String http = "POST /sap/xi/engine?type=entry HTTP/1.0\r\nContent-Length: 1\r\nSOAPACTION:\r\nContent-Type: ";
        return Stream.of(
                order(),
                "\uFEFF" + order(),
                "\r\n\r\n \r" + order(),
                order().stripTrailing(),
                order() + "an epilogue",
                "This is a message in MIME format.\r\n" + order(),
                http + TYPE + "\r\n\r\n" + order(),
                "\uFEFF\n" + http + TYPE.replace("; ", ";\n\t") + "\n\n" + order(),
                "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\ncontent-type:" + TYPE + "\r\n\r\n" + order(),
                order().replace("Content-ID: ", "content-id:"),
                order().replace("cid:doc@test", "CID:doc%40test"),
                order().replace("text/xml\r\n\r\n<Order", "multipart/related; boundary=x\r\n\r\n<Order"),
                order().replace(
                                "\r\n\r\n" + PAYLOAD,
                                "\r\nContent-Transfer-Encoding: BASE64\r\n\r\n"
                                        + Base64.getMimeEncoder().encodeToString(PAYLOAD.getBytes(UTF_8))));
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void everySavedFormGivesTheSameMessage(String data) throws IOException {
        assertThat(XiReader.looksLikeXi(data.getBytes(UTF_8))).isTrue();
        for (String type : Arrays.asList(TYPE, null, "application/octet-stream")) {
            XiMessage message = read(data, type);

            assertThat(message.envelope().header())
                    .isEqualTo(read(bare(), null).envelope().header());
            assertThat(message.documents().payload().toBytes()).asString(UTF_8).isEqualTo(PAYLOAD);
            assertThat(message.documents().attachments()).isEmpty();
        }
    }

    @Test
    void readsTheFields() throws IOException {
        XiHeader header = read(bare(), "text/xml").envelope().header();

        assertThat(header.messageId()).hasToString(ID);
        assertThat(header.get(HeaderField.VERSION_MINOR)).isEqualTo("1");
        assertThat(header.sender()).isEqualTo(new Address(new Party("012345678", "016", "DUNS"), "SHOP"));
        assertThat(header.receiver()).isEqualTo(Address.ofService("ERP"));
        assertThat(header.senderInterface()).isEqualTo(new InterfaceName("Order_Out", "urn:example:orders"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "UTF-16LE", "UTF-16BE", "ISO-8859-1", "windows-1252"})
    void readsAnyDeclaredEncoding(String encoding) throws IOException {
        String xml = bare().replace("SHOP", "M\u00dcLLER");
        byte[] declared = ("<?xml version='1.0' encoding='" + encoding + "'?>" + xml).getBytes(encoding);

        assertThat(senderOf(declared, null)).isEqualTo("M\u00dcLLER");
        assertThat(senderOf(xml.getBytes(encoding), "text/xml; charset=" + encoding))
                .isEqualTo("M\u00dcLLER");
    }

    @Test
    void aMultipartSavedAsUtf16IsRefusedAsSuch() {
        assertThatThrownBy(() -> senderOf(order().getBytes(UTF_16), null)).hasMessageContaining("saved as UTF-16");
    }

    @Test
    void blocksThatRepeatALongNamespaceAreRefused() {
        String xml = envelope(MAIN + "<n:a/>".repeat(5000), "")
                .replace("<s:Header>", "<s:Header xmlns:n='" + "u".repeat(50_000) + "'>");

        assertThat(refusal(xml, null).kind()).isEqualTo(Kind.TOO_LARGE);
    }

    @Test
    void findsTheEnvelopeByStartAndKeepsUnlistedParts() throws IOException {
        XiMessage message = read(
                multipart(part("extra", "x"), part("doc@test", PAYLOAD), part("root@test", envelope(MAIN, MANIFEST))),
                TYPE);

        assertThat(message.documents().main().name()).isEqualTo("MainDocument");
        assertThat(message.documents().attachments()).extracting(Part::name).containsExactly("extra");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 4093, 70_000})
    void payloadBytesAreExactWhereverReadsEnd(int step) throws IOException {
        List<String> endings = List.of("", "\r\n", "\r", "\n", "\r\n--LIN", "x--LINE--\r\n", "\r\n--LINEAR\r\n.");
        for (int size = 0; size < 50; size++) {
            for (int base : new int[] {0, 3000, 15_300, 31_700}) {
                String payload = "x".repeat(base + size * 7) + endings.get(size % endings.size());
                byte[] data = order().replace(PAYLOAD, payload).getBytes(UTF_8);
                InputStream slow = new ByteArrayInputStream(data) {
                    @Override
                    public synchronized int read(byte[] into, int offset, int length) {
                        return super.read(into, offset, Math.min(length, step));
                    }
                };

                assertThat(XiReader.DEFAULT
                                .read(slow, TYPE, new Spool(folder))
                                .documents()
                                .payload()
                                .toBytes())
                        .isEqualTo(payload.getBytes(UTF_8));
            }
        }
    }

    @Test
    void aMessageThatIsCutOffAnywhereIsRefused() {
        String whole = order().stripTrailing();
        for (int length = 0; length < whole.length(); length++) {
            assertThat(refusal(whole.substring(0, length), TYPE))
                    .as("%d bytes", length)
                    .isNotNull();
        }
        assertThat(refusal(whole.substring(0, whole.length() - 20), TYPE))
                .hasMessage("The message is cut off in MIME part 2: the closing line '--LINE--' is missing");
    }

    static Stream<Arguments> badInput() {
        return Stream.of(
                Arguments.of("", Kind.NOT_XI, "empty"),
                Arguments.of("{\"order\": 1}", Kind.NOT_XI, "starts with '{\"order\""),
                Arguments.of(order().replace("\r\n", "\r"), Kind.MALFORMED, "LF or CRLF"),
                Arguments.of("<Order/>", Kind.NOT_XI, "root element is Order"),
                Arguments.of("<!DOCTYPE html><html/>", Kind.NOT_XI, "HTML page"),
                Arguments.of(envelope("", "<Order/>"), Kind.NOT_XI, "plain SOAP"),
                Arguments.of(envelope("", ""), Kind.NOT_XI, "no Main"),
                Arguments.of(envelope(MAIN, MANIFEST), Kind.MISSING_PART, "'MainDocument'"),
                Arguments.of(order().replace("<doc@test>", "<other>"), Kind.MISSING_PART, "'doc@test'"),
                Arguments.of(bare().replace("ExactlyOnce", "Twice"), Kind.INVALID_HEADER, "line 1, column"),
                Arguments.of(bare().replace("ExactlyOnce", "Twice"), Kind.INVALID_HEADER, "'Twice'; expected one of"),
                Arguments.of(bare().replace("ExactlyOnce", "ExactlyOnceInOrder"), Kind.INVALID_HEADER, "QueueId"),
                Arguments.of(bare().replace(ID, "4711"), Kind.INVALID_HEADER, "MessageId is '4711'"),
                Arguments.of(bare().replace(ID, ""), Kind.INVALID_HEADER, "no Main/MessageId"),
                Arguments.of(bare().replace("x:Receiver", "x:Sender"), Kind.INVALID_HEADER, "Service is given twice"),
                Arguments.of("<!DOCTYPE a [<!ENTITY e 'x'>]>" + bare(), Kind.DOCTYPE, "DOCTYPE"),
                Arguments.of("<!DOCTYPE a SYSTEM 'absent.dtd'>" + bare(), Kind.DOCTYPE, "DOCTYPE"),
                Arguments.of(bare().replace("SHOP", "A & B"), Kind.MALFORMED, "line 4"),
                Arguments.of(bare() + bare(), Kind.MALFORMED, "multiple roots"),
                Arguments.of(bare().substring(0, 300), Kind.TRUNCATED, "cut off"),
                Arguments.of(envelope("<a>".repeat(200) + "</a>".repeat(200), ""), Kind.MALFORMED, "Depth limit (100)"),
                Arguments.of(
                        order().replace("--LINE--", "--LINE\r\n" + part("doc@test", "") + "\r\n--LINE--"),
                        Kind.MALFORMED,
                        "Two MIME parts"),
                Arguments.of(
                        "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n3e8\r\n" + order(),
                        Kind.MALFORMED,
                        "chunked"),
                Arguments.of(envelope(MAIN + MAIN, ""), Kind.BULK, "packaging off"),
                Arguments.of(envelope(MAIN + "<x:BulkHeader/>", ""), Kind.BULK, "BulkHeader"),
                Arguments.of(
                        multipart(part("root@test", bare()), part("inner", bare())), Kind.BULK, "further envelopes"));
    }

    @ParameterizedTest
    @MethodSource("badInput")
    void badInputNamesItsCause(String data, Kind kind, String cause) {
        XiFormatException refusal = refusal(data, null);

        assertThat(refusal).hasMessageContaining(cause);
        assertThat(refusal.kind()).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource({"1000,9,9000000,maxEnvelopeSize", "9000,1,9000000,maxParts", "9000,9,50000,maxMessageSize"})
    void endlessInputIsRefusedAtTheLimit(int envelopeSize, int parts, long size, String option) {
        String start = multipart(
                part("root@test", envelope(MAIN + "<pad>" + "x".repeat(500) + "</pad>", "")),
                part("a", ""),
                part("b", "START"));
        InputStream endless = new SequenceInputStream(
                new ByteArrayInputStream(
                        start.substring(0, start.indexOf("START")).getBytes(UTF_8)),
                new BulkInputStream() {
                    @Override
                    protected int readSome(byte[] into, int offset, int length) {
                        Arrays.fill(into, offset, offset + length, (byte) 'x');
                        return length;
                    }
                });

        assertThatThrownBy(() ->
                        new XiReader(new XiLimits(envelopeSize, parts, size)).read(endless, TYPE, new Spool(folder)))
                .isInstanceOf(XiFormatException.class)
                .hasMessageContaining(option);
    }

    @Test
    void anEnvelopeWithoutItsDocumentsCanBeInspected() throws IOException {
        assertThat(inspect(envelope(MAIN, MANIFEST)).absentDocuments())
                .extracting(ManifestEntry::name)
                .containsExactly("MainDocument");
    }

    @Test
    void pastedBlocksCanBeInspectedButNotProcessed() throws IOException {
        String declaration =
                "  <?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\" ?>\n- <!-- Inbound Message -->\n";
        String pasted = (declaration + "- " + MAIN.replace("SHOP", "M\u00dcLLER") + declaration + "- " + RELIABLE
                        + "\n- <x:Error><x:Code area=\"RCVR\">NONE</x:Code>\n<x:P2>b</x:P2></x:Error>")
                .replace("<x:", "<SAP:")
                .replace("</x:", "</SAP:")
                .replace(" s:", " SOAP:");

        Envelope envelope = inspect(pasted).envelope();

        assertThat(envelope.header().sender().service()).isEqualTo("M\u00dcLLER");
        assertThat(envelope.header().get(HeaderField.QUALITY_OF_SERVICE)).isEqualTo("ExactlyOnce");
        assertThat(envelope.error().parameters()).containsExactly("", "b");
        assertThat(inspect("- " + bare().replace("\n", "\n- "))
                        .envelope()
                        .header()
                        .messageId())
                .hasToString(ID);
        assertThat(refusal(pasted, null)).isNotNull();
    }

    @Test
    void unknownBlocksAreKeptWithTheirNamespaces() throws IOException {
        String block = "<x:Passport s:actor='a'><x:Hash>1 &amp; 2</x:Hash><plain/></x:Passport>";

        assertThat(read(envelope(MAIN + block + block, ""), null).envelope().otherBlocks())
                .hasSize(2)
                .allSatisfy(kept -> assertThat(kept)
                        .contains(
                                "xmlns:x=\"" + XiXml.XI,
                                "xmlns:s=\"" + XiXml.SOAP,
                                "<x:Hash>1 &amp; 2</x:Hash><plain/>"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "<Order/>",
                "text",
                "<Order ns='http://sap.com/xi/XI/Message/30'/>",
                "<Log><Envelope xmlns='http://sap.com/xi/XI/Message/30'/></Log>",
                "<Envelope xmlns='http://schemas.xmlsoap.org/soap/envelope/'/>"
            })
    void otherDataDoesNotLookLikeXi(String data) {
        assertThat(XiReader.looksLikeXi(data.getBytes(UTF_8))).isFalse();
    }

    private String senderOf(byte[] data, String type) throws IOException {
        return XiReader.DEFAULT
                .read(data, type, new Spool(folder))
                .envelope()
                .header()
                .sender()
                .service();
    }

    private XiMessage read(String data, String type) throws IOException {
        return XiReader.DEFAULT.read(new ByteArrayInputStream(data.getBytes(UTF_8)), type, new Spool(folder));
    }

    private XiMessage inspect(String data) throws IOException {
        return XiReader.DEFAULT.inspect(new ByteArrayInputStream(data.getBytes(UTF_8)), null, new Spool(folder));
    }

    private XiFormatException refusal(String data, String type) {
        return catchThrowableOfType(XiFormatException.class, () -> read(data, type));
    }
}
