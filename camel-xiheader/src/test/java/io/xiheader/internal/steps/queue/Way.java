// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.apache.camel.Exchange;
import org.apache.camel.builder.AggregationStrategies;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.RouteDefinition;

/** The ways in which a route makes two messages of one. Each sends the bodies x and y to {@code direct:out}. */
@SuppressWarnings("ImmutableEnumChecker")
enum Way {
    IN_A_ROW((routes, in) -> in.to("direct:x").to("direct:y")),
    MULTICAST((routes, in) -> in.multicast().to("direct:x", "direct:y")),
    PARALLEL((routes, in) -> in.multicast().parallelProcessing().to("direct:x", "direct:y")),
    TWO_MULTICASTS((routes, in) ->
            in.multicast().to("direct:x", "log:a").end().multicast().to("direct:y", "log:b")),
    BRANCH_THEN_TRUNK(
            (routes, in) -> in.multicast().to("direct:x", "log:a").end().to("direct:y")),
    RECIPIENT_LIST((routes, in) -> in.recipientList(routes.constant("direct:x,direct:y"))),
    TAP((routes, in) -> in.wireTap("direct:x").to("direct:y")),
    ENRICH((routes, in) -> in.enrich("direct:x", (original, result) -> original).to("direct:y")),
    LOOP((routes, in) -> in.loop(2).process(Way::byRound).to("direct:out")),
    COPYING_LOOP((routes, in) -> in.loop(2).copy().process(Way::byRound).to("direct:out")),
    TWO_SPLITS((routes, in) ->
            in.split(routes.body()).to("direct:x").end().split(routes.body()).to("direct:y")),
    MULTICAST_IN_A_SPLIT((routes, in) -> in.split(routes.body()).multicast().to("direct:x", "direct:y")),
    SPLITS_IN_A_MULTICAST((routes, in) -> {
        in.multicast().to("direct:splitX", "direct:splitY");
        routes.from("direct:splitX").split(routes.body()).to("direct:x");
        routes.from("direct:splitY").split(routes.body()).to("direct:y");
    }),
    TWO_TAPS((routes, in) -> in.wireTap("direct:x").wireTap("direct:y")),
    TAPS_IN_A_LOOP((routes, in) -> in.loop(2).process(Way::byRound).wireTap("direct:out")),
    NESTED_COPYING_LOOPS((routes, in) ->
            in.loop(2).copy().process(Way::byRound).loop(1).copy().to("direct:out")),
    SPLIT_WITHOUT_PROPERTIES((routes, in) -> in.setBody(routes.constant("x,y"))
            .split(routes.body().tokenize(","))
            .removeProperties("*")
            .to("direct:out")),
    IN_A_ROW_WITHOUT_HEADERS((routes, in) -> in.to("direct:x")
            .removeHeaders("*", "CamelXiMessageId", "CamelXiSender*", "CamelXiInterface*")
            .removeProperties("*")
            .to("direct:y")),
    NEW_EXCHANGES_OF_A_BEAN((routes, in) -> in.process(Way::sendBoth)),
    BEAN_ON_ANOTHER_THREAD((routes, in) -> in.threads(1).process(Way::sendBoth)),
    BEAN_WITH_AN_EXECUTOR((routes, in) -> in.process(
            exchange -> CompletableFuture.runAsync(() -> sendBoth(exchange)).join())),
    BEAN_ON_ANOTHER_THREAD_IN_A_PART((routes, in) ->
            in.split(routes.body()).to("xiheader:determine").delay(1).process(Way::sendBoth)),
    AFTER_AN_AGGREGATED_SPLIT((routes, in) -> in.split(routes.body(), AggregationStrategies.useLatest())
            .to("direct:x")
            .end()
            .to("direct:y")),
    TWO_AGGREGATED_SPLITS((routes, in) -> in.split(routes.body(), AggregationStrategies.useLatest())
            .to("direct:x")
            .end()
            .split(routes.body())
            .to("direct:y")),
    ENRICH_IN_A_SPLIT((routes, in) -> in.split(routes.body()).enrich("direct:x").to("direct:y")),
    AFTER_A_LOOP_OF_ANY_LENGTH((routes, in) -> {
        AtomicInteger rounds = new AtomicInteger();
        in.process(exchange -> exchange.setProperty("rounds", rounds.incrementAndGet()))
                .loop(routes.exchangeProperty("rounds"))
                .to("log:a")
                .end()
                .to("direct:x")
                .to("direct:y");
    }),
    COPIES_OF_A_BEAN((routes, in) -> in.process(exchange -> {
        try (var own = exchange.getContext().createProducerTemplate()) {
            own.send("direct:x", exchange.copy());
            own.send("direct:y", exchange.copy());
        }
    }));

    private final BiConsumer<RouteBuilder, RouteDefinition> steps;

    Way(BiConsumer<RouteBuilder, RouteDefinition> steps) {
        this.steps = steps;
    }

    void addTo(RouteBuilder routes) {
        steps.accept(routes, routes.from("direct:in"));
        for (String body : List.of("x", "y")) {
            routes.from("direct:" + body).setBody(routes.constant(body)).to("direct:out");
        }
    }

    private static void sendBoth(Exchange exchange) {
        try (var own = exchange.getContext().createProducerTemplate()) {
            own.sendBodyAndHeaders("direct:out", "x", exchange.getMessage().getHeaders());
            own.sendBodyAndHeaders("direct:out", "y", exchange.getMessage().getHeaders());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void byRound(Exchange exchange) {
        exchange.getMessage().setBody(exchange.getProperty(Exchange.LOOP_INDEX, Integer.class) == 0 ? "x" : "y");
    }
}
