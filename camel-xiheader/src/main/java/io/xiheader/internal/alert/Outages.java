// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.alert;

import io.xiheader.internal.queue.store.outbox.EventOutbox;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.QueueStatistics;
import io.xiheader.queue.QueueStatistics.BlockedSequence;
import io.xiheader.queue.QueueStatistics.FailingReceiver;
import io.xiheader.queue.Status;
import io.xiheader.routing.AlertRule.Event;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.camel.util.json.JsonObject;

/** Finds the events that are the start or the end of a state: a receiver that is down, and a blocked sequence. */
final class Outages {
    /** A failure that the next retries mend is not worth an alert. */
    static final long PATIENCE = 10_000;

    private static final long TOLD = -1;

    private final AlertMemory memory;
    private final QueueStatistics statistics;
    private final long now;
    private final List<Incident> found = new ArrayList<>();

    private Outages(AlertMemory memory, QueueStatistics statistics, long now) {
        this.memory = memory;
        this.statistics = statistics;
        this.now = now;
    }

    /** What has changed since the memory was written, which then remembers it. */
    static List<Incident> changes(AlertMemory memory, QueueStatistics statistics, long now) {
        Outages outages = new Outages(memory, statistics, now);
        outages.receivers();
        outages.sequences();
        return outages.found;
    }

    // The memory has each receiver that is down, with its count of deliveries. Only a delivery shows a recovery,
    // since a receiver also leaves the list of failing ones when its messages are cancelled.
    private void receivers() {
        JsonObject down = memory.section("down");
        Map<String, Long> delivered = new HashMap<>();
        statistics
                .figures()
                .forEach(figures -> delivered.merge(
                        key(figures.queue(), figures.receiver()),
                        figures.totals().delivered(),
                        Long::sum));
        Set<String> back = new HashSet<>(down.keySet());
        for (FailingReceiver failing : statistics.failingReceivers()) {
            String key = key(failing.queue(), failing.receiver());
            boolean known = back.remove(key);
            boolean lasts = AlertMemory.hasPassed(PATIENCE, failing.since().toEpochMilli(), now);
            if (known || (lasts && !failing.queue().equals(EventOutbox.ALERT_QUEUE))) {
                down.put(key, delivered.getOrDefault(key, 0L));
                if (!known) {
                    found.add(
                            Incident.ofReceiver(Event.DOWN, now, failing.queue(), failing.receiver(), failing.error()));
                }
            }
        }
        for (String key : back) {
            if (delivered.getOrDefault(key, 0L) > down.getLong(key)) {
                down.remove(key);
                String[] lane = key.split("\n", 2);
                found.add(Incident.ofReceiver(Event.RECOVERED, now, lane[0], lane[1], ""));
            }
        }
    }

    // The memory has each blocking head with the time when it was first seen, or TOLD once it has had its alert.
    private void sequences() {
        JsonObject heads = memory.section("blocked");
        Set<String> blocking = new HashSet<>();
        for (BlockedSequence sequence : statistics.blockedSequences()) {
            if (sequence.held() == 0) {
                continue;
            }
            MessageSummary head = sequence.head();
            String key = Long.toString(head.number());
            blocking.add(key);
            heads.putIfAbsent(key, now);
            long seen = heads.getLong(key);
            if (seen != TOLD && (head.status() == Status.FAILED || AlertMemory.hasPassed(PATIENCE, seen, now))) {
                heads.put(key, TOLD);
                found.add(Incident.ofMessage(Event.BLOCKED, now, head)
                        .with("queueId", sequence.queueId())
                        .with("held", sequence.held()));
            }
        }
        heads.keySet().retainAll(blocking);
    }

    private static String key(String queue, String receiver) {
        return queue + "\n" + receiver;
    }
}
