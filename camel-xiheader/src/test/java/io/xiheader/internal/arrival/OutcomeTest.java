// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.arrival;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.queue.Status;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.camel.Exchange;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.camel.model.TryDefinition;
import org.apache.camel.support.DefaultExchange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whether a sender is acknowledged, under each of Camel's ways to handle a failure. */
class OutcomeTest extends EngineTestSupport {
    private static final String RULES = """
            receivers: [{service: A, endpoint: "mock:a"}]
            routing: [{name: all, match: {senderService: SHOP}, rules: [{to: [A]}]}]
            """;
    private static final String QUEUE = "xiheader:queue:main";

    private final IOException boom = new IOException("boom");

    private boolean accepted(LambdaRouteBuilder routes) throws Exception {
        start(RULES, routes);
        try (SubExchange branch = new SubExchange(new DefaultExchange(context))) {
            XiHeaders.set(branch.message(), from("SHOP", "Order").build());
            branch.message().setBody("a,b");
            template.send("direct:in", branch.exchange());
            return branch.failure().isEmpty();
        }
    }

    @Test
    void aRouteWithoutFailureAccepts() throws Exception {
        assertThat(accepted(r -> r.from("direct:in").to("mock:x"))).isTrue();
    }

    @Test
    void aHandledFailureDoesNot() throws Exception {
        assertThat(accepted(r -> {
                    r.onException(Exception.class).handled(true);
                    r.from("direct:in").throwException(boom);
                }))
                .isFalse();
    }

    @Test
    void norDoesADeadLetterChannelAfterRedeliveries() throws Exception {
        assertThat(accepted(r -> {
                    r.errorHandler(r.deadLetterChannel("mock:dead")
                            .maximumRedeliveries(1)
                            .redeliveryDelay(0));
                    r.from("direct:in").throwException(boom);
                }))
                .isFalse();
    }

    @Test
    void norAContinuedOrACaughtFailure() throws Exception {
        assertThat(accepted(r -> r.from("direct:in")
                        .doTry()
                        .throwException(boom)
                        .doCatch(Exception.class)
                        .to("mock:x")
                        .doFinally()
                        .to("mock:y")
                        .end()))
                .isFalse();
        context.stop();
        newContext();
        assertThat(accepted(r -> {
                    r.onException(Exception.class).continued(true);
                    r.from("direct:in").throwException(boom).to("mock:x");
                }))
                .isFalse();
    }

    @Test
    void norAFailureHandledInsideASplitWhoseOtherPartsWereDelivered() throws Exception {
        assertThat(accepted(r -> {
                    r.onException(Exception.class).handled(true);
                    r.from("direct:in").split(r.body().tokenize(",")).to("direct:part");
                    r.from("direct:part")
                            .filter(r.body().isEqualTo("b"))
                            .throwException(boom)
                            .end()
                            .to("xiheader:determine")
                            .to("xiheader:deliver");
                }))
                .isFalse();
    }

    @Test
    void norARollback() throws Exception {
        assertThat(accepted(r -> r.from("direct:in").markRollbackOnly())).isFalse();
    }

    @Test
    void unlessTheRouteSaysSo() throws Exception {
        assertThat(accepted(r -> {
                    r.onException(Exception.class)
                            .handled(true)
                            .to("mock:parked")
                            .setHeader(XiHeaderConstants.ACCEPTED, r.constant(true));
                    r.from("direct:in").throwException(boom);
                }))
                .isTrue();
    }

    @Test
    void aRedeliveryThatSucceedsAccepts() throws Exception {
        AtomicBoolean first = new AtomicBoolean(true);
        assertThat(accepted(r -> {
                    r.errorHandler(
                            r.defaultErrorHandler().maximumRedeliveries(1).redeliveryDelay(0));
                    r.from("direct:in")
                            .process(exchange -> exchange.setException(first.getAndSet(false) ? boom : null));
                }))
                .isTrue();
    }

    @Test
    void soDoesOurOwnStepThatSucceedsOnRedelivery() throws Exception {
        mock("a").whenExchangeReceived(1, exchange -> exchange.setException(boom));
        assertThat(accepted(r -> {
                    r.errorHandler(
                            r.defaultErrorHandler().maximumRedeliveries(1).redeliveryDelay(0));
                    r.from("direct:in").to("xiheader:determine").to("xiheader:deliver");
                }))
                .isTrue();
    }

    @Test
    void aHandledFailureThatCutsTheRouteShortFailsThoughAnEarlierStepHasStored() throws Exception {
        assertThat(accepted(r -> {
                    r.onException(Exception.class).handled(true).to("mock:handled");
                    r.from("direct:in").to(QUEUE).throwException(boom).to("xiheader:queue:second");
                }))
                .isFalse();
    }

