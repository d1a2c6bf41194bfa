// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.queue.Shares;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.Workers;
import io.xiheader.internal.queue.dispatch.QueueConsumer;
import io.xiheader.internal.queue.engine.QueueEngine;
import io.xiheader.internal.queue.store.admin.AlertLedger;
import io.xiheader.internal.queue.store.outbox.EventOutbox;
import io.xiheader.internal.support.ErrorTexts;
import io.xiheader.internal.support.Periodic;
import io.xiheader.internal.text.Sha256;
import io.xiheader.queue.Status;
import io.xiheader.routing.AlertRule;
import io.xiheader.routing.AlertRule.Event;
import io.xiheader.rules.RuleSet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.camel.util.json.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * Turns the store's events into alerts, and sends them. Every node does so, and {@link AlertLedger} lets one of them win
 * each round. It has no thread until the rules have alerts.
 */
public final class AlertWatcher implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofSeconds(1);
    private static final Duration LAST_WAIT = Duration.ofSeconds(5);
    private static final int WORKERS = 2;

    private final XiEngine engine;
    private final QueueEngine queues;
    private @Nullable ScheduledExecutorService thread;
    private @Nullable QueueConsumer sender;
    private boolean closed;

    /** The problem of the rules file that this node has last settled. Only the watcher's thread uses it. */
    private String knownProblem = "";

    public AlertWatcher(XiEngine engine, QueueEngine queues) {
        this.engine = engine;
        this.queues = queues;
    }

    public synchronized void rulesChanged(RuleSet rules) {
        if (thread == null && !closed && !rules.alerts().isEmpty()) {
            thread = engine.camelContext()
                    .getExecutorServiceManager()
                    .newSingleThreadScheduledExecutor(this, "XiAlerts");
            Periodic.schedule(thread, "Raising alerts", PAUSE, this::watch);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (thread != null) {
            engine.camelContext().getExecutorServiceManager().shutdown(thread);
        }
        if (sender != null) {
            sender.stop(LAST_WAIT);
        }
    }

    private void watch() {
        boolean more = true;
        while (more && startSending()) {
            more = round();
        }
    }

    /** False while the context is not running: an alert's endpoint may be one of its routes. */
    private synchronized boolean startSending() {
        if (closed || !engine.camelContext().isStarted()) {
            return false;
        }
        if (sender == null) {
            sender = queues.consume(
                    EventOutbox.ALERT_QUEUE,
                    Workers.elastic(WORKERS),
                    Shares.DEFAULT,
                    alert -> AlertMessages.deliver(engine, alert));
        }
        return true;
    }

    /** Tells whether more events wait. */
    private boolean round() {
        RuleSet rules = engine.rules();
        if (rules.alerts().isEmpty()) {
            return false;
        }
        AlertLedger.Reading reading = queues.alerts().read();
        long now = System.currentTimeMillis();
        AlertMemory memory = new AlertMemory(reading.memory());
        List<Incident> incidents = new ArrayList<>();
        reading.events()
                .forEach(event -> incidents.add(
                        Incident.ofMessage(eventOf(event.status()), event.happened(), reading.messageOf(event))));
        incidents.addAll(Outages.changes(memory, queues.operator().statistics(), now));
        String problem = engine.rulesSource().problem().map(ErrorTexts::of).orElse("");
        if (!problem.isEmpty() && !problem.equals(knownProblem) && isNews(problem, memory, now)) {
            incidents.add(Incident.ofRules(now, problem).with("node", engine.engineName()));
        }

        List<Submission> alerts = alertsFor(incidents, rules, new Storms(memory, now));
        String changed = memory.toString();
        boolean idle = reading.events().isEmpty() && alerts.isEmpty() && changed.equals(reading.memory());
        if (!idle && !queues.alerts().commit(reading, changed, alerts)) {
            return false;
        }
        knownProblem = problem;
        return reading.events().size() == AlertLedger.BATCH;
    }

    private static List<Submission> alertsFor(List<Incident> incidents, RuleSet rules, Storms storms) {
        List<AlertRule> all = rules.alerts();
        for (Incident incident : incidents) {
            for (int place = 0; place < all.size(); place++) {
                if (incident.concerns(all.get(place), rules)) {
                    storms.add(place, incident);
                }
            }
        }
        return storms.due().stream()
                .filter(due -> due.rule() < all.size()) // a summary may have outlived its rule
                .map(due -> AlertMessages.of(due.alert(), due.rule(), all.get(due.rule())))
                .toList();
    }

    /** Nodes that are given the same bad file find the same problem at about the same time. */
    private static boolean isNews(String problem, AlertMemory memory, long now) {
        JsonObject told = memory.section("rules");
        told.keySet().removeIf(known -> AlertMemory.hasPassed(Storms.CALM, told.getLong(known), now));
        return told.putIfAbsent(Sha256.hex(problem.getBytes(UTF_8), 8), now) == null;
    }

    private static Event eventOf(Status status) {
        return status == Status.FORWARDED ? Event.EXPIRED : Event.valueOf(status.name());
    }
}
