// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.queue;

import java.util.function.Function;

/** Computes one value from one value of each input. */
@FunctionalInterface
public interface ValueOperation {
    String apply(Operands operands);

    /** The inputs' current values, each computed when it is first asked for. */
    @FunctionalInterface
    interface Operands {
        /** SUPPRESS for an input that has no value. */
        String get(int pin);
    }

    /** An operation on plain values. SUPPRESS in any input gives SUPPRESS; otherwise nil gives nil. */
    static ValueOperation strict(int arity, Function<String[], String> function) {
        String[] values = new String[arity];
        return operands -> {
            boolean suppressed = false;
            boolean nil = false;
            for (int pin = 0; pin < arity; pin++) {
                values[pin] = operands.get(pin);
                suppressed |= values[pin].equals(Entries.SUPPRESS);
                nil |= values[pin].equals(Entries.NIL);
            }
            return suppressed ? Entries.SUPPRESS : nil ? Entries.NIL : function.apply(values);
        };
    }
}
