// SPDX-License-Identifier: Apache-2.0
package io.xiheader.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.http.HttpSteps;
import io.xiheader.dsl.XiRouteBuilder;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.QueueOperator;
import io.xiheader.queue.Status;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.main.Main;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The manual's route in each of Camel's languages, under Camel Main and configured by properties alone. */
class EveryDslIT {
    private static final String PAGE = "docs/getting-started.md";

    @TempDir
    Path folder;

    private final Main main = new Main();

    @AfterEach
    void stop() {
        main.stop();
    }

    @ParameterizedTest
    @ValueSource(strings = {"yaml", "xml"})
    void theManualsRouteFileDelivers(String language) throws Exception {
        Path routes = Files.writeString(folder.resolve("routes." + language), Manual.example(PAGE, language));
        main.configure().withRoutesIncludePattern("file:" + routes);

        assertTheRushOrderIsDelivered();
    }

    @Test
    void theJavaRouteDelivers() throws Exception {
        main.configure().addRoutesBuilder(new RouteBuilder() {
            @Override
            public void configure() {
                from("xiheader:server").to("xiheader:determine").to("xiheader:queue:main");
                from("xiheader:queue:main").to("xiheader:deliver");
            }
        });

        assertTheRushOrderIsDelivered();
    }

    @Test
    void theFluentRouteDelivers() throws Exception {
        main.configure().addRoutesBuilder(new XiRouteBuilder() {
            @Override
            public void configure() {
                xi(from("xiheader:server"))
                        .determineReceivers()
                        .resequenceByPriority("main")
                        .deliver();
            }
        });

        assertTheRushOrderIsDelivered();
    }

    private void assertTheRushOrderIsDelivered() throws Exception {
        Path properties = Files.writeString(
                folder.resolve("application.properties"),
                Manual.example(PAGE, "properties").replace("{{env:XIHEADER_PASSWORD}}", "secret"));
        main.setDefaultPropertyPlaceholderLocation("file:" + properties);
        main.addOverrideProperty(
                "camel.component.xiheader.rules", "file:" + Manual.ROOT.resolve("examples/rules.yaml"));
        main.addOverrideProperty(
                "camel.component.xiheader.data-directory",
                folder.resolve("data").toString());
        main.addOverrideProperty("camel.component.xiheader.port", "0");
        main.addOverrideProperty("outbox", folder.resolve("out").toString());
        main.start();
        CamelContext context = main.getCamelContext();

        Exchange sent = context.createProducerTemplate()
                .send(
                        "xiheader:read",
                        exchange -> exchange.getMessage()
                                .setBody(Files.readAllBytes(Manual.ROOT.resolve("examples/rush-order.xi"))));
        context.createProducerTemplate()
                .sendBodyAndHeaders(
                        "xiheader:client:http://127.0.0.1:"
                                + HttpSteps.port(context).orElseThrow()
                                + "/sap/xi/engine?type=entry&username=shop&password=secret",
                        sent.getMessage().getBody(),
                        sent.getMessage().getHeaders());

        QueueOperator operator = XiHeaderComponent.of(context).operator().orElseThrow();
        MessageFilter delivered =
                MessageFilter.builder().statuses(Status.DELIVERED).build();
        assertThat(await().atMost(Duration.ofSeconds(30))
                        .until(() -> operator.list(delivered, 9), found -> found.size() == 2))
                .extracting(copy -> copy.receiver() + " " + copy.priority())
                .containsExactlyInAnyOrder("WAREHOUSE high", "CUSTOMS high");
        try (Stream<Path> files = Files.list(folder.resolve("out/customs"))) {
            assertThat(files)
                    .singleElement()
                    .satisfies(file -> assertThat(file).content().contains("<Number>4711</Number>"));
        }
    }
}
