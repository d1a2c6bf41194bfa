// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing.xpath;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A place in the tree that all streamed paths of a query form: paths that start alike are followed once. */
final class Branch {
    /** The step that leads here, without its predicate. */
    final Step step;

    final List<Selection> selections = new ArrayList<>(0);
    final List<Selection> texts = new ArrayList<>(0);
    final List<Map.Entry<Step, Selection>> attributes = new ArrayList<>(0);
    final Branches children = new Branches();
    final Branches descendants = new Branches();

    /** The paths inside all predicates of this step. They start at the element, and have findings of their own. */
    @Nullable
    Branch operands;
    /** The predicates that the start tag decides. */
    final List<Guard> immediate = new ArrayList<>(0);
    /** The predicates that are known at the end tag. */
    final List<Guard> waiting = new ArrayList<>(0);

    private final Map<Step.Filter, Guard> guards = new HashMap<>();
    private final Map<List<Step>, Selection> byPath = new HashMap<>();
    private boolean goesOn;

    /** A predicate, and where the paths go on that have it. */
    record Guard(Predicate<Findings> test, Branch then) {}

    Branch() {
        this(Step.ANY_DESCENDANT);
    }

    private Branch(Step step) {
        this.step = step;
    }

    void add(List<Step> path, Selection selection, Supplier<Integer> nextNumber) {
        Branch branch = this;
        for (Step next : path) {
            branch.goesOn = true;
            if (next.kind() != Step.Kind.ELEMENT) {
                branch.addLeaf(next, selection);
                if (next.deep()) {
                    branch.descendants.get(Step.ANY_DESCENDANT).addLeaf(next, selection);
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

    private void addLeaf(Step leaf, Selection selection) {
        if (leaf.kind() == Step.Kind.TEXT) {
            texts.add(selection);
        } else {
            attributes.add(Map.entry(leaf, selection));
        }
    }

    private Guard guard(Step.Filter filter, Supplier<Integer> nextNumber) {
        return guards.computeIfAbsent(filter, absent -> {
            if (operands == null) {
                operands = new Branch();
            }
            Guard guard = new Guard(operands.compile(filter, nextNumber), new Branch());
            (filter.waits() ? waiting : immediate).add(guard);
            return guard;
        });
    }

    private Predicate<Findings> compile(Step.Filter filter, Supplier<Integer> nextNumber) {
        if (filter instanceof Step.Not not) {
            return compile(not.filter(), nextNumber).negate();
        }
        if (filter instanceof Step.Junction junction) {
            return junction.filters().stream()
                    .map(part -> compile(part, nextNumber))
                    .reduce((one, other) -> junction.all() ? one.and(other) : one.or(other))
                    .orElseThrow();
        }
        Step.Some some = (Step.Some) filter;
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
        private final Map<Step, Branch> byStep = new HashMap<>();
        private final Map<String, List<Branch>> byName = new HashMap<>();
        final List<Branch> anyName = new ArrayList<>(0);

        boolean isEmpty() {
            return byStep.isEmpty();
        }

        @Nullable
        List<Branch> named(String name) {
            return byName.get(name);
        }

        private Branch get(Step step) {
            return byStep.computeIfAbsent(step, absent -> {
                Branch branch = new Branch(step);
                String name = step.name();
                (name == null ? anyName : byName.computeIfAbsent(name, none -> new ArrayList<>())).add(branch);
                return branch;
            });
        }
    }
}
