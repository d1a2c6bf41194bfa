// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.exchange;

import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Message;

/**
 * A message on its way to a destination that drops repeats: a queue or a receiver. A route can send one arrival there
 * several times, from the branches of a multicast, the rounds of a loop or two steps in a row. Each is a message of its
 * own, and has a place that tells it from the others whenever the arrival comes.
 */
public final class Passage implements AutoCloseable {
    private final Exchange exchange;
    private final Lineage lineage;
    private final Passages history;
    private final String destination;
    private final String key;
    private final String position;
    private final String round;
    private final String place;
    private final boolean report;
    private final boolean again;
    private boolean arrived;

    public Passage(Exchange exchange, XiHeader header, String destination) {
        String id = header.get(HeaderField.MESSAGE_ID);
        this.exchange = exchange;
        this.lineage = Lineage.of(exchange);
        this.history = Passages.of(exchange.getMessage(), id);
        this.destination = destination;
        this.key = id + " " + destination;
        int earlier = history.timesAt(destination);
        this.again = earlier > 0;
        this.report = Handling.hasChangedTheMessage(exchange);
        this.position =
                history.trail() + lineage.positionUnder(id) + (report ? "!" : "") + (again ? "#" + earlier : "");
        // A loop that copies its message starts each round without the history.
        Object loop = exchange.getProperty(ExchangePropertyKey.LOOP_INDEX);
        this.round = loop == null ? "" : "@" + loop;
        this.place = round.isEmpty() || lineage.claim(roundKey(), round) ? position : position + round;
    }

    /** Notes on a message that it comes out of this destination. */
    public static void leaving(Message message, XiHeader header, String destination) {
        Passages.of(message, header.get(HeaderField.MESSAGE_ID))
                .from(destination)
                .putOn(message);
    }

    /** Whether the message is the arrival itself, on its first way there. */
    public boolean isPlain() {
        return place.isEmpty();
    }

    /**
     * Whether the message may go to a receiver under its id: only one of an arrival may. Which branch gets there first
     * can differ between two attempts, so the store remembers it, if there is one.
     */
    public boolean claimId(XiEngine engine, XiHeader header) {
        return !again
                && !report
                && (isPlain() || engine.reserveId(header, destination, place))
                && lineage.claim(key, place);
    }

    /** The header under an id that only this place gives. Receivers remember ids: the formula must never change. */
    public XiHeader apart(XiHeader header) {
        return header.toBuilder()
                .originalMessageId(header.originalMessageId())
                .messageId(MessageId.derivedFrom("place", header.messageId().normalized(), place))
                .build();
    }

    /** Lets the copy with these headers remember its place, since it may meet another of its arrival further on. */
    public void handOn(Map<String, Object> headers) {
        Map<?, ?> facts = history.handedOn(place).facts();
        if (!facts.isEmpty()) {
            headers.put(Passages.HEADER, facts);
        }
    }

    public void arrived() {
        arrived = true;
        history.after(destination).putOn(exchange.getMessage());
    }

    /** What is sent after a failure is the same message again, which may have got there after all. */
    @Override
    public void close() {
        if (!arrived) {
            lineage.release(key, place);
            if (!history.wasSent()) {
                lineage.release(roundKey(), round);
            }
        }
    }

    private String roundKey() {
        return position + "@" + history.id();
    }
}
