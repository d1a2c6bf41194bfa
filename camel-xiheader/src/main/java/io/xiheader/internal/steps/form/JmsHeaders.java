// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.form;

import static io.xiheader.component.XiHeaderConstants.CONVERSATION_ID;
import static io.xiheader.component.XiHeaderConstants.EXPIRES_AT;
import static io.xiheader.component.XiHeaderConstants.JMS_PRIORITY;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.HeaderField;
import io.xiheader.header.XiHeader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** Converts between the {@code CamelXi*} headers and the JMS headers that a broker acts on. Needs no JMS class. */
public final class JmsHeaders {
    static final String MESSAGE_ID = "JMSMessageID";
    static final String TIMESTAMP = "JMSTimestamp";
    static final String CORRELATION_ID = "JMSCorrelationID";
    public static final String PRIORITY = "JMSPriority";
    public static final String EXPIRATION = "JMSExpiration";
    public static final String DELIVERY_MODE = "JMSDeliveryMode";
    public static final String REPLY_TO = "JMSReplyTo";
    static final String CLASSIC_DELAY = "AMQ_SCHEDULED_DELAY";
    public static final String ARTEMIS_DUE = "_AMQ_SCHED_DELIVERY";

    /** The priority of an in-order message, whose JMSPriority must be that of all others in its sequence. */
    static final String IN_ORDER_PRIORITY = "XiJmsPriority";

    private static final String GROUP_ID = "JMSXGroupID";
    private static final String CLASSIC_RELEASED = "scheduledJobId";
    private static final String PROPERTY = "CamelXiJmsHeaders";

    private JmsHeaders() {}

    static void read(Exchange exchange) {
        Message message = exchange.getMessage();
        QosHeaders.jmsPriority(message, IN_ORDER_PRIORITY)
                .or(() -> QosHeaders.jmsPriority(message, PRIORITY))
                .ifPresent(number -> message.setHeader(JMS_PRIORITY, number));
        QosHeaders.time(message, EXPIRATION).ifPresent(time -> message.setHeader(EXPIRES_AT, time));
        String correlation = Objects.toString(message.getHeader(CORRELATION_ID), "");
        String conversation = XiHeaders.field(message, HeaderField.CONVERSATION_ID);
        XiHeaders.setOrRemove(
                message,
                XiHeaderConstants.JMS_CORRELATION,
                correlation.isEmpty() || correlation.equals(conversation)
                        ? null
                        : Map.of(CORRELATION_ID, correlation, CONVERSATION_ID, conversation));
        removeSchedule(message);
        takeSnapshot(exchange, false, false);
    }

    static void write(Exchange exchange, XiHeader header) {
        Message message = exchange.getMessage();
        writePriority(exchange, header);
        writeTimes(exchange, header);
        boolean ownReplyTo = message.getHeader(REPLY_TO) instanceof String || isSetByRoute(exchange, REPLY_TO);
        if (!ownReplyTo && !wasWritten(exchange)) {
            message.removeHeader(REPLY_TO);
        }
        boolean outdated = message.getHeader(CORRELATION_ID) == null
                || sharesCorrelationId(exchange)
                || (!isSetByRoute(exchange, CORRELATION_ID) && hasChanged(exchange, CONVERSATION_ID));
        // A call's reply is matched by the correlation id, so camel-jms must make a unique one.
        boolean fromConversation = outdated && !header.isBestEffort();
        if (fromConversation) {
            XiHeaders.setOrRemove(message, CORRELATION_ID, correlationId(message, header));
        }
        takeSnapshot(exchange, true, fromConversation || sharesCorrelationId(exchange));
    }

    /**
     * Whether the message is in the JMS form because it was written so, and not because it arrived so. A bean may send
     * its headers on in a new exchange; only a write leaves the id in both the Camel header and the JMS property.
     */
    public static boolean isWritten(Exchange exchange) {
        Message message = exchange.getMessage();
        Object id = message.getHeader(HeaderField.MESSAGE_ID.jmsProperty());
        return wasWritten(exchange) || (id != null && id.equals(message.getHeader(XiHeaderConstants.MESSAGE_ID)));
    }

    /** Whether the correlation id is the conversation's, and not one that the route chose for this message. */
    public static boolean sharesCorrelationId(Exchange exchange) {
        Snapshot last = snapshot(exchange);
        return last != null && last.sharesCorrelationId() && !hasChanged(exchange, CORRELATION_ID);
    }

    /** Has the message sent with this correlation id, in place of its conversation's. */
    public static void correlate(Message message, XiHeader header, String id) {
        message.removeHeader(CORRELATION_ID);
        message.setHeader(
                XiHeaderConstants.JMS_CORRELATION,
                Map.of(CORRELATION_ID, id, CONVERSATION_ID, header.get(HeaderField.CONVERSATION_ID)));
    }

