// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.form;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.format.xi.XiFormatException;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code read} and {@code write} in the formats soap, json and idoc, without rules. */
class PartnerFormsTest {
    private static final CamelContext CONTEXT = new DefaultCamelContext();
    private static ProducerTemplate template;

    @BeforeAll
    static void start() {
        CONTEXT.start();
        template = CONTEXT.createProducerTemplate();
    }

    @AfterAll
    static void stop() {
        CONTEXT.stop();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <a><n>007</n><p>1.50</p><q>12</q><r>-0.5</r></a> | {"a":{"n":"007","p":"1.50","q":12,"r":-0.5}}
            <a><n>1234567890123456789</n><e>1E5</e><z>-0</z></a> | {"a":{"n":"1234567890123456789","e":"1E5","z":"-0"}}
            <a><b>true</b><c/><d> x </d></a>                 | {"a":{"b":true,"c":"","d":" x "}}
            <a><i>1</i><i>2</i><j><i>3</i></j></a>           | {"a":{"i":[1,2],"j":{"i":3}}}
            <a><i><i>1</i><i>2</i></i><i><k/></i></a>        | {"a":{"i":[{"i":[1,2]},{"k":""}]}}
            <a id="01"><m unit="kg">5</m><n unit="g"/></a>   | {"a":{"@id":"01","m":{"@unit":"kg","$":5},"n":{"@unit":"g"}}}
            <a>"😀" &amp; &lt;</a>                            | {"a":"\\"😀\\" & <"}
            """)
    void xmlAndJsonTurnIntoEachOther(String xml, String json) {
        assertThat(text("write?format=json", xml)).isEqualTo(json);
        assertThat(text("read?format=json", json)).endsWith("?>" + xml);
    }

    @Test
    void rulesGiveTypesArraysAndTheRoot() {
        String options = "?format=json&jsonRoot=R";

        assertThat(text(
                        "write" + options
                                + "&jsonArrays=i, k&jsonTypes=s:string,n:integer,d:decimal,b:boolean,e:integer",
                        "<x:R xmlns:x='urn:x'> <i>1</i> <s>2</s> <n>007</n> <d>1.50</d> <b>1</b> <e/> </x:R>"))
                .isEqualTo("{\"i\":[1],\"s\":\"2\",\"n\":7,\"d\":1.50,\"b\":true,\"e\":null}");
        assertThat(text("read" + options + "&jsonNamespace=urn:x", "[1.50,1e3]"))
                .endsWith("<ns0:R xmlns:ns0=\"urn:x\"><item>1.50</item><item>1e3</item></ns0:R>");
        assertThat(step("write?format=json&jsonTypes=a:integer", "<a>1.5</a>").getException())
                .hasMessageContaining("a is '1.5'");
    }

    @Test
    void interleavedElementsNullsAndLongTextsLoseNothing() {
        String longText = "a\"😀\t".repeat(20_000);

        assertThat(text("write?format=json", "<a><i>1</i><j><k/><l/><k/></j><i>2</i></a>"))
                .isEqualTo("{\"a\":{\"i\":[1,2],\"j\":{\"k\":[\"\",\"\"],\"l\":\"\"}}}");
        assertThat(text("write?format=json", text("read?format=json", "{\"a\":{\"n\":null}}")))
                .isEqualTo("{\"a\":{\"n\":null}}");
        String json = text("write?format=json", "<a><t>" + longText + "</t><u/></a>");
        assertThat(json).isEqualTo("{\"a\":{\"t\":\"" + "a\\\"😀\\t".repeat(20_000) + "\",\"u\":\"\"}}");
        assertThat(text("write?format=json", text("read?format=json", json))).isEqualTo(json);
    }

    @Test
    void jsonInAnyEncodingGivesTheSameXml() {
        String json = "{\r\n\"a\":\"ü\"}\r\n";

        assertThat(text("read?format=json", "\uFEFF" + json)).endsWith("<a>ü</a>");
        assertThat(text("read?format=json", ("\uFEFF" + json).getBytes(UTF_16LE)))
                .endsWith("<a>ü</a>");
        assertThat(template.requestBodyAndHeader(
                        "xiheader:read?format=json",
                        json.getBytes(ISO_8859_1),
                        Exchange.CONTENT_TYPE,
                        "application/json; charset=iso-8859-1",
                        String.class))
                .endsWith("<a>ü</a>");
        assertThat(step("read?format=json", json.getBytes(ISO_8859_1)).getException())
                .hasMessageContaining("UTF-8");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{}",
                "[1]",
                "{\"a\":1,\"b\":2}",
                "{\"a\":[1,2]}",
                "{\"a\":1} x",
                "{\"a\":1}{}",
                "{\"a\":{\"1\":1}}",
                "{\"a\":{\"b><c\":1}}",
                "{\"a\":{\"x:y\":1}}",
                "{\"a\":\"\\u0000\"}",
                "{\"a\":\"\\ud800\"}",
                "{\"a\":{\"b\":1,\"@c\":1}}",
                "{\"a\":{\"@c\":1,\"@c\":2}}",
                "{\"a\":{\"@c\":{}}}",
                "{\"a\":{"
            })
    void jsonThatXmlCannotHoldIsANamedError(String json) {
        assertThat(step("read?format=json", json).getException())
                .isInstanceOf(XiFormatException.class)
                .hasMessageContaining("JSON");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ApplicationMessage", "ApplicationError", "SystemError"})
    void soapCarriesMessagesAndFaultsBothWays(String messageClass) {
        Message written = template.request("xiheader:write?format=soap&soapAction=urn:a", exchange -> {
                    exchange.getMessage().setBody("<a>1</a>");
                    exchange.getMessage().setHeader(XiHeaderConstants.MESSAGE_CLASS, messageClass);
                    exchange.getMessage()
                            .setHeader(XiHeaderConstants.ERROR, Map.of("Code", "LOCKED", "Stack", "Later"));
                })
                .getMessage();

        Message read = step("read?format=soap", written.getBody()).getMessage();

        assertThat(XiHeaders.of(read).messageClass()).hasToString(messageClass);
        if (messageClass.equals("SystemError")) {
            assertThat(read.getHeader(XiHeaderConstants.ERROR).toString()).contains("LOCKED", "Later");
        } else {
            assertThat(read.getBody(String.class)).endsWith(">1</a>");
        }
        if (messageClass.equals("ApplicationMessage")) {
            assertThat(written.getHeader("SOAPAction")).isEqualTo("\"urn:a\"");
            assertThat(XiHeaders.of(read).messageId())
                    .isEqualTo(XiHeaders.of(written).messageId());
        }
    }

    @Test
    void severalIdocsStayOneMessageWithALastingId() {
        String idoc = "<IDOC><EDI_DC40><DOCNUM>%s</DOCNUM><IDOCTYP>T</IDOCTYP><MESTYP>%s</MESTYP></EDI_DC40></IDOC>";
        String both = "<T>" + idoc.formatted("1", "M") + idoc.formatted("2", "M") + "</T>";

        Message read = step("read?format=idoc", both).getMessage();

        assertThat(XiHeaders.of(read).senderInterface().name()).isEqualTo("M.T");
        assertThat(read.getBody(String.class)).contains("<DOCNUM>1<", "<DOCNUM>2<");
        assertThat(XiHeaders.of(step("read?format=idoc", both).getMessage()).messageId())
                .isEqualTo(XiHeaders.of(read).messageId());
        assertThat(step("read?format=idoc", both.replaceFirst(">M<", ">N<")).getException())
                .hasMessageContaining("differ");
        assertThat(text("write?format=idoc&systemId=ERP&client=100", "<T><IDOC><E1/></IDOC></T>"))
                .contains("<MANDT>100</MANDT>", "<RCVPOR>SAPERP</RCVPOR>", "</EDI_DC40><E1/></IDOC>");
    }

    private static Exchange step(String uri, Object body) {
        return template.request(
                "xiheader:" + uri, exchange -> exchange.getMessage().setBody(body));
    }

    private static String text(String uri, Object body) {
        return template.requestBody("xiheader:" + uri, body, String.class);
    }
}
