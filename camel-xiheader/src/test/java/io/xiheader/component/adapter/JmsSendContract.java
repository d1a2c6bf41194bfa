// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.adapter;

import static io.xiheader.component.XiHeaderConstants.CONVERSATION_ID;
import static io.xiheader.component.XiHeaderConstants.EXPIRES_AT;
import static io.xiheader.component.XiHeaderConstants.PRIORITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.DeliveryMode;
import jakarta.jms.Message;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePattern;
import org.apache.camel.builder.AdviceWith;
import org.apache.camel.builder.Builder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.jms.JmsComponent;
import org.apache.camel.component.jms.JmsConfiguration;
import org.apache.camel.component.jms.JmsEndpoint;
import org.apache.camel.component.mock.MockEndpoint;
import org.apache.camel.model.RouteDefinition;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** However a route sends a written message, the broker gets its priority, expiry and delivery mode. */
abstract class JmsSendContract extends BrokerTestSupport {
    private static final String WRITE = "xiheader:write?format=jms";

    private final long expiry = System.currentTimeMillis() + 3_600_000;
    private final Map<String, Object> urgent =
            Map.of(PRIORITY, "high", EXPIRES_AT, expiry, "JMSDeliveryMode", "NON_PERSISTENT");

    Stream<Named<BiConsumer<RouteDefinition, String>>> sends() {
        return Stream.of(
                way("to", (route, uri) -> route.to(uri)),
                way(
                        "to with a variable",
                        (route, uri) -> route.setVariable("v", Builder.body()).toV(uri, "v", null)),
                way("toD", (route, uri) -> route.toD("jms:queue:${header.queue}")),
                way("toD without a cache", (route, uri) -> route.toD("jms:queue:${header.queue}", -1)),
                way("wireTap", (route, uri) -> route.wireTap(uri)),
                way("recipientList", (route, uri) -> route.recipientList(Builder.constant(uri))),
                way("routingSlip", (route, uri) -> route.routingSlip(Builder.constant(uri))),
                way("multicast", (route, uri) -> route.multicast().to(uri, "log:other")),
                way(
                        "without Camel's headers",
                        (route, uri) -> route.removeHeaders("Camel*").toD(uri)),
                way("template", (route, uri) -> route.process(exchange -> template.send(uri, exchange))),
                way(
                        "template with a new exchange",
                        (route, uri) -> route.process(exchange -> template.sendBodyAndHeaders(
                                uri, "x", exchange.getMessage().getHeaders()))),
                way("endpoint made by hand", (route, uri) -> {
                    JmsComponent jms = context.getComponent("jms", JmsComponent.class);
                    route.to(new JmsEndpoint(
                            uri, jms, queue, false, jms.getConfiguration().copy()));
                }));
    }

    private static Named<BiConsumer<RouteDefinition, String>> way(
            String name, BiConsumer<RouteDefinition, String> send) {
        return Named.of(name, send);
    }

    private String uri() {
        return "jms:queue:" + queue;
    }

    private void assertUrgent(Message message) throws Exception {
        assertThat(message.getJMSPriority()).isEqualTo(7);
        assertThat(message.getJMSExpiration()).isBetween(expiry, expiry + 30_000);
        assertThat(message.getJMSDeliveryMode()).isEqualTo(DeliveryMode.NON_PERSISTENT);
    }

