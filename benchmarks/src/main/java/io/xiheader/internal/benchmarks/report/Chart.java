// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.report;

import java.util.Locale;
import java.util.Map;

/** Draws the ratios as bars on a logarithmic scale, each with a mark at its target. */
public final class Chart {
    private static final int WIDTH = 860;
    private static final int LEFT = 340;
    private static final int TOP = 44;
    private static final int ROW = 32;
    private static final int DECADE = 115;

    private final StringBuilder svg = new StringBuilder();

    private Chart() {}

    public static String of(Map<Comparison, Spread> ratios) {
        Chart chart = new Chart();
        int bottom = TOP + ROW * ratios.size();
        chart.add(
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif' font-size='13'>",
                WIDTH, bottom + 32);
        chart.add("<title>How many times faster than the peer</title>");
        chart.add("<rect width='100%%' height='100%%' fill='white'/>");
        chart.add("<text x='%d' y='24' font-weight='bold'>Times as fast (a black mark is the target)</text>", LEFT);
        for (double tick : new double[] {0.1, 1, 10, 100, 1000}) {
            chart.add("<path d='M%d %dV%d' stroke='#d0d7de'/>", x(tick), TOP, bottom);
            chart.add("<text x='%d' y='%d' text-anchor='middle'>%s</text>", x(tick), bottom + 18, Spread.text(tick));
        }
        int top = TOP;
        for (Map.Entry<Comparison, Spread> ratio : ratios.entrySet()) {
            chart.bar(ratio.getKey(), ratio.getValue().median(), top);
            top += ROW;
        }
        return chart.svg + "</svg>\n";
    }

    private void bar(Comparison comparison, double ratio, int top) {
        boolean met = ratio >= comparison.target;
        add("<text x='%d' y='%d' text-anchor='end'>%s</text>", LEFT - 10, top + 21, comparison.title);
        add(
                "<path d='M%d %dH%d' stroke='%s' stroke-width='18'/>",
                LEFT, top + 16, x(ratio), met ? "#54aeff" : "#fb8f44");
        add("<path d='M%d %dv26' stroke='black' stroke-width='2'/>", x(comparison.target), top + 3);
        add(
                "<text x='%d' y='%d'>%s%s</text>",
                x(Math.max(ratio, comparison.target)) + 8, top + 21, Spread.text(ratio), met ? "" : " (missed)");
    }

    private static long x(double ratio) {
        return LEFT + Math.round(DECADE * Math.max(0, Math.min(4, Math.log10(ratio) + 1)));
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void add(String element, Object... values) {
        svg.append(String.format(Locale.ROOT, element, values)).append('\n');
    }
}
