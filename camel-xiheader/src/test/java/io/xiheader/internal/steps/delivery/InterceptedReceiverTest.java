// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.xiheader.component.EngineTestSupport;
import io.xiheader.component.adapter.SourceRoutes;
import io.xiheader.component.exchange.XiException;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.QualityOfService;
import io.xiheader.internal.remote.FileServer;
import io.xiheader.internal.remote.FileServer.Kind;
import io.xiheader.routing.Sender;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.camel.Exchange;
import org.apache.camel.builder.AdviceWith;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.jms.JmsComponent;
import org.apache.camel.component.mock.InterceptSendToMockEndpointStrategy;
import org.apache.camel.component.mock.MockEndpoint;
import org.apache.camel.component.stub.StubComponent;
import org.apache.camel.support.DefaultAutoMockInterceptStrategy;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Camel's tools for tests work on the endpoints of receivers, sources and alerts. */
class InterceptedReceiverTest extends EngineTestSupport {
    /** Every format takes this. */
    private static final String IDOC =
            "<ORDERS05><IDOC><EDI_DC40><IDOCTYP>ORDERS05</IDOCTYP><MESTYP>ORDERS</MESTYP></EDI_DC40><A>original</A></IDOC></ORDERS05>";

    private final List<String> arrived = new CopyOnWriteArrayList<>();
    private FileServer files;
    private HttpServer web;
    private String pattern;

    static List<String> kinds() {
        return List.of(
                "file",
                "sftp",
                "ftp",
                "jms",
                "xiheader",
                "http",
                "http xi",
                "http soap",
                "http json",
                "http idoc",
                "http hdr");
    }

    @BeforeEach
    void addBroker() {
        context.addComponent(
                "jms",
                JmsComponent.jmsComponent(
                        new ActiveMQConnectionFactory("vm://intercepted?broker.persistent=false&broker.useJmx=false")));
    }

    @AfterEach
    void stopServers() throws IOException {
        if (files != null) {
            files.stop();
        }
        if (web != null) {
            web.stop(0);
        }
    }

    /** Starts the receiver, whose kind is a scheme and perhaps a format. */
    private String rules(String kind) throws Exception {
        String[] words = (kind + " payload").split(" ", -1);
        pattern = kind.equals("xiheader") ? "xiheader:client:*" : words[0] + ":*";
        files = new FileServer(kind.equals("sftp") ? Kind.SFTP : Kind.FTP, folder.resolve("out"));
        web = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        web.createContext("/", call -> {
            arrived.add(new String(call.getRequestBody().readAllBytes(), UTF_8));
            call.sendResponseHeaders(202, -1);
            call.close();
        });
        web.start();
        String url = "http://127.0.0.1:" + web.getAddress().getPort() + "/a";
        String uri = switch (words[0]) {
            case "file" -> "file:" + folder.resolve("out");
            case "sftp", "ftp" -> files.uri("a");
            case "jms" -> "jms:queue:a";
            case "xiheader" -> "xiheader:client:" + url;
            default -> url;
        };
        return """
                receivers: [{service: A, endpoint: "%s", format: %s}]
                routing: [{name: all, match: {}, rules: [{to: [A]}]}]
                """.formatted(uri, words[1]).replace(", format: payload", "");
    }

    private void routes(RouteBuilder routes) {
        routes.from("direct:in").routeId("in").to("xiheader:determine").to("xiheader:deliver");
        if (pattern.equals("jms:*")) {
            routes.from("jms:queue:a")
                    .process(exchange -> arrived.add(exchange.getMessage().getBody(String.class)));
        }
    }

    private List<String> atReceiver() throws IOException {
        return Stream.concat(arrived.stream(), files.files("").values().stream())
                .toList();
    }

    private List<String> atMocks() {
        return context.getEndpoints().stream()
                .filter(MockEndpoint.class::isInstance)
                .flatMap(mock -> ((MockEndpoint) mock).getReceivedExchanges().stream())
                .map(copy -> copy.getMessage().getBody(String.class))
                .toList();
    }

