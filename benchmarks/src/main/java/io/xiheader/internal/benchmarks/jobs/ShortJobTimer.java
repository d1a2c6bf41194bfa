// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.jobs;

import io.xiheader.internal.benchmarks.fixture.Effort;
import io.xiheader.internal.benchmarks.report.Figures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.camel.Message;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Times one message through each {@link Contender} with JMH. In each round, each has a new JVM. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the fields
public class ShortJobTimer {
    private static final TimeValue ITERATION = TimeValue.milliseconds(250);

    @Param
    public Contender contender;

    private Contender.Runner runner;

    @Setup
    public void start() throws Exception {
        runner = contender.start();
        runner.check();
    }

    @Benchmark
    public Message route() throws Exception {
        return runner.next();
    }

    @TearDown
    public void stop() {
        runner.close();
    }

    public static void measure(Effort effort, Figures figures) throws RunnerException {
        List<Contender> order = new ArrayList<>(List.of(Contender.values()));
        for (int round = 0; round < effort.forks(); round++) {
            for (Contender contender : order) {
                RunResult result = run(contender, effort);
                figures.add(
                        contender.key() + ".us",
                        result.getPrimaryResult().getStatistics().getPercentile(50));
                figures.add(
                        contender.key() + ".bytes",
                        Objects.requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm"))
                                .getScore());
            }
            Collections.reverse(order);
        }
    }

    private static RunResult run(Contender contender, Effort effort) throws RunnerException {
        return new Runner(new OptionsBuilder()
                        .include(ShortJobTimer.class.getName())
                        .param("contender", contender.name())
                        .mode(Mode.AverageTime)
                        .timeUnit(TimeUnit.MICROSECONDS)
                        .forks(1)
                        .warmupIterations((int)
                                effort.warmUp().dividedBy(Duration.ofNanos(ITERATION.convertTo(TimeUnit.NANOSECONDS))))
                        .warmupTime(ITERATION)
                        .measurementIterations(5)
                        .measurementTime(ITERATION)
                        .addProfiler(GCProfiler.class)
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle();
    }
}
