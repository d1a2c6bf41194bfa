// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.queue;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Applies a function value by value. Within a context, a shorter input repeats its last value. */
public final class ValueCursor implements QueueCursor, ValueOperation.Operands {
    /** For a function that needs a value from each of its inputs. */
    public static final int ALL_PINS = -1;

    private final QueuePlan plan;
    private final QueueRun run;
    private final PairedInputs inputs;
    private final ValueOperation operation;
    private final int neededPin;
    private final boolean[] generated;
    private final boolean[] filled;
    private final boolean[] ranOut;
    private boolean started;
    private boolean ended = true;
    private @Nullable Object result;

    private ValueCursor(QueuePlan plan, QueueRun run, ValueOperation operation, int neededPin) {
        this.plan = plan;
        this.run = run;
        this.inputs = new PairedInputs(plan, run);
        this.operation = operation;
        this.neededPin = neededPin;
        this.generated = new boolean[inputs.cursors.length];
        this.filled = new boolean[generated.length];
        this.ranOut = new boolean[generated.length];
        for (int i = 0; i < generated.length; i++) {
            generated[i] = plan.inputs().get(i).isGenerated();
        }
    }

    /**
     * A value function.
     *
     * @param neededPin the input whose empty context leaves the result's empty, or {@link #ALL_PINS}
     * @param operation makes one for each cursor, so it may have state
     */
    public static QueuePlan plan(
            String name,
            List<QueuePlan> inputs,
            int neededPin,
            boolean pure,
            Function<QueueRun, ValueOperation> operation) {
        return new QueuePlan(
                name,
                inputs,
                QueuePlan.longest(inputs, QueuePlan.Extent.GENERATED),
                pure,
                (plan, run) -> new ValueCursor(plan, run, operation.apply(run), neededPin));
    }

    @Override
    public boolean nextContext() {
        if (!inputs.nextContext()) {
            return false;
        }
        for (int i = 0; i < filled.length; i++) {
            if (!inputs.exhausted[i]) {
                filled[i] = false;
            } else if (!ranOut[i]) {
                ranOut[i] = true;
                while (inputs.cursors[i].advance()) {
                    filled[i] = true;
                }
                filled[i] &= !run.reading(OpenCase.UNEQUAL_CONTEXTS).equals("empty");
            }
        }
        started = false;
        ended = false;
        return true;
    }

    @Override
    public boolean advance() {
        if (ended || !advanceInputs() || (!started && lacksInput())) {
            ended = true;
            return false;
        }
        for (int i = 0; i < filled.length; i++) {
            if (generated[i]) {
                if (started) {
                    inputs.cursors[i].nextContext();
                }
                filled[i] = inputs.cursors[i].advance();
            }
        }
        started = true;
        result = null;
        return true;
    }

    private boolean advanceInputs() {
        boolean any = !started && plan.isGenerated();
        for (int i = 0; i < filled.length; i++) {
            if (!generated[i] && !ranOut[i] && inputs.cursors[i].advance()) {
                filled[i] = true;
                any = true;
            }
        }
        return any;
    }

    private boolean lacksInput() {
        for (int i = 0; i < filled.length; i++) {
            if (!generated[i] && !filled[i] && (neededPin == ALL_PINS || neededPin == i)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public String value() {
        if (result == null) {
            try {
                result = operation.apply(this);
            } catch (QueueFailure failure) {
                result = failure.in(plan);
            }
        }
        return Entries.release(result);
    }

    @Override
    public String get(int pin) {
        if (!filled[pin]) {
            return Entries.SUPPRESS;
        }
        if (ranOut[pin] && run.reading(OpenCase.UNEQUAL_CONTEXTS).isEmpty()) {
            throw OpenCase.UNEQUAL_CONTEXTS.failure(PairedInputs.fewerContexts(pin));
        }
        return inputs.cursors[pin].value();
    }

    @Override
    public boolean gapAhead() {
        return inputs.gapAhead();
    }

    @Override
    public void passGap() {
        inputs.passGap();
    }
}
