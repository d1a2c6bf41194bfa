// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.conversion;

/** A text or document that its conversion cannot take. Another try would end the same way. */
public final class ConversionException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    ConversionException(String message) {
        super(message);
    }

    /** The problem continues a sentence that starts with "Line 7". */
    static ConversionException inLine(long number, String problem) {
        return new ConversionException("Line " + number + " " + problem);
    }
}
