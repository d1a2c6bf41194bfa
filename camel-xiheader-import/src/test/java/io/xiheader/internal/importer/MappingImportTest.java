// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer;

import static io.xiheader.internal.importer.Exports.bytes;
import static io.xiheader.internal.importer.Exports.named;
import static io.xiheader.internal.importer.Exports.response;
import static io.xiheader.internal.importer.Exports.tag;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MappingImportTest {
    private static final String IN = "urn:example:in";
    private static final byte[] STYLESHEET = bytes("""
            <xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
              <xsl:output method="text"/><xsl:param name="Note"/><xsl:param name="Password"/>
              <xsl:template match="/"><xsl:value-of select="concat(., '|', $Note, '|', $Password)"/></xsl:template>
            </xsl:stylesheet>""");

    @TempDir
    Path folder;

    private Landscape landscape;

    @BeforeEach
    void start() throws IOException {
        landscape = new Landscape(folder)
                .sender("SOAP HTTP SOAP")
                .receiver("SOAP HTTP SOAP", "XMBWS.TargetURL=http://erp.example.org/");
    }

    private static String parameter(String name, String value) {
        return tag("String", tag("Name", name), tag("Value", value));
    }

    private static String stylesheet(String role, String archive) {
        return Landscape.link(role, 0, "MAP_ARCHIVE_PRG", archive, IN, "xsl", "a/main");
    }

    private String mapped(RuleSet rules, String document) throws Exception {
        String endpoint = rules.routing().get(0).targets().stream()
                .map(target -> target.mappings().request())
                .filter(each -> !each.isEmpty())
                .findFirst()
                .orElseThrow(() -> new AssertionError(rules.todos()));
        try (DefaultCamelContext context = new DefaultCamelContext()) {
            context.getPropertiesComponent().addInitialProperty("parameter.OM.Password", "typed");
            context.getPropertiesComponent().addInitialProperty("lookup.CC_Rfc", "log:erp");
            context.start();
            return context.createProducerTemplate()
                    .requestBody(endpoint.replace("file:", "file:" + landscape.out + "/"), document, String.class);
        }
    }

    @Test
    void aStylesheetGetsItsParametersAsTextAndItsSecretFromTheValues() throws Exception {
        RuleSet rules = landscape
                .orders(
                        named("Mapping", "OM"),
                        tag(
                                "MappingParameters",
                                parameter("Note", "a&amp;b={{c}} %41 +"),
                                parameter("Password", "s3cret")))
                .object("MAPPING", "OM", stylesheet("REQUEST_TRAFO", "XSL"), "")
                .archive("XSL", Map.of("a/main.xsl", STYLESHEET))
                .imported();

        assertThat(mapped(rules, "<o>1</o>")).isEqualTo("1|a&b={{c}} %41 +|typed");
        assertThat(landscape.everything()).doesNotContain("s3cret");
    }

    @Test
    void aLookUpChannelIsAParameterWithAnEndpointToFillIn() throws Exception {
        String channel = tag(
                "Channel", tag("Name", "Note"), tag("Value", tag("ComponentID", "ERP"), tag("ChannelID", "CC_Rfc")));
        RuleSet rules = landscape
                .orders(named("Mapping", "OM"), tag("MappingParameters", channel))
                .object("MAPPING", "OM", stylesheet("REQUEST_TRAFO", "XSL"), "")
                .archive("XSL", Map.of("a/main.xsl", STYLESHEET))
                .imported();

        assertThat(mapped(rules, "<o>1</o>")).isEqualTo("1|CC_Rfc|");
        assertThat(landscape.read("rules.yaml")).contains("?lookup.CC_Rfc=RAW({{lookup.CC_Rfc}})");
        assertThat(landscape.read("values.properties")).contains("#lookup.CC_Rfc=");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../../x", "/tmp/x", "..", "a?b=c", "NUL"})
    void namesStayInsideTheFolder(String name) throws Exception {
        RuleSet rules = landscape
                .orders(named("Mapping", name))
                .object("MAPPING", name, stylesheet("REQUEST_TRAFO", name), "")
                .archive(name, Map.of("a/main.xsl", STYLESHEET))
                .imported();

        assertThat(mapped(rules, "<o>1</o>")).isEqualTo("1||");
        assertThat(landscape.out.getParent().toFile().list()).containsExactly("out");
    }

    @Test
    void anArchiveEntryThatLeadsOutIsATodo() throws IOException {
        RuleSet rules = landscape
                .orders(named("Mapping", "OM"))
                .object("MAPPING", "OM", stylesheet("REQUEST_TRAFO", "XSL"), "")
                .archive("XSL", Map.of("a/main.xsl", STYLESHEET, "../../../outside.xsl", STYLESHEET))
                .imported();

        assertThat(rules.todos()).singleElement().asString().contains("is no name of a file in its folder");
        assertThat(landscape.out.getParent().toFile().list()).containsExactly("out");
    }

    @ParameterizedTest
    @CsvSource({
        "XI_TRAFO,xsl,a/main,is not in the export",
        "MAP_ARCHIVE_PRG,class,com/acme/Gone,com.acme.Gone",
        "MAP_ARCHIVE_PRG,xsl,broken,does not load",
        "ABAP,,,the type ABAP"
    })
    void aMappingThatWouldNotLoadIsATodoAndKeepsNothingFromStarting(
            String type, String ending, String path, String todo) throws IOException {
        RuleSet rules = landscape
                .orders(named("Mapping", "OM"))
                .object("MAPPING", "OM", Landscape.link("REQUEST_TRAFO", 0, type, "XSL", IN, ending, path), "")
                .archive("XSL", Map.of("broken.xsl", bytes("<no")))
                .imported();

        assertThat(rules.todos()).singleElement().asString().contains(todo);
        assertThat(landscape.read("rules.yaml")).doesNotContain("xiheader:map", folder.toString());
    }

    @Test
    void aSplitIsOneTargetWithItsInterfacesInOrder() throws IOException {
        RuleSet rules = landscape
                .orders(named("Mapping", "OM"), named("Interface", "Note_In"))
                .object(
                        "MAPPING",
                        "OM",
                        stylesheet("REQUEST_TRAFO", "XSL")
                                + Landscape.link("INBOUND_IF", 2, "ifmoper", "Note_In", IN)
                                + Landscape.link("INBOUND_IF", 1, "ifmoper", "Order_In", IN),
                        "<Mapping><Multiplicity>1:n</Multiplicity></Mapping>")
                .archive("XSL", Map.of("a/main.xsl", STYLESHEET))
                .imported();

        assertThat(rules.routing().get(0).interfaces()).hasSize(1);
        assertThat(landscape.read("mappings/OM.yaml")).containsSubsequence("split:", "Order_In", "Note_In");
        assertThat(rules.receivers())
                .extracting(each -> each.receiverInterface().name())
                .containsExactly("Note_In", "Order_In");
    }

    @Test
    void aMessageMappingGetsItsTargetFromTypesOfSeveralObjects() throws Exception {
        String schema = "<type><schema><x:schema xmlns:x='http://www.w3.org/2001/XMLSchema' xmlns='" + IN
                + "' targetNamespace='" + IN + "'>%s</x:schema></schema></type>";
        String brick = "<brick type='Dst' path='%s'><arg><brick type='Src' path='%s'/></arg></brick>";
        RuleSet rules = landscape
                .orders(named("Mapping", "OM"))
                .object("MAPPING", "OM", Landscape.link("REQUEST_TRAFO", 0, "XI_TRAFO", "MM", IN), "")
                .object(
                        "XI_TRAFO",
                        "MM",
                        Landscape.link("SOURCE_IFR_MESS", 1, "ifmmessage", "In", IN)
                                + Landscape.link("TARGET_IFR_MESS", 1, "ifmmessage", "Out", IN),
                        "<XiTrafo><MetaData><mappingtool version='XI7.1'><project version='XI7.1'><transformation>"
                                + brick.formatted("/Out", "/In") + brick.formatted("/Out/Head", "/In")
                                + brick.formatted("/Out/Head/No", "/In/Id")
                                + "</transformation></project></mappingtool></MetaData></XiTrafo>")
                .object(
                        "ifmmessage",
                        "Out",
                        Landscape.link("TYPE", 0, "ifmtypedef", "Out", IN),
                        "<messageType><xmlPayloadNs/></messageType>")
                .object(
                        "ifmtypedef",
                        "Out",
                        "",
                        schema.formatted(
                                "<x:include schemaLocation='ifr://schema?keyelements=Head|" + IN + "&amp;sp=-1'/>"
                                        + "<x:complexType name='Out'><x:sequence><x:element name='Head' type='Head'/></x:sequence></x:complexType>"))
                .object(
                        "ifmtypedef",
                        "Head",
                        "",
                        schema.formatted(
                                "<x:complexType name='Head'><x:sequence><x:element name='No' type='x:string'/></x:sequence></x:complexType>"))
                .imported();

        assertThat(mapped(rules, "<In><Id>007</Id></In>")).endsWith("<Out><Head><No>007</No></Head></Out>");
    }

    @Test
    void valueGroupsOfOneNameStayApart() throws IOException {
        String group = "<ValueMapping><ValueMappingID>%1$s</ValueMappingID><GroupName>=Lang</GroupName>"
                + "<Representation schemeAgencyID='A' schemeID='S'>%1$s</Representation></ValueMapping>";
        RuleSet rules = landscape
                .orders()
                .add(response("ValueMapping", group.formatted(" "), group.formatted("0,\"1")))
                .imported();

        assertThat(rules.valueMappings()).containsExactly("values.csv");
        assertThat(landscape.read("values.csv").lines().skip(1))
                .containsExactly("\"group=Lang\",\"A\",\"S\",\" \"", "\"group=Lang 1\",\"A\",\"S\",\"0,\"\"1\"");
    }
}
