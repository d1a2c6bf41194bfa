// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.exchange;

import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import java.util.HashMap;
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
    /**
     * How often the message has reached each destination under its id. It is a header because Camel puts those back
     * before a redelivery, and because it must follow the message through queues: it is part of the store's format.
     */
    static final String HEADER = "CamelXiPassages";

    private final Exchange exchange;
    private final Lineage lineage;
    private final String id;
    private final String key;
    private final String position;
    private final String round;
    private final String place;
    private boolean arrived;

    public Passage(Exchange exchange, XiHeader header, String destination) {
        this.exchange = exchange;
        this.lineage = Lineage.of(exchange);
        this.id = header.get(HeaderField.MESSAGE_ID);
        this.key = id + " " + destination;
        int earlier = count(exchange.getMessage(), key);
        this.position = lineage.positionUnder(id) + (earlier == 0 ? "" : "#" + earlier);
        // A loop that copies its message starts each round without the count.
        Object loop = exchange.getProperty(ExchangePropertyKey.LOOP_INDEX);
        this.round = loop == null ? "" : "@" + loop;
        this.place = round.isEmpty() || lineage.claim(roundKey(), round) ? position : position + round;
    }

    /** Notes that a message has reached this destination. */
    public static void note(Message message, XiHeader header, String destination) {
        String id = header.get(HeaderField.MESSAGE_ID);
        note(message, id, id + " " + destination);
    }

    /** Whether the message is the arrival itself, on its first way there. */
    public boolean isPlain() {
        return place.isEmpty();
    }

    /** Whether no other message of this arrival has gone there under the id, or is on its way. */
    public boolean claimId() {
        return lineage.claim(key, place) && !place.contains("#");
    }

    /** The header under an id that only this place gives. Receivers remember ids: the formula must never change. */
    public XiHeader apart(XiHeader header) {
        return header.toBuilder()
                .originalMessageId(header.originalMessageId())
                .messageId(MessageId.derivedFrom("place", header.messageId().normalized(), place))
                .build();
    }

    public void arrived() {
        arrived = true;
        note(exchange.getMessage(), id, key);
    }

    /** What is sent after a failure is the same message again, which may have got there after all. */
    @Override
    public void close() {
        if (!arrived) {
            lineage.release(key, place);
            lineage.release(roundKey(), round);
        }
    }

    private String roundKey() {
        return position + "@" + key;
    }

    private static int count(Message message, String key) {
        return message.getHeader(HEADER) instanceof Map<?, ?> counts && counts.get(key) instanceof Integer count
                ? count
                : 0;
    }

    private static void note(Message message, String id, String key) {
        Map<Object, Object> counts = new HashMap<>(4);
        if (message.getHeader(HEADER) instanceof Map<?, ?> known) {
            counts.putAll(known);
            counts.keySet().removeIf(other -> !other.toString().startsWith(id));
        }
        counts.put(key, count(message, key) + 1);
        message.setHeader(HEADER, counts);
    }
}