    /** The id as it arrived, with any padding, unless the message has since joined another conversation. */
    private static @Nullable Object correlationId(Message message, XiHeader header) {
        return message.getHeader(XiHeaderConstants.JMS_CORRELATION) instanceof Map<?, ?> arrived
                        && header.get(HeaderField.CONVERSATION_ID).equals(arrived.get(CONVERSATION_ID))
                ? arrived.get(CORRELATION_ID)
                : header.conversationId().orElse(null);
    }

    /** A message without a priority of its own gets no header, so that the endpoint's option counts. */
    private static void writePriority(Exchange exchange, XiHeader header) {
        Message message = exchange.getMessage();
        if (isSetByRoute(exchange, PRIORITY)) {
            QosHeaders.jmsPriority(message, PRIORITY).ifPresent(number -> message.setHeader(JMS_PRIORITY, number));
        }
        int priority = QosHeaders.priorityToWrite(message, QosHeaders.ownPriority(message));
        boolean inOrder = header.queueId().isPresent();
        // A broker lets a higher priority overtake, inside a group too.
        XiHeaders.setOrRemove(message, PRIORITY, inOrder || QosHeaders.lacksPriority(message) ? null : priority);
        if (inOrder) {
            message.setHeader(IN_ORDER_PRIORITY, priority);
            message.setHeader(GROUP_ID, header.queueId().get());
        }
    }

    private static void writeTimes(Exchange exchange, XiHeader header) {
        Message message = exchange.getMessage();
        long now = System.currentTimeMillis();
        boolean setByRoute = isSetByRoute(exchange, EXPIRATION);
        if (setByRoute || (snapshot(exchange) == null && message.getHeader(EXPIRES_AT) == null)) {
            XiHeaders.setOrRemove(
                    message, EXPIRES_AT, QosHeaders.time(message, EXPIRATION).orElse(null));
        }
        Optional<Long> expiry = QosHeaders.expiry(message);
        QosHeaders.refuseIfExpired(expiry, now);
        // A route's 0 means never, whatever the endpoint's time to live is.
        boolean never = setByRoute || (wasWritten(exchange) && Objects.equals(message.getHeader(EXPIRATION), 0L));
        XiHeaders.setOrRemove(message, EXPIRATION, expiry.isPresent() || never ? expiry.orElse(0L) : null);

        if (message.getHeader(CLASSIC_RELEASED) != null) {
            removeSchedule(message);
        }
        long delay = QosHeaders.delay(message).orElse(0L);
        if (delay > 0 && header.queueId().isPresent()) {
            throw new XiException(
                    Prospect.PERMANENT,
                    "At the broker, later messages would overtake a delayed one that is to be in order;"
                            + " let it wait in xiheader:queue instead");
        }
        if (delay > 0) {
            message.setHeader(CLASSIC_DELAY, delay);
            message.setHeader(ARTEMIS_DUE, now + delay);
        }
    }

    /** Removes a delay that a broker has served. The next broker would serve it again, or ignore a new one. */
    private static void removeSchedule(Message message) {
        message.removeHeaders("AMQ_SCHEDULED_*");
        message.removeHeader(ARTEMIS_DUE);
        message.removeHeader(CLASSIC_RELEASED);
    }

    private static boolean wasWritten(Exchange exchange) {
        Snapshot last = snapshot(exchange);
        return last != null && last.written();
    }

    private static boolean isSetByRoute(Exchange exchange, String name) {
        Message message = exchange.getMessage();
        return message.getHeader(name) != null
                && (snapshot(exchange) == null ? message.getHeader(MESSAGE_ID) == null : hasChanged(exchange, name));
    }

    private static boolean hasChanged(Exchange exchange, String name) {
        Snapshot last = snapshot(exchange);
        return last != null
                && !Objects.equals(
                        last.values().get(name), exchange.getMessage().getHeader(name));
    }

    private static void takeSnapshot(Exchange exchange, boolean written, boolean sharesCorrelationId) {
        Map<String, @Nullable Object> values = new HashMap<>();
        for (String name : List.of(PRIORITY, EXPIRATION, REPLY_TO, CORRELATION_ID, CONVERSATION_ID)) {
            values.put(name, exchange.getMessage().getHeader(name));
        }
        exchange.setProperty(PROPERTY, new Snapshot(written, values, sharesCorrelationId));
    }

    private static @Nullable Snapshot snapshot(Exchange exchange) {
        return exchange.getProperty(PROPERTY) instanceof Snapshot last ? last : null;
    }

    /** The headers as they were last read or written. One that differs now was set by the route. */
    private record Snapshot(boolean written, Map<String, @Nullable Object> values, boolean sharesCorrelationId) {}
}
