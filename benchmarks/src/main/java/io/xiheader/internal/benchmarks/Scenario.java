// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks;

import io.xiheader.internal.benchmarks.fixture.Effort;
import io.xiheader.internal.benchmarks.jobs.ShortJobTimer;
import io.xiheader.internal.benchmarks.queue.PostgresThroughput;
import io.xiheader.internal.benchmarks.queue.Throughput;
import io.xiheader.internal.benchmarks.queue.UrgentLatency;
import io.xiheader.internal.benchmarks.queue.WholePath;
import io.xiheader.internal.benchmarks.report.Figures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.camel.util.FileUtil;

/** The parts of a run. Each gets a JVM of its own, whose heap is part of what it shows. */
enum Scenario {
    SHORT("1g"),
    DURABLE("1g"),
    URGENT("1g"),
    WHOLE_PATH("1g"),
    POSTGRES("1g"),
    HTTP("256m"),
    PAYLOADS("128m"),
    NETWORK("1g"),
    BACKLOG("256m"),
    POSTGRES_BACKLOG("512m");

    /** Those that compare with stock Camel. */
    static final List<Scenario> QUICK = List.of(SHORT, DURABLE, URGENT, WHOLE_PATH, POSTGRES);

    private final String heap;

    Scenario(String heap) {
        this.heap = heap;
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Throws if a contender gives a wrong answer. Stores are made in the folder. */
    void measure(Effort effort, Path folder, Figures figures) throws Exception {
        switch (this) {
            case SHORT -> ShortJobTimer.measure(effort, figures);
            case DURABLE -> Throughput.besideActiveMq(effort, folder, figures);
            case WHOLE_PATH -> WholePath.besideStockCamel(effort, folder, figures);
            case URGENT -> UrgentLatency.measure(effort, folder, figures);
            case HTTP -> WholePath.latencies(effort, folder, figures);
            case PAYLOADS -> WholePath.payloads(effort, folder, figures);
            case POSTGRES -> PostgresThroughput.onLoopback(effort, figures);
            case NETWORK -> PostgresThroughput.overNetwork(effort, figures);
            case POSTGRES_BACKLOG -> PostgresThroughput.withLargeTables(effort, figures);
            case BACKLOG -> Throughput.behindBacklog(effort, folder, figures);
        }
    }

    void fork(boolean quick, Path parent, Figures figures) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(parent, key());
        Path result = folder.resolve("figures.json");
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xms" + heap,
                        "-Xmx" + heap,
                        "-XX:+ExitOnOutOfMemoryError",
                        "-Djmh.ignoreLock=true",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Scenario.class.getName(),
                        name(),
                        Boolean.toString(quick),
                        result.toString())
                .inheritIO()
                .start();
        try {
            if (jvm.waitFor() != 0) {
                throw new IOException("The scenario " + key() + " failed");
            }
            figures.load(result);
        } finally {
            FileUtil.removeDir(folder.toFile());
        }
    }

    /** The other side of {@link #fork}. It exits even if a failure has left threads behind. */
    @SuppressWarnings("CatchAndPrintStackTrace")
    public static void main(String[] args) {
        try {
            Path result = Path.of(args[2]);
            Figures figures = new Figures();
            valueOf(args[0])
                    .measure(
                            Boolean.parseBoolean(args[1]) ? Effort.QUICK : Effort.FULL,
                            Objects.requireNonNull(result.getParent()),
                            figures);
            figures.save(result);
            System.exit(0);
        } catch (Exception e) {
            e.printStackTrace();
            System.exit(1);
        }
    }
}
