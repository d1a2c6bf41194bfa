// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.Status;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.LoggingLevel;
import org.apache.camel.builder.AggregationStrategies;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.support.DefaultExchange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Generated routes of nested forks, whose steps fail at random while the sender tries again. Each step adds its name to
 * the body, so the messages that a route makes are known beforehand.
 */
class GeneratedRoutesTest extends RepeatsTestSupport {
    private static final String RULES = """
            receivers: [{service: A, endpoint: "mock:a"}]
            routing: [{match: {interface: Order}, rules: [{to: A}]}]
            """;
    private static final int ROUTES = 12;

    private enum Fork {
        IN_A_ROW,
        MULTICAST,
        PARALLEL,
        RECIPIENT_LIST,
        SPLIT,
        LOOP,
        COPYING_LOOP,
        ENRICH,
        BEAN
    }

    private enum Errors {
        THROWN,
        HANDLED,
        HANDLED_AND_LOGGED,
        REDELIVERED,
        DEAD_LETTERED
    }

    private final AtomicInteger names = new AtomicInteger();
    private final AtomicInteger clock = new AtomicInteger();
    private final Set<String> failOnce = ConcurrentHashMap.newKeySet();

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("xiheader.seeds", 15));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void eachMessageIsStoredOnceWhateverFails(long seed) throws Exception {
        Random random = new Random(seed);
        Errors errors = Errors.values()[(int) (seed % Errors.values().length)];
        boolean timestamps = seed % 3 == 1;
        boolean equalBodies = seed % 3 == 2;
        List<Node> trees = Stream.generate(() -> tree(random, 3)).limit(ROUTES).toList();
        start(RULES, routes -> {
            switch (errors) {
                case THROWN -> routes.errorHandler(routes.noErrorHandler());
                case HANDLED -> routes.onException(IOException.class).handled(true);
                case HANDLED_AND_LOGGED ->
                    routes.onException(IOException.class).handled(true).log(LoggingLevel.TRACE, "handled");
                case REDELIVERED ->
                    routes.errorHandler(
                            routes.defaultErrorHandler().maximumRedeliveries(1).redeliveryDelay(0));
                case DEAD_LETTERED -> routes.errorHandler(routes.deadLetterChannel("mock:dead"));
            }
            trees.forEach(tree -> tree.addTo(routes));
            routes.from("direct:store")
                    .process(exchange -> {
                        if (failOnce.remove(exchange.getMessage().getBody(String.class))) {
                            throw new IOException("not now");
                        }
                    })
                    .setHeader("path", routes.body())
                    .setBody(exchange -> equalBodies
                            ? "line"
                            : exchange.getMessage().getBody() + (timestamps ? " at " + clock.incrementAndGet() : ""))
                    .toD("xiheader:queue:q${header.tree}")
                    .setBody(routes.header("path"));
        });

        for (Node tree : trees) {
            List<String> expected = tree.paths("");
            boolean fails = random.nextInt(4) > 0;
            expected.stream().filter(path -> fails && random.nextInt(3) == 0).forEach(failOnce::add);
            XiHeader header = from("SHOP", "Order").build();
            int tries = 0;
            while (!isAcknowledged(tree, header)) {
                assertThat(++tries).isLessThanOrEqualTo(expected.size());
            }
            assertStored(tree, expected, equalBodies, timestamps && fails);
            assertThat(isAcknowledged(tree, header)).isTrue(); // the acknowledgment was lost
            assertStored(tree, expected, equalBodies, timestamps);
        }
        assertThat(operator().list(MessageFilter.ALL, 10_000))
                .extracting(copy -> copy.header().messageId())
                .doesNotHaveDuplicates();
    }

    private void assertStored(Node tree, List<String> expected, boolean equalBodies, boolean mayConflict) {
        List<MessageSummary> stored =
                operator().list(MessageFilter.builder().queue("q" + tree.name).build(), 10_000);
        assertThat(stored.stream()
                        .filter(copy -> !mayConflict || copy.status() != Status.CONFLICT)
                        .map(copy -> copy.status() + " " + body(copy).replaceAll(" at .*", "")))
                .as("%s", tree)
                .containsExactlyInAnyOrderElementsOf(expected.stream()
                        .map(path -> "waiting " + (equalBodies ? "line" : path))
                        .toList());
    }

    private boolean isAcknowledged(Node tree, XiHeader header) {
        try (SubExchange sender = new SubExchange(new DefaultExchange(context))) {
            XiHeaders.set(sender.message(), header);
            sender.message().setHeader("tree", tree.name);
            sender.message().setBody("");
            template.send(tree.uri(), sender.exchange());
            return sender.failure().isEmpty();
        }
    }

    private Node tree(Random random, int depth) {
        int name = names.incrementAndGet();
        if (depth == 0 || random.nextInt(5) == 0) {
            return new Node(name, null, List.of());
        }
        Fork fork = Fork.values()[random.nextInt(Fork.values().length)];
        return new Node(name, fork, List.of(tree(random, depth - 1), tree(random, depth - 1)));
    }

    /** A route that stores its message if it has no fork, and otherwise hands one to each child. */
    private record Node(int name, Fork fork, List<Node> children) {
        String uri() {
            return "direct:n" + name;
        }

        List<String> paths(String above) {
            List<String> paths = new ArrayList<>(fork == null ? List.of(above + "/" + name) : List.of());
            children.forEach(child -> paths.addAll(child.paths(above + "/" + name)));
            return paths;
        }

        void addTo(RouteBuilder routes) {
            children.forEach(child -> child.addTo(routes));
            String[] next = children.stream().map(Node::uri).toArray(String[]::new);
            RouteDefinition in = routes.from(uri()).setBody(exchange -> {
                return exchange.getMessage().getBody() + "/" + name;
            });
            in.setHeader("at" + name, routes.body());
            var back = routes.header("at" + name);
            if (fork == null) {
                in.to("direct:store");
                return;
            }
            switch (fork) {
                case IN_A_ROW -> in.to(next[0]).setBody(back).to(next[1]);
                case MULTICAST ->
                    in.multicast(AggregationStrategies.useOriginal(true)).to(next);
                case PARALLEL ->
                    in.multicast(AggregationStrategies.useOriginal(true))
                            .parallelProcessing()
                            .to(next);
                case RECIPIENT_LIST ->
                    in.recipientList(routes.constant(String.join(",", next)))
                            .aggregationStrategy(AggregationStrategies.useOriginal());
                case SPLIT ->
                    in.split(routes.constant(List.of(next)))
                            .setHeader("next", routes.body())
                            .setBody(back)
                            .toD("${header.next}");
                case LOOP, COPYING_LOOP -> {
                    var loop = fork == Fork.LOOP ? in.loop(2) : in.loop(2).copy();
                    loop.setBody(back)
                            .process(exchange -> exchange.getMessage()
                                    .setHeader("next", next[exchange.getProperty(Exchange.LOOP_INDEX, Integer.class)]))
                            .toD("${header.next}");
                }
                case ENRICH ->
                    in.enrich(next[0], (original, result) -> original).to(next[1]);
                case BEAN ->
                    in.process(exchange -> {
                        try (var own = exchange.getContext().createProducerTemplate()) {
                            for (String uri : next) {
                                own.sendBodyAndHeaders(
                                        uri,
                                        exchange.getMessage().getBody(),
                                        exchange.getMessage().getHeaders());
                            }
                        }
                    });
            }
        }
    }
}
