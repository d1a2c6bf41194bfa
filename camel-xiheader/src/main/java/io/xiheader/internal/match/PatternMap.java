// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.match;

import io.xiheader.match.ValuePattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Values by pattern. Finding those whose pattern matches a text costs about the text's length, however many there are.
 * Filled by one thread, and only read afterwards.
 */
final class PatternMap<V> {
    /** Up to this many patterns, comparing each is quicker than sorting them. */
    static final int FEW = 8;

    // Most maps of a large index hold one pattern, and do without table and tries.
    private ValuePattern firstPattern = ValuePattern.ANY;
    private @Nullable String firstText; // if that pattern is exact
    private @Nullable V first;

    private @Nullable List<Map.Entry<ValuePattern, V>> entries;
    private @Nullable Map<String, V> exact;
    private @Nullable Trie<Trie<V>> wildcards; // by prefix, then by suffix from its end

    V computeIfAbsent(ValuePattern pattern, Supplier<V> create) {
        V only = first;
        if (only == null) {
            firstPattern = pattern;
            firstText = pattern.exact() ? shared(pattern) : null;
            first = create.get();
            return first;
        }
        if (pattern.equals(firstPattern)) {
            return only;
        }
        if (entries == null) {
            entries = new ArrayList<>(2);
            index(firstPattern, () -> only, entries);
        }
        return index(pattern, create, Objects.requireNonNull(entries));
    }

    private V index(ValuePattern pattern, Supplier<V> create, List<Map.Entry<ValuePattern, V>> all) {
        Supplier<V> add = () -> {
            V value = create.get();
            all.add(Map.entry(pattern, value));
            return value;
        };
        if (pattern.exact()) {
            if (exact == null) {
                exact = new HashMap<>(2);
            }
            return exact.computeIfAbsent(shared(pattern), text -> add.get());
        }
        if (wildcards == null) {
            wildcards = new Trie<>();
        }
        return wildcards.computeIfAbsent(pattern.prefix(), Trie::new).computeIfAbsent(reversed(pattern.suffix()), add);
    }

    // Many rules name the same interfaces: one copy of each name stays in the processor's cache.
    private static String shared(ValuePattern pattern) {
        return pattern.prefix().intern();
    }

    List<Map.Entry<ValuePattern, V>> entries() {
        return entries != null ? entries : first == null ? List.of() : List.of(Map.entry(firstPattern, first));
    }

    int size() {
        return entries != null ? entries.size() : first == null ? 0 : 1;
    }

    void forEachMatching(String text, Consumer<V> action) {
        if (entries == null) {
            if (first != null && (firstText == null ? firstPattern.matches(text) : firstText.equals(text))) {
                action.accept(first);
            }
            return;
        }
        V same = exact == null ? null : exact.get(text);
        if (same != null) {
            action.accept(same);
        }
        Trie<Trie<V>> head = wildcards;
        for (int start = 0; head != null; start++) {
            Trie<V> tail = head.value;
            for (int end = text.length(); tail != null; end--) {
                if (tail.value != null) {
                    action.accept(tail.value);
                }
                tail = end > start ? tail.child(text.charAt(end - 1)) : null;
            }
            head = start < text.length() ? head.child(text.charAt(start)) : null;
        }
    }

    /**
     * A function from a pattern to the entries that share a value with it.
     *
     * @param compared is told how many patterns each call has compared
     */
    Function<ValuePattern, List<Map.Entry<ValuePattern, V>>> overlapFinder(IntConsumer compared) {
        if (size() <= FEW) {
            return pattern -> overlapping(List.of(entries()), pattern, compared);
        }
        Sorted<V> byPrefix = new Sorted<>(entries(), ValuePattern::prefix);
        Sorted<V> bySuffix = new Sorted<>(entries(), pattern -> reversed(pattern.suffix()));
        return pattern -> {
            var heads = byPrefix.compatibleWith(pattern);
            var tails = bySuffix.compatibleWith(pattern);
            return overlapping(total(heads) <= total(tails) ? heads : tails, pattern, compared);
        };
    }

