// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.xiheader.component.EngineTestSupport;
import io.xiheader.header.MessageId;
import io.xiheader.queue.Status;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.camel.CamelContextAware;
import org.apache.camel.console.DevConsole;
import org.apache.camel.health.HealthCheck;
import org.apache.camel.health.HealthCheckHelper;
import org.apache.camel.health.HealthCheckRegistry;
import org.apache.camel.spi.BrowsableEndpoint;
import org.apache.camel.support.PluginHelper;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MonitoringTest extends EngineTestSupport {
    private static final String RULES = """
            receivers: [{service: A, endpoint: "mock:a?retainFirst=9"}]
            routing: [{name: all, match: {}, rules: [{to: [A]}]}]
            priorities: [{name: rush, priority: high, match: {interface: Rush}}]
            """;

    private final SimpleMeterRegistry meters = new SimpleMeterRegistry();

    @BeforeEach
    void startWithOneWaitingMessage() throws Exception {
        context.getRegistry().bind("meters", meters);
        mock("a?retainFirst=9"); // before a worker can make another one
        startQueued(RULES);
        operator().pause("A", "test");
        send(from("SHOP", "Rush"), "confidential");
    }

    private HealthCheck.State health(String id) {
        return HealthCheckRegistry.get(context)
                .getCheck(id)
                .orElseThrow()
                .call()
                .getState();
    }

    @Test
    void aBadRulesFileIsReportedButLeavesTheNodeReady() throws IOException {
        assertThat(List.of(health("xiheader-store"), health("xiheader-rules"))).containsOnly(HealthCheck.State.UP);

        changeRules("routeing: []");

        assertThat(HealthCheckHelper.invoke(context, "full"))
                .allMatch(result -> result.getState() == HealthCheck.State.UP)
                .anyMatch(result ->
                        String.valueOf(result.getDetails().get("problem")).contains("routeing"));
        assertThat(HealthCheckHelper.isResultsUp(HealthCheckHelper.invokeReadiness(context, "full"), true))
                .isTrue();
    }

    @Test
    void metersShowDepthAgeWaitingTimeAndOutcomesByReceiverAndPriority() {
        String[] tags = {"queue", "main", "receiver", "A", "priority", "high"};
        eventually().ignoreExceptions().untilAsserted(() -> {
            assertThat(meters.get("xiheader.queue.depth").tags(tags).gauge().value())
                    .isEqualTo(1);
            assertThat(meters.get("xiheader.queue.oldest").tags(tags).gauge().value())
                    .isPositive();
        });

        operator().resume("A", "test");

        eventually().ignoreExceptions().untilAsserted(() -> {
            assertThat(meters.get("xiheader.queue.outcomes")
                            .tags(tags)
                            .tag("outcome", "delivered")
                            .counter()
                            .count())
                    .isEqualTo(1);
            assertThat(meters.get("xiheader.queue.wait").tags(tags).timer().count())
                    .isEqualTo(1);
        });
    }

    private ObjectName managedEngine(MBeanServer server) throws Exception {
        String pattern =
                "org.apache.camel:context=" + context.getManagementName() + ",type=services,name=ManagedEngine*";
        return server.queryNames(new ObjectName(pattern), null).iterator().next();
    }

    @Test
    void aConflictIsCountedInMetersAndJmxAndDeliveredFromThere() throws Exception {
        MessageId id = stored(Status.WAITING, 1).get(0).header().messageId();
        send(from("SHOP", "Rush").messageId(id), "changed");
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        ObjectName engine = managedEngine(server);
        Object[] arguments = {id.toString()};
        String[] signature = {String.class.getName()};

        eventually()
                .ignoreExceptions()
                .until(() -> meters.get("xiheader.queue.conflicts").gauge().value() == 1);
        assertThat(meters.get("xiheader.queue.outcomes")
                        .tag("outcome", "conflict")
                        .counter()
                        .count())
                .isOne();
        assertThat(server.getAttribute(engine, "Conflicts")).isEqualTo(1L);
        assertThat(server.invoke(engine, "restartMessage", arguments, signature))
                .isEqualTo(0L);
        assertThat(server.invoke(engine, "restartConflicts", arguments, signature))
                .isEqualTo(1L);

        operator().resume("A", "test");
        assertThat(bodies("a?retainFirst=9", 2)).containsExactlyInAnyOrder("confidential", "changed");
    }

    @Test
    void jmxShowsTheDepthAndResumesAReceiver() throws Exception {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        ObjectName engine = managedEngine(server);
        assertThat(server.getAttribute(engine, "Depth")).isEqualTo(1L);

        server.invoke(engine, "resumeReceiver", new Object[] {"A"}, new String[] {String.class.getName()});

        assertThat(stored(Status.DELIVERED, 1).get(0).receiver()).isEqualTo("A");
    }

    @Test
    void theDevConsoleGivesTheSameFactsAsTextAndJsonWithoutEndpointsOrPayloads() throws Exception {
        DevConsole console = PluginHelper.getDevConsoleResolver(context).resolveDevConsole("xiheader");
        CamelContextAware.trySetCamelContext(console, context);

        assertThat((String) console.call(DevConsole.MediaType.TEXT))
                .contains("receiver=A priority=high depth=1", "paused=true")
                .doesNotContain("mock:", "confidential");
        assertThat(console.call(DevConsole.MediaType.JSON).toString()).contains("depth=1", "priorityRules=1");
    }

    @Test
    void theQueueCanBeBrowsed() {
        assertThat(context.getEndpoint("xiheader:queue:main", BrowsableEndpoint.class)
                        .getExchanges())
                .extracting(exchange -> exchange.getMessage().getBody())
                .containsExactly("confidential");
    }
}
