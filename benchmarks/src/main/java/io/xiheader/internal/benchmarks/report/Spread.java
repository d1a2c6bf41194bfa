// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** The median of some rounds, with the lowest and the highest. */
public record Spread(double median, double min, double max) {
    public static Spread of(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        int last = sorted.size() - 1;
        return new Spread((sorted.get(last / 2) + sorted.get((last + 1) / 2)) / 2, sorted.get(0), sorted.get(last));
    }

    /** Three digits, which is more than the noise leaves. */
    public static String text(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }

    @Override
    public String toString() {
        return min == max ? text(median) : text(median) + " (" + text(min) + " to " + text(max) + ")";
    }
}
