// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.xiheader.component.EngineTestSupport;
import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.MessageId;
import io.xiheader.header.QualityOfService;
import io.xiheader.internal.engine.Engines;
import io.xiheader.internal.queue.PostgresServer;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.Status;
import io.xiheader.rules.RuleSet;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.sql.DataSource;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.util.json.JsonObject;
import org.apache.camel.util.json.Jsoner;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class AlertsTest extends EngineTestSupport {
    private static final String ROUTING = """
            receivers: [{service: A, endpoint: "direct:receiver"}]
            routing: [{name: all, match: {}, rules: [{to: [A]}]}]
            """;
    private static final String RULES = ROUTING + "alerts: [{endpoint: \"direct:alerts\"}]\n";

    private final List<JsonObject> told = new CopyOnWriteArrayList<>();
    private volatile @Nullable Prospect trouble = Prospect.PERMANENT;
    private volatile boolean deaf;

    private void routes(RouteBuilder routes) {
        routes.errorHandler(routes.noErrorHandler());
        queued(routes);
        routes.from("direct:receiver").process(exchange -> {
            Prospect prospect = trouble;
            if (prospect != null) {
                throw new XiException(prospect, "No such \"plant\"");
            }
        });
        routes.from("direct:alerts").process(exchange -> {
            if (deaf) {
                throw new IllegalStateException("Nobody listens");
            }
            told.add((JsonObject) Jsoner.deserialize(exchange.getMessage().getBody(String.class)));
        });
    }

    private List<JsonObject> told(String event) {
        return told.stream().filter(alert -> event.equals(alert.get("event"))).toList();
    }

    private JsonObject awaitOne(String event) {
        return eventually()
                .until(() -> told(event), alerts -> alerts.size() == 1)
                .get(0);
    }

    private long counted(String event) {
        return told(event).stream().mapToLong(alert -> alert.getLong("count")).sum();
    }

    private List<MessageSummary> queuedAlerts() {
        return operator().list(MessageFilter.builder().queue("xiheader-alerts").build(), 100);
    }

    @Test
    void aFinalFailureIsOneJsonFileWithoutThePayload() throws Exception {
        start(ROUTING + "alerts: [{endpoint: \"file:{{folder}}/alerts\"}]", this::routes);
        MessageId id = MessageId.random();

        send(from("SHOP", "Order").messageId(id), "confidential");

        Path file = folder.resolve(
                "alerts/" + stored(Status.DELIVERED, 1).get(0).header().messageId() + ".json");
        String text = Files.readString(file);
        JsonObject alert = (JsonObject) Jsoner.deserialize(text);
        assertThat(alert)
                .containsEntry("event", "failed")
                .containsEntry("id", id.toString())
                .containsEntry("sender", "SHOP")
                .containsEntry("interface", "Order")
                .containsEntry("receiver", "A");
        assertThat(alert.getString("error")).isEqualTo("delivery to A: AlertsTest");
        assertThat(text).doesNotContain("confidential");
    }

    @Test
    void aWebHookGetsUtf8AndIsTriedAgainUntilItAnswers() throws Exception {
        List<String> posts = new CopyOnWriteArrayList<>();
        HttpServer hook = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        hook.createContext("/", call -> {
            try (call) {
                posts.add(
                        call.getRequestMethod() + " " + call.getRequestHeaders().getFirst("Content-Type") + " "
                                + new String(call.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
                call.sendResponseHeaders(posts.size() == 1 ? 500 : 204, -1);
            }
        });
        hook.start();
        try {
            start(
                    ROUTING + "alerts: [{endpoint: \"http://localhost:"
                            + hook.getAddress().getPort() + "/hook\"}]",
                    this::routes);

            send(from("SHOP", "Bestellung_\u00dc"), "one");

            stored(Status.DELIVERED, 1);
            assertThat(posts).hasSize(2).containsOnly(posts.get(0));
            assertThat(posts.get(0)).startsWith("POST application/json").contains("Bestellung_\u00dc");
        } finally {
            hook.stop(0);
        }
    }

    @Test
    void conflictsExpiriesRefusalsAndBadRulesAreTold() throws Exception {
        start(RULES, this::routes);
        operator().pause("A", "test");
        MessageId id = MessageId.random();

        send(from("SHOP", "Order").messageId(id), "one");
        send(from("SHOP", "Order").messageId(id), "another");
        template.send("direct:in", exchange -> {
            XiHeaders.set(exchange.getMessage(), from("SHOP", "Offer").build());
            exchange.getMessage().setHeader(XiHeaderConstants.EXPIRES_AT, System.currentTimeMillis() + 200);
            exchange.getMessage().setBody("soon over");
        });
        Engines.of(context).refused(from("STRANGER", "Order").build(), new XiException(Prospect.PERMANENT, "No way"));
        changeRules("routeing: []");

        assertThat(awaitOne("conflict").getString("error")).contains(id.toString());
        assertThat(awaitOne("expired")).containsEntry("interface", "Offer");
        assertThat(awaitOne("refused")).containsEntry("sender", "STRANGER").containsEntry("error", "AlertsTest");
        assertThat(awaitOne("rules").getString("error")).contains("routeing");
    }

    @Test
    void anOutageAndItsBlockedSequenceAreToldOnceAndSoIsTheRecovery() throws Exception {
        trouble = Prospect.RECEIVER_DOWN;
        start(RULES, this::routes);
        for (int i = 0; i < 3; i++) {
            send(
                    from("SHOP", "Order")
                            .qualityOfService(QualityOfService.EXACTLY_ONCE_IN_ORDER)
                            .queueId("Q1"),
                    "" + i);
        }

        assertThat(awaitOne("down")).containsEntry("receiver", "A");
        assertThat(awaitOne("blocked").getLong("held")).isEqualTo(2);
        trouble = null;

        assertThat(awaitOne("recovered")).containsEntry("receiver", "A");
        assertThat(told).hasSize(3);
    }

    @Test
    void eventsAndMatchChooseWhatAnEndpointIsTold() throws Exception {
        start(
                ROUTING + "alerts: {endpoint: \"direct:alerts\", events: [Failed], match: {interface: Inv*}}",
                this::routes);
        Engines.of(context).refused(from("SHOP", "Invoice").build(), new XiException(Prospect.PERMANENT, "No way"));
        stored(Status.REFUSED, 1);
        send(from("SHOP", "Order"), "other");
        stored(Status.FAILED, 1);

        send(from("SHOP", "Invoice"), "meant");

        assertThat(awaitOne("failed")).containsEntry("interface", "Invoice");
        assertThat(queuedAlerts()).hasSize(1);
    }

    @Test
    void aFailingAlertRaisesNoneAndIsKeptAcrossARestart() throws Exception {
        deaf = true;
        component.getStore().setRetryFor(Duration.ZERO);
        start(RULES, this::routes);
        send(from("SHOP", "Order"), "one");
        stored(Status.FAILED, 2);
        context.stop();
        newContext();
        deaf = false;
        start(RULES, this::routes);

        operator().restart(MessageFilter.builder().queue("xiheader-alerts").build(), "test");
        send(from("SHOP", "Order"), "two");

        eventually().until(() -> counted("failed") == 2);
        assertThat(queuedAlerts()).hasSize(2);
        assertThat(told).allSatisfy(alert -> assertThat(alert).containsEntry("sender", "SHOP"));
    }

    @Test
    void whatFailsJustBeforeAStopIsToldAfterIt() throws Exception {
        start(RULES, this::routes);
        for (int i = 0; i < 30; i++) {
            send(from("SHOP", "Order"), "" + i);
        }
        stored(Status.FAILED, 30);
        context.stop();
        newContext();

        start(RULES, this::routes);

        eventually().until(() -> counted("failed") == 30);
    }

    @Test
    void alertsBeginWithTheRulesThatAskForThem() throws Exception {
        start(ROUTING, this::routes);
        send(from("SHOP", "Before"), "untold");
        stored(Status.FAILED, 1);

        changeRules(RULES);
        send(from("SHOP", "After"), "told");

        assertThat(awaitOne("failed")).containsEntry("interface", "After");
        assertThat(queuedAlerts()).hasSize(1);
    }

    @Test
    void twoNodesTellAStormOnceInAFewAlerts() throws Exception {
        DataSource store = PostgresServer.dataSource(PostgresServer.shared().newStore());
        int failures = Integer.getInteger("xiheader.failures", 200);
        component.setDataSource(store);
        start(RULES, this::routes);
        CamelContext first = context;
        try {
            newContext();
            component.setDataSource(store);
            start(RULES, this::routes);

            for (int i = 0; i < failures; i++) {
                send(from("SHOP", "Order"), "" + i);
            }

            eventually().atMost(Duration.ofMinutes(6)).until(() -> counted("failed") >= failures);
            assertThat(counted("failed")).isEqualTo(failures);
            assertThat(told).hasSizeBetween(Storms.SINGLES + 1, Storms.SINGLES + 4);
        } finally {
            first.stop();
        }
    }

    @Test
    void theRulesAreWrittenAsTheyWereReadAndMistakesAreNamed() {
        RuleSet rules =
                load("[{endpoint: \"file:a\"}, {endpoint: \"file:b\", events: down, match: {receiverService: A}}]");

        assertThat(RuleSet.load(rules.toYaml().getBytes(StandardCharsets.UTF_8), "again")
                        .alerts())
                .hasSize(2)
                .isEqualTo(rules.alerts());
        assertThatThrownBy(() -> load("[{endpoint: \"file:a\", events: [fail]}]"))
                .hasMessageContaining("'fail'; expected");
        assertThatThrownBy(() -> load("[{endpoint: \"file:a\", events: []}]")).hasMessageContaining("events is empty");
        assertThatThrownBy(() -> load("[{events: [down]}]")).hasMessageContaining("endpoint is missing");
    }

    private static RuleSet load(String alerts) {
        return RuleSet.load(("version: 1\nalerts: " + alerts).getBytes(StandardCharsets.UTF_8), "rules");
    }
}
