// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.util.Locale;

/** The documents that a routing entry's {@code keep} has stored beside a message's own. */
public enum KeptDocument {
    /** What the mapping made of the document, in the latest attempt that got so far. */
    SENT,
    /** What the caller of a synchronous call got back. */
    RESPONSE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
