// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why a message went where it went.
 *
 * @param message its interface and its sender, as the rules see them
 * @param entries those that match: the one that applies, then those that it beat
 * @param steps the rules of the one that applies, then its targets that have a condition of their own
 */
public record RoutingTrace(String message, List<RoutingEntry> entries, List<Step> steps) {
    /** Whether a condition holds. It is open if it rests on a todo, or on a payload that cannot be read. */
    public enum Outcome {
        HOLDS,
        FAILS,
        OPEN
    }

    /**
     * A rule, a target or a condition.
     *
     * @param found for a comparison the first distinct values, safe to show; null for other steps, or if it is open
     * @param parts the conditions inside it
     */
    public record Step(
            String text, Outcome outcome, @Nullable List<String> found, List<Step> parts) {}
}
