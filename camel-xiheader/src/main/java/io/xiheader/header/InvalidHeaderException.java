// SPDX-License-Identifier: Apache-2.0
package io.xiheader.header;

/** A value that a header field cannot hold. The message names the field, the value and what would be accepted. */
public final class InvalidHeaderException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;
    private static final int SHOWN = 80;

    private final String value;
    private final String expected;

    public InvalidHeaderException(String field, String value, String expected) {
        super(field + " is '" + shown(value) + "'; expected " + expected);
        this.value = value;
        this.expected = expected;
    }

    InvalidHeaderException in(String field) {
        return new InvalidHeaderException(field, value, expected);
    }

    // The value comes from a sender, and the message goes into logs and faults.
    private static String shown(String value) {
        String start = value.length() > SHOWN ? value.substring(0, SHOWN) + "..." : value;
        return start.replaceAll("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF]", "?");
    }
}
