// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.directory;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The classic sender or receiver agreements. Their keys may have wildcards, and the most specific one applies. */
public final class Agreements<T> {
    private record Agreement<T>(List<String> key, T content) {}

    /** By the interface's name, which is {@code *} for those that take any. */
    private final Map<String, Set<Agreement<T>>> byInterface = new HashMap<>();

    public void add(Pi.Key key, T content) {
        byInterface
                .computeIfAbsent(key.name().strip(), absent -> new LinkedHashSet<>())
                .add(new Agreement<>(fields(key), content));
    }

    /** Those that can apply to a message of this key. Several remain if they conflict, or if the key has a wildcard. */
    public List<T> under(Pi.Key key) {
        List<String> wanted = fields(key);
        Stream<String> names = key.name().strip().equals("*")
                ? byInterface.keySet().stream()
                : Stream.of(key.name().strip(), "*");
        List<Agreement<T>> overlapping = names.flatMap(name -> byInterface.getOrDefault(name, Set.of()).stream())
                .filter(each -> all(each.key, wanted, (one, other) -> covers(one, other) || covers(other, one)))
                .toList();
        List<List<String>> covering = overlapping.stream()
                .map(Agreement::key)
                .filter(own -> all(own, wanted, Agreements::covers))
                .toList();
        return overlapping.stream()
                .filter(each -> covering.stream()
                        .noneMatch(other -> !other.equals(each.key) && all(each.key, other, Agreements::covers)))
                .map(Agreement::content)
                .distinct()
                .sorted(Comparator.comparing(Object::toString))
                .toList();
    }

    public Stream<T> all() {
        return byInterface.values().stream().flatMap(Set::stream).map(Agreement::content);
    }

    private static boolean all(List<String> one, List<String> other, BiPredicate<String, String> test) {
        return IntStream.range(0, one.size()).allMatch(field -> test.test(one.get(field), other.get(field)));
    }

    private static boolean covers(String field, String other) {
        return field.equals("*") || field.equals(other);
    }

    private static List<String> fields(Pi.Key key) {
        return Stream.of(key.party(), key.service(), key.name(), key.namespace(), key.toParty(), key.toService())
                .map(String::strip)
                .toList();
    }
}
