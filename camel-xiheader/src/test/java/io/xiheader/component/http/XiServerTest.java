// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import static io.xiheader.component.http.Camels.HTTP;
import static io.xiheader.component.http.Camels.answer;
import static io.xiheader.component.http.Camels.basic;
import static io.xiheader.component.http.Camels.get;
import static io.xiheader.component.http.Camels.post;
import static io.xiheader.component.http.Camels.start;
import static io.xiheader.component.http.Camels.url;
import static io.xiheader.internal.format.xi.Samples.ID;
import static io.xiheader.internal.format.xi.Samples.PAYLOAD;
import static io.xiheader.internal.format.xi.Samples.bare;
import static io.xiheader.internal.format.xi.Samples.order;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.format.xi.Ack;
import io.xiheader.format.xi.Envelope;
import io.xiheader.header.AckKind;
import io.xiheader.header.MessageClass;
import io.xiheader.header.MessageId;
import io.xiheader.header.ProcessingMode;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.format.xi.XiMessage;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.zip.GZIPOutputStream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.camel.component.platform.http.PlatformHttpEndpoint;
import org.apache.camel.component.platform.http.spi.PlatformHttpConsumer;
import org.apache.camel.component.platform.http.spi.PlatformHttpEngine;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpEngine;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpServer;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpServerConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class XiServerTest {
    private static final String SERVER = "xiheader:server?port=0&anonymous=true";
    private static final String CALL =
            order().replace("ExactlyOnce", "BestEffort").replace("asynchronous", "synchronous");

    @RegisterExtension
    final Camels camels = new Camels();

    private final List<Exchange> routed = new CopyOnWriteArrayList<>();

    @Test
    void aMessageReachesTheRouteWithNothingOfHttpAndIsAcknowledged() throws Exception {
        String secured = order().replace(
                        "<s:Header>", "<s:Header><w:Security xmlns:w='urn:wsse'>secret</w:Security><x:Passport/>");

        HttpResponse<byte[]> response = post(
                url(recording("")) + "?type=entry&CamelXiPriority=high",
                secured,
                "Cookie",
                "a=b",
                "CamelFileName",
                "x");

        Envelope ack = answer(response).envelope();
        assertThat(response.statusCode()).isEqualTo(200);
        assertThat(ack.ack()).isEqualTo(Ack.OK);
        assertThat(ack.header().messageClass()).isEqualTo(MessageClass.SYSTEM_ACK);
        assertThat(ack.header().processingMode()).isEqualTo(ProcessingMode.SYNCHRONOUS);
        assertThat(ack.header().refToMessageId()).contains(MessageId.parse(ID));
        assertThat(ack.header().receiver().service()).isEqualTo("SHOP");
        Message message = routed.get(0).getMessage();
        assertThat(message.getBody(String.class)).isEqualTo(PAYLOAD);
        assertThat(message.getHeaders().keySet())
                .allMatch(name -> name.startsWith("CamelXi") || name.equals("Content-Type"))
                .doesNotContain("CamelXiPriority");
        assertThat(message.getHeaders().toString()).contains("Passport").doesNotContain("secret");
    }

    @Test
    void servesThePathsOfAbapAndJavaSendersAndAnswersGet() throws Exception {
        String base = url(recording("")).replace("/sap/xi/engine", "");

        for (String path : List.of(
                "/sap/xi/engine/?type=entry",
                "/MessagingSystem/receive/AFW/XI",
                "/XISOAPAdapter/MessageServlet?ximessage=true")) {
            assertThat(post(base + path, order()).statusCode()).isEqualTo(200);
            assertThat(get(base + path).body()).startsWith("OK");
        }
        assertThat(post(base + "/other", order()).statusCode()).isEqualTo(404);
        assertThat(routed).hasSize(3);
    }

    @Test
    void takesHttp10AndCompressedAndChunkedRequests() throws Exception {
        CamelContext context = recording("");
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(zipped)) {
            out.write(order().getBytes(UTF_8));
        }
        HttpRequest chunked = HttpRequest.newBuilder(URI.create(url(context)))
                .header("Content-Encoding", "gzip")
                .expectContinue(true)
                .POST(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(zipped.toByteArray())))
                .build();

        assertThat(answer(HTTP.send(chunked, HttpResponse.BodyHandlers.ofByteArray()))
                        .envelope()
                        .ack())
                .isEqualTo(Ack.OK);
        assertThat(raw(context, "SOAPACTION:\r\nContent-Length: " + order().length() + "\r\n\r\n" + order()))
                .contains(" 200 ");
        assertThat(routed).hasSize(2);
    }

    @Test
    void badInputGetsAFaultAndReachesNoRoute() throws Exception {
        String url = url(recording(""));

        for (String bad : List.of(
                order().substring(0, order().length() - 30),
                order().replace("<doc@test>", "<x>"),
                order().replace("ExactlyOnce", "Twice"),
                "<!DOCTYPE a>" + bare(),
                "")) {
            HttpResponse<byte[]> response = post(url, bad);

            assertThat(response.statusCode()).isEqualTo(500);
            assertThat(answer(response).envelope().error().summary()).startsWith("XIProtocol PARSING.GENERAL: ");
        }
        assertThat(routed).isEmpty();
    }

    @Test
    void loginAndSizeAreJudgedBeforeTheBodyComes() throws Exception {
        CamelContext context = camels.start(
                r -> r.from("xiheader:server?port=0&username=u&password=p").process(routed::add));
        String announced = "Content-Length: 9000000000\r\n\r\n";

        assertThat(raw(context, announced)).contains(" 401 ");
        assertThat(raw(context, "Authorization: " + basic("u:p") + "\r\n" + announced))
                .contains(" 413 ");
        assertThat(post(url(context), new byte[5 << 20]).statusCode()).isEqualTo(401);
    }

    @Test
    void aStalledRequestIsGivenUp() throws Exception {
        assertThat(raw(recording("&idleTimeout=2s"), "Content-Length: 9000\r\n\r\n" + order()))
                .contains(" 500 ");
        assertThat(routed).isEmpty();
    }

    @Test
    void aFailureIsNeverAcknowledgedAndItsTextStaysHere() throws Exception {
        Exception failure = new IOException("jdbc:postgresql://db?password=hunter2");
        LambdaRouteBuilder open = r -> r.from(SERVER).throwException(failure);
        LambdaRouteBuilder handled = r -> r.from(SERVER)
                .onException(IOException.class)
                .handled(true)
                .end()
                .throwException(failure);

        for (LambdaRouteBuilder routes : List.of(open, handled)) {
            HttpResponse<byte[]> response = post(url(camels.start(routes)), order());

            assertThat(response.statusCode()).isEqualTo(500);
            assertThat(response.body()).asString(UTF_8).contains(ID).doesNotContain("jdbc", "hunter2", "Exception");
            assertThat(answer(response).envelope().error().retry()).isEqualTo("A");
        }
    }

    @Test
    void aCallGetsAResponseWithANewIdThatRefersToIt() throws Exception {
        String large = "x".repeat(3 << 20);

        XiMessage response = answer(post(url(camels.start(r -> r.from(SERVER).setBody(r.constant(large)))), CALL));

        XiHeader header = response.envelope().header();
        assertThat(header.messageClass()).isEqualTo(MessageClass.APPLICATION_RESPONSE);
        assertThat(header.messageId()).isNotEqualTo(MessageId.parse(ID));
        assertThat(header.refToMessageId()).contains(MessageId.parse(ID));
        assertThat(header.sender().service() + ">" + header.receiver().service())
                .isEqualTo("ERP>SHOP");
        assertThat(response.documents().payload().size()).isEqualTo(large.length());
    }

    @Test
    void aRouteCanAnswerWithAnApplicationFault() throws Exception {
        CamelContext context = camels.start(r -> r.from(SERVER)
                .setHeader(XiHeaderConstants.MESSAGE_CLASS, r.constant("ApplicationError"))
                .setHeader(
                        XiHeaderConstants.ERROR,
                        r.constant(Map.of("ApplicationFaultMessage", "NoStock", "namespace", "urn:o")))
                .setBody(r.constant("<NoStock/>")));

        XiMessage fault = answer(post(url(context), CALL));

        assertThat(fault.envelope().header().messageClass()).isEqualTo(MessageClass.APPLICATION_ERROR);
        assertThat(fault.envelope().error().category()).isEqualTo("Application");
        assertThat(fault.envelope().error().applicationFault()).hasToString("urn:o^NoStock");
        assertThat(fault.documents().payload().toBytes()).asString(UTF_8).isEqualTo("<NoStock/>");
    }

    @Test
    void acknowledgmentsThatCannotBeSentAreDeclaredSo() throws Exception {
        String asking = order().replace("<x:ReliableMessaging>", "<x:ReliableMessaging SystemAckRequested='true'>");

        Ack ack = answer(post(url(recording("")), asking)).envelope().ack();

        assertThat(ack.status()).isEqualTo(Ack.Status.OK);
        assertThat(ack.notSupported()).containsExactly(AckKind.SYSTEM);
    }

    @Test
    void anIncomingAcknowledgmentIsNotRouted() throws Exception {
        String ack = bare().replace("ApplicationMessage", "SystemAck")
                .replace("<x:TimeSent>", "<x:RefToMessageId>" + MessageId.random() + "</x:RefToMessageId><x:TimeSent>");

        assertThat(answer(post(url(recording("")), ack)).envelope().ack()).isEqualTo(Ack.OK);
        assertThat(routed).isEmpty();
    }

    @Test
    void aMessageThatComesBackIsRefused() throws Exception {
        CamelContext context =
                camels.start(r -> r.from(SERVER).process(routed::add).toD("xiheader:client:${variable.global:self}"));
        context.setVariable("self", url(context));

        assertThat(answer(post(url(context), order())).envelope().error().code())
                .isEqualTo("LOOP_IN_MESSAGE_ROUTING");
        assertThat(routed).hasSize(1);
    }

    @Test
    void aStopLetsARunningRequestFinishAndTurnsNewOnesAway() throws Exception {
        CountDownLatch release = new CountDownLatch(1);
        CamelContext context =
                camels.start(r -> r.from(SERVER).process(routed::add).process(exchange -> release.await()));
        String url = url(context);
        CompletableFuture<HttpResponse<Void>> running = HTTP.sendAsync(
                HttpRequest.newBuilder(URI.create(url))
                        .POST(HttpRequest.BodyPublishers.ofString(order()))
                        .build(),
                HttpResponse.BodyHandlers.discarding());
        await().until(() -> routed.size() == 1);

        CompletableFuture<Void> stopping = CompletableFuture.runAsync(context::stop);
        await().until(() -> get(url).statusCode() == 503);
        release.countDown();

        assertThat(running.get().statusCode()).isEqualTo(200);
        stopping.get();
    }

    @Test
    void startsAgainAfterAStopOfItsRouteOrContext() throws Exception {
        CamelContext context = recording("");

        context.getRouteController().stopRoute("in");
        context.getRouteController().startRoute("in");
        assertThat(post(url(context), order()).statusCode()).isEqualTo(200);
        context.stop();
        context.start();
        assertThat(post(url(context), order()).statusCode()).isEqualTo(200);
    }

    @Test
    void otherConsumersShareItsServer() throws Exception {
        CamelContext context = camels.start(r -> {
            r.from("platform-http:/health").setBody(r.constant("up"));
            r.from(SERVER).process(routed::add);
            r.from("xiheader:server:/second?port=0&anonymous=true").process(routed::add);
        });

        assertThat(get(url(context).replace("/sap/xi/engine", "/health")).body())
                .isEqualTo("up");
        assertThat(post(url(context).replace("/sap/xi/engine", "/second"), order())
                        .statusCode())
                .isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void runsOnTheApplicationsServerWhateverItsEngine(boolean otherEngine) throws Exception {
        CamelContext context = camels.create();
        VertxPlatformHttpServerConfiguration configuration = new VertxPlatformHttpServerConfiguration();
        configuration.setBindHost("127.0.0.1");
        configuration.setBindPort(0);
        VertxPlatformHttpServer server = new VertxPlatformHttpServer(configuration);
        context.addService(server);
        if (otherEngine) {
            context.getRegistry().bind("other", new PlatformHttpEngine() {
                @Override
                public PlatformHttpConsumer createConsumer(PlatformHttpEndpoint endpoint, Processor processor) {
                    return new VertxPlatformHttpEngine().createConsumer(endpoint, processor);
                }
            });
        }
        start(context, r -> r.from("xiheader:server?username=u&password=p").process(routed::add));
        String url = "http://127.0.0.1:" + server.getPort() + "/sap/xi/engine";

        HttpResponse<byte[]> response = post(url, order(), "Authorization", basic("u:p"));

        assertThat(answer(response).envelope().ack()).isEqualTo(Ack.OK);
        assertThat(response.headers().firstValue("Authorization")).isEmpty();
        assertThat(post(url, order()).statusCode()).isEqualTo(401);
        assertThat(routed).hasSize(1);
    }

    @Test
    void aPortThatIsTakenFailsTheStart() throws Exception {
        int taken = HttpSteps.port(recording("")).orElseThrow();

        assertThatThrownBy(() -> camels.start(r ->
                        r.from("xiheader:server?anonymous=true&port=" + taken).stop()))
                .hasStackTraceContaining("Cannot listen on 127.0.0.1:" + taken);
    }

    private CamelContext recording(String options) throws Exception {
        return camels.start(
                r -> r.from(SERVER + options).routeId("in").process(exchange -> routed.add(exchange.copy())));
    }

    /** The status line that answers a request which is typed out. */
    private static String raw(CamelContext context, String headersAndBody) throws IOException {
        try (Socket socket = new Socket(
                InetAddress.getLoopbackAddress(), HttpSteps.port(context).orElseThrow())) {
            socket.setSoTimeout(20_000);
            socket.getOutputStream().write(("POST /sap/xi/engine HTTP/1.0\r\n" + headersAndBody).getBytes(UTF_8));
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
        }
    }
}
