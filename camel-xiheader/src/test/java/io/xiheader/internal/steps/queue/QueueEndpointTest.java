// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.QueueOperator;
import io.xiheader.queue.Status;
import io.xiheader.routing.RoutingException;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.builder.RouteBuilder;
import org.junit.jupiter.api.Test;

class QueueEndpointTest extends EngineTestSupport {
    static final String RULES = """
            receivers:
              - {service: A, endpoint: "mock:a"}
              - {service: LATE, endpoint: "mock:late"}
            routing:
              - {name: all, match: {interface: "*Order"}, rules: [{to: [A]}]}
            priorities:
              - {name: rush, priority: high, match: {interface: RushOrder}}
            """;

    private static void intakeOnly(RouteBuilder routes) {
        routes.from("direct:in").to("xiheader:determine").to("xiheader:queue:main");
    }

    @Test
    void whatWaitedIsDeliveredAfterARestartUrgentFirstAndEqualsInOrder() throws Exception {
        start(RULES, QueueEndpointTest::intakeOnly);
        send(from("SHOP", "Order"), "1");
        send(from("SHOP", "Order"), "2");
        send(from("SHOP", "RushOrder"), "rush");
        send(from("SHOP", "Order"), "3");
        context.stop();

        newContext();
        component.getQueue().setWorkers(1);
        startQueued(RULES);

        assertThat(bodies("a", 4)).containsExactly("rush", "1", "2", "3");
    }

    @Test
    void theComponentStartsAgainAfterAStop() throws Exception {
        startQueued(RULES);
        context.getRouteController().stopAllRoutes();
        component.stop();
        component.start();
        context.getRouteController().startAllRoutes();

        assertThat(send(from("SHOP", "Order"), "x").getException()).isNull();

        assertThat(bodies("a", 1)).containsExactly("x");
    }

    @Test
    void aRepeatIsAcceptedAndNotStoredButAnotherSendersMessageIs() throws Exception {
        start(RULES, QueueEndpointTest::intakeOnly);
        MessageId id = MessageId.parse("0a1b2c3d-0000-1000-8000-00000000abcd");

        send(from("SHOP", "Order").messageId(id), "x");
        Exchange repeat =
                send(from("SHOP", "Order").messageId(MessageId.parse("0A1B2C3D00001000800000000000ABCD")), "x");
        send(from("OTHER", "Order").messageId(id), "x");

        assertThat(repeat.getException()).isNull();
        assertThat(repeat.getMessage().getHeader(XiHeaderConstants.DUPLICATE)).isEqualTo(true);
        assertThat(stored(Status.WAITING, 2))
                .extracting(m -> m.header().sender().service())
                .containsExactly("OTHER", "SHOP");
    }

    @Test
    void aRepeatIsRecognisedWhenTheRulesNowRefuseIt() throws Exception {
        startQueued(RULES);
        XiHeader.Builder order = from("SHOP", "Order");
        send(order, "x");
        stored(Status.DELIVERED, 1);
        changeRules(RULES.replace("*Order", "Invoice"));

        assertThat(send(order, "x").getException()).isNull();
        assertThat(send(from("SHOP", "Order"), "x").getException()).hasCauseInstanceOf(RoutingException.class);
    }

    @Test
    void aRefusalBehindTheQueueStopsTheRouteAndKeepsTheMessage() throws Exception {
        start(RULES, routes -> {
            routes.from("direct:in").to("xiheader:queue:main");
            routes.from("xiheader:queue:main").to("xiheader:determine").to("mock:late");
        });

        send(from("SHOP", "Invoice"), "x");

        assertThat(stored(Status.FAILED, 1).get(0).error()).contains("Invoice");
        assertThat(mock("late").getReceivedExchanges()).isEmpty();
    }

    @Test
    void thePartsOfASplitAreNoRepeatsOfEachOtherButARepeatOfTheWholeIs() throws Exception {
        start(
                RULES,
                routes -> routes.from("direct:in")
                        .split(routes.body().tokenize(";"))
                        .split(routes.body().tokenize(","))
                        .to("xiheader:determine")
                        .to("xiheader:queue:main"));
        XiHeader.Builder batch = from("SHOP", "Order");

        send(batch, "a,b;c,d");
        send(batch, "a,b;c,d");

        assertThat(stored(Status.WAITING, 4))
                .allMatch(part ->
                        part.header().originalMessageId().equals(batch.build().messageId()));
    }

