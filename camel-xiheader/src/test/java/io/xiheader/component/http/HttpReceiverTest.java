// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.MessageId;
import io.xiheader.header.QualityOfService;
import io.xiheader.internal.intake.MessageReader;
import io.xiheader.internal.support.ErrorTexts;
import io.xiheader.internal.text.Causes;
import io.xiheader.queue.Status;
import io.xiheader.routing.Sender;
import jakarta.xml.soap.SOAPMessage;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.builder.AdviceWith;
import org.apache.camel.component.http.HttpEndpoint;
import org.apache.camel.support.DefaultExchange;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpReceiverTest extends Partners {
    private static final String SYSTEM_ERROR = "<e:SystemError xmlns:e='http://sap.com/xi/WebService/xi2.0'>"
            + "<context>XIAdapter</context><code>ADAPTER.JAVA_EXCEPTION</code><text>No channel</text></e:SystemError>";

    private static String rules(String url, String keys) {
        return TO_A.replace("'mock:a'", "'" + url + "'" + keys);
    }

    @Test
    void theRequestHasTheIdAndTheRulesHeadersButNoneThatCameIn() throws Exception {
        context.getPropertiesComponent().addInitialProperty("key", "k1");
        startQueued(rules(receiver(202, "text/plain", "") + "/in?a=b", ", headers: {X-Key: '{{key}}'}"));
        MessageId id = MessageId.random();

        template.sendBodyAndHeaders(
                "direct:in",
                "<?xml version='1.0' encoding='UTF-8'?><a>ü</a>",
                Map.of(
                        XiHeaderConstants.MESSAGE_ID,
                        id.toString(),
                        Exchange.HTTP_METHOD,
                        "PUT",
                        Exchange.HTTP_PATH,
                        "/other",
                        "Authorization",
                        "Basic eDp5",
                        "X-Internal",
                        "1"));

        stored(Status.DELIVERED, 1);
        Request request = requests.get(0);
        assertThat(request.method() + " " + request.uri()).isEqualTo("POST /in?a=b");
        assertThat(request.body()).endsWith("<a>ü</a>");
        assertThat(request.header("XiMessageId")).isEqualTo(id.toString());
        assertThat(request.header("X-Key")).isEqualTo("k1");
        assertThat(request.headers().keySet())
                .map(String::toLowerCase)
                .doesNotContain("authorization", "x-internal")
                .noneMatch(name -> name.startsWith("camel"));
    }

    @Test
    void thePropertiesOfASourcesMessageAreNoHeadersOfTheRequest() throws Exception {
        startQueued(rules(receiver(200, "text/plain", ""), ""));
        Exchange taken = new DefaultExchange(context);
        taken.getMessage().setBody("<a/>");
        taken.getMessage().setHeader("customerToken", "t");
        try (MessageReader reader = new MessageReader(context, Sender.of("ERP"))) {
            reader.start();
            reader.read(taken);
        }
        taken.getMessage().setHeader("X-Route", "r");

        template.send("direct:in", taken);

        stored(Status.DELIVERED, 1);
        assertThat(requests.get(0).header("customerToken")).isNull();
        assertThat(requests.get(0).header("X-Route")).isEqualTo("r");
    }

    @ParameterizedTest
    @CsvSource({
        "302,RECEIVER_DOWN",
        "400,PERMANENT",
        "404,RECEIVER_DOWN",
        "422,PERMANENT",
        "429,RECEIVER_DOWN",
        "500,RETRY",
        "503,RECEIVER_DOWN"
    })
    void aStatusCountsAsInTheXiClientAndItsBodyIsKeptForOperators(int status, Prospect prospect) throws Exception {
        startDirect(rules(receiver(status, "text/plain", "Plant 7 is locked " + "x".repeat(3 << 20)), ""));

        XiException failure = failure(send(from("ERP", "Order"), "<a/>"));

        assertThat(failure.prospect()).isEqualTo(prospect);
        assertThat(failure.getMessage()).contains("status " + status).doesNotContain("Plant");
        assertThat(ErrorTexts.of(failure)).contains("Plant 7 is locked").hasSizeLessThan(1300);
        assertThat(requests).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "payload,409,DELIVERED",
        "json,409,DELIVERED",
        "soap,409,DELIVERED",
        "payload,422,FAILED",
        "soap,422,FAILED"
    })
    void aStatusInTheEndpointsOwnRangeIsADelivery(String format, int status, Status result) throws Exception {
        startQueued(rules(
                receiver(status, "text/plain", "Known") + "?okStatusCodeRange=200-299,400,409", ", format: " + format));

        send(from("ERP", "Order"), "<a/>");

        stored(result, 1);
        assertThat(requests).extracting(request -> request.uri().toString()).containsExactly("/");
    }

    @Test
    void variablesFillPathQueryAndHeadersAndStayText() throws Exception {
        startDirect(rules(
                receiver(200, "text/plain", "") + "/orders/{no}/lines?find={no}&raw=RAW({no})&httpMethod=PUT",
                ", format: json, headers: {X-No: 'no {no}'}, variables: {no: /a/No}"));

        assertThat(send(from("ERP", "Order"), "<a><No>4/7 +?x=1&amp;{{y}}%41</No></a>")
                        .getException())
                .isNull();
        assertThat(failure(send(from("ERP", "Order"), "<a><No>..</No></a>"))).hasMessageContaining("change the path");
        assertThat(failure(send(from("ERP", "Order"), "<a><No>1&#10;B: 2</No></a>")))
                .hasMessageContaining("header");

        String encoded = "4%2F7%20%2B%3Fx%3D1%26%7B%7By%7D%7D%2541";
        assertThat(requests).singleElement().satisfies(request -> {
            assertThat(request.method() + request.uri())
                    .isEqualTo("PUT/orders/" + encoded + "/lines?find=" + encoded + "&raw=" + encoded);
            assertThat(request.header("X-No")).isEqualTo("no 4/7 +?x=1&{{y}}%41");
        });
    }

    @Test
    void aRefusedPasswordIsSentUnaskedAndOnlyTwice() throws Exception {
        startDirect(rules(receiver(401, "text/plain", "") + "?authUsername=u&authPassword=p", ""));

        for (int i = 0; i < 4; i++) {
            assertThat(failure(send(from("ERP", "Order"), "<a/>")).prospect()).isEqualTo(Prospect.RECEIVER_DOWN);
        }

        assertThat(requests)
                .extracting(request -> request.header("Authorization"))
                .containsExactly(Camels.basic("u:p"), Camels.basic("u:p"));
    }

    @ParameterizedTest
    @CsvSource({"10", "40000000"})
    void aReceiverThatNeitherReadsNorAnswersTimesOut(int size) throws Exception {
        component.getHttp().setTimeout(500);
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            startDirect(rules("http://127.0.0.1:" + silent.getLocalPort(), ""));

            XiException failure =
                    failure(CompletableFuture.supplyAsync(() -> send(from("ERP", "Order"), new byte[size]))
                            .get(60, TimeUnit.SECONDS));

            assertThat(failure.prospect()).isEqualTo(Prospect.RECEIVER_DOWN);
            assertThat(failure).hasMessageContaining("in time");
        }
    }

    @Test
    void aSoapReceiverGetsActionIdAndAttachments() throws Exception {
        startDirect(rules(receiver(200, "text/xml", soap("")), ", format: soap, soapAction: 'urn:order'"));
        MessageId id = MessageId.random();
        Documents documents = new Documents(
                Part.of("", "application/xml", Content.of("<Order/>".getBytes(UTF_8))),
                List.of(Part.of("scan", "application/pdf", Content.of("%PDF".getBytes(UTF_8)))));

        assertThat(sendDocuments(from("ERP", "Order").messageId(id), documents).getException())
                .isNull();

        Request request = requests.get(0);
        SOAPMessage soap = saaj(request.header("Content-Type"), request.body());
        assertThat(request.header("SOAPAction")).isEqualTo("\"urn:order\"");
        assertThat(soap.getSOAPHeader().getTextContent()).isEqualTo("uuid:" + id);
        assertThat(soap.getSOAPBody().getFirstChild().getLocalName()).isEqualTo("Order");
        assertThat(soap.getAttachments().next().getRawContentBytes())
                .asString(UTF_8)
                .isEqualTo("%PDF");
    }

    @ParameterizedTest
    @CsvSource({"500,Server,RETRY", "500,Client,PERMANENT", "200,Server,RETRY", "503,Client,RECEIVER_DOWN"})
    void aFaultGivesItsSystemError(int status, String code, Prospect prospect) throws Exception {
        startDirect(rules(receiver(status, "text/xml", fault(code, SYSTEM_ERROR)), ", format: soap"));

        XiException failure = failure(send(from("ERP", "Order"), "<a/>"));

        assertThat(failure.prospect()).isEqualTo(prospect);
        assertThat(failure).hasMessageContaining("ADAPTER.JAVA_EXCEPTION: No channel");
    }

    @ParameterizedTest
    @CsvSource({"soap", "idoc"})
    void aLoginPageIsNoDelivery(String format) throws Exception {
        startDirect(rules(receiver(200, "text/html", "<html><body>Log on<br></html>"), ", format: " + format));

        XiException failure = failure(send(from("ERP", "Order"), orders(idoc("1", ""))));

        assertThat(failure.prospect()).isEqualTo(Prospect.RECEIVER_DOWN);
        assertThat(ErrorTexts.of(failure)).contains("Log on");
    }

    @Test
    void aJsonCallerGetsASoapReceiversApplicationFault() throws Exception {
        String url = receiver(500, "text/xml", fault("Server", "<Unknown><No>007</No></Unknown>"));
        serve(
                "shop",
                "senders: [{service: APP, interface: Ask, format: json, qualityOfService: BestEffort}]\n"
                        + rules(url, ", format: soap"));

        var answer = call("/RESTAdapter/Ask", "{\"Ask\":{}}");

        assertThat(answer.statusCode()).isEqualTo(500);
        assertThat(answer.body()).isEqualTo("{\"Unknown\":{\"No\":\"007\"}}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"json, jsonTypes: {No: integer}|<a><No>x</No></a>", "json|no XML", "soap|no XML", "idoc|<a/>"})
    void aDocumentThatDoesNotFitTheReceiversFormatFailsAtOnce(String format, String document) throws Exception {
        startQueued(rules(receiver(200, "text/plain", ""), ", format: " + format));

        send(from("ERP", "Order"), document);

        assertThat(stored(Status.FAILED, 1).get(0).attempts()).isOne();
        assertThat(requests).isEmpty();
    }

    @Test
    void aJsonReceiverIsCalledAndAnswersInJson() throws Exception {
        startDirect(
                rules(
                        receiver(200, "application/json", "{\"No\":\"007\",\"Name\":\"ü\"}"),
                        ", format: json, jsonRoot: Ask, jsonResponseRoot: Answer, jsonArrays: [Item], jsonTypes: {No: string}"));

        Message response = send(
                        from("ERP", "Ask").qualityOfService(QualityOfService.BEST_EFFORT),
                        "<Ask><Item><No>7</No></Item></Ask>")
                .getMessage();

        assertThat(requests.get(0).body()).isEqualTo("{\"Item\":[{\"No\":\"7\"}]}");
        assertThat(requests.get(0).header("Content-Type")).startsWith("application/json");
        assertThat(response.getBody(String.class))
                .isEqualTo(DECLARATION + "<Answer><No>007</No><Name>ü</Name></Answer>");
        assertThat(response.getHeader(XiHeaderConstants.MESSAGE_CLASS)).isEqualTo("ApplicationResponse");
    }

    @Test
    void anIdocGoesInSoapToSapsSoapService() throws Exception {
        startDirect(rules(receiver(200, "text/xml", soap("<r/>")) + "/sap/bc/srt/idoc", ", format: idoc"));

        assertThat(send(from("ERP", "Order"), orders(idoc("1", ""))).getException())
                .isNull();

        assertThat(saaj("text/xml", requests.get(0).body())
                        .getSOAPBody()
                        .getElementsByTagNameNS("urn:sap-com:document:sap:idoc:soap:messages", "BELNR")
                        .getLength())
                .isOne();
    }

    @Test
    void anInterceptorSeesTheRequestAndItsOwnCallGetsNoLogin() throws Exception {
        String url = receiver(200, "text/plain", "");
        start(rules(url + "/real?authUsername=u&authPassword=p", ""), routes -> {
            routes.interceptSendToEndpoint(url + "/real*").to("mock:seen").enrich(url + "/audit", (own, other) -> own);
            queued(routes);
        });

        send(from("ERP", "Order"), "<a/>");

        stored(Status.DELIVERED, 1);
        assertThat(bodies("seen", 1)).containsExactly("<a/>");
        assertThat(requests)
                .extracting(request -> request.uri() + " " + request.header("Authorization"))
                .containsExactly("/audit null", "/real " + Camels.basic("u:p"));
    }

    @Test
    void aReceiverWhoseUriARouteUsesTooIsCalledOnceForEachAttempt() throws Exception {
        String url = receiver(503, "text/plain", "") + "/in?authUsername=u&authPassword=p";
        start(rules(url, ""), routes -> {
            routes.from("direct:other").to(url);
            routes.from("direct:in").to("xiheader:determine").to("xiheader:deliver");
        });

        assertThat(failure(send(from("ERP", "Order"), "<a/>".getBytes(UTF_8))).prospect())
                .isEqualTo(Prospect.RECEIVER_DOWN);

        assertThat(requests)
                .extracting(request -> request.header("Authorization"))
                .containsExactly(Camels.basic("u:p"));
    }

    @Test
    void anEndpointKeepsTheClientThatItWasGiven() throws Exception {
        String url = receiver(200, "text/plain", "");
        startDirect(rules(url, ""));
        context.getEndpoint(url, HttpEndpoint.class)
                .setHttpClient(HttpClients.custom().setUserAgent("own").build());

        send(from("ERP", "Order"), "<a/>");

        assertThat(requests.get(0).header("User-Agent")).isEqualTo("own");
    }

    @Test
    void adviceWithPutsAMockInTheReceiversPlace() throws Exception {
        String url = receiver(500, "text/plain", "");
        startQueued(rules(url + "/real", ", format: soap"));
        AdviceWith.adviceWith(context, "main", route -> route.mockEndpointsAndSkip("http*"));

        send(from("ERP", "Order"), "<a/>");

        stored(Status.DELIVERED, 1);
        assertThat(bodies(url.replace("//", "") + "/real", 1).get(0)).contains("<SOAP:Body><a/>");
        assertThat(requests).isEmpty();
    }

    private static XiException failure(Exchange sent) {
        assertThat(sent.getException()).isNotNull();
        return Causes.first(sent.getException(), XiException.class).orElseThrow();
    }
}
