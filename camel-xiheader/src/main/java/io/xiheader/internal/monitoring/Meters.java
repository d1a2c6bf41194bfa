// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.monitoring;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.xiheader.header.Priority;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.support.Periodic;
import io.xiheader.queue.QueueEvent;
import io.xiheader.queue.QueueException;
import io.xiheader.queue.QueueStatistics.Figures;
import io.xiheader.queue.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.apache.camel.Service;
import org.apache.camel.support.service.ServiceSupport;
import org.jspecify.annotations.Nullable;

/**
 * The queues in Micrometer. Counters and timers are this node's. Gauges are the whole store's, read in the background so
 * that a database that is away cannot hold up a scrape.
 */
final class Meters extends ServiceSupport {
    private static final long REFRESH_MILLIS = 2000;

    private final XiEngine engine;
    private final MeterRegistry registry;
    private final Consumer<QueueEvent> listener = this::record;
    private final List<Gauge> gauges;
    private @Nullable ScheduledExecutorService refresher;

    private Meters(XiEngine engine, MeterRegistry registry) {
        this.engine = engine;
        this.registry = registry;
        this.gauges = List.of(
                gauge("xiheader.queue.depth", "messages", "Messages that wait for delivery", Figures::depth),
                gauge(
                        "xiheader.queue.failed",
                        "messages",
                        "Messages kept as failed or expired",
                        f -> f.failed() + f.expired()),
                gauge("xiheader.queue.conflicts", "messages", "Messages kept as conflicts", Figures::conflicts),
                gauge("xiheader.queue.oldest", "seconds", "The age of the oldest waiting message", Meters::age));
    }

    /** The meters for the application's registry, if it has one among its beans. */
    static Optional<Service> forRegistryOf(XiEngine engine) {
        return Optional.ofNullable(engine.camelContext().getRegistry().findSingleByType(MeterRegistry.class))
                .map(registry -> new Meters(engine, registry));
    }

    @Override
    protected void doStart() {
        engine.listeners().add(listener);
        refresher =
                engine.camelContext().getExecutorServiceManager().newSingleThreadScheduledExecutor(this, "XiMeters");
        Periodic.schedule(refresher, "Refreshing the meters", Duration.ofMillis(REFRESH_MILLIS), this::refresh);
    }

    @Override
    protected void doStop() {
        engine.listeners().remove(listener);
        if (refresher != null) {
            engine.camelContext().getExecutorServiceManager().shutdownNow(refresher);
        }
        show(List.of());
    }

    private void record(QueueEvent event) {
        Tags tags = tags(event.queue(), event.receiver(), event.priority());
        String outcome =
                event.status() == Status.WAITING ? "accepted" : event.status().toString();
        registry.counter("xiheader.queue.outcomes", tags.and("outcome", outcome))
                .increment();
        if (event.status() == Status.DELIVERED) {
            registry.timer("xiheader.queue.wait", tags).record(event.waited());
            registry.timer("xiheader.queue.delivery", tags).record(event.took());
        }
    }

    private void refresh() {
        try {
            engine.operator().ifPresent(operator -> show(operator.statistics().figures()));
        } catch (QueueException storeIsAway) {
            show(List.of()); // no figure is better than a stale one
        }
    }

    private void show(List<Figures> all) {
        for (Gauge gauge : gauges) {
            gauge.rows.register(
                    all.stream()
                            .<MultiGauge.Row<?>>map(figures -> MultiGauge.Row.of(
                                    tags(figures.queue(), figures.receiver(), figures.priority()),
                                    gauge.value.applyAsDouble(figures)))
                            .toList(),
                    true);
        }
    }

    private Gauge gauge(String name, String unit, String description, ToDoubleFunction<Figures> value) {
        return new Gauge(
                MultiGauge.builder(name).baseUnit(unit).description(description).register(registry), value);
    }

    private static double age(Figures figures) {
        return figures.oldest() == null
                ? 0
                : Duration.between(figures.oldest(), Instant.now()).toMillis() / 1000.0;
    }

    private static Tags tags(String queue, String receiver, Priority priority) {
        return Tags.of("queue", queue, "receiver", receiver, "priority", priority.toString());
    }

    private record Gauge(MultiGauge rows, ToDoubleFunction<Figures> value) {}
}
