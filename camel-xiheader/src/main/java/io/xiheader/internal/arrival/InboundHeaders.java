// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.arrival;

import io.xiheader.component.exchange.XiHeaders;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.camel.Exchange;
import org.apache.camel.Message;

/**
 * Tells what the inbound transport left on an exchange from what the route set. The first must never reach or steer a
 * receiver; the second travels. A header is the transport's if it still has the value that it arrived with, and either
 * came over HTTP, whose sender can plant any name, or has one of the names that transports use.
 */
public final class InboundHeaders {

    /** A header, so that it passes through queues. Its name is part of the store's format. */
    private static final String OF_SOURCE = "CamelXiSourceHeaders";

    private static final Set<String> CREDENTIALS =
            Set.of("authorization", "proxy-authorization", "cookie", "set-cookie", "sap-user", "sap-password");
    private static final List<String> TRANSPORT_PREFIXES =
            List.of("camel", "org.apache.camel", "jms", "amq_", "_amq", "__amq", "kafka.", "x-forwarded-");
    private static final Set<String> TRANSPORT_NAMES = Set.of(
            "host", "connection", "content-length", "transfer-encoding", "expect", "soapaction", "scheduledjobid");
    /** A program that calls a route sets these on purpose; only a broker leaves them behind. */
    private static final Set<String> JMS_SETTINGS =
            Set.of("jmscorrelationid", "jmstype", "jmspriority", "jmsdeliverymode", "jmsexpiration");

    /** For an exchange whose headers have been sorted out before. */
    static final InboundHeaders NONE = new InboundHeaders(Map.of());

    private final Map<String, Object> headers;
    private final boolean overHttp;

    private InboundHeaders(Map<String, Object> headers) {
        this.headers = headers;
        this.overHttp = headers.containsKey(Exchange.HTTP_METHOD);
    }

    /** Those that a new exchange has now. */
    static InboundHeaders found(Exchange exchange) {
        Message message = exchange.getMessage();
        return message.hasHeaders()
                ? new InboundHeaders(exchange.getContext()
                        .getCamelContextExtension()
                        .getHeadersMapFactory()
                        .newMap(message.getHeaders()))
                : NONE;
    }

    /** The headers that go on to a receiver. */
    public static Map<String, Object> travelling(Exchange exchange) {
        Message message = exchange.getMessage();
        InboundHeaders inbound = Lineage.of(exchange).inbound;
        Map<String, Object> travelling = new LinkedHashMap<>();
        message.getHeaders().forEach((name, value) -> {
            if (value != null && !isErrorHandlers(name) && !inbound.brought(name, value)) {
                travelling.put(name, value);
            }
        });
        return travelling;
    }

    /** Notes the names of a source's own headers, such as a JMS message's properties. Other brokers get them. */
    public static void noteThoseOfSource(Message message) {
        List<String> names = message.getHeaders().keySet().stream()
                .filter(name -> !isTransportName(name) && !isAboutTheBody(name))
                .toList();
        XiHeaders.setOrRemove(message, OF_SOURCE, names.isEmpty() ? null : names);
    }

    /** For an HTTP receiver, to which a sender's property would be a header of the request. */
    public static void removeThoseOfSource(Message message) {
        if (message.removeHeader(OF_SOURCE) instanceof List<?> names) {
            names.forEach(name -> message.removeHeader(String.valueOf(name)));
        }
    }

    public static boolean isCredential(String name) {
        return CREDENTIALS.contains(name.toLowerCase(Locale.ROOT));
    }

    private static boolean isErrorHandlers(String name) {
        return name.startsWith("CamelRedeliver");
    }

    private static boolean isTransportName(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        for (String prefix : TRANSPORT_PREFIXES) {
            if (lower.startsWith(prefix)) {
                return true;
            }
        }
        return CREDENTIALS.contains(lower) || TRANSPORT_NAMES.contains(lower);
    }

    private static boolean isAboutTheBody(String name) {
        return name.equalsIgnoreCase(Exchange.CONTENT_TYPE) || name.equalsIgnoreCase(Exchange.CHARSET_NAME);
    }

    private boolean brought(String name, Object value) {
        return !XiHeaders.isOurs(name)
                && Objects.equals(headers.get(name), value)
                && !isAboutTheBody(name)
                && (overHttp || (isTransportName(name) && !isCallersSetting(name)));
    }

    private boolean isCallersSetting(String name) {
        return !headers.containsKey("JMSMessageID") && JMS_SETTINGS.contains(name.toLowerCase(Locale.ROOT));
    }
}
