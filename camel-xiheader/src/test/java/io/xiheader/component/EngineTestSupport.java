// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Documents;
import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.QueueOperator;
import io.xiheader.queue.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.mock.MockEndpoint;
import org.apache.camel.impl.DefaultCamelContext;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A real context with a rules file and a store of its own, which a test starts, stops and starts again. */
public abstract class EngineTestSupport {
    @TempDir
    protected Path folder;

    protected CamelContext context;
    protected XiHeaderComponent component;
    protected ProducerTemplate template;

    @BeforeEach
    protected final void newContext() {
        context = new DefaultCamelContext();
        context.getShutdownStrategy().setTimeout(5);
        context.getPropertiesComponent().addInitialProperty("folder", folder.toString());
        component = XiHeaderComponent.of(context);
        component.setDataDirectory(folder.resolve("data").toString());
        component.getStore().setRetryDelay(Duration.ofMillis(20));
        component.getStore().setMaxRetryDelay(Duration.ofMillis(100));
    }

    @AfterEach
    protected final void stopContext() {
        context.stop();
    }

    protected void start(String rules, LambdaRouteBuilder routes) throws Exception {
        Files.writeString(folder.resolve("rules.yaml"), "version: 1\n" + rules);
        createMocks(rules);
        component.setRules("file:" + folder.resolve("rules.yaml"));
        RouteBuilder.addRoutes(context, routes);
        context.start();
        template = context.createProducerTemplate();
    }

    /** {@code direct:in} determines and delivers. */
    protected void startDirect(String rules) throws Exception {
        start(rules, routes -> routes.from("direct:in").to("xiheader:determine").to("xiheader:deliver"));
    }

    /** {@code direct:in} determines and queues; the route {@code main} delivers. */
    protected void startQueued(String rules) throws Exception {
        start(rules, EngineTestSupport::queued);
    }

    protected static void queued(RouteBuilder routes) {
        routes.from("direct:in").to("xiheader:determine").to("xiheader:queue:main");
        routes.from("xiheader:queue:main").routeId("main").to("xiheader:deliver");
    }

    protected void changeRules(String rules) throws IOException {
        createMocks(rules);
        Path next = Files.writeString(folder.resolve("next.yaml"), "version: 1\n" + rules);
        Files.move(next, folder.resolve("rules.yaml"), StandardCopyOption.ATOMIC_MOVE);
        component.rulesSource().reloadNow();
    }

    // A test and a worker that ask for a new endpoint at the same moment can each get their own.
    private void createMocks(String rules) {
        Pattern.compile("mock:(\\w+)").matcher(rules).results().forEach(name -> mock(name.group(1)));
    }

    protected static XiHeader.Builder from(String sender, String interfaceName) {
        return XiHeader.builder()
                .messageId(MessageId.random())
                .sender(Address.parse(sender))
                .senderInterface(new InterfaceName(interfaceName, "urn:test"));
    }

    protected Exchange send(XiHeader.Builder header, Object body) {
        return template.send("direct:in", exchange -> {
            XiHeaders.set(exchange.getMessage(), header.build());
            exchange.getMessage().setBody(body);
        });
    }

    protected Exchange sendDocuments(XiHeader.Builder header, Documents documents) {
        return template.send("direct:in", exchange -> {
            XiHeaders.set(exchange.getMessage(), header.build());
            XiDocuments.set(exchange.getMessage(), documents);
        });
    }

    protected MockEndpoint mock(String name) {
        return context.getEndpoint("mock:" + name, MockEndpoint.class);
    }

    /** The messages at a mock, once there are that many. */
    protected List<Message> received(String name, int count) {
        eventually().until(() -> mock(name).getReceivedExchanges().size(), size -> size == count);
        return mock(name).getReceivedExchanges().stream()
                .map(Exchange::getMessage)
                .toList();
    }

    protected List<String> bodies(String name, int count) {
        return received(name, count).stream()
                .map(message -> message.getBody(String.class))
                .toList();
    }

    protected QueueOperator operator() {
        return component.operator().orElseThrow();
    }

    /** The stored messages in a status, once there are that many. */
    protected List<MessageSummary> stored(Status status, int count) {
        MessageFilter filter = MessageFilter.builder().statuses(status).build();
        return eventually().until(() -> operator().list(filter, 1000), found -> found.size() == count);
    }

    protected static ConditionFactory eventually() {
        return Awaitility.await().pollInterval(Duration.ofMillis(10)).atMost(Duration.ofSeconds(30));
    }
}
