// SPDX-License-Identifier: Apache-2.0
package io.xiheader.header;

/** The delivery guarantee that a sender asks for. {@link #toString()} gives the spelling on the wire. */
public enum QualityOfService {
    BEST_EFFORT("BestEffort"),
    EXACTLY_ONCE("ExactlyOnce"),
    EXACTLY_ONCE_IN_ORDER("ExactlyOnceInOrder");

    private static final QualityOfService[] VALUES = values();

    private final String spelling;

    QualityOfService(String spelling) {
        this.spelling = spelling;
    }

    /** Reads the spelling on the wire, in any letter case. */
    public static QualityOfService parse(String text) {
        return Spelling.keyword("QualityOfService", VALUES, text);
    }

    @Override
    public String toString() {
        return spelling;
    }
}
