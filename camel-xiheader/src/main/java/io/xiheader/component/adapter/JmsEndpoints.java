// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.adapter;

import io.xiheader.component.exchange.Uris;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.component.jms.JmsConfiguration;
import org.apache.camel.component.jms.JmsConstants;
import org.apache.camel.component.jms.JmsEndpoint;
import org.apache.camel.component.jms.JmsMessageHelper;
import org.apache.camel.component.jms.MessageCreatedStrategy;
import org.springframework.jms.connection.SingleConnectionFactory;

/**
 * Makes private twins of a user's camel-jms endpoint, with the options that we need. Camel shares an endpoint among all
 * routes that name it, so the user's own is never changed.
 */
final class JmsEndpoints {
    private JmsEndpoints() {}

    /** A twin that gives the broker each message's own priority, expiry and persistence, or else the endpoint's. */
    static Endpoint forSending(Endpoint endpoint) {
        JmsEndpoint twin = twin((JmsEndpoint) endpoint, "send");
        JmsConfiguration options = twin.getConfiguration();
        if (options.getDeliveryDelay() > 0) {
            throw new XiException(
                    Prospect.PERMANENT,
                    "camel-jms cannot combine its option deliveryDelay with a message's own priority;"
                            + " use the header CamelXiDelay or the adapter command -D");
        }
        MessageCreatedStrategy users = options.getMessageCreatedStrategy();
        options.setPreserveMessageQos(true);
        options.setMessageCreatedStrategy((message, session, exchange, cause) -> {
            try {
                complete(message, exchange, options);
            } catch (JMSException e) {
                throw new RuntimeCamelException(e);
            }
            if (users != null) {
                users.onMessageCreated(message, session, exchange, cause);
            }
        });
        twin.start(); // replies are consumed only for an endpoint that runs
        return twin;
    }

    /** Leaves it to camel-jms to make a request's correlation id, unless the route has chosen one. */
    static void beforeSending(Exchange exchange) {
        if (exchange.getPattern().isOutCapable() && JmsHeaders.isDefault(exchange, JmsHeaders.CORRELATION_ID)) {
            exchange.getMessage().removeHeader(JmsHeaders.CORRELATION_ID);
        }
    }

    /** A twin that acknowledges a message only when its route has ended well, and never replies. */
    static Endpoint forConsuming(Endpoint endpoint, String sender) {
        JmsEndpoint twin = twin((JmsEndpoint) endpoint, "source");
        JmsConfiguration options = twin.getConfiguration();
        options.setTransacted(true);
        options.setLazyCreateTransactionManager(false); // the session's own transaction will do
        options.setAsyncConsumer(false);
        options.setDisableReplyTo(true);
        options.setTransferException(false);
        // A shared connection, which is Spring Boot's default, takes no client id.
        if (options.getOrCreateListenerConnectionFactory() instanceof SingleConnectionFactory shared
                && shared.getTargetConnectionFactory() != null) {
            options.setListenerConnectionFactory(shared.getTargetConnectionFactory());
        }
        // What is published while we are away must not be lost, unless the URI says so.
        if (twin.isPubSubDomain()
                && (options.isSubscriptionDurable() || !Uris.hasOption(endpoint, "subscriptionDurable"))) {
            options.setSubscriptionDurable(true);
            if (options.getDurableSubscriptionName() == null && options.getSubscriptionName() == null) {
                options.setSubscriptionName("durableSubscription" + twin.getDestinationName());
            }
            if (options.getClientId() == null && !options.isSubscriptionShared()) {
                options.setClientId("xiheader-" + sender + "-" + twin.getDestinationName());
            }
        }
        return twin;
    }

    private static JmsEndpoint twin(JmsEndpoint original, String use) {
        JmsConfiguration options = original.getConfiguration();
        options.getOrCreateConnectionFactory(); // camel-activemq makes it on demand, and both are to share it
        // Camel tells endpoints apart by their URIs.
        String uri =
                original.getEndpointUri() + (original.getEndpointUri().contains("?") ? "&" : "?") + "xiheader=" + use;
        JmsEndpoint twin = new JmsEndpoint(
                uri, original.getComponent(), original.getDestinationName(), original.isPubSubDomain(), options.copy());
        twin.setCamelContext(original.getCamelContext());
        twin.setHeaderFilterStrategy(original.getHeaderFilterStrategy());
        return twin;
    }

    // With preserveMessageQos, camel-jms forgets the endpoint's values altogether.
    private static void complete(Message message, Exchange exchange, JmsConfiguration options) throws JMSException {
        if (JmsHeaders.isDefault(exchange, JmsHeaders.PRIORITY)) {
            message.setJMSPriority(options.getPriority());
        }
        if (JmsHeaders.isDefault(exchange, JmsHeaders.DELIVERY_MODE)) {
            int usual = options.isDeliveryPersistent() ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT;
            message.setJMSDeliveryMode(options.getDeliveryMode() == null ? usual : options.getDeliveryMode());
        }
        long delay = Steering.delay(exchange.getMessage()).orElse(0L);
        if (JmsHeaders.isDefault(exchange, JmsHeaders.EXPIRATION)) {
            long timeToLive = timeToLive(exchange, options);
            message.setJMSExpiration(timeToLive > 0 ? System.currentTimeMillis() + delay + timeToLive : 0);
        }
        if (delay > 0) {
            delay(message, delay);
        }
    }

    private static long timeToLive(Exchange exchange, JmsConfiguration options) {
        if (options.isDisableTimeToLive()) {
            return 0;
        }
        boolean call = exchange.getPattern().isOutCapable() && !options.isDisableReplyTo();
        return options.getTimeToLive() <= 0 && call ? options.getRequestTimeout() : options.getTimeToLive();
    }

    private static void delay(Message message, long delay) throws JMSException {
        String provider = message.getClass().getName();
        if (provider.startsWith("org.apache.activemq.artemis.")) {
            // camel-jms drops this marker by copying all visible properties, and Artemis hides the one with the time.
            JmsMessageHelper.removeJmsProperty(message, JmsConstants.JMS_DELIVERY_MODE);
            message.setLongProperty(JmsHeaders.ARTEMIS_DUE, System.currentTimeMillis() + delay);
        } else if (!provider.startsWith("org.apache.activemq.")) {
            throw new XiException(
                    Prospect.PERMANENT,
                    "Only ActiveMQ brokers can be given a message's delay; let it wait in xiheader:queue instead");
        } else if (message.getJMSExpiration() > 0) {
            // Classic starts the time to live again when the delay ends.
            message.setJMSExpiration(message.getJMSExpiration() - delay);
        }
    }
}
