// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.hdr;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.content.Content;
import io.xiheader.header.Address;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class HdrReaderTest {
    private static final String CLEAN = "<Header><Priority>3</Priority><Delay>10</Delay><Expiration>30</Expiration>"
            + "<Correlation>Müller &amp; Co</Correlation><ExceptionQueue>ERRORS</ExceptionQueue><Sender>SHOP</Sender>"
            + "<EnqueueTime>2025-01-31 08:00:00</EnqueueTime><Recipients>A,ACME/B</Recipients></Header>";

    private static Optional<HdrMessage> read(String data) throws IOException {
        return HdrReader.read(Content.of(data.getBytes(UTF_8)));
    }

    private static String payloadOf(String data) throws IOException {
        return new String(read(data).orElseThrow().payload().content().toBytes(), UTF_8);
    }

    @Test
    void blockGivesSenderConversationAndReceivers() throws IOException {
        HdrMessage message = read(CLEAN + "x").orElseThrow();

        assertThat(message.header().sender()).isEqualTo(Address.ofService("SHOP"));
        assertThat(message.header().conversationId()).contains("Müller & Co");
        assertThat(message.header().receivers()).containsExactly(Address.parse("A"), Address.parse("ACME/B"));
        assertThat(message.header().timeSent()).isEmpty();
        assertThat(message.values().priority()).contains(3);
        assertThat(message.values().exceptionQueue()).contains("ERRORS");
    }

    @Test
    void expirationStartsWhenTheDelayEnds() throws IOException {
        assertThat(read(CLEAN).orElseThrow().values().expiry(Instant.EPOCH)).contains(Instant.ofEpochSecond(40));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-1", "0", "NONE", ""})
    void theseExpirationsMeanNever(String text) {
        assertThat(HdrValues.EMPTY.with(HdrElement.EXPIRATION, text).expiry(Instant.EPOCH))
                .isEmpty();
    }

    static Stream<String> sameBlocks() {
        return Stream.of(
                "\uFEFF" + CLEAN,
                "\r\n\r\n  " + CLEAN,
                "\uFEFF<?xml version=\"1.0\" encoding=\"UTF-8\"?>\r\n<!-- by hand -->" + CLEAN,
                "\n<?xml version='1.0' encoding='utf-16'?>" + CLEAN,
                CLEAN.replace("><", ">\r\n\t<"),
                CLEAN.replace("><", ">\r<"),
                CLEAN.replace("><", ">\n\u00a0\u00a0<"),
                CLEAN.replaceAll(">([^<]+)<", ">\n  $1\u00a0 <"),
                CLEAN.replace("Header", "HEADER").replace("Priority", "priority"),
                CLEAN.replace("<Delay>10</Delay>", "").replace("</Header>", "<Delay>+010</Delay></Header >"),
                CLEAN.replace("Müller &amp; Co", "<![CDATA[Müller & Co]]>"),
                CLEAN.replace("ü", "&#252;").replace("<Sender>", "<!-- </Header> --><Sender>"),
                CLEAN.replace("A,ACME/B", "A ,\n ACME/B,"));
    }

    @ParameterizedTest
    @MethodSource("sameBlocks")
    void blockAsPeopleWriteItReadsLikeACleanOne(String block) throws IOException {
        assertThat(read(block + "1|2").orElseThrow().values())
                .isEqualTo(read(CLEAN).orElseThrow().values());
        assertThat(payloadOf(block + "1|2")).isEqualTo("1|2");
    }

    @ParameterizedTest
    @CsvSource({
        "UTF-16LE, \uFEFF",
        "UTF-16BE, \uFEFF",
        "UTF-16LE, ''",
        "windows-1252, <?xml version=\"1.0\" encoding=\"windows-1252\"?>"
    })
    void otherEncodingIsReadAndStaysKnownForThePayload(Charset charset, String start) throws IOException {
        HdrMessage message = HdrReader.read(Content.of((start + CLEAN + "<a>ä</a>").getBytes(charset)))
                .orElseThrow();

        assertThat(message.values()).isEqualTo(read(CLEAN).orElseThrow().values());
        assertThat(message.payload().content().toBytes()).isEqualTo("<a>ä</a>".getBytes(charset));
        assertThat(message.payload().contentType()).isEqualTo("application/xml; charset=" + charset);
    }

    @Test
    void undeclaredEncodingIsNamedAsTheCause() {
        assertThatThrownBy(() -> HdrReader.read(Content.of(CLEAN.getBytes(ISO_8859_1))))
                .hasMessageContaining("not valid UTF-8 at byte 89");
    }

    @Test
    void lineBreakAfterTheBlockIsPayloadUnlessItWouldBreakAnXmlDeclaration() throws IOException {
        String inLines = CLEAN.replace("><", ">\n<");

        assertThat(payloadOf(inLines + "\ntext")).isEqualTo("\ntext");
        assertThat(payloadOf(inLines + "\r\n<?xml version='1.0'?><a/>")).isEqualTo("<?xml version='1.0'?><a/>");
        assertThat(payloadOf(CLEAN + "\n<?xml version='1.0'?><a/>")).startsWith("\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "plain text",
                "<Order><Header><Priority>1</Priority></Header></Order>",
                "<Header/>",
                "<Header><Priority>urgent</Priority><Sender>Ann</Sender></Header>\n<!-- end -->\n",
                "<Header><Priority>1</Priority><OrderNo>7</OrderNo><Header/></Header>",
                "<Header><Sender><Name>Ann</Name></Sender><EnqueueTime/></Header>",
                "<Header xmlns='urn:example'><Priority>1</Priority></Header>",
                "<Header><OrderNo>7</OrderNo></Header><Lines/>",
                "<Headers><Priority>1</Priority></Headers>x",
                "<!DOCTYPE Header [<!ENTITY a 'b'>]><Header><Sender>&a;</Sender></Header>"
            })
    void businessDocumentIsNoBlock(String data) throws IOException {
        assertThat(read(data)).isEmpty();
    }

    @Test
    void businessDocumentLargerThanAnyBlockIsNoBlock() throws IOException {
        assertThat(read("<Header><Priority>1</Priority>" + "<Line>1</Line>".repeat(10_000) + "</Header>"))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"<Header/>", "<Header></Header>", "<Header><Sender/></Header>"})
    void emptyBlockIsTakenOff(String block) throws IOException {
        assertThat(payloadOf(block + "<Header/>")).isEqualTo("<Header/>");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "<Priority>high</Priority></Header>x | Priority is 'high'; expected a whole number",
                "<Priority>99999999999</Priority></Header>x | Priority is '99999999999'",
                "<Delay>-5</Delay></Header>x | Delay is '-5'; expected whole seconds",
                "<Expiration>1.5</Expiration></Header>x | Expiration is '1.5'",
                "<Sender>a&#10;b</Sender></Header>x | Sender is 'a?b'",
                "<Delay>1</Delay><Delay>2</Delay></Header>x | <Delay> twice",
                "<Delay>1</Delay><Priorty>2</Priorty></Header>x | <Priorty>; expected one of [Priority,",
                "<Correlation>a & b</Correlation></Header>x | <Correlation> in the <Header> block is not well-formed",
                "<Delay>1</Delay> | not well-formed XML: Unexpected EOF"
            })
    void badBlockIsAnErrorThatNamesTheElement(String rest, String error) {
        assertThatThrownBy(() -> read("<Header>" + rest))
                .isInstanceOf(HdrFormatException.class)
                .hasMessageContaining(error);
    }

    @Test
    void limitsAreNamed() {
        assertThatThrownBy(() -> read("<Header><Correlation>" + "ü".repeat(65) + "</Correlation></Header>x"))
                .hasMessageContaining("at most 128 bytes");
        assertThatThrownBy(() -> read("<Header><Recipients>" + "a,".repeat(40_000) + "</Recipients></Header>x"))
                .hasMessageContaining("does not end within 65536 bytes");
    }

    @Test
    void longBlockEndsAtTheRightByte() throws IOException {
        assertThat(payloadOf("<Header><Recipients>" + "ä😀,\r\n".repeat(5_000) + "</Recipients></Header>x"))
                .isEqualTo("x");
    }

    @Property(seed = "6", tries = 300)
    void whatIsWrittenReadsBack(
            @ForAll int priority,
            @ForAll @StringLength(max = 60) @CharRange(from = ' ', to = '~') @CharRange(from = 'À', to = 'ž')
                    String correlation,
            @ForAll byte[] payload)
            throws IOException {
        HdrValues values =
                HdrValues.EMPTY.with(HdrElement.PRIORITY, "" + priority).with(HdrElement.CORRELATION, correlation);

        HdrMessage read =
                HdrReader.read(HdrWriter.write(values, Content.of(payload))).orElseThrow();

        assertThat(read.values().priority()).contains(priority);
        assertThat(read.values().get(HdrElement.CORRELATION)).isEqualTo(values.get(HdrElement.CORRELATION));
        assertThat(read.payload().content().toBytes()).isEqualTo(payload);
        assertThat(read.payload().content().size()).isEqualTo(payload.length);
    }
}
