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
    final Step step;
    final List<Selection> selections = new ArrayList<>(0);
    final List<Selection> texts = new ArrayList<>(0);
    final List<Map.Entry<Step, Selection>> attributes = new ArrayList<>(0);
    final Branches children = new Branches();
    final Branches descendants = new Branches();
    final @Nullable Guard guard;

    /** A step's predicate. Its operands are paths from the element, with findings of their own. */
    record Guard(Branch operands, Predicate<Findings> test, boolean waits) {}

    Branch() {
        this.step = Step.ANY_DESCENDANT;
        this.guard = null;
    }

    private Branch(Step step, Supplier<Integer> nextNumber) {
        this.step = step;
        Step.Filter filter = step.filter();
        if (filter == null) {
            this.guard = null;
        } else {
            Branch operands = new Branch();
            this.guard = new Guard(operands, operands.compile(filter, new HashMap<>(), nextNumber), filter.waits());
        }
    }

    void add(List<Step> path, Selection selection, Supplier<Integer> nextNumber) {
        Branch branch = this;
        for (Step next : path) {
            if (next.kind() != Step.Kind.ELEMENT) {
                branch.addLeaf(next, selection);
                if (next.deep()) {
                    branch.descendants.get(Step.ANY_DESCENDANT, nextNumber).addLeaf(next, selection);
                }
                return;
            }
            branch = (next.deep() ? branch.descendants : branch.children).get(next, nextNumber);
        }
        branch.selections.add(selection);
    }

    private void addLeaf(Step leaf, Selection selection) {
        if (leaf.kind() == Step.Kind.TEXT) {
            texts.add(selection);
        } else {
            attributes.add(Map.entry(leaf, selection));
        }
    }

    private Predicate<Findings> compile(
            Step.Filter filter, Map<List<Step>, Selection> known, Supplier<Integer> nextNumber) {
        if (filter instanceof Step.Not not) {
            return compile(not.filter(), known, nextNumber).negate();
        }
        if (filter instanceof Step.Junction junction) {
            return junction.filters().stream()
                    .map(part -> compile(part, known, nextNumber))
                    .reduce((one, other) -> junction.all() ? one.and(other) : one.or(other))
                    .orElseThrow();
        }
        Step.Some some = (Step.Some) filter;
        int number = known.computeIfAbsent(some.path(), path -> {
                    Selection selection = new Selection(false);
                    add(path, selection, nextNumber);
                    return selection;
                })
                .add(some.check(), nextNumber);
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

        private Branch get(Step step, Supplier<Integer> nextNumber) {
            return byStep.computeIfAbsent(step, absent -> {
                Branch branch = new Branch(step, nextNumber);
                String name = step.name();
                (name == null ? anyName : byName.computeIfAbsent(name, none -> new ArrayList<>())).add(branch);
                return branch;
            });
        }
    }
}
