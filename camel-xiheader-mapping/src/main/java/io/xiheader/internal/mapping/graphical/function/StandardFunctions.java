// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.function;

import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.graphical.model.Brick;
import io.xiheader.internal.mapping.graphical.queue.FlatCursor;
import io.xiheader.internal.mapping.graphical.queue.QueuePlan;
import io.xiheader.internal.mapping.graphical.queue.QueueRun;
import io.xiheader.internal.mapping.graphical.queue.ValueCursor;
import java.util.Collections;
import java.util.List;

/** Turns the brick of a standard function into a plan. */
public final class StandardFunctions {
    private static final FunctionTable TABLE = new FunctionTable();

    static {
        TextFunctions.addTo(TABLE);
        NumberFunctions.addTo(TABLE);
        BooleanFunctions.addTo(TABLE);
        DateFunctions.addTo(TABLE);
        ConstantFunctions.addTo(TABLE);
        NodeFunctions.addTo(TABLE);
    }

    private StandardFunctions() {}

    /** How many inputs the function has. */
    public static int arity(Brick.Call call) {
        return entry(call).arity();
    }

    public static QueuePlan plan(Brick.Call call, List<QueuePlan> inputs) {
        return entry(call).planner().plan(call, inputs);
    }

    /** Opens the function once on stand-in inputs, so that a wrong pattern or number shows at loading. */
    public static void checkSettings(Brick.Call call, QueueRun trial) {
        if (call.bindings().values().stream()
                .allMatch(binding -> binding.parameter().isEmpty())) {
            QueuePlan standIn = ValueCursor.plan("", List.of(), ValueCursor.ALL_PINS, true, run -> operands -> "");
            plan(call, Collections.nCopies(arity(call), FlatCursor.finite(standIn)))
                    .open(trial);
        }
    }

    /** Whether a function behind this one does not see the entries that it suppresses. */
    public static boolean hidesSuppress(Brick.Call call) {
        Brick.Binding keep = call.bindings().get("keepss");
        return call.library().equals(Brick.Call.STANDARD)
                && call.name().endsWith("WithoutElse")
                && (keep == null || !keep.text().strip().equals("true"));
    }

    private static FunctionTable.Entry entry(Brick.Call call) {
        return TABLE.find(call.name())
                .orElseThrow(
                        () -> new MappingException("the standard function " + call.name() + ", which is not supported"
                                + (call.name().matches("(?i).*(rfc|jdbc|lookup).*")
                                        ? " (a user function can make the look-up with LookupService)"
                                        : "")));
    }
}
