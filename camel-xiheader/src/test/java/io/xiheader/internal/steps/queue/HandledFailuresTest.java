// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.component.http.HttpSteps;
import io.xiheader.dsl.XiProcessors;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.queue.Status;
import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.camel.Exchange;
import org.apache.camel.builder.AggregationStrategies;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.support.DefaultExchange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is stored in the end, when a route handles a failure and its sender tries until it is acknowledged. */
class HandledFailuresTest extends RepeatsTestSupport {
    private static final String RULES = """
            receivers: [{service: A, endpoint: "mock:a"}]
            routing: [{match: {interface: Order}, rules: [{to: A}]}]
            """;
    private static final String QUEUE = "xiheader:queue:main";
    private static final String X = "direct:x";
    private static final String Y = "direct:y";
    private static final String FAILS_ONCE = "direct:failsOnce";
    private static final String FAILS = "direct:fails";

    private final XiHeader order = from("SHOP", "Order").build();

    /** Each stores x and y, but a failure in its first run keeps one of them back. */
    @SuppressWarnings("ImmutableEnumChecker")
    enum Skip {
        CATCH_THAT_STOPS((r, in) -> in.to(X)
                .doTry()
                .to(FAILS_ONCE)
                .doCatch(IOException.class)
                .stop()
                .end()
                .to(Y)),
        CATCH_BEFORE_ANOTHER_SEND((r, in) -> in.doTry()
                .to(FAILS_ONCE)
                .to(X)
                .doCatch(IOException.class)
                .log("caught")
                .end()
                .to(Y)),
        CATCH_AROUND_AN_ENRICHER((r, in) -> in.to(X)
                .doTry()
                .to(FAILS_ONCE)
                .enrich(Y)
                .endDoTry()
                .doCatch(IOException.class)
                .log("caught")),
        CATCH_AROUND_A_RECIPIENT_LIST((r, in) -> in.to(X)
                .doTry()
                .to(FAILS_ONCE)
                .recipientList(r.constant("log:a," + Y))
                .end()
                .endDoTry()
                .doCatch(IOException.class)
                .log("caught")),
        CATCH_AROUND_A_ROUTING_SLIP((r, in) -> in.setProperty("slip", r.constant(Y))
                .to(X)
                .doTry()
                .to(FAILS_ONCE)
                .routingSlip(r.exchangeProperty("slip"))
                .end()
                .endDoTry()
                .doCatch(IOException.class)
                .log("caught")),
        CATCH_AROUND_A_PROCESSOR((r, in) -> in.to(X)
                .setBody(r.constant("y"))
                .doTry()
                .to(FAILS_ONCE)
                .process(XiProcessors.queue(r.getContext(), "main"))
                .doCatch(IOException.class)
                .log("caught")),
        CATCH_AROUND_A_BEAN((r, in) -> in.to(X)
                .doTry()
                .process(exchange -> exchange.getContext()
                        .createProducerTemplate()
                        .sendBodyAndHeaders(
                                "direct:lateY", "", exchange.getMessage().getHeaders()))
                .doCatch(Exception.class)
                .log("caught")),
        CONTINUED_CALL((r, in) -> in.onException(IOException.class)
                .continued(true)
                .end()
                .to("direct:lateY")
                .to(X)),
        SWALLOWED_PART_BEFORE_A_TRAILER((r, in) -> in.split(r.body(), (first, part) -> {
                    part.setException(null);
                    return part;
                })
                .to(FAILS_ONCE)
                .to(X)
                .end()
                .to(Y)),
        SAVED_PART_OF_A_SPLIT_THAT_STOPS((r, in) -> in.onException(IOException.class)
                .handled(true)
                .to(QUEUE)
                .end()
                .split(r.constant(List.of("x", "y")))
                .stopOnException()
                .to(FAILS_ONCE)
                .to(QUEUE)),
        SAVED_ROUND_OF_AN_INNER_LOOP((r, in) -> in.onException(IOException.class)
                .handled(true)
                .to(QUEUE)
                .end()
                .loop(2)
                .process(HandledFailuresTest::byRound)
                .loop(1)
                .to(FAILS_ONCE)
                .to(QUEUE)),
        FINALLY((r, in) -> in.doTry().to(FAILS_ONCE).to(X).doFinally().to(Y)),
        FINALLY_AFTER_A_CATCH((r, in) -> in.doTry()
                .to(FAILS_ONCE)
                .to(X)
                .doCatch(IOException.class)
                .log("caught")
                .doFinally()
                .to(Y)),
        TRY_AFTER_A_CONTINUED_CALL((r, in) -> in.onException(IOException.class)
                .continued(true)
                .end()
                .to("direct:lateY")
                .doTry()
                .to(X)
                .doCatch(IllegalStateException.class)
                .log("caught")),
        HANDLER_THAT_SAVES_ONE_OF_TWO((r, in) -> in.onException(IOException.class)
                .handled(true)
                .to(QUEUE)
                .end()
                .setBody(r.constant("x"))
                .process(failing(1))
                .to(QUEUE)
                .to(Y)),
        HANDLER_OF_A_CALLED_ROUTE_THAT_SAVES_ONE_OF_TWO((r, in) -> {
            in.to("direct:first").to(Y);
            r.from("direct:first")
                    .errorHandler(r.deadLetterChannel(QUEUE))
                    .setBody(r.constant("x"))
                    .to(FAILS_ONCE)
                    .to(QUEUE);
        }),
        CATCH_THAT_SAVES_ONE_OF_TWO((r, in) -> in.setBody(r.constant("x"))
                .doTry()
                .process(failing(1))
                .to(QUEUE)
                .to(Y)
                .doCatch(IOException.class)
                .to(QUEUE)),
        BREAKER_WITH_A_FALLBACK((r, in) ->
                in.to(X).circuitBreaker().to(FAILS_ONCE).to(Y).onFallback().log("skipped")),
        BREAKER_BEFORE_ANOTHER_SEND((r, in) -> in.circuitBreaker()
                .to(FAILS_ONCE)
                .to(X)
                .onFallback()
                .log("skipped")
                .end()
                .to(Y)),
        BREAKER_THAT_RECORDS_OTHER_FAILURES((r, in) -> in.to(X)
                .circuitBreaker()
                .resilience4jConfiguration()
                .recordException(IllegalStateException.class)
                .end()
                .to(FAILS_ONCE)
                .to(Y)),
        BREAKER_THAT_IS_REDELIVERED((r, in) -> in.errorHandler(
                        r.defaultErrorHandler().maximumRedeliveries(1).redeliveryDelay(0))
                .circuitBreaker()
                .inheritErrorHandler(true)
                .to(X)
                .to(FAILS_ONCE)
                .to(Y)),
        FAILOVER_AFTER_A_STORE((r, in) -> {
            in.loadBalance().failover().to("direct:both", "direct:both");
            r.from("direct:both").to(X).to("direct:lateY");
        });

