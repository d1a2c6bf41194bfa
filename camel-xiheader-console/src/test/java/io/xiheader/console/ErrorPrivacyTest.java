// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.xiheader.component.adapter.SourceRoutes;
import io.xiheader.content.Documents;
import io.xiheader.dsl.XiRouteBuilder;
import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.XiError;
import io.xiheader.header.AckKind;
import io.xiheader.header.MessageId;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.Status;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.camel.component.jms.JmsComponent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each error here quotes the payload, and only those who may read payloads get to see that. */
class ErrorPrivacyTest extends InstallationTestSupport {
    private static final String SECRET = "Salary4711";
    private static final String PAYLOAD = "<Pay>" + SECRET + "</Pay>";
    private static final String RULES = """
            version: 1
            receivers:
              - {service: OWN, endpoint: "direct:own", retryFor: 0s}
              - {service: DOWN, endpoint: "direct:own"}
              - {service: TAKER, endpoint: "direct:take"}
              - {service: CHECKED, endpoint: "direct:take", schema: pay.xsd}
            routing:
              - {match: {interface: Own}, rules: [{to: [OWN]}]}
              - {match: {interface: Down}, rules: [{to: [DOWN]}]}
              - {match: {interface: Taken}, rules: [{to: [TAKER]}]}
              - {match: {interface: Checked}, rules: [{to: [CHECKED]}]}
              - {match: {interface: Mapped}, rules: [{to: [{service: TAKER, mapping: "xiheader:map:file:pay.xsl"}]}]}
              - {match: {interface: Refused}, schema: pay.xsd, rules: [{to: [TAKER]}]}
            alerts: [{endpoint: "direct:alerts"}]
            """;

    private final List<String> alerts = new CopyOnWriteArrayList<>();
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();
    private final PrintStream standardError = System.err;

    @BeforeEach
    void failInManyWays() throws Exception {
        System.setErr(new PrintStream(log, true, UTF_8));
        Files.writeString(folder.resolve("pay.xsd"), """
                <schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="Pay" type="int"/></schema>""");
        Files.writeString(folder.resolve("pay.xsl"), """
                <stylesheet version="1.0" xmlns="http://www.w3.org/1999/XSL/Transform">
                  <template match="/"><message terminate="yes"><value-of select="Pay"/></message></template>
                </stylesheet>""");
        site.context.addRoutes(new XiRouteBuilder() {
            @Override
            public void configure() {
                errorHandler(noErrorHandler());
                from("direct:own").process(exchange -> {
                    throw new IllegalStateException(
                            exchange.getMessage().getBody(String.class) + " [kind: " + SECRET + "]");
                });
                from("direct:alerts")
                        .process(alert -> alerts.add(alert.getMessage().getBody(String.class)));
                xi(from("direct:accept")).determineReceivers().to("xiheader:queue:main");
            }
        });
        site.editRules(old -> RULES);
    }

    @AfterEach
    void neitherTheLogNorAnAlertHoldsThePayload() {
        System.setErr(standardError);
        assertThat(log.toString(UTF_8)).doesNotContain(SECRET);
        assertThat(alerts).noneMatch(alert -> alert.contains(SECRET));
    }

