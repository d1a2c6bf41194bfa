// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.queue.Status;
import jakarta.xml.soap.SOAPFault;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.camel.Message;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SoapSenderTest extends Partners {
    private static final String PYTHON = "/usr/bin/python3";
    private static final String CHANNEL = SOAP + "?channel=:WEB:CC_Orders";
    private static final String ORDER = soap("<Order/>");
    private static final String WEB =
            "{service: WEB, interface: Order_Out, namespace: 'urn:test', format: soap, channel: CC_Orders";
    private static final String RULES = "senders: [" + WEB + "}]\n" + TO_A;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "?channel=:WEB:CC_Orders",
                "?channel=%3AWEB%3ACC_Orders&version=3.0&Sender.Service=x&Interface=x%5Ex",
                "?senderParty=&senderService=WEB&receiverParty=&receiverService=&interface=Order_Out&interfaceNamespace=urn:test",
                "/?senderService=WEB&interface=Order_Out&interfaceNamespace=urn%3Atest"
            })
    void eachOfPisAddressesGivesTheSenderAndTheInterface(String query) throws Exception {
        serve("shop", RULES);

        HttpResponse<String> answer = call(SOAP + query, ORDER, "SOAPAction", "\"urn:order\"");

        assertThat(answer.statusCode()).isEqualTo(200);
        assertThat(saaj(answer).getSOAPBody().hasChildNodes()).isFalse();
        XiHeader header = XiHeaders.of(received("a", 1).get(0));
        assertThat(header.sender()).hasToString("WEB");
        assertThat(header.senderInterface()).isEqualTo(new InterfaceName("Order_Out", "urn:test"));
        assertThat(header.qualityOfService()).isEqualTo(QualityOfService.EXACTLY_ONCE);
        assertThat(attribute(header, "SOAP", "SndrSOAPAction")).isEqualTo("urn:order");
        assertThat(attribute(header, "SOAP", "SRemoteUser")).isEqualTo("shop");
    }

    @Test
    void aHeaderBlockThatMustBeUnderstoodIsNotDroppedSilently() throws Exception {
        serve("shop", RULES);
        String envelope =
                "<s:Envelope xmlns:s='http://schemas.xmlsoap.org/soap/envelope/'><s:Header>%s</s:Header><s:Body><%s/></s:Body></s:Envelope>";

        HttpResponse<String> refusal =
                call(CHANNEL, envelope.formatted("<Tx xmlns='urn:t' s:mustUnderstand='1'/>", "Refused"));
        call(
                CHANNEL,
                envelope.formatted(
                        "<Tx xmlns='urn:t' s:mustUnderstand='0'/><Tx xmlns='urn:t' s:mustUnderstand='1' s:actor='urn:other'/>"
                                + "<To xmlns='http://www.w3.org/2005/08/addressing' s:mustUnderstand='1'/>",
                        "Taken"));

        assertThat(refusal.statusCode()).isEqualTo(500);
        assertThat(refusal.body()).contains("{urn:t}Tx has mustUnderstand");
        assertThat(bodies("a", 1)).singleElement().asString().contains("<Taken");
    }

    @Test
    void xiMessagesStillGoToTheSamePath() throws Exception {
        serve("shop", RULES);

        for (String uri : List.of(SOAP, CHANNEL, SOAP + "?channel=:OTHER:CC", SOAP + "?ximessage=true")) {
            HttpResponse<byte[]> answer =
                    Camels.post(base() + uri, message("ERP", "", "<x/>"), "Authorization", Camels.basic("shop:secret"));
            assertThat(Camels.answer(answer).envelope().ack()).as(uri).isNotNull();
        }
        assertThat(bodies("a", 4)).containsOnly("<x/>");
    }

    @Test
    void theCallersIdMakesARepeatKnownAndItsQueueKeepsOrder() throws Exception {
        serve("shop", RULES);
        MessageId id = MessageId.random();
        String block = "<s:Header><m:messageId xmlns:m='http://www.sap.com/webas/640/soap/features/messageId/'>uuid:"
                + id + "</m:messageId></s:Header><s:Body>";

        call(CHANNEL + "&MessageId=" + id + "&QueueId=Q1", ORDER);
        call(CHANNEL + "&QueueId=Q1", ORDER.replace("<s:Body>", block));
        call(CHANNEL + "&QueueId=Q1", ORDER, "XiMessageId", id.toString());
        call(CHANNEL + "&QueueId=Q1", soap("<Last/>"));

        List<Message> all = received("a", 2);
        assertThat(all.get(1).getBody(String.class)).contains("Last");
        assertThat(XiHeaders.of(all.get(0)).messageId()).isEqualTo(id);
        assertThat(XiHeaders.of(all.get(0)).queueId()).contains("Q1");
        stored(Status.DELIVERED, 2);
    }

    @Test
    void theDocumentKeepsItsNamespacesAndCharactersInAnyEncoding() throws Exception {
        serve("shop", RULES);
        String text = soap("<o:Order type='o:Rush'>Müller<![CDATA[<&]]></o:Order>")
                .replace("<s:Envelope", "<s:Envelope xmlns:o='urn:o'");

        call(CHANNEL, "\uFEFF" + text);
        call(CHANNEL, "\r\n<?xml version='1.0'?>" + text);
        request("POST", CHANNEL, text.getBytes(UTF_16));
        request("POST", CHANNEL, text.getBytes(ISO_8859_1), "Content-Type", "text/xml; charset=ISO-8859-1");

        assertThat(bodies("a", 4).stream().distinct())
                .singleElement()
                .asString()
                .contains("xmlns:o=\"urn:o\"", ">Müller&lt;&amp;</o:Order>");
    }

    @Test
    void attachmentsAndBarePayloadsPass() throws Exception {
        serve("shop", RULES);
        String multipart = "--b\r\nContent-Type: text/xml\r\n\r\n" + ORDER
                + "\r\n--b\r\nContent-ID: <scan>\r\nContent-Type: application/pdf\r\n\r\n%PDF\r\n--b--\r\n";

        call(CHANNEL + "&QueueId=Q", multipart, "Content-Type", "multipart/related; boundary=b");
        call(CHANNEL + "&QueueId=Q&nosoap=true", "a;b");

        List<Message> all = received("a", 2);
        assertThat(XiDocuments.attachments(all.get(0)).get(0).content().toBytes())
                .asString(UTF_8)
                .isEqualTo("%PDF");
        assertThat(all.get(1).getBody(String.class)).isEqualTo("a;b");
    }

    @Test
    void whatIsRefusedGetsPisSystemErrorAndIsNotDelivered() throws Exception {
        component.getHttp().setMaxMessageSize(5000);
        serve(SEVERAL, "senders: [" + WEB + ", login: shop}]\n" + TO_A);

        assertFault(call(CHANNEL, ORDER.substring(0, ORDER.length() - 3)), 500, "PARSING.GENERAL");
        assertFault(call(CHANNEL, "<Order/>"), 500, "expected a SOAP envelope");
        assertFault(call(CHANNEL, ""), 500, "empty");
        assertFault(call(CHANNEL, soap("<a/><b/>")), 500, "second element");
        assertFault(call(CHANNEL, "<!DOCTYPE a [<!ENTITY e 'x'>]>" + ORDER), 500, "DOCTYPE");
        assertFault(call(CHANNEL, soap("<a>".repeat(600) + "</a>".repeat(600))), 500, "Depth");
        assertFault(call(CHANNEL, soap("<a>" + "x".repeat(5000) + "</a>")), 413, "TOO_LARGE");
        assertFault(call(CHANNEL + "&MessageId=17", ORDER), 500, "GUID");
        assertFault(call(CHANNEL + "&QualityOfService=ExactlyOnceInOrder", ORDER), 500, "queue id");
        assertFault(call(SOAP + "?channel=:WEB:CC_Other", ORDER), 404, "UNKNOWN_SENDER");
        assertFault(call(SOAP + "?channel=WEB:CC_Other", ORDER), 404, "with the channel 'WEB:CC_Other'");
        assertFault(call(CHANNEL, ORDER, "Authorization", Camels.basic("erp:secret")), 403, "SENDER_NOT_ALLOWED");
        assertThat(call(CHANNEL, ORDER, "Authorization", Camels.basic("shop:wrong"))
                        .statusCode())
                .isEqualTo(401);

        assertThat(call(CHANNEL, ORDER).statusCode()).isEqualTo(200);
        stored(Status.DELIVERED, 1);
        received("a", 1);
    }

    @Test
    void soap12IsAnsweredInSoap12() throws Exception {
        servePrices();
        String request = soap("<Material>none</Material>")
                .replace("http://schemas.xmlsoap.org/soap/envelope/", "http://www.w3.org/2003/05/soap-envelope");

        SOAPFault fault = saaj(call(CHANNEL, request, "Content-Type", "application/soap+xml"))
                .getSOAPBody()
                .getFault();

        assertThat(fault.getFaultCodeAsQName().getLocalPart()).isEqualTo("Receiver");
        assertThat(fault.getDetail().getFirstChild().getLocalName()).isEqualTo("Unknown");
    }

    @Test
    void zeepGetsResponsesAndBothKindsOfFault() throws Exception {
        assumeTrue(
                Files.isExecutable(Path.of(PYTHON))
                        && new ProcessBuilder(PYTHON, "-c", "import zeep")
                                        .start()
                                        .waitFor()
                                == 0,
                "python3-zeep is not installed");
        servePrices();
        Path wsdl = Files.writeString(folder.resolve("prices.wsdl"), """
                <definitions xmlns="http://schemas.xmlsoap.org/wsdl/" xmlns:s="http://schemas.xmlsoap.org/wsdl/soap/"
                    xmlns:x="http://www.w3.org/2001/XMLSchema" xmlns:t="urn:test" targetNamespace="urn:test">
                  <types><x:schema targetNamespace="urn:test">
                    <x:element name="Material" type="x:string"/><x:element name="Price" type="x:string"/>
                  </x:schema></types>
                  <message name="in"><part name="p" element="t:Material"/></message>
                  <message name="out"><part name="p" element="t:Price"/></message>
                  <portType name="P">
                    <operation name="ask"><input message="t:in"/><output message="t:out"/></operation>
                    <operation name="tell"><input message="t:in"/></operation>
                  </portType>
                  <binding name="B" type="t:P"><s:binding style="document" transport="http://schemas.xmlsoap.org/soap/http"/>
                    <operation name="ask"><s:operation soapAction="a"/>
                      <input><s:body use="literal"/></input><output><s:body use="literal"/></output></operation>
                    <operation name="tell"><s:operation soapAction="b"/><input><s:body use="literal"/></input></operation>
                  </binding>
                </definitions>""");
        String script = """
                import sys, requests, zeep
                session = requests.Session()
                session.trust_env = False
                session.auth = ("shop", "secret")
                client = zeep.Client(sys.argv[1], transport=zeep.Transport(session=session))
                prices = client.create_service("{urn:test}B", sys.argv[2] + "CC_Orders")
                print(prices.ask("42"))
                for material in ("none", "crash"):
                    try:
                        prices.ask(material)
                    except zeep.exceptions.Fault as fault:
                        print(fault.code, fault.detail[0].tag, fault.detail[0].findtext("context"))
                print(client.create_service("{urn:test}B", sys.argv[2] + "CC_News").tell("43"))
                """;

        Process python = new ProcessBuilder(PYTHON, "-c", script, wsdl.toString(), base() + SOAP + "?channel=:WEB:")
                .redirectErrorStream(true)
                .start();

        assertThat(new String(python.getInputStream().readAllBytes(), UTF_8).lines())
                .containsExactly(
                        "9.5",
                        "SOAP:Server {urn:test}Unknown None",
                        "SOAP:Server {http://sap.com/xi/WebService/xi2.0}SystemError XIAdapter",
                        "None");
        stored(Status.DELIVERED, 1);
    }

    private void servePrices() throws Exception {
        String rules = "senders: [" + WEB + ", qualityOfService: BestEffort},"
                + " {service: WEB, interface: News_Out, format: soap, channel: CC_News}]\n"
                + TO_A.replace("mock:a", "direct:prices");
        serve("shop", rules, routes -> {
            queued(routes);
            routes.from("direct:prices").process(exchange -> {
                Message message = exchange.getMessage();
                String request = message.getBody(String.class);
                if (request.contains("crash")) {
                    throw new IllegalStateException("a secret");
                }
                message.setBody("<Price xmlns='urn:test'>9.5</Price>");
                if (request.contains("none")) {
                    message.setHeader(XiHeaderConstants.MESSAGE_CLASS, "ApplicationError");
                    message.setBody("<Unknown xmlns='urn:test'/>");
                }
            });
        });
    }

    private static void assertFault(HttpResponse<String> answer, int status, String text) throws Exception {
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(status);
        SOAPFault fault = saaj(answer).getSOAPBody().getFault();
        assertThat(fault.getFaultString()).isEqualTo("Server Error");
        assertThat(fault.getDetail().getFirstChild().getLocalName()).isEqualTo("SystemError");
        assertThat(fault.getDetail().getTextContent()).contains(text);
    }
}
