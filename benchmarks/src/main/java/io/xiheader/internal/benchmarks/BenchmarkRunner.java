// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.xiheader.internal.benchmarks.report.Chart;
import io.xiheader.internal.benchmarks.report.Comparison;
import io.xiheader.internal.benchmarks.report.Figures;
import io.xiheader.internal.benchmarks.report.Spread;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the scenarios, and reports. A missed target is a result, and no failure. */
public final class BenchmarkRunner {
    private static final String USAGE =
            """
            Usage: benchmarks/run [--quick] [--json] [SCENARIO...]
              --quick   only the comparisons with stock Camel, in fewer rounds
              --json    end with one line of JSON that holds their ratios
              SCENARIO  only these, of: %s
            All rounds are saved in benchmarks/target/figures.json, and a chart in benchmarks/target/ratios.svg.
            """.formatted(Stream.of(Scenario.values()).map(Scenario::key).collect(Collectors.joining(" ")));

    private BenchmarkRunner() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of(args));
        if (words.contains("--help")) {
            System.out.print(USAGE);
            return;
        }
        boolean quick = words.removeIf("--quick"::equals);
        boolean json = words.removeIf("--json"::equals);
        List<Scenario> offered = quick ? Scenario.QUICK : List.of(Scenario.values());
        List<Scenario> named =
                offered.stream().filter(each -> words.contains(each.key())).toList();
        named.forEach(each -> words.removeIf(each.key()::equals));
        if (!words.isEmpty()) {
            System.err.print("Not an option or a scenario of this run: " + words.get(0) + "\n" + USAGE);
            System.exit(2);
        }

        Path folder = Path.of(System.getProperty("benchmarks.folder", "target"));
        Figures figures = new Figures();
        for (Scenario scenario : named.isEmpty() ? offered : named) {
            System.err.println("Measuring " + scenario.key() + "...");
            scenario.fork(quick, folder, figures);
            figures.save(folder.resolve("figures.json"));
        }
        Map<Comparison, Spread> ratios = Comparison.in(figures);
        Files.writeString(folder.resolve("ratios.svg"), Chart.of(ratios));
        print(figures, ratios);
        if (json) {
            System.out.println(json(ratios));
        }
    }

    static String json(Map<Comparison, Spread> ratios) {
        var object = new ObjectMapper().createObjectNode();
        ratios.forEach((comparison, ratio) -> object.put(comparison.key(), Math.floor(ratio.median() * 100) / 100));
        return object.toString();
    }

    private static void print(Figures figures, Map<Comparison, Spread> ratios) {
        System.out.printf(
                "%nJava %s, %d %s cores. Median of the rounds (lowest to highest).%n%n",
                Runtime.version(), Runtime.getRuntime().availableProcessors(), System.getProperty("os.arch"));
        figures.names().stream().sorted().forEach(name -> System.out.printf("%-36s %s%n", name, figures.of(name)));
        System.out.println();
        ratios.forEach((comparison, ratio) -> System.out.printf(
                "%-36s %-26s target %s: %s%n",
                comparison.key(),
                ratio,
                Spread.text(comparison.target),
                ratio.median() >= comparison.target ? "met" : "MISSED"));
    }
}
