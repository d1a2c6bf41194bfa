// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.arrival;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.model.ChoiceDefinition;
import org.apache.camel.model.CircuitBreakerDefinition;
import org.apache.camel.model.LoopDefinition;
import org.apache.camel.model.MulticastDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.SplitDefinition;
import org.apache.camel.model.TryDefinition;

/** Where in the routes' definitions an exchange stands: at which step, inside which blocks, and behind which calls. */
final class StepPath {
    /** Counts of messages stop here, since only none, one and several matter. */
    private static final int SEVERAL = 2;

    private static final int MAX_CALL_DEPTH = 20;

    private final RouteModel routes;

    /** The innermost first. */
    private final List<Level> levels = new ArrayList<>();

    /** A step, and the list of steps in {@code block} that it belongs to. */
    private record Level(ProcessorDefinition<?> block, List<ProcessorDefinition<?>> steps, int index) {}

    /** The ids are those of the present step, and of the calls that have led to its route. */
    StepPath(Exchange exchange, List<String> stepIds) {
        this.routes = new RouteModel(exchange);
        for (String id : stepIds) {
            routes.definitions().forEach(route -> find(route, id));
        }
    }

    /** Whether this is the {@code doFinally} of a block that stores or delivers. */
    boolean isInFinally() {
        return levels.stream()
                .anyMatch(level -> level.block instanceof TryDefinition block
                        && block.getFinallyClause() != null
                        && block.getFinallyClause().getOutputs().equals(level.steps)
                        && mostSends(block.getOutputsWithoutCatches(), 0) > 0);
    }

    boolean isInFallback() {
        return levels.stream()
                .anyMatch(level -> level.block instanceof CircuitBreakerDefinition block
                        && !block.getOutputs().equals(level.steps));
    }

    /** Whether a failure here may keep this exchange from storing or delivering more than one message. */
    boolean precedesSeveralSends() {
        int count = 0;
        for (Level level : levels) {
            if (level.block instanceof MulticastDefinition) {
                break; // the other branches go on
            }
            int from = level.equals(levels.get(0)) ? level.index : level.index + 1;
            count += mostSends(level.steps.subList(from, level.steps.size()), 0);
            if (level.block instanceof SplitDefinition) {
                break;
            }
        }
        return count >= SEVERAL;
    }

    boolean sendsSeveral(List<ProcessorDefinition<?>> steps) {
        return mostSends(steps, 0) >= SEVERAL;
    }

    private int mostSends(List<ProcessorDefinition<?>> steps, int depth) {
        int count = 0;
        for (int i = 0; i < steps.size() && count < SEVERAL && depth < MAX_CALL_DEPTH; i++) {
            ProcessorDefinition<?> step = steps.get(i);
            if (step.isTopLevelOnly()) {
                continue; // a handler, such as onException
            }
            int inside = branchesOf(step)
                    .mapToInt(branch -> mostSends(branch, depth))
                    .max()
                    .orElse(0);
            count += (routes.sends(step) ? 1 : 0)
                    + routes.called(step)
                            .mapToInt(route -> mostSends(route, depth + 1))
                            .sum()
                    + (step instanceof LoopDefinition || step instanceof SplitDefinition ? SEVERAL * inside : inside);
        }
        return count;
    }

    private boolean find(ProcessorDefinition<?> block, String id) {
        for (List<ProcessorDefinition<?>> steps : branchesOf(block).toList()) {
            for (int i = 0; i < steps.size(); i++) {
                if (id.equals(steps.get(i).getId()) || find(steps.get(i), id)) {
                    return levels.add(new Level(block, steps, i));
                }
            }
        }
        return false;
    }

    /** The lists of steps that a block holds. */
    private static Stream<List<ProcessorDefinition<?>>> branchesOf(ProcessorDefinition<?> block) {
        List<List<ProcessorDefinition<?>>> branches = new ArrayList<>();
        if (block instanceof ChoiceDefinition choice) {
            choice.getWhenClauses().forEach(when -> branches.add(when.getOutputs()));
            Stream.ofNullable(choice.getOtherwise()).forEach(other -> branches.add(other.getOutputs()));
        } else if (block instanceof TryDefinition attempt) {
            branches.add(attempt.getOutputsWithoutCatches());
            attempt.getCatchClauses().forEach(clause -> branches.add(clause.getOutputs()));
            Stream.ofNullable(attempt.getFinallyClause()).forEach(last -> branches.add(last.getOutputs()));
        } else {
            branches.add(block.getOutputs());
        }
        if (block instanceof CircuitBreakerDefinition breaker && breaker.getOnFallback() != null) {
            branches.add(breaker.getOnFallback().getOutputs());
        }
        return branches.stream();
    }
}
