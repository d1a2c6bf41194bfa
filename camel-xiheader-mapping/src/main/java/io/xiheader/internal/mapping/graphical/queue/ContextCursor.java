// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.queue;

import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A function of one input that keeps its contexts, and holds no more than one value at a time. */
public abstract class ContextCursor implements QueueCursor {
    protected final QueueCursor input;
    private final QueuePlan plan;
    private int position;
    private boolean ended = true;
    private Object current = "";

    protected ContextCursor(QueuePlan plan, QueueRun run) {
        this.plan = plan;
        this.input = plan.inputs().get(0).open(run);
    }

    /** Such a function, which gives at least one value for each of its input's. */
    public static QueuePlan plan(String name, QueuePlan input, BiFunction<QueuePlan, QueueRun, QueueCursor> opener) {
        return new QueuePlan(name, List.of(input), input.extent(), true, opener);
    }

    /** Leaves out the SUPPRESS entries, as a function does behind an {@code ifWithoutElse} that does not keep them. */
    public static QueuePlan withoutSuppress(QueuePlan input) {
        QueuePlan.Extent extent = input.isGenerated() ? QueuePlan.Extent.ENDLESS : input.extent();
        return new QueuePlan(input.label(), List.of(input), extent, true, (plan, run) -> new ContextCursor(plan, run) {
            @Override
            protected @Nullable Object next(int position) {
                while (input.advance()) {
                    Object entry = hold();
                    if (!entry.equals(Entries.SUPPRESS)) {
                        return entry;
                    }
                }
                return null;
            }
        });
    }

    /** The value at this position of the context, or what {@link #hold} gave; null at its end. */
    protected abstract @Nullable Object next(int position);

    /** The input's value, whose failure is put off until it is used. */
    protected final Object hold() {
        return Entries.hold(input);
    }

    @Override
    public boolean nextContext() {
        if (!input.nextContext()) {
            return false;
        }
        position = 0;
        ended = false;
        return true;
    }

    @Override
    public final boolean advance() {
        if (ended) {
            return false;
        }
        Object next;
        try {
            next = next(position++);
        } catch (QueueFailure failure) {
            current = failure.in(plan);
            ended = true;
            return true;
        }
        ended = next == null;
        current = next == null ? current : next;
        return !ended;
    }

    @Override
    public final String value() {
        return Entries.release(current);
    }

    @Override
    public final boolean gapAhead() {
        return input.gapAhead();
    }

    @Override
    public final void passGap() {
        input.passGap();
    }
}
