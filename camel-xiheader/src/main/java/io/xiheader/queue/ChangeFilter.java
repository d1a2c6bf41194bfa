// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Which entries of the log of changes are meant. A part that is null is left open.
 *
 * @param text a part of the detail, in the same letter case
 * @param message the number of a message that is still stored
 * @param until not included
 */
public record ChangeFilter(
        @Nullable String user,
        @Nullable String action,
        @Nullable String text,
        @Nullable Long message,
        @Nullable Instant from,
        @Nullable Instant until) {

    public static final ChangeFilter ALL = new ChangeFilter(null, null, null, null, null, null);

    /** The entries about one message. */
    public static ChangeFilter ofMessage(long number) {
        return new ChangeFilter(null, null, null, number, null, null);
    }
}
