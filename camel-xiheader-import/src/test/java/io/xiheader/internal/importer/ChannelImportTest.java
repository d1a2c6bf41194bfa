// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer;

import static io.xiheader.internal.importer.Exports.context;
import static io.xiheader.internal.importer.Exports.ico;
import static io.xiheader.internal.importer.Exports.icos;
import static io.xiheader.internal.importer.Exports.rule;
import static io.xiheader.internal.importer.Exports.test;
import static io.xiheader.internal.importer.Exports.to;
import static io.xiheader.internal.importer.Exports.transport;
import static io.xiheader.internal.importer.Exports.when;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.routing.ReceiverOption;
import io.xiheader.routing.RoutingEntry;
import io.xiheader.routing.Sender;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.mock.MockEndpoint;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChannelImportTest {
    private static final String SOAP = "SOAP HTTP SOAP";
    private static final String FILE = "File File File";
    private static final String URL = "XMBWS.TargetURL=https://erp.example.org/orders";

    @TempDir
    Path folder;

    private Landscape landscape;

    @BeforeEach
    void start() throws IOException {
        landscape = new Landscape(folder);
    }

    @Test
    void aWholeConfigurationRunsAsItIs() throws IOException {
        RuleSet rules = landscape
                .orders()
                .sender(SOAP, "XI.QualityOfService=EOIO", "XI.QueueName=Q1")
                .receiver(
                        SOAP,
                        URL + "?sap-client=100",
                        "XMBWS.DefaultSOAPAction=urn:order",
                        "XMBWS.User=LEFT_BEHIND",
                        "useAuth=0")
                .imported();

        assertThat(landscape.read("report.txt")).startsWith("Configurations that run as they are: 1 of 1\n\n");
        assertThat(rules.senders().get(0).options())
                .containsEntry("channel", "In")
                .containsEntry("queueId", "Q1");
        assertThat(rules.receivers().get(0).endpoint()).isEqualTo("https://erp.example.org/orders?sap-client=100");
        assertThat(rules.receivers().get(0).options())
                .containsEntry("format", "soap")
                .containsEntry("soapAction", "urn:order");
        assertThat(rules.todos()).isEmpty();
    }

    @Test
    void secretsAreListedAndNeverCopied() throws IOException {
        landscape
                .orders()
                .sender(SOAP)
                .receiver(
                        "REST HTTP REST",
                        "URLPattern=https://erp.example.org/o?api_key=s3cret",
                        "UseBasicAuthentication=1",
                        "HttpUser=PI",
                        "HttpPassword=s3cret",
                        Landscape.table(
                                "headerTable", "column.headerName=Authorization|column.headerValue=Bearer s3cret"))
                .imported();

        assertThat(landscape.everything()).doesNotContain("s3cret");
        assertThat(landscape.read("values.properties"))
                .contains("#channel.Out.api_key=\n", "#channel.Out.password=\n", "#channel.Out.Authorization=\n");
        assertThat(landscape.read("report.txt"))
                .startsWith("Configurations that run as they are: 0 of 1\nConfigurations that need only values: 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"file.processingMode=test", "file.type=bin"})
    void testModeWhichIsAlsoTheDefaultLeavesTheFiles(String mode) throws Exception {
        Path in = Files.createDirectories(folder.resolve("Eingang (neu) ä"));
        Path taken = Files.writeString(in.resolve("a b+1.xml"), "<a/>");
        Files.writeString(in.resolve("a b+2.xml"), "");
        Files.writeString(in.resolve("other.xml"), "<b/>");
        RuleSet rules = landscape
                .orders()
                .sender(FILE, mode, "file.sourceDir=" + in, "file.sourceFileName=a b+?.xml", "file.pollInterval=1")
                .receiver(SOAP, URL)
                .imported();

        try (DefaultCamelContext context = new DefaultCamelContext()) {
            RouteBuilder.addRoutes(
                    context,
                    routes -> routes.from(rules.senders().get(0).endpoint()).to("mock:taken"));
            MockEndpoint mock = context.getEndpoint("mock:taken", MockEndpoint.class);
            mock.expectedBodiesReceived("<a/>");
            mock.setResultWaitTime(60_000);
            context.start();
            mock.assertIsSatisfied();
        }
        assertThat(taken).exists();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "file.sourceDir=/in?delete=true|file.sourceFileName=*",
                "file.sourceDir=/in/{{env:HOME}}|file.sourceFileName=*",
                "file.sourceDir=/in%3Fdelete=true|file.sourceFileName=*",
                "file.sourceDir=/in|file.sourceFileName=a)&delete=true&b=RAW(c",
                "file.sourceDir=/in|file.sourceFileName=${bean:x}"
            })
    void aTextThatWouldNotStayTextIsATodo(String directory, String mask) throws IOException {
        RuleSet rules = landscape
                .orders()
                .sender(FILE, directory, mask)
                .receiver(SOAP, URL)
                .imported();

        assertThat(rules.senders()).isEmpty();
        assertThat(rules.todos()).singleElement().asString().contains("an endpoint cannot hold");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "File File File|file.execute=rm s3cret|its setting file.execute is",
                "File File File|file.adapterStatus=inactive|inactive in PI",
                "File File File|file.processingMode=readonly|would be taken again",
                "File File File|<ModuleProcess><ProcessStep><ModuleName>AF_Modules/PayloadSwapBean</ModuleName></ProcessStep></ModuleProcess>|PayloadSwapBean",
                "File File File|setting.of.tomorrow=1|setting.of.tomorrow",
                "JDBC JDBC JDBC|dbpassword=s3cret|the adapter JDBC"
            })
    void whatIsNotCarriedOverStopsTheMessagesAndTakesNoFile(String kind, String setting, String todo)
            throws IOException {
        RuleSet rules = landscape
                .orders()
                .sender(kind, "file.sourceDir=/in", "file.sourceFileName=*", setting)
                .receiver(SOAP, URL)
                .imported();

        assertThat(rules.todos()).singleElement().asString().contains(todo);
        assertThat(rules.senders()).isEmpty();
        assertThat(new Imported(0, landscape.read("rules.yaml"), "").route("<a/>"))
                .isEqualTo("UNSUPPORTED");
        assertThat(landscape.read("report.txt"))
                .startsWith("Configurations that run as they are: 0 of 1\nConfigurations to complete: 1");
        assertThat(landscape.everything()).doesNotContain("s3cret");
    }

    @Test
    void aReceiverGetsAnEntryForEachInterfaceAndARivalChannelIsATodo() throws IOException {
        RuleSet rules = landscape
                .orders()
                .add(icos(
                        Landscape.configuration("SHOP", "Price", "Price_In", "Prices", ""),
                        Landscape.configuration("SHOP", "Rush", "Order_In", "Prices", "")))
                .sender(SOAP)
                .receiver(SOAP, URL)
                .channel(
                        "ERP",
                        "Prices",
                        "Receiver",
                        FILE,
                        "file.targetDir=C:\\out\\%from%",
                        "file.targetFileName=%no%.xml",
                        "file.varSubstitution=1",
                        Landscape.table(
                                "file.varSubstitutionParams",
                                "name=from|reference=message:sender_service",
                                "name=no|reference=payload:Price,1,No,1"))
                .imported();

        assertThat(rules.receivers())
                .extracting(each -> each.receiverInterface().name() + " " + each.endpoint())
                .containsExactly("Order_In https://erp.example.org/orders", "Price_In file:C:/out");
        assertThat(rules.receivers().get(1).options())
                .containsEntry("fileName", "%from%/%no%.xml")
                .containsEntry("fileMode", "addTimeStamp");
        assertThat(rules.receivers().get(1).option(ReceiverOption.VARIABLES))
                .contains(Map.of(
                        "from", "message:sender_service", "no", "/*[local-name()='Price'][1]/*[local-name()='No'][1]"));
        assertThat(rules.todos()).singleElement().asString().startsWith("Rush: another configuration sends Order_In");
    }

    @Test
    void aRestSenderKeepsItsPathAndItsJsonRules() throws IOException {
        Sender sender = landscape
                .orders()
                .receiver(SOAP, URL)
                .sender(
                        "REST HTTP REST",
                        "in.channel.useEndpoint=1",
                        "in.channel.endpoint=/orders",
                        "in.pattern.preset=custom",
                        "in.pattern.custom=/{no}",
                        "in.vars_0.variable=id",
                        "in.vars_0.source=URL",
                        "in.vars_0.url=no",
                        "in.channel.useOperation=1",
                        "in.channel.operation=PUT",
                        "in.format.type=JSON",
                        "in.format.convert=1",
                        "in.format.addWrapper=1",
                        "in.format.wrapperName=Order",
                        Landscape.table(
                                "tabXmlJsonRules",
                                "XML Tag Name=Item |Array Type=true",
                                "XML Tag Name=Qty|Data Type=decimal"))
                .imported()
                .senders()
                .get(0);

        assertThat(sender.format()).isEqualTo("json");
        assertThat(sender.options())
                .isEqualTo(Map.of(
                        "path",
                        "/RESTAdapter/orders/{id}",
                        "method",
                        "PUT",
                        "jsonRoot",
                        "Order",
                        "jsonArrays",
                        "Item",
                        "jsonTypes",
                        "Qty: decimal"));
    }

    @Test
    void remoteFoldersAndIdocsAreCarriedOver() throws IOException {
        RuleSet rules = landscape
                .orders()
                .sender(
                        "File FTP File",
                        "ftp.host=ftp.example.org",
                        "ftp.sourceDir=/in",
                        "ftp.anonymous=0",
                        "ftp.user=a b",
                        "ftp.security=ftps_control_data",
                        "file.sourceFileName=*.xml",
                        "file.processingMode=delete",
                        "emptyFileHandling=process")
                .receiver("IDoc_AAE tRFC IDocXML", "SAPClient=100", "UserName=PI", "ServerName=erp")
                .imported();

        // The mode of the other transport stays behind, and does not count.
        assertThat(rules.senders().get(0).endpoint())
                .isEqualTo(
                        "ftps://ftp.example.org:21//in?username=RAW(a b)"
                                + "&password=RAW({{channel.In.password}})&antInclude=*.xml&noop=true&delay=60000&sortBy=file:name");
        assertThat(rules.receivers().get(0).options())
                .containsEntry("format", "idoc")
                .containsEntry("client", "100");
        assertThat(rules.todos()).isEmpty();
    }

    @Test
    void aConditionOnAnAttributeThatNobodyFillsIsATodo() throws IOException {
        RuleSet rules = landscape
                .add(icos(ico(
                        "|MQ|Order",
                        rule(
                                when(test(context(Exports.SYSTEM + "/JMS", "DCJMSCorreleationID"), "EQ", "77")),
                                to("ERP")))))
                .imported();

        assertThat(rules.todos()).singleElement().asString().contains("JMS^DCJMSCorreleationID");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SHOP", "Order"})
    void onlyTakesOneSenderOrInterface(String name) throws IOException {
        RuleSet rules = landscape
                .orders()
                .add(icos(Landscape.configuration("BANK", "Statement", "Statement_In", "Other", "")))
                .sender(SOAP)
                .receiver(SOAP, URL)
                .imported(name);

        assertThat(rules.routing()).extracting(RoutingEntry::name).containsExactly("Order", "others");
        assertThat(landscape.everything()).doesNotContain("BANK", "Other");
    }

    @Test
    void anUnknownNameAndAFolderInUseAreRefused() throws IOException {
        landscape.orders();
        assertThatThrownBy(() -> landscape.imported("Shop")).hasMessageContaining("'Shop'. There are: Order, SHOP");
        assertThat(landscape.out).doesNotExist();

        landscape.imported();
        assertThatThrownBy(landscape::imported).hasMessageContaining("is not an empty folder");
        assertThat(landscape.out.resolve("rules.yaml")).exists();
    }

    @Test
    void aTransportFileOfSeveralMebibytesIsRead() throws IOException {
        String padded =
                Exports.xiObj("Large", 100, "<!--" + "x".repeat(2_200_000) + "-->" + Exports.receiverConfigurations());
        Files.write(
                landscape.exports.resolve("large.tpt"),
                transport(padded, Exports.xiObj("After", 100, Exports.receiverConfigurations())));

        assertThat(landscape.imported().routing())
                .extracting(RoutingEntry::name)
                .contains("Large", "After");
    }

    @Test
    void binaryFilesThatStartLikeXmlAreSkipped() throws IOException {
        Random random = new Random(1);
        for (int i = 0; i < 200; i++) {
            byte[] bytes = new byte[300];
            random.nextBytes(bytes);
            bytes[0] = '<';
            Files.write(landscape.exports.resolve(i + ".bin"), bytes);
        }
        landscape.orders().imported();

        assertThat(landscape.read("report.txt")).contains("Files that were skipped (200)");
    }
}
