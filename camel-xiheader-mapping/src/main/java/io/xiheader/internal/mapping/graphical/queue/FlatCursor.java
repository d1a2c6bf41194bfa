// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.queue;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a queue's values into one context: all of them, or the first of each context. */
public final class FlatCursor implements QueueCursor {
    public static final String REMOVE_CONTEXTS = "removeContexts";

    private final QueueCursor input;
    private final boolean collapse;
    private boolean opened;
    private boolean inContext;
    private Object current = "";

    FlatCursor(QueueCursor input, boolean collapse) {
        this.input = input;
        this.collapse = collapse;
    }

    /** A constant stays a constant. */
    public static QueuePlan plan(String name, QueuePlan input, boolean collapse) {
        if (input.isGenerated()) {
            return input;
        }
        return new QueuePlan(
                name,
                List.of(finite(input)),
                QueuePlan.Extent.FINITE,
                true,
                (plan, run) -> new FlatCursor(plan.inputs().get(0).open(run), collapse));
    }

    /** The queue, cut to one context if it has no end, for a function that reads all of it. */
    public static QueuePlan finite(QueuePlan queue) {
        if (queue.isFinite()) {
            return queue;
        }
        return new QueuePlan(
                queue.label(),
                List.of(queue),
                QueuePlan.Extent.FINITE,
                true,
                (plan, run) -> new ContextCursor(plan, run) {
                    private boolean taken;

                    @Override
                    public boolean nextContext() {
                        boolean first = !taken;
                        taken = true;
                        return first && super.nextContext();
                    }

                    @Override
                    protected @Nullable Object next(int position) {
                        return input.advance() ? hold() : null;
                    }
                });
    }

    @Override
    public boolean nextContext() {
        boolean first = !opened;
        opened = true;
        return first;
    }

    @Override
    public boolean advance() {
        if (collapse) {
            if (!input.nextContext()) {
                return false;
            }
            current = input.advance() ? Entries.hold(input) : "";
            return true;
        }
        while (!inContext || !input.advance()) {
            inContext = input.nextContext();
            if (!inContext) {
                return false;
            }
        }
        current = Entries.hold(input);
        return true;
    }

    @Override
    public String value() {
        return Entries.release(current);
    }
}
