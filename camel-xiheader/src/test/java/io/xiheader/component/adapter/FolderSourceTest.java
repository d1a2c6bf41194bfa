// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.adapter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.XiHeader;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.QueueOperator;
import io.xiheader.queue.Status;
import io.xiheader.routing.Sender;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.camel.CamelContext;
import org.apache.camel.Processor;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderSourceTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final List<XiHeader> headers = new CopyOnWriteArrayList<>();
    private final List<String> bodies = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    @TempDir
    Path elsewhere;

    private CamelContext context = new DefaultCamelContext();

    @AfterEach
    void stop() {
        context.stop();
    }

    private void consume(String format, Processor then) throws Exception {
        context = new DefaultCamelContext();
        Sender sender = Sender.of("ACME/LEGACY")
                .withSource("file:" + folder + "?initialDelay=0&delay=20", InterfaceName.NONE, format);
        XiHeaderComponent component = context.getComponent("xiheader", XiHeaderComponent.class);
        component.setRuleSet(RuleSet.empty());
        component.setDataDirectory(elsewhere.toString());
        context.addRoutes(new SourceRoutes(List.of(sender), "direct:accept"));
        RouteBuilder.addRoutes(
                context,
                r -> r.from("direct:accept")
                        .errorHandler(r.noErrorHandler())
                        .process(exchange -> {
                            headers.add(XiHeaders.of(exchange.getMessage()));
                            bodies.add(exchange.getMessage().getBody(String.class));
                        })
                        .process(then));
        context.start();
    }

    private void drop(String name, String text, long written) throws IOException {
        Path file = Files.writeString(elsewhere.resolve(name), text);
        Files.move(Files.setLastModifiedTime(file, FileTime.fromMillis(written)), folder.resolve(name));
    }

    private void awaitMessages(int count) {
        await().atMost(PATIENCE).until(() -> bodies.size() >= count);
    }

    @Test
    void filesAreTakenOldestFirstAsTheirSendersWithTheirNames() throws Exception {
        drop("b.txt", "<Header><Sender>BANK</Sender></Header>older", 1000);
        drop("a.txt", "", 2000);

        consume("", exchange -> {});

        awaitMessages(2);
        assertThat(bodies).containsExactly("older", "");
        assertThat(headers.get(0).sender()).hasToString("ACME/LEGACY");
        assertThat(headers.get(0).dynamicConfiguration().get("http://sap.com/xi/XI/System/File", "FileName"))
                .contains("b.txt");
    }

    private void dropCall() throws IOException {
        drop(
                "call.xi",
                Files.readString(Path.of("../examples/rush-order.xi"))
                        .replace("ExactlyOnce", "BestEffort")
                        .replace("asynchronous", "synchronous"),
                1000);
    }

    @Test
    void aFailedCallIsInTheJournalOnce() throws Exception {
        dropCall();

        consume("", exchange -> context.createProducerTemplate().send("xiheader:queue:unserved", exchange));

        await().atMost(PATIENCE).until(() -> Files.exists(folder.resolve(".failed/call.xi")));
        QueueOperator operator = XiHeaderComponent.of(context).operator().orElseThrow();
        operator.logChange("test", "wait", "for the journal's commits");
        assertThat(operator.list(MessageFilter.ALL, 5)).extracting("status").containsExactly(Status.CALL_FAILED);
    }

    @Test
    void aSynchronousMessageThatIsAnsweredWithAFaultIsKept() throws Exception {
        dropCall();

        consume("", exchange -> exchange.getMessage().setHeader("CamelXiMessageClass", "ApplicationError"));

        await().atMost(PATIENCE)
                .untilAsserted(
                        () -> assertThat(folder.resolve(".failed/call.xi")).exists());
    }

    @Test
    void payloadIsNotLookedInto() throws Exception {
        drop("a", "<Header><Delay>soon</Delay></Header>x", 1000);

        consume("payload", exchange -> {});

        awaitMessages(1);
        assertThat(bodies).containsExactly("<Header><Delay>soon</Delay></Header>x");
    }

    @Test
    void fileThatIsPickedUpAgainKeepsItsIdAndOneWrittenAgainDoesNot() throws Exception {
        drop("a", "same", 1000);
        consume("", exchange -> {
            throw new XiException(Prospect.RETRY, "The store is away");
        });
        awaitMessages(1);
        context.stop();
        XiHeader first = headers.get(0);
        headers.clear();
        bodies.clear();

        consume("", exchange -> {});
        await().atMost(PATIENCE).until(() -> !Files.exists(folder.resolve("a")));
        drop("a", "same", 2000);

        awaitMessages(2);
        assertThat(headers.get(0).messageId()).isEqualTo(first.messageId());
        assertThat(headers.get(1).messageId()).isNotEqualTo(first.messageId());
    }

    @Test
    void unroutableAndUnreadableFilesAreKeptAndReplaceNoEarlierOne() throws Exception {
        consume("", exchange -> context.createProducerTemplate().send("xiheader:determine", exchange));
        context.createProducerTemplate().sendBody("xiheader:queue:main", "opens the store");
        drop("a", "nobody's", 1000);
        await().atMost(PATIENCE).until(() -> Files.exists(folder.resolve(".failed/a")));
        drop("a", "<Header><Delay>soon</Delay></Header>x", 1000);
        await().atMost(PATIENCE).until(() -> Files.exists(folder.resolve(".failed/a~2")));

        assertThat(folder.resolve(".failed/a")).hasContent("nobody's");
        assertThat(bodies).containsExactly("nobody's");
        QueueOperator operator = XiHeaderComponent.of(context).operator().orElseThrow();
        MessageFilter refused = MessageFilter.builder().statuses(Status.REFUSED).build();
        await().atMost(PATIENCE).until(() -> operator.list(refused, 5).size() == 2);
    }

    @Test
    void otherKindOfEndpointIsRefused() {
        Sender sender = Sender.of("LEGACY").withSource("seda:in", InterfaceName.NONE, "");

        assertThatThrownBy(() -> context.addRoutes(new SourceRoutes(List.of(sender), "direct:accept")))
                .hasMessageContaining("LEGACY is neither a JMS destination nor a folder");
    }
}
