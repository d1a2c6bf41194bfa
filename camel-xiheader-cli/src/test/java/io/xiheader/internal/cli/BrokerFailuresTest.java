// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.cli.options.BrokerOptions;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.QueueOperator;
import io.xiheader.queue.Status;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.command.ActiveMQQueue;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Deliveries through the connections that {@code --broker} makes, to a real broker that is away or refuses. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BrokerFailuresTest {
    private final CamelContext context = new DefaultCamelContext();

    @TempDir
    Path folder;

    private BrokerService broker;
    private QueueOperator operator;

    private int startBroker(int port) throws Exception {
        broker = new BrokerService();
        broker.setPersistent(false);
        broker.setUseJmx(false);
        broker.setUseShutdownHook(false);
        broker.setDataDirectoryFile(folder.resolve("broker").toFile());
        int bound = broker.addConnector(
                        "tcp://127.0.0.1:" + port + "?transport.reuseAddress=true&wireFormat.maxFrameSize=100000")
                .getServer()
                .getSocketAddress()
                .getPort();
        broker.start();
        return bound;
    }

    private void startServer(String url) throws Exception {
        BrokerOptions options = new BrokerOptions();
        options.url = url;
        options.applyTo(context);
        XiHeaderComponent component = XiHeaderComponent.of(context);
        component.setDataDirectory(folder.resolve("data").toString());
        component.getStore().setRetryDelay(Duration.ofMillis(100));
        component.getStore().setMaxRetryDelay(Duration.ofMillis(100));
        component.setRules("file:" + Files.writeString(folder.resolve("rules.yaml"), """
                version: 1
                receivers: [{service: AUDIT, endpoint: "jms:queue:audit"}]
                routing: [{match: {}, rules: [{to: [AUDIT]}]}]
                """));
        RouteBuilder.addRoutes(context, routes -> {
            routes.from("direct:in").to("xiheader:determine").to("xiheader:queue:main");
            routes.from("xiheader:queue:main").to("xiheader:deliver");
            routes.from("jms:queue:stock").to("direct:in");
        });
        context.start();
        operator = component.operator().orElseThrow();
    }

    @AfterEach
    void stop() throws Exception {
        context.stop();
        broker.stop();
    }

    private MessageSummary sendUntil(Status status, String body) {
        context.createProducerTemplate().send("direct:in", exchange -> {
            XiHeaders.set(
                    exchange.getMessage(),
                    XiHeader.builder()
                            .messageId(MessageId.random())
                            .sender(Address.ofService("SHOP"))
                            .senderInterface(new InterfaceName("Order", "urn:test"))
                            .build());
            exchange.getMessage().setBody(body);
        });
        return awaitNewest(status);
    }

    private MessageSummary awaitNewest(Status status) {
        return await().atMost(Duration.ofSeconds(30))
                .until(() -> operator.list(MessageFilter.ALL, 1).get(0), newest -> newest.status() == status);
    }

    private long atBroker() throws Exception {
        return broker.getDestination(new ActiveMQQueue("audit"))
                .getDestinationStatistics()
                .getEnqueues()
                .getCount();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "failover:(tcp://127.0.0.1:%d?keepAlive=true)",
                "failover:(tcp://127.0.0.1:%d)?randomize=false&jms.watchTopicAdvisories=false",
                "failover:tcp://127.0.0.1:%d"
            })
    void behindFailoverABrokerThatIsDownIsAnErrorAndDelaysNoStop(String url) throws Exception {
        int port = startBroker(0);
        broker.stop();
        startServer(url.formatted(port));
        assertThat(sendUntil(Status.RETRYING, "never connected").error()).contains("The JMS broker did not take");

        startBroker(port);
        awaitNewest(Status.DELIVERED);
        assertThat(atBroker()).isOne();

        broker.stop();
        sendUntil(Status.RETRYING, "connection lost");
        assertThat(operator.statistics().failingReceivers()).hasSize(1);
        context.stop();
        assertThat(context.getShutdownStrategy().isTimeoutOccurred()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"tcp://127.0.0.1:%d", "failover:(tcp://127.0.0.1:%d)"})
    void aMessageAboveTheFrameSizeFailsAlone(String url) throws Exception {
        startServer(url.formatted(startBroker(0)));

        MessageSummary large = sendUntil(Status.FAILED, "x".repeat(200_000));

        assertThat(large.error()).contains("maxFrameSize");
        assertThat(operator.statistics().failingReceivers()).isEmpty();
        assertThat(sendUntil(Status.DELIVERED, "small").attempts()).isOne();
        assertThat(atBroker()).isOne();
    }
}
