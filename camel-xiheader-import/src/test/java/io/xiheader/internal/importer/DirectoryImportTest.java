// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer;

import static io.xiheader.internal.importer.Exports.NS;
import static io.xiheader.internal.importer.Exports.bytes;
import static io.xiheader.internal.importer.Exports.ico;
import static io.xiheader.internal.importer.Exports.icos;
import static io.xiheader.internal.importer.Exports.interfaces;
import static io.xiheader.internal.importer.Exports.named;
import static io.xiheader.internal.importer.Exports.objectKey;
import static io.xiheader.internal.importer.Exports.prefix;
import static io.xiheader.internal.importer.Exports.receiverConfiguration;
import static io.xiheader.internal.importer.Exports.rule;
import static io.xiheader.internal.importer.Exports.tag;
import static io.xiheader.internal.importer.Exports.test;
import static io.xiheader.internal.importer.Exports.to;
import static io.xiheader.internal.importer.Exports.transport;
import static io.xiheader.internal.importer.Exports.when;
import static io.xiheader.internal.importer.Exports.xiObj;
import static io.xiheader.internal.importer.Exports.xpath;
import static io.xiheader.internal.importer.Exports.zip;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.routing.Receiver;
import io.xiheader.routing.RoutingEntry;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DirectoryImportTest {
    private static final String ORDER = ico(
            "|SHOP|Order_Out",
            rule(to("WAREHOUSE"))
                    + rule(
                            when(
                                    test(xpath("/p1:Order/Country"), "EQ", "DE"),
                                    test(xpath("/p1:Order/Country"), "EQ", "AT")),
                            to("ACME/ORDERS")),
            interfaces("ACME/ORDERS", "EO", named("Mapping", "OM_Order") + named("Interface", "Order_In")),
            tag(
                    "OutboundProcessing",
                    to("WAREHOUSE"),
                    tag("CommunicationChannel", tag("ChannelID", "CC_Warehouse_File"))),
            prefix("p1", NS));
    private static final String STOCK = ico("|LAGER_KÖLN|Stock_Out", rule(to("WAREHOUSE")));

    @TempDir
    Path folder;

    @Test
    void theManualShowsWhatIsWritten() throws IOException {
        Imported imported = Imported.of(file("a.xml", bytes(icos(ORDER))));

        assertThat(Files.readString(Path.of("..", "docs", "migration.md")))
                .contains(
                        imported.yaml().substring(imported.yaml().indexOf("version:")),
                        imported.report().replace("\r", ""));
    }

    @Test
    void theSameObjectsGiveTheSameBytesHoweverTheyArePacked() throws IOException {
        String expected =
                Imported.of(file("both.xml", bytes(icos(ORDER, STOCK)))).yaml();
        Path bare = file("in/z.xml", bytes("\r\n<?xml version='1.0'?>" + ORDER));
        Path utf16 = file("in/sub/a.txt", icos(STOCK).getBytes(StandardCharsets.UTF_16));
        file("in/.DS_Store", new byte[] {0, 1});
        file("in/notes.txt", bytes("exported on Monday"));
        Path zip = file(
                "all.zip",
                zip(Map.of(
                        "x/1.xml",
                        bytes("\uFEFF" + icos(STOCK)),
                        "inner.zip",
                        zip(Map.of("2.xml", bytes(icos(ORDER)))))));

        assertThat(expected).containsSubsequence("name: Order_Out", "name: Stock_Out");
        assertThat(List.of(Imported.of(utf16, bare), Imported.of(folder.resolve("in")), Imported.of(zip)))
                .extracting(Imported::yaml)
                .containsOnly(expected);
        assertThat(Imported.of(folder.resolve("in")).report()).contains("Files that were skipped (1)", "notes.txt");
    }

    @Test
    void anEmptyLineBeforeTheDeclarationIsSkippedAlsoAfterAByteOrderMark() throws IOException {
        String export = "<?xml version='1.0'?>" + icos(ORDER).replaceFirst("^<\\?xml[^>]*>", "");
        String expected = Imported.of(file("clean.xml", bytes(export))).yaml();

        for (String start : List.of("\r\n", "\uFEFF\r\n")) {
            assertThat(Imported.of(file("pasted.xml", bytes(start + export))).yaml())
                    .isEqualTo(expected);
        }
    }

    @Test
    void aFileExportIsReadByItsCatalogAndOtherObjectsAreReported() throws IOException {
        String body = tag("ReceiverConfigurations", receiverConfiguration("A", 0));
        String other =
                "<p:xiObj xmlns:p='urn:sap-com:xi'><p:idInfo>" + objectKey("RoutingRelation") + "</p:idInfo></p:xiObj>";
        byte[] transport = transport(xiObj("One", 100, body), other, xiObj("Zwölf", 100, body));

        Imported imported = Imported.of(
                file("x.tpz", zip(Map.of("Metadata.properties", bytes("exportUser=MUSTERMANN"), "x.tpt", transport))));

        assertThat(imported.rules().routing()).extracting(RoutingEntry::name).containsExactly("One", "Zwölf", "others");
        assertThat(imported.toString()).contains("RoutingRelation: 1 object").doesNotContain("MUSTERMANN", "skipped");
        for (int length : new int[] {0, 5, transport.length / 2, transport.length - 1}) {
            assertThat(Imported.of(file("cut.tpt", Arrays.copyOf(transport, length)))
                            .report())
                    .contains("cut.tpt: the transport file is damaged");
        }
    }

    @Test
    void aBodyWithoutItsKeyIsReportedAndMatchesNoRealSender() throws IOException {
        Imported imported = Imported.of(file(
                "Ico1.xml",
                bytes("<AllInOne version='100'>" + tag("ReceiverConfigurations", receiverConfiguration("A", 0))
                        + "</AllInOne>")));

        assertThat(imported.report()).contains("Configurations that lack their key (1)", "Ico1.xml");
        assertThat(imported.route("")).isEqualTo("NO_RECEIVER");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                                                | an empty file
            <!DOCTYPE html><html><body>Logon<br></body></html>                | a web page
            {"a": 1}                                                          | JSON
            version: 1                                                        | a rules file
            <Order/>                                                          | an XML document with the root 'Order'
            <definitions/>                                                    | a WSDL
            <Envelope><Header><Main/></Header><Body/></Envelope>              | an XI message
            <Envelope><Body><Fault/></Body></Envelope>                        | a SOAP fault
            <Envelope/>                                                       | an empty SOAP envelope
            <IntegratedConfigurationQueryResponse/>                           | call Read
            <IntegratedConfigurationReadResponse/>                            | no configuration, determination
            <CacheRefresh><AllInOne><a></AllInOne></CacheRefresh>             | not well-formed XML at line 1
            <IntegratedConfigurationReadResponse>                             | not well-formed XML at line 1
            <!DOCTYPE a [<!ENTITY e 'x'>]><AllInOne>&e;</AllInOne>            | not well-formed XML
            """)
    void whatIsNoExportIsAnErrorThatSaysWhatItSeemsToBe(String content, String said) throws IOException {
        Imported imported = Imported.of(file("odd.xml", bytes(content)));

        assertThat(imported.exit()).isEqualTo(1);
        assertThat(imported.yaml()).isEmpty();
        assertThat(imported.report()).contains("odd.xml: ", said);
    }

    @Test
    void aDamagedFileAmongOthersFailsTheWholeImport() throws IOException {
        byte[] zip = zip(Map.of("a.xml", bytes(icos(STOCK))));
        file("in/good.xml", bytes(icos(ORDER)));
        file("in/cut.xml", bytes(icos(STOCK).replace("</s:Envelope>", "")));
        file("in/cut.zip", Arrays.copyOf(zip, zip.length - 30));

        Imported imported = Imported.of(folder.resolve("in"));

        assertThat(imported.yaml()).isEmpty();
        assertThat(imported.report()).contains("cut.xml: not well-formed", "cut.zip: the archive is damaged");
    }

    @Test
    void namesInAnExportStayText() throws IOException {
        String channel = tag(
                "OutboundProcessing",
                to("a}}{{b: #"),
                tag("CommunicationChannel", tag("ChannelID", "x\nsenders: [{service: S}]")));

        RuleSet rules = Imported.of(file("a.xml", bytes(icos(ico("|S|I", rule(to("a}}{{b: #"), to("A_B_")), channel)))))
                .rules();

        assertThat(rules.senders()).isEmpty();
        assertThat(rules.receivers())
                .extracting(Receiver::endpoint)
                .containsExactly("{{receiver.A_B_}}", "{{receiver.a_b_.2}}");
    }

    @Test
    void fiveThousandConfigurationsGetNamesAndPrefixesOfTheirOwn() throws IOException {
        String[] all = IntStream.range(0, 5000)
                .mapToObj(i -> ORDER.replace("SHOP", "S" + i % 100)
                        .replace("Order_Out", "I" + i / 100)
                        .replace("<URI>", "<URI>urn:" + i + ":"))
                .toArray(String[]::new);

        Imported imported = Imported.of(file("all.xml", bytes(icos(all))));

        assertThat(imported.rules().routing()).hasSize(5001);
        assertThat(imported.route(
                        Imported.message("S34", "I12"),
                        "<o:Order xmlns:o='urn:1234:" + NS + "'><Country>AT</Country></o:Order>"))
                .isEqualTo("WAREHOUSE ACME/ORDERS:Order_In{{mapping.OM_Order}}");
    }

    @Test
    void manyPartnersThatShareAnInterfaceEachKeepTheirClassicInterfaceDetermination() throws IOException {
        Imported imported = Imported.of(
                file(
                        "receivers.xml",
                        bytes(Exports.response(
                                "ReceiverDetermination",
                                IntStream.range(0, 500)
                                        .mapToObj(i -> Exports.classic(
                                                "P" + i + "|EDI|Order", tag("Rule", Exports.partner("A"))))
                                        .toArray(String[]::new)))),
                file(
                        "interfaces.xml",
                        bytes(Exports.response(
                                "InterfaceDetermination",
                                IntStream.range(0, 500)
                                        .mapToObj(i -> Exports.interfaceDetermination(
                                                (i == 7 ? "*" : "P" + i) + "|EDI|Order||A", "In" + i))
                                        .toArray(String[]::new)))));

        assertThat(imported.route(Imported.message("P123/EDI", "Order"), "")).isEqualTo("A:In123");
        assertThat(imported.route(Imported.message("P7/EDI", "Order"), "")).isEqualTo("A:In7");
    }

    private Path file(String name, byte[] content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.write(folder.resolve(name), content);
    }
}
