// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.component.exchange.XiException;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.XiHeader;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.Test;

class FileNamingTest extends EngineTestSupport {
    private static final String FILE = "http://sap.com/xi/XI/System/File";

    private void startWith(String keys) throws Exception {
        startDirect("""
                namespaces: {o: "urn:o"}
                conversions: {flat: {separator: ";"}}
                receivers: [{service: A, endpoint: "file:{{folder}}/out/a", %s}]
                routing: [{name: all, match: {}, rules: [{to: [A]}]}]
                """.formatted(keys));
    }

    private List<String> files() throws IOException {
        Path out = Files.createDirectories(folder.resolve("out/a"));
        try (Stream<Path> all = Files.walk(out.getParent())) {
            return all.filter(Files::isRegularFile)
                    .map(file -> out.relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }

    private Exchange sendWith(String... attributes) {
        DynamicConfiguration all = DynamicConfiguration.EMPTY;
        for (int i = 0; i < attributes.length; i += 2) {
            all = all.with(FILE, attributes[i], attributes[i + 1]);
        }
        return send(from("SHOP", "Order").dynamicConfiguration(all), "ö");
    }

    private static void assertFailsForGood(Exchange sent, String text) {
        assertThat(sent.getException(XiException.class))
                .hasMessageContaining(text)
                .matches(e -> !e.isRetryable());
    }

    @Test
    void aCounterGoesOnAfterTheHighestFileAndAfterFilesThatWereTaken() throws Exception {
        Path out = Files.createDirectories(folder.resolve("out/a"));
        Files.writeString(out.resolve("o(1)_098.txt"), "");
        startWith("fileName: \"o(1).txt\", fileMode: addCounter, counter: _001");

        sendWith();
        Files.delete(out.resolve("o(1)_099.txt"));
        Files.writeString(out.resolve("o(1)_101.txt"), "another's");
        sendWith();
        sendWith();

        assertThat(files()).containsExactly("o(1)_098.txt", "o(1)_100.txt", "o(1)_101.txt", "o(1)_102.txt");
        assertThat(out.resolve("o(1)_101.txt")).hasContent("another's");
    }

    @Test
    void aFailedAttemptUsesNoNumber() throws Exception {
        Path blocker = Files.writeString(folder.resolve("out"), "");
        startWith("fileName: o.txt, fileMode: addCounter");

        assertThat(sendWith().getException()).isNotNull();
        Files.delete(blocker);
        sendWith();

        assertThat(files()).containsExactly("o00000.txt");
    }

    @Test
    void attributesCountOnlyWhereTheReceiverListsThem() throws Exception {
        startWith("fileName: fixed.txt");

        sendWith("FileName", "asked.txt", "Directory", "sub");

        assertThat(files()).containsExactly("fixed.txt");
    }

    @Test
    void aNameFromAMessageStaysInTheFolder() throws Exception {
        startWith("attributes: [FileName, Directory]");

        sendWith("FileName", "a.xml", "Directory", folder + "/out/a/sub/");
        sendWith("FileName", "../b.xml", "Directory", ".");
        sendWith("FileName", "..\\${env:HOME}\r\n", "Directory", ".ssh\\x");
        for (String outside : List.of("..", "x/../../b", folder + "/out/ab", folder + "/out/a/../b", "C:\\out")) {
            assertFailsForGood(sendWith("FileName", "c", "Directory", outside), "leads out");
        }
        assertFailsForGood(sendWith("Directory", "sub"), "lacks the attribute FileName");
        assertFailsForGood(sendWith("FileName", "n".repeat(256), "Directory", "."), "longer than 255");

        assertThat(files()).containsExactly("_._b.xml", "_ssh/x/_._${env_HOME}__", "sub/a.xml");
    }

    @Test
    void theEncodingIsObeyedForText() throws Exception {
        startWith("attributes: [FileName, FileType, FileEncoding]");

        sendWith("FileName", "text", "FileType", "txt", "FileEncoding", "ISO-8859-1");
        sendWith("FileName", "binary", "FileType", "bin", "FileEncoding", "ISO-8859-1");

        assertThat(folder.resolve("out/a/text")).hasBinaryContent("ö".getBytes(ISO_8859_1));
        assertThat(folder.resolve("out/a/binary")).hasBinaryContent("ö".getBytes(UTF_8));
        assertFailsForGood(sendWith("FileName", "x", "FileEncoding", "none"), "FileEncoding");
    }

    @Test
    void variablesReadTheDocumentBeforeItsConversion() throws Exception {
        startWith("""
                conversion: flat, fileName: "%dir%/%who%-%no%.csv", fileMode: addMessageId,
                  variables: {dir: /o:O/R/Dir, who: "message:sender_service", no: /o:O/R/No}""");
        XiHeader.Builder order = from("SHOP", "Order");

        send(order, "<x:O xmlns:x='urn:o'><R><Dir>..</Dir><No>47/11</No></R></x:O>");

        assertThat(files())
                .containsExactly("_./SHOP-47_11" + order.build().messageId().normalized() + ".csv");
        assertFailsForGood(send(from("SHOP", "Order"), "<O/>"), "no value for the variable dir");
    }

    @Test
    void theModesStampAppendAndOverwrite() throws Exception {
        startDirect("""
                receivers:
                  - {service: A, endpoint: "file:{{folder}}/out/a", fileName: all, fileMode: append}
                  - {service: B, endpoint: "file:{{folder}}/out/a", fileName: last, fileMode: overwrite}
                  - {service: C, endpoint: "file:{{folder}}/out/a", fileName: s.txt, fileMode: addTimeStamp}
                routing: [{name: all, match: {}, rules: [{to: [A, B, C]}]}]
                """);

        send(from("SHOP", "Order"), "1");
        send(from("SHOP", "Order"), "2");

        assertThat(folder.resolve("out/a/all")).hasContent("12");
        assertThat(folder.resolve("out/a/last")).hasContent("2");
        assertThat(files())
                .hasSize(4)
                .filteredOn(name -> name.matches("s\\d{8}-\\d{6}-\\d{3}\\.txt"))
                .hasSize(2);
    }

    @Test
    void settingsThatCannotWorkAreRefusedWithTheRules() {
        assertThatThrownBy(() -> RuleSet.load("""
                        version: 1
                        receivers:
                          - {service: A, endpoint: "file:a", fileName: "../%x%", variables: {y: "message:id"}, attributes: DCJMSType}
                          - {service: B, endpoint: "jms:queue:b", fileMode: append}
                        """.getBytes(UTF_8), "rules"))
                .hasMessageContainingAll(
                        "%x%, which is not listed",
                        "below the endpoint's folder",
                        "variable y is wrong",
                        "does not obey the attribute DCJMSType",
                        "fileMode needs an endpoint of file:");
    }
}
