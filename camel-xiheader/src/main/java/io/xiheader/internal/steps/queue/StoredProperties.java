// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import io.xiheader.internal.arrival.InboundHeaders;
import io.xiheader.internal.queue.codec.ByteCodec;
import io.xiheader.internal.queue.codec.ValueCodec;
import io.xiheader.internal.text.Printable;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ExtendedCamelContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The exchange properties and variables that a route has set, as one value of a copy. Routes keep all sorts of things
 * there that nobody needs after the queue, so one that cannot be stored stays behind and does not refuse the message.
 */
final class StoredProperties {
    private static final Logger LOG = LoggerFactory.getLogger(StoredProperties.class);
    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_WARNINGS = 1000;

    /** Camel's names and ours, and those under which Camel's tracers and meters keep their state. */
    private static final String[] NOT_THE_ROUTES = {
        "Camel",
        "org.apache.",
        "OpenTracing.",
        "tracing.",
        "eventTimer:",
        "timer:",
        "camel.route.policy",
        "MetricsRoutePolicy-"
    };

    /** With {@code variableReceive}, Camel keeps each header that came as the variable {@code header:NAME.HEADER}. */
    private static final String RECEIVED_HEADER = "header:";

    private final CamelContext context;
    private int room = MAX_BYTES;

    private StoredProperties(CamelContext context) {
        this.context = context;
    }

    /** The properties and then the variables, each as the values of a copy. Null if the route has set none. */
    static byte @Nullable [] of(Exchange exchange) {
        if (!exchange.hasVariables() && !hasRoutesProperty(exchange)) {
            return null;
        }
        StoredProperties form = new StoredProperties(exchange.getContext());
        ByteCodec.Out out = new ByteCodec.Out(64);
        ValueCodec.writeAll(out, form.storable("property", exchange.getProperties()));
        ValueCodec.writeAll(
                out, exchange.hasVariables() ? form.storable("variable", exchange.getVariables()) : Map.of());
        return form.room == MAX_BYTES ? null : out.toArray();
    }

    static void restore(byte[] stored, Exchange exchange) {
        ByteCodec.In in = new ByteCodec.In(stored);
        ValueCodec.readAll(in).forEach(exchange::setProperty);
        exchange.getVariables().putAll(ValueCodec.readAll(in));
    }

    private static boolean hasRoutesProperty(Exchange exchange) {
        if (exchange.hasProperties()) {
            for (String name : exchange.getProperties().keySet()) {
                if (isRoutes(name)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isRoutes(String name) {
        for (String prefix : NOT_THE_ROUTES) {
            if (name.startsWith(prefix)) {
                return false;
            }
        }
        return true;
    }

    private Map<String, Object> storable(String kind, Map<String, Object> all) {
        Map<String, Object> storable = new HashMap<>();
        all.forEach((name, value) -> {
            if (!isRoutes(name)) {
                return;
            }
            if (name.startsWith(RECEIVED_HEADER)) {
                warn(kind, name.replaceFirst("\\..*", ""), "it holds a transport's headers. Copy those that you need");
            } else if (InboundHeaders.isCredential(name)) {
                warn(kind, name, "it is a credential. Set it after the queue");
            } else if (!ValueCodec.isStorable(value)) {
                warn(kind, name, "this " + value.getClass().getName() + " cannot be stored. Make it text or bytes");
            } else if (fits(name, value)) {
                storable.put(name, value);
            } else {
                warn(kind, name, "properties and variables may have 1 MiB together. Make it an attachment");
            }
        });
        return storable;
    }

    private boolean fits(String name, Object value) {
        if ((value instanceof String text && text.length() > room)
                || (value instanceof byte[] raw && raw.length > room)) {
            return false; // without copying a large document
        }
        ByteCodec.Out out = new ByteCodec.Out(64);
        ValueCodec.writeAll(out, Map.of(name, value));
        if (out.size() > room) {
            return false;
        }
        room -= out.size();
        return true;
    }

    private void warn(String kind, String name, String reason) {
        Set<String> given = Warnings.of(context).given();
        if (given.size() < MAX_WARNINGS && given.add(kind + ' ' + name)) {
            LOG.warn(
                    "The {} '{}' does not cross the queue: {}, or remove it before the queue. This is logged once",
                    kind,
                    Printable.shown(name),
                    reason);
        }
    }

    private record Warnings(Set<String> given) {
        static synchronized Warnings of(CamelContext context) {
            ExtendedCamelContext plugins = context.getCamelContextExtension();
            Warnings warnings = plugins.getContextPlugin(Warnings.class);
            if (warnings == null) {
                warnings = new Warnings(ConcurrentHashMap.newKeySet());
                plugins.addContextPlugin(Warnings.class, warnings);
            }
            return warnings;
        }
    }
}
