// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical;

import static io.xiheader.internal.mapping.graphical.Box.call;
import static io.xiheader.internal.mapping.graphical.Box.constant;
import static io.xiheader.internal.mapping.graphical.Box.source;
import static io.xiheader.internal.mapping.graphical.Draft.field;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.header.XiHeader;
import io.xiheader.internal.mapping.Mapping;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingRun;
import io.xiheader.internal.mapping.graphical.model.ObjectLink;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MappingLoadTest {
    @TempDir
    Path folder;

    private static String run(Mapping mapping, String document) throws IOException {
        return Draft.run(mapping, new MappingRun(XiHeader.EMPTY), document);
    }

    @Test
    void wsdlInAFolderBesideGivesOrderNamespacesAndAttributes() throws IOException {
        Draft draft = new Draft(folder)
                .links(Draft.link(1, "ifmextmes", "/ACME/Order"), "")
                .file("../definitions/_ACME_Order.wsdl", """
                        <definitions xmlns='http://schemas.xmlsoap.org/wsdl/' xmlns:x='http://www.w3.org/2001/XMLSchema'
                            xmlns:o='urn:out' xmlns:b='urn:base'><types><x:schema targetNamespace='urn:out'>
                          <x:import namespace='urn:base' schemaLocation='parts/base.xsd'/>
                          <x:element name='Order' type='o:Order'/>
                          <x:complexType name='Order'><x:complexContent><x:extension base='b:Base'><x:sequence>
                            <x:choice><x:element name='A' type='x:string'/><x:element name='B' type='x:string'/></x:choice>
                            <x:element name='Part' type='o:Order' minOccurs='0'/>
                          </x:sequence><x:attribute name='id'/></x:extension></x:complexContent></x:complexType>
                        </x:schema></types></definitions>""")
                .file("../definitions/parts/base.xsd", """
                        <schema xmlns='http://www.w3.org/2001/XMLSchema' xmlns:b='urn:base' targetNamespace='urn:base'>
                          <element name='Head'><complexType/></element>
                          <group name='G'><sequence><element ref='b:Head'/></sequence></group>
                          <complexType name='Base'><group ref='b:G'/></complexType>
                        </schema>""")
                .map("/o:Order/Part/A", constant("deep"))
                .map("/o:Order/Part", constant(""))
                .map("/o:Order/B", source("/i:In/i:V"))
                .map("/o:Order/@id", constant("\"7\""));

        assertThat(run(draft.load(), "<In xmlns='urn:in'><V xmlns=''>other</V><V>b</V></In>"))
                .isEqualTo(
                        "<o:Order xmlns:o=\"urn:out\" id=\"&quot;7&quot;\"><ns1:Head xmlns:ns1=\"urn:base\"/><B>b</B>"
                                + "<Part><ns1:Head xmlns:ns1=\"urn:base\"/><A>deep</A></Part></o:Order>");
    }

    @Test
    void zippedObjectRunsOnItsStoredTree() throws IOException {
        String program = """
                a$=AStructureNode.createNode(1, "o:Out",new DummyIterator(this),1,1," xmlns:o=\\"urn:out\\"",3);
                a$2=AStructureNode.createNode(1, "B",a$1,0,-1,null,1); a$.addChildElement(a$2);
                a$3=AStructureNode.createNode(3, "k",a$1,0,1,null,0); a$2.addChildElement(a$3);
                a$2=AStructureNode.createNode(1, "B",a$1,0,-1,null,0); a$.addChildElement(a$2);
                a$2=AStructureNode.createNode(1, "A",new DummyIterator(this),1,1,null,0); a$.addChildElement(a$2);""";
        Draft draft = new Draft(folder)
                .links(
                        Draft.link(1, "ifmmessage", "Out"),
                        "<SourceCode>" + Draft.blob("value", program) + "</SourceCode>")
                .map("/o:Out/B[2]", constant("copy"))
                .disable("/o:Out/B[1]")
                .map("/o:Out/B", source("/In/V"))
                .map("/o:Out/B/@k", constant("k"));

        assertThat(run(draft.load(Draft.blob("metadata", draft.tool())), "<In><V>1</V><V>2</V></In>"))
                .isEqualTo("<o:Out xmlns:o=\"urn:out\"><B k=\"k\">1</B><B k=\"k\">2</B><B>copy</B><A/></o:Out>");
    }

    @Test
    void severalMessagesStandInTheirEnvelope() throws IOException {
        Draft draft = new Draft(folder)
                .links(
                        Draft.link(2, "xsd", "b.xsd") + Draft.link(1, "xsd", "a.xsd"),
                        "<TargetParameters><Parameter><Position>1</Position><Minoccurs>0</Minoccurs><Maxoccurs>-1</Maxoccurs></Parameter></TargetParameters>")
                .file("a.xsd", Draft.schema("<element name='A'/>"))
                .file("b.xsd", Draft.schema("<element name='B'/>"))
                .map("/ns0:Messages/ns0:Message2/B", constant("b"))
                .map("/ns0:Messages/ns0:Message1/A", source("/ns0:Messages/ns0:Message1/In/V"));
        String envelope =
                "<ns0:Messages xmlns:ns0=\"http://sap.com/xi/XI/SplitAndMerge\"><ns0:Message1>%s</ns0:Message1>%s</ns0:Messages>";

        assertThat(run(draft.load(), envelope.formatted("<In><V>1</V><V>2</V></In>", "")))
                .isEqualTo(envelope.formatted("<A>1</A><A>2</A>", "<ns0:Message2><B>b</B></ns0:Message2>"));
    }

    @Test
    void oneMessageNamesAllThatIsLacking() {
        Draft draft = new Draft(folder)
                .library(
                        "script",
                        "<libref><ref><key><key typeID='gsh'><elem>tidy.groovy</elem></key></key></ref></libref>")
                .library(
                        "lib",
                        "<libref><ref><key><key typeID='FUNC_LIB'><elem>Common</elem></key></key></ref></libref>")
                .out(
                        field("A", 0, 1, call("script.f")),
                        field("B", 0, 1, call("lib.f")),
                        field("C", 0, 1, call("rfcLookup")),
                        field("F", 0, 1, source("/In/A/V").with("context", "/In/B")),
                        field("G", 0, 1, source("/")),
                        field("D", 0, 1, call("concat", constant(""))),
                        field("E", 0, 1, call("currentDate").with("oform", "qq")))
                .map("/Out/Gone", constant(""));

        assertThatThrownBy(draft::load)
                .isInstanceOf(MappingException.class)
                .hasMessageContainingAll(
                        "/Out/A needs the Groovy script tidy.groovy",
                        "Common.xml",
                        "standard function rfcLookup",
                        "/Out/F needs the context /In/B, which is no ancestor of /In/A/V",
                        "/Out/G needs a source field, which has no path",
                        "input 2 of concat",
                        "\"qq\" is no date format",
                        "lacks the field /Out/Gone");
    }

    @Test
    void missingSchemaJsonAndWrongOptionsAreNamed() {
        Draft draft = new Draft(folder).map("/Out/A", constant(""));

        assertThatThrownBy(draft::load).hasMessageContaining("lacks the target's schema out.xsd");
        assertThatThrownBy(() -> draft.load("")).hasMessageContaining("MetaData is empty");
        assertThatThrownBy(draft.links(Draft.link(1, "json", "api.json"), "")::load)
                .hasMessageContaining("JSON structure api.json");
        assertThatThrownBy(draft.option("reading.variable", "last")::load)
                .hasMessageContaining("reading.variable=first");
    }

    @Test
    void needsAndDescriptionCountOnlyEnabledFields() throws IOException {
        Draft draft = new Draft(folder)
                .library(
                        "script",
                        "<libref><ref><key><key typeID='gsh'><elem>tidy.groovy</elem></key></key></ref></libref>")
                .out(field("A", 0, 1, call("concat", source("/In/V"), constant("$Plant"))))
                .map("/Out/B/C", call("script.f", constant("$Unused")))
                .disable("/Out/B");
        MappingNeeds needs = MappingNeeds.of(draft.xml(draft.tool()).getBytes(StandardCharsets.UTF_8));

        assertThat(needs.targets()).extracting(ObjectLink::fileName).containsExactly("out.xsd");
        assertThat(needs.libraries()).isEmpty();
        assertThat(needs.parameters()).containsExactly("Plant");
        assertThat(draft.load().describe()).isEqualTo("""
                Message mapping of 1 target field
                Source: In
                Target: Out, from out.xsd
                Standard functions: concat, const
                Parameters: Plant""");
        assertThatThrownBy(() -> draft.run("<V/>")).hasMessageContainingAll("/Out/A", "Add Plant=VALUE");
    }
}
