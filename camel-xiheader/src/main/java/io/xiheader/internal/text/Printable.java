// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.text;

import java.util.regex.Pattern;

/** Makes a peer's text fit for a log line or a fault: on one line, and with nothing that XML cannot hold. */
public final class Printable {
    private static final int SHOWN = 200;
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF]");

    private Printable() {}

    /** The start of the text. */
    public static String shown(String text) {
        return shown(text, SHOWN);
    }

    public static String shown(String text, int length) {
        return whole(cut(text, length));
    }

    public static String whole(String text) {
        return UNPRINTABLE.matcher(text).replaceAll("?");
    }

    /** The text as it is, or its start and three dots if it is longer. */
    public static String cut(String text, int length) {
        return text.length() > length ? text.substring(0, length) + "..." : text;
    }
}
