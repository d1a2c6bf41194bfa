// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assumptions.assumeThat;

import io.xiheader.internal.benchmarks.fixture.Effort;
import io.xiheader.internal.benchmarks.fixture.PostgresCluster;
import io.xiheader.internal.benchmarks.fixture.RunningRoutes;
import io.xiheader.internal.benchmarks.jobs.Contender;
import io.xiheader.internal.benchmarks.jobs.HeaderJob;
import io.xiheader.internal.benchmarks.queue.Ledger;
import io.xiheader.internal.benchmarks.report.Comparison;
import io.xiheader.internal.benchmarks.report.Figures;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs every contender through the checks that precede its timing. Nothing here depends on speed. */
class SameAnswerTest {
    private static final Effort TOKEN = new Effort(0, Duration.ZERO, 1, Duration.ZERO, 50, 200, 1024 * 1024);

    @TempDir
    Path folder;

    private final Figures figures = new Figures();

    @ParameterizedTest
    @EnumSource
    void contenderGivesTheExpectedAnswers(Contender contender) throws Exception {
        try (Contender.Runner runner = contender.start()) {
            assertThatCode(runner::check).doesNotThrowAnyException();
        }
    }

    @Test
    void routeThatSkipsTheWorkIsCaught() throws Exception {
        try (var runner = new Contender.Runner(
                new HeaderJob(), routes -> routes.from(RunningRoutes.IN).process(exchange -> {}))) {
            assertThatIllegalStateException().isThrownBy(runner::check).withMessageContaining("route answered");
        }
    }

    @Test
    void allDurableQueuesDeliverEveryMessageOnce() throws Exception {
        Scenario.DURABLE.measure(TOKEN, folder, figures);

        assertThat(Comparison.in(figures))
                .containsOnlyKeys(
                        Comparison.DURABLE_VS_ACTIVEMQ,
                        Comparison.DURABLE_SINGLE_VS_ACTIVEMQ,
                        Comparison.DURABLE_VS_FASTEST_ACTIVEMQ);
    }

    @Test
    void bothHubsDeliverEveryMessageOnce() throws Exception {
        Scenario.WHOLE_PATH.measure(TOKEN, folder, figures);

        assertThat(Comparison.in(figures)).containsOnlyKeys(Comparison.WHOLE_PATH_VS_CAMEL);
    }

    @Test
    void bothResequencersDeliverEveryMessageOnce() throws Exception {
        Scenario.URGENT.measure(TOKEN, folder, figures);

        assertThat(Comparison.in(figures)).containsOnlyKeys(Comparison.URGENT_VS_RESEQUENCER);
    }

    @ParameterizedTest
    @EnumSource(names = {"HTTP", "PAYLOADS", "BACKLOG", "POSTGRES", "NETWORK", "POSTGRES_BACKLOG"})
    void scenarioOfTheFullRunDeliversEveryMessageOnce(Scenario scenario) throws Exception {
        if (scenario == Scenario.NETWORK || scenario.name().startsWith("POSTGRES")) {
            assumeThat(PostgresCluster.programs()).as("PostgreSQL's initdb").isPresent();
        }
        scenario.measure(TOKEN, folder, figures);

        assertThat(figures.names()).anyMatch(name -> name.endsWith(".per_s"));
    }

    @Test
    void lostRepeatedAndChangedMessagesAreCaught() {
        Ledger ledger = new Ledger();
        long number = ledger.issue();
        assertThatIllegalStateException().isThrownBy(ledger::check).withMessage("0 of 1 messages arrived");

        ledger.record(number, true);
        ledger.record(number, true);
        assertThatIllegalStateException().isThrownBy(ledger::check).withMessage("Message 0 arrived twice");

        ledger.record(ledger.issue(), false);
        assertThatIllegalStateException().isThrownBy(ledger::check).withMessage("Message 1 was changed");
    }
}
