// SPDX-License-Identifier: Apache-2.0
package io.xiheader.header;

import io.xiheader.internal.text.Printable;

/** A value that a header field cannot hold. The message names the field, the value and what would be accepted. */
public final class InvalidHeaderException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;
    private static final int SHOWN = 80;

    private final String value;
    private final String expected;

    public InvalidHeaderException(String field, String value, String expected) {
        super(field + " is '" + Printable.shown(value, SHOWN) + "'; expected " + expected);
        this.value = value;
        this.expected = expected;
    }

    InvalidHeaderException in(String field) {
        return new InvalidHeaderException(field, value, expected);
    }
}
