// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.routing;

import static io.xiheader.header.HeaderField.INTERFACE;
import static io.xiheader.header.HeaderField.INTERFACE_NAMESPACE;
import static io.xiheader.header.HeaderField.RECEIVER_PARTY;
import static io.xiheader.header.HeaderField.RECEIVER_SERVICE;
import static io.xiheader.header.HeaderField.SENDER_PARTY;
import static io.xiheader.header.HeaderField.SENDER_SERVICE;

import io.xiheader.header.Address;
import io.xiheader.header.HeaderField;
import io.xiheader.header.Party;
import io.xiheader.internal.importer.directory.ImportException;
import io.xiheader.internal.importer.directory.Pi;
import io.xiheader.internal.match.MatchIndex;
import io.xiheader.match.Conflict;
import io.xiheader.match.Match;
import io.xiheader.match.Matching;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** PI's keys as matches. */
final class DirectoryKeys {
    static final List<HeaderField> SENDER_SIDE = List.of(SENDER_PARTY, SENDER_SERVICE, INTERFACE, INTERFACE_NAMESPACE);

    private static final int MAX_OVERLAPS = 20_000;

    private record Bare(@Override String name, @Override Match match) implements Matching {}

    private DirectoryKeys() {}

    /** An empty party means "no party". An empty virtual receiver means that the receiver in the message does not matter. */
    static Match match(Pi.Key key) {
        try {
            Match match = Match.of(SENDER_PARTY, key.party())
                    .and(SENDER_SERVICE, key.service())
                    .and(INTERFACE, key.name())
                    .and(INTERFACE_NAMESPACE, key.namespace());
            return key.toParty().isBlank() && key.toService().isBlank()
                    ? match
                    : match.and(RECEIVER_PARTY, key.toParty())
                            .and(RECEIVER_SERVICE, key.toService().isBlank() ? "*" : key.toService());
        } catch (IllegalArgumentException e) {
            throw new ImportException(
                    "the key of " + key.name() + " from " + key.service() + " cannot be used: " + e.getMessage(), e);
        }
    }

    /** The matches that must be added so that each message has one most specific, each with the two that it settles. */
    static List<Conflict> overlaps(Collection<Match> distinct) {
        List<Bare> all = new ArrayList<>(
                distinct.stream().map(match -> new Bare("", match)).toList());
        Map<Match, Conflict> added = new LinkedHashMap<>();
        while (all.size() > 1) {
            List<Conflict> conflicts = new MatchIndex<>(all).conflicts(true, MAX_OVERLAPS);
            if (conflicts.isEmpty()) {
                break;
            }
            for (Conflict conflict : conflicts) {
                if (added.putIfAbsent(conflict.overlap(), conflict) == null) {
                    all.add(new Bare("", conflict.overlap()));
                }
            }
            if (added.size() >= MAX_OVERLAPS) {
                throw new ImportException("wildcard keys overlap in " + MAX_OVERLAPS + " ways or more, such as "
                        + describe(conflicts.get(0)) + "; import them apart");
            }
        }
        return List.copyOf(added.values());
    }

    static String describe(Conflict conflict) {
        return conflict.first().match() + " and " + conflict.second().match();
    }

    /** The value that the match asks of a field; empty if it takes several. */
    static String exact(Match match, HeaderField field) {
        return match.pattern(field).exact() ? match.pattern(field).toString() : "";
    }

    static boolean accepts(Match match, Address receiver) {
        return match.pattern(RECEIVER_PARTY).matches(receiver.party().name())
                && match.pattern(RECEIVER_SERVICE).matches(receiver.service());
    }

    /** The one receiver that the key names, if it has no wildcard there. */
    static Optional<Address> receiver(Match match) {
        return match.pattern(RECEIVER_PARTY).exact()
                        && match.pattern(RECEIVER_SERVICE).exact()
                ? Optional.of(new Address(Party.named(exact(match, RECEIVER_PARTY)), exact(match, RECEIVER_SERVICE)))
                : Optional.empty();
    }

    /** Names for the entries: the interface, and as much more of the key as tells those with one interface apart. */
    static Map<Match, String> names(Collection<Match> matches) {
        Function<Match, String> name = match -> match.pattern(INTERFACE).toString();
        Function<Match, String> from =
                match -> name.apply(match) + " from " + address(match, SENDER_PARTY, SENDER_SERVICE);
        Function<Match, String> to = match -> from.apply(match)
                + (match.only(SENDER_SIDE).equals(match)
                        ? ""
                        : " to " + address(match, RECEIVER_PARTY, RECEIVER_SERVICE));
        Function<Match, String> in = match -> to.apply(match) + " in " + match.pattern(INTERFACE_NAMESPACE);
        Map<Match, String> names = new HashMap<>();
        Set<String> taken = new HashSet<>(Set.of("", "*"));
        for (Function<Match, String> naming : List.of(name, from, to, in, Match::toString)) {
            matches.stream()
                    .filter(match -> !names.containsKey(match))
                    .collect(Collectors.groupingBy(naming.andThen(String::strip)))
                    .forEach((text, alike) -> {
                        if (alike.size() == 1 && taken.add(text)) {
                            names.put(alike.get(0), text);
                        }
                    });
        }
        return names;
    }

    static Comparator<Match> order() {
        return Stream.of(INTERFACE, INTERFACE_NAMESPACE, SENDER_SERVICE, SENDER_PARTY, RECEIVER_SERVICE, RECEIVER_PARTY)
                .map(field -> Comparator.comparing(
                        (Match match) -> match.pattern(field).toString(),
                        String.CASE_INSENSITIVE_ORDER.thenComparing(Comparator.naturalOrder())))
                .reduce(Comparator::thenComparing)
                .orElseThrow();
    }

    private static String address(Match match, HeaderField party, HeaderField service) {
        String name = match.pattern(party).toString();
        return (name.isEmpty() ? "" : name + "/") + match.pattern(service);
    }
}
