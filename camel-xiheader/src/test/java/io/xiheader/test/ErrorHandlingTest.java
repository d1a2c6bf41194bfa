// SPDX-License-Identifier: Apache-2.0
package io.xiheader.test;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.delivery.DeliveryException;
import io.xiheader.component.exchange.XiException;
import io.xiheader.queue.Status;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.Processor;
import org.apache.camel.builder.RouteBuilder;
import org.junit.jupiter.api.Test;

/** The error handlers that docs/testing.md shows, and the one that it warns of. */
class ErrorHandlingTest extends EngineTestSupport {
    private static final String RULES = """
            receivers: [{service: CRM, endpoint: "mock:crm"}]
            routing: [{match: {}, rules: [{to: [CRM]}]}]
            """;

    private final AtomicInteger calls = new AtomicInteger();

    private static final class GivingUp extends RouteBuilder {
        @Override
        public void configure() {
            from("xiheader:queue:main")
                    .onException(DeliveryException.class)
                    .onWhen(simple("${header.CamelXiAttempt} >= 3 || ${exception.retryable} == false"))
                    .handled(true)
                    .to("direct:dead-letters")
                    .setHeader(XiHeaderConstants.ACCEPTED, constant(true))
                    .end()
                    .to("xiheader:deliver");
        }
    }

    private static final class Classifying extends RouteBuilder {
        @Override
        public void configure() {
            from("direct:book")
                    .onException(IllegalArgumentException.class)
                    .throwException(new XiException(XiException.Prospect.PERMANENT, "The order is invalid"))
                    .end()
                    .to("bean:orders");
        }
    }

    private static final class Redelivering extends RouteBuilder {
        @Override
        public void configure() {
            from("xiheader:queue:main")
                    .errorHandler(defaultErrorHandler().maximumRedeliveries(2).redeliveryDelay(50))
                    .to("xiheader:deliver");
        }
    }

    private void startWith(RouteBuilder delivery) throws Exception {
        mock("dead");
        context.addRoutes(delivery);
        start(RULES, routes -> {
            routes.from("direct:in").to("xiheader:determine", "xiheader:queue:main");
            routes.from("direct:dead-letters").to("mock:dead");
        });
    }

    private void receiverFails(int times, Exception failure) {
        mock("crm").whenAnyExchangeReceived(exchange -> {
            if (calls.incrementAndGet() <= times) {
                throw failure;
            }
        });
    }

    @Test
    void aPlainDeadLetterChannelGetsEveryFailedAttemptAndTheQueueGoesOn() throws Exception {
        receiverFails(3, new IOException());
        startWith(new RouteBuilder() {
            @Override
            public void configure() {
                errorHandler(deadLetterChannel("direct:dead-letters"));
                from("xiheader:queue:main").to("xiheader:deliver");
            }
        });
        send(from("SHOP", "Order"), "<a/>");

        stored(Status.DELIVERED, 1);
        assertThat(bodies("dead", 3)).containsOnly("<a/>");
        assertThat(calls).hasValue(4);
    }

    @Test
    void theThirdFailureGoesToTheDeadLettersOnce() throws Exception {
        receiverFails(99, new IOException());
        startWith(new GivingUp());
        send(from("SHOP", "Order"), "<a/>");

        stored(Status.DELIVERED, 1);
        assertThat(bodies("dead", 1)).containsExactly("<a/>");
        assertThat(calls).hasValue(3);
    }

    @Test
    void aPermanentFailureGoesThereAtOnce() throws Exception {
        receiverFails(99, new XiException(XiException.Prospect.PERMANENT, "No"));
        startWith(new GivingUp());
        send(from("SHOP", "Order"), "<a/>");

        stored(Status.DELIVERED, 1);
        received("dead", 1);
        assertThat(calls).hasValue(1);
    }

    @Test
    void theCopyStaysInTheQueueWhileTheDeadLettersAreDown() throws Exception {
        receiverFails(99, new IOException());
        mock("dead").whenExchangeReceived(1, exchange -> {
            throw new IOException();
        });
        startWith(new GivingUp());
        send(from("SHOP", "Order"), "<a/>");

        stored(Status.DELIVERED, 1);
        assertThat(received("dead", 2).get(1).getHeader(XiHeaderConstants.ATTEMPT))
                .isEqualTo(4);
    }

    @Test
    void redeliveriesHappenInsideOneAttemptAndUnderOneId() throws Exception {
        receiverFails(2, new IOException());
        startWith(new Redelivering());
        var order = from("SHOP", "Order");
        send(order, "<a/>");

        stored(Status.DELIVERED, 1);
        assertThat(received("crm", 3))
                .allSatisfy(call -> assertThat(call.getHeaders())
                        .containsEntry(XiHeaderConstants.ATTEMPT, 1)
                        .containsEntry(
                                XiHeaderConstants.MESSAGE_ID,
                                order.build().messageId().toString()));
    }

    @Test
    void aReceiversRouteCanCallAFailurePermanent() throws Exception {
        context.getRegistry().bind("orders", (Processor) exchange -> {
            calls.incrementAndGet();
            throw new IllegalArgumentException();
        });
        context.addRoutes(new Classifying());
        startQueued(RULES.replace("mock:crm", "direct:book"));
        send(from("SHOP", "Order"), "<a/>");

        assertThat(stored(Status.FAILED, 1).get(0).toString()).contains("The order is invalid");
        assertThat(calls).hasValue(1);
    }
}
