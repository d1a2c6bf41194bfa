// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.console.ConsoleSettings;
import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.cli.Cli;
import io.xiheader.internal.cli.Programs;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetricsTest {
    private static final Path EXAMPLES = Cli.EXAMPLES.resolve("monitoring");
    private static final CamelContext CONTEXT = new DefaultCamelContext();
    private static final StandaloneServer SERVER = new StandaloneServer(CONTEXT);

    @TempDir
    static Path folder;

    private static String metrics;

    @BeforeAll
    static void letAllKindsOfThingsHappen() throws Exception {
        Path rules = Files.writeString(folder.resolve("rules.yaml"), """
                version: 1
                receivers: [{service: GOOD, endpoint: "direct:good"}, {service: DEAD, endpoint: "direct:dead"}]
                routing:
                  - {name: good, match: {interface: Good}, rules: [{to: [GOOD]}]}
                  - {name: dead, match: {interface: Dead}, rules: [{to: [DEAD]}]}
                """);
        SERVER.component().setRules("file:" + rules);
        SERVER.component().setDataDirectory(folder.resolve("data").toString());
        SERVER.component().getHttp().setHost("127.0.0.1");
        SERVER.component().getHttp().setPort(0);
        SERVER.component().getHttp().setUsername("shop");
        SERVER.component().getHttp().setPassword("sending");
        RouteBuilder.addRoutes(CONTEXT, routes -> {
            routes.errorHandler(routes.noErrorHandler());
            routes.from("direct:good").setBody(routes.constant("<ok/>"));
            routes.from("direct:dead").throwException(new XiException(XiException.Prospect.RECEIVER_DOWN, "Away"));
        });
        SERVER.start(new ConsoleSettings().viewer("prometheus", "looking"));

        MessageId id = MessageId.random();
        send(message("Good").messageId(id), "<one/>");
        send(message("Good").messageId(id), "<another/>");
        for (String name : List.of("Good", "Dead")) {
            send(message(name).qualityOfService(QualityOfService.BEST_EFFORT), "<call/>");
            send(
                    message("Dead")
                            .qualityOfService(QualityOfService.EXACTLY_ONCE_IN_ORDER)
                            .queueId("Q"),
                    "<next/>");
        }
        call(request(StandaloneServer.PATH, "shop:sending").POST(HttpRequest.BodyPublishers.ofString("no message")));
        metrics = await().atMost(Duration.ofSeconds(30))
                .until(
                        () -> call(request("/metrics", "prometheus:looking")).body(),
                        text -> text.contains("xiheader_queue_blocked{") && text.contains("xiheader_queue_wait"));
    }

    @AfterAll
    static void stop() {
        SERVER.close();
    }

    private static XiHeader.Builder message(String name) {
        return XiHeader.builder()
                .messageId(MessageId.random())
                .sender(Address.ofService("SHOP"))
                .senderInterface(new InterfaceName(name, "urn:test"));
    }

    private static void send(XiHeader.Builder header, String body) {
        CONTEXT.createProducerTemplate().send("direct:xiheader-accept", exchange -> {
            XiHeaders.set(exchange.getMessage(), header.build());
            exchange.getMessage().setBody(body);
        });
    }

    private static HttpRequest.Builder request(String path, String login) {
        return HttpRequest.newBuilder(URI.create(SERVER.address() + path))
                .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
    }

    private static HttpResponse<String> call(HttpRequest.Builder request) throws Exception {
        return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    @Test
    void theyCountRefusalsCallsConflictsAndOutages() {
        assertThat(metrics.lines())
                .contains(
                        "xiheader_refusals_total 1.0",
                        "xiheader_calls_seconds_count{outcome=\"answered\",receiver=\"GOOD\"} 1",
                        "xiheader_calls_seconds_count{outcome=\"failed\",receiver=\"DEAD\"} 1",
                        "xiheader_queue_conflicts_messages{priority=\"normal\",queue=\"main\",receiver=\"GOOD\"} 1.0",
                        "xiheader_queue_failing{queue=\"main\",receiver=\"DEAD\"} 1.0",
                        "xiheader_queue_blocked{queue=\"main\",receiver=\"DEAD\"} 1.0",
                        "xiheader_problem{part=\"store\"} 0.0");
    }

    @Test
    void aHeadRequestIsAnswered() throws Exception {
        HttpResponse<String> answer =
                call(request("/metrics", "prometheus:looking").method("HEAD", HttpRequest.BodyPublishers.noBody()));

        assertThat(answer.statusCode()).isEqualTo(200);
        assertThat(answer.body()).isEmpty();
    }

    @Test
    void onlyTheConsolesLoginsMayReadThem() throws Exception {
        for (HttpRequest.Builder request : List.of(
                HttpRequest.newBuilder(URI.create(SERVER.address() + "/metrics")),
                request("/metrics", "shop:sending"),
                request("/metrics", "prometheus:wrong"))) {
            HttpResponse<String> answer = call(request);
            assertThat(answer.statusCode()).isEqualTo(401);
            assertThat(answer.body()).doesNotContain("xiheader_");
        }
    }

    @Test
    void theExamplesNameOnlyMetricsThatAreServed() throws Exception {
        String examples =
                Files.readString(EXAMPLES.resolve("alerts.yml")) + Files.readString(EXAMPLES.resolve("dashboard.json"));

        assertThat(Pattern.compile("(xiheader|jvm)_\\w+")
                        .matcher(examples)
                        .results()
                        .map(MatchResult::group))
                .isNotEmpty()
                .allSatisfy(name -> assertThat(metrics).containsPattern("(?m)^" + name + "[{ ]"));
    }

    @Test
    void promtoolAcceptsThemAndTheExamples() throws Exception {
        ObjectMapper json = new ObjectMapper();
        List<Map<String, String>> queries =
                json.readTree(EXAMPLES.resolve("dashboard.json").toFile()).findValuesAsText("expr").stream()
                        .map(query -> Map.of(
                                "alert",
                                "Panel" + Math.abs((long) query.hashCode()),
                                "expr",
                                query.replace("$__rate_interval", "1m")))
                        .toList();
        Path panels = folder.resolve("panels.yml");
        json.writeValue(panels.toFile(), Map.of("groups", List.of(Map.of("name", "panels", "rules", queries))));

        assertThat(Programs.check(metrics, "promtool", "check", "metrics")).isBlank();
        assertThat(Programs.check(
                        "",
                        "promtool",
                        "check",
                        "rules",
                        EXAMPLES.resolve("alerts.yml").toString(),
                        panels.toString()))
                .contains("SUCCESS: 10 rules", "SUCCESS: 12 rules");
    }
}
