// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.queue;

import org.jspecify.annotations.Nullable;

/** Puts values into other contexts than they came in. It must read to a context's end to learn whether one follows. */
abstract class RegroupingCursor implements QueueCursor {
    /** The queue whose gaps the result has. */
    final QueueCursor input;

    private Object current = "";
    private boolean started;
    private boolean ended = true;
    /** Looking for a further context used up this one, whose last value is then given once more. */
    private boolean replay;

    RegroupingCursor(QueueCursor input) {
        this.input = input;
    }

    /** Tells whether another context follows the one that was read to its end, and moves to it. */
    abstract boolean openContext();

    /**
     * The context's next entry, as {@link Entries#hold} gives it; null at its end.
     *
     * @param previous null at the context's start
     */
    abstract @Nullable Object next(@Nullable Object previous);

    /** Whether a gap that comes next in the input also comes next here. */
    abstract boolean showsGap();

    @Override
    public final boolean nextContext() {
        finishContext();
        if (!openContext()) {
            return false;
        }
        started = false;
        ended = false;
        replay = false;
        return true;
    }

    private void finishContext() {
        boolean unread = false;
        while (advance()) {
            unread = true;
        }
        replay = unread;
    }

    @Override
    public final boolean advance() {
        Object next = ended ? null : next(started ? current : null);
        if (next != null) {
            current = next;
            started = true;
            return true;
        }
        boolean again = replay;
        ended = true;
        replay = false;
        return again;
    }

    @Override
    public final String value() {
        return Entries.release(current);
    }

    @Override
    public final boolean gapAhead() {
        finishContext();
        return showsGap() && input.gapAhead();
    }

    @Override
    public final void passGap() {
        input.passGap();
    }
}
