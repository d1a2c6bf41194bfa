// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.xiheader.component.adapter.SourceRoutes;
import io.xiheader.dsl.XiRouteBuilder;
import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageClass;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.format.xi.XiWriter;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.component.jms.JmsComponent;
import org.junit.jupiter.api.Test;

/** A trial says of a message just what the running server then does with it. */
class TrialAgreementTest extends InstallationTestSupport {
    private static final List<UnaryOperator<String>> DAMAGE = List.of(
            wire -> wire.replaceAll("<(\\w+:)?MessageId>[^<]*</(\\w+:)?MessageId>", ""),
            wire -> wire.replace("href=\"cid:", "href=\"cid:other-"),
            wire -> wire.substring(0, wire.length() / 2),
            wire -> wire.replaceFirst("</(\\w+:)?Header>", "<Security xmlns=\"urn:wss\"><EncryptedKey/></Security>$0"));

    private final Random random = new Random(21);
    private final Set<Long> known = new HashSet<>();

    @Test
    void forWhatIsPosted() throws Exception {
        site.editRules(rules -> rules + """
                priorities: [{name: abroad, priority: high, match: {receiverService: CUSTOMS}}]
                senders: [{service: SHOP, login: sender}]
                """);
        Set<String> reasons = new HashSet<>();
        for (int i = 0; i < 120; i++) {
            byte[] payload = pick(Installation.order("DE"), Installation.order("NO"), "<Order")
                    .getBytes(UTF_8);
            var written = XiWriter.write(Installation.message(anyHeader(), "application/xml", payload));
            String wire = new String(written.content().toBytes(), UTF_8);
            wire = random.nextInt(3) == 0
                    ? DAMAGE.get(random.nextInt(DAMAGE.size())).apply(wire)
                    : wire;

            JsonNode verdict = admin.post("try", Map.of("messageBase64", wire.getBytes(UTF_8), "login", "sender"))
                    .json()
                    .at("/saved");
            ApiClient.Answer answer = new ApiClient(site.url().replace("/console", ""))
                    .basic("sender", Installation.SENDER_PASSWORD)
                    .header("Content-Type", written.contentType())
                    .raw("POST", "/sap/xi/engine", wire.getBytes(UTF_8));

            assertThat(verdict.path("outcome").asText())
                    .as(wire)
                    .isEqualTo(answer.status() == 200 ? "routed" : "refused");
            assertThat(newCopies()).as(wire).containsExactlyInAnyOrderElementsOf(copiesOf(verdict));
            reasons.add(verdict.path("reason").asText());
        }
        assertThat(String.join("\n", reasons))
                .contains(
                        "version is 2",
                        "ApplicationResponse",
                        "encrypted",
                        "MessageId",
                        "no MIME part",
                        "may not send");
    }

    @Test
    void forWhatAJmsSourceTakes() throws Exception {
        site.context.addComponent(
                "jms",
                JmsComponent.jmsComponent(
                        new ActiveMQConnectionFactory("vm://trial?broker.persistent=false&broker.useJmx=false")));
        site.editRules(rules -> rules + """
                senders: [{service: SHOP, interface: Order_Out, endpoint: "jms:queue:orders", adapter: "-P -2"}]
                """);
        site.context.addRoutes(new XiRouteBuilder() {
            @Override
            public void configure() {
                xi(from("direct:accept")).determineReceivers().to("xiheader:queue:main");
            }
        });
        site.context.addRoutes(
                new SourceRoutes(site.component.rulesSource().current().senders(), "direct:accept"));
        ProducerTemplate template = site.context.createProducerTemplate();
        for (String block :
                List.of("", "<Header><Priority>9</Priority></Header>", "<Header><Priority>0</Priority></Header>")) {
            for (String country : List.of("DE", "NO")) {
                String data = block + Installation.order(country);
                JsonNode verdict = admin.post("try", Map.of("message", data, "header", Map.of("senderService", "SHOP")))
                        .json()
                        .at("/saved");

                template.sendBody("jms:queue:orders", data);

                List<String> stored =
                        await().atMost(Duration.ofMinutes(1)).until(this::newCopies, all -> !all.isEmpty());
                assertThat(stored).as(data).containsExactlyInAnyOrderElementsOf(copiesOf(verdict));
            }
        }
    }

    private XiHeader.Builder anyHeader() {
        XiHeader.Builder header = Installation.header(
                pick("SHOP", "SHOP", "SHOP", "STRANGER"), pick("Order_Out", "RushOrder_Out", "Invoice_Out", "Other"));
        return switch (random.nextInt(10)) {
            case 0 -> header.set(HeaderField.VERSION_MAJOR, "2");
            case 1 -> header.messageClass(MessageClass.APPLICATION_RESPONSE);
            default -> header;
        };
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static List<String> copiesOf(JsonNode verdict) {
        return verdict.path("receivers")
                .valueStream()
                .map(copy ->
                        copy.path("name").asText() + " " + copy.path("priority").asText())
                .toList();
    }

    private List<String> newCopies() {
        return site.operator().list(MessageFilter.ALL, 10).stream()
                .filter(copy -> !copy.queue().isEmpty() && known.add(copy.number()))
                .map(TrialAgreementTest::describe)
                .toList();
    }

    private static String describe(MessageSummary copy) {
        return copy.receiver() + " " + copy.priority();
    }
}
