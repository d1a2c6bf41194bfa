// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical;

import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.graphical.function.StandardFunctions;
import io.xiheader.internal.mapping.graphical.model.Brick;
import io.xiheader.internal.mapping.graphical.model.FunctionLibrary.Role;
import io.xiheader.internal.mapping.graphical.model.FunctionLibrary.UserFunction;
import io.xiheader.internal.mapping.graphical.model.MappedField;
import io.xiheader.internal.mapping.graphical.output.VariableSlot;
import io.xiheader.internal.mapping.graphical.queue.BufferedCursor;
import io.xiheader.internal.mapping.graphical.queue.ContextCursor;
import io.xiheader.internal.mapping.graphical.queue.OpenCase;
import io.xiheader.internal.mapping.graphical.queue.QueueFailure;
import io.xiheader.internal.mapping.graphical.queue.QueuePlan;
import io.xiheader.internal.mapping.graphical.queue.QueueRun;
import io.xiheader.internal.mapping.graphical.source.SourceFields;
import io.xiheader.internal.mapping.graphical.udf.CompiledLibrary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns bricks into plans. The message of a failure names what the brick needs, in words that follow "needs". */
final class QueuePlanner {
    /** A shared queue is computed again for each reader, which takes no memory, unless it has more bricks than this. */
    private static final int MAX_REPEATED_BRICKS = 100;

    private final SourceFields sources;
    private final UserLibraries libraries;
    private final BrickUsage usage;
    private final QueueRun trial;
    private final Map<String, MappedField> variables;
    private final Set<String> openVariables = new HashSet<>();
    private final Map<String, QueuePlan> variablePlans = new HashMap<>();
    private final IdentityHashMap<Brick, List<QueuePlan>> plans = new IdentityHashMap<>();
    private final Map<QueuePlan, Integer> sizes = new HashMap<>();

    /** The {@code trial} is a run without a message, on which settings are checked. */
    QueuePlanner(
            SourceFields sources, UserLibraries libraries, BrickUsage usage, List<MappedField> fields, QueueRun trial) {
        this.sources = sources;
        this.libraries = libraries;
        this.usage = usage;
        this.trial = trial;
        this.variables = fields.stream()
                .filter(MappedField::isVariable)
                .collect(Collectors.toMap(MappedField::path, field -> field));
    }

    /** Whether readers get a variable's whole queue, so that the target has no use for it. */
    boolean variablesAreQueues() {
        return trial.reading(OpenCase.VARIABLE).equals("queue");
    }

    QueuePlan plan(MappedField field) {
        return field.isVariable() ? variable(field.path()) : plan(Objects.requireNonNull(field.input()));
    }

    private QueuePlan plan(Brick.Wire wire) {
        List<QueuePlan> results = plans.get(wire.brick());
        if (results == null) {
            results = results(wire.brick()).stream()
                    .map(plan -> usage.isShared(wire.brick()) ? shared(plan) : plan)
                    .toList();
            plans.put(wire.brick(), results);
        }
        if (wire.result() >= results.size()) {
            throw new MappingException("result " + (wire.result() + 1) + " of a function that has " + results.size());
        }
        return results.get(wire.result());
    }

    private QueuePlan shared(QueuePlan plan) {
        if (plan.isPure() && size(plan) <= MAX_REPEATED_BRICKS) {
            return plan;
        }
        QueuePlan buffered = BufferedCursor.plan(plan);
        sizes.put(buffered, 1);
        return buffered;
    }

    private int size(QueuePlan plan) {
        Integer size = sizes.get(plan);
        if (size == null) {
            size = 1 + plan.inputs().stream().mapToInt(this::size).sum();
            sizes.put(plan, size);
        }
        return size;
    }

    private List<QueuePlan> results(Brick brick) {
        if (brick instanceof Brick.Source source) {
            return List.of(sources.plan(source));
        }
        if (brick instanceof Brick.Variable reader) {
            QueuePlan variable = variable(reader.path());
            return List.of(variablesAreQueues() ? variable : VariableSlot.reader(reader.path(), variable));
        }
        Brick.Call call = (Brick.Call) brick;
        if (!call.library().equals(Brick.Call.STANDARD)) {
            CompiledLibrary library = libraries.of(call);
            UserFunction function = library.library()
                    .function(call.name())
                    .orElseThrow(() -> new MappingException(
                            "the user function " + call.name() + ", which " + call.library() + " lacks"));
            return library.plans(function, call, inputs(call, function.count(Role.INPUT)));
        }
        try {
            StandardFunctions.checkSettings(call, trial);
        } catch (QueueFailure failure) {
            throw new MappingException("other settings for " + call.name() + ": " + failure.getMessage(), failure);
        }
        return List.of(StandardFunctions.plan(call, inputs(call, StandardFunctions.arity(call))));
    }

    private List<QueuePlan> inputs(Brick.Call call, int arity) {
        List<QueuePlan> inputs = new ArrayList<>();
        for (int pin = 0; pin < arity; pin++) {
            Brick.Wire wire = call.arguments().get(pin);
            if (wire == null) {
                throw new MappingException("input " + (pin + 1) + " of " + call.name() + ", which is not connected");
            }
            boolean hidden = wire.brick() instanceof Brick.Call filter && StandardFunctions.hidesSuppress(filter);
            inputs.add(hidden ? ContextCursor.withoutSuppress(plan(wire)) : plan(wire));
        }
        return inputs;
    }

    private QueuePlan variable(String path) {
        QueuePlan plan = variablePlans.get(path);
        if (plan != null) {
            return plan;
        }
        MappedField field = variables.get(path);
        if (field == null || !openVariables.add(path)) {
            throw new MappingException(
                    "the variable " + path + ", which " + (field == null ? "has no mapping" : "reads itself"));
        }
        try {
            QueuePlan input = plan(Objects.requireNonNull(field.input()));
            // Each variable has a plan of its own, since that is what its slot is known by.
            plan = variablesAreQueues() ? shared(input) : input.named(path);
            variablePlans.put(path, plan);
            return plan;
        } finally {
            openVariables.remove(path);
        }
    }
}