    private List<Map.Entry<ValuePattern, V>> overlapping(
            List<List<Map.Entry<ValuePattern, V>>> candidates, ValuePattern pattern, IntConsumer compared) {
        compared.accept(total(candidates));
        List<Map.Entry<ValuePattern, V>> found = new ArrayList<>();
        for (var run : candidates) {
            for (var entry : run) {
                if (entry.getKey().overlaps(pattern)) {
                    found.add(entry);
                }
            }
        }
        return found;
    }

    private static int total(List<? extends List<?>> runs) {
        int total = 0;
        for (List<?> run : runs) {
            total += run.size();
        }
        return total;
    }

    // By char, as the trie is walked: StringBuilder.reverse would keep surrogate pairs in their order.
    private static String reversed(String text) {
        char[] chars = new char[text.length()];
        for (int i = 0; i < chars.length; i++) {
            chars[i] = text.charAt(chars.length - 1 - i);
        }
        return new String(chars);
    }

    /** The entries in the order of one end of their patterns. */
    private static final class Sorted<V> {
        private final Function<ValuePattern, String> end;
        private final List<String> keys = new ArrayList<>();
        private final List<Map.Entry<ValuePattern, V>> sorted = new ArrayList<>();
        private final Trie<List<Map.Entry<ValuePattern, V>>> wildcards = new Trie<>();

        Sorted(List<Map.Entry<ValuePattern, V>> entries, Function<ValuePattern, String> end) {
            this.end = end;
            entries.stream()
                    .map(entry -> Map.entry(end.apply(entry.getKey()), entry))
                    .sorted(Map.Entry.comparingByKey())
                    .forEach(keyed -> {
                        keys.add(keyed.getKey());
                        sorted.add(keyed.getValue());
                        if (!keyed.getValue().getKey().exact()) {
                            wildcards
                                    .computeIfAbsent(keyed.getKey(), ArrayList::new)
                                    .add(keyed.getValue());
                        }
                    });
        }

        /** The entries whose end continues the pattern's, and the wildcards whose end the pattern's continues. */
        List<List<Map.Entry<ValuePattern, V>>> compatibleWith(ValuePattern pattern) {
            String key = end.apply(pattern);
            List<List<Map.Entry<ValuePattern, V>>> runs = new ArrayList<>();
            int from = first(0, other -> other.compareTo(key) >= 0);
            runs.add(sorted.subList(
                    from, first(from, other -> pattern.exact() ? !other.equals(key) : !other.startsWith(key))));
            var node = wildcards;
            for (int i = 0; node != null && i < key.length(); i++) {
                if (node.value != null) {
                    runs.add(node.value);
                }
                node = node.child(key.charAt(i));
            }
            return runs;
        }

        private int first(int from, Predicate<String> reached) {
            int low = from;
            int high = keys.size();
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (reached.test(keys.get(middle))) {
                    high = middle;
                } else {
                    low = middle + 1;
                }
            }
            return low;
        }
    }

    private static final class Trie<V> {
        // Most nodes have one child, and a step to it should touch no other object.
        private char firstLabel;
        private @Nullable Trie<V> first;
        private String labels = "";
        private List<Trie<V>> others = List.of();
        private @Nullable V value;

        @Nullable
        Trie<V> child(char label) {
            if (label == firstLabel || first == null) {
                return first;
            }
            int index = labels.indexOf(label);
            return index < 0 ? null : others.get(index);
        }

        V computeIfAbsent(String key, Supplier<V> create) {
            Trie<V> node = this;
            for (int i = 0; i < key.length(); i++) {
                Trie<V> next = node.child(key.charAt(i));
                node = next == null ? node.add(key.charAt(i)) : next;
            }
            if (node.value == null) {
                node.value = create.get();
            }
            return node.value;
        }

        private Trie<V> add(char label) {
            Trie<V> child = new Trie<>();
            if (first == null) {
                firstLabel = label;
                first = child;
            } else {
                others = others.isEmpty() ? new ArrayList<>() : others;
                others.add(child);
                labels += label;
            }
            return child;
        }
    }
}