    /** As {@code isMockEndpointsAndSkip} does. Advice and Spring's annotations wrap the endpoint instead. */
    private void mockProducers(String uris, boolean skip) {
        context.getCamelContextExtension()
                .registerAutoMockInterceptStrategy(new DefaultAutoMockInterceptStrategy(uris, skip));
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void camelTestSupportsMockGetsTheCopyInPlaceOfTheReceiver(String kind) throws Exception {
        String rules = rules(kind);
        mockProducers(pattern, true);
        start(rules, this::routes);

        assertThat(send(from("SHOP", "Order"), IDOC).getException()).isNull();

        assertThat(atMocks()).singleElement().asString().contains("original");
        assertThat(atReceiver()).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void aMockOfAdviceGetsTheCopyInPlaceOfTheReceiver(String kind) throws Exception {
        start(rules(kind), this::routes);
        AdviceWith.adviceWith(context, "in", advice -> advice.mockEndpointsAndSkip(pattern));

        assertThat(send(from("SHOP", "Order"), IDOC).getException()).isNull();

        assertThat(atMocks()).singleElement().asString().contains("original");
        assertThat(atReceiver()).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void aMockThatOnlyWatchesLeavesTheDeliveryAsItIs(String kind) throws Exception {
        String rules = rules(kind);
        mockProducers(pattern, false);
        start(rules, this::routes);

        assertThat(send(from("SHOP", "Order"), IDOC).getException()).isNull();

        assertThat(atMocks()).singleElement().asString().contains("original");
        eventually()
                .untilAsserted(() ->
                        assertThat(atReceiver()).singleElement().asString().contains("original"));
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void anInterceptorChangesWhatTheReceiverGets(String kind) throws Exception {
        start(rules(kind), routes -> {
            routes.interceptSendToEndpoint(pattern)
                    .setBody(routes.bodyAs(String.class).regexReplaceAll("original", "changed"));
            routes(routes);
        });

        assertThat(send(from("SHOP", "Order"), IDOC).getException()).isNull();

        eventually()
                .untilAsserted(() ->
                        assertThat(atReceiver()).singleElement().asString().contains("changed"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"file", "http"})
    void adviceHoldsAlthoughTheReceiverHasHadACopy(String kind) throws Exception {
        start(rules(kind), this::routes);
        send(from("SHOP", "Order"), "<first/>");
        AdviceWith.adviceWith(context, "in", advice -> advice.mockEndpointsAndSkip(pattern));

        send(from("SHOP", "Order"), "<second/>");

        assertThat(atReceiver()).containsExactly("<first/>");
        assertThat(atMocks()).containsExactly("<second/>");
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void adviceCanFailADelivery(String kind) throws Exception {
        start(rules(kind), this::routes);
        AdviceWith.adviceWith(
                context,
                "in",
                advice -> advice.interceptSendToEndpoint(pattern)
                        .skipSendToOriginalEndpoint()
                        .throwException(new IOException("The disk is full")));

        assertThat(send(from("SHOP", "Order"), IDOC).getException()).hasStackTraceContaining("The disk is full");
        assertThat(atReceiver()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"jms", "xiheader", "http", "http xi", "http soap", "http json"})
    void anInterceptorAnswersASynchronousCall(String kind) throws Exception {
        String answer = switch (kind) {
            case "http json" -> "{\"Price\": 9}";
            case "http soap" ->
                "<Envelope xmlns='http://schemas.xmlsoap.org/soap/envelope/'><Body><Price xmlns=''>9</Price></Body></Envelope>";
            default -> "<Price>9</Price>";
        };
        start(rules(kind), routes -> {
            routes.interceptSendToEndpoint(pattern).skipSendToOriginalEndpoint().setBody(routes.constant(answer));
            routes(routes);
        });

        Exchange call = send(from("SHOP", "Order").qualityOfService(QualityOfService.BEST_EFFORT), IDOC);

        assertThat(call.getException()).isNull();
        assertThat(call.getMessage().getBody(String.class))
                .containsPattern("<Price[^>]*>9</Price>")
                .doesNotContain("Body>");
        assertThat(atReceiver()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"file", "sftp", "jms", "http"})
    void aStubStandsInForTheWholeComponent(String scheme) throws Exception {
        context.removeComponent(scheme);
        StubComponent stub = new StubComponent();
        stub.setAutowiredEnabled(false);
        context.addComponent(scheme, stub);
        context.addRoutes(new SourceRoutes(
                List.of(Sender.of("SHOP").withSource(scheme + ":in", InterfaceName.NONE, "")), "direct:in"));
        start("""
                receivers: [{service: A, endpoint: "%s:out"}]
                routing: [{match: {}, rules: [{to: [A]}]}]
                """.formatted(scheme), routes -> routes.from("direct:in").to("xiheader:determine", "xiheader:deliver"));

        template.sendBody(scheme + ":in", "<a/>");

        assertThat(context.createConsumerTemplate().receiveBody(scheme + ":out", 30_000, String.class))
                .isEqualTo("<a/>");
    }

    @Test
    void anAlertToAFolderIsMockedToo() throws Exception {
        mockProducers("file:*", true);
        mock("a").whenAnyExchangeReceived(copy -> {
            throw new XiException(XiException.Prospect.PERMANENT, "No");
        });
        startQueued("""
                receivers: [{service: A, endpoint: "mock:a"}]
                routing: [{match: {}, rules: [{to: [A]}]}]
                alerts: [{endpoint: "file:{{folder}}/alerts"}]
                """);
        send(from("SHOP", "Order"), "<a/>");

        eventually().untilAsserted(() -> assertThat(atMocks()).anyMatch(body -> body.contains("\"failed\"")));
        assertThat(folder.resolve("alerts")).doesNotExist();
    }

    @Test
    void aSourceIsConsumedAlthoughItsEndpointIsMocked() throws Exception {
        context.getCamelContextExtension()
                .registerEndpointCallback(new InterceptSendToMockEndpointStrategy("file:*", true));
        Files.writeString(Files.createDirectory(folder.resolve("out")).resolve("a.xml"), "<a/>");
        String uri = "file:" + folder.resolve("out") + "?readLockMinAge=0&initialDelay=0";
        mock("taken");
        context.addRoutes(
                new SourceRoutes(List.of(Sender.of("SHOP").withSource(uri, InterfaceName.NONE, "")), "mock:taken"));
        start("", routes -> {});

        assertThat(bodies("taken", 1)).containsExactly("<a/>");
    }
}
