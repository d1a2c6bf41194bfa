// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What clients share, which is threads and connections, and what they do not, which is cookies. */
class SharedClientTest {
    @RegisterExtension
    final Camels camels = new Camels();

    private final List<String> cookies = new CopyOnWriteArrayList<>();
    private volatile List<String> setCookies = List.of();
    private volatile int status = 202;
    private Set<Thread> threadsBefore;
    private HttpServer server;
    private CamelContext context;
    private ProducerTemplate template;
    private String client;

    @BeforeEach
    void listen() throws Exception {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
        client = "xiheader:client:http://127.0.0.1:" + server.getAddress().getPort();
        threadsBefore = Thread.getAllStackTraces().keySet();
        context = camels.start(r -> r.from("direct:in").to("xiheader:determine").to("xiheader:deliver"));
        template = context.createProducerTemplate();
    }

    @AfterEach
    void close() {
        server.stop(0);
    }

    @Test
    void aThousandReceiversShareAFewThreadsThatEndWithTheContext() {
        load(1000, "");

        for (int i = 0; i < 1000; i++) {
            assertThat(deliverTo("R" + i).getException()).isNull();
        }

        assertThat(cookies).hasSize(1000);
        assertThat(newThreads().count()).isLessThan(30);
        context.stop();
        await().until(() -> newThreads().noneMatch(name -> name.contains("Client")));
    }

    @Test
    void reloadsLeaveNoEndpointsOrThreadsBehind() {
        for (int round = 0; round < 20; round++) {
            load(3, "&connectTimeout=" + (10_000 + round));
            for (int i = 0; i < 3; i++) {
                assertThat(deliverTo("R" + i).getException()).isNull();
            }
        }

        assertThat(context.getEndpoints())
                .filteredOn(endpoint -> endpoint.getEndpointUri().contains("client:"))
                .hasSize(3);
        await().until(() ->
                newThreads().filter(name -> name.contains("Selector")).count() == 1);
    }

    @Test
    void aReloadLeavesAnEndpointThatARouteUses() throws Exception {
        String uri = client + "/R0?type=entry";
        load(1, "");
        deliverTo("R0");
        Camels.start(context, r -> r.from("direct:own").to(uri));

        load(1, "&sap-client=200");
        deliverTo("R0");

        assertThat(context.hasEndpoint(uri)).isNotNull();
        assertThat(send("direct:own").getException()).isNull();
    }

    @Test
    void aConnectionOutlivesItsTimeOnlyForItsCall() throws Exception {
        try (ServerSocket receiver = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String brief = "?connectionTimeToLive=200ms";
            CompletableFuture<Exchange> call = CompletableFuture.supplyAsync(
                    () -> send("xiheader:client:http://127.0.0.1:" + receiver.getLocalPort() + "/xi" + brief));
            try (Socket connection = receiver.accept()) {
                // A second pool shows that the first one's time is over.
                await().until(() -> send(client + "/xi" + brief).getException() == null
                        && newThreads()
                                        .filter(name -> name.contains("Selector"))
                                        .count()
                                > 1);
                connection
                        .getOutputStream()
                        .write("HTTP/1.1 202 Accepted\r\nContent-Length: 0\r\n\r\n".getBytes(StandardCharsets.UTF_8));
                connection.setSoTimeout(20_000);

                assertThat(call.get().getException()).isNull();
                assertThat(connection.getInputStream().readAllBytes())
                        .as("the request, and then the end of the stream")
                        .isNotEmpty();
            }
        }
        await().until(() -> newThreads().noneMatch(name -> name.contains("Selector")));
    }

    @Test
    void cookiesGoBackOnlyWhereTheyCameFromAndUnderTheSameLogin() {
        String erp = client + "/sap/xi?sap-client=100&username=a&password=p";
        setCookies = List.of(
                "SAP_SESSIONID_ERP_100=a%3d; path=/; HttpOnly",
                "sap-usercontext=sap-client=100; Max-Age=600; path=/sap",
                "elsewhere=1; path=/sa",
                "tls=1; Secure",
                "malformed");
        send(erp);
        setCookies = List.of();

        send(erp.replace("username=a", "username=b"));
        send(erp.replace("=100", "=200"));
        setCookies = List.of("sap-usercontext=; Max-Age=0; path=/sap");
        send(erp);
        send(erp);

        assertThat(cookies)
                .containsExactly(
                        "",
                        "",
                        "",
                        "SAP_SESSIONID_ERP_100=a%3d; sap-usercontext=sap-client=100",
                        "SAP_SESSIONID_ERP_100=a%3d");
    }

    @Test
    void aSessionThatHasTimedOutFailsNoMessageForGood() {
        setCookies = List.of("sap-contextid=1");
        send(client + "/xi");
        status = 400;

        assertThat(send(client + "/xi").getException(XiException.class).isRetryable())
                .isTrue();
        assertThat(send(client + "/xi").getException(XiException.class).isRetryable())
                .isFalse();
        assertThat(cookies).containsExactly("", "sap-contextid=1", "");
    }

    private void answer(HttpExchange call) throws IOException {
        call.getRequestBody().readAllBytes();
        cookies.add(Objects.toString(call.getRequestHeaders().getFirst("Cookie"), ""));
        setCookies.forEach(cookie -> call.getResponseHeaders().add("Set-Cookie", cookie));
        call.sendResponseHeaders(status, -1);
        call.close();
    }

    private void load(int receivers, String options) {
        RuleSet.Builder rules = RuleSet.builder();
        for (int i = 0; i < receivers; i++) {
            rules.receiver("R" + i, client + "/R" + i + "?type=entry" + options);
        }
        XiHeaderComponent.of(context).setRuleSet(rules.build());
    }

    private Exchange deliverTo(String receiver) {
        return template.send("direct:in", exchange -> {
            exchange.getMessage().setBody("<a/>");
            exchange.getMessage().setHeader(XiHeaderConstants.RECEIVER_SERVICE, receiver);
        });
    }

    private Exchange send(String uri) {
        return template.send(uri, exchange -> exchange.getMessage().setBody("<a/>"));
    }

    private Stream<String> newThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !threadsBefore.contains(thread))
                .map(Thread::getName);
    }
}
