// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.queue;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code formatByExample} and {@code useOneAsMany}: values of one queue, in the contexts of another. */
public final class ShapedCursor extends RegroupingCursor {
    private final Supplier<Object> values;

    /** Why the inputs do not fit each other. As a value's failure, it counts only if a value is used. */
    private final @Nullable QueueFailure misfit;

    private ShapedCursor(QueueCursor shape, Supplier<Object> values, @Nullable QueueFailure misfit) {
        super(shape);
        this.values = values;
        this.misfit = misfit;
    }

    public static QueuePlan formatByExample(String name, List<QueuePlan> inputs) {
        QueuePlan given = rereadable(inputs.get(0));
        QueuePlan example = rereadable(inputs.get(1));
        return new QueuePlan(name, List.of(given, example), QueuePlan.Extent.FINITE, true, (plan, run) -> {
            QueueCursor flat = new FlatCursor(given.open(run), false);
            return new ShapedCursor(
                    example.open(run),
                    () -> flat.advance() ? Entries.hold(flat) : Entries.SUPPRESS,
                    check(plan, () -> requireEqual(1, count(given, run), count(example, run))));
        });
    }

    public static QueuePlan useOneAsMany(String name, List<QueuePlan> inputs) {
        QueuePlan one = inputs.get(0).isFinite() ? rereadable(inputs.get(0)) : inputs.get(0);
        QueuePlan many = rereadable(inputs.get(1));
        QueuePlan example = rereadable(inputs.get(2));
        return new QueuePlan(name, List.of(one, many, example), QueuePlan.Extent.FINITE, true, (plan, run) -> {
            Repeats repeats = new Repeats(one, many, run);
            return new ShapedCursor(example.open(run), repeats::next, check(plan, () -> {
                Repeats trial = new Repeats(one, many, run);
                while (one.isFinite() && trial.nextContext()) {
                    // Moving on is the check.
                }
                requireEqual(2, count(many, run), count(example, run));
            }));
        });
    }

    /** The inputs are counted before they are used, which must not call a user function twice. */
    private static QueuePlan rereadable(QueuePlan input) {
        return FlatCursor.finite(input.isPure() ? input : BufferedCursor.plan(input));
    }

    private static @Nullable QueueFailure check(QueuePlan plan, Runnable check) {
        try {
            check.run();
            return null;
        } catch (QueueFailure failure) {
            return failure.in(plan);
        }
    }

    private static long count(QueuePlan queue, QueueRun run) {
        long count = 0;
        QueueCursor cursor = queue.open(run);
        while (cursor.nextContext()) {
            while (cursor.advance()) {
                count++;
            }
        }
        return count;
    }

    private static void requireEqual(int input, long values, long examples) {
        if (values != examples) {
            throw new QueueFailure("input %d has %d values and input %d has %d, but they must have equally many"
                    .formatted(input, values, input + 1, examples));
        }
    }

    @Override
    boolean openContext() {
        return input.nextContext();
    }

    @Override
    @Nullable
    Object next(@Nullable Object previous) {
        if (misfit != null) {
            return input.advance() || previous == null ? misfit : null;
        }
        return input.advance() ? values.get() : null;
    }

    @Override
    boolean showsGap() {
        return misfit == null;
    }

    /** The one value of each context of the first queue, once for each value in that context of the second. */
    private static final class Repeats {
        private final QueueCursor one;
        private final QueueCursor many;
        private final boolean finite;
        private @Nullable Object value;

        Repeats(QueuePlan one, QueuePlan many, QueueRun run) {
            this.one = one.open(run);
            this.many = many.open(run);
            this.finite = one.isFinite();
        }

        Object next() {
            while (value == null || !many.advance()) {
                if (!nextContext()) {
                    return Entries.SUPPRESS;
                }
            }
            return value;
        }

        boolean nextContext() {
            boolean more = many.nextContext();
            if ((more || finite) && one.nextContext() != more) {
                throw new QueueFailure("inputs 1 and 2 must have equally many contexts");
            }
            if (more) {
                if (!one.advance()) {
                    throw new QueueFailure("input 1 has an empty context");
                }
                value = Entries.hold(one);
                if (one.advance()) {
                    throw new QueueFailure("input 1 has several values in one context");
                }
            }
            return more;
        }
    }
}
