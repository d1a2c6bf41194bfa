// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.component.adapter.SourceRoutes;
import io.xiheader.header.InterfaceName;
import io.xiheader.internal.remote.FileServer;
import io.xiheader.internal.remote.FileServer.Kind;
import io.xiheader.routing.Sender;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.camel.builder.AdviceWith;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.jms.JmsComponent;
import org.apache.camel.component.mock.InterceptSendToMockEndpointStrategy;
import org.apache.camel.component.mock.MockEndpoint;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Camel's tools for tests work on the endpoints of receivers and sources. */
class InterceptedReceiverTest extends EngineTestSupport {
    private FileServer server;

    @BeforeEach
    void startServers() throws Exception {
        server = new FileServer(Kind.FTP, folder.resolve("out"));
        context.addComponent(
                "jms",
                JmsComponent.jmsComponent(
                        new ActiveMQConnectionFactory("vm://intercepted?broker.persistent=false&broker.useJmx=false")));
    }

    @AfterEach
    void stopServer() throws IOException {
        server.stop();
    }

    private String rules(String scheme) throws Exception {
        String uri = switch (scheme) {
            case "file" -> "file:" + folder.resolve("out");
            case "ftp" -> server.uri("a");
            default -> "jms:queue:a";
        };
        return """
                receivers: [{service: A, endpoint: "%s"}]
                routing: [{name: all, match: {}, rules: [{to: [A]}]}]
                """.formatted(uri);
    }

    private void routes(RouteBuilder routes) {
        routes.from("direct:in").routeId("in").to("xiheader:determine").to("xiheader:deliver");
        routes.from("jms:queue:a").to("file:" + folder.resolve("out") + "?fileName=fromBroker");
    }

    @ParameterizedTest
    @ValueSource(strings = {"file", "ftp", "jms"})
    void aMockThatSkipsGetsTheCopyInPlaceOfTheReceiver(String scheme) throws Exception {
        context.getCamelContextExtension()
                .registerEndpointCallback(new InterceptSendToMockEndpointStrategy(scheme + ":*", true));
        start(rules(scheme), this::routes);

        assertThat(send(from("SHOP", "Order"), "<a/>").getException()).isNull();

        assertThat(context.getEndpoints().stream()
                        .filter(MockEndpoint.class::isInstance)
                        .flatMap(mock -> ((MockEndpoint) mock).getReceivedExchanges().stream()))
                .extracting(copy -> copy.getMessage().getBody(String.class))
                .containsExactly("<a/>");
        assertThat(server.files("")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"file", "ftp", "jms"})
    void anInterceptorChangesWhatTheReceiverGets(String scheme) throws Exception {
        start(rules(scheme), routes -> {
            routes.interceptSendToEndpoint(scheme + ":*").setBody(routes.constant("changed"));
            routes(routes);
        });

        assertThat(send(from("SHOP", "Order"), "<a/>").getException()).isNull();

        eventually().untilAsserted(() -> assertThat(server.files("").values()).containsExactly("changed"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"file", "ftp", "jms"})
    void adviceCanFailADelivery(String scheme) throws Exception {
        start(rules(scheme), this::routes);
        AdviceWith.adviceWith(
                context,
                "in",
                advice -> advice.interceptSendToEndpoint(scheme + ":*")
                        .skipSendToOriginalEndpoint()
                        .throwException(new IOException("The disk is full")));

        assertThat(send(from("SHOP", "Order"), "<a/>").getException()).hasStackTraceContaining("The disk is full");
        assertThat(server.files("")).isEmpty();
    }

    @Test
    void aSourceIsConsumedAlthoughItsEndpointIsMocked() throws Exception {
        context.getCamelContextExtension()
                .registerEndpointCallback(new InterceptSendToMockEndpointStrategy("file:*", true));
        Files.writeString(folder.resolve("out/a.xml"), "<a/>");
        String uri = "file:" + folder.resolve("out") + "?readLockMinAge=0&initialDelay=0";
        mock("taken");
        context.addRoutes(
                new SourceRoutes(List.of(Sender.of("SHOP").withSource(uri, InterfaceName.NONE, "")), "mock:taken"));
        start("", routes -> {});

        assertThat(bodies("taken", 1)).containsExactly("<a/>");
    }
}
