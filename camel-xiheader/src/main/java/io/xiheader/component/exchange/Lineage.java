// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.exchange;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.format.jms.JmsProperties;
import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/**
 * Where an exchange stands among those that Camel has made of one arrival, by splitting, multicasting, tapping and the
 * like. They all inherit one message id, under which they would pass for repeats of each other. A position depends only
 * on the route, so a message that comes again has the same ones. Ids are derived from it: its form must never change.
 */
final class Lineage {
    private static final String PROPERTY = "CamelXiLineage";
    private static final int MAX_CLAIMS = 1000;
    private static final int PAGE = 64;

    private final String exchangeId;
    private final @Nullable Lineage parent;
    private final Fork fork;

    /** How many children have had each pair of indexes; in pages, since a split may have millions of parts. */
    private final Map<String, int[]> children = new HashMap<>();

    private final Map<String, String> claims = new LinkedHashMap<>();

    /**
     * How an exchange came from its parent. Children inherit Camel's indexes, so all inside a split count as parts.
     *
     * @param step what it adds to its parent's position
     * @param id the one that the message had then, or would have got; empty if none
     */
    private record Fork(String step, String id, boolean part, boolean branch) {
        static final Fork NONE = new Fork("", "", false, false);
    }

    private Lineage(String exchangeId, @Nullable Lineage parent, Fork fork) {
        this.exchangeId = exchangeId;
        this.parent = parent;
        this.fork = fork;
    }

    static void created(Exchange exchange) {
        if (of(exchange).parent == null) {
            exchange.getMessage().removeHeader(Passages.HEADER);
        }
    }

    /** What an error handler does again must have the positions that it had before. */
    static void redelivered(Exchange exchange) {
        Lineage own = of(exchange);
        synchronized (own) {
            own.children.clear();
        }
    }

    /** A program that sends an exchange again after its end, or a copy of it, repeats the message. */
    static void ended(Exchange exchange) {
        Lineage own = find(exchange, exchange.getExchangeId());
        if (own != null && own.parent == null) {
            forget(exchange);
        }
    }

    static void forget(Exchange exchange) {
        exchange.removeProperty(PROPERTY);
    }

    static Lineage of(Exchange exchange) {
        Lineage own = find(exchange, exchange.getExchangeId());
        if (own == null) {
            Lineage parent = find(exchange, exchange.getProperty(ExchangePropertyKey.CORRELATION_ID));
            parent = parent == null ? latest(exchange) : parent; // a tap has no correlation id
            own = new Lineage(exchange.getExchangeId(), parent, parent == null ? Fork.NONE : parent.fork(exchange));
            exchange.setProperty(PROPERTY, own);
        }
        return own;
    }

    /** Gives a part of a split an id of its own, unless the route has. */
    static XiHeader identify(Exchange exchange, XiHeader header) {
        if (exchange.getProperty(ExchangePropertyKey.SPLIT_INDEX) == null) {
            return header;
        }
        Lineage own = of(exchange);
        if (!own.fork.part || !own.fork.id.equals(header.get(HeaderField.MESSAGE_ID))) {
            return header;
        }
        return header.toBuilder()
                .originalMessageId(header.originalMessageId())
                .messageId(MessageId.derivedFrom("part", header.messageId().normalized(), own.position()))
                .build();
    }

    /** The position among the exchanges that share this id; empty for the one that the others have it from. */
    String positionUnder(String id) {
        // Each branch of a multicast may read the same id from its copy of the body.
        boolean shares = !fork.part && (fork.id.isEmpty() ? fork.branch : fork.id.equals(id));
        return shares && parent != null ? parent.positionUnder(id) + fork.step : "";
    }

    /** Gives the key to this holder unless another of the same arrival or part has it, and tells whether it has. */
    boolean claim(String key, String holder) {
        Map<String, String> shared = whole().claims;
        synchronized (shared) {
            if (shared.size() == MAX_CLAIMS && !shared.containsKey(key)) { // a long loop with ids of its own
                shared.remove(shared.keySet().iterator().next());
            }
            return shared.computeIfAbsent(key, free -> holder).equals(holder);
        }
    }

    void release(String key, String holder) {
        Map<String, String> shared = whole().claims;
        synchronized (shared) {
            shared.remove(key, holder);
        }
    }

    private static @Nullable Lineage latest(Exchange exchange) {
        return exchange.getProperty(PROPERTY) instanceof Lineage known ? known : null;
    }

    // Camel copies a child's properties back to its parent, so an exchange's own lineage may be further up.
    private static @Nullable Lineage find(Exchange exchange, @Nullable Object exchangeId) {
        Lineage found = latest(exchange);
        while (found != null && !found.exchangeId.equals(exchangeId)) {
            found = found.parent;
        }
        return found;
    }

    private synchronized Fork fork(Exchange child) {
        Integer part = child.getProperty(ExchangePropertyKey.SPLIT_INDEX, Integer.class);
        Integer branch = child.getProperty(ExchangePropertyKey.MULTICAST_INDEX, Integer.class);
        int index = part == null ? 0 : part;
        int earlier = children.computeIfAbsent(branch + " " + index / PAGE, page -> new int[PAGE])[index % PAGE]++;
        String step = "/" + Objects.toString(part, "") + (branch == null ? "" : "b" + branch)
                + (earlier == 0 ? "" : "." + earlier);
        return new Fork(step, idOf(child.getMessage()), part != null, branch != null);
    }

    private static String idOf(Message message) {
        Object id = message.getHeader(XiHeaderConstants.MESSAGE_ID);
        Object stated = id == null ? message.getHeader(HeaderField.MESSAGE_ID.jmsProperty()) : id;
        if (stated != null) {
            return stated.toString().strip();
        }
        Object jmsId = message.getHeader("JMSMessageID");
        return jmsId == null ? "" : JmsProperties.idFor(jmsId).toString();
    }

    private Lineage whole() {
        return parent == null || fork.part ? this : parent.whole();
    }

    private String position() {
        return parent == null ? "" : parent.position() + fork.step;
    }
}
