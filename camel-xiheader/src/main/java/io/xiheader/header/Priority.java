// SPDX-License-Identifier: Apache-2.0
package io.xiheader.header;

import java.util.Locale;

/** The three priorities, from the least urgent to the most, and their place on the JMS scale. */
public enum Priority {
    LOW(2),
    NORMAL(4),
    HIGH(7);

    private static final Priority[] VALUES = values();

    private final int jms;
    private final String spelling = name().toLowerCase(Locale.ROOT);

    Priority(int jms) {
        this.jms = jms;
    }

    /** Reads {@code low}, {@code normal} or {@code high}, in any letter case. */
    public static Priority parse(String text) {
        return Spelling.keyword("Priority", VALUES, text);
    }

    /** JMS 0 to 3 is low, 4 and 5 are normal, 6 to 9 is high. */
    public static Priority ofJms(int jmsPriority) {
        return jmsPriority <= 3 ? LOW : jmsPriority <= 5 ? NORMAL : HIGH;
    }

    /** The JMS priority that is written for this one. */
    public int jms() {
        return jms;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
