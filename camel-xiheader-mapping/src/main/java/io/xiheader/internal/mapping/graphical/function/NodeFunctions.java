// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.function;

import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.graphical.model.Brick;
import io.xiheader.internal.mapping.graphical.queue.BatchCursor;
import io.xiheader.internal.mapping.graphical.queue.ContextCursor;
import io.xiheader.internal.mapping.graphical.queue.Entries;
import io.xiheader.internal.mapping.graphical.queue.FlatCursor;
import io.xiheader.internal.mapping.graphical.queue.QueueCursor;
import io.xiheader.internal.mapping.graphical.queue.QueueFailure;
import io.xiheader.internal.mapping.graphical.queue.QueuePlan;
import io.xiheader.internal.mapping.graphical.queue.QueueRun;
import io.xiheader.internal.mapping.graphical.queue.ShapedCursor;
import io.xiheader.internal.mapping.graphical.queue.SplitCursor;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions on contexts and whole queues, statistics included. */
final class NodeFunctions {
    private NodeFunctions() {}

    static void addTo(FunctionTable table) {
        table.add(
                FlatCursor.REMOVE_CONTEXTS,
                1,
                (call, in) -> FlatCursor.plan(FlatCursor.REMOVE_CONTEXTS, in.get(0), false));
        table.add("collapseContexts", 1, (call, in) -> FlatCursor.plan(call.name(), in.get(0), true));
        table.add("SplitByValue", 1, (call, in) -> SplitCursor.plan(call.name(), in.get(0), splitRule(call)));
        table.add("formatByExample", 2, (call, in) -> ShapedCursor.formatByExample(call.name(), in));
        table.add("useOneAsMany", 3, (call, in) -> ShapedCursor.useOneAsMany(call.name(), in));
        table.add("sort", 1, NodeFunctions::sort);
        table.add("sortByKey", 2, NodeFunctions::sort);
        table.lazy("replaceValue", 1, 0, settings -> {
            String value = settings.text("value");
            return in -> {
                in.get(0); // its failure counts
                return value;
            };
        });
        addPerContext(table, "mapWithDefault", NodeFunctions::mapWithDefault);
        addPerContext(table, "exists", NodeFunctions::exists);
        addPerContext(table, "index", Index::new);
        addStatistic(table, "count", (input, run) -> Long.toString(forEachValue(input, value -> {})));
        addStatistic(table, "sum", (input, run) -> total(input, run, false));
        addStatistic(table, "average", (input, run) -> total(input, run, true));
    }

    private static SplitCursor.Rule splitRule(Brick.Call call) {
        Brick.Binding type = call.bindings().get("type");
        String number = type == null ? "0" : type.text().strip();
        return switch (number) {
            case "0" -> SplitCursor.Rule.EACH_VALUE;
            case "1" -> SplitCursor.Rule.EMPTY_VALUE;
            case "2" -> SplitCursor.Rule.VALUE_CHANGE;
            default -> throw new MappingException("SplitByValue of the unknown type '" + number + "'");
        };
    }

    private static void addPerContext(
            FunctionTable table, String name, BiFunction<QueuePlan, FunctionSettings, QueueCursor> opener) {
        table.add(
                name,
                1,
                (call, in) -> ContextCursor.plan(
                        call.name(),
                        in.get(0),
                        (plan, run) -> opener.apply(plan, new FunctionSettings(call.bindings(), run))));
    }

    private static QueueCursor mapWithDefault(QueuePlan plan, FunctionSettings settings) {
        String fallback = settings.text("default_value");
        return new ContextCursor(plan, settings.run()) {
            @Override
            protected @Nullable Object next(int position) {
                return input.advance() ? hold() : position == 0 ? fallback : null;
            }
        };
    }

    private static QueueCursor exists(QueuePlan plan, FunctionSettings settings) {
        return new ContextCursor(plan, settings.run()) {
            @Override
            protected @Nullable Object next(int position) {
                return input.advance() ? unlessFailed(hold(), "true") : position == 0 ? "false" : null;
            }
        };
    }

