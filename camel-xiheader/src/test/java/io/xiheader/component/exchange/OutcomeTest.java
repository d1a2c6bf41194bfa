// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.component.XiHeaderConstants;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.camel.support.DefaultExchange;
import org.junit.jupiter.api.Test;

/** Whether a sender is acknowledged, under each of Camel's ways to handle a failure. */
class OutcomeTest extends EngineTestSupport {
    private static final String RULES = """
            receivers: [{service: A, endpoint: "mock:a"}]
            routing: [{name: all, match: {senderService: SHOP}, rules: [{to: [A]}]}]
            """;
    private final IOException boom = new IOException("boom");

    private boolean accepted(LambdaRouteBuilder routes) throws Exception {
        start(RULES, routes);
        try (Branch branch = new Branch(new DefaultExchange(context))) {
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
    void aFailureHandledAfterTheMessageWasStoredCannotLoseIt() throws Exception {
        assertThat(accepted(r -> {
                    r.onException(Exception.class).handled(true).to("mock:handled");
                    r.from("direct:in").to("xiheader:queue:main").throwException(boom);
                }))
                .isTrue();
    }
}
