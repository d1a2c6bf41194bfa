// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import static io.xiheader.internal.format.xi.Samples.ID;
import static io.xiheader.internal.format.xi.Samples.MAIN;
import static io.xiheader.internal.format.xi.Samples.bare;
import static io.xiheader.internal.format.xi.Samples.envelope;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.MessageClass;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.engine.Engines;
import io.xiheader.internal.format.xi.XiReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class XiClientTest {
    private static final String OK = "<x:Ack><x:Status>OK</x:Status></x:Ack>";
    private static final String PERMANENT =
            "<x:Ack><x:Status>Error</x:Status><x:Category>permanent</x:Category></x:Ack>";

    @RegisterExtension
    final Camels camels = new Camels();

    private final List<HttpExchange> calls = new CopyOnWriteArrayList<>();
    private final List<XiHeader> received = new CopyOnWriteArrayList<>();
    private volatile HttpHandler receiver = call -> reply(call, 202, "");
    private HttpServer server;
    private CamelContext context;
    private String client;
    private ProducerTemplate template;

    @BeforeEach
    void listen() throws Exception {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", call -> {
            calls.add(call);
            received.add(XiReader.DEFAULT
                    .read(
                            call.getRequestBody().readAllBytes(),
                            call.getRequestHeaders().getFirst("Content-Type"),
                            new Spool())
                    .envelope()
                    .header());
            receiver.handle(call);
        });
        server.start();
        client = "xiheader:client:http://127.0.0.1:" + server.getAddress().getPort() + "/xi";
        context = camels.start(r -> r.from("direct:retried")
                .errorHandler(r.defaultErrorHandler().maximumRedeliveries(2).redeliveryDelay(0))
                .to(client));
        template = context.createProducerTemplate();
    }

    @AfterEach
    void close() {
        server.stop(0);
    }

    static Stream<Arguments> deliveries() {
        return Stream.of(
                Arguments.of(202, ""),
                Arguments.of(200, message("SystemAck", OK)),
                Arguments.of(200, message("SystemAck", OK.replace("OK", "AckRequestNotSupported"))),
                Arguments.of(200, message("SystemAck", PERMANENT + error("XIProtocol", "DUPLICATE_DETECTED", ""))),
                Arguments.of(500, fault(error("XIProtocol", "DUPLICATE_DETECTED", ""))));
    }

    @ParameterizedTest
    @MethodSource("deliveries")
    void theseAnswersCountAsDeliveredAndLeaveTheRequestOnTheExchange(int status, String body) {
        receiver = call -> reply(call, status, body);

        Exchange exchange = send(client, Map.of(XiHeaderConstants.MESSAGE_ID, ID.toUpperCase(Locale.ROOT)));

        assertThat(exchange.getException()).isNull();
        assertThat(XiHeaders.of(exchange.getMessage())).isEqualTo(received.get(0));
        assertThat(exchange.getMessage().getBody()).isEqualTo("<a/>");
    }

    static Stream<Arguments> failures() {
        Class<?> fault = XiFaultException.class;
        Class<?> transport = XiTransportException.class;
        return Stream.of(
                Arguments.of(
                        500,
                        fault(error("XIProxy", "SIGNATURE", "")),
                        fault,
                        Prospect.PERMANENT,
                        "XIProxy A.SIGNATURE: at [URL] now"),
                Arguments.of(200, fault(error("XIServer", "MESSAGE", "")), fault, Prospect.RETRY, "XIServer"),
                Arguments.of(500, fault(error("XIServer", "MESSAGE", "M")), fault, Prospect.PERMANENT, "XIServer"),
                Arguments.of(503, fault(error("XIServer", "MESSAGE", "A")), fault, Prospect.RECEIVER_DOWN, "XIServer"),
                Arguments.of(500, fault(error("XIProtocol", "GENERAL", "")), fault, Prospect.RETRY, "XIProtocol"),
                Arguments.of(500, fault(error("XIProtocol", "GENERAL", "M")), fault, Prospect.PERMANENT, "XIProtocol"),
                Arguments.of(401, fault(error("XIServer", "LOGON", "M")), fault, Prospect.RECEIVER_DOWN, "LOGON"),
                Arguments.of(407, "", transport, Prospect.RECEIVER_DOWN, "password"),
                Arguments.of(403, "", transport, Prospect.RECEIVER_DOWN, "may do"),
                Arguments.of(500, fault(""), fault, Prospect.RETRY, "Client: Server Error"),
                Arguments.of(
                        200,
                        message("SystemError", error("XIAdapter", "GENERAL", "")),
                        fault,
                        Prospect.RETRY,
                        "GENERAL"),
                Arguments.of(200, message("SystemAck", PERMANENT), fault, Prospect.PERMANENT, "no reason"),
                Arguments.of(
                        200,
                        message("SystemAck", PERMANENT.replace("permanent", "transient")),
                        fault,
                        Prospect.RETRY,
                        "no reason"),
                Arguments.of(
                        200,
                        message("ApplicationError", ""),
                        XiApplicationFaultException.class,
                        Prospect.PERMANENT,
                        "answered"),
                Arguments.of(200, "<!DOCTYPE html><html><form>", transport, Prospect.RECEIVER_DOWN, "login"),
                Arguments.of(200, "", transport, Prospect.RECEIVER_DOWN, "no body"),
                Arguments.of(200, bare(), transport, Prospect.RETRY, "expected an acknowledgment"),
                Arguments.of(
                        200,
                        message("SystemAck", OK).replace("abcd</x:Ref", "0000</x:Ref"),
                        transport,
                        Prospect.RETRY,
                        "another message"),
                Arguments.of(200, message("SystemAck", OK).substring(0, 400), transport, Prospect.RETRY, "cut off"),
                Arguments.of(401, "", transport, Prospect.RECEIVER_DOWN, "password"),
                Arguments.of(307, "", transport, Prospect.RECEIVER_DOWN, "not followed"),
                Arguments.of(413, "too large", transport, Prospect.PERMANENT, "413"),
                Arguments.of(500, "oops", transport, Prospect.RETRY, "500"));
    }

    @ParameterizedTest
    @MethodSource("failures")
    void failuresAreTypedAndSayWhetherAnotherTryCanHelp(
            int status, String body, Class<?> type, Prospect prospect, String text) {
        receiver = call -> reply(call, status, body);

        Exception failure = send(client + "?username=u&password=hunter2", Map.of(XiHeaderConstants.MESSAGE_ID, ID))
                .getException();

        assertThat(failure)
                .isExactlyInstanceOf(type)
                .hasMessageContaining(text)
                .hasMessageNotContainingAny("hunter2", "127.0.0.1", "Stack.java");
        assertThat(((XiException) failure).prospect()).isEqualTo(prospect);
        assertThat(calls).hasSize(1);
    }

    @Test
    void clientsOfOneUrlAreToldApartByTheirUserButNotByItsPassword() throws Exception {
        CamelContext own = camels.start(routes -> {
            String client = "xiheader:client:http://127.0.0.1:1/xi?username=";
            routes.from("direct:a").to(client + "a&password=1");
            routes.from("direct:again").to(client + "a&password=2");
            routes.from("direct:b").to(client + "b&password=1");
        });

        assertThat(Engines.of(own).clients()).hasSize(2);
    }

    @Test
    void sendsItsLoginAndTheQueryThatIsNotItsOwnOverOneConnection() {
        String uri = client + "?type=entry&sap-client=007&username=u&password=RAW(p+&x)&timeout=20s";

        send(uri, Map.of(Exchange.HTTP_PATH, "/else", "Cookie", "a=b"));
        send(uri, Map.of());

        assertThat(calls.get(0).getRequestURI().getPath()).isEqualTo("/xi");
        assertThat(calls.get(0).getRequestURI().getQuery().split("&", -1))
                .containsExactlyInAnyOrder("type=entry", "sap-client=007");
        assertThat(calls.get(0).getRequestHeaders().getFirst("Authorization")).isEqualTo(Camels.basic("u:p+&x"));
        assertThat(calls.get(0).getRequestHeaders()).doesNotContainKey("Cookie");
        assertThat(calls.get(1).getRemoteAddress()).isEqualTo(calls.get(0).getRemoteAddress());
    }

    @Test
    void ourOwnServersRefusalOfAnUnreadableMessageIsPermanent() throws Exception {
        String strict = Camels.url(camels.start(r -> r.from("xiheader:server?port=0&anonymous=true&maxEnvelopeSize=10")
                .stop()));

        XiException failure = send("xiheader:client:" + strict, Map.of()).getException(XiException.class);

        assertThat(failure).hasMessageContaining("XIProtocol");
        assertThat(failure.prospect()).isEqualTo(Prospect.PERMANENT);
    }

    @Test
    void readsACompressedAnswerWithinTheLimits() {
        Map<String, Object> id = Map.of(XiHeaderConstants.MESSAGE_ID, ID);

        receiver = call -> replyCompressed(call, "\r\n" + message("SystemAck", OK), 0);
        assertThat(send(client, id).getException()).isNull();
        assertThat(send(client, id).getException()).isNull();
        assertThat(calls.get(1).getRemoteAddress()).isEqualTo(calls.get(0).getRemoteAddress());

        receiver = call -> replyCompressed(call, message("SystemAck", OK), 20);
        assertThat(send(client, id).getException()).hasMessageContaining("cut off");

        receiver = call -> replyCompressed(call, message("SystemAck", OK + " ".repeat(3 << 20)), 0);
        assertThat(send(client, id).getException()).hasMessageContaining("maxEnvelopeSize");
    }

    private static void replyCompressed(HttpExchange call, String body, int missing) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
            out.write(body.getBytes(UTF_8));
        }
        call.getResponseHeaders().set("Content-Encoding", "gzip");
        call.sendResponseHeaders(200, bytes.size() - missing);
        call.getResponseBody().write(bytes.toByteArray(), 0, bytes.size() - missing);
        call.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"?username=u&password=wrong", "?sap-user=u&sap-password=wrong"})
    void aRefusedLoginIsSentTwiceAndAnotherPasswordAtOnce(String login) {
        receiver = call -> reply(call, calls.size() <= 2 ? 401 : 202, "");

        for (int i = 0; i < 5; i++) {
            assertThat(send(client + i + login, Map.of()).getException()).hasMessageContaining("password");
        }

        assertThat(calls).hasSize(2);
        assertThat(send(client + login.replace("wrong", "right"), Map.of()).getException())
                .isNull();
    }

    @Test
    void theServersLoginIsNotSent() {
        XiHeaderComponent.of(context).getHttp().setUsername("server");
        XiHeaderComponent.of(context).getHttp().setPassword("secret");

        send(client + "?type=entry", Map.of());

        assertThat(calls.get(0).getRequestHeaders()).doesNotContainKey("Authorization");
    }

    @Test
    void aRedeliveryKeepsTheIdThatTheClientMadeUp() {
        receiver = call -> reply(call, calls.size() < 3 ? 500 : 202, "");

        assertThat(send("direct:retried", Map.of()).getException()).isNull();
        assertThat(received)
                .hasSize(3)
                .extracting(XiHeader::messageId)
                .containsOnly(received.get(0).messageId());
    }

    @Test
    void severalReceiversGetAMessageEachUnderIdsThatARepeatKeeps() {
        receiver = call -> reply(call, calls.size() == 1 ? 500 : 202, "");

        send("direct:retried", Map.of(XiHeaderConstants.MESSAGE_RECEIVERS, "A,ACME/B"));

        assertThat(received)
                .extracting(header -> header.receiver().toString())
                .containsExactly("A", "ACME/B", "A", "ACME/B");
        assertThat(received.stream().map(XiHeader::messageId).distinct()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theTimeOutCoversSilenceAndAStalledBody(boolean startsToAnswer) {
        receiver = call -> {
            if (startsToAnswer) {
                call.sendResponseHeaders(200, 999);
                call.getResponseBody().write('<');
                call.getResponseBody().flush();
            }
        };

        assertThat(send(client + "?timeout=400ms", Map.of()).getException())
                .isInstanceOf(XiTransportException.class)
                .hasMessageContaining("within 400 ms");
    }

    @Test
    void aClosedPortMeansThatTheReceiverIsDown() {
        server.stop(0);

        assertThat(send(client, Map.of())
                        .getException(XiTransportException.class)
                        .prospect())
                .isEqualTo(Prospect.RECEIVER_DOWN);
    }

    @Test
    void afterACallThroughTwoEnginesTheExchangeShowsTheResponseOrTheFault() throws Exception {
        String provider = Camels.url(camels.start(r -> r.from("xiheader:server?port=0&anonymous=true")
                .choice()
                .when(r.header(XiHeaderConstants.INTERFACE).isEqualTo("Bad"))
                .setHeader(XiHeaderConstants.MESSAGE_CLASS, r.constant("ApplicationError"))
                .end()
                .setBody(r.simple("<re>${bodyAs(String)}</re>"))));
        String relay = "xiheader:client:"
                + Camels.url(camels.start(
                        r -> r.from("xiheader:server?port=0&anonymous=true").to("xiheader:client:" + provider)));
        Map<String, Object> call = new HashMap<>(Map.of(
                XiHeaderConstants.QUALITY_OF_SERVICE,
                "BestEffort",
                XiHeaderConstants.MESSAGE_ID,
                ID,
                XiHeaderConstants.SENDER_SERVICE,
                "SHOP"));

        Exchange answered = send(relay, call);
        call.put(XiHeaderConstants.INTERFACE, "Bad");
        Exchange rejected = send(relay, call);

        XiHeader response = XiHeaders.of(answered.getMessage());
        assertThat(response.messageClass()).isEqualTo(MessageClass.APPLICATION_RESPONSE);
        assertThat(response.refToMessageId()).contains(MessageId.parse(ID));
        assertThat(response.receiver().service()).isEqualTo("SHOP");
        assertThat(answered.getMessage().getBody(String.class)).isEqualTo("<re><a/></re>");
        assertThat(rejected.getException()).isInstanceOf(XiApplicationFaultException.class);
        assertThat(rejected.getMessage().getBody(String.class)).isEqualTo("<re><a/></re>");
    }

    private Exchange send(String uri, Map<String, Object> headers) {
        return template.send(uri, exchange -> {
            exchange.getMessage().setBody("<a/>");
            headers.forEach(exchange.getMessage()::setHeader);
        });
    }

    private static void reply(HttpExchange call, int status, String body) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        call.getResponseHeaders().set("Location", "/elsewhere");
        call.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
        call.getResponseBody().write(bytes);
        call.close();
    }

    private static String message(String messageClass, String blocks) {
        return envelope(
                blocks
                        + MAIN.replace("ApplicationMessage", messageClass)
                                .replace(ID, MessageId.random().toString())
                                .replace("<x:TimeSent>", "<x:RefToMessageId>" + ID + "</x:RefToMessageId><x:TimeSent>"),
                "");
    }

    private static String error(String category, String code, String retry) {
        return "<x:Error><x:Category>" + category + "</x:Category><x:Code area='A'>" + code
                + "</x:Code><x:Stack>at https://erp.example.org/x now\n\tat a.B(Stack.java:1)</x:Stack><x:Retry>"
                + retry + "</x:Retry></x:Error>";
    }

    private static String fault(String detail) {
        return envelope(
                "",
                "<s:Fault><faultcode>s:Client</faultcode><faultstring>Server Error</faultstring><detail>" + detail
                        + "</detail></s:Fault>");
    }
}