    @Test
    void twoCopiesThatMoveOnToASecondQueueBothArrive() throws Exception {
        start(RULES.replace("[A]", "[A, LATE]"), routes -> {
            intakeOnly(routes);
            routes.from("xiheader:queue:main").to("xiheader:queue:second");
            routes.from("xiheader:queue:second").to("xiheader:deliver");
        });

        send(from("SHOP", "Order"), "x");

        assertThat(bodies("a", 1)).isEqualTo(bodies("late", 1));
    }

    @Test
    void aMessageWithoutXiHeadersComesBackAsItWentIn() throws Exception {
        start("", routes -> {
            routes.from("direct:in").to("xiheader:queue:main");
            routes.from("xiheader:queue:main").to("mock:out");
        });
        Map<String, Object> headers = Map.of("price", new BigDecimal("1.10"), "count", 3L, "tags", List.of("a", "b"));

        template.sendBodyAndHeaders("direct:in", "Grüße 🙂", headers);

        Message out = received("out", 1).get(0);
        assertThat(out.getBody()).isEqualTo("Grüße 🙂");
        assertThat(out.getHeaders())
                .containsAllEntriesOf(headers)
                .containsEntry(XiHeaderConstants.QUALITY_OF_SERVICE, "ExactlyOnce");
    }

    @Test
    void whatCannotBeStoredFaithfullyIsRefusedByName() throws Exception {
        start("", routes -> {
            routes.from("direct:in").to("xiheader:queue:main");
            routes.from("direct:login")
                    .setHeader("Authorization", routes.constant("Bearer x"))
                    .to("direct:in");
        });

        assertThatThrownBy(() -> template.sendBody("direct:in", Map.of("a", 1)))
                .rootCause()
                .hasMessageContaining("marshal it");
        assertThatThrownBy(() -> template.sendBodyAndHeader("direct:in", "x", "thing", new Object()))
                .rootCause()
                .hasMessageContaining("The header thing");
        assertThatThrownBy(() -> template.sendBody("direct:in", "half a pair \uD83D"))
                .cause()
                .hasMessageContaining("UTF-8");
        assertThatThrownBy(() -> template.sendBody("direct:login", "x"))
                .rootCause()
                .hasMessageContaining("set it after the queue");
        assertThat(operator().list(MessageFilter.ALL, 10)).isEmpty();
    }

    @Test
    void theSendersCredentialsAreNotStored() throws Exception {
        start("", routes -> routes.from("direct:in").to("xiheader:queue:main"));

        template.sendBodyAndHeaders(
                "direct:in",
                "x",
                Map.of("Authorization", "Basic abc", "Cookie", "a=b", XiHeaderConstants.ACCEPTED, true));

        assertThat(operator()
                        .show(stored(Status.WAITING, 1).get(0).number())
                        .orElseThrow()
                        .copy()
                        .values()
                        .keySet())
                .containsExactly("CamelXiTextCharset");
    }

    @Test
    void aCopyWhoseReceiverIsGoneIsKeptAndMendingTheRulesDeliversIt() throws Exception {
        startQueued(RULES);
        operator().pause("A", "test");
        send(from("SHOP", "Order"), "x");
        changeRules("receivers: [{service: B, endpoint: \"mock:b\"}]");
        operator().resume("A", "test");
        assertThat(stored(Status.RETRYING, 1).get(0).error()).contains("Delivery to A failed");

        changeRules(RULES.replace("mock:a", "mock:moved"));

        assertThat(bodies("moved", 1)).containsExactly("x");
    }

    @Test
    void aFailureThatTheErrorHandlerSwallowsDoesNotCompleteTheCopy() throws Exception {
        mock("a").whenExchangeReceived(1, exchange -> exchange.setException(new IOException("down")));
        start(RULES, routes -> {
            routes.errorHandler(routes.deadLetterChannel("mock:dead"));
            queued(routes);
        });

        send(from("SHOP", "Order"), "x");

        assertThat(stored(Status.DELIVERED, 1).get(0).attempts()).isEqualTo(2);
    }

