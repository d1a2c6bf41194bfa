// SPDX-License-Identifier: Apache-2.0
package io.xiheader.match;

import io.xiheader.header.HeaderField;
import java.util.Map;

/**
 * Two rules that some message matches, with neither more specific than the other.
 *
 * @param first the one that is listed first
 * @param overlap messages that both match
 */
public record Conflict(Matching first, Matching second, Match overlap) {
    /** The fields of a message that both rules match. Its other fields can have any value. */
    public Map<HeaderField, String> example() {
        return overlap.example();
    }
}
