// SPDX-License-Identifier: Apache-2.0
package io.xiheader.header;

import java.util.Arrays;
import java.util.stream.Collectors;

/** Checks the plain kinds of header value, and gives each its one spelling. */
final class Spelling {
    private static final int MAX_VERSION = 999;

    private Spelling() {}

    static <E extends Enum<E>> E keyword(String field, E[] keywords, String text) {
        String stripped = text.strip();
        for (E keyword : keywords) {
            if (keyword.toString().equalsIgnoreCase(stripped)) {
                return keyword;
            }
        }
        throw new InvalidHeaderException(
                field,
                text,
                "one of " + Arrays.stream(keywords).map(E::toString).collect(Collectors.joining(", ")));
    }

    static String version(String text) {
        int number = 0;
        for (int i = 0; i < text.length(); i++) {
            char digit = text.charAt(i);
            number = number * 10 + digit - '0';
            if (digit < '0' || digit > '9' || number > MAX_VERSION) {
                throw new InvalidHeaderException("The version", text, "a number from 0 to " + MAX_VERSION);
            }
        }
        return text.length() == 1 ? text : Integer.toString(number);
    }

    static String flag(String text) {
        if (text.equalsIgnoreCase("true") || text.equals("1")) {
            return "true";
        }
        if (text.equalsIgnoreCase("false") || text.equals("0")) {
            return "false";
        }
        throw new InvalidHeaderException("The flag", text, "true or false");
    }

    /** Names go into log lines and protocol headers, where a line break would start a new entry. */
    static String text(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isISOControl(text.charAt(i))) {
                throw new InvalidHeaderException("The name", text, "text without line breaks or control characters");
            }
        }
        return text;
    }
}
