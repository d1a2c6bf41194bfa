// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.internal.benchmarks.jobs.Contender;
import io.xiheader.internal.benchmarks.report.Chart;
import io.xiheader.internal.benchmarks.report.Comparison;
import io.xiheader.internal.benchmarks.report.Figures;
import io.xiheader.internal.benchmarks.report.Spread;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class ReportTest {
    private final Figures figures = new Figures();

    @Test
    void ratioIsTheMedianOfTheRoundsRatios() {
        List.of(10.0, 90.0, 40.0).forEach(value -> figures.add("peer", value));
        List.of(1.0, 30.0, 2.0).forEach(value -> figures.add("ours", value));

        assertThat(figures.ratio("peer", "ours")).isEqualTo(new Spread(10, 3, 20));
    }

    @Test
    void jsonHoldsEachComparisonAndNeverRoundsUpToATarget() {
        addShortJobs();
        Map.of(
                        "sqlite_16.per_s",
                        3999.0,
                        "activemq_16.per_s",
                        1000.0,
                        "sqlite_1.per_s",
                        3.0,
                        "activemq_1.per_s",
                        2.0,
                        "urgent_ours.ms",
                        20.0,
                        "urgent_resequencer.ms",
                        5000.0)
                .forEach(figures::add);

        assertThat(BenchmarkRunner.json(Comparison.in(figures))).isEqualTo("""
                {"header_vs_jaxb":2.0,"header_vs_xpath":2.0,"rules_vs_choice":2.0,"rules_10k_vs_10":1.0,\
                "conditions_vs_dom":2.0,"mapping_vs_saxon":2.0,\
                "durable_vs_activemq":3.99,"durable_single_vs_activemq":1.5,\
                "urgent_vs_resequencer":250.0}""");
    }

    @Test
    void chartSaysWhichTargetsAreMissed() throws Exception {
        addShortJobs();

        Document svg = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(Chart.of(Comparison.in(figures)))));

        assertThat(svg.getDocumentElement().getTextContent().lines().filter(line -> !line.isEmpty()))
                .containsSequence(Comparison.HEADER_VS_JAXB.title, "2 (missed)")
                .containsSequence(Comparison.RULES_10K_VS_10.title, "1");
    }

    private void addShortJobs() {
        for (Contender contender : Contender.values()) {
            figures.add(contender.key() + ".us", contender.key().endsWith("ours") ? 1 : 2);
        }
    }
}
