// SPDX-License-Identifier: Apache-2.0
package io.xiheader.format.hdr;

/** A block or a command line that cannot be read or written. The message names the place and what would be accepted. */
public final class HdrFormatException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;
    private static final int SHOWN = 120;

    HdrFormatException(String message) {
        super(message);
    }

    /** A sender's text, made fit for a log line. */
    static String shown(String text) {
        String start = text.length() > SHOWN ? text.substring(0, SHOWN) + "..." : text;
        return start.replaceAll("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF]", "?");
    }
}
