// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.queue;

/**
 * Reads a queue once, from before its first context. Moving and computing are separate steps, so that a value which
 * nobody uses cannot fail. Any method may throw a {@link QueueFailure}.
 *
 * <p>A <em>gap</em> is a place where a source field's context element is missing. Whether PI has an empty context there
 * is {@linkplain OpenCase#MISSING_CONTEXT open}. A reader to whom both readings are the same passes the gap; moving
 * into it fails, unless only gaps follow.
 */
public interface QueueCursor {
    /** Moves to the next context. If there is none, the cursor stays where it is. */
    boolean nextContext();

    /** Moves to the context's next value. If there is none, the last one stays readable. */
    boolean advance();

    String value();

    /**
     * Whether a gap comes next. Ask only when done with the current context.
     *
     * @param valueless count it only if, read as an empty context, it would give no value
     */
    default boolean gapAhead(boolean valueless) {
        return false;
    }

    default void passGap() {}

    /** Moves to the next context, for a reader that has no use for empty ones. */
    default boolean nextPastGaps() {
        while (gapAhead(true)) {
            passGap();
        }
        return nextContext();
    }
}
