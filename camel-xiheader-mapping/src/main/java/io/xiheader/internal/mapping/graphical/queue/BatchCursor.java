// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.queue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a result of a function that is given whole contexts or whole queues: a sort, or a user function. */
public final class BatchCursor implements QueueCursor {
    /** Gives one list for each of the function's results. Context changes in them are entries. */
    @FunctionalInterface
    public interface Operation {
        List<List<String>> apply(List<List<String>> arguments);
    }

    /**
     * What is known of such a function.
     *
     * @param wholeQueue whether it is called once, and not for each context
     * @param standard whether it is pure, and adds no context changes
     */
    public record Signature(String name, boolean wholeQueue, int results, boolean standard) {}

    private final Calls calls;
    private final int result;
    private int nextCall;
    private List<?> entries = List.of();
    private int position;
    private Object current = "";

    private BatchCursor(Calls calls, int result) {
        this.calls = calls;
        this.result = result;
    }

    /** One plan for each result. They share the calls. */
    public static List<QueuePlan> plans(
            Signature signature, List<QueuePlan> given, Function<QueueRun, Operation> operation) {
        List<QueuePlan> inputs =
                signature.wholeQueue ? given.stream().map(FlatCursor::finite).toList() : given;
        QueuePlan.Extent extent =
                signature.wholeQueue ? QueuePlan.Extent.FINITE : QueuePlan.longest(inputs, QueuePlan.Extent.ENDLESS);
        Object key = new Object();
        return IntStream.range(0, signature.results)
                .mapToObj(result -> new QueuePlan(signature.name, inputs, extent, signature.standard, (plan, run) -> {
                    Supplier<Calls> calls = () -> new Calls(signature, plan, run, operation.apply(run));
                    return new BatchCursor(
                            signature.results > 1 ? run.shared(key, Calls.class, calls) : calls.get(), result);
                }))
                .toList();
    }

    @Override
    public boolean nextContext() {
        int change = nextChange();
        if (change < entries.size()) {
            position = change + 1;
            return true;
        }
        List<? extends List<?>> results = calls.get(nextCall);
        if (results == null) {
            return false;
        }
        nextCall++;
        entries = results.get(result);
        position = 0;
        return true;
    }

    private int nextChange() {
        int at = position;
        while (at < entries.size() && !isChange(at)) {
            at++;
        }
        return at;
    }

    private boolean isChange(int at) {
        return !calls.signature.standard && entries.get(at).equals(Entries.CONTEXT_CHANGE);
    }

    @Override
    public boolean advance() {
        if (position == entries.size() || isChange(position)) {
            return false;
        }
        current = entries.get(position++);
        return true;
    }

    @Override
    public String value() {
        return Entries.release(current);
    }

    @Override
    public boolean gapAhead() {
        Signature signature = calls.signature;
        return !signature.wholeQueue
                && signature.results == 1
                && nextChange() == entries.size()
                && calls.inputs.gapAhead();
    }

    @Override
    public void passGap() {
        calls.inputs.passGap();
    }

    /** Makes the calls. Their results are kept only if there are several, whose readers go at their own pace. */
    private static final class Calls {
        private final Signature signature;
        private final QueuePlan plan;
        private final QueueRun run;
        private final Operation operation;
        private final PairedInputs inputs;
        private final List<List<String>> arguments;
        private final List<List<? extends List<?>>> kept = new ArrayList<>();
        private long held;

        Calls(Signature signature, QueuePlan plan, QueueRun run, Operation operation) {
            this.signature = signature;
            this.plan = plan;
            this.run = run;
            this.operation = operation;
            this.inputs = new PairedInputs(plan, run);
            this.arguments = new ArrayList<>(Collections.nCopies(inputs.cursors.length, List.of()));
        }

        @Nullable
        List<? extends List<?>> get(int call) {
            if (call < kept.size()) {
                return kept.get(call);
            }
            if (signature.wholeQueue ? call > 0 : !inputs.nextContext()) {
                return null;
            }
            List<? extends List<?>> results = call();
            if (signature.results > 1) {
                kept.add(results);
            }
            return results;
        }

        private List<? extends List<?>> call() {
            run.use(signature.results > 1 ? 0 : -held);
            held = 0;
            try {
                for (int pin = 0; pin < arguments.size(); pin++) {
                    if (!inputs.exhausted[pin]) {
                        arguments.set(pin, read(inputs.cursors[pin]));
                    } else if (!arguments.get(pin).isEmpty()
                            && !run.reads(OpenCase.UNEQUAL_CONTEXTS, "repeat", PairedInputs.fewerContexts(pin))) {
                        arguments.set(pin, List.of());
                    }
                }
                List<List<String>> results = operation.apply(arguments);
                results.forEach(
                        values -> values.forEach(value -> count(signature.standard ? 8 : Entries.bytes(value))));
                return results;
            } catch (QueueFailure failure) {
                return Collections.nCopies(signature.results, List.of(failure.in(plan)));
            }
        }

        private List<String> read(QueueCursor input) {
            List<String> values = new ArrayList<>();
            boolean more = !signature.wholeQueue || input.nextContext();
            while (more) {
                while (input.advance()) {
                    String value = input.value();
                    count(Entries.bytes(value));
                    values.add(value);
                }
                more = signature.wholeQueue && input.nextContext();
                if (more) {
                    count(8);
                    values.add(Entries.CONTEXT_CHANGE);
                }
            }
            return values;
        }

        private void count(long bytes) {
            held += bytes;
            run.use(bytes);
        }
    }
}
