// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.exchange;

import java.util.HashMap;
import java.util.Map;
import org.apache.camel.Message;

/**
 * Where a message has been under its present id. That is kept in a header, because Camel puts headers back before a
 * redelivery, and because it must follow the message through queues: it is part of the store's format. Immutable.
 */
record Passages(String id, Map<?, ?> facts) {
    static final String HEADER = "CamelXiPassages";

    private static final String ID = "id";
    private static final String TRAIL = "trail";
    private static final String SENT = "sent";
    private static final String TO = "to ";

    static Passages of(Message message, String id) {
        return new Passages(
                id,
                message.getHeader(HEADER) instanceof Map<?, ?> known && id.equals(known.get(ID)) ? known : Map.of());
    }

    /** What tells the message from others of its arrival that have gone other ways, through queues or receivers. */
    String trail() {
        return facts.get(TRAIL) instanceof String trail ? trail : "";
    }

    int timesAt(String destination) {
        return count(TO + destination);
    }

    /** Whether its present route has sent it anywhere. */
    boolean wasSent() {
        return count(SENT) > 0;
    }

    /** For a message that comes out of this destination. */
    Passages from(String destination) {
        return with(TO + destination, timesAt(destination) + 1);
    }

    /** For a message that goes on after it was sent there. */
    Passages after(String destination) {
        return from(destination).with(SENT, count(SENT) + 1);
    }

    /** For the copy that is sent from this position. */
    Passages handedOn(String position) {
        String trail = position + (wasSent() ? "~" + count(SENT) : "");
        return trail.equals(trail()) ? this : with(TRAIL, trail).with(SENT, 0);
    }

    void putOn(Message message) {
        XiHeaders.setOrRemove(message, HEADER, facts.isEmpty() ? null : facts);
    }

    private int count(String key) {
        return facts.get(key) instanceof Integer count ? count : 0;
    }

    private Passages with(String key, Object value) {
        Map<Object, Object> more = new HashMap<>(facts);
        more.put(ID, id);
        more.put(key, value);
        return new Passages(id, more);
    }
}
