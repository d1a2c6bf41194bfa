// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.exchange.XiException;
import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.dsl.XiRouteBuilder;
import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.format.xi.XiWriter;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.QueueOperator;
import io.xiheader.queue.Status;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;

/** A running engine with its console, on a free port. BILLING fails until it is mended. */
final class Installation implements AutoCloseable {
    static final String SENDER_PASSWORD = "sender-secret";
    static final String ADMIN_PASSWORD = "admin-sécret";
    static final String VIEWER_PASSWORD = "viewer-secret";

    final CamelContext context = new DefaultCamelContext();
    final XiHeaderComponent component = new XiHeaderComponent();
    final AtomicBoolean billingWorks = new AtomicBoolean();
    final AtomicInteger endpointCalls = new AtomicInteger();
    final CountDownLatch stalled = new CountDownLatch(1);
    final Path rules;
    private final ConsoleSettings settings = new ConsoleSettings()
            .admin("admin", ADMIN_PASSWORD)
            .viewer("viewer", VIEWER_PASSWORD)
            .viewer("reader", VIEWER_PASSWORD)
            .payloadReader("reader");
    private final XiConsole console = new XiConsole(settings);

    Installation(Path folder) throws Exception {
        this(folder, component -> {});
    }

    Installation(Path folder, Consumer<XiHeaderComponent> changes) throws Exception {
        this(folder, changes, Duration.ofMinutes(30));
    }

    Installation(Path folder, Consumer<XiHeaderComponent> changes, Duration sessionTimeout) throws Exception {
        settings.setSessionTimeout(sessionTimeout);
        rules = folder.resolve("rules.yaml");
        try (InputStream in = Installation.class.getResourceAsStream("/rules.yaml")) {
            Files.write(rules, in.readAllBytes());
        }
        context.addComponent(XiHeaderComponent.SCHEME, component);
        component.setRules("file:" + rules);
        component.setDataDirectory(folder.resolve("data").toString());
        component.getHttp().setPort(0);
        component.getHttp().setUsername("sender");
        component.getHttp().setPassword(SENDER_PASSWORD);
        changes.accept(component);
        context.addRoutes(new XiRouteBuilder() {
            @Override
            public void configure() {
                errorHandler(noErrorHandler());
                xi(from("xiheader:server"))
                        .determineReceivers()
                        .resequenceByPriority("main")
                        .deliver();
                from("direct:take").process(exchange -> endpointCalls.incrementAndGet());
                from("direct:reject").throwException(new XiException(XiException.Prospect.PERMANENT, "No such order"));
                from("direct:stall").process(exchange -> stalled.await());
                from("direct:lookup").process(exchange -> endpointCalls.incrementAndGet());
                from("direct:billing").process(exchange -> {
                    if (!billingWorks.get()) {
                        throw new IOException("The ledger is <b>closed</b>");
                    }
                });
            }
        });
        context.addService(console);
        context.start();
    }

    static XiHeader.Builder header(String sender, String interfaceName) {
        return XiHeader.builder()
                .sender(Address.ofService(sender))
                .senderInterface(new InterfaceName(interfaceName, "urn:example:orders"));
    }

    static String order(String country) {
        return "<Order xmlns=\"urn:example:orders\"><Country>" + country + "</Country></Order>";
    }

    static XiMessage message(XiHeader.Builder header, String type, byte[] payload) {
        return XiMessage.of(
                header.build().completed(), Documents.of(Part.of(Part.MAIN_DOCUMENT, type, Content.of(payload))));
    }

    /** A message as it is saved to a file. */
    static byte[] saved(XiHeader.Builder header, String xml) throws IOException {
        return XiWriter.write(message(header, "application/xml", xml.getBytes(UTF_8)))
                .content()
                .toBytes();
    }

    String url() {
        return "http://127.0.0.1:" + console.port() + "/console";
    }

    /** Changes the rules file, and puts it in force. */
    void editRules(UnaryOperator<String> edit) throws IOException {
        Files.writeString(rules, edit.apply(Files.readString(rules)));
        component.rulesSource().reloadNow();
        assertThat(component.rulesSource().problem()).isEmpty();
    }

    ApiClient admin() {
        return new ApiClient(url()).basic("admin", ADMIN_PASSWORD);
    }

    QueueOperator operator() {
        return component.operator().orElseThrow();
    }

    /** Posts a message as a sender does, whether or not it is accepted, and returns its id. */
    String send(XiMessage message) throws Exception {
        var wire = XiWriter.write(message);
        new ApiClient(url().replace("/console", ""))
                .basic("sender", SENDER_PASSWORD)
                .header("Content-Type", wire.contentType())
                .raw("POST", "/sap/xi/engine", wire.content().toBytes());
        return message.envelope().requireHeader().messageId().toString();
    }

    String send(XiHeader.Builder header, String xml) throws Exception {
        return send(message(header, "application/xml", xml.getBytes(UTF_8)));
    }

    /** Waits until just so many messages have this status, and returns them, newest first. */
    List<MessageSummary> awaitStatus(Status status, int count) {
        return await().pollDelay(Duration.ZERO)
                .until(
                        () -> operator()
                                .list(MessageFilter.builder().statuses(status).build(), 1000),
                        found -> found.size() == count);
    }

    @Override
    public void close() {
        stalled.countDown();
        context.stop();
    }
}