        private final BiConsumer<RouteBuilder, RouteDefinition> steps;

        Skip(BiConsumer<RouteBuilder, RouteDefinition> steps) {
            this.steps = steps;
        }
    }

    /** Each stores x, whatever its optional step does. */
    @SuppressWarnings("ImmutableEnumChecker")
    enum Harmless {
        LOOK_UP_IN_A_PART((r, in) -> in.split(r.body())
                .doTry()
                .to(FAILS)
                .doCatch(IOException.class)
                .log("caught")
                .end()
                .end()
                .to(X)),
        NOTICE_IN_A_BRANCH((r, in) -> in.multicast()
                .to(X)
                .doTry()
                .to(FAILS)
                .doCatch(IOException.class)
                .log("caught")),
        CONTINUED_BRANCH((r, in) -> in.onException(IOException.class)
                .continued(true)
                .end()
                .multicast()
                .to(X, FAILS)),
        FAILOVER_FROM_A_STEP_OF_OURS((r, in) -> in.loadBalance().failover().to("xiheader:deliver", X)),
        LOOK_UP_BEHIND_A_BREAKER((r, in) ->
                in.circuitBreaker().to(FAILS).onFallback().log("skipped").end().to(X)),
        STORE_BEHIND_A_BREAKER((r, in) -> in.circuitBreaker().to(X).onFallback().log("skipped")),
        FALLBACK_THAT_STORES_AND_SAYS_SO((r, in) -> in.circuitBreaker()
                .to(FAILS)
                .to(Y)
                .onFallback()
                .to(X)
                .setHeader(XiHeaderConstants.ACCEPTED, r.constant(true))),
        BREAKER_THAT_SUCCEEDS_ON_REDELIVERY((r, in) -> in.errorHandler(
                        r.defaultErrorHandler().maximumRedeliveries(1).redeliveryDelay(0))
                .circuitBreaker()
                .inheritErrorHandler(true)
                .to(FAILS_ONCE)
                .to(X)),
        FINALLY_AFTER_A_LOOK_UP((r, in) -> in.doTry().log("found").doFinally().to(X)),
        HANDLER_THAT_SAVES_WHAT_A_CHOICE_WOULD_SEND((r, in) -> in.onException(IOException.class)
                .handled(true)
                .to(QUEUE)
                .end()
                .to(FAILS)
                .choice()
                .when(r.header("h"))
                .to(X)
                .otherwise()
                .to(Y)),
        PARTS_THAT_ARE_JOINED_AGAIN((r, in) -> in.split(r.body(), AggregationStrategies.useLatest())
                .to("xiheader:determine")
                .end()
                .to(X));

