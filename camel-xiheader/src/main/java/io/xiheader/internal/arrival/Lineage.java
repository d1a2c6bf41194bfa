// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.arrival;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.HeaderField;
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

    private final Running running = new Running(this);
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
     */
    record Fork(Kind kind, String step, String id, Origin origin) {
        static final Fork NONE = new Fork(Kind.NONE, "", "", Origin.UNKNOWN);
    }

    /**
     * The route's step that made a copy. Its texts are empty if unknown.
     *
     * @param label for a bean's new exchange, the URI that it is sent to
     */
    record Origin(String label, String stepId, boolean inLoop) {
        static final Origin UNKNOWN = new Origin("", "", false);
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
    @SuppressWarnings("ReferenceEquality") // a copy can have the same id, and so be equal
    static Lineage begin(Exchange exchange, Arrival arrival, InboundHeaders inbound) {
        Link earlier = linkOf(exchange);
        if (earlier != null && earlier.owner == exchange) {
            earlier.lineage.running.end();
        }
        PartId.forget(exchange);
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
        if (own == null) {
            return link.child(exchange).bind(exchange);
        }
        if (link.origin.label.startsWith("loadBalance")) {
            own.failOver();
        }
        return own.bind(exchange);
    }

    /** As {@link #of}, for an exchange that is being sent: a bean may have made it from the one that it works on. */
    static Lineage ofSent(Exchange exchange, String uri) {
        if (linkOf(exchange) != null) {
            return of(exchange);
        }
        Message message = exchange.getMessage();
        Lineage sender = RUNNING.get();
        if (sender == null || !sender.sharesIdWith(message)) {
            sender = Running.sourceOf(message);
        }
        Exchange source = sender == null ? null : sender.exchange();
        if (sender == null || source == null) {
            return of(exchange);
        }
        PartId.takeBack(source, message, sender);
        PartId.takeBack(source, source.getMessage(), sender);
        String step = "/s" + sender.counters.nextChild(source, "s", 0, sender.round(source));
        Fork fork = new Fork(Kind.SENT, step, idOf(message), new Origin(uri, "", false));
        return new Lineage(exchange, sender, fork, InboundHeaders.found(exchange), sender.arrival).bind(exchange);
    }

    private boolean sharesIdWith(Message message) {
        Exchange own = exchange();
        String id = own == null ? "" : idOf(own.getMessage());
        return !id.isEmpty() && id.equalsIgnoreCase(idOf(message));
    }

    static boolean isKnown(Exchange exchange) {
        return linkOf(exchange) != null;
    }

    /** Acts on the exchange's lineage, unless the exchange has ended. */
    static void ifRunning(Exchange exchange, Consumer<Lineage> action) {
        Link link = linkOf(exchange);
        if (link != null && (link.owner == null || link.lineage.link != null)) {
            action.accept(of(exchange));
        }
    }

    /** The message's complete header. A part of a split gets an id of its own, unless the route has given it one. */
    static XiHeader identify(Message message) {
        Exchange exchange = message.getExchange();
        if (linkOf(exchange) == null) {
            return XiHeaders.of(message).completed();
        }
        Lineage own = of(exchange);
        PartId.takeBack(exchange, message, own);
        XiHeader header = XiHeaders.of(message).completed();
        return own.fork.kind == Kind.PART && own.fork.id.equals(header.get(HeaderField.MESSAGE_ID))
                ? PartId.give(exchange, header, own.position())
                : header;
    }

    /** Notes that Camel has begun a unit of work for the exchange, whose end it will announce. */
    void created(Exchange exchange) {
        hasOwnUnitOfWork = true;
        running.update(exchange.getMessage());
        enter();
    }

    void callBegins(Exchange exchange, String uri) {
        enter();
        counters.callBegins(uri, exchange.getExchangeExtension().getHistoryNodeId(), isInLoop(exchange));
    }

    /** Camel leaves a loop's last index on the exchange, and that may differ from run to run. */
    boolean isInLoop(Exchange exchange) {
        if (exchange.getProperty(ExchangePropertyKey.LOOP_INDEX) == null) {
            return false;
        }
        String step = exchange.getExchangeExtension().getHistoryNodeId();
        return step == null
                || fork.origin.inLoop
                || counters.isCalledFromLoop()
                || arrival.mayBeInALoop(exchange, step);
    }

    int round(Exchange exchange) {
        return isInLoop(exchange) ? Counters.roundOf(exchange) : 0;
    }

    /** A load balancer's next attempt takes the place of the one that has just failed. */
    private void failOver() {
        if (outcome.failedOver()) {
            counters.rewindCall();
            arrival.swapFailed(null);
        }
    }

    void callEnded(Exchange exchange, String uri) {
        outcome.callEnded(exchange, uri);
        if (hasOwnUnitOfWork && link != null) { // only then is its end announced
            running.update(exchange.getMessage());
        }
        // A copy that a bean sends shares its parent's unit of work, and is over when the call returns.
        if (counters.callEnded(exchange.getException()) && !hasOwnUnitOfWork && parent != null) {
            end(exchange);
        }
    }

    private void enter() {
        Lineage before = RUNNING.get();
        if (before != this) {
            interrupted = before;
            RUNNING.set(this);
        }
    }

    void end(Exchange exchange) {
        if (RUNNING.get() == this) {
            RUNNING.set(interrupted);
        }
        interrupted = null;
        link = null;
        running.end();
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

    @Nullable
    Exchange exchange() {
        Link bound = link;
        return bound == null ? null : bound.owner;
    }

    private Lineage bind(Exchange exchange) {
        Link bound = new Link(this, exchange, Origin.UNKNOWN, "");
        exchange.getExchangeExtension().setSafeCopyProperty(KEY, bound);
        link = bound;
        return this;
    }

    /** Itself or the ancestor whose exchange has this id. */
    @Nullable
    Lineage find(@Nullable Object wanted) {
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
    private record Link(Lineage lineage, @Nullable Exchange owner, Origin origin, String tap)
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
                    new Origin(
                            step,
                            Objects.toString(owner.getExchangeExtension().getHistoryNodeId(), ""),
                            lineage.isInLoop(owner)),
                    taps ? "/t" + lineage.counters.nextChild(null, "t", 0, lineage.round(owner)) : "");
        }

        Lineage child(Exchange copy) {
            Lineage correlated = lineage.find(copy.getProperty(ExchangePropertyKey.CORRELATION_ID));
            Lineage parent = correlated == null ? lineage : correlated;
            Integer part = copy.getProperty(ExchangePropertyKey.SPLIT_INDEX, Integer.class);
            Integer branch = copy.getProperty(ExchangePropertyKey.MULTICAST_INDEX, Integer.class);
            PartId.takeBack(copy, copy.getMessage(), parent);
            String id = idOf(copy.getMessage());
            int round = origin.inLoop ? Counters.roundOf(copy) : 0;
            Fork fork;
            if (!tap.isEmpty()) {
                fork = new Fork(Kind.TAP, tap, id, origin);
            } else if (correlated == null && parent.thread != Thread.currentThread()) {
                // A tap whose start was not seen, as in a loop that copies its message. The consumers of one seda
                // queue start in any order, but each has its index.
                String kind = branch == null ? "u" : "ub" + branch;
                fork = new Fork(Kind.TAP, "/" + kind + parent.counters.nextChild(null, kind, 0, round), id, origin);
            } else {
                String indexes = Objects.toString(part, "") + (branch == null ? "" : "b" + branch);
                String step = "/" + indexes
                        + parent.counters.nextChild(parent.exchange(), "b" + branch, part == null ? 0 : part, round);
                fork = new Fork(part != null ? Kind.PART : branch != null ? Kind.BRANCH : Kind.COPY, step, id, origin);
            }
            return new Lineage(copy, parent, fork, parent.inbound, parent.arrival);
        }
    }
}
