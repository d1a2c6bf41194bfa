// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.output;

import io.xiheader.internal.mapping.graphical.queue.Entries;
import io.xiheader.internal.mapping.graphical.queue.QueuePlan;
import io.xiheader.internal.mapping.graphical.queue.QueueRun;
import io.xiheader.internal.mapping.graphical.queue.ValueCursor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A variable's value in the target element that is being made. Its readers take it like a constant. */
public final class VariableSlot {
    private String value = Entries.SUPPRESS;

    private VariableSlot() {}

    /** A variable is known by the queue that sets it. */
    public static QueuePlan reader(String path, QueuePlan variable) {
        return ValueCursor.plan(path, List.of(), ValueCursor.ALL_PINS, true, run -> {
            VariableSlot slot = of(variable, run);
            return operands -> slot.value;
        });
    }

    static void set(QueuePlan variable, QueueRun run, String value) {
        of(variable, run).value = value;
    }

    @SuppressWarnings("unchecked") // only this method uses the key
    private static VariableSlot of(QueuePlan variable, QueueRun run) {
        Map<QueuePlan, VariableSlot> slots = run.shared(VariableSlot.class, Map.class, HashMap::new);
        return slots.computeIfAbsent(variable, key -> new VariableSlot());
    }
}
