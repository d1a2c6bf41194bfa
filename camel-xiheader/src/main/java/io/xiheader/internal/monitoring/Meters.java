// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.monitoring;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.xiheader.header.Priority;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.support.Periodic;
import io.xiheader.queue.QueueEvent;
import io.xiheader.queue.QueueException;
import io.xiheader.queue.QueueStatistics;
import io.xiheader.queue.QueueStatistics.Figures;
import io.xiheader.queue.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.Service;
import org.apache.camel.support.service.ServiceSupport;
import org.jspecify.annotations.Nullable;

/**
 * The queues in Micrometer. Counters and timers are this node's. Gauges are the whole store's, read in the background so
 * that a database that is away cannot hold up a scrape.
 */
final class Meters extends ServiceSupport {
    private static final long REFRESH_MILLIS = 2000;
    private static final QueueStatistics NOTHING = new QueueStatistics(List.of(), List.of(), 0, List.of(), List.of());

    private final XiEngine engine;
    private final MeterRegistry registry;
    private final Consumer<QueueEvent> listener = this::record;
    private final List<Gauge> gauges;
    private final MultiGauge failing;
    private final MultiGauge blocked;
    private final MultiGauge problems;
    private final Counter refusals;

    /** Finding a meter by its tags costs far more than recording, and a commit waits for its listeners. */
    private final Map<Series, Consumer<QueueEvent>> recorders = new ConcurrentHashMap<>();

    private @Nullable ScheduledExecutorService refresher;

    private Meters(XiEngine engine, MeterRegistry registry) {
        this.engine = engine;
        this.registry = registry;
        this.failing = rows("xiheader.queue.failing", "1 for a receiver that takes no messages");
        this.blocked = rows("xiheader.queue.blocked", "Sequences that wait behind a failing message");
        this.problems = rows("xiheader.problem", "1 while the store or the rules file has a problem");
        this.refusals = Counter.builder("xiheader.refusals")
                .description("Messages that were not accepted")
                .register(registry);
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
        show(NOTHING);
        problems.register(List.of(), true);
    }

    private void record(QueueEvent event) {
        recorders
                .computeIfAbsent(
                        new Series(event.queue(), event.receiver(), event.priority(), event.status()), this::recorder)
                .accept(event);
    }

    private Consumer<QueueEvent> recorder(Series series) {
        if (series.status == Status.REFUSED) {
            return event -> refusals.increment();
        }
        if (series.queue.isEmpty()) {
            String outcome = series.status == Status.DELIVERED ? "answered" : "failed";
            Timer calls = timer(
                    "xiheader.calls", "Synchronous calls", Tags.of("receiver", series.receiver, "outcome", outcome));
            return event -> calls.record(event.took());
        }
        Tags tags = tags(series.queue, series.receiver, series.priority);
        Counter outcomes = Counter.builder("xiheader.queue.outcomes")
                .description("Messages that were accepted, attempted or ended")
                .tags(tags.and("outcome", series.status == Status.WAITING ? "accepted" : series.status.toString()))
                .register(registry);
        if (series.status != Status.DELIVERED) {
            return event -> outcomes.increment();
        }
        Timer wait = timer("xiheader.queue.wait", "From acceptance to the attempt that delivered", tags);
        Timer delivery = timer("xiheader.queue.delivery", "Attempts that delivered", tags);
        return event -> {
            outcomes.increment();
            wait.record(event.waited());
            delivery.record(event.took());
        };
    }

    private Timer timer(String name, String description, Tags tags) {
        return Timer.builder(name).description(description).tags(tags).register(registry);
    }

    private void refresh() {
        try {
            engine.operator().ifPresent(operator -> show(operator.statistics()));
        } catch (QueueException storeIsAway) {
            show(NOTHING); // no figure is better than a stale one
        }
        boolean storeWorks =
                engine.operator().map(operator -> operator.problem().isEmpty()).orElse(true);
        problems.register(
                List.of(
                        MultiGauge.Row.of(Tags.of("part", "store"), storeWorks ? 0 : 1),
                        MultiGauge.Row.of(
                                Tags.of("part", "rules"),
                                engine.rulesSource().problem().isEmpty() ? 0 : 1)),
                true);
    }

    private void show(QueueStatistics statistics) {
        showFigures(statistics.figures());
        count(failing, statistics.failingReceivers().stream().map(down -> lane(down.queue(), down.receiver())));
        count(
                blocked,
                statistics.blockedSequences().stream()
                        .filter(sequence -> sequence.held() > 0)
                        .map(sequence ->
                                lane(sequence.head().queue(), sequence.head().receiver())));
    }

    private static void count(MultiGauge gauge, Stream<Tags> all) {
        List<MultiGauge.Row<?>> rows = new ArrayList<>();
        all.collect(Collectors.groupingBy(tags -> tags, Collectors.counting()))
                .forEach((tags, count) -> rows.add(MultiGauge.Row.of(tags, count)));
        gauge.register(rows, true);
    }

    private MultiGauge rows(String name, String description) {
        return MultiGauge.builder(name).description(description).register(registry);
    }

    private static Tags lane(String queue, String receiver) {
        return Tags.of("queue", queue, "receiver", receiver);
    }

    private void showFigures(List<Figures> all) {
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

    private record Series(String queue, String receiver, Priority priority, Status status) {}

    private record Gauge(MultiGauge rows, ToDoubleFunction<Figures> value) {}
}
