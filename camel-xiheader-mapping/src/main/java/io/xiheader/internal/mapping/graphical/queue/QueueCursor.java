// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.queue;

/**
 * Reads a queue once, from before its first context. Moving and computing are separate steps, so that a value which
 * nobody uses cannot fail. Any method may throw a {@link QueueFailure}.
 *
 * <p>A <em>gap</em> is a place where a source field's context element is missing. It has no context, and moving to the
 * next context goes past it. Gaps tell the target which fields have nothing for a structure that it leaves out.
 */
public interface QueueCursor {
    /** Moves to the next context. If there is none, the cursor stays where it is. */
    boolean nextContext();

    /** Moves to the context's next value. If there is none, the last one stays readable. */
    boolean advance();

    String value();

    /** Whether a gap comes next. Ask only when done with the current context. */
    default boolean gapAhead() {
        return false;
    }

    default void passGap() {}
}