    @Test
    void aPermanentFailureIsKeptAtOnceAndCanBeRestarted() throws Exception {
        startQueued(RULES);
        mock("a")
                .whenExchangeReceived(
                        1, exchange -> exchange.setException(new XiException(XiException.Prospect.PERMANENT, "never")));
        send(from("SHOP", "Order"), "x");
        assertThat(stored(Status.FAILED, 1).get(0).attempts()).isEqualTo(1);

        operator().restart(MessageFilter.ALL, "test");

        assertThat(stored(Status.DELIVERED, 1).get(0).attempts()).isPositive();
    }

    @Test
    void anExpiredMessageGoesToItsExceptionQueueOrIsKept() throws Exception {
        startQueued(RULES);

        for (String exceptionQueue : List.of("LATE", "mock:late")) {
            template.sendBodyAndHeaders(
                    "direct:in",
                    exceptionQueue,
                    Map.of(
                            XiHeaderConstants.INTERFACE,
                            "Order",
                            XiHeaderConstants.EXPIRES_AT,
                            1L,
                            XiHeaderConstants.EXCEPTION_QUEUE,
                            exceptionQueue));
        }

        assertThat(stored(Status.EXPIRED, 1).get(0).receiver()).isEqualTo("A");
        assertThat(bodies("late", 1)).containsExactly("LATE");
        assertThat(mock("a").getReceivedExchanges()).isEmpty();
    }

    @Test
    void anExpiredMessageIsDeliveredAfterARestart() throws Exception {
        startQueued(RULES);
        template.sendBodyAndHeaders(
                "direct:in", "late", Map.of(XiHeaderConstants.INTERFACE, "Order", XiHeaderConstants.EXPIRES_AT, 1L));
        stored(Status.EXPIRED, 1);

        operator().restart(MessageFilter.ALL, "ann");

        assertThat(bodies("a", 1)).containsExactly("late");
        assertThat(received("a", 1).get(0).getHeader(XiHeaderConstants.EXPIRES_AT))
                .isNull();
    }

    @Test
    void aDelayedMessageWaitsWhileOthersGo() throws Exception {
        startQueued(RULES);

        template.sendBodyAndHeaders(
                "direct:in", "later", Map.of(XiHeaderConstants.INTERFACE, "Order", XiHeaderConstants.DELAY, "3600000"));
        send(from("SHOP", "Order"), "now");

        assertThat(bodies("a", 1)).containsExactly("now");
        assertThat(stored(Status.DELAYED, 1).get(0).nextAttempt())
                .isAfter(Instant.now().plusSeconds(3000));
    }

    @Test
    void aFullBacklogRefusesWithAnErrorWorthRetrying() throws Exception {
        start(RULES.replace("\"mock:a\"", "\"mock:a\", maxBacklog: 1"), QueueEndpointTest::intakeOnly);
        send(from("SHOP", "Order"), "1");

        XiException refusal = send(from("SHOP", "Order"), "2").getException(XiException.class);

        assertThat(refusal.isRetryable()).isTrue();
        assertThat(refusal).hasMessageContaining("A");
    }

    @Test
    void aGracefulStopFinishesTheDeliveryUnderWay() throws Exception {
        startQueued(RULES);
        CountDownLatch begun = new CountDownLatch(1);
        mock("a").whenAnyExchangeReceived(exchange -> {
            begun.countDown();
            eventually().until(context::isStopping);
        });
        send(from("SHOP", "Order"), "x");
        begun.await();

        context.stop();

        try (QueueOperator stopped = QueueOperator.open(folder.resolve("data"))) {
            assertThat(stopped.list(MessageFilter.ALL, 10))
                    .extracting(MessageSummary::status)
                    .containsExactly(Status.DELIVERED);
        }
    }

    @Test
    void whoOnlyRoutesStartsNoDatabase() throws Exception {
        startDirect(RULES);

        send(from("SHOP", "Order"), "x");

        assertThat(bodies("a", 1)).containsExactly("x");
        assertThat(folder.resolve("data")).doesNotExist();
    }
}
