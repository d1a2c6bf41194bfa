// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.arrival;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.format.jms.JmsProperties;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Message;
import org.apache.camel.SafeCopyProperty;
import org.jspecify.annotations.Nullable;

/**
 * One exchange among those that a route makes of one {@link Arrival}, by splitting, multicasting, tapping and the like.
 * They all inherit one message id; their positions tell them apart. A position is the same whenever the arrival takes the
 * same way, and ids are derived from it, so its form must never change.
 */
final class Lineage {
    private static final String KEY = "CamelXiLineage";

    /** The exchange that this thread is routing, for the new exchanges that its beans send. */
    private static final ThreadLocal<@Nullable Lineage> RUNNING = new ThreadLocal<>();

    final Arrival arrival;
    final Outcome outcome;
    final InboundHeaders inbound;
    final Counters counters = new Counters();
    final Fork fork;
    final @Nullable Lineage parent;

    private final String exchangeId;
    private final Thread thread = Thread.currentThread();

    /** Null once the exchange has ended. */
    private volatile @Nullable Link link;

    /** What its thread was routing before. */
    private volatile @Nullable Lineage interrupted;

    private volatile boolean hasOwnUnitOfWork;

    enum Kind {
        /** The arrival itself. */
        NONE,
        /** A part of a split. Children inherit Camel's index, so all that is inside a split counts as a part. */
        PART,
        /** A branch of a multicast or recipient list. */
        BRANCH,
        /** A copy that goes its own way, while its parent goes on. */
        TAP,
        /** A new exchange that a bean has sent under the same id. */
        SENT,
        /** Any other copy, such as that of an enricher. */
        COPY
    }

    /**
     * How an exchange came from its parent.
     *
     * @param step what it adds to its parent's position
     * @param id the one that the message had then, or would have got; empty if none
     * @param label that of the route's step which made the copy; empty if unknown
     */
    record Fork(Kind kind, String step, String id, String label) {
        static final Fork NONE = new Fork(Kind.NONE, "", "", "");
    }

    private Lineage(Exchange exchange, @Nullable Lineage parent, Fork fork, InboundHeaders inbound, Arrival arrival) {
        this.exchangeId = exchange.getExchangeId();
        this.parent = parent;
        this.fork = fork;
        this.inbound = inbound;
        this.arrival = arrival;
        this.outcome = new Outcome(parent == null || fork.kind == Kind.TAP ? null : parent.outcome, exchange);
    }

    /** Makes the exchange an arrival of its own, whatever it was copied from. */
    static Lineage begin(Exchange exchange, Arrival arrival, InboundHeaders inbound) {
        return new Lineage(exchange, null, Fork.NONE, inbound, arrival).bind(exchange);
    }

    @SuppressWarnings("ReferenceEquality") // a copy can have the same id, and so be equal
    static Lineage of(Exchange exchange) {
        Link link = linkOf(exchange);
        if (link == null) {
            return begin(exchange, Arrival.fresh(), InboundHeaders.found(exchange));
        }
        if (link.owner == exchange) {
            return link.lineage;
        }
        // A loop's copy keeps the exchange's id; and Camel copies a child's properties back to its parent.
        Lineage own = link.lineage.find(exchange.getExchangeId());
        return (own == null ? link.child(exchange) : own).bind(exchange);
    }

    /** As {@link #of}, for an exchange that is being sent: a bean may have made it from the one that it works on. */
    static Lineage ofSent(Exchange exchange) {
        Lineage running = linkOf(exchange) == null ? RUNNING.get() : null;
        Exchange source = running == null ? null : running.exchange();
        String id = source == null ? "" : idOf(exchange.getMessage());
        if (running == null || source == null || id.isEmpty() || !id.equalsIgnoreCase(idOf(source.getMessage()))) {
            return of(exchange);
        }
        Fork fork = new Fork(
                Kind.SENT, "/s" + running.counters.nextChild(source, "s", 0, Counters.roundOf(source)), id, "");
        return new Lineage(exchange, running, fork, InboundHeaders.found(exchange), running.arrival).bind(exchange);
    }

    /** Acts on the exchange's lineage, unless the exchange has ended. */
    static void ifRunning(Exchange exchange, Consumer<Lineage> action) {
        Link link = linkOf(exchange);
        if (link != null && (link.owner == null || link.lineage.link != null)) {
            action.accept(of(exchange));
        }
    }

    /** Gives a part of a split an id of its own, unless the route has. */
    static XiHeader identify(Exchange exchange, XiHeader header) {
        if (linkOf(exchange) == null) {
            return header;
        }
        Lineage own = of(exchange);
        if (own.fork.kind != Kind.PART || !own.fork.id.equals(header.get(HeaderField.MESSAGE_ID))) {
            return header;
        }
        return header.toBuilder()
                .originalMessageId(header.originalMessageId())
                .messageId(MessageId.derivedFrom("part", header.messageId().normalized(), own.position()))
                .build();
    }

    /** Notes that Camel has begun a unit of work for the exchange, whose end it will announce. */
    void created() {
        hasOwnUnitOfWork = true;
        enter();
    }

