// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.queue;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code SplitByValue}: adds context changes to those that a queue has. */
public final class SplitCursor implements QueueCursor {
    /** Where a context ends. */
    public enum Rule {
        EACH_VALUE,
        EMPTY_VALUE,
        VALUE_CHANGE
    }

    private final QueueCursor input;
    private final Rule rule;
    private Object current = "";

    /** A value that was read ahead, and begins the next context. */
    private @Nullable Object waiting;

    private boolean started;
    private boolean ended = true;
    private boolean split;

    /** Looking for a further context used up this one, whose last value is then given once more. */
    private boolean replay;

    private SplitCursor(QueueCursor input, Rule rule) {
        this.input = input;
        this.rule = rule;
    }

    public static QueuePlan plan(String name, QueuePlan input, Rule rule) {
        return input.isGenerated()
                ? input
                : new QueuePlan(
                        name,
                        List.of(input),
                        input.extent(),
                        true,
                        (plan, run) -> new SplitCursor(input.open(run), rule));
    }

    @Override
    public boolean nextContext() {
        finishContext();
        if (!split && !input.nextContext()) {
            return false;
        }
        split = false;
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
    public boolean advance() {
        if (ended) {
            boolean again = replay;
            replay = false;
            return again;
        }
        Object next = waiting;
        waiting = null;
        if (next == null) {
            if (!input.advance()) {
                ended = true;
                return false;
            }
            next = Entries.hold(input);
        }
        split = switch (rule) {
            case EACH_VALUE -> started;
            case EMPTY_VALUE -> Entries.release(next).isEmpty();
            case VALUE_CHANGE -> started && !Entries.release(next).equals(Entries.release(current));
        };
        if (split) {
            waiting = rule == Rule.EMPTY_VALUE ? null : next;
            ended = true;
            return false;
        }
        current = next;
        started = true;
        return true;
    }

    @Override
    public String value() {
        return Entries.release(current);
    }

    @Override
    public boolean gapAhead() {
        finishContext();
        return !split && input.gapAhead();
    }

    @Override
    public void passGap() {
        input.passGap();
    }
}
