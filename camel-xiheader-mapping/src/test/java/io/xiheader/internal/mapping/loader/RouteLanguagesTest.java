// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.loader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sap.aii.mapping.api.AbstractTransformation;
import com.sap.aii.mapping.api.StreamTransformationException;
import com.sap.aii.mapping.api.TransformationInput;
import com.sap.aii.mapping.api.TransformationOutput;
import io.xiheader.component.format.Format;
import io.xiheader.dsl.XiProcessors;
import io.xiheader.dsl.XiRouteBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each format and each kind of mapping, in each language of routes. The integration tests run the same files. */
class RouteLanguagesTest extends MappingTestSupport {
    private static final Path SCENARIO =
            Path.of("../integration-tests/scenario").toAbsolutePath();
    private static final Path FILES = SCENARIO.resolve("src/main/resources/scenario");

    /** Writes its parameter. */
    public static class Echo extends AbstractTransformation {
        @Override
        public void transform(TransformationInput in, TransformationOutput out) throws StreamTransformationException {
            try {
                out.getOutputPayload()
                        .getOutputStream()
                        .write(in.getInputParameters().getString("Text").getBytes(UTF_8));
            } catch (IOException e) {
                throw new StreamTransformationException("The result cannot be written", e);
            }
        }
    }

    @BeforeEach
    void nameTheMappings() throws IOException {
        stylesheet("ledger.xsl", "1.0", "xmlns:text='java:java.lang.String'", """
                <xsl:template match='/'><Ledger><Line>
                  <Number><xsl:value-of select='text:toUpperCase(string(//BELNR))'/></Number>
                  <Country><xsl:value-of select='//LAND1'/></Country>
                </Line></Ledger></xsl:template>""");
        Map.of("mappings", "file:" + FILES + "/mappings", "own", "file:" + folder, "echo", Echo.class.getName())
                .forEach(context.getPropertiesComponent()::addInitialProperty);
    }

    @Test
    void fluent() throws Exception {
        context.addRoutes(new XiRouteBuilder() {
            @Override
            public void configure() {
                xi(from("direct:soap"))
                        .read(Format.soap)
                        .map("{{mappings}}/order.mmap", Map.of("Plant", "1000"))
                        .write(Format.json, Map.of("jsonTypes", "Plant:string"));
                xi(from("direct:json"))
                        .read(Format.json, Map.of("jsonRoot", "Order"))
                        .map("{{mappings}}/plain.xsl")
                        .write(Format.soap);
                xi(from("direct:idoc"))
                        .read(Format.idoc)
                        .map("{{own}}/ledger.xsl")
                        .writeText("ledger");
                xi(from("direct:csv"))
                        .readText("order")
                        .map("{{mappings}}/operation.yaml")
                        .write(Format.idoc, Map.of("systemId", "WMS", "client", "200"));
                xi(from("direct:xslt3")).read(Format.soap).map("{{mappings}}/version3.xsl");
                xi(from("direct:java")).map("class:{{echo}}", Map.of("Text", "hello"));
            }
        });

        assertEachRouteMaps();
    }

    @ParameterizedTest
    @ValueSource(strings = {"routes.yaml", "routes.xml"})
    void declared(String file) throws Exception {
        PluginHelper.getRoutesLoader(context).loadRoutes(ResourceHelper.resolveMandatoryResource(context, file));

        assertEachRouteMaps();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a&b=c", "1+1", "100%", "%41", " x ", "#bean", "f(a)&g", "a?b#c", "ü\"<'", "a)", ""})
    void aParameterArrivesAsItWasGiven(String value) throws Exception {
        Map<String, String> parameters = Map.of("Text", value, "Unused", "1");
        context.addRoutes(new XiRouteBuilder() {
            @Override
            public void configure() {
                xi(from("direct:fluent")).map("class:{{echo}}", parameters);
                from("direct:processor").process(XiProcessors.map(getContext(), "class:{{echo}}", parameters));
            }
        });

        assertThat(text("direct:fluent", "in")).isEqualTo(value);
        assertThat(text("direct:processor", "in")).isEqualTo(value);
    }

    @Test
    void anOperationMappingPassesTheReadingOfValueMappingsToAMessageMappingToo() throws Exception {
        start("valueMappings: ['" + FILES + "/values.csv']", routes -> {});

        assertThat(text(
                        "xiheader:map:{{mappings}}/operation.yaml?reading.valueMappingMiss=empty",
                        "<Order><Line><Number>1</Number><Country>CH</Country></Line></Order>"))
                .contains("<BELNR>2000-{shop}1</BELNR>");
    }

    private void assertEachRouteMaps() throws Exception {
        start("""
                valueMappings: ['%s/values.csv']
                conversions:
                  order: {document: Order, separator: ";", records: [{name: Line, fields: [Number, Country]}]}
                  ledger: {fields: [Number, Country], lengths: [8, 2]}
                """.formatted(FILES), routes -> {});

        assertThat(answer("soap", "soap.xml"))
                .isEqualTo("{\"Sale\":{\"Number\":\"{shop}s1\",\"Plant\":\"1000\",\"Country\":756}}");
        assertThat(answer("json", "order.json")).contains("Body><Note>j2 for Switzerland</Note></");
        assertThat(answer("idoc", "idoc.xml")).isEqualTo("2026/I3 CH\n");
        assertThat(answer("csv", "order.csv"))
                .contains("<BELNR>2000-{shop}c4</BELNR>", "<RCVPOR>SAPWMS</RCVPOR>", "<MANDT>200</MANDT>");
        assertThat(answer("xslt3", "soap.xml")).endsWith("<Note>s1+ch</Note>");
        assertThat(answer("java", "order.csv")).isEqualTo("hello");
    }

    private String answer(String route, String message) throws IOException {
        return template.requestBody(
                "direct:" + route, Files.readAllBytes(SCENARIO.resolve("messages/" + message)), String.class);
    }
}