    @Test
    void aFailedMessageShowsTheKindOfItsFailure() throws Exception {
        for (String name : List.of("Own", "Checked", "Mapped")) {
            site.send(header(name), PAYLOAD);
        }

        for (MessageSummary failed : site.awaitStatus(Status.FAILED, 3)) {
            ApiClient.Answer shown = withoutSecret("messages/" + failed.number());
            assertThat(shown.at("/attempts/0/error")).isEqualTo(shown.at("/message/error"));
        }
        assertThat(withoutSecret("messages?status=failed").json().get("messages"))
                .map(line -> line.get("error").asText())
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("delivery to TAKER: mapping: "),
                        line -> assertThat(line).isEqualTo("delivery to CHECKED: PAYLOAD_NOT_VALID"),
                        line -> assertThat(line).isEqualTo("delivery to OWN: IllegalStateException"));
        await().until(() -> alerts.size() == 3);
        assertThat(alerts).anyMatch(alert -> alert.contains("delivery to OWN: IllegalStateException"));
        assertThat(log.toString(UTF_8)).contains("failed: delivery to OWN: IllegalStateException");
    }

    @Test
    void soDoBlockedSequencesAndFailingReceivers() throws Exception {
        for (int i = 0; i < 12; i++) {
            site.send(
                    header("Down")
                            .qualityOfService(QualityOfService.EXACTLY_ONCE_IN_ORDER)
                            .queueId("Q" + i / 2),
                    PAYLOAD);
        }
        await().atMost(Duration.ofMinutes(1))
                .until(() ->
                        admin.get("overview").at("/failingReceivers/0/error").contains(SECRET));

        ApiClient.Answer overview = withoutSecret("overview");

        assertThat(List.of(overview.at("/failingReceivers/0/error"), overview.at("/blockedSequences/0/head/error")))
                .containsOnly("delivery to DOWN: IllegalStateException");
    }

    @Test
    void soDoRefusalsAndFailedCalls() throws Exception {
        site.send(header("Refused"), PAYLOAD);
        site.send(header("Own").qualityOfService(QualityOfService.BEST_EFFORT), PAYLOAD);
        long refused = site.awaitStatus(Status.REFUSED, 1).get(0).number();
        long call = site.awaitStatus(Status.CALL_FAILED, 1).get(0).number();

        assertThat(withoutSecret("refusals").text()).contains("PAYLOAD_NOT_VALID");
        assertThat(withoutSecret("messages/" + refused).at("/message/error")).endsWith("PAYLOAD_NOT_VALID");
        assertThat(withoutSecret("messages/" + call).at("/message/error")).endsWith("IllegalStateException");
    }

    @Test
    void soDoTheRefusalsOfSources() throws Exception {
        site.context.addComponent(
                "jms",
                JmsComponent.jmsComponent(
                        new ActiveMQConnectionFactory("vm://privacy?broker.persistent=false&broker.useJmx=false")));
        Files.writeString(Files.createDirectory(folder.resolve("in")).resolve("pay.xml"), PAYLOAD);
        site.editRules(rules -> rules + """
                senders:
                  - {service: BROKER, interface: Refused, endpoint: "jms:queue:pay"}
                  - {service: FOLDER, interface: Refused, endpoint: "file:%s"}
                """.formatted(folder.resolve("in")));
        site.context.addRoutes(
                new SourceRoutes(site.component.rulesSource().current().senders(), "direct:accept"));

        site.context.createProducerTemplate().sendBody("jms:queue:pay", PAYLOAD);

        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            assertThat(log.toString(UTF_8)).contains("A file was refused", "JMS message");
            assertThat(withoutSecret("refusals").text()).contains("BROKER", "FOLDER");
        });
    }

    @Test
    void theTextOfAnAcknowledgmentIsLeftOut() throws Exception {
        MessageId id = MessageId.random();
        site.send(header("Taken").messageId(id), PAYLOAD);
        long number = site.awaitStatus(Status.DELIVERED, 1).get(0).number();
        XiHeader ack = Installation.header("TAKER", "Taken")
                .messageClass(AckKind.APPLICATION_ERROR.messageClass())
                .refToMessageId(id)
                .build()
                .completed();

        site.send(new XiMessage(Envelope.of(ack).withError(XiError.internal("Too high: " + SECRET)), Documents.NONE));

        assertThat(withoutSecret("messages/" + number).at("/acknowledgments/0/status"))
                .isEqualTo("Error");
    }

    /** What a viewer gets, where a reader of payloads gets the secret. */
    private ApiClient.Answer withoutSecret(String path) throws Exception {
        assertThat(get("reader", path).text()).contains(SECRET);
        ApiClient.Answer answer = get("viewer", path);
        assertThat(answer.text()).doesNotContain(SECRET);
        return answer;
    }

    private ApiClient.Answer get(String user, String path) throws Exception {
        return new ApiClient(site.url())
                .basic(user, Installation.VIEWER_PASSWORD)
                .get(path);
    }

    private static XiHeader.Builder header(String interfaceName) {
        return Installation.header("HR", interfaceName);
    }
}
