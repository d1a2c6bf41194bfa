// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.xiheader.internal.cli.io.Terminal;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
    private static final Path RULES = Cli.EXAMPLES.resolve("rules.yaml");
    private static final Path ORDER = Cli.EXAMPLES.resolve("rush-order.xi");

    @TempDir
    Path folder;

    private Path order(String old, String replacement) throws IOException {
        return Files.writeString(
                folder.resolve("order.xi"), Files.readString(ORDER).replace(old, replacement));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "demo",
                "inspect",
                "check",
                "explain",
                "run",
                "send",
                "messages",
                "messages list",
                "hash-password",
                "import",
                "test"
            })
    void everyCommandHasHelp(String command) {
        Cli help = Cli.run((Object[]) (command + " --help").split(" "));

        assertThat(help.exit()).isZero();
        assertThat(help.out()).startsWith("Usage: xiheader " + command);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "inspekt x",
                "inspect",
                "check a b",
                "run",
                "run --rules x --port 70000",
                "messages",
                "messages cancel",
                "send x y"
            })
    void aWrongCallExitsWithTwo(String words) {
        Cli wrong = Cli.run(words.isEmpty() ? new Object[0] : words.split(" "));

        assertThat(wrong.exit()).isEqualTo(2);
        assertThat(wrong.out()).isEmpty();
        assertThat(wrong.err()).isNotEmpty();
    }

    @Test
    void badInputExitsWithOneAndNamesFileAndCauseWithoutAStackTrace() throws IOException {
        assertThat(Cli.run("inspect", "absent.xi")).isEqualTo(new Cli(1, "", "xiheader: absent.xi: no such file\n"));
        assertThat(Cli.run("check", folder).err()).contains("is a folder");
        Cli bad = Cli.run("inspect", order(">ExactlyOnce<", ">Twice<"), "--json");
        assertThat(bad.exit()).isEqualTo(1);
        assertThat(bad.out()).isEmpty();
        assertThat(bad.err()).contains("order.xi", "QualityOfService", "Twice").hasLineCount(1);
    }

    @Test
    void inspectGivesFieldsAndPayloadsAndLeavesEmptyFieldsOut() throws IOException {
        JsonNode json = Cli.run("inspect", ORDER, "--json").json();

        assertThat(json.get("format").asText()).isEqualTo("xi");
        assertThat(json.at("/fields/SENDER_SERVICE").asText()).isEqualTo("SHOP");
        assertThat(json.get("fields").has("RECEIVER_SERVICE")).isFalse();
        assertThat(json.get("payloads"))
                .hasToString("[{\"name\":\"MainDocument\",\"contentType\":\"application/xml\",\"size\":84}]");
    }

    @Test
    void inspectReadsTheAdaptersBlock() throws IOException {
        Path data = Files.writeString(
                folder.resolve("data"), "<Header><Priority> 3 </Priority><Sender>LEGACY</Sender></Header>a|b");

        JsonNode json = Cli.run("inspect", data, "--json").json();

        assertThat(json.get("format").asText()).isEqualTo("hdr");
        assertThat(json.at("/adapter/Priority").asText()).isEqualTo("3");
        assertThat(json.at("/fields/SENDER_SERVICE").asText()).isEqualTo("LEGACY");
        assertThat(json.at("/payloads/0/size").asInt()).isEqualTo(3);
    }

    @Test
    void aSendersTextCannotSteerTheTerminal() {
        assertThat(Terminal.line("a\u001b[2J\nb\u202e")).isEqualTo("a?[2J?b?");
        assertThat(Terminal.lines("a\r\nb\rc")).isEqualTo("a\nb?c");
    }

    @Test
    void checkNamesBothRulesOfAConflict() throws IOException {
        Path conflicting = Files.writeString(
                folder.resolve("rules.yaml"),
                Files.readString(RULES).replace("senderService: SHOP, interface: Rush", "interface: Rush"));

        assertThat(Cli.run("check", RULES).out()).contains("3 receivers, 3 routing entries, 2 priority rules");
        Cli refused = Cli.run("check", conflicting);
        assertThat(refused.exit()).isEqualTo(1);
        assertThat(refused.err()).contains("rush", "bulk", "RushOrder_Out", "BW");
    }

    @Test
    void explainGivesReceiversPrioritiesAndTheValuesFound() throws IOException {
        JsonNode receivers =
                Cli.run("explain", "--rules", RULES, ORDER, "--json").json().get("receivers");

        assertThat(receivers.findValuesAsText("service")).containsExactly("WAREHOUSE", "CUSTOMS");
        assertThat(receivers.findValuesAsText("priority")).containsOnly("high");
        assertThat(receivers.findValuesAsText("priorityRule")).containsOnly("rush");
        assertThat(Cli.run("explain", "--rules", RULES, ORDER).out()).contains("found 'CH'");
    }

    @Test
    void explainExitsWithOneForAMessageThatIsRefused() throws IOException {
        Cli refused = Cli.run("explain", "--rules", RULES, order("RushOrder_Out", "Invoice_Out"), "--json");

        assertThat(refused.exit()).isEqualTo(1);
        assertThat(refused.json().get("receivers")).isEmpty();
        assertThat(refused.err()).contains("Invoice_Out");
    }

    @Test
    void explainRunsAnExtendedDetermination() throws IOException {
        Path stylesheet = Files.writeString(folder.resolve("who.xsl"), """
                <Receivers xsl:version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
                  <Receiver><Service><xsl:value-of select="/*/*[2]"/></Service></Receiver>
                </Receivers>""");
        Path rules = Files.writeString(folder.resolve("rules.yaml"), """
                version: 1
                receivers: [{service: CH, endpoint: "{{unset}}"}]
                routing: [{name: all, match: {}, rules: [{fromEndpoint: "xiheader:map:file:{{who}}", authorised: [CH]}]}]
                """);

        Cli explained = Cli.run("explain", "--rules", rules, ORDER, "--json", "-Dwho=" + stylesheet);

        assertThat(explained.json().findValuesAsText("service"))
                .as(explained.err())
                .containsExactly("CH");
    }

    @Test
    void runListsAllMissingPlaceholdersAtOnce() throws IOException {
        Path rules = Files.writeString(folder.resolve("rules.yaml"), """
                version: 1
                receivers:
                  - {service: A, endpoint: "{{a.uri}}"}
                  - {service: B, endpoint: "file:{{b.root}}/{{b.name}}"}
                  - {service: C, endpoint: "file:{{c:out}}"}
                """);
        Path properties = Files.writeString(folder.resolve("p.properties"), "\uFEFFb.root=out\r\n");

        Cli refused = Cli.run("run", "--rules", rules, "--properties", properties);

        assertThat(refused.exit()).isEqualTo(1);
        assertThat(refused.err()).contains("a.uri", "b.name").doesNotContain("b.root", "c:out");
    }

    @ParameterizedTest
    @CsvSource({
        "jms:queue:a, --broker",
        "fiel:out, receiver A",
        "out/a, file:FOLDER",
        "seda:a, memory",
        "file:a?nosuch=s3cret, nosuch",
        "xiheader:client:127.0.0.1:1/x, xiheader:client:http://",
        "xiheader:client:http://127.0.0.1:1/x?username=u&pasword=s3cret, both a username and a password",
        "xiheader:client:http://127.0.0.1:1/x?username=u&password=a&s3cret, RAW"
    })
    void runRefusesAnEndpointThatItCannotServe(String endpoint, String expected) throws IOException {
        Path rules = Files.writeString(
                folder.resolve("rules.yaml"), "version: 1\nreceivers: [{service: A, endpoint: '" + endpoint + "'}]");

        Cli refused = Cli.run("run", "--rules", rules);

        assertThat(refused.exit()).isEqualTo(1);
        assertThat(refused.err()).contains(expected).doesNotContain("s3cret");
    }

    @Test
    void runNamesTheOptionThatIsWrong() throws IOException {
        try (ServerSocket busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(Cli.run("run", "--rules", RULES, "--data", folder, "--port", busy.getLocalPort())
                            .err())
                    .contains("Cannot listen on port " + busy.getLocalPort(), "--port");
        }
        assertThat(Cli.run("run", "--rules", RULES, "--broker", "localhost:61616")
                        .err())
                .contains("--broker expects a URL");
        assertThat(Cli.run("run", "--rules", folder).err()).contains("is a folder");
    }

    @Test
    void aBadStoreUrlIsNotRepeated() {
        Cli refused = Cli.run("messages", "list", "--store", "jdbc:oracle:thin:scott/tiger@db");

        assertThat(refused.exit()).isEqualTo(1);
        assertThat(refused.err()).contains("jdbc:postgresql://").doesNotContain("tiger");
    }
}
