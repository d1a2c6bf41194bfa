// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.alert;

import io.xiheader.routing.AlertRule.Event;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.util.json.JsonObject;

/**
 * Keeps a storm of events from becoming one of alerts. For each rule and kind of event, the first few are told singly. The
 * rest are counted and told in summaries, at growing intervals, until there has been a calm.
 */
final class Storms {
    static final int SINGLES = 5;
    static final long FIRST_PAUSE = 5_000;
    static final long LONGEST_PAUSE = 300_000;
    static final long CALM = 60_000;
    private static final int GROWTH = 4;
    private static final int MAX_RECEIVERS = 50;

    private final JsonObject storms;
    private final long now;
    private final List<Due> due = new ArrayList<>();

    Storms(AlertMemory memory, long now) {
        this.storms = memory.section("storms");
        this.now = now;
        storms.values().removeIf(storm -> isOver((JsonObject) storm));
    }

    /** The rule is given by its place in the list. */
    void add(int rule, Incident incident) {
        if (incident.event() == Event.DOWN || incident.event() == Event.RECOVERED) {
            // A recovery must not be told before the outage that it ends, nor after the next one.
            Event opposite = incident.event() == Event.DOWN ? Event.RECOVERED : Event.DOWN;
            if (storms.get(key(rule, opposite)) instanceof JsonObject other
                    && other.get("summary") instanceof JsonObject summary
                    && mayName(summary, incident.receiver())) {
                summarise(other);
            }
        }
        JsonObject storm = AlertMemory.child(storms, key(rule, incident.event()));
        storm.put("rule", rule);
        storm.put("last", now);
        long singles = storm.getLongOrDefault("singles", 0);
        if (singles < SINGLES) {
            storm.put("singles", singles + 1);
            due.add(new Due(rule, incident.toJson()));
        } else {
            count(storm, incident);
        }
    }

    /** The alerts to send now. */
    List<Due> due() {
        for (Object value : storms.values()) {
            JsonObject storm = (JsonObject) value;
            if (storm.containsKey("summary") && AlertMemory.hasPassed(pause(storm), storm.getLong("since"), now)) {
                summarise(storm);
            }
        }
        return due;
    }

    private void count(JsonObject storm, Incident incident) {
        if (!storm.containsKey("summary")) {
            JsonObject first = incident.toJson();
            first.put("count", 0);
            storm.put("summary", first);
            storm.put("since", now);
        }
        JsonObject summary = AlertMemory.child(storm, "summary");
        increase(summary, "count");
        JsonObject receivers = AlertMemory.child(summary, "receivers");
        if (receivers.size() < MAX_RECEIVERS || receivers.containsKey(incident.receiver())) {
            increase(receivers, incident.receiver());
        }
    }

    private void summarise(JsonObject storm) {
        due.add(new Due(storm.getInteger("rule"), AlertMemory.child(storm, "summary")));
        storm.remove("summary");
        storm.put("pause", Math.min(LONGEST_PAUSE, GROWTH * pause(storm)));
    }

    private boolean isOver(JsonObject storm) {
        return !storm.containsKey("summary") && AlertMemory.hasPassed(CALM, storm.getLong("last"), now);
    }

    private static boolean mayName(JsonObject summary, String receiver) {
        JsonObject receivers = AlertMemory.child(summary, "receivers");
        return receivers.containsKey(receiver) || receivers.size() == MAX_RECEIVERS;
    }

    private static long pause(JsonObject storm) {
        return storm.getLongOrDefault("pause", FIRST_PAUSE);
    }

    private static void increase(JsonObject counts, String key) {
        counts.put(key, counts.getLongOrDefault(key, 0) + 1);
    }

    private static String key(int rule, Event event) {
        return rule + " " + event;
    }

    record Due(int rule, JsonObject alert) {}
}
