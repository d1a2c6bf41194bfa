// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.routing;

import io.xiheader.internal.match.Like;
import io.xiheader.internal.xpath.Check;
import io.xiheader.internal.xpath.PayloadPath;
import io.xiheader.internal.xpath.Query;
import io.xiheader.match.Match;
import io.xiheader.routing.Condition;
import io.xiheader.routing.Lookup;
import io.xiheader.routing.Operand;
import io.xiheader.routing.RoutingEntry;
import io.xiheader.routing.Rule;
import io.xiheader.routing.Target;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A routing entry with its XPaths and patterns compiled. Immutable. */
final class CompiledEntry {
    /** The most values that a message has for one search key. */
    static final int MAX_SEARCH_VALUES = 100;

    final RoutingEntry entry;
    final Map<String, String> namespaces;
    final List<Condition> conditions;
    final String matchDigest;
    final Query query = new Query();
    /** The entry's interfaces by receiver. */
    final Map<String, List<Target>> interfaces;

    private final IdentityHashMap<Condition.Comparison, Query.Question> questions = new IdentityHashMap<>(2);
    private final Map<Operand, Query.Question> operands = new HashMap<>();
    private final Map<String, Like> likes = new HashMap<>();
    private volatile @Nullable String contentDigest;

    /**
     * Compiles an entry.
     *
     * @param shownValues how many of the values found are kept for each comparison
     * @param invalid is told of each operand whose XPath cannot be used
     */
    CompiledEntry(
            RoutingEntry entry, Map<String, String> shared, int shownValues, BiConsumer<Operand, String> invalid) {
        this.entry = entry;
        this.matchDigest = CopyReference.digest(Match.KEY_FIELDS.stream()
                .map(field -> entry.match().pattern(field).toString())
                .collect(Collectors.joining("\n")));
        this.conditions = entry.conditions();
        this.interfaces = entry.interfaces().stream().collect(Collectors.groupingBy(Target::receiver));
        if (entry.namespaces().isEmpty()) {
            namespaces = shared;
        } else {
            namespaces = new TreeMap<>(shared);
            namespaces.putAll(entry.namespaces());
        }
        Map<String, PayloadPath> paths = new HashMap<>();
        BiConsumer<Operand, BiConsumer<PayloadPath, Boolean>> ifXPath = (operand, ask) -> {
            if (operand instanceof Operand.XPath xpath) {
                try {
                    ask.accept(
                            paths.computeIfAbsent(xpath.expression(), text -> PayloadPath.compile(text, namespaces)),
                            !xpath.multiline());
                } catch (IllegalArgumentException e) {
                    invalid.accept(operand, String.valueOf(e.getMessage()));
                }
            }
        };
        conditions.stream().flatMap(Condition::flatten).forEach(condition -> {
            if (condition instanceof Condition.Comparison comparison) {
                Check check = check(comparison);
                ifXPath.accept(
                        comparison.operand(),
                        (path, first) -> questions.put(comparison, query.ask(path, first, check, shownValues)));
            }
        });
        for (Rule rule : entry.rules()) {
            if (rule.lookup() != null && rule.lookup().source() instanceof Lookup.FromContent content) {
                for (Operand operand : content.operands()) {
                    ifXPath.accept(
                            operand,
                            (path, first) -> operands.put(
                                    operand,
                                    query.ask(path, first, new Check.Exists(), ContentAddresses.MAX_VALUES + 1)));
                }
            }
        }
        // A trace shows no search values, and would show too many of a comparison that has the same path.
        for (Operand operand : shownValues == 0 ? entry.search().values() : List.<Operand>of()) {
            ifXPath.accept(
                    operand,
                    (path, first) -> operands.computeIfAbsent(
                            operand, absent -> query.ask(path, first, new Check.Exists(), MAX_SEARCH_VALUES)));
        }
    }

    /** The question behind a comparison; null if it does not read the payload. */
    Query.@Nullable Question question(Condition.Comparison comparison) {
        return questions.get(comparison);
    }

    Query.@Nullable Question question(Operand operand) {
        return operands.get(operand);
    }

    /** Whether receivers or search values are read from the payload, which a pass must then read to its end. */
    boolean readsValuesFromPayload() {
        return !operands.isEmpty();
    }

    Like like(String pattern) {
        return Objects.requireNonNull(likes.get(pattern));
    }

    /** Stored copies hold this digest, and so depend on the {@code toString} of the routing model. */
    String contentDigest() {
        String known = contentDigest;
        if (known == null) {
            known = CopyReference.digest(List.of(namespaces, entry.rules(), entry.interfaces(), entry.noReceiver())
                    .toString());
            contentDigest = known;
        }
        return known;
    }

    @Override
    public String toString() {
        return "routing entry '" + entry.name() + "'";
    }

    private Check check(Condition.Comparison comparison) {
        return switch (comparison.operator()) {
            case EQUALS, NOT_EQUALS -> new Check.OneOf(Set.copyOf(comparison.values()));
            case LIKE ->
                new Check.LikeAny(comparison.values().stream()
                        .map(pattern -> likes.computeIfAbsent(pattern, Like::new))
                        .toList());
            case EXISTS, MISSING -> new Check.Exists();
        };
    }
}
