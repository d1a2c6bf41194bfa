// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.adapter;

import static io.xiheader.component.XiHeaderConstants.CONVERSATION_ID;
import static io.xiheader.component.XiHeaderConstants.EXPIRES_AT;
import static io.xiheader.component.XiHeaderConstants.JMS_PRIORITY;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** Converts between the {@code CamelXi*} headers and those that steer a broker. Needs no JMS class. */
final class JmsHeaders {
    static final String MESSAGE_ID = "JMSMessageID";
    static final String TIMESTAMP = "JMSTimestamp";
    static final String CORRELATION_ID = "JMSCorrelationID";
    static final String PRIORITY = "JMSPriority";
    static final String EXPIRATION = "JMSExpiration";
    static final String DELIVERY_MODE = "JMSDeliveryMode";
    static final String CLASSIC_DELAY = "AMQ_SCHEDULED_DELAY";
    static final String ARTEMIS_DUE = "_AMQ_SCHED_DELIVERY";

    /** The priority of an in-order message, whose JMSPriority must be that of all others in its sequence. */
    static final String HIDDEN_PRIORITY = "XiJmsPriority";

    private static final String REPLY_TO = "JMSReplyTo";
    private static final String GROUP_ID = "JMSXGroupID";
    private static final String CLASSIC_RELEASED = "scheduledJobId";
    private static final String PROPERTY = "CamelXiJmsHeaders";

    private JmsHeaders() {}

    static void read(Exchange exchange) {
        Message message = exchange.getMessage();
        Steering.jmsPriority(message, HIDDEN_PRIORITY)
                .or(() -> Steering.jmsPriority(message, PRIORITY))
                .ifPresent(number -> message.setHeader(JMS_PRIORITY, number));
        Steering.time(message, EXPIRATION).ifPresent(time -> message.setHeader(EXPIRES_AT, time));
        removeSchedule(message);
        remember(exchange, false, Set.of());
    }

    static void write(Exchange exchange, XiHeader header) {
        Message message = exchange.getMessage();
        Set<String> ours = new HashSet<>();
        writePriority(exchange, header, ours);
        writeTimes(exchange, header, ours);
        if (!(message.getHeader(REPLY_TO) instanceof String) && !isSetByRoute(exchange, REPLY_TO)) {
            message.removeHeader(REPLY_TO);
        }
        // Replies are matched by the correlation id, so a call cannot share its own with a whole conversation.
        boolean outdated = message.getHeader(CORRELATION_ID) == null
                || (!isSetByRoute(exchange, CORRELATION_ID) && hasChanged(exchange, CONVERSATION_ID));
        if (!header.isBestEffort() && (outdated || isDefault(exchange, CORRELATION_ID))) {
            XiHeaders.setOrRemove(
                    message, CORRELATION_ID, header.conversationId().orElse(null));
            ours.add(CORRELATION_ID);
        }
        remember(exchange, true, ours);
    }

    /** Whether the message was last written in the JMS form, and not read. */
    static boolean isWritten(Exchange exchange) {
        Known known = known(exchange);
        return known != null && known.written();
    }

    /** Whether this header is absent or only holds a default of ours, so that an endpoint's option goes before it. */
    static boolean isDefault(Exchange exchange, String name) {
        Known known = known(exchange);
        return exchange.getMessage().getHeader(name) == null
                || (known != null && known.defaults().contains(name) && !hasChanged(exchange, name));
    }

    private static void writePriority(Exchange exchange, XiHeader header, Set<String> ours) {
        Message message = exchange.getMessage();
        if (isDefault(exchange, PRIORITY)) {
            message.removeHeader(PRIORITY);
        }
        Optional<Integer> own = isSetByRoute(exchange, PRIORITY)
                ? Steering.jmsPriority(message, PRIORITY)
                : Steering.ownPriority(message);
        int priority = Steering.priorityToWrite(message, own);
        boolean inOrder = header.queueId().isPresent();
        if (inOrder || Steering.lacksPriority(message)) {
            ours.add(PRIORITY);
        }
        // A broker lets a higher priority overtake, inside a group too.
        message.setHeader(PRIORITY, inOrder ? Priority.NORMAL.jms() : priority);
        if (inOrder) {
            message.setHeader(HIDDEN_PRIORITY, priority);
            message.setHeader(GROUP_ID, header.queueId().get());
        }
    }

    private static void writeTimes(Exchange exchange, XiHeader header, Set<String> ours) {
        Message message = exchange.getMessage();
        long now = System.currentTimeMillis();
        boolean stated = isSetByRoute(exchange, EXPIRATION)
                || (known(exchange) == null && message.getHeader(EXPIRES_AT) == null);
        Optional<Long> expiry = stated ? Steering.time(message, EXPIRATION) : Steering.expiry(message);
        Steering.refuseIfExpired(expiry, now);
        if (expiry.isEmpty() && !isSetByRoute(exchange, EXPIRATION)) {
            ours.add(EXPIRATION);
        }
        message.setHeader(EXPIRATION, expiry.orElse(0L));

        if (message.getHeader(CLASSIC_RELEASED) != null) {
            removeSchedule(message);
        }
        long delay = Steering.delay(message).orElse(0L);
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

    /** A schedule that a broker has served must not be served again, nor stop the next one. */
    private static void removeSchedule(Message message) {
        message.removeHeaders("AMQ_SCHEDULED_*");
        message.removeHeader(ARTEMIS_DUE);
        message.removeHeader(CLASSIC_RELEASED);
    }

    private static boolean isSetByRoute(Exchange exchange, String name) {
        Message message = exchange.getMessage();
        return message.getHeader(name) != null
                && (known(exchange) == null ? message.getHeader(MESSAGE_ID) == null : hasChanged(exchange, name));
    }

    private static boolean hasChanged(Exchange exchange, String name) {
        Known known = known(exchange);
        return known != null
                && !Objects.equals(
                        known.values().get(name), exchange.getMessage().getHeader(name));
    }

    private static void remember(Exchange exchange, boolean written, Set<String> defaults) {
        Map<String, @Nullable Object> values = new HashMap<>();
        for (String name : List.of(PRIORITY, EXPIRATION, REPLY_TO, CORRELATION_ID, CONVERSATION_ID)) {
            values.put(name, exchange.getMessage().getHeader(name));
        }
        exchange.setProperty(PROPERTY, new Known(written, values, defaults));
    }

    private static @Nullable Known known(Exchange exchange) {
        return exchange.getProperty(PROPERTY) instanceof Known known ? known : null;
    }

    /** The headers as they were last read or written. One that differs now was set by the route, and counts. */
    private record Known(boolean written, Map<String, @Nullable Object> values, Set<String> defaults) {}
}
