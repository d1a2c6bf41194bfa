// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.component.http.HttpSteps;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.Status;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.RouteDefinition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A route can make several messages of one. None may pass for a repeat of another, and each repeat must for its own. */
class FurtherMessagesTest extends RepeatsTestSupport {
    private static final String RULES = """
            receivers: [{service: A, endpoint: "mock:a"}]
            routing: [{match: {interface: Order}, rules: [{to: A}]}]
            """;
    private static final String QUEUE = "xiheader:queue:main";

    private final XiHeader.Builder order = from("SHOP", "Order");
    private final MessageId id = order.build().messageId();

    @ParameterizedTest
    @EnumSource
    void queueStoresEachOnceHoweverOftenTheArrivalComes(Way way) throws Exception {
        start(RULES, routes -> {
            way.addTo(routes);
            routes.from("direct:out").to("xiheader:determine").to(QUEUE).to("mock:stored");
        });

        send(order, "order");
        received("stored", 2);
        send(order, "order");
        List<Object> repeats = received("stored", 4).stream()
                .map(message -> message.getHeader(XiHeaderConstants.DUPLICATE))
                .toList();

        assertThat(repeats).containsExactly(null, null, true, true);
        assertBothAreStored();
    }

    @ParameterizedTest
    @EnumSource
    void xiReceiverGetsEachUnderItsOwnId(Way way) throws Exception {
        start(RULES, routes -> {
            way.addTo(routes);
            routes.from("xiheader:server?port=0&anonymous=true").to(QUEUE);
        });
        String client =
                "xiheader:client:http://127.0.0.1:" + HttpSteps.port(context).orElseThrow() + "/sap/xi/engine";
        RouteBuilder.addRoutes(context, routes -> routes.from("direct:out").to(client));

        send(order, "order");

        assertThat(stored(Status.WAITING, 2).stream().map(this::body)).containsExactlyInAnyOrder("x", "y");
    }

    @ParameterizedTest
    @EnumSource
    void deliverGivesEachItsOwnId(Way way) throws Exception {
        start(RULES, routes -> {
            way.addTo(routes);
            routes.from("direct:out").to("xiheader:determine").to("xiheader:deliver");
        });

        send(order, "order");

        List<XiHeader> headers = received("a", 2).stream().map(XiHeaders::of).toList();
        assertThat(headers).extracting(XiHeader::messageId).doesNotHaveDuplicates();
        assertThat(headers).extracting(XiHeader::originalMessageId).containsOnly(id);
    }

    @Test
    void branchThatFailedIsStoredWhenTheSenderTriesAgainThoughAnotherHasTheId() throws Exception {
        start(RULES, routes -> {
            Way.MULTICAST.addTo(routes);
            routes.from("direct:out").process(failing(1)).to(QUEUE);
        });

        assertThat(send(order, "order").getException()).isNotNull();
        assertThat(stored(Status.WAITING, 1).get(0).header().messageId()).isEqualTo(id);
        assertThat(send(order, "order").getException()).isNull();

        assertBothAreStored();
    }

    @ParameterizedTest
    @EnumSource
    void messagesThatGoThroughDifferentQueuesAndMeetAgainAreBothStored(Way way) throws Exception {
        start(RULES, routes -> {
            way.addTo(routes);
            routes.from("direct:out").toD("xiheader:queue:${body}");
            List.of("x", "y")
                    .forEach(queue ->
                            routes.from("xiheader:queue:" + queue).to(QUEUE).to("mock:a"));
        });

        send(order, "order");

        assertThat(received("a", 2)).allMatch(message -> message.getHeader(XiHeaderConstants.DUPLICATE) == null);
    }

    @ParameterizedTest
    @EnumSource
    void equalMessagesOfOneRunAreAllStored(Way way) throws Exception {
        start(RULES, routes -> {
            way.addTo(routes);
            routes.from("direct:out").setBody(routes.constant("line")).to(QUEUE).to("mock:stored");
        });
        send(order, "order");
        received("stored", 2);
        send(order, "order");
        received("stored", 4);

        assertThat(all()).hasSize(2).allMatch(copy -> copy.status() == Status.WAITING);
    }

