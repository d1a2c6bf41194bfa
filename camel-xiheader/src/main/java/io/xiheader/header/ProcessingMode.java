// SPDX-License-Identifier: Apache-2.0
package io.xiheader.header;

/** Whether the sender waits for a response. {@link #toString()} gives the spelling on the wire. */
public enum ProcessingMode {
    SYNCHRONOUS("synchronous"),
    ASYNCHRONOUS("asynchronous");

    private static final ProcessingMode[] VALUES = values();

    private final String spelling;

    ProcessingMode(String spelling) {
        this.spelling = spelling;
    }

    /** Reads the spelling on the wire, in any letter case. */
    public static ProcessingMode parse(String text) {
        return Spelling.keyword("ProcessingMode", VALUES, text);
    }

    @Override
    public String toString() {
        return spelling;
    }
}
