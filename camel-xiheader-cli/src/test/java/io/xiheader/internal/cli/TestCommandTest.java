// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.format.xi.XiWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TestCommandTest {
    private static final String RULES = """
            version: 1
            receivers:
              - {service: A, endpoint: "{{receiver.A}}"}
              - {party: ACME, service: B, endpoint: "{{receiver.B}}"}
            routing:
              - noReceiver: ignore
                rules:
                  - when: {xpath: /c, equals: DE}
                    to: [A, {party: ACME, service: B, interface: In, mapping: "{{mapping.M}}"}]
                  - {when: {xpath: /c, equals: US}, todo: ask sales}
            priorities:
              - {name: rush, priority: high, match: {receiverService: B}}
            """;

    @TempDir
    Path folder;

    private String output;

    @BeforeEach
    void saveRulesAndAMessage() throws IOException {
        Files.writeString(folder.resolve("rules.yaml"), RULES);
        save("de.mime", "<c>DE</c>");
    }

    @Test
    void recordedOutcomesPassUntilTheRulesChange() throws IOException {
        save("sub/fr.mime", "<c>FR</c>");
        save("bad.mime", "<c>");

        assertThat(test()).isEqualTo(1);
        assertThat(output).contains("there is no de.mime.expected");
        assertThat(test("--record")).isZero();
        assertThat(folder.resolve("de.mime.expected")).hasContent("""
                A priority=normal interface=Out namespace=urn:x
                ACME/B priority=high interface=In namespace=urn:x
                """);
        assertThat(folder.resolve("sub/fr.mime.expected")).hasContent("(ignored)");
        assertThat(folder.resolve("bad.mime.expected")).hasContent("(refused)");
        assertThat(test()).isZero();
        assertThat(output).isEqualToIgnoringNewLines("3 passed, 0 failed, 0 recorded");

        Files.writeString(folder.resolve("rules.yaml"), RULES.replace("high", "low"));
        assertThat(test("--record")).as("recording leaves an expectation alone").isEqualTo(1);
        assertThat(output)
                .contains("missing:    ACME/B priority=high", "unexpected: ACME/B priority=low", "2 passed, 1 failed");
        assertThat(test("--update")).isZero();
        assertThat(test("--json")).isZero();
        assertThat(new ObjectMapper().readTree(output).at("/cases/0/status").asText())
                .isEqualTo("passed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ACME/B;A                                              | 0 | 1 passed
            \uFEFF# from PI;; A ;ACME / B  Priority = HIGH # rush | 0 | 1 passed
            A                                                     | 1 | unexpected: ACME/B
            A;ACME/B;C                                            | 1 | missing:    C
            A;ACME/B interface=Other                              | 1 | missing:    ACME/B interface=Other
            (Ignored)                                             | 1 | missing:    (ignored)
            A;(refused)                                           | 1 | (refused) alone
            ;                                                     | 1 | a line for each copy
            A;A;ACME/B                                            | 1 | A gets 1, not 2
            A;ACME/B priority=urgent                              | 1 | de.mime.expected:2: Priority is 'urgent'
            A prio=high                                           | 1 | de.mime.expected:1: unexpected 'prio='
            """)
    void aTypedExpectationIsComparedAsFarAsItGoes(String lines, int exit, String said) throws IOException {
        Files.writeString(folder.resolve("de.mime.expected"), lines.replace(";", "\r\n"));

        assertThat(test()).isEqualTo(exit);
        assertThat(output).contains(said);
    }

    @Test
    void anUnfinishedRuleIsNeitherRecordedNorTakenForARefusal() throws IOException {
        save("us.mime", "<c>US</c>");
        Files.writeString(folder.resolve("us.mime.expected"), "(refused)");

        assertThat(test("--update")).isEqualTo(1);
        assertThat(output).contains("ask sales", "0 passed, 1 failed, 1 recorded");
    }

    @Test
    void aLostMessageAnUnreadableOneAndAnEmptyFolderFail() throws IOException {
        Files.move(folder.resolve("de.mime"), folder.resolve(".hidden"));
        assertThat(test()).isEqualTo(1);
        assertThat(output).contains("holds no saved message");

        Files.writeString(folder.resolve("de.mime.expected"), "A");
        Files.writeString(folder.resolve("payload.xml"), "<c>DE</c>");
        assertThat(test("--record")).isEqualTo(1);
        assertThat(output).contains("the message is missing", "payload.xml", "0 passed, 2 failed");
    }

    @Test
    void anEnvelopeWithoutThePayloadThatAConditionNeedsIsNotRecordedAsRefused() throws IOException {
        String whole = Files.readString(folder.resolve("de.mime"));
        Files.writeString(
                folder.resolve("envelope.xml"),
                whole.substring(whole.indexOf("<", whole.indexOf("\r\n\r\n")), whole.lastIndexOf("Envelope>"))
                        + "Envelope>");

        assertThat(test("--record")).isEqualTo(1);
        assertThat(output).contains("holds only the envelope", "0 passed, 1 failed, 1 recorded");
    }

    @Test
    void aSecondCopyForAnExpectedReceiverFails() throws IOException {
        Files.writeString(
                folder.resolve("rules.yaml"), RULES.replace("to: [A,", "to: [A, {service: A, interface: X},"));
        Files.writeString(folder.resolve("de.mime.expected"), "A\nACME/B");

        assertThat(test()).isEqualTo(1);
        assertThat(output).contains("A gets 2, not 1");

        Files.writeString(folder.resolve("de.mime.expected"), "A\nA interface=Out\nACME/B");
        assertThat(test()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void aContentTypeIsReadAsWindowsSavesIt(String encoding) throws IOException {
        Path type = folder.resolve("de.mime.content-type");
        Files.writeString(type, "\uFEFF" + Files.readString(type).strip() + "\r\n", Charset.forName(encoding));
        Files.writeString(folder.resolve("de.mime.expected"), "A\nACME/B");

        assertThat(test()).as(() -> output).isZero();
    }

    private void save(String name, String payload) throws IOException {
        XiHeader header = XiHeader.builder()
                .sender(Address.ofService("SHOP"))
                .senderInterface(new InterfaceName("Out", "urn:x"))
                .build()
                .completed();
        Part part =
                Part.of(Part.MAIN_DOCUMENT, "application/xml", Content.of(payload.getBytes(StandardCharsets.UTF_8)));
        var wire = XiWriter.write(XiMessage.of(header, Documents.of(part)));
        Files.createDirectories(folder.resolve(name).getParent());
        Files.write(folder.resolve(name), wire.content().toBytes());
        Files.writeString(folder.resolve(name + ".content-type"), wire.contentType() + "\n");
    }

    private int test(String... options) {
        StringWriter text = new StringWriter();
        Stream<String> words =
                Stream.of("test", "--rules", folder.resolve("rules.yaml").toString(), folder.toString());
        int exit = XiHeaderCommand.run(
                new PrintWriter(text),
                new PrintWriter(text),
                Stream.concat(words, Stream.of(options)).toArray(String[]::new));
        output = text.toString();
        return exit;
    }
}
