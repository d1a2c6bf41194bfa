// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.match;

import io.xiheader.internal.match.MatchIndex.Listed;
import io.xiheader.internal.match.MatchIndex.Node;
import io.xiheader.match.Conflict;
import io.xiheader.match.Match;
import io.xiheader.match.Matching;
import io.xiheader.match.ValuePattern;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Walks an index against itself, entering only pairs of branches whose patterns share a value. Those can be as many as
 * the square of the rules, so the walk counts its steps and gives up after some seconds' worth.
 */
final class ConflictSearch<T extends Matching> {
    /** One step is the comparison of two patterns. */
    private static final long MAX_STEPS = 60_000_000;

    /** The rules are refused anyway, so further conflicts are worth less time. */
    private static final long MAX_STEPS_WITH_CONFLICT = 10_000_000;

    private static final int STEPS_OF_JOIN = 8;
    private static final int STEPS_OF_MATCH = 30;

    private final int limit;
    private final int perRule;
    private final int[] reportsByPosition;
    private final Set<Match> settling = new HashSet<>();
    private final SortedMap<Long, Conflict> found = new TreeMap<>();
    private final Map<Node<T>, Function<ValuePattern, List<Map.Entry<ValuePattern, Node<T>>>>> finders =
            new HashMap<>();
    private long steps;

    ConflictSearch(int rules, int limit, int perRule) {
        this.limit = limit;
        this.perRule = perRule;
        this.reportsByPosition = new int[rules];
    }

    List<Conflict> run(Node<T> root, boolean thirdRuleSettles) {
        if (thirdRuleSettles) {
            collect(root);
        }
        join(root, root);
        if (found.isEmpty() && steps > MAX_STEPS) {
            throw new IllegalArgumentException(
                    "overlap in too many ways to be checked for conflicts; use fewer values with *");
        }
        return List.copyOf(found.values());
    }

    private boolean isOver() {
        return found.size() >= limit || steps > (found.isEmpty() ? MAX_STEPS : MAX_STEPS_WITH_CONFLICT);
    }

    private void collect(Node<T> node) {
        if (!node.isLeaf()) {
            node.children().entries().forEach(child -> collect(child.getValue()));
        } else if (!node.rules().isEmpty()) {
            settling.add(node.rules().get(0).rule().match());
        }
    }

    private void join(Node<T> one, Node<T> other) {
        steps += STEPS_OF_JOIN;
        if (one.isLeaf()) {
            compare(one, other);
            return;
        }
        boolean smaller = one.children().size() <= other.children().size();
        var finder = finder(smaller ? other : one);
        Set<Node<T>> done = one == other ? new HashSet<>() : Set.of();
        for (var child : (smaller ? one : other).children().entries()) {
            for (var partner : finder.apply(child.getKey())) {
                if (isOver()) {
                    return;
                }
                if (!done.contains(partner.getValue())) {
                    join(child.getValue(), partner.getValue());
                }
            }
            if (isOver()) {
                return;
            }
            if (one == other) {
                done.add(child.getValue());
            }
        }
    }

    private Function<ValuePattern, List<Map.Entry<ValuePattern, Node<T>>>> finder(Node<T> node) {
        return node.children().size() <= PatternMap.FEW
                ? newFinder(node)
                : finders.computeIfAbsent(node, this::newFinder);
    }

    private Function<ValuePattern, List<Map.Entry<ValuePattern, Node<T>>>> newFinder(Node<T> node) {
        return node.children().overlapFinder(compared -> steps += compared);
    }

    private void compare(Node<T> one, Node<T> other) {
        List<Listed<T>> rules = one.rules();
        if (one == other) {
            for (int i = 1; i < rules.size() && isOpen(rules.get(0)) && !isOver(); i++) {
                add(rules.get(0), rules.get(i), rules.get(i).rule().match());
            }
            return;
        }
        Listed<T> mine = rules.get(0);
        Listed<T> theirs = other.rules().get(0);
        if (!isOpen(mine) || !isOpen(theirs)) {
            return;
        }
        steps += STEPS_OF_MATCH;
        Match a = mine.rule().match();
        Match b = theirs.rule().match();
        if (a.isMoreSpecificThan(b) || b.isMoreSpecificThan(a)) {
            return;
        }
        for (Match overlap : a.intersection(b)) {
            steps += 2 * STEPS_OF_MATCH;
            if (!settling.contains(overlap)) {
                add(mine, theirs, overlap);
                return;
            }
        }
    }

    private boolean isOpen(Listed<T> rule) {
        return reportsByPosition[rule.position()] < perRule;
    }

    private void add(Listed<T> one, Listed<T> other, Match overlap) {
        Listed<T> first = one.position() < other.position() ? one : other;
        Listed<T> second = one.position() < other.position() ? other : one;
        reportsByPosition[one.position()]++;
        reportsByPosition[other.position()]++;
        found.put(
                (long) second.position() << Integer.SIZE | first.position(),
                new Conflict(first.rule(), second.rule(), overlap));
    }
}
