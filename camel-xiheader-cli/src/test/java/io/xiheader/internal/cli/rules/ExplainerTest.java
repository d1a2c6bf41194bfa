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

/** {@code explain} and {@code test} read a message as the server or a source does. */
class ExplainerTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            versionMajor="\\d+" | versionMajor="2"    | version is 2
            ApplicationMessage   | ApplicationResponse | is no request
            """)
    void whatTheServerRefusesIsRefused(String pattern, String replacement, String reason) throws IOException {
        Path rules = Cli.EXAMPLES.resolve("rules.yaml");
        Path message = Files.writeString(
                folder.resolve("order.xi"),
                Files.readString(Cli.EXAMPLES.resolve("rush-order.xi")).replaceFirst(pattern, replacement));
        Files.writeString(folder.resolve("order.xi.expected"), "(refused)");

        Cli explained = Cli.run("explain", "--json", "--rules", rules, message);

        assertThat(explained.exit()).isEqualTo(1);
        assertThat(explained.json().get("error").asText()).contains(reason);
        assertThat(explained.json().get("receivers")).isEmpty();
        assertThat(Cli.run("test", "--rules", rules, folder).out()).startsWith("1 passed, 0 failed");
    }

    @ParameterizedTest
    @CsvSource({"Order,0,Receivers:", "Invoice,1,does not fit its schema"})
    void aSchemaBesideTheRulesJudgesTheMessage(String root, int exit, String text) throws IOException {
        Files.writeString(folder.resolve("order.xsd"), """
                <schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:example:orders">
                  <element name="%s"/></schema>""".formatted(root));
        Path rules = Files.writeString(folder.resolve("rules.yaml"), """
                version: 1
                receivers: [{service: A, endpoint: "log:a"}]
                routing: [{name: all, schema: order.xsd, rules: [{to: A}]}]
                """);

        Cli explained = Cli.run("explain", "--rules", rules, Cli.EXAMPLES.resolve("rush-order.xi"));

        assertThat(explained.exit()).isEqualTo(exit);
        assertThat(explained.out()).contains(text);
    }

    @Test
    void aSourceGivesItsAdapterCommandsInterfaceAndFileName() throws IOException {
        Path file = Files.writeString(folder.resolve("rush-1.xml"), "<Stock/>");
        Files.writeString(folder.resolve("rush-1.xml.expected"), "WAREHOUSE priority=high interface=Stock_Out");

        assertThat(Cli.run("explain", "--rules", rules(), "--sender", "LEGACY", file)
                        .out())
                .contains("Stock_Out from LEGACY", "WAREHOUSE", "high");
        assertThat(Cli.run("test", "--rules", rules(), "--sender", "LEGACY", folder)
                        .out())
                .startsWith("1 passed, 0 failed");
        assertThat(Cli.run(
                                "explain",
                                "--rules",
                                rules(),
                                "--sender",
                                "LEGACY",
                                Files.copy(file, folder.resolve("slow.xml")))
                        .exit())
                .isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"jms:queue:in", "activemq:queue:in", "broker:topic:in"})
    void aJmsSourceGivesNoFileName(String endpoint) throws IOException {
        Path rules = Files.writeString(rules(), Files.readString(rules()).replace("file:{{in}}", endpoint));
        Path file = Files.writeString(folder.resolve("rush-1.xml"), "<Stock/>");

        assertThat(Cli.run("explain", "--rules", rules, "--sender", "LEGACY", file)
                        .out())
                .contains("(found nothing)", "Refused:");
    }

    @Test
    void aSenderThatCallsOverHttpGivesItsFormat() throws IOException {
        Path rules = Files.writeString(folder.resolve("rest.yaml"), """
                version: 1
                senders: [{service: APP, format: json, jsonRoot: Order, qualityOfService: BestEffort}]
                receivers: [{service: ERP, endpoint: "https://erp.example.com/orders", format: soap}]
                routing: [{match: {interface: Order_Out}, rules: [{when: {xpath: /Order/No, equals: "007"}, to: [ERP]}]}]
                """);
        Path file = Files.writeString(folder.resolve("a.json"), "{\"No\": \"007\"}");

        Cli explained = Cli.run("explain", "--rules", rules, "--sender", "APP", "--interface", "Order_Out", file);

        assertThat(explained.exit()).as(explained.err()).isZero();
        assertThat(explained.out()).contains("Order_Out from APP", "ERP");
    }

    @Test
    void theSenderMustNameOneSource() throws IOException {
        Path file = Files.writeString(folder.resolve("a.xml"), "<Price/>");

        assertThat(Cli.run("explain", "--rules", rules(), "--sender", "SHOP", file)
                        .err())
                .contains("SHOP has no endpoint");
        assertThat(Cli.run("explain", "--rules", rules(), "--sender", "PRICING", file)
                        .err())
                .contains("several sources", "interface");
        assertThat(Cli.run("explain", "--rules", rules(), "--sender", "PRICING", "--interface", "List_Out", file)
                        .out())
                .contains("List_Out from PRICING");
    }

    private Path rules() throws IOException {
        return Files.writeString(folder.resolve("rules.yaml"), """
                version: 1
                senders:
                  - {service: LEGACY, interface: Stock_Out, endpoint: "file:{{in}}", adapter: "-P -2"}
                  - {service: PRICING, interface: Price_Out, endpoint: "jms:queue:prices"}
                  - {service: PRICING, interface: List_Out, endpoint: "jms:queue:lists"}
                receivers:
                  - {service: WAREHOUSE, endpoint: "file:out"}
                routing:
                  - name: stock
                    match: {senderService: LEGACY}
                    rules:
                      - when:
                          - {dynamic: {namespace: "http://sap.com/xi/XI/System/File", name: FileName}, like: "rush*"}
                        to: [WAREHOUSE]
                """);
    }
}
