// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.xpath;

import io.xiheader.internal.match.Like;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What is asked of the text of a selected node. */
public sealed interface Check {
    /** Any node passes. */
    record Exists() implements Check {}

    /** The text is one of these. */
    record OneOf(Set<String> texts) implements Check {}

    /** The text matches one of these. */
    record LikeAny(List<Like> patterns) implements Check {}

    /** XPath's {@code !=} with a text. */
    record Differs(String text) implements Check {}

    /** An XPath comparison with a number. */
    record Numeric(String operator, double number) implements Check {
        private static final Pattern NUMBER = Pattern.compile("-?(\\d++(\\.\\d*+)?|\\.\\d++)");

        boolean test(String text) {
            String trimmed = text.trim();
            double value = NUMBER.matcher(trimmed).matches() ? Double.parseDouble(trimmed) : Double.NaN;
            return switch (operator) {
                case "=" -> value == number;
                case "!=" -> value != number;
                case "<" -> value < number;
                case "<=" -> value <= number;
                case ">" -> value > number;
                default -> value >= number;
            };
        }
    }
}
