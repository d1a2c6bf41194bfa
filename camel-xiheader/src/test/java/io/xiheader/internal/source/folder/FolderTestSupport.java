// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.folder;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.adapter.SourceRoutes;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.XiHeader;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.Status;
import io.xiheader.routing.Sender;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Processor;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.ScheduledPollConsumer;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Nodes that consume one folder, and note what reaches their route. */
abstract class FolderTestSupport {
    static final String QUICK = "&readLockMinAge=50";

    final List<XiHeader> headers = new CopyOnWriteArrayList<>();
    final List<String> bodies = new CopyOnWriteArrayList<>();
    final List<CamelContext> nodes = new ArrayList<>();

    @TempDir
    Path folder;

    @TempDir
    Path elsewhere;

    /** The node that was started last. */
    volatile CamelContext context;

    @AfterEach
    void stop() {
        nodes.forEach(CamelContext::stop);
    }

    static ConditionFactory eventually() {
        return Awaitility.await()
                .atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(20))
                .ignoreException(UncheckedIOException.class);
    }

    String uri(String options) {
        return "file:" + folder + "?initialDelay=0&delay=20" + options;
    }

    void consume(String options) throws Exception {
        consume(options, "", exchange -> {});
    }

    void consume(String options, String format, Processor then) throws Exception {
        consume(Sender.of("ACME/LEGACY").withSource(uri(options), InterfaceName.NONE, format), then);
    }

    void consume(Sender sender, Processor then) throws Exception {
        context = new DefaultCamelContext();
        nodes.add(context);
        XiHeaderComponent component = XiHeaderComponent.of(context);
        component.setRuleSet(RuleSet.empty());
        component.setDataDirectory(elsewhere.resolve("data" + nodes.size()).toString());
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

    /** Puts a file into the folder in one step. Its name is written as in a URI, so that it can have any bytes. */
    Path drop(String name, String text, long written) throws IOException {
        Path file = Files.writeString(Files.createTempFile(elsewhere, "", ""), text);
        Path target = at(name);
        Files.createDirectories(target.getParent());
        return Files.move(
                Files.setLastModifiedTime(file, FileTime.fromMillis(written)), target, StandardCopyOption.ATOMIC_MOVE);
    }

    Path at(String name) {
        return Path.of(URI.create(folder.toUri() + name));
    }

    /** All files in and below the folder, named as for {@link #drop}. */
    List<String> files() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(path -> !Files.isDirectory(path))
                    .map(file -> folder.toUri().relativize(file.toUri()).getRawPath())
                    .sorted()
                    .toList();
        }
    }

    void awaitFiles(String... names) {
        eventually().until(this::files, List.of(names)::equals);
    }

    void awaitMessages(int count) {
        eventually().until(() -> bodies.size() >= count);
    }

    /** Gives the source the chance to do what it should not. */
    void awaitPolls(int count) {
        ScheduledPollConsumer consumer =
                (ScheduledPollConsumer) context.getRoute("xiheader-source-1").getConsumer();
        long target = consumer.getSuccessCounter() + count + 1;
        eventually().until(() -> consumer.getSuccessCounter() >= target);
    }

    void openStore() {
        context.createProducerTemplate().sendBody("xiheader:queue:main", "opens the store");
    }

    /** The error texts of the monitor's refusals. */
    List<String> refusals(CamelContext node) {
        MessageFilter refused = MessageFilter.builder().statuses(Status.REFUSED).build();
        var operator = XiHeaderComponent.of(node).operator().orElseThrow();
        operator.logChange("test", "wait", "for the journal's commits");
        return operator.list(refused, 50).stream().map(row -> row.error()).toList();
    }
}
