// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.component.exchange.XiException;
import io.xiheader.content.Content;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.queue.Status;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValidationTest extends EngineTestSupport {
    private static final String XSD = "xmlns:x='http://www.w3.org/2001/XMLSchema'";
    private static final String VALID = "<o:Order xmlns:o='urn:o'><No>1</No></o:Order>";
    private static final String SENDER = """
            receivers: [{service: A, endpoint: "mock:a"}]
            routing: [{match: {interface: Order}, schema: order.xsd, rules: [{to: A}]}, {name: rest, rules: [{to: A}]}]
            """;

    @BeforeEach
    void writeSchema() throws IOException {
        Files.writeString(folder.resolve("order.xsd"), """
                <x:schema %s targetNamespace='urn:o' xmlns='urn:o'>
                  <x:include schemaLocation='my types/order.xsd'/><x:element name='Order' type='Order'/>
                </x:schema>""".formatted(XSD));
        Files.writeString(Files.createDirectory(folder.resolve("my types")).resolve("order.xsd"), """
                <x:schema %s targetNamespace='urn:o'><x:complexType name='Order'><x:sequence>
                  <x:element name='No' type='x:int' maxOccurs='999999999'/><x:element name='Note' type='x:string' minOccurs='0'/>
                </x:sequence><x:attribute name='rush' type='x:boolean'/></x:complexType></x:schema>""".formatted(XSD));
    }

    private void validate(String schema, byte[] document) {
        new Schemas(name -> new MappingResource(
                        folder.resolve(name).toUri(), Map.of(), getClass().getClassLoader()))
                .validate(schema, Content.of(document));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ><No><![CDATA[x]]></No></o:Order> | line 1: 'x' is not a valid value
            ><No>1</No><Other/></o:Order>     | Other
            rush="no"><No>1</No></o:Order>    | rush
            />                                | No
            ><No>1</No></o:Order><second/>    | not well-formed
            ><No>1</No>                       | not well-formed
            """)
    void aSendersInvalidMessageIsRefusedWithTheReason(String rest, String reason) throws Exception {
        startQueued(SENDER);

        assertThat(send(from("SHOP", "Order"), "<o:Order xmlns:o='urn:o' " + rest)
                        .getException(XiException.class))
                .hasMessageContaining(reason)
                .matches(e -> !e.isRetryable());
        send(from("SHOP", "Order"), VALID);
        send(from("SHOP", "Other"), "no XML");

        assertThat(bodies("a", 2)).containsExactlyInAnyOrder(VALID, "no XML");
    }

    @Test
    void aReceiversSchemaJudgesTheMappedDocumentAndKeepsWhatFails() throws Exception {
        start("""
                receivers: [{service: A, endpoint: "mock:a", schema: "{{folder}}/order.xsd"}]
                routing: [{name: all, rules: [{to: [{service: A, mapping: "direct:map"}]}]}]
                """, routes -> {
            queued(routes);
            routes.from("direct:map").transform(routes.simple(VALID.replace("1", "${bodyAs(String)}")));
        });

        send(from("SHOP", "Order"), "x");
        send(from("SHOP", "Order"), "1");

        assertThat(stored(Status.FAILED, 1).get(0).toString()).contains("does not fit its schema");
        assertThat(bodies("a", 1)).containsExactly(VALID);
    }

    @Test
    void aMissingSchemaStopsTheStart() {
        assertThatThrownBy(() -> startDirect(SENDER.replace("order.xsd", "gone.xsd")))
                .hasStackTraceContaining("gone.xsd: no such file");
    }

    @Test
    void aSchemaThatIsLostLetsNothingPassUntilItIsBack() throws Exception {
        startDirect(SENDER);
        Path away = Files.move(folder.resolve("my types"), folder.resolve("away"));

        assertThat(send(from("SHOP", "Order"), VALID).getException(XiException.class))
                .matches(XiException::isRetryable);
        Files.move(away, folder.resolve("my types"));
        assertThat(send(from("SHOP", "Order"), VALID).getException()).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16"})
    void filesAsEditorsSaveThemAreRead(String encoding) throws IOException {
        String mark = encoding.equals("UTF-8") ? "\uFEFF" : "";
        Path schema = folder.resolve("order.xsd");
        Files.write(schema, (mark + Files.readString(schema).replace("\n", "\r\n")).getBytes(encoding));

        validate("order.xsd", (mark + VALID).getBytes(encoding));
        byte[] invalid = (mark + VALID.replace(">1<", ">\r\nä<")).getBytes(encoding);
        assertThatThrownBy(() -> validate("order.xsd", invalid)).hasMessageContaining("line 2: 'ä'");
    }

    @Test
    void theSchemasOfAWsdlFindEachOther() throws IOException {
        Files.writeString(folder.resolve("order.wsdl"), """
                <definitions xmlns='http://schemas.xmlsoap.org/wsdl/' %s xmlns:t='urn:t'><types>
                  <x:schema targetNamespace='urn:o'><x:import namespace='urn:t'/><x:element name='Order' type='t:T'/></x:schema>
                  <x:schema targetNamespace='urn:t'><x:complexType name='T'>
                    <x:sequence><x:element name='No' type='x:int'/></x:sequence></x:complexType></x:schema>
                  <x:schema targetNamespace='urn:o'><x:element name='Second'/></x:schema>
                </types></definitions>""".formatted(XSD));

        validate("order.wsdl", bytes(VALID));
        validate("order.wsdl", bytes("<Second xmlns='urn:o'/>"));
        assertThatThrownBy(() -> validate("order.wsdl", bytes(VALID.replace("1", "x"))))
                .hasMessageContaining("'x'");
    }

    @Test
    void nothingIsReadThatADocumentOrAUrlNames() throws IOException {
        Path number = Files.writeString(folder.resolve("number.txt"), "1");
        Path open = Files.writeString(
                folder.resolve("open.xsd"), "<x:schema " + XSD + "><x:element name='any'/></x:schema>");
        String entity = "<!DOCTYPE a [<!ENTITY n SYSTEM '" + number.toUri() + "'>]>";
        Files.writeString(
                folder.resolve("url.xsd"),
                "<x:schema " + XSD + "><x:include schemaLocation='" + open.toUri() + "'/></x:schema>");
        Files.writeString(folder.resolve("entity.xsd"), entity + "<x:schema " + XSD + ">&n;</x:schema>");
        String hint = "<any xmlns:i='http://www.w3.org/2001/XMLSchema-instance' i:noNamespaceSchemaLocation='"
                + open.toUri() + "'/>";

        assertThatThrownBy(() -> validate("order.xsd", bytes(entity + VALID.replace(">1<", ">&n;<"))))
                .hasMessageContaining("not well-formed");
        assertThatThrownBy(() -> validate("order.xsd", bytes(hint)))
                .hasMessageContaining("declaration of element 'any'");
        assertThatThrownBy(() -> validate("url.xsd", bytes("<any/>"))).hasStackTraceContaining("is not fetched");
        assertThatThrownBy(() -> validate("entity.xsd", bytes("<any/>"))).hasStackTraceContaining("accessExternalDTD");
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
