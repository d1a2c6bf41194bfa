// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.adapter;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.jms.JmsComponent;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** One broker for a class of tests, and for each test a context and a queue name of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class BrokerTestSupport {
    final BlockingQueue<Message> arrived = new LinkedBlockingQueue<>();

    Broker broker;
    CamelContext context;
    ProducerTemplate template;
    String queue;
    Path folder;

    private Path root;

    abstract Broker startBroker(Path data) throws Exception;

    @BeforeAll
    void start(@TempDir Path temporary) throws Exception {
        root = temporary;
        broker = startBroker(root.resolve("broker"));
    }

    @AfterAll
    void stop() throws Exception {
        broker.stop();
    }

    @BeforeEach
    void createContext() throws Exception {
        arrived.clear();
        folder = Files.createTempDirectory(root, "test");
        queue = folder.getFileName().toString();
        newContext();
    }

    void newContext() {
        context = new DefaultCamelContext();
        JmsComponent jms = JmsComponent.jmsComponent(broker.factory);
        jms.getConfiguration().setReceiveTimeout(50);
        context.addComponent("jms", jms);
    }

    @AfterEach
    void stopContext() {
        context.stop();
    }

    void routes(LambdaRouteBuilder routes) throws Exception {
        RouteBuilder.addRoutes(context, routes);
        context.start();
        template = context.createProducerTemplate();
    }

    void collect(Exchange exchange) {
        arrived.add(exchange.copy().getMessage());
    }

    Message next() throws InterruptedException {
        return Objects.requireNonNull(arrived.poll(20, TimeUnit.SECONDS), "no message arrived");
    }

    void send(Object body, Map<String, Object> headers) {
        template.sendBodyAndHeaders("direct:in", body, headers);
    }
}
