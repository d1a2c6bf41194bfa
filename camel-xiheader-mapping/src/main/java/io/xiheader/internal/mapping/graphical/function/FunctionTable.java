// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.function;

import io.xiheader.internal.mapping.graphical.model.Brick;
import io.xiheader.internal.mapping.graphical.queue.QueuePlan;
import io.xiheader.internal.mapping.graphical.queue.ValueCursor;
import io.xiheader.internal.mapping.graphical.queue.ValueOperation;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The standard functions by name. Each group of them adds itself. */
final class FunctionTable {
    /** Makes the plan for one brick. */
    @FunctionalInterface
    interface Planner {
        QueuePlan plan(Brick.Call call, List<QueuePlan> inputs);
    }

    record Entry(int arity, Planner planner) {}

    private final Map<String, Entry> entries = new HashMap<>();

    /** Several spellings of a name are separated by blanks. */
    void add(String names, int arity, Planner planner) {
        for (String name : names.split(" ", -1)) {
            entries.put(name.toLowerCase(Locale.ROOT), new Entry(arity, planner));
        }
    }

    /** A function that decides itself which inputs it computes, and what SUPPRESS and nil give. */
    void lazy(String names, int arity, int neededPin, Function<FunctionSettings, ValueOperation> maker) {
        add(
                names,
                arity,
                (call, inputs) -> ValueCursor.plan(
                        call.name(),
                        inputs,
                        neededPin,
                        true,
                        run -> maker.apply(new FunctionSettings(call.bindings(), run))));
    }

    /** A function of plain values that has settings. */
    void configured(String names, int arity, Function<FunctionSettings, Function<String[], String>> maker) {
        lazy(names, arity, ValueCursor.ALL_PINS, settings -> ValueOperation.strict(arity, maker.apply(settings)));
    }

    void plain(String names, int arity, Function<String[], Object> function) {
        configured(names, arity, settings -> values -> function.apply(values).toString());
    }

    Optional<Entry> find(String name) {
        return Optional.ofNullable(entries.get(name.toLowerCase(Locale.ROOT)));
    }
}
