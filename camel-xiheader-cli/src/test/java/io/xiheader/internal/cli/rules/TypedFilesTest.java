// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.internal.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The slips that people make in the files that they fill in by hand. */
class TypedFilesTest {
    private static final Path ORDER = Cli.EXAMPLES.resolve("rush-order.xi");

    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private Path rules(String source, String receiver) throws IOException {
        return write("rules.yaml", """
                version: 1
                senders: [{service: S, interface: I, endpoint: "%s"}]
                receivers: [{service: A, endpoint: "%s"}]
                routing: [{match: {senderService: S}, rules: [{to: A}]}]
                """.formatted(source, receiver));
    }

    private Path shopRules(String entryKeys, String target) throws IOException {
        return write("rules.yaml", """
                version: 1
                receivers: [{service: A, endpoint: "log:a"}]
                routing: [{match: {senderService: SHOP}, %s rules: [{to: [%s]}]}]
                """.formatted(entryKeys, target));
    }

    @ParameterizedTest
    @CsvSource({
        "file:{{v}}?include=none, log:a, sender",
        "file:{{v}}/in?include=none&autoCreate=false, log:a, sender",
        "sftp://127.0.0.1:1/{{v}}?username=u, log:a, sender",
        "file:in, file:{{v:out}}, receiver A",
        "file:in, {{v}}?authUsername=u, receiver A"
    })
    void aFolderOrAddressThatWasLeftEmptyIsRefused(String source, String receiver, String owner) throws IOException {
        Path rules = rules(source, receiver);
        Path values = write("values.properties", "v= \n");

        Cli checked = Cli.run("check", rules, "--properties", values);

        assertThat(checked.exit()).isOne();
        assertThat(checked.err()).contains(owner, "the value of {{v", "is empty");
        assertThat(Cli.run("run", "--rules", rules, "--properties", values, "--port", 0, "--data", folder.resolve("d"))
                        .err())
                .contains(checked.err());
    }

    @ParameterizedTest
    @ValueSource(strings = {"file:in{{v}}", "file:{{v}}in", "file:in/{{v:}}", "file:in?fileName={{v}}", "file:."})
    void otherValuesMayBeEmpty(String source) throws IOException {
        Cli checked = Cli.run("check", rules(source, "log:a"), "-D", "v=");

        assertThat(checked.exit()).as(checked.err()).isZero();
    }

    @Test
    void aSourceWithoutAFolderIsRefused() throws IOException {
        assertThat(Cli.run("check", rules("file:{{v:}}?delete=true", "log:a")).err())
                .contains("names no folder");
    }

    @ParameterizedTest
    @ValueSource(strings = {"C:\\data\\in", "C:\\users", "C:\\temp", "\\\\host\\share", "se\\cret"})
    void aLoneBackslashIsRefusedWithItsLine(String value) throws IOException {
        Path values = write("values.properties", "# C:\\data\r\nv=" + value + "\r\n");

        Cli checked = Cli.run("check", rules("file:in", "log:a"), "--properties", values);

        assertThat(checked.exit()).isOne();
        assertThat(checked.err())
                .contains("values.properties:2: write each backslash twice")
                .doesNotContain("cret");
    }

    @Test
    void escapesThatAreNoPathsKeepTheirMeaning() throws IOException {
        Path values = write("values.properties", "other=a\\\\b\nv=a\\:\\u0041\\\n  c\n");
        Path rules = shopRules("", "{service: A, mapping: \"xiheader:map:file:{{v}}.xsl\"}");

        assertThat(Cli.run("check", rules, "--properties", values).err()).contains("a:Ac.xsl");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "file:out?bogus=1",
                "sftp://127.0.0.1:1/out?username=u&bogus=1",
                "jms:queue:out?bogus=1",
                "http://127.0.0.1:1/x?connectTimeout=bogus"
            })
    void checkRefusesAReceiversWrongOption(String receiver) throws IOException {
        Cli checked = Cli.run("check", rules("file:in", receiver));

        assertThat(checked.exit()).isOne();
        assertThat(checked.err()).contains("receiver A", "bogus");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ref:ours",
                "kafka:orders",
                "jms:queue:out",
                "file:{{out}}?bogus=1",
                "http://127.0.0.1:1/orders?sap-client=100",
                "xiheader:client:http://127.0.0.1:1/sap/xi/engine?type=entry&username=u&password=RAW(p)"
            })
    void checkPassesAReceiverThatMayWork(String receiver) throws IOException {
        Cli checked = Cli.run("check", rules("file:in", receiver));

        assertThat(checked.exit()).as(checked.err()).isZero();
    }

    @Test
    void typographicQuotesArePointedOut() throws IOException {
        Path rules = shopRules("name: \u201Corders\u201D,", "A");

        assertThat(Cli.run("check", rules).out()).contains("Warning: line 3 has typographic quotes");
    }

    @ParameterizedTest
    @CsvSource({"1, UTF-8, without even a blank line", "0, UTF-16, saved in the encoding"})
    void aSchemaOrDocumentThatWasSavedBadlyIsToldWhy(int blankLines, String declared, String cause) throws IOException {
        Path xsd = write(
                "o.xsd",
                "\n".repeat(blankLines) + "<?xml version='1.0' encoding='" + declared
                        + "'?><schema xmlns='http://www.w3.org/2001/XMLSchema'/>");

        assertThat(Cli.run("check", shopRules("schema: o.xsd,", "A")).err()).contains("o.xsd", cause);
        assertThat(Cli.run("map", stylesheet(), xsd).err()).contains(cause);
        assertThat(Cli.run("map", xsd).err()).contains(cause);
    }

    @Test
    void aSavedResultThatIsBrokenXmlIsToldWhy() throws IOException {
        Path rules = shopRules("", "{service: A, mapping: \"xiheader:map:file:" + stylesheet() + "\"}");
        Path cases = write("cases/order.xi.expected", "A").getParent();
        Files.copy(ORDER, cases.resolve("order.xi"));
        write("cases/order.xi.sent/A.xml", "\n<?xml version='1.0'?><a/>");

        assertThat(Cli.run("test", "--rules", rules, cases).out()).contains("byte for byte", "not well-formed XML");
    }

    private Path stylesheet() throws IOException {
        return write("a.xsl", """
                <stylesheet version="1.0" xmlns="http://www.w3.org/1999/XSL/Transform">
                  <template match="/"><element name="a" namespace=""/></template>
                </stylesheet>""");
    }
}
