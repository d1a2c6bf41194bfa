// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.arrival;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.engine.XiEngine;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Objects;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One message that a route sends to a queue or a receiver. A route can make several of one arrival. Each has a place: the
 * position of its exchange, and the number of messages that this exchange has sent before. One of them keeps the
 * arrival's id, and the others get ids that are derived from their places.
 */
public final class Send implements AutoCloseable {
    /** For how long a tap lets the main message go first, which should be the one that keeps the id. */
    private static final long TAP_WAIT_MILLIS = 1000;

    private static final String NO_PLACE = "-";

    private final Lineage lineage;
    private final XiHeader header;
    private final String id;
    private final String destination;
    private final @Nullable Object body;
    private final boolean looping;
    private final boolean report;
    private final String place;
    private boolean arrived;

    public Send(Exchange exchange, XiHeader header, String destination) throws IOException {
        this(exchange, header, destination, false);
    }

    private Send(Exchange exchange, XiHeader header, String destination, boolean onlyWritten) throws IOException {
        this.lineage = Lineage.of(exchange);
        this.header = header;
        this.id = header.get(HeaderField.MESSAGE_ID);
        this.destination = destination;
        this.body = exchange.getMessage().getBody();
        this.looping = lineage.isInLoop(exchange);
        // A doFinally counts by itself, so that its places do not depend on how far its block came.
        boolean inFinally = exchange.getProperty(ExchangePropertyKey.TRY_ROUTE_BLOCK) != null
                && lineage.counters.path(exchange, null).isInFinally();
        if (!inFinally) {
            lineage.outcome.refuseAfterASkip(exchange, () -> lineage.counters.path(exchange, null));
        }
        this.report = inFinally || lineage.outcome.isReport(exchange);
        String kind = inFinally ? "f" : report ? "!" : "";
        Send failed = lineage.arrival.swapFailed(null);
        if (failed != null && isAnotherTryAt(failed)) {
            this.place = failed.place;
        } else {
            this.place = lineage.positionUnder(id)
                    + lineage.counters.nextSend(exchange, id, lineage.round(exchange), kind, onlyWritten);
        }
        letMainMessageGoFirst();
    }

    /** Sends a message to a receiver with no queue in between, under the id that it may have there. */
    public static void directly(
            XiEngine engine, Exchange exchange, XiHeader header, String destination, IOConsumer<XiHeader> transport)
            throws IOException {
        try (Send send = new Send(exchange, header, destination)) {
            XiHeader sent = send.withOwnId(engine);
            if (send.lineage.arrival.queue().isPresent()) {
                engine.sendFromQueue(exchange, sent, destination, send.isOneOfASeries(exchange), transport);
            } else {
                transport.accept(sent);
            }
            send.arrived();
            Outcome.secured(exchange);
        }
    }

    /** Gives a message that is about to be written in a wire form the id that it may have at its receiver. */
    public static void writing(XiEngine engine, Exchange exchange) throws IOException {
        XiHeader header = Arrival.complete(exchange.getMessage());
        if (header.isBestEffort()) {
            return;
        }
        try (Send send = new Send(exchange, header, "", true)) {
            XiHeader own = send.withOwnId(engine);
            if (!own.messageId().equals(header.messageId())) {
                // The id stays on the exchange, and no later message of the route may have it too.
                IdClaim claim = send.lineage.arrival.claimOn(own.messageId());
                synchronized (claim) {
                    claim.giveTo(NO_PLACE);
                }
                XiHeaders.set(exchange.getMessage(), own);
            }
            send.arrived();
        }
    }

    /** The header under an id that these texts always give. Receivers remember ids: the formula must never change. */
    public static XiHeader derived(XiHeader header, String... reasons) {
        return header.toBuilder()
                .originalMessageId(header.originalMessageId())
                .messageId(MessageId.derivedFrom(
                        header.messageId().normalized(), header.sender().toString(), String.join("\n", reasons)))
                .build();
    }

    /** Empty for the arrival's first message on its main line. */
    public String place() {
        return place;
    }

    /** Whether the message may compete for the id. What an error handler reports on it may not. */
    public boolean mayKeepId() {
        return !report;
    }

    public IdClaim claim() {
        return lineage.arrival.claimOn(header.messageId());
    }

    public void arrived() {
        arrived = true;
    }

    @Override
    public void close() {
        if (!arrived) {
            lineage.arrival.troubled();
            lineage.arrival.swapFailed(this);
        }
        for (Lineage line = lineage; line != null; line = line.fork.kind() == Lineage.Kind.TAP ? null : line.parent) {
            line.counters.settle();
        }
    }

    private XiHeader withOwnId(XiEngine engine) {
        IdClaim claim = claim();
        synchronized (claim) {
            // Which branch comes first can differ between two runs, so the store remembers it, if there is one.
            boolean keeps = mayKeepId()
                    && claim.isOpenTo(place)
                    && (claim.isHeldBy(place)
                            || (place.isEmpty() && !looping && !lineage.counters.hasForked())
                            || engine.reserveId(header, lineage.arrival.hop(), place)
                                    .orElseGet(this::isFirstInEveryRun));
            if (keeps) {
                claim.giveTo(place);
            }
            return keeps ? header : derived(header, "place", place);
        }
    }

    private boolean isFirstInEveryRun() {
        for (Lineage line = lineage; line != null && line.inherits(id); line = line.parent) {
            if (line.fork.kind() == Lineage.Kind.TAP || !line.isInStep()) {
                return false;
            }
        }
        return !lineage.arrival.isTroubled();
    }

    /** Whether its place depends on data, which may have changed by the next attempt. */
    private boolean isOneOfASeries(Exchange exchange) {
        return looping
                || exchange.getProperty(ExchangePropertyKey.SPLIT_INDEX) != null
                || lineage.fork.kind() == Lineage.Kind.PART
                || lineage.fork.kind() == Lineage.Kind.SENT;
    }

    /** The failed one may have got there after all, so a route that tries again by hand must not make a second. */
    private boolean isAnotherTryAt(Send failed) {
        Lineage line = failed.lineage;
        while (line != null && line != lineage) {
            line = line.parent;
        }
        return line != null
                && failed.id.equals(id)
                && failed.destination.equals(destination)
                && Objects.deepEquals(failed.body, body);
    }

    private void letMainMessageGoFirst() throws InterruptedIOException {
        for (Lineage line = lineage; line.parent != null && line.inherits(id); line = line.parent) {
            if (line.fork.origin().label().startsWith("wireTap") && !line.isInStep()) {
                try {
                    line.parent.counters.awaitSettled(TAP_WAIT_MILLIS);
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw new InterruptedIOException();
                }
            }
        }
    }
}
