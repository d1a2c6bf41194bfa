// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.propagation.ContextPropagators;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.routes.StandardRoutes;
import io.xiheader.rules.RuleSet;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.opentelemetry2.OpenTelemetryTracer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.MDC;

/** Here, and not with the component, since this module's logger has an MDC. */
class TracingTest {
    private static final String RULES = """
            version: 1
            receivers: [{service: A, endpoint: "direct:receiver"}]
            routing: [{name: all, match: {}, rules: [{to: [A]}]}]
            """;

    private final List<SpanData> spans = new CopyOnWriteArrayList<>();
    private final List<String> logged = new CopyOnWriteArrayList<>();
    private CamelContext context;

    @TempDir
    Path folder;

    private XiHeaderComponent start() throws Exception {
        context = new DefaultCamelContext();
        SdkTracerProvider provider = SdkTracerProvider.builder()
                .addSpanProcessor(SimpleSpanProcessor.create(new Exporter()))
                .build();
        context.getRegistry().bind("tracer", provider.get("test"));
        context.getRegistry().bind("propagators", ContextPropagators.create(W3CTraceContextPropagator.getInstance()));
        new OpenTelemetryTracer().init(context);
        XiHeaderComponent component = XiHeaderComponent.of(context);
        component.setDataDirectory(folder.toString());
        component.setRuleSet(RuleSet.load(RULES.getBytes(StandardCharsets.UTF_8), "rules"));
        context.addRoutes(new StandardRoutes(List.of(), false));
        RouteBuilder.addRoutes(
                context,
                routes -> routes.from("direct:receiver")
                        .process(exchange -> logged.add(String.valueOf(MDC.get("xiMessageId")))));
        context.start();
        return component;
    }

    @AfterEach
    void stop() {
        context.stop();
    }

    private String send(QualityOfService quality) {
        XiHeader header = XiHeader.builder()
                .messageId(MessageId.random())
                .sender(Address.ofService("SHOP"))
                .senderInterface(new InterfaceName("Order", "urn:test"))
                .qualityOfService(quality)
                .build();
        context.createProducerTemplate().send("direct:xiheader-accept", exchange -> {
            XiHeaders.set(exchange.getMessage(), header);
            exchange.getMessage().setBody("<order/>");
        });
        return header.messageId().toString();
    }

    private List<String> tracesOf(String spanName) {
        return spans.stream()
                .filter(span -> span.getName().contains(spanName))
                .map(SpanData::getTraceId)
                .distinct()
                .toList();
    }

    @Test
    void eachMessagesTraceContinuesAcrossTheQueueAndARestart() throws Exception {
        start().operator().orElseThrow().pause("A", "test");
        send(QualityOfService.EXACTLY_ONCE);
        send(QualityOfService.EXACTLY_ONCE);
        context.stop();
        List<String> accepted = tracesOf("xiheader-accept");

        start().operator().orElseThrow().resume("A", "test");

        await().atMost(Duration.ofSeconds(30)).until(() -> logged.size() == 2);
        context.stop();
        assertThat(tracesOf("receiver")).hasSize(2).containsExactlyInAnyOrderElementsOf(accepted);
    }

    @Test
    void aCallStaysInItsTrace() throws Exception {
        start();

        send(QualityOfService.BEST_EFFORT);

        context.stop();
        assertThat(tracesOf("receiver")).hasSize(1).isEqualTo(tracesOf("xiheader-accept"));
    }

    @Test
    void deliveriesAndCallsHaveTheirMessageIdInTheMdc() throws Exception {
        start();

        List<String> ids = List.of(send(QualityOfService.EXACTLY_ONCE), send(QualityOfService.BEST_EFFORT));

        await().atMost(Duration.ofSeconds(30)).until(() -> logged.size() == 2);
        assertThat(logged).containsExactlyInAnyOrderElementsOf(ids);
        assertThat(MDC.get("xiMessageId")).isNull();
    }

    private final class Exporter implements SpanExporter {
        @Override
        public CompletableResultCode export(Collection<SpanData> ended) {
            spans.addAll(ended);
            return flush();
        }

        @Override
        public CompletableResultCode flush() {
            return CompletableResultCode.ofSuccess();
        }

        @Override
        public CompletableResultCode shutdown() {
            return flush();
        }
    }
}
