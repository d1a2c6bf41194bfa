// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.function;

import io.xiheader.internal.mapping.graphical.queue.Entries;
import io.xiheader.internal.mapping.graphical.queue.QueueFailure;
import io.xiheader.internal.mapping.graphical.queue.ValueCursor;
import io.xiheader.internal.mapping.graphical.queue.ValueOperation;

/** Logic and conditions. */
final class BooleanFunctions {
    private BooleanFunctions() {}

    static void addTo(FunctionTable table) {
        table.plain("not", 1, in -> !truth(in[0]));
        table.plain("and", 2, in -> Boolean.logicalAnd(truth(in[0]), truth(in[1])));
        table.plain("or", 2, in -> Boolean.logicalOr(truth(in[0]), truth(in[1])));
        table.plain("equals", 2, in -> truth(in[0]) == truth(in[1]));
        table.plain("notEquals", 2, in -> truth(in[0]) != truth(in[1]));
        table.plain("createIf", 1, in -> truth(in[0]) ? "" : Entries.SUPPRESS);
        table.lazy("isNil", 1, 0, settings -> in -> {
            String value = in.get(0);
            return value.equals(Entries.SUPPRESS) ? value : Boolean.toString(value.equals(Entries.NIL));
        });
        addCondition(table, "iF", 1, 0, 2, true);
        addCondition(table, "iFS", 1, 0, 2, false);
        addCondition(table, "ifWithoutElse", 0, 1, -1, true);
        addCondition(table, "ifSWithoutElse", 0, 1, -1, false);
    }

    /** The numbers are pins, and -1 stands for none. */
    private static void addCondition(
            FunctionTable table, String name, int test, int then, int otherwise, boolean computesBoth) {
        table.add(
                name,
                otherwise < 0 ? 2 : 3,
                (call, inputs) -> ValueCursor.plan(call.name(), inputs, test, true, run -> in -> {
                    String condition = in.get(test);
                    boolean undecided = condition.equals(Entries.SUPPRESS) || condition.equals(Entries.NIL);
                    int chosen = undecided ? -1 : truth(condition) ? then : otherwise;
                    String result = undecided ? condition : Entries.SUPPRESS;
                    for (int pin = 0; pin < inputs.size(); pin++) {
                        if (pin == chosen) {
                            result = in.get(pin);
                        } else if (computesBoth
                                && pin != test
                                && !inputs.get(pin).isPure()) {
                            computeForEffect(in, pin);
                        }
                    }
                    return result;
                }));
    }

    private static void computeForEffect(ValueOperation.Operands operands, int pin) {
        try {
            operands.get(pin);
        } catch (QueueFailure ignored) {
            // PI ignores an error in the branch that it does not take.
        }
    }

    private static boolean truth(String value) {
        if (value.equalsIgnoreCase("true") || value.equals("1")) {
            return true;
        }
        if (value.equalsIgnoreCase("false") || value.equals("0")) {
            return false;
        }
        throw new QueueFailure(Entries.shown(value) + " is none of true, false, 1 and 0");
    }
}
