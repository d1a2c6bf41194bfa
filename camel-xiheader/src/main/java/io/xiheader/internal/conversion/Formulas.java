// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.conversion;

import java.util.regex.Pattern;

/** Keeps a spreadsheet from running a value. Amounts and telephone numbers start with a sign too, and must not change. */
final class Formulas {
    /** An equals sign, or another sign with a function call or a link to a program ({@code app|topic!item}) behind it. */
    private static final Pattern FORMULA =
            Pattern.compile("(?s)\\s*+(?:=\\s*+.|[-+@](?:.*?\\p{L}\\d*+\\(|[^|]*+\\|[^!]*+!))");

    private Formulas() {}

    /** A value that comes in these signs gets its apostrophe within them. */
    static String asText(String value, Enclosure signs) {
        int start = signs.encloses(value) ? signs.open().length() : 0;
        return FORMULA.matcher(signs.without(value)).lookingAt()
                ? value.substring(0, start) + "'" + value.substring(start)
                : value;
    }
}
