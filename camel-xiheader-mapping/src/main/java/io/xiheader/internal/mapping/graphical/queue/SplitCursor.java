// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.queue;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code SplitByValue}: adds context changes to those that a queue has. */
public final class SplitCursor extends RegroupingCursor {
    /** Where a context ends. */
    public enum Rule {
        EACH_VALUE,
        EMPTY_VALUE,
        VALUE_CHANGE
    }

    private final Rule rule;

    /** A value that was read ahead, and begins the next context. */
    private @Nullable Object waiting;

    /** Whether the rule has ended the context, so that the input's goes on. */
    private boolean split;

    private SplitCursor(QueueCursor input, Rule rule) {
        super(input);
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
    boolean openContext() {
        boolean more = split || input.nextContext();
        split = false;
        return more;
    }

    @Override
    @Nullable
    Object next(@Nullable Object previous) {
        if (waiting == null && !input.advance()) {
            return null;
        }
        Object next = waiting == null ? Entries.hold(input) : waiting;
        waiting = null;
        split = switch (rule) {
            case EACH_VALUE -> previous != null;
            case EMPTY_VALUE -> Entries.release(next).isEmpty();
            case VALUE_CHANGE -> previous != null && !Entries.release(next).equals(Entries.release(previous));
        };
        if (split && rule != Rule.EMPTY_VALUE) {
            waiting = next;
        }
        return split ? null : next;
    }

    @Override
    boolean showsGap() {
        return !split;
    }
}
