// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.hdr;

import java.util.Arrays;
import java.util.Optional;

/** The elements of the block in the adapter's order, each with the command that it overrides. */
public enum HdrElement {
    PRIORITY("Priority", "-P"),
    DELAY("Delay", "-D"),
    EXPIRATION("Expiration", "-E"),
    CORRELATION("Correlation", "-CID"),
    EXCEPTION_QUEUE("ExceptionQueue", "-EQ"),
    SENDER("Sender", "-S"),
    ENQUEUE_TIME("EnqueueTime", ""),
    RECIPIENTS("Recipients", "-R");

    private final String tag;
    private final String command;

    HdrElement(String tag, String command) {
        this.tag = tag;
        this.command = command;
    }

    static Optional<HdrElement> byTag(String tag) {
        return Arrays.stream(values()).filter(e -> e.tag.equalsIgnoreCase(tag)).findFirst();
    }

    static Optional<HdrElement> byCommand(String command) {
        return Arrays.stream(values())
                .filter(e -> !command.isEmpty() && e.command.equalsIgnoreCase(command))
                .findFirst();
    }

    /** The element's name, such as {@code ExceptionQueue}. */
    @Override
    public String toString() {
        return tag;
    }
}