    private static Object unlessFailed(Object entry, String result) {
        return entry instanceof QueueFailure ? entry : result;
    }

    private static void addStatistic(
            FunctionTable table, String name, BiFunction<QueueCursor, QueueRun, String> statistic) {
        addPerContext(table, name, (plan, settings) -> new ContextCursor(plan, settings.run()) {
            @Override
            protected @Nullable Object next(int position) {
                return position == 0 ? statistic.apply(input, settings.run()) : null;
            }
        });
    }

    /** Passes over SUPPRESS, and tells how many values there were. */
    private static long forEachValue(QueueCursor input, Consumer<String> action) {
        long count = 0;
        while (input.advance()) {
            String value = input.value();
            if (!value.equals(Entries.SUPPRESS)) {
                action.accept(value);
                count++;
            }
        }
        return count;
    }

    private static String total(QueueCursor input, QueueRun run, boolean average) {
        BigDecimal[] sum = {BigDecimal.ZERO};
        long[] count = {0};
        forEachValue(input, value -> {
            BigDecimal number = NumberFunctions.parse(value.equals(Entries.NIL) ? "" : value, run);
            if (number != null) {
                sum[0] = sum[0].add(number);
                count[0]++;
            }
        });
        if (average && count[0] == 0) {
            throw new QueueFailure("a context has no values");
        }
        return NumberFunctions.text(
                average ? sum[0].divide(BigDecimal.valueOf(count[0]), NumberFunctions.QUOTIENT) : sum[0]);
    }

    private static QueuePlan sort(Brick.Call call, List<QueuePlan> inputs) {
        return BatchCursor.plans(new BatchCursor.Signature(call.name(), false, 1, true), inputs, run -> {
                    FunctionSettings settings = new FunctionSettings(call.bindings(), run);
                    return in -> List.of(sorted(in.get(0), in.get(in.size() - 1), settings));
                })
                .get(0);
    }

    private static List<String> sorted(List<String> keys, List<String> values, FunctionSettings settings) {
        if (keys.size() != values.size()) {
            throw new QueueFailure("a context has " + keys.size() + " keys and " + values.size() + " values");
        }
        Comparator<Integer> order = switch (settings.entries("comparator").getOrDefault("type", "cs")) {
            case "cs" -> Comparator.comparing(keys::get);
            case "cis" -> Comparator.comparing(keys::get, String.CASE_INSENSITIVE_ORDER);
            case "fn" ->
                Comparator.comparing(
                        keys.stream().map(key -> numericKey(key, settings)).toList()::get);
            default -> throw new QueueFailure("its comparator is not known");
        };
        return IntStream.range(0, keys.size())
                .boxed()
                .sorted("false".equals(settings.entries("order").get("asc")) ? order.reversed() : order)
                .map(values::get)
                .toList();
    }

    private static BigDecimal numericKey(String key, FunctionSettings settings) {
        BigDecimal number = NumberFunctions.parse(key, settings.run());
        if (number == null) {
            throw new QueueFailure("an empty key cannot be sorted as a number");
        }
        return number;
    }

    /** Numbers the entries by their places, whether or not the target takes them. */
    private static final class Index extends ContextCursor {
        private final long start;
        private final long step;
        private final boolean restarts;
        private long count;
        private boolean inContext;

        Index(QueuePlan plan, FunctionSettings settings) {
            super(plan, settings.run());
            start = settings.number("start", 0);
            step = settings.number("inc", 1);
            restarts = settings.number("type", 0) == 0;
        }

        @Override
        public boolean nextContext() {
            while (!restarts && inContext && input.advance()) {
                count++;
            }
            inContext = super.nextContext();
            count = restarts && inContext ? 0 : count;
            return inContext;
        }

        @Override
        protected @Nullable Object next(int position) {
            if (!input.advance()) {
                return null;
            }
            long number = start + step * count++;
            Object entry = hold();
            return entry.equals(Entries.SUPPRESS) ? entry : unlessFailed(entry, Long.toString(number));
        }
    }
}
