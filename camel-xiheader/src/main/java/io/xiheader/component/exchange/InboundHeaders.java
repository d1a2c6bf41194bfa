// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.exchange;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.camel.Exchange;
import org.apache.camel.Message;

/**
 * Tells what the inbound transport left on an exchange from what the route set. The first must never reach or steer a
 * receiver; the second travels. A header is the transport's if it still has the value that it arrived with, and either
 * came over HTTP, whose sender can plant any name, or has one of the names that transports use.
 */
public final class InboundHeaders {
    private static final String PROPERTY = "CamelXiInboundHeaders";

    private static final Set<String> CREDENTIALS =
            Set.of("authorization", "proxy-authorization", "cookie", "set-cookie", "sap-user", "sap-password");
    private static final List<String> TRANSPORT_PREFIXES =
            List.of("camel", "org.apache.camel", "jms", "amq_", "_amq", "__amq", "kafka.", "x-forwarded-");
    private static final Set<String> TRANSPORT_NAMES = Set.of(
            "host", "connection", "content-length", "transfer-encoding", "expect", "soapaction", "scheduledjobid");
    /** A program that calls a route sets these on purpose; only a broker leaves them behind. */
    private static final Pattern JMS_SETTINGS =
            Pattern.compile("(?i)JMS(CorrelationID|Type|Priority|DeliveryMode|Expiration)");

    private static final Pattern ABOUT_THE_BODY = Pattern.compile("(?i)Content-Type|CamelCharsetName");

    private InboundHeaders() {}

    /** Declares that the headers on this new exchange are ours: they have been sorted out before. */
    public static void none(Exchange exchange) {
        exchange.setProperty(PROPERTY, new Arrival(Map.of(), false));
    }

    static void remember(Exchange exchange) {
        if (exchange.getProperty(PROPERTY) == null) {
            exchange.setProperty(PROPERTY, arrival(exchange.getMessage()));
        }
    }

    /** The headers that go on to a receiver. */
    public static Map<String, Object> travelling(Exchange exchange) {
        Message message = exchange.getMessage();
        Arrival arrival = exchange.getProperty(PROPERTY) instanceof Arrival known ? known : arrival(message);
        Map<String, Object> travelling = new LinkedHashMap<>();
        message.getHeaders().forEach((name, value) -> {
            if (value != null && !isErrorHandlers(name) && !arrival.brought(name, value)) {
                travelling.put(name, value);
            }
        });
        return travelling;
    }

    public static boolean isCredential(String name) {
        return CREDENTIALS.contains(name.toLowerCase(Locale.ROOT));
    }

    private static Arrival arrival(Message message) {
        Map<String, Object> headers = message.getHeaders();
        Map<String, Object> copy = headers.isEmpty()
                ? Map.of()
                : message.getExchange()
                        .getContext()
                        .getCamelContextExtension()
                        .getHeadersMapFactory()
                        .newMap(headers);
        return new Arrival(copy, headers.containsKey(Exchange.HTTP_METHOD));
    }

    private static boolean isErrorHandlers(String name) {
        return name.startsWith("CamelRedeliver");
    }

    private static boolean isTransportName(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return CREDENTIALS.contains(lower)
                || TRANSPORT_NAMES.contains(lower)
                || TRANSPORT_PREFIXES.stream().anyMatch(lower::startsWith);
    }

    private record Arrival(Map<String, Object> headers, boolean overHttp) {
        boolean brought(String name, Object value) {
            return !XiHeaders.isOurs(name)
                    && Objects.equals(headers.get(name), value)
                    && !ABOUT_THE_BODY.matcher(name).matches()
                    && (overHttp || (isTransportName(name) && !isCallersSetting(name)));
        }

        private boolean isCallersSetting(String name) {
            return !headers.containsKey("JMSMessageID")
                    && JMS_SETTINGS.matcher(name).matches();
        }
    }
}
