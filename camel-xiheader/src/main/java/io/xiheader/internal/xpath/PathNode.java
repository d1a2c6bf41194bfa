// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.xpath;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A node in the prefix tree of a query's streamed paths, so that paths that start alike are followed once. */
final class PathNode {
    /** The step that leads here, without its predicate. */
    final LocationStep step;

    final List<Selection> selections = new ArrayList<>(0);
    final List<Selection> texts = new ArrayList<>(0);
    final List<Map.Entry<LocationStep, Selection>> attributes = new ArrayList<>(0);
    final Branches children = new Branches();
    final Branches descendants = new Branches();

    /** The paths inside all predicates of this step. They start at the element, and have findings of their own. */
    @Nullable
    PathNode operands;
    /** The predicates that the start tag decides. */
    final List<Guard> immediate = new ArrayList<>(0);
    /** The predicates that are known at the end tag. */
    final List<Guard> waiting = new ArrayList<>(0);

    private final Map<LocationStep.Filter, Guard> guards = new HashMap<>();
    private final Map<List<LocationStep>, Selection> byPath = new HashMap<>();
    private boolean goesOn;

    /** A predicate, and where the paths go on that have it. */
    record Guard(Predicate<Findings> test, PathNode then) {}

    PathNode() {
        this(LocationStep.ANY_DESCENDANT);
    }

    private PathNode(LocationStep step) {
        this.step = step;
    }

    void add(List<LocationStep> path, Selection selection, Supplier<Integer> nextNumber) {
        PathNode branch = this;
        for (LocationStep next : path) {
            branch.goesOn = true;
            if (next.kind() != LocationStep.Kind.ELEMENT) {
                branch.addLeaf(next, selection);
                if (next.deep()) {
                    branch.descendants.get(LocationStep.ANY_DESCENDANT).addLeaf(next, selection);
                }
                return;
            }
            branch = (next.deep() ? branch.descendants : branch.children).get(next.withFilter(null));
            if (next.filter() != null) {
                branch = branch.guard(next.filter(), nextNumber).then();
            }
        }
        branch.selections.add(selection);
    }

    /** Whether all that is asked here is that the element exists. */
    boolean isMerePresence() {
        boolean mere = !goesOn;
        for (int i = 0; mere && i < selections.size(); i++) {
            mere = !selections.get(i).needsText();
        }
        return mere;
    }

    private void addLeaf(LocationStep leaf, Selection selection) {
        if (leaf.kind() == LocationStep.Kind.TEXT) {
            texts.add(selection);
        } else {
            attributes.add(Map.entry(leaf, selection));
        }
    }

    private Guard guard(LocationStep.Filter filter, Supplier<Integer> nextNumber) {
        return guards.computeIfAbsent(filter, absent -> {
            if (operands == null) {
                operands = new PathNode();
            }
            Guard guard = new Guard(operands.compile(filter, nextNumber), new PathNode());
            (filter.waits() ? waiting : immediate).add(guard);
            return guard;
        });
    }

    private Predicate<Findings> compile(LocationStep.Filter filter, Supplier<Integer> nextNumber) {
        if (filter instanceof LocationStep.Not not) {
            return compile(not.filter(), nextNumber).negate();
        }
        if (filter instanceof LocationStep.Junction junction) {
            return junction.filters().stream()
                    .map(part -> compile(part, nextNumber))
                    .reduce((one, other) -> junction.all() ? one.and(other) : one.or(other))
                    .orElseThrow();
        }
        LocationStep.Some some = (LocationStep.Some) filter;
        Selection operand = byPath.computeIfAbsent(some.path(), path -> {
            Selection selection = new Selection(false);
            add(path, selection, nextNumber);
            return selection;
        });
        int number = operand.add(some.check(), nextNumber);
        return findings -> findings.passed(number);
    }

    /** The branches that go on from one place, by the name of the element that they ask for. */
    static final class Branches {
        private final Map<LocationStep, PathNode> byStep = new HashMap<>();
        private final Map<String, List<PathNode>> byName = new HashMap<>();
        final List<PathNode> anyName = new ArrayList<>(0);

        boolean isEmpty() {
            return byStep.isEmpty();
        }

        @Nullable
        List<PathNode> named(String name) {
            return byName.get(name);
        }

        private PathNode get(LocationStep step) {
            return byStep.computeIfAbsent(step, absent -> {
                PathNode branch = new PathNode(step);
                String name = step.name();
                (name == null ? anyName : byName.computeIfAbsent(name, none -> new ArrayList<>())).add(branch);
                return branch;
            });
        }
    }
}
