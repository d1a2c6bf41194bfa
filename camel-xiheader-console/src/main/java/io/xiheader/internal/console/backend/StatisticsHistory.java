// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.backend;

import io.xiheader.header.Priority;
import io.xiheader.queue.QueueStatistics;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The last quarter of an hour of the store's figures, for the charts. It is kept in memory. */
public final class StatisticsHistory {
    public static final Duration INTERVAL = Duration.ofSeconds(5);
    static final int SAMPLES = 180;
    static final int MAX_RECEIVERS = 6;
    /** No receiver's name has two slashes. */
    static final String OTHERS = "//others";

    private final Deque<Sample> samples = new ArrayDeque<>();
    private Map<Key, QueueStatistics.Totals> previous = Map.of();
    private @Nullable Instant previousTime;

    /**
     * One line of each chart, with a value for each time.
     *
     * @param throughput deliveries a second
     * @param waiting the mean seconds that these had waited; null where there were none
     */
    record Series(String name, List<Long> backlog, List<Double> throughput, List<@Nullable Double> waiting) {}

    public record Charts(List<Instant> times, List<Series> series) {}

    private record Key(String queue, String receiver, Priority priority) {}

    private record Point(Key key, long backlog, long delivered, double waitedSeconds) {}

    /** Holds no point for what was idle, so that a thousand quiet receivers cost nothing. */
    private record Sample(Instant time, double seconds, List<Point> points) {}

    /**
     * Drops a reading that would make a false rate: one that took so long that its moment is not known, and one that
     * follows the last at once, as when a process wakes from a freeze.
     */
    synchronized void add(Instant asked, Instant answered, List<QueueStatistics.Figures> figures) {
        boolean tooSoon = previousTime != null
                && Duration.between(previousTime, asked).abs().compareTo(INTERVAL.dividedBy(2)) < 0;
        if (!tooSoon && answered.isBefore(asked.plus(INTERVAL))) {
            add(asked, figures);
        }
    }

    synchronized void add(Instant time, List<QueueStatistics.Figures> figures) {
        Map<Key, QueueStatistics.Totals> totals = new HashMap<>();
        List<Point> points = new ArrayList<>();
        for (QueueStatistics.Figures figure : figures) {
            Key key = new Key(figure.queue(), figure.receiver(), figure.priority());
            QueueStatistics.Totals now = figure.totals();
            QueueStatistics.Totals before = previousTime == null ? now : previous.get(key);
            long delivered = now.delivered() - (before == null ? 0 : before.delivered());
            Duration waited = before == null ? now.waited() : now.waited().minus(before.waited());
            if (figure.depth() > 0 || delivered > 0) {
                points.add(new Point(key, figure.depth(), delivered, waited.toMillis() / 1000.0));
            }
            totals.put(key, now);
        }
        Duration span = previousTime == null ? INTERVAL : Duration.between(previousTime, time);
        samples.addLast(new Sample(time, Math.max(1, span.toMillis()) / 1000.0, points));
        if (samples.size() > SAMPLES) {
            samples.removeFirst();
        }
        previous = totals;
        previousTime = time;
    }

    /** A line for each priority, of one receiver or with null of all. */
    public synchronized Charts byPriority(@Nullable String receiver) {
        return charts(
                Stream.of(Priority.HIGH, Priority.NORMAL, Priority.LOW)
                        .map(Priority::toString)
                        .toList(),
                key -> receiver == null || receiver.equals(key.receiver) ? key.priority.toString() : "");
    }

    /** A line for each of the busiest receivers, and one for all others. */
    public synchronized Charts byReceiver() {
        Map<String, Long> load = new TreeMap<>();
        samples.forEach(sample -> sample.points.forEach(
                point -> load.merge(point.key.receiver, point.backlog + point.delivered, Long::sum)));
        boolean allFit = load.size() <= MAX_RECEIVERS;
        List<String> busiest = load.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(allFit ? MAX_RECEIVERS : MAX_RECEIVERS - 1)
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
        return charts(
                allFit
                        ? busiest
                        : Stream.concat(busiest.stream(), Stream.of(OTHERS)).toList(),
                key -> busiest.contains(key.receiver) ? key.receiver : OTHERS);
    }

    private Charts charts(List<String> names, Function<Key, String> lineOf) {
        return new Charts(
                samples.stream().map(Sample::time).toList(),
                names.stream()
                        .map(name -> series(name, key -> lineOf.apply(key).equals(name)))
                        .toList());
    }

    private Series series(String name, Predicate<Key> belongs) {
        Series series = new Series(name, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Sample sample : samples) {
            long backlog = 0;
            long delivered = 0;
            double waited = 0;
            for (Point point : sample.points) {
                if (belongs.test(point.key)) {
                    backlog += point.backlog;
                    delivered += point.delivered;
                    waited += point.waitedSeconds;
                }
            }
            series.backlog.add(backlog);
            series.throughput.add(thousandths(delivered / sample.seconds));
            series.waiting.add(delivered == 0 ? null : thousandths(waited / delivered));
        }
        return series;
    }

    private static double thousandths(double value) {
        return Math.round(value * 1000) / 1000.0;
    }
}
