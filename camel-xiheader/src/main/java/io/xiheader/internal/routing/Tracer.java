// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.routing;

import io.xiheader.content.Content;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.text.Printable;
import io.xiheader.internal.xpath.Query;
import io.xiheader.routing.Condition;
import io.xiheader.routing.RoutingException;
import io.xiheader.routing.RoutingTrace.Outcome;
import io.xiheader.routing.RoutingTrace.Step;
import io.xiheader.routing.Rule;
import io.xiheader.routing.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Evaluates every condition of an entry to the end, where a determination stops as soon as it can. */
final class Tracer {
    private static final int SHOWN_VALUES = 5;

    private final Evaluation evaluation;
    private boolean streamBroken;
    private boolean treeBroken;
    private final CompiledEntry compiled;

    Tracer(CompiledEntry applied, XiHeader header, Content payload, Parties parties) {
        this.compiled =
                new CompiledEntry(applied.entry, applied.namespaces, SHOWN_VALUES + 1, (operand, problem) -> {});
        this.evaluation = new Evaluation(compiled, header, payload, parties);
    }

    List<Step> steps() {
        List<Step> steps = new ArrayList<>();
        try (evaluation) {
            for (Rule rule : compiled.entry.rules()) {
                steps.add(headed("rule " + (steps.size() + 1) + ": " + rule.describe(), rule.when()));
            }
            for (Target target : compiled.entry.targets()) {
                if (!target.when().equals(Condition.always())) {
                    steps.add(headed("target " + target.describe(), target.when()));
                }
            }
        }
        return List.copyOf(steps);
    }

    private Step headed(String text, Condition when) {
        Step step = step(when);
        return new Step(text, step.outcome(), null, when instanceof Condition.All ? step.parts() : List.of(step));
    }

    private Step step(Condition condition) {
        List<Step> parts = condition.parts().stream().map(this::step).toList();
        List<String> found = condition instanceof Condition.Comparison comparison ? found(comparison) : null;
        Outcome outcome = switch (evaluation.truth(condition)) {
            case TRUE -> Outcome.HOLDS;
            case FALSE -> Outcome.FAILS;
            case TODO, NEEDS_STREAM, NEEDS_TREE -> Outcome.OPEN;
        };
        String text = condition instanceof Condition.All
                ? "all of"
                : condition instanceof Condition.Any
                        ? "any of"
                        : condition.toString().replaceAll("\\p{Cc}", " ");
        return new Step(text, outcome, found, parts);
    }

    private @Nullable List<String> found(Condition.Comparison comparison) {
        Query.Question question = compiled.question(comparison);
        boolean streamed = question != null && question.path().isStreamed();
        List<String> values;
        if (question != null && (streamed ? streamBroken : treeBroken)) {
            values = evaluation.valuesSoFar(question);
        } else {
            try {
                return shown(evaluation.values(comparison));
            } catch (RoutingException unreadable) {
                // The trace goes on. If the outcome depends on this failure, the determination reports it.
                streamBroken |= streamed;
                treeBroken |= !streamed;
                values = evaluation.valuesSoFar(Objects.requireNonNull(question));
            }
        }
        return values.isEmpty() ? null : shown(values);
    }

    private static List<String> shown(List<String> values) {
        return IntStream.range(0, Math.min(values.size(), SHOWN_VALUES + 1))
                .mapToObj(i -> i < SHOWN_VALUES ? Printable.shown(values.get(i)) : "...")
                .toList();
    }
}