    void callBegins(String uri) {
        enter();
        counters.callBegins(uri);
    }

    void callEnded(Exchange exchange) {
        // A copy that a bean sends shares its parent's unit of work, and is over when the call returns.
        if (counters.callEnded(exchange.getException()) && !hasOwnUnitOfWork && parent != null) {
            end(exchange);
        }
    }

    private void enter() {
        Lineage running = RUNNING.get();
        if (running != this) {
            interrupted = running;
            RUNNING.set(this);
        }
    }

    void end(Exchange exchange) {
        if (RUNNING.get() == this) {
            RUNNING.set(interrupted);
        }
        interrupted = null;
        link = null;
        counters.settle();
        if (parent == null) {
            // A program that sends the exchange again, or a copy of it, repeats the message.
            exchange.getExchangeExtension().setSafeCopyProperty(KEY, null);
        } else {
            outcome.childEnded(exchange, fork);
            if (exchange.isFailed() || exchange.getProperty(ExchangePropertyKey.EXCEPTION_CAUGHT) != null) {
                arrival.troubled();
            }
        }
    }

    /** The position among the exchanges that share this id; empty for the one that the others have it from. */
    String positionUnder(String id) {
        return parent != null && inherits(id) ? parent.positionUnder(id) + fork.step : "";
    }

    /** Whether the id is that of the parent. Each branch of a multicast may read the same one from its copy of the body. */
    boolean inherits(String id) {
        return fork.id.isEmpty() ? fork.kind != Kind.PART && fork.kind != Kind.NONE : fork.id.equalsIgnoreCase(id);
    }

    /** Whether it began on its parent's thread, so that it cannot race with its parent or its siblings. */
    boolean isInStep() {
        return parent == null || parent.thread == thread;
    }

    private @Nullable Exchange exchange() {
        Link bound = link;
        return bound == null ? null : bound.owner;
    }

    private Lineage bind(Exchange exchange) {
        Link bound = new Link(this, exchange, "", "");
        exchange.getExchangeExtension().setSafeCopyProperty(KEY, bound);
        link = bound;
        return this;
    }

    private @Nullable Lineage find(@Nullable Object wanted) {
        Lineage found = this;
        while (found != null && !found.exchangeId.equals(wanted)) {
            found = found.parent;
        }
        return found;
    }

    private String position() {
        return parent == null ? "" : parent.position() + fork.step;
    }

    private static @Nullable Link linkOf(Exchange exchange) {
        return exchange.getExchangeExtension().getSafeCopyProperty(KEY, Link.class);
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

    /**
     * Ties an exchange to its lineage, or a new copy to its parent's. A route cannot remove this kind of property, and
     * Camel asks it for its copy while the parent waits.
     *
     * @param owner null on a copy that has not been seen yet
     * @param tap the position of a tap, which is given here because taps start in any order; empty for other copies
     */
    private record Link(Lineage lineage, @Nullable Exchange owner, String label, String tap)
            implements SafeCopyProperty {
        @Override
        public SafeCopyProperty safeCopy() {
            if (owner == null) {
                return this;
            }
            Link parents = lineage.link == null && lineage.parent != null ? lineage.parent.link : null;
            if (parents != null) {
                return parents; // the result of a child that has ended goes back to its parent
            }
            String step = Objects.toString(owner.getExchangeExtension().getHistoryNodeLabel(), "");
            boolean taps = step.startsWith("wireTap") || step.startsWith("seda:");
            return new Link(
                    lineage,
                    null,
                    step,
                    taps ? "/t" + lineage.counters.nextChild(null, "t", 0, Counters.roundOf(owner)) : "");
        }

        Lineage child(Exchange copy) {
            Lineage correlated = lineage.find(copy.getProperty(ExchangePropertyKey.CORRELATION_ID));
            Lineage parent = correlated == null ? lineage : correlated;
            Integer part = copy.getProperty(ExchangePropertyKey.SPLIT_INDEX, Integer.class);
            Integer branch = copy.getProperty(ExchangePropertyKey.MULTICAST_INDEX, Integer.class);
            String id = idOf(copy.getMessage());
            int round = Counters.roundOf(copy);
            Fork fork;
            if (!tap.isEmpty()) {
                fork = new Fork(Kind.TAP, tap, id, label);
            } else if (correlated == null && parent.thread != Thread.currentThread()) {
                // A tap whose start was not seen, as in a loop that copies its message.
                fork = new Fork(Kind.TAP, "/u" + parent.counters.nextChild(null, "u", 0, round), id, label);
            } else {
                String indexes = Objects.toString(part, "") + (branch == null ? "" : "b" + branch);
                String step = "/" + indexes
                        + parent.counters.nextChild(parent.exchange(), "b" + branch, part == null ? 0 : part, round);
                fork = new Fork(part != null ? Kind.PART : branch != null ? Kind.BRANCH : Kind.COPY, step, id, label);
            }
            return new Lineage(copy, parent, fork, parent.inbound, parent.arrival);
        }
    }
}
