// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.jms;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.steps.form.JmsHeaders;
import io.xiheader.internal.steps.form.QosHeaders;
import io.xiheader.internal.support.Interception;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.component.jms.JmsBinding;
import org.apache.camel.component.jms.JmsConfiguration;
import org.apache.camel.component.jms.JmsConstants;
import org.apache.camel.component.jms.JmsEndpoint;
import org.apache.camel.component.jms.JmsMessageHelper;
import org.apache.camel.component.jms.MessageCreatedStrategy;
import org.jspecify.annotations.Nullable;

/**
 * Gives the broker the priority, expiry, delivery mode and delay of a message in the JMS form, which camel-jms ignores by
 * default. Other messages are sent as the endpoint says. It acts inside the endpoint's own producer, so it makes no
 * difference how a route sends, and mocks and interceptors see what they always do.
 */
final class JmsQosStrategy implements MessageCreatedStrategy {
    private final JmsEndpoint endpoint;
    private final @Nullable MessageCreatedStrategy users;

    private JmsQosStrategy(JmsEndpoint endpoint, @Nullable MessageCreatedStrategy users) {
        this.endpoint = endpoint;
        this.users = users;
    }

    /** Adds the strategy to a camel-jms endpoint, unless that has it. */
    static void install(Endpoint target) {
        JmsEndpoint endpoint = (JmsEndpoint) Interception.unwrap(target);
        synchronized (endpoint) {
            JmsConfiguration options = endpoint.getConfiguration();
            MessageCreatedStrategy users = options.getMessageCreatedStrategy();
            if (users instanceof JmsQosStrategy) {
                return;
            }
            if (users == null && endpoint.getComponent() != null) {
                users = endpoint.getComponent().getConfiguration().getMessageCreatedStrategy();
            }
            if (PerSendConfiguration.canReplace(options)) {
                options = new PerSendConfiguration(options);
            }
            options.setMessageCreatedStrategy(new JmsQosStrategy(endpoint, users));
            endpoint.setConfiguration(options);
            // An endpoint that is in use has a binding, which keeps the strategy that it was made with.
            if (endpoint.getCamelContext().isStarted() && endpoint.getBinding().getClass() == JmsBinding.class) {
                endpoint.setBinding(new JmsBinding(endpoint));
            }
        }
    }

    @Override
    public void onMessageCreated(Message message, Session session, Exchange exchange, Throwable cause) {
        if (JmsHeaders.isWritten(exchange) && !isReply(exchange)) {
            try {
                checkEncoding(message, exchange.getMessage());
                correlate(message, exchange);
                applyQos(message, exchange);
            } catch (JMSException | IOException e) {
                throw new RuntimeCamelException(e);
            }
        }
        if (users != null) {
            users.onMessageCreated(message, session, exchange, cause);
        }
    }

    private boolean isReply(Exchange exchange) {
        return exchange.getPattern().isOutCapable() && endpoint.equals(exchange.getFromEndpoint());
    }

    private boolean isCall(Exchange exchange) {
        return exchange.getPattern().isOutCapable() && !endpoint.isDisableReplyTo();
    }

    // camel-jms writes a question mark for a character that the encoding lacks; Bodies refuses it.
    private static void checkEncoding(Message message, org.apache.camel.Message source) throws IOException {
        if (message instanceof BytesMessage
                && source.getBody() instanceof CharSequence
                && !Bodies.charset(source).equals(StandardCharsets.UTF_8)) {
            Bodies.of(source);
        }
    }

    /** Replies are matched by the correlation id, so a call cannot share its own with a whole conversation. */
    private void correlate(Message message, Exchange exchange) throws JMSException {
        if (isCall(exchange) && !endpoint.isUseMessageIDAsCorrelationID() && JmsHeaders.sharesCorrelationId(exchange)) {
            message.setJMSCorrelationID(exchange.getContext().getUuidGenerator().generateUuid());
        }
    }

    private void applyQos(Message message, Exchange exchange) throws JMSException {
        JmsConfiguration options = endpoint.getConfiguration();
        org.apache.camel.Message source = exchange.getMessage();
        long delay = QosHeaders.delay(source).orElse(0L);
        if (options.getDeliveryDelay() > 0) {
            throw new XiException(
                    Prospect.PERMANENT,
                    "camel-jms cannot combine its option deliveryDelay with a message's own priority;"
                            + " use the header CamelXiDelay or the adapter command -D");
        }
        if (!PerSendConfiguration.preserveForThisSend() && !options.isPreserveMessageQos()) {
            refuseOwnValues(source, delay);
            return;
        }
        // With preserveMessageQos, camel-jms forgets the endpoint's values altogether.
        if (source.getHeader(JmsHeaders.PRIORITY) == null) {
            message.setJMSPriority(options.getPriority());
        }
        if (source.getHeader(JmsHeaders.DELIVERY_MODE) == null) {
            int usual = options.isDeliveryPersistent() ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT;
            message.setJMSDeliveryMode(options.getDeliveryMode() == null ? usual : options.getDeliveryMode());
        }
        if (source.getHeader(JmsHeaders.EXPIRATION) == null) {
            long timeToLive = timeToLive(exchange, options);
            message.setJMSExpiration(timeToLive > 0 ? System.currentTimeMillis() + delay + timeToLive : 0);
        }
        if (delay > 0) {
            delay(message, delay);
        }
    }

    private static void refuseOwnValues(org.apache.camel.Message source, long delay) {
        if (delay > 0
                || Stream.of(JmsHeaders.PRIORITY, JmsHeaders.EXPIRATION, JmsHeaders.DELIVERY_MODE, JmsHeaders.REPLY_TO)
                        .anyMatch(name -> source.getHeader(name) != null)) {
            throw new XiException(
                    Prospect.PERMANENT,
                    "The JMS endpoint would ignore this message's priority, expiry or other settings: it was in use"
                            + " before the first xiheader:write?format=jms was defined, or has its own jmsOperations or"
                            + " configuration class. Add preserveMessageQos=true to its URI");
        }
    }

    private long timeToLive(Exchange exchange, JmsConfiguration options) {
        if (options.isDisableTimeToLive()) {
            return 0;
        }
        return options.getTimeToLive() <= 0 && isCall(exchange) ? options.getRequestTimeout() : options.getTimeToLive();
    }

    private static void delay(Message message, long delay) throws JMSException {
        String provider = message.getClass().getName();
        if (provider.startsWith("org.apache.activemq.artemis.")) {
            // camel-jms removes its delivery mode marker by clearing the properties and restoring the listed ones.
            // Artemis does not list the due time, so the marker must go before that is set.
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