    @ParameterizedTest
    @EnumSource
    void retryWithNewTimestampsIsKeptAsConflicts(Way way) throws Exception {
        AtomicInteger clock = new AtomicInteger();
        start(RULES, routes -> {
            way.addTo(routes);
            routes.from("direct:out")
                    .setBody(exchange -> "at " + clock.incrementAndGet())
                    .to(QUEUE)
                    .to("mock:stored");
        });
        send(order, "order");
        received("stored", 2);
        send(order, "order");
        received("stored", 4);

        assertThat(stored(Status.WAITING, 2).stream().map(this::body)).containsExactlyInAnyOrder("at 1", "at 2");
        assertThat(stored(Status.CONFLICT, 2).stream().map(this::body)).containsExactlyInAnyOrder("at 3", "at 4");
    }

    @ParameterizedTest
    @EnumSource
    void writtenMessagesHaveIdsOfTheirOwn(Way way) throws Exception {
        start(RULES, routes -> {
            way.addTo(routes);
            routes.from("direct:out").to("xiheader:write?format=jms").to("mock:a");
        });
        send(order, "order");

        assertThat(received("a", 2))
                .extracting(message -> message.getHeader("XiMessageId"))
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"wireTap", "split"})
    void redeliveredStepBetweenTwoForksCostsNeither(String fork) throws Exception {
        start(RULES, routes -> {
            routes.errorHandler(
                    routes.defaultErrorHandler().maximumRedeliveries(1).redeliveryDelay(0));
            RouteDefinition in = routes.from("direct:in");
            if (fork.equals("split")) {
                in.split(routes.body())
                        .to("direct:x")
                        .end()
                        .process(failing(1))
                        .split(routes.body())
                        .to("direct:y");
            } else {
                in.wireTap("direct:x").process(failing(1)).wireTap("direct:y");
            }
            List.of("x", "y")
                    .forEach(body -> routes.from("direct:" + body)
                            .setBody(routes.constant(body))
                            .to(QUEUE)
                            .to("mock:stored"));
        });
        send(order, "order");
        received("stored", 2);
        send(order, "order");
        received("stored", 4);

        assertBothAreStored();
    }

    @Test
    void redeliveredBeanStoresNothingTwice() throws Exception {
        Processor flaky = failing(1);
        start(
                RULES,
                routes -> routes.from("direct:in")
                        .errorHandler(routes.defaultErrorHandler()
                                .maximumRedeliveries(1)
                                .redeliveryDelay(0))
                        .process(exchange -> {
                            template.sendBodyAndHeaders(
                                    QUEUE, "x", exchange.getMessage().getHeaders());
                            flaky.process(exchange);
                            template.sendBodyAndHeaders(
                                    QUEUE, "y", exchange.getMessage().getHeaders());
                        }));
        send(order, "order");

        assertBothAreStored();
    }

    @Test
    void mainMessageKeepsTheIdThoughATapIsQuicker() throws Exception {
        start(
                RULES,
                routes -> routes.from("direct:in")
                        .wireTap("xiheader:queue:audit")
                        .delay(100)
                        .to(QUEUE));
        send(order, "order");

        assertThat(stored(Status.WAITING, 2))
                .filteredOn(copy -> copy.header().messageId().equals(id))
                .extracting(MessageSummary::queue)
                .containsExactly("main");
    }

    @ParameterizedTest
    @ValueSource(strings = {"multicast", "wireTap", "seda"})
    void onlyMessageOfAnArrivalKeepsItsId(String fork) throws Exception {
        start(RULES, routes -> {
            switch (fork) {
                case "multicast" ->
                    routes.from("direct:in").multicast().parallelProcessing().to("log:a", QUEUE);
                case "wireTap" -> routes.from("direct:in").wireTap(QUEUE);
                default -> routes.from("direct:in").to("seda:a");
            }
            routes.from("seda:a").to(QUEUE);
            routes.from(QUEUE).setBody(routes.constant("mapped")).to("xiheader:queue:second");
            routes.from("xiheader:queue:second").to("xiheader:determine").to("xiheader:deliver");
        });
        send(order, "order");

        assertThat(XiHeaders.of(received("a", 1).get(0)).messageId()).isEqualTo(id);
    }

    @Test
    void messageThatTakesAnotherWayOnItsRetryIsARepeat() throws Exception {
        AtomicInteger runs = new AtomicInteger();
        start(
                RULES,
                routes -> routes.from("direct:in")
                        .recipientList()
                        .exchange(exchange -> runs.incrementAndGet() == 1 ? "log:a," + QUEUE : QUEUE));
        send(order, "order");
        send(order, "order");

        assertThat(all()).hasSize(1);
    }

    @Test
    void equalBranchThatFailedIsStoredByTheRetry() throws Exception {
        start(RULES, routes -> {
            routes.from("direct:in").multicast().to("direct:flaky", QUEUE);
            routes.from("direct:flaky").process(failing(1)).to(QUEUE);
        });
        for (int i = 0; i < 3; i++) {
            send(order, "line");
        }

        assertThat(all()).hasSize(2).allMatch(copy -> copy.status() == Status.WAITING);
    }

    @Test
    void withoutAStoreBranchesNeverSwapTheirIds() throws Exception {
        start(RULES, routes -> {
            Way.MULTICAST.addTo(routes);
            routes.from("direct:out")
                    .process(failing(1))
                    .to("xiheader:determine")
                    .to("xiheader:deliver");
        });
        send(order, "order");
        send(order, "order");

        assertThat(bodies("a", 3)).containsExactly("y", "x", "y");
        List<MessageId> ids = ids(received("a", 3));
        assertThat(ids.get(0)).isEqualTo(ids.get(2)).isNotEqualTo(ids.get(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"xiheader:queue:second", "direct:deliver", "direct:client"})
    void rowThatMovesUpInTheRetryOfASplitIsKeptAndCanBeRestarted(String target) throws Exception {
        List<String> rows = new CopyOnWriteArrayList<>(List.of("x", "y"));
        Processor flaky = failing(1);
        start(RULES, routes -> {
            routes.from("direct:in").to(QUEUE);
            routes.from(QUEUE)
                    .setBody(exchange -> List.copyOf(rows))
                    .split(routes.body())
                    .stopOnException()
                    .to(target)
                    .process(exchange -> rows.remove(exchange.getMessage().getBody(String.class)))
                    .process(flaky);
            routes.from("xiheader:queue:second").to("direct:deliver");
            routes.from("direct:deliver").to("xiheader:determine").to("xiheader:deliver");
            routes.from("xiheader:server?port=0&anonymous=true").to("mock:a");
        });
        String client =
                "xiheader:client:http://127.0.0.1:" + HttpSteps.port(context).orElseThrow() + "/sap/xi/engine";
        RouteBuilder.addRoutes(context, routes -> routes.from("direct:client").to(client));
        send(order, "order");

        assertThat(body(stored(Status.CONFLICT, 1).get(0))).isEqualTo("y");
        operator().restart(MessageFilter.builder().statuses(Status.CONFLICT).build(), "test");
        assertThat(bodies("a", 2)).containsExactlyInAnyOrder("x", "y");
        assertThat(ids(received("a", 2))).doesNotHaveDuplicates();
    }

    @Test
    void messageThatMovesUpBecauseTheRetrySkipsAStepIsKept() throws Exception {
        start(RULES, routes -> {
            routes.from("direct:in").to("xiheader:determine").to(QUEUE);
            routes.from(QUEUE)
                    .filter(routes.header(XiHeaderConstants.ATTEMPT).isEqualTo(1))
                    .setBody(routes.constant("x"))
                    .to("xiheader:deliver")
                    .end()
                    .setBody(routes.constant("y"))
                    .to("xiheader:deliver");
        });
        mock("a").whenExchangeReceived(2, failing(1));
        send(order, "order");

        assertThat(body(stored(Status.CONFLICT, 1).get(0))).isEqualTo("y");
        assertThat(ids(received("a", 2))).doesNotHaveDuplicates();
    }

    @Test
    void branchesBehindAQueueKeepTheirIdsWhicheverGetsThereFirst() throws Exception {
        start(RULES, routes -> {
            routes.from("direct:in").to(QUEUE);
            routes.from(QUEUE).multicast().to("direct:x", "direct:y");
            routes.from("direct:x")
                    .process(failing(1))
                    .setBody(routes.constant("x"))
                    .to("direct:out");
            routes.from("direct:y").setBody(routes.constant("y")).to("direct:out");
            routes.from("direct:out").to("xiheader:determine").to("xiheader:deliver");
        });

        send(order, "order");

        assertThat(bodies("a", 3)).containsExactly("y", "x", "y");
        List<MessageId> ids = received("a", 3).stream()
                .map(message -> XiHeaders.of(message).messageId())
                .toList();
        assertThat(ids.get(0)).isEqualTo(id).isEqualTo(ids.get(2)).isNotEqualTo(ids.get(1));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void reportOfAnErrorHandlerIsNotTheMessage(boolean caught) throws Exception {
        start(RULES, routes -> {
            routes.onException(IOException.class)
                    .handled(true)
                    .useOriginalMessage()
                    .to("direct:x");
            routes.from("direct:in").to("xiheader:queue:first");
            RouteDefinition consumer = routes.from("xiheader:queue:first");
            if (caught) {
                consumer.doTry()
                        .process(failing(1))
                        .to("direct:y")
                        .doCatch(IOException.class)
                        .to("direct:x");
            } else {
                consumer.process(failing(1)).to("direct:y");
            }
            List.of("x", "y")
                    .forEach(body -> routes.from("direct:" + body)
                            .setBody(routes.constant(body))
                            .to(QUEUE));
        });

        send(order, "order");

        stored(Status.DELIVERED, 1);
        assertThat(stored(Status.WAITING, 2).stream().map(this::body)).containsExactly("y", "x");
    }

    @Test
    void messageThatAnErrorHandlerStoresUnchangedIsTheMessage() throws Exception {
        start(RULES, routes -> {
            routes.onException(IOException.class).handled(true).to(QUEUE);
            routes.from("direct:in").process(failing(1)).to(QUEUE);
        });

        send(order, "order");
        send(order, "order");

        assertThat(all()).hasSize(1);
    }

    @Test
    void branchWhoseFailureWasHandledIsTriedAgainThoughAnotherIsStored() throws Exception {
        start(RULES, routes -> {
            routes.onException(IOException.class).handled(true);
            routes.from("direct:in").to("xiheader:queue:first");
            routes.from("xiheader:queue:first").multicast().to("direct:x", "direct:y");
            routes.from("direct:x")
                    .process(failing(1))
                    .setBody(routes.constant("x"))
                    .to(QUEUE);
            routes.from("direct:y").setBody(routes.constant("y")).to(QUEUE);
        });

        send(order, "order");

        stored(Status.DELIVERED, 1);
        assertThat(stored(Status.WAITING, 2).stream().map(this::body)).containsExactly("x", "y");
    }

    @Test
    void branchThatTheRulesRefuseIsNoRepeatOfTheOneThatIsStored() throws Exception {
        start(RULES, routes -> {
            routes.from("direct:in").multicast().to("direct:out", "direct:unknown");
            routes.from("direct:unknown")
                    .setHeader(XiHeaderConstants.INTERFACE, routes.constant("Unknown"))
                    .to("direct:out");
            routes.from("direct:out").to("xiheader:determine").to(QUEUE);
        });

        assertThat(send(order, "order").getException()).hasMessageContaining("Unknown");
    }

    @Test
    void branchesToDifferentPlacesShareNoIdSinceTheyMayMeetAtOneReceiver() throws Exception {
        start(RULES, routes -> {
            routes.from("direct:in").multicast().to("xiheader:queue:other", QUEUE, "direct:deliver");
            routes.from("xiheader:queue:other").to("direct:deliver");
            routes.from(QUEUE).to("direct:deliver");
            routes.from("direct:deliver").to("xiheader:determine").to("xiheader:deliver");
        });
        send(order, "order");

        assertThat(ids(received("a", 3))).doesNotHaveDuplicates().contains(id);
    }

    @Test
    void messageCanReturnToAQueueThatItHasLeft() throws Exception {
        start(RULES, routes -> {
            routes.from("direct:in").to(QUEUE);
            routes.from(QUEUE).to("xiheader:queue:second");
            routes.from("xiheader:queue:second")
                    .setBody(routes.simple("${body}+"))
                    .choice()
                    .when(routes.body().isEqualTo("order+++"))
                    .to("mock:a")
                    .otherwise()
                    .to(QUEUE);
        });

        send(order, "order");

        assertThat(XiHeaders.of(received("a", 1).get(0)).originalMessageId()).isEqualTo(id);
    }

    @ParameterizedTest
    @EnumSource(
            names = {
                "IN_A_ROW",
                "MULTICAST",
                "LOOP",
                "COPYING_LOOP",
                "TWO_SPLITS",
                "NEW_EXCHANGES_OF_A_BEAN",
                "COPIES_OF_A_BEAN"
            })
    void redeliveryOfAWholeRouteStoresNothingTwice(Way way) throws Exception {
        start(RULES, routes -> {
            routes.errorHandler(routes.noErrorHandler());
            way.addTo(routes);
            routes.from("direct:out").to(QUEUE);
            routes.from("direct:whole").to("direct:in").process(failing(1));
            routes.from("direct:outer")
                    .errorHandler(
                            routes.defaultErrorHandler().maximumRedeliveries(1).redeliveryDelay(0))
                    .to("direct:whole");
        });

        template.sendBodyAndHeader("direct:outer", "order", XiHeaderConstants.MESSAGE_ID, id.toString());

        assertBothAreStored();
    }

    @Test
    void exchangeThatIsSentAgainAfterItsEndIsARepeat() throws Exception {
        start(RULES, routes -> routes.from("direct:in").to(QUEUE));

        Exchange sent = send(order, "order");
        template.send("direct:in", sent);
        template.send("direct:in", sent.copy());
        template.sendBodyAndHeaders("direct:in", "order", sent.getMessage().getHeaders());

        assertThat(all()).hasSize(1);
    }

    @Test
    void deliveryThatIsTriedAgainByHandKeepsItsId() throws Exception {
        start(
                RULES,
                routes -> routes.from("direct:in")
                        .to("xiheader:determine")
                        .doTry()
                        .multicast()
                        .to("xiheader:deliver")
                        .endDoTry()
                        .doCatch(Exception.class)
                        .to("xiheader:deliver"));
        mock("a").whenAnyExchangeReceived(failing(1));

        send(order, "order");

        assertThat(received("a", 2))
                .allMatch(message -> XiHeaders.of(message).messageId().equals(id));
    }

    @Test
    void idsThatTheRouteGivesAreRepeatsAtAnyPosition() throws Exception {
        start(
                RULES,
                routes -> routes.from("direct:in")
                        .split(routes.body().tokenize(","))
                        .process(exchange -> exchange.getMessage()
                                .setHeader(
                                        XiHeaderConstants.MESSAGE_ID,
                                        MessageId.derivedFrom(
                                                exchange.getMessage().getBody(String.class))))
                        .to(QUEUE));

        send(order, "x,y");
        send(from("SHOP", "Order"), "y,x");

        assertThat(all()).hasSize(2);
    }

    @Test
    void partsThatAreReadAfterTheSplitDoNotShareTheIdOfTheirJmsMessage() throws Exception {
        start(
                RULES,
                routes -> routes.from("direct:in")
                        .split(routes.body().tokenize(","))
                        .to("xiheader:read")
                        .to(QUEUE));

        for (int i = 0; i < 2; i++) {
            template.sendBodyAndHeaders("direct:in", "a,b", Map.of("JMSMessageID", "ID:1"));
            template.sendBodyAndHeaders("direct:in", "c,d", Map.of("JMSMessageID", "ID:2" + i, "XiMessageId", "" + id));
        }

        assertThat(all().stream().map(this::body)).containsExactlyInAnyOrder("a", "b", "c", "d");
    }

    @Test
    void derivedIdsNeverChange() throws Exception {
        start(
                RULES,
                routes -> routes.from("direct:in")
                        .to(QUEUE)
                        .to(QUEUE)
                        .split(routes.body())
                        .to(QUEUE));

        send(order, "order");

        assertThat(all())
                .extracting(copy -> copy.header().messageId())
                .containsExactly(
                        MessageId.derivedFrom("part", id.normalized(), "/0"),
                        MessageId.derivedFrom(id.normalized(), "SHOP", "place\n#1\nmain"),
                        id);
    }

    private void assertBothAreStored() {
        List<MessageSummary> copies = all();
        assertThat(copies.stream().map(this::body)).containsExactlyInAnyOrder("x", "y");
        assertThat(copies).extracting(copy -> copy.header().messageId()).doesNotHaveDuplicates();
        assertThat(copies).extracting(copy -> copy.header().originalMessageId()).containsOnly(id);
    }
}