    @ParameterizedTest
    @MethodSource("sends")
    void writtenMessageKeepsItsValuesAndAnotherGoesAsBefore(BiConsumer<RouteDefinition, String> send) throws Exception {
        routes(r -> {
            send.accept(r.from("direct:out").setHeader("queue", r.constant(queue)), uri());
            r.from("direct:in").to(WRITE).to("direct:out");
        });
        Map<String, Object> theirs =
                Map.of("JMSPriority", 9, "JMSExpiration", expiry, "JMSDeliveryMode", 1, "JMSReplyTo", "answers");

        for (int round = 0; round < 2; round++) {
            send("x", urgent);
            assertUrgent(broker.receive(queue));

            template.sendBodyAndHeaders("direct:out", "x", theirs);
            Message other = broker.receive(queue);
            assertThat(other.getJMSPriority()).isEqualTo(4);
            assertThat(other.getJMSExpiration()).isZero();
            assertThat(other.getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
            assertThat(other.getJMSReplyTo()).isNull();
        }
    }

    @Test
    void mockSeesTheMessageAndTheBrokerItsValues() throws Exception {
        RouteBuilder.addRoutes(
                context, r -> r.from("direct:in").routeId("in").to(WRITE).to(uri()));
        AdviceWith.adviceWith(context, "in", route -> route.mockEndpoints("jms:*"));
        routes(r -> {});

        send("x", urgent);

        assertUrgent(broker.receive(queue));
        assertThat(context.getEndpoint("mock:" + uri(), MockEndpoint.class).getReceivedCounter())
                .isOne();
    }

    @Test
    void mockThatSkipsTheEndpointNeedsNoBroker() throws Exception {
        context.removeComponent("jms");
        context.addComponent("jms", new JmsComponent());
        RouteBuilder.addRoutes(
                context, r -> r.from("direct:in").routeId("in").to(WRITE).to(uri()));
        AdviceWith.adviceWith(context, "in", route -> route.mockEndpointsAndSkip("jms:*"));
        routes(r -> {});

        send("x", urgent);

        assertThat(context.getEndpoint("mock:" + uri(), MockEndpoint.class).getReceivedCounter())
                .isOne();
    }

    @Test
    void interceptorsAndTheUsersStrategyStillRun() throws Exception {
        context.getComponent("jms", JmsComponent.class)
                .setMessageCreatedStrategy((message, session, exchange, cause) -> collect(exchange));
        routes(r -> {
            r.interceptSendToEndpoint("jms:*").setHeader("seen", r.constant(true));
            r.from("direct:in").to(WRITE).to(uri());
        });

        send("x", urgent);

        assertUrgent(broker.receive(queue, "seen"));
        assertThat(next().getHeaders()).containsEntry("seen", true);
        assertThat(context.getEndpoint(uri(), JmsEndpoint.class).isPreserveMessageQos())
                .isFalse();
    }

    @Test
    void sendJoinsTheConsumersTransaction() throws Exception {
        routes(r -> r.from("jms:queue:in" + queue + "?transacted=true")
                .to("xiheader:read")
                .to(WRITE)
                .toD(uri())
                .filter(r.header("JMSRedelivered").isEqualTo(false))
                .markRollbackOnly()
                .end());

        broker.send(broker.session.createQueue("in" + queue), broker.text("x", Map.of()), 8, 0);

        assertThat(broker.receive(queue).getJMSPriority()).isEqualTo(8);
        context.stop();
        assertThat(broker.browse(queue)).isEmpty();
    }

    @Test
    void callsOfOneConversationGetCorrelationIdsOfTheirOwn() throws Exception {
        routes(r -> {
            r.from("direct:in").to(WRITE).toD(uri());
            r.from(uri()).process(this::collect).setBody(r.constant("42"));
        });

        for (int call = 0; call < 2; call++) {
            Exchange answered = template.send("direct:in", ExchangePattern.InOut, exchange -> {
                exchange.getMessage().setBody("x");
                exchange.getMessage().setHeaders(Map.of(CONVERSATION_ID, "talk", PRIORITY, "high"));
            });
            assertThat(answered.getMessage().getBody()).isEqualTo("42");
        }

        var first = next();
        assertThat(first.getHeader("JMSPriority")).isEqualTo(7);
        assertThat(first.getHeader("JMSCorrelationID")).isNotEqualTo(next().getHeader("JMSCorrelationID"));
    }

    @Test
    void producerThatHasSentBeforeTheFirstWriteFailsWithTheRemedy() throws Exception {
        routes(r -> r.from("direct:out").to(uri()));
        template.sendBody("direct:out", "early");
        broker.receive(queue);
        routes(r -> r.from("direct:in").to(WRITE).to("direct:out"));

        assertThatThrownBy(() -> send("x", urgent)).rootCause().hasMessageContaining("preserveMessageQos=true");
        assertThat(broker.browse(queue)).isEmpty();
        send("nothing to lose", Map.of());
        assertThat(broker.receive(queue).getJMSPriority()).isEqualTo(4);
    }

    @Test
    void configurationOfTheUsersOwnClassIsKeptAndTheRemedyWorks() throws Exception {
        context.removeComponent("jms");
        context.addComponent("jms", new JmsComponent(new JmsConfiguration(broker.factory) {}));
        routes(r -> {
            r.from("direct:in").to(WRITE).to(uri());
            r.from("direct:mended").to(WRITE).to(uri() + "?preserveMessageQos=true");
        });

        assertThatThrownBy(() -> send("x", urgent)).rootCause().hasMessageContaining("preserveMessageQos=true");
        template.sendBodyAndHeaders("direct:mended", "x", urgent);
        assertUrgent(broker.receive(queue));
        template.sendBody("direct:mended", "x");
        assertThat(broker.receive(queue).getJMSPriority()).isEqualTo(4);
    }
}
