// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.adapter;

import static io.xiheader.component.XiHeaderConstants.INTERFACE;
import static io.xiheader.component.XiHeaderConstants.JMS_PRIORITY;
import static io.xiheader.component.XiHeaderConstants.SENDER_PARTY;
import static io.xiheader.component.XiHeaderConstants.SENDER_SERVICE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.header.InterfaceName;
import io.xiheader.routing.Sender;
import jakarta.jms.Connection;
import jakarta.jms.Message;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.Processor;
import org.apache.camel.component.jms.JmsComponent;
import org.junit.jupiter.api.Test;
import org.springframework.jms.connection.CachingConnectionFactory;

/** How a sender's JMS endpoint is consumed. */
abstract class SourceContract extends BrokerTestSupport {
    private void consume(String endpoint, Processor accept) throws Exception {
        Sender sender = Sender.of("LEGACY")
                .withSource(endpoint, new InterfaceName("Stock_Out", ""), "")
                .withAdapter("-P 3");
        context.addRoutes(new SourceRoutes(List.of(Sender.of("SHOP"), sender), "direct:accept"));
        routes(r -> r.from("direct:accept").errorHandler(r.noErrorHandler()).process(accept));
    }

    @Test
    void sourceSpeaksOnlyAsItsSenderAndNeverReplies() throws Exception {
        Message claim = broker.text(
                "<Header><Sender>BANK</Sender></Header>x", Map.of("XiSenderParty", "ACME", "XiInterface", "Pay_Out"));
        claim.setJMSReplyTo(broker.session.createQueue("reply" + queue));
        broker.send(broker.session.createQueue(queue), claim, 4, 0);
        consume("jms:queue:" + queue, this::collect);

        assertThat(next().getHeaders())
                .containsEntry(SENDER_SERVICE, "LEGACY")
                .containsEntry(INTERFACE, "Stock_Out")
                .containsEntry(JMS_PRIORITY, 2)
                .doesNotContainKey(SENDER_PARTY);
        context.stop();
        assertThat(broker.browse("reply" + queue)).isEmpty();
        assertThat(broker.browse(queue)).isEmpty();
    }

    @Test
    void refusalThatMayPassOutlastsTheBrokersPatienceAndKeepsTheOrder() throws Exception {
        broker.send(queue, "first", Map.of());
        broker.send(queue, "second", Map.of());
        AtomicInteger attempts = new AtomicInteger();
        consume("jms:queue:" + queue, exchange -> {
            if (attempts.incrementAndGet() <= 3) {
                throw new XiException(Prospect.RETRY, "The store is full");
            }
            collect(exchange);
        });

        assertThat(List.of(next().getBody(), next().getBody())).containsExactly("first", "second");
    }

    @Test
    void stopGivesAWaitingMessageBackToTheBroker() throws Exception {
        broker.send(queue, "waiting", Map.of());
        consume("jms:queue:" + queue, exchange -> {
            collect(exchange);
            throw new XiException(Prospect.RETRY, "The store is full");
        });
        assertThat(next().getBody()).isEqualTo("waiting");

        context.stop();

        assertThat(((TextMessage) broker.receive(queue)).getText()).isEqualTo("waiting");
    }

    @Test
    void unreadableMessageEndsInTheDeadLetterQueueAndHoldsUpNoOther() throws Exception {
        broker.send(queue, "bad", Map.of("XiMessageId", "no GUID"));
        broker.send(queue, "good", Map.of());
        consume("jms:queue:" + queue, this::collect);

        assertThat(next().getBody()).isEqualTo("good");
        assertThat(((TextMessage) broker.receive(broker.deadLetters)).getText()).isEqualTo("bad");
    }

    @Test
    void aHeaderPastItsLimitEndsInTheDeadLetterQueue() throws Exception {
        broker.send(queue, "long", Map.of("XiConversationId", "c".repeat(1025)));
        broker.send(queue, "good", Map.of());
        consume("jms:queue:" + queue, this::collect);

        assertThat(next().getBody()).isEqualTo("good");
        assertThat(((TextMessage) broker.receive(broker.deadLetters)).getText()).isEqualTo("long");
    }

    @Test
    void topicIsSubscribedDurablyUnderTheDefaultNameWithItsSelector() throws Exception {
        consume("jms:topic:" + queue + "?clientId=" + queue + "&selector=kind='order'", this::collect);
        await().until(() -> {
            publish("probe", "order");
            return !arrived.isEmpty();
        });
        context.stop();
        publish("unwanted", "stock");
        publish("while away", "order");

        try (Connection connection = broker.factory.createConnection()) {
            connection.setClientID(queue);
            connection.start();
            Session session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
            var subscriber = session.createDurableSubscriber(
                    session.createTopic(queue), "durableSubscription" + queue, "kind='order'", false);
            String text;
            do {
                text = ((TextMessage) subscriber.receive(20_000)).getText();
            } while (text.equals("probe"));
            assertThat(text).isEqualTo("while away");
        }
    }

    @Test
    void plainTopicUriMissesNothingBetweenTwoRuns() throws Exception {
        consume("jms:topic:" + queue, this::collect);
        await().until(() -> {
            publish("probe", "order");
            return !arrived.isEmpty();
        });
        context.stop();
        publish("while away", "order");

        newContext();
        consume("jms:topic:" + queue, this::collect);

        await().until(() -> arrived.stream().anyMatch(message -> "while away".equals(message.getBody())));
    }

    @Test
    void topicIsSubscribedThroughACachingConnectionFactory() throws Exception {
        context.getComponent("jms", JmsComponent.class)
                .setConnectionFactory(new CachingConnectionFactory(broker.factory));
        consume("jms:topic:" + queue, this::collect);

        await().until(() -> {
            publish("probe", "order");
            return !arrived.isEmpty();
        });
    }

    private void publish(String body, String kind) throws Exception {
        broker.send(broker.session.createTopic(queue), broker.text(body, Map.of("kind", kind)), 4, 0);
    }
}
