// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.match;

import io.xiheader.header.HeaderField;
import io.xiheader.match.Conflict;
import io.xiheader.match.Match;
import io.xiheader.match.Matching;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rules that match a message, at a cost that does not grow with the number of rules. It is a tree with one
 * level for each field that some rule tests. Immutable.
 */
public final class MatchIndex<T extends Matching> {
    /** One rule that is too wide is one mistake, however many others it crosses. */
    public static final int REPORTS_PER_RULE = 3;

    private final HeaderField[] levels;
    private final Node<T> root;
    private final int size;

    public MatchIndex(List<T> rules) {
        this(rules, HeaderField.ALL);
    }

    /** An index that looks at these fields alone. */
    public MatchIndex(List<T> rules, Collection<HeaderField> fields) {
        // Partial wildcards make a search branch, so the fields that have fewest come first.
        Map<HeaderField, Integer> partial = new EnumMap<>(HeaderField.class);
        for (T rule : rules) {
            for (HeaderField field : rule.match().fields()) {
                partial.merge(field, rule.match().pattern(field).exact() ? 0 : 1, Integer::sum);
            }
        }
        levels = partial.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .filter(fields::contains)
                .toArray(HeaderField[]::new);
        root = new Node<>(0, levels.length);
        size = rules.size();
        int position = 0;
        for (T rule : rules) {
            Node<T> node = root;
            for (HeaderField field : levels) {
                int level = node.level + 1;
                node = node.children()
                        .computeIfAbsent(rule.match().pattern(field), () -> new Node<>(level, levels.length));
            }
            node.add(rule, position++);
        }
    }

    /**
     * The most specific rule that matches.
     *
     * @param message gives a field's value, or null if it has none; it is asked only for fields that a rule tests
     */
    public Optional<T> best(Function<HeaderField, @Nullable String> message) {
        Node<T> best = search(message, null).best;
        return best == null ? Optional.empty() : best.first;
    }

    /** All rules that match, the most specific first. */
    public List<T> all(Function<HeaderField, @Nullable String> message) {
        List<Node<T>> leaves = new ArrayList<>();
        search(message, leaves);
        return leaves.stream()
                .sorted(Comparator.comparingInt(leaf -> -leaf.weight))
                .flatMap(leaf -> leaf.rules.stream().map(Listed::rule))
                .toList();
    }

    /**
     * The pairs of rules that some message matches with neither more specific, up to a limit.
     *
     * @param thirdRuleSettles whether a pair is in order if further rules match exactly what both do
     */
    public List<Conflict> conflicts(boolean thirdRuleSettles, int limit) {
        return conflicts(thirdRuleSettles, limit, Integer.MAX_VALUE);
    }

    /**
     * As {@link #conflicts(boolean, int)}, with no rule in more than {@code perRule} of them.
     *
     * @throws IllegalArgumentException if the rules overlap in so many ways that not even one conflict is found in time
     */
    public List<Conflict> conflicts(boolean thirdRuleSettles, int limit, int perRule) {
        return new ConflictSearch<T>(size, limit, perRule).run(root, thirdRuleSettles);
    }

    private Search<T> search(Function<HeaderField, @Nullable String> message, @Nullable List<Node<T>> leaves) {
        String[] values = new String[levels.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = Match.comparable(levels[i], message.apply(levels[i]));
        }
        Search<T> search = new Search<>(values, leaves);
        search.accept(root);
        return search;
    }

    /** A match for a strict subset of another's messages weighs more. */
    private static int weight(Match match) {
        return match.fields().stream()
                .map(match::pattern)
                .mapToInt(pattern -> pattern.prefix().length()
                        + (pattern.exact() ? 1 : pattern.suffix().length()))
                .sum();
    }

    record Listed<T>(T rule, int position) {}

    /** A branch has children, and a leaf has rules, all with the same match. */
    static final class Node<T extends Matching> {
        private final int level;
        private final @Nullable PatternMap<Node<T>> children;
        private List<Listed<T>> rules = List.of();
        private Optional<T> first = Optional.empty();
        private int weight;

        private Node(int level, int levels) {
            this.level = level;
            this.children = level < levels ? new PatternMap<>() : null;
        }

        boolean isLeaf() {
            return children == null;
        }

        PatternMap<Node<T>> children() {
            return Objects.requireNonNull(children);
        }

        List<Listed<T>> rules() {
            return rules;
        }

        private void add(T rule, int position) {
            if (rules.isEmpty()) {
                first = Optional.of(rule);
                weight = weight(rule.match());
                rules = new ArrayList<>(1);
            }
            rules.add(new Listed<>(rule, position));
        }
    }

    private static final class Search<T extends Matching> implements Consumer<Node<T>> {
        private final String[] values;
        private final @Nullable List<Node<T>> leaves;
        private @Nullable Node<T> best;

        Search(String[] values, @Nullable List<Node<T>> leaves) {
            this.values = values;
            this.leaves = leaves;
        }

        @Override
        public void accept(Node<T> node) {
            if (node.children != null) {
                node.children.forEachMatching(values[node.level], this);
                return;
            }
            if (best == null || node.weight > best.weight) {
                best = node;
            }
            if (leaves != null) {
                leaves.add(node);
            }
        }
    }
}