    @Test
    void soDoesOneInAPartOfALaterSplit() throws Exception {
        assertThat(accepted(r -> {
                    r.onException(Exception.class).handled(true);
                    r.from("direct:in").to(QUEUE).split(r.body()).throwException(boom);
                }))
                .isFalse();
    }

    @Test
    void soDoesOneThatEndsALoopThoughItsHandlerStoresThatRound() throws Exception {
        assertThat(accepted(r -> {
                    r.onException(Exception.class).handled(true).to("xiheader:queue:errors");
                    r.from("direct:in").loop(3).to(QUEUE).throwException(boom);
                }))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {QUEUE, "direct:store"})
    void soDoesACaughtFailureThatSkipsAStore(String skipped) throws Exception {
        assertThat(accepted(r -> {
                    r.from("direct:in")
                            .to(QUEUE)
                            .doTry()
                            .throwException(boom)
                            .to(skipped)
                            .doCatch(IOException.class)
                            .to("mock:x")
                            .end()
                            .to(QUEUE);
                    r.from("direct:store").to(QUEUE);
                }))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void howManyStepsTheCatchHasDoesNotMatter(int steps) throws Exception {
        assertThat(accepted(r -> {
                    TryDefinition block = r.from("direct:in")
                            .to(QUEUE)
                            .doTry()
                            .throwException(boom)
                            .to(QUEUE)
                            .doCatch(IOException.class);
                    IntStream.range(0, steps).forEach(step -> block.log("caught"));
                }))
                .isFalse();
    }

    @Test
    void soDoesAFailedPartThatAnAggregationStrategySwallows() throws Exception {
        assertThat(accepted(r -> r.from("direct:in")
                        .split(r.body().tokenize(","), (first, next) -> first == null ? next : first)
                        .filter(r.body().isEqualTo("b"))
                        .throwException(boom)
                        .end()
                        .to(QUEUE)))
                .isFalse();
    }

    @Test
    void anOptionalStepMayFailBeforeOrAfterTheStore() throws Exception {
        assertThat(accepted(r -> {
                    r.from("direct:in")
                            .doTry()
                            .to("direct:optional")
                            .doCatch(IOException.class)
                            .to("mock:x")
                            .end()
                            .doTry()
                            .to(QUEUE)
                            .doCatch(IOException.class)
                            .to("mock:y")
                            .end()
                            .doTry()
                            .to("direct:optional")
                            .doCatch(IOException.class)
                            .to("mock:z")
                            .end();
                    r.from("direct:optional").throwException(boom);
                }))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aHandlerThatStoresTheMessageItselfSavesIt(boolean caught) throws Exception {
        assertThat(accepted(r -> {
                    r.onException(Exception.class).handled(true).to("xiheader:queue:errors");
                    if (caught) {
                        r.from("direct:in")
                                .doTry()
                                .throwException(boom)
                                .to(QUEUE)
                                .doCatch(IOException.class)
                                .to("xiheader:queue:errors");
                    } else {
                        r.from("direct:in").throwException(boom).to(QUEUE);
                    }
                }))
                .isTrue();
    }

    @Test
    void theFailuresOfALongSplitAreNotAllKept() throws Exception {
        List<WeakReference<Object>> failures = new ArrayList<>();
        assertThat(accepted(r -> r.from("direct:in")
                        .split(r.constant(Collections.nCopies(2000, "part")))
                        .streaming()
                        .doTry()
                        .to("xiheader:deliver")
                        .doCatch(Exception.class)
                        .process(exchange ->
                                failures.add(new WeakReference<>(exchange.getProperty(Exchange.EXCEPTION_CAUGHT))))
                        .end()
                        .end()
                        .process(exchange -> eventually().until(() -> {
                            System.gc();
                            return failures.get(1500).get() == null;
                        }))
                        .to("mock:end")))
                .isFalse();
        received("end", 1);
    }

    @Test
    void aTapThatFailsDoesNotFailItsMainMessage() throws Exception {
        assertThat(accepted(r -> {
                    r.onException(Exception.class).handled(true).to("mock:tapped");
                    r.from("direct:in").wireTap("xiheader:deliver").process(exchange -> received("tapped", 1));
                }))
                .isTrue();
    }

    @Test
    void aTapThatStoresDoesNotSaveItsMainMessage() throws Exception {
        assertThat(accepted(r -> {
                    r.onException(Exception.class).continued(true);
                    r.from("direct:in")
                            .wireTap(QUEUE)
                            .process(exchange -> stored(Status.WAITING, 1))
                            .throwException(boom);
                }))
                .isFalse();
    }
}
