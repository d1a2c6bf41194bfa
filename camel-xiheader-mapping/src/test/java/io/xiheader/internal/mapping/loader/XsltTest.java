// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.internal.steps.mapping.MappingLibrary;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XsltTest extends MappingTestSupport {
    /** A call that takes a 1.0 stylesheet to Xalan. */
    private static final String JAVA = "<xsl:variable name='j' xmlns:m='java.lang.Math' select='m:abs(1)'/>";

    private String on(String engine, String content) throws IOException {
        return stylesheet(
                "in/" + engine + ".xsl",
                engine.equals("saxon") ? "2.0" : "1.0",
                "",
                content + (engine.equals("xalan") ? JAVA : ""));
    }

    @Test
    void version3RunsAsVersion3() throws Exception {
        String uri =
                stylesheet("a.xsl", "3.0", "", "<xsl:mode on-no-match='shallow-copy'/><xsl:template match='DOCNUM'/>");

        assertThat(text(uri, "<I><DOCNUM>1</DOCNUM><MESTYP>ORDERS</MESTYP></I>"))
                .endsWith("?><I><MESTYP>ORDERS</MESTYP></I>");
    }

    @ParameterizedTest
    @CsvSource({
        "1.0, java:java.lang.StringBuilder, j:toString(j:reverse(j:new(string(/o))))",
        "1.0, java.lang.StringBuilder, j:toString(j:reverse(j:new(string(/o))))",
        "1.0, xalan://java.lang.StringBuilder, j:toString(j:reverse(j:new(string(/o))))",
        "1.0, http://xml.apache.org/xalan/java/java.lang.StringBuilder, j:toString(j:reverse(j:new(string(/o))))",
        "1.0, http://xml.apache.org/xslt/java, j:toString(j:reverse(j:java.lang.StringBuilder.new(string(/o))))",
        "1.0, http://xml.apache.org/xalan/xsltc/java, j:java.lang.Integer.toHexString(3258)",
        "1.0, xalan://java.lang, j:toString(j:reverse(j:StringBuilder.new(string(/o))))",
        "2.0, java:java.lang.StringBuilder, j:to-string(j:reverse(j:new(/o)))",
        "2.0, http://xml.apache.org/xslt/java, j:toString(j:reverse(j:java.lang.StringBuilder.new(string(/o))))",
        "2.0, java.lang.Integer, j:toHexString(3258)"
    })
    void javaIsCalledInEachSpelling(String version, String namespace, String call) throws Exception {
        String uri = stylesheet(
                "a.xsl", version, "xmlns:j='" + namespace + "'", asText("<xsl:value-of select='" + call + "'/>"));

        assertThat(text(uri, "<o>abc</o>")).isEqualTo("cba");
    }

    @ParameterizedTest
    @CsvSource({"1.0, false", "1.0, true", "2.0, false", "2.0, true"})
    void dynamicConfigurationIsReadAndSetByAVariableThatNothingReads(String version, boolean global) throws Exception {
        header.dynamicConfiguration(DynamicConfiguration.EMPTY.with(FILE, "FileName", "in.xml"));
        String variables = """
                <xsl:variable name='conf' select="map:get(c:cast('java.util.Map', $inputparam), 'DynamicConfiguration')"/>
                <xsl:variable name='key' select="key:create('%s', 'FileName')"/>
                <xsl:variable name='dummy' select="dyn:put($conf, $key, concat(/o, '-', dyn:get($conf, $key)))"/>""".formatted(FILE);
        String uri = stylesheet(
                "a.xsl",
                version,
                """
                xmlns:map='java:java.util.Map' xmlns:c='http://xml.apache.org/xalan/xsltc'
                xmlns:trace='java:com.sap.aii.mapping.api.AbstractTrace'
                xmlns:dyn='java:com.sap.aii.mapping.api.DynamicConfiguration'
                xmlns:key='java:com.sap.aii.mapping.api.DynamicConfigurationKey'""",
                "<xsl:param name='inputparam'/><xsl:param name='MappingTrace'/>" + (global ? variables : "")
                        + asText((global ? "" : variables)
                                + "<xsl:value-of select=\"trace:addInfo($MappingTrace, 'hello')\"/>"
                                + "<xsl:value-of select=\"map:get($inputparam, 'SenderSystem')\"/>"));

        Message mapped = send(uri, "<o>7</o>");

        assertThat(mapped.getBody(String.class)).isEqualTo("SHOP");
        assertThat(XiHeaders.of(mapped).dynamicConfiguration().get(FILE, "FileName"))
                .contains("7-in.xml");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.0", "2.0"})
    void valueMappingsAreLookedUpAndAMissFails(String version) throws Exception {
        write("values.csv", "group,agency,scheme,value\nde,SHOP,Country,Germany\nde,ERP,LAND1,DE\n");
        start("valueMappings: [values.csv]", routes -> {});
        String uri = stylesheet(
                "a.xsl",
                version,
                "xmlns:vm='com.sap.aii.mapping.value.api.XIVMService'",
                asText("<xsl:value-of select=\"vm:executeMapping('SHOP', 'Country', /o, 'ERP', 'LAND1')\"/>"));

        assertThat(text(uri, "<o>Germany</o>")).isEqualTo("DE");
        assertFailsForGood(uri, "<o>Mars</o>", "No value mapping leads from 'Mars'");
        assertThat(text(uri + "?reading.valueMappingMiss=empty", "<o>Mars</o>")).isEmpty();
    }

    @Test
    void aCallBehindFunctionAvailableRunsAndIsNeverSkipped() throws Exception {
        String content =
                asText("<xsl:if test=\"function-available('j:max')\"><xsl:call-template name='u:max'/></xsl:if>")
                        + "<xsl:template name='u:max'><xsl:value-of select='j:max(1, o)'/></xsl:template>";
        String helpers = " xmlns:u='urn:u' extension-element-prefixes='u'";

        assertThat(text(stylesheet("a.xsl", "1.0", "xmlns:j='java:java.lang.Math'" + helpers, content), "<o>2</o>"))
                .isEqualTo("2");
        assertThatThrownBy(() ->
                        send(stylesheet("b.xsl", "1.0", "xmlns:j='java:com.acme.Gone'" + helpers, content), "<o/>"))
                .hasStackTraceContaining("the class com.acme.Gone");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdk", "xalan", "saxon"})
    void threadsShareOneStylesheet(String engine) throws Exception {
        String uri = on(engine, asText("<xsl:value-of select='o'/>"));
        start("", routes -> {});

        IntStream.range(0, 200)
                .parallel()
                .forEach(i -> assertThat(template.requestBody(uri, "<o>" + i + "</o>", String.class))
                        .isEqualTo("" + i));
    }

    @Test
    void exsltRuns() throws Exception {
        String uri = stylesheet(
                "a.xsl",
                "1.0",
                "xmlns:s='http://exslt.org/strings' xmlns:m='http://exslt.org/math'",
                asText("<xsl:value-of select=\"m:max(s:tokenize(/o, ';'))\"/>"));

        assertThat(text(uri, "<o>3;17;5</o>")).isEqualTo("17");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdk", "xalan", "saxon"})
    void constantsParametersIncludesAndLongExpressionsWork(String engine) throws Exception {
        stylesheet(
                "in/lib/inc.xsl",
                "1.0",
                "xmlns:t='urn:t'",
                "<t:t>own</t:t><xsl:template name='n'><xsl:value-of select=\"document('')/*/t:t\"/></xsl:template>");
        write("in/table.xml", "<t>table</t>");
        String uri = on(
                engine,
                "<xsl:include href='lib/inc.xsl'/><xsl:param name='SenderName'/><xsl:param name='timeout'/>"
                        + asText(
                                "<xsl:if test='(x)" + " or (o = 1)".repeat(120)
                                        + "'><xsl:value-of select=\"concat($SenderName, $timeout, document('table.xml'))\"/><xsl:call-template name='n'/></xsl:if>"));

        assertThat(text(uri + "?timeout=5", "<o>1</o>")).isEqualTo("Order_Out5tableown");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdk", "xalan", "saxon"})
    void aTerminatingMessageFailsWithItsText(String engine) throws Exception {
        assertFailsForGood(
                on(
                        engine,
                        asText(
                                "<xsl:message>a note</xsl:message><xsl:message terminate='yes'>Code <xsl:value-of select='o'/> is unknown</xsl:message>")),
                "<o>4711</o>",
                "failed: Code 4711 is unknown");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdk", "xalan", "saxon"})
    void theContentTypeFollowsTheOutput(String engine) throws Exception {
        Message mapped = send(
                on(engine, "<xsl:output encoding='ISO-8859-1'/>" + asText("<xsl:value-of select='o'/>")),
                "<o>ü&amp;</o>");

        assertThat(mapped.getHeader(Exchange.CONTENT_TYPE)).isEqualTo("text/plain; charset=ISO-8859-1");
        assertThat(mapped.getBody(byte[].class)).containsExactly(0xFC, '&');
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdk", "xalan", "saxon"})
    void xmlIsWrittenWhole(String engine) throws Exception {
        Message mapped = send(on(engine, """
                <xsl:output omit-xml-declaration='yes' cdata-section-elements='c'/><xsl:template match='/'><p:r xmlns:p='urn:p'
                ><xsl:copy-of select='*'/><c>&lt;</c><xsl:text disable-output-escaping='yes'>&lt;d/></xsl:text></p:r></xsl:template>"""), "<o xmlns='urn:o'><!--n-->😀</o>");

        assertThat(mapped.getBody(String.class).replace("&#128512;", "😀"))
                .isEqualTo("<p:r xmlns:p=\"urn:p\"><o xmlns=\"urn:o\"><!--n-->😀</o><c><![CDATA[<]]></c><d/></p:r>");
        assertThat(mapped.getHeader(Exchange.CONTENT_TYPE)).isEqualTo("application/xml");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdk", "xalan", "saxon"})
    void aPayloadReachesNoFileOutsideTheFolder(String engine) throws Exception {
        Path outside = write("outside.xml", "<s>classified</s>");
        write("in/inside.xml", "<s>open</s>");
        Files.createSymbolicLink(folder.resolve("in/link.xml"), outside);
        String uri = on(engine, asText("<xsl:value-of select='document(o)'/>"));

        assertThat(text(uri, "<o>inside.xml</o>")).isEqualTo("open");
        for (Object name : List.of("../outside.xml", outside, outside.toUri(), "link.xml")) {
            assertFailsForGood(uri, "<o>" + name + "</o>", "outside the stylesheet's folder");
        }
        assertFailsForGood(
                uri,
                "<!DOCTYPE o [<!ENTITY e SYSTEM '" + outside.toUri() + "'>]><o>&e;</o>",
                "entities are not resolved");
        assertFailsForGood(uri, "<o>".repeat(2000), "nested more than 1000");
        assertFailsForGood(uri, "<o>", "not well-formed XML at line 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdk", "xalan", "saxon"})
    void besideTheRulesOnlyTheFilesThatTheStylesheetNamesAreRead(String engine) throws Exception {
        write("table.xml", "<t>open</t>");
        write("out/order.xml", "<s>classified</s>");
        String uri = on(engine, asText("<xsl:value-of select=\"concat(document('table.xml'), document(o))\"/>"));
        Files.move(folder.resolve("in/" + engine + ".xsl"), folder.resolve("a.xsl"));
        uri = uri.replace("in/" + engine + ".xsl", "a.xsl");

        assertThat(text(uri, "<o>table.xml</o>")).isEqualTo("openopen");
        assertFailsForGood(uri, "<o>out/order.xml</o>", "a folder of its own");
    }

    @Test
    void atTheRootOfTheClassPathAPayloadReachesNoSettings() throws Exception {
        write("classes/application.properties", "password=classified");
        write("classes/own/t.txt", "open");
        for (String name : List.of("classes/a.xsl", "classes/own/a.xsl")) {
            stylesheet(name, "3.0", "", asText("<xsl:value-of select='unparsed-text(o)'/>"));
        }
        URL[] classes = {folder.resolve("classes").toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(classes, getClass().getClassLoader())) {
            context.setApplicationContextClassLoader(loader);

            assertThat(text("xiheader:map:classpath:own/a.xsl", "<o>t.txt</o>")).isEqualTo("open");
            assertFailsForGood("xiheader:map:classpath:a.xsl", "<o>application.properties</o>", "a folder of its own");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "unparsed-text(o/@file)",
                "json-doc(o/@file)",
                "collection(o/@file)",
                "parse-xml(o)",
                "parse-xml-fragment(o)"
            })
    void saxonsOtherFunctionsReachNoneEither(String call) throws Exception {
        URI outside = write("outside.txt", "\"classified\"").toUri();
        String uri = stylesheet("in/a.xsl", "3.0", "", asText("<xsl:value-of select='" + call + "'/>"));

        assertFailsForGood(
                uri,
                "<o file='%s'><![CDATA[<!DOCTYPE o [<!ENTITY e SYSTEM '%s'>]><o>&e;</o>]]></o>"
                        .formatted(outside, outside),
                "failed");
    }

    @Test
    void saxonParsesTextAndWritesNoSecondDocument() throws Exception {
        write("t.txt", "text");
        Path second = folder.resolve("second.xml");

        assertThat(text(
                        stylesheet(
                                "a.xsl",
                                "3.0",
                                "",
                                asText(
                                        "<xsl:value-of select=\"parse-xml(o), parse-xml-fragment(o), unparsed-text('t.txt')\"/>")),
                        "<o>&lt;i>1&lt;/i></o>"))
                .isEqualTo("1 1 text");
        assertFailsForGood(
                stylesheet(
                        "b.xsl",
                        "2.0",
                        "",
                        asText("<xsl:result-document href='" + second.toUri() + "'><a/></xsl:result-document>")),
                "<o/>",
                "result-document");
        assertThat(second).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdk", "xalan", "saxon"})
    void endlessRecursionFailsTheMessage(String engine) throws Exception {
        assertFailsForGood(
                on(engine, "<xsl:template match='/' name='n'><a><xsl:call-template name='n'/></a></xsl:template>"),
                "<o/>",
                "failed");
    }

    @Test
    void aTemplateTooLargeForTheJdkRuns() throws Exception {
        String uri = on("jdk", asText("<xsl:value-of select=\"concat(o/a, '" + "x".repeat(70_000) + "')\"/>"));

        assertThat(new MappingLibrary(context, () -> "").describe(uri.substring("xiheader:map:".length()), Map.of()))
                .contains("Xalan");
        assertThat(text(uri, "<o><a>x</a></o>")).hasSize(70_001);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.0 | java:com.acme.Gone | j:f()      | the class com.acme.Gone
            2.0 | java.lang.Math     | j:gone()   | the method java.lang.Math.gone
            1.0 | urn:other          | j:f()      | neither Java nor EXSLT
            1.0 | urn:other          | 1 +        | a.xsl
            1.0 | urn:other          | $gone      | gone
            1.0 | urn:other          | lower-case(.) | lower-case
            2.0 | urn:other          | j:f()      | a.xsl, line 1
            """)
    void whatCannotRunDoesNotLoad(String version, String namespace, String select, String reason) throws Exception {
        String uri = stylesheet(
                "a.xsl", version, "xmlns:j='" + namespace + "'", asText("<xsl:value-of select='" + select + "'/>"));

        assertThatThrownBy(() -> start("", routes -> routes.from("direct:in").to(uri)))
                .hasStackTraceContaining("cannot be loaded")
                .hasStackTraceContaining(reason);
    }
}