        private final BiConsumer<RouteBuilder, RouteDefinition> steps;

        Harmless(BiConsumer<RouteBuilder, RouteDefinition> steps) {
            this.steps = steps;
        }
    }

    @ParameterizedTest
    @EnumSource
    void whatAFailureSkippedIsStoredOnce(Skip skip) throws Exception {
        startWith(routes -> skip.steps.accept(routes, routes.from("direct:in")));

        sendUntilAccepted();

        assertThat(all()).allMatch(copy -> copy.status() == Status.WAITING);
        assertThat(all().stream().map(this::body)).containsExactlyInAnyOrder("x", "y");
    }

    @ParameterizedTest
    @EnumSource
    void onlyMessageIsAcknowledgedAndKeepsItsId(Harmless harmless) throws Exception {
        startWith(routes -> harmless.steps.accept(routes, routes.from("direct:in")));

        assertThat(accepted()).isTrue();

        assertThat(all()).extracting(copy -> copy.header().messageId()).containsExactly(order.messageId());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anOpenCircuitAcknowledgesNothing(boolean fallback) throws Exception {
        startWith(routes -> {
            var breaker = routes.from("direct:in").circuitBreaker();
            breaker.resilience4jConfiguration().minimumNumberOfCalls(1).slidingWindowSize(1);
            breaker.to(FAILS_ONCE).to(X);
            if (fallback) {
                breaker.onFallback().log("skipped");
            }
        });

        assertThat(List.of(accepted(), accepted())).containsOnly(false);
        assertThat(all()).isEmpty();
    }

    @Test
    void eachConsumerOfASedaQueueStoresItsOwnMessageOnce() throws Exception {
        String both = "seda:both?multipleConsumers=true";
        startWith(routes -> {
            routes.from("direct:in").to(both);
            routes.from(both).to(X).to("mock:done");
            routes.from(both).to(Y).to("mock:done");
        });
        mock("done");

        for (int run = 1; run <= 5; run++) {
            accepted();
            received("done", 2 * run);
        }

        assertThat(all()).allMatch(copy -> copy.status() == Status.WAITING);
        assertThat(all().stream().map(this::body)).containsExactlyInAnyOrder("x", "y");
        assertThat(all()).extracting(copy -> copy.header().messageId()).doesNotHaveDuplicates();
    }

    @Test
    void noticeMayFailAfterAClientHasDelivered() throws Exception {
        startWith(routes -> routes.from("xiheader:server?port=0&anonymous=true").to(QUEUE));
        String client =
                "xiheader:client:http://127.0.0.1:" + HttpSteps.port(context).orElseThrow() + "/sap/xi/engine";
        RouteBuilder.addRoutes(
                context,
                routes -> routes.from("direct:in")
                        .to(client)
                        .doTry()
                        .to(FAILS)
                        .doCatch(IOException.class)
                        .log("caught"));

        assertThat(accepted()).isTrue();
    }

    @Test
    void anotherMessageThatIsDeliveredDoesNotMakeUpForOneThatFailed() throws Exception {
        startWith(routes -> routes.from("direct:in")
                .onException(Exception.class)
                .continued(true)
                .end()
                .to("xiheader:determine")
                .loop(2)
                .process(HandledFailuresTest::byRound)
                .to("xiheader:deliver"));
        mock("a").whenExchangeReceived(1, failing(1));

        assertThat(accepted()).isFalse();
    }

    @Test
    void roundThatFailedDoesNotGetTheIdThatALaterOneTook() throws Exception {
        startWith(routes -> routes.from("direct:in")
                .to("xiheader:determine")
                .loop(2)
                .process(HandledFailuresTest::byRound)
                .doTry()
                .to(FAILS_ONCE)
                .to("xiheader:deliver")
                .doCatch(IOException.class)
                .log("caught"));

        sendUntilAccepted();

        assertThat(bodies("a", 3)).containsExactly("y", "x", "y");
        List<MessageId> ids = ids(received("a", 3));
        assertThat(ids.get(0)).isEqualTo(ids.get(2)).isNotEqualTo(ids.get(1));
    }

    @Test
    void routeMayReturnToItsIdAfterAMessageWithAnother() throws Exception {
        startWith(routes -> routes.from("direct:in")
                .to(X)
                .setHeader(
                        XiHeaderConstants.MESSAGE_ID,
                        routes.constant(MessageId.random().toString()))
                .to(X)
                .setHeader(
                        XiHeaderConstants.MESSAGE_ID,
                        routes.constant(order.messageId().toString()))
                .to(X));

        assertThat(accepted()).isTrue();

        assertThat(all()).hasSize(3);
    }

    @Test
    void originalMessageOfAQueuesRouteIsTheStoredCopy() throws Exception {
        startWith(routes -> {
            routes.from("direct:in").to("xiheader:queue:first");
            routes.from("xiheader:queue:first")
                    .errorHandler(routes.deadLetterChannel(QUEUE).useOriginalMessage())
                    .setBody(routes.constant("mapped"))
                    .to(FAILS);
        });

        assertThat(accepted()).isTrue();

        stored(Status.DELIVERED, 1);
        assertThat(stored(Status.WAITING, 1))
                .allMatch(copy ->
                        body(copy).equals("order") && copy.header().messageId().equals(order.messageId()));
    }

    private void startWith(LambdaRouteBuilder shape) throws Exception {
        start(RULES, routes -> {
            shape.accept(routes);
            routes.from(X)
                    .errorHandler(routes.noErrorHandler())
                    .setBody(routes.constant("x"))
                    .to(QUEUE);
            routes.from(Y)
                    .errorHandler(routes.noErrorHandler())
                    .setBody(routes.constant("y"))
                    .to(QUEUE);
            routes.from("direct:lateY")
                    .errorHandler(routes.noErrorHandler())
                    .to(FAILS_ONCE)
                    .to(Y);
            routes.from(FAILS_ONCE).errorHandler(routes.noErrorHandler()).process(failing(1));
            routes.from(FAILS).errorHandler(routes.noErrorHandler()).process(failing(Integer.MAX_VALUE));
        });
    }

    private void sendUntilAccepted() {
        if (!accepted()) {
            assertThat(accepted()).isTrue();
        }
    }

    private boolean accepted() {
        try (SubExchange call = new SubExchange(new DefaultExchange(context))) {
            XiHeaders.set(call.message(), order);
            call.message().setBody("order");
            template.send("direct:in", call.exchange());
            return call.failure().isEmpty();
        }
    }

    private static void byRound(Exchange exchange) {
        exchange.getMessage().setBody(exchange.getProperty(Exchange.LOOP_INDEX, Integer.class) == 0 ? "x" : "y");
    }
}
