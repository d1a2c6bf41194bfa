// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.routing;

import io.xiheader.header.HeaderField;
import io.xiheader.internal.importer.directory.Pi;
import io.xiheader.match.Match;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The interface determinations that are objects of their own, found by the routing entries that they bear on. */
final class ClassicInterfaces {
    private record Keyed(Pi.Interfaces determination, Match key) {}

    private final List<Keyed> all;

    /** By each field of the key, since thousands can share any one; under the empty text, wildcards too. */
    private final Map<HeaderField, Map<String, List<Keyed>>> byField = new EnumMap<>(HeaderField.class);

    private final Set<Pi.Interfaces> used = new HashSet<>();

    ClassicInterfaces(List<Pi.Interfaces> determinations) {
        all = determinations.stream()
                .distinct()
                .map(each -> new Keyed(each, DirectoryKeys.match(each.key())))
                .toList();
        for (HeaderField field : DirectoryKeys.SENDER_SIDE) {
            byField.put(
                    field, all.stream().collect(Collectors.groupingBy(each -> DirectoryKeys.exact(each.key(), field))));
        }
    }

    /** Those that can apply to a message of this match. */
    List<Pi.Interfaces> under(Match match) {
        List<Keyed> named = all;
        List<Keyed> open = List.of();
        for (var index : byField.entrySet()) {
            String value = DirectoryKeys.exact(match, index.getKey());
            List<Keyed> same = index.getValue().getOrDefault(value, List.of());
            List<Keyed> any = index.getValue().getOrDefault("", List.of());
            if (!value.isEmpty() && same.size() + any.size() < named.size() + open.size()) {
                named = same;
                open = any;
            }
        }
        return Stream.concat(named.stream(), open.stream())
                .filter(each -> DirectoryKeys.SENDER_SIDE.stream()
                        .allMatch(field -> each.key().pattern(field).overlaps(match.pattern(field))))
                .map(Keyed::determination)
                .toList();
    }

    /** Those that apply under none of these matches. */
    List<Pi.Interfaces> outside(Collection<Match> matches) {
        Set<Pi.Interfaces> covered = new HashSet<>();
        matches.forEach(match -> covered.addAll(under(match)));
        return all.stream()
                .map(Keyed::determination)
                .filter(each -> !covered.contains(each))
                .toList();
    }

    void use(Pi.Interfaces determination) {
        used.add(determination);
    }

    /** The keys of those that gave no target. */
    List<Match> unused() {
        return all.stream()
                .filter(each -> !used.contains(each.determination()))
                .map(Keyed::key)
                .toList();
    }
}
