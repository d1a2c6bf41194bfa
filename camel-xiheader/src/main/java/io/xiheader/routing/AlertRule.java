// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import io.xiheader.internal.text.Printable;
import io.xiheader.match.Match;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/**
 * Who is told of which events.
 *
 * @param endpoint a Camel endpoint, which gets one JSON object for each alert
 * @param match the messages that it is told of. For an event of a receiver, only the receiver's fields count.
 */
public record AlertRule(String endpoint, Set<Event> events, Match match) {
    public AlertRule {
        endpoint = endpoint.strip();
        if (endpoint.isEmpty()) {
            throw new IllegalArgumentException("endpoint is missing; name where the alerts go, such as file:alerts");
        }
        if (events.isEmpty()) {
            throw new IllegalArgumentException("events is empty; name some, or leave the key out for all");
        }
        events = Collections.unmodifiableSet(EnumSet.copyOf(events));
    }

    /** Tells this endpoint of everything. */
    public static AlertRule of(String endpoint) {
        return new AlertRule(endpoint, EnumSet.allOf(Event.class), Match.ANY);
    }

    /** What an alert tells of. */
    public enum Event {
        /** A message is kept as failed. */
        FAILED,
        /** A message came under a known id with other content. */
        CONFLICT,
        /** A message has expired. */
        EXPIRED,
        /** Messages wait behind the failing head of their sequence. */
        BLOCKED,
        /** A receiver keeps failing. */
        DOWN,
        /** A receiver that was down has taken a message. */
        RECOVERED,
        /** A message was not accepted. */
        REFUSED,
        /** A changed rules file has a problem, and is not in force. */
        RULES;

        public static Event parse(String text) {
            return Arrays.stream(values())
                    .filter(event -> event.name().equalsIgnoreCase(text.strip()))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException("events has '" + Printable.shown(text)
                            + "'; expected some of " + Arrays.toString(values())));
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
