// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.queue;

import java.util.List;
import java.util.function.BiFunction;

/** How to compute one queue. It is shared between runs, each of which opens its own cursors. */
public final class QueuePlan {
    /** How many contexts a queue has. */
    public enum Extent {
        /** As many as the document gives. */
        FINITE,
        /** As many as are asked for. */
        ENDLESS,
        /** As many as are asked for, of one value each. A function takes a new one for each of its values. */
        GENERATED
    }

    private final String label;
    private final List<QueuePlan> inputs;
    private final Extent extent;
    private final boolean pure;
    private final BiFunction<QueuePlan, QueueRun, QueueCursor> opener;

    /** The function is {@code pure} if it has no state and no effect. */
    public QueuePlan(
            String label,
            List<QueuePlan> inputs,
            Extent extent,
            boolean pure,
            BiFunction<QueuePlan, QueueRun, QueueCursor> opener) {
        this.label = label;
        this.inputs = List.copyOf(inputs);
        this.extent = extent;
        this.pure = pure && inputs.stream().allMatch(QueuePlan::isPure);
        this.opener = opener;
    }

    /** The extent of a function that takes its inputs' contexts one by one. */
    static Extent longest(List<QueuePlan> inputs, Extent ifAllGenerated) {
        if (inputs.stream().anyMatch(QueuePlan::isFinite)) {
            return Extent.FINITE;
        }
        return inputs.stream().allMatch(QueuePlan::isGenerated) ? ifAllGenerated : Extent.ENDLESS;
    }

    /** The same queue as a plan of its own, under another label. */
    public QueuePlan named(String name) {
        return new QueuePlan(name, List.of(this), extent, true, (plan, run) -> open(run));
    }

    /** A function's name, or a source field's path. */
    public String label() {
        return label;
    }

    public List<QueuePlan> inputs() {
        return inputs;
    }

    Extent extent() {
        return extent;
    }

    public boolean isFinite() {
        return extent == Extent.FINITE;
    }

    public boolean isGenerated() {
        return extent == Extent.GENERATED;
    }

    /** Whether it can be computed again, with the same result and no effect. */
    public boolean isPure() {
        return pure;
    }

    public QueueCursor open(QueueRun run) {
        try {
            return opener.apply(this, run);
        } catch (QueueFailure failure) {
            throw failure.in(this);
        }
    }

    QueueCursor[] openInputs(QueueRun run) {
        QueueCursor[] cursors = new QueueCursor[inputs.size()];
        for (int i = 0; i < cursors.length; i++) {
            cursors[i] = inputs.get(i).open(run);
        }
        return cursors;
    }
}
