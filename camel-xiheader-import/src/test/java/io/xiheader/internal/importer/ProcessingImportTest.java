// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer;

import static io.xiheader.internal.importer.Exports.classic;
import static io.xiheader.internal.importer.Exports.constant;
import static io.xiheader.internal.importer.Exports.context;
import static io.xiheader.internal.importer.Exports.icos;
import static io.xiheader.internal.importer.Exports.key;
import static io.xiheader.internal.importer.Exports.partner;
import static io.xiheader.internal.importer.Exports.prefix;
import static io.xiheader.internal.importer.Exports.response;
import static io.xiheader.internal.importer.Exports.tag;
import static io.xiheader.internal.importer.Exports.xpath;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.content.Content;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.internal.schema.Schemas;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a configuration or an agreement adds to its channels. */
class ProcessingImportTest {
    private static final String IN = "urn:example:in";
    private static final String VALIDATES = tag("SchemaValidationIndicator", "true");

    private Landscape landscape;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        landscape = new Landscape(folder)
                .sender("SOAP HTTP SOAP")
                .receiver("SOAP HTTP XI", "XMBWS.TargetURL=http://erp.example.org/");
    }

    private RuleSet imported(String inbound, String outbound) throws IOException {
        return landscape
                .add(icos(Landscape.configuration("SHOP", "Order", "Order_In", "Out", "")
                        .replace("</InboundProcessing>", inbound + "</InboundProcessing>")
                        .replace("</OutboundProcessing>", outbound + "</OutboundProcessing>" + prefix("a", "urn:a"))))
                .imported();
    }

    @Test
    void aSchemaComesFromTheRepositoryOrIsAValueToFillIn() throws IOException {
        landscape
                .object("ifmmessif", "Order_In", Landscape.link("REQUEST", 0, "ifmmessage", "Order", IN), "")
                .object(
                        "ifmmessage",
                        "Order",
                        Landscape.link("TYPE", 0, "ifmtypedef", "No", IN),
                        tag("xmlPayloadNs", IN))
                .object("ifmtypedef", "No", "", """
                        <type><schema><x:schema xmlns:x='http://www.w3.org/2001/XMLSchema' targetNamespace='urn:example:in'>
                        <x:simpleType name='No'><x:restriction base='x:int'/></x:simpleType></x:schema></schema></type>""");

        RuleSet rules = imported(VALIDATES, VALIDATES);

        assertThat(rules.todos()).isEmpty();
        assertThat(rules.routing().get(0).schema()).isEqualTo("{{schema.Order}}");
        assertThat(landscape.read("values.properties")).contains("is not in the export.\n#schema.Order=");
        assertThat(landscape.read("report.txt")).contains("need only values: 1");
        String file = rules.receivers().get(0).option(ReceiverOption.SCHEMA).orElseThrow();
        Schemas schemas = new Schemas(name -> new MappingResource(
                landscape.out.resolve(name).toUri(), Map.of(), getClass().getClassLoader()));
        schemas.validate(file, Content.of(Exports.bytes("<Order xmlns='urn:example:in'>1</Order>")));
        assertThatThrownBy(() ->
                        schemas.validate(file, Content.of(Exports.bytes("<Order xmlns='urn:example:in'>x</Order>"))))
                .hasMessageContaining("'x' is not a valid");
    }

    @Test
    void aHeaderMappingKeepsItsConstantsPathsAndAttributes() throws IOException {
        RuleSet rules = imported(
                "",
                tag(
                        "HeaderMapping",
                        tag(
                                "Sender",
                                tag("CommunicationParty", context(Exports.SYSTEM + "/JMS", "DCJMSType")),
                                tag("CommunicationComponent", constant("HQ"))),
                        tag(
                                "Receiver",
                                tag("CommunicationParty", context(Exports.SYSTEM, "SenderService")),
                                tag("CommunicationComponent", xpath("/a:Order/To")))));

        Receiver receiver = rules.receivers().get(0);
        assertThat(rules.todos()).isEmpty();
        assertThat(receiver.option(ReceiverOption.HEADER_MAPPING).orElseThrow())
                .hasSize(4)
                .containsEntry("senderService", "HQ")
                .containsEntry("receiverService", "%mappedReceiverService%");
        assertThat(receiver.option(ReceiverOption.VARIABLES).orElseThrow().values())
                .containsExactlyInAnyOrder(
                        "/a:Order/To", "message:sender_service", "attribute:" + Exports.SYSTEM + "/JMS/DCJMSType");
        assertThat(rules.namespaces()).containsEntry("a", "urn:a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <VirusScan>Virus Scan by Adapter</VirusScan> | virus scan
            <AdapterSpecificAttribute><Name>propagatePrincipal</Name><Value>1</Value></AdapterSpecificAttribute> | principal
            """)
    void whatHasNoCounterpartIsATodoOnEitherSide(String setting, String todo) throws IOException {
        assertThat(imported(setting, setting).todos()).hasSize(2).allMatch(text -> text.contains(todo));
    }

    private static String agreement(String side, String fields, String service, String channel, String... rest) {
        return response(
                side + "Agreement",
                tag(
                        side + "Agreement",
                        key(side + "AgreementID", fields),
                        tag("CommunicationChannel", tag("ComponentID", service), tag("ChannelID", channel)),
                        String.join("", rest)));
    }

    private Landscape classicOrders() throws IOException {
        return landscape
                .add(response("ReceiverDetermination", classic("|SHOP|Order", tag("Rule", partner("ERP")))))
                .channel("ERP", "Other", "Receiver", "SOAP HTTP SOAP", "XMBWS.TargetURL=http://other.example.org/");
    }

    @Test
    void theMostSpecificAgreementsGiveAClassicScenarioItsChannels() throws IOException {
        RuleSet rules = classicOrders()
                .add(agreement(
                        "Sender",
                        "|SHOP|Order",
                        "SHOP",
                        "In",
                        tag("SchemaValidation", "Adapter Engine"),
                        tag("AssignedUser", "ANNA")))
                .add(agreement("Sender", "|SHOP|*", "SHOP", "Gone"))
                .add(agreement("Receiver", "*|*|*||ERP", "ERP", "Other"))
                .add(agreement("Receiver", "|BANK|Order||ERP", "ERP", "Other"))
                .add(agreement(
                        "Receiver",
                        "*|*|Order||ERP",
                        "ERP",
                        "Out",
                        tag("HeaderMapping", tag("Sender", tag("CommunicationComponent", constant("HQ"))))))
                .imported();

        assertThat(rules.todos()).isEmpty();
        assertThat(rules.senders())
                .singleElement()
                .matches(sender -> sender.format().equals("soap"));
        assertThat(rules.routing().get(0).logins()).containsExactly("ANNA");
        assertThat(rules.routing().get(0).schema()).isEqualTo("{{schema.Order}}");
        assertThat(rules.receivers().get(0).endpoint()).contains("erp.example.org");
        assertThat(rules.receivers().get(0).option(ReceiverOption.HEADER_MAPPING))
                .contains(Map.of("senderService", "HQ"));
    }

    @Test
    void agreementsOfWhichNeitherIsMoreSpecificAreATodo() throws IOException {
        RuleSet rules = classicOrders()
                .add(agreement("Sender", "|*|Order", "SHOP", "In"))
                .add(agreement("Sender", "|SHOP|*", "SHOP", "Gone"))
                .add(agreement("Receiver", "|SHOP|*||ERP", "ERP", "Other"))
                .add(agreement("Receiver", "|*|Order||ERP", "ERP", "Out"))
                .imported();

        assertThat(rules.todos()).hasSize(2).asString().contains("several sender agreements", "which of the channels");
    }
}
