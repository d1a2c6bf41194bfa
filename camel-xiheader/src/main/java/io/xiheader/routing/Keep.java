// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the store keeps of a routing entry's messages.
 *
 * @param documents how long they stay after the last copy has ended; null for the store's {@code keepDocuments}
 * @param sent whether the mapped document is kept beside the original
 * @param calls whether synchronous calls are recorded, with request and response
 */
public record Keep(@Nullable Duration documents, boolean sent, boolean calls) {

    /** What an entry without the key gets. */
    public static final Keep DEFAULT = new Keep(null, false, false);

    public Keep {
        if (documents != null) {
            Duration unused = period(documents.toString());
        }
    }

    /** Reads a period as a rules file gives it, such as {@code 7d}. */
    public static Duration period(String text) {
        try {
            return SettingValues.duration(text.strip());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("documents is '" + text + "'; expected " + e.getMessage(), e);
        }
    }
}
