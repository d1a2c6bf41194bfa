// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.backend;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.header.Priority;
import io.xiheader.queue.QueueStatistics;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StatisticsHistoryTest {
    private final StatisticsHistory history = new StatisticsHistory();

    private static QueueStatistics.Figures figures(
            String receiver, Priority priority, long depth, long delivered, long waited) {
        return new QueueStatistics.Figures(
                "main",
                receiver,
                priority,
                depth,
                null,
                0,
                0,
                0,
                new QueueStatistics.Totals(0, delivered, 0, 0, 0, 0, Duration.ofSeconds(waited)));
    }

    @Test
    void ratesAndMeansComeFromTheDifferenceOfTwoReadings() {
        history.add(Instant.EPOCH, List.of(figures("A", Priority.HIGH, 7, 1000, 9000)));
        history.add(
                Instant.ofEpochSecond(10),
                List.of(figures("A", Priority.HIGH, 2, 1030, 9030), figures("B", Priority.HIGH, 1, 10, 90)));

        assertThat(history.byPriority(null).series().get(0))
                .isEqualTo(new StatisticsHistory.Series(
                        "high", List.of(7L, 3L), List.of(0.0, 4.0), Arrays.asList(null, 3.0)));
        assertThat(history.byPriority("B").series().get(0).waiting()).containsExactly(null, 9.0);
    }

    @Test
    void theBusiestReceiversGetALineAndTheRestShareOne() {
        history.add(
                Instant.EPOCH,
                IntStream.rangeClosed(1, 8)
                        .mapToObj(i -> figures("R" + i, Priority.LOW, i, 0, 0))
                        .toList());

        List<StatisticsHistory.Series> series = history.byReceiver().series();
        assertThat(series)
                .extracting(StatisticsHistory.Series::name)
                .containsExactly("R4", "R5", "R6", "R7", "R8", StatisticsHistory.OTHERS);
        assertThat(series.get(5).backlog()).containsExactly(6L);
    }

    @Test
    void aFreezeLeavesAGapAndNoPeak() {
        Instant thaw = Instant.ofEpochSecond(300);
        history.add(Instant.EPOCH, Instant.EPOCH, List.of(figures("A", Priority.HIGH, 0, 0, 0)));
        history.add(Instant.ofEpochSecond(5), thaw, List.of(figures("A", Priority.HIGH, 0, 5, 0)));
        history.add(thaw, thaw, List.of(figures("A", Priority.HIGH, 0, 300, 0)));
        history.add(thaw.plusMillis(3), thaw.plusMillis(4), List.of(figures("A", Priority.HIGH, 0, 302, 0)));

        assertThat(history.byPriority(null).times()).containsExactly(Instant.EPOCH, thaw);
        assertThat(history.byPriority(null).series().get(0).throughput()).containsExactly(0.0, 1.0);
    }

    @Test
    void oldSamplesAreDropped() {
        IntStream.range(0, 1000).forEach(second -> history.add(Instant.ofEpochSecond(second), List.of()));

        assertThat(history.byPriority(null).times())
                .hasSize(StatisticsHistory.SAMPLES)
                .endsWith(Instant.ofEpochSecond(999));
    }
}
