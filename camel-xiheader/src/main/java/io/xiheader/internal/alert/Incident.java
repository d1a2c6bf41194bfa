// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.alert;

import io.xiheader.header.Address;
import io.xiheader.header.HeaderField;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.text.StoredErrors;
import io.xiheader.match.Match;
import io.xiheader.queue.MessageSummary;
import io.xiheader.routing.AlertRule;
import io.xiheader.routing.AlertRule.Event;
import io.xiheader.rules.RuleSet;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.apache.camel.util.json.JsonObject;
import org.jspecify.annotations.Nullable;

/** One event, as an alert tells it. */
final class Incident {
    private static final List<HeaderField> OF_RECEIVER =
            List.of(HeaderField.RECEIVER_PARTY, HeaderField.RECEIVER_SERVICE);

    private final Event event;
    private final XiHeader header;
    private final JsonObject json = new JsonObject();

    private Incident(Event event, long time, XiHeader header, String receiver, String error) {
        this.event = event;
        this.header = header;
        json.put("event", event.toString());
        json.put("time", Instant.ofEpochMilli(time).toString());
        json.put("count", 1);
        json.put("id", Objects.toString(header.get(HeaderField.MESSAGE_ID), ""));
        json.put("sender", header.sender().toString());
        json.put("interface", Objects.toString(header.get(HeaderField.INTERFACE), ""));
        json.put("receiver", receiver);
        json.put("error", error);
    }

    /** The message is null if it has been purged meanwhile. */
    static Incident ofMessage(Event event, long time, @Nullable MessageSummary message) {
        return message == null
                ? new Incident(event, time, XiHeader.EMPTY, "", "The message is no longer stored")
                : new Incident(
                                event,
                                time,
                                message.header(),
                                message.receiver(),
                                StoredErrors.withoutPayload(message.error()))
                        .with("number", message.number())
                        .with("queue", message.queue());
    }

    static Incident ofReceiver(Event event, long time, String queue, String receiver, String error) {
        XiHeader addressed = receiver.isEmpty()
                ? XiHeader.EMPTY
                : XiHeader.builder().receiver(Address.parse(receiver)).build();
        return new Incident(event, time, addressed, receiver, StoredErrors.withoutPayload(error)).with("queue", queue);
    }

    static Incident ofRules(long time, String problem) {
        return new Incident(Event.RULES, time, XiHeader.EMPTY, "", problem);
    }

    Incident with(String key, Object value) {
        json.put(key, value);
        return this;
    }

    Event event() {
        return event;
    }

    String receiver() {
        return json.getString("receiver");
    }

    JsonObject toJson() {
        return new JsonObject(json);
    }

    boolean concerns(AlertRule rule, RuleSet rules) {
        Match match = switch (event) {
            case RULES -> Match.ANY;
            case DOWN, RECOVERED -> rule.match().only(OF_RECEIVER);
            default -> rule.match();
        };
        return rule.events().contains(event)
                && match.fields().stream()
                        .allMatch(field -> match.pattern(field).matches(Match.comparable(field, read(field, rules))));
    }

    private @Nullable String read(HeaderField field, RuleSet rules) {
        if (field == HeaderField.SENDER_PARTY || field == HeaderField.RECEIVER_PARTY) {
            Address address = field == HeaderField.SENDER_PARTY ? header.sender() : header.receiver();
            return rules.normalize(address).party().name();
        }
        return header.get(field);
    }
}
