// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.internal.queue.CopyNote;
import io.xiheader.queue.Status;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.RouteDefinition;
import org.junit.jupiter.api.Test;

class StoredPropertiesTest extends EngineTestSupport {
    private static final String RULES = """
            receivers: [{service: CRM, endpoint: "mock:crm"}]
            routing: [{match: {senderService: ERP}, rules: [{to: [CRM]}]}]
            """;

    @Test
    void propertiesAndVariablesReachTheReceiverAfterARestart() throws Exception {
        start(RULES, routes -> {
            routes.from("direct:in")
                    .setProperty("plant", routes.constant(1000))
                    .setVariable("plant", routes.constant(Map.of("due", LocalDate.of(2026, 5, 4))))
                    .to("xiheader:determine", "xiheader:queue:main");
            routes.from("xiheader:queue:main")
                    .routeId("main")
                    .autoStartup(false)
                    .to("xiheader:deliver");
        });
        send(from("ERP", "Order"), "<a/>");
        context.stop();
        newContext();
        start(RULES, routes -> routes.from("xiheader:queue:main").to("xiheader:deliver"));

        Exchange delivered = received("crm", 1).get(0).getExchange();
        assertThat(delivered.getProperty("plant")).isEqualTo(1000);
        assertThat(delivered.getVariable("plant")).isEqualTo(Map.of("due", LocalDate.of(2026, 5, 4)));
        assertThat(delivered.getMessage().getHeaders()).doesNotContainKeys("plant", CopyNote.PROPERTIES.key());
    }

    @Test
    @SuppressWarnings("unchecked")
    void eachAttemptStartsFromTheStoredValues() throws Exception {
        start(RULES, routes -> {
            routes.from("direct:in")
                    .process(exchange -> exchange.setProperty("seen", new ArrayList<>()))
                    .to("xiheader:queue:main");
            routes.from("xiheader:queue:main")
                    .process(
                            exchange -> exchange.getProperty("seen", List.class).add("once"))
                    .validate(routes.header("CamelXiAttempt").isEqualTo(2))
                    .to("mock:crm");
        });
        send(from("ERP", "Order"), "<a/>");

        assertThat(received("crm", 1).get(0).getExchange().getProperty("seen")).isEqualTo(List.of("once"));
    }

    @Test
    void nothingIsStoredOfWhatCamelLeft() throws Exception {
        startWith(route -> route.doTry()
                .throwException(new IllegalStateException())
                .doCatch(IllegalStateException.class)
                .end()
                .setProperty("CamelOwn")
                .constant("x")
                .setProperty("OpenTracing.activeSpan")
                .constant("x")
                .split()
                .tokenize(",")
                .to("xiheader:determine", "xiheader:queue:main"));

        assertThat(logOf(() -> send(from("ERP", "Order"), "a,b"))).isEmpty();

        assertThat(stored(Status.DELIVERED, 2))
                .allSatisfy(copy -> assertThat(operator()
                                .show(copy.number())
                                .orElseThrow()
                                .copy()
                                .values())
                        .doesNotContainKey(CopyNote.PROPERTIES.key()));
    }

    @Test
    void whatCannotBeStoredIsNamedOnceAndTheRestCrosses() throws Exception {
        startWith(route -> route.process(exchange -> {
                    exchange.setProperty("plant", "1000");
                    exchange.setProperty("session", new AtomicReference<>("secret"));
                    exchange.setProperty("authorization", "secret");
                    exchange.setVariable("original", "secret".repeat(1_000_000));
                    exchange.setVariable("header:request.X-Api-Key", "secret");
                    exchange.setVariable("header:request.Host", "secret");
                })
                .to("xiheader:determine", "xiheader:queue:main"));

        String log = logOf(() -> {
            send(from("ERP", "Order"), "<a/>");
            send(from("ERP", "Order"), "<b/>");
        });

        assertThat(log.lines()).hasSize(4);
        assertThat(log)
                .contains("property 'session'", "AtomicReference", "property 'authorization'", "credential")
                .contains("variable 'original'", "1 MiB", "variable 'header:request'")
                .doesNotContain("secret");
        Exchange delivered = received("crm", 2).get(0).getExchange();
        assertThat(delivered.getProperties())
                .containsEntry("plant", "1000")
                .doesNotContainKeys("session", "authorization");
        assertThat(delivered.getVariables()).isEmpty();
    }

    @Test
    void aHeaderCannotPassForProperties() throws Exception {
        startWith(route -> route.setHeader("camelxiproperties")
                .constant("x")
                .setHeader(CopyNote.PROPERTIES.key())
                .constant(new byte[] {9})
                .to("xiheader:determine", "xiheader:queue:main"));
        send(from("ERP", "Order"), "<a/>");

        assertThat(received("crm", 1).get(0).getHeaders()).doesNotContainKey(CopyNote.PROPERTIES.key());
    }

    private void startWith(Consumer<RouteDefinition> steps) throws Exception {
        start(RULES, (RouteBuilder routes) -> {
            steps.accept(routes.from("direct:in"));
            routes.from("xiheader:queue:main").to("xiheader:deliver");
        });
    }

    private static String logOf(Runnable action) {
        PrintStream errors = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            action.run();
        } finally {
            System.setErr(errors);
        }
        return log.toString(UTF_8);
    }
}
