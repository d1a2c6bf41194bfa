// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.function;

import io.xiheader.header.HeaderField;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.ValueMappings;
import io.xiheader.internal.mapping.graphical.model.Brick;
import io.xiheader.internal.mapping.graphical.queue.Entries;
import io.xiheader.internal.mapping.graphical.queue.FlatCursor;
import io.xiheader.internal.mapping.graphical.queue.QueueCursor;
import io.xiheader.internal.mapping.graphical.queue.QueueFailure;
import io.xiheader.internal.mapping.graphical.queue.QueuePlan;
import io.xiheader.internal.mapping.graphical.queue.ValueCursor;
import io.xiheader.internal.mapping.graphical.queue.ValueOperation;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** The functions whose values come from the mapping, the header or a table. */
final class ConstantFunctions {
    private ConstantFunctions() {}

    static void addTo(FunctionTable table) {
        addConstant(table, "const", settings -> settings.text("value"));
        addConstant(table, "xsiNil", settings -> Entries.NIL);
        addConstant(
                table, "sender", settings -> settings.run().message().header().get(HeaderField.SENDER_SERVICE));
        addConstant(
                table, "receiver", settings -> settings.run().message().header().get(HeaderField.RECEIVER_SERVICE));
        table.add(
                "counter",
                0,
                (call, inputs) -> ValueCursor.plan(
                        call.name(),
                        inputs,
                        ValueCursor.ALL_PINS,
                        false,
                        run -> counter(new FunctionSettings(call.bindings(), run))));
        table.add("CopyValue", 1, ConstantFunctions::copyValue);
        table.configured("getProperty", 1, settings -> in -> settings.run().parameter(in[0]));
        table.configured("getHeader", 1, settings -> {
            Map<String, String> constants = settings.run().message().constants();
            return in -> Objects.requireNonNullElseGet(
                    constants.get(in[0]), () -> settings.run().parameter(in[0]));
        });
        table.configured("FixValues", 1, settings -> {
            Map<String, String> rows = settings.entries("table");
            return lookUp(settings, key -> Optional.ofNullable(rows.get(key)), "the table");
        });
        table.configured("valuemap", 1, settings -> {
            ValueMappings.Identifier from = identifier(settings, 1);
            ValueMappings.Identifier to = identifier(settings, 2);
            ValueMappings values = settings.run().message().valueMappings();
            return lookUp(settings, key -> values.map(from, key, to), "the value mapping from " + from + " to " + to);
        });
    }

    private static void addConstant(FunctionTable table, String name, Function<FunctionSettings, String> constant) {
        table.lazy(name, 0, ValueCursor.ALL_PINS, settings -> {
            String value = constant.apply(settings);
            return in -> value;
        });
    }

    private static ValueOperation counter(FunctionSettings settings) {
        long first = settings.number("ini", 1);
        long step = settings.number("inc", 1);
        long[] calls = {0};
        return in -> Long.toString(first + step * calls[0]++);
    }

    private static QueuePlan copyValue(Brick.Call call, List<QueuePlan> inputs) {
        QueuePlan all = FlatCursor.plan(inputs.get(0).label(), FlatCursor.finite(inputs.get(0)), false);
        return new QueuePlan(call.name(), inputs, QueuePlan.Extent.GENERATED, true, (plan, run) -> {
            int position = new FunctionSettings(call.bindings(), run).number("nnumber", 0);
            Supplier<String> find = () -> {
                QueueCursor values = all.open(run);
                values.nextContext();
                for (int i = 0; values.advance(); i++) {
                    if (i == position) {
                        return values.value();
                    }
                }
                return Entries.SUPPRESS;
            };
            return ValueCursor.plan(
                            call.name(),
                            List.of(),
                            ValueCursor.ALL_PINS,
                            true,
                            same -> in -> run.shared(plan, String.class, find))
                    .open(run);
        });
    }

    private static ValueMappings.Identifier identifier(FunctionSettings settings, int side) {
        return new ValueMappings.Identifier(
                settings.text("context"), settings.text("agency" + side), settings.text("schema" + side));
    }

    private static Function<String[], String> lookUp(
            FunctionSettings settings, Function<String, Optional<String>> values, String where) {
        int strategy = settings.number("vmstrategy", 2);
        String fallback = settings.text("vmdefault");
        return in -> {
            try {
                return values.apply(in[0]).orElseGet(() -> switch (strategy) {
                    case 1 -> fallback;
                    case 2 -> in[0];
                    default -> throw new QueueFailure(where + " has no value for " + Entries.shown(in[0]));
                });
            } catch (MappingException e) {
                throw new QueueFailure(String.valueOf(e.getMessage()), e);
            }
        };
    }
}
