// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.routing;

import io.xiheader.header.Address;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InterfaceName;
import io.xiheader.internal.importer.directory.Gap;
import io.xiheader.internal.importer.directory.Pi;
import io.xiheader.match.Conflict;
import io.xiheader.match.Match;
import io.xiheader.routing.Condition;
import io.xiheader.routing.Mappings;
import io.xiheader.routing.Operand;
import io.xiheader.routing.Target;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Translates the interface determinations that apply under one entry. Classic ones have keys of their own, with
 * wildcards: where such a key is narrower than the entry's, its targets get a condition on the header.
 */
final class InterfaceTranslator {
    private final EntryDraft entry;
    private final Map<Match, Set<Pi.Interfaces>> determinations = new TreeMap<>(DirectoryKeys.order());
    private final Set<String> operations = new HashSet<>();

    InterfaceTranslator(EntryDraft entry) {
        this.entry = entry;
        Pi.Configuration source = entry.source();
        for (Pi.Interfaces each : source.classic ? entry.whole().classic.under(entry.match()) : source.interfaces) {
            determinations
                    .computeIfAbsent(DirectoryKeys.match(each.key()), absent -> new LinkedHashSet<>())
                    .add(each);
            each.rules().forEach(rule -> operations.add(rule.operation()));
        }
        operations.removeAll(Set.of("", "*"));
    }

    Set<String> operations() {
        return operations;
    }

    /** The receivers that the determinations name without a wildcard. */
    List<Address> receivers() {
        return determinations.keySet().stream()
                .map(DirectoryKeys::receiver)
                .flatMap(Optional::stream)
                .filter(DirectoryTranslator::isUsable)
                .toList();
    }

    List<Target> translate(Collection<Address> reached) {
        if (!entry.source().classic) {
            receivers().stream()
                    .filter(listed -> !reached.contains(listed))
                    .forEach(listed -> entry.note(Gap.UNUSED, "the interfaces of " + listed));
        }
        return reached.stream().flatMap(receiver -> targets(receiver).stream()).toList();
    }

    private List<Target> targets(Address receiver) {
        Target bare = Target.of(receiver.toString());
        List<Match> keys = new ArrayList<>(determinations.keySet().stream()
                .filter(key -> DirectoryKeys.accepts(key, receiver))
                .toList());
        if (keys.isEmpty()) {
            entry.note(Gap.NO_INTERFACES, receiver.toString());
            return List.of();
        }
        Map<Match, Conflict> overlaps = DirectoryKeys.overlaps(keys).stream()
                .collect(Collectors.toMap(Conflict::overlap, conflict -> conflict, (a, b) -> a, LinkedHashMap::new));
        keys.addAll(overlaps.keySet());
        if (!keys.contains(Match.ANY)) {
            keys.add(Match.ANY); // where none applies, PI keeps the sender's interface
        }
        List<Target> targets = new ArrayList<>();
        for (Match key : keys) {
            applies(key, keys).ifPresent(when -> {
                Set<Pi.Interfaces> versions = determinations.getOrDefault(key, Set.of());
                Conflict overlap = overlaps.get(key);
                if (overlap != null || versions.size() > 1) {
                    String text = overlap == null
                            ? "the interface determination for " + receiver + " was exported in several versions"
                            : "the interface determinations " + DirectoryKeys.describe(overlap) + " both apply";
                    targets.add(bare.when(when).withTodo(entry.todo(Gap.CONFLICT, text)));
                } else if (versions.isEmpty()) {
                    targets.add(bare.when(when));
                } else {
                    entry.whole().classic.use(versions.iterator().next());
                    targets.addAll(targets(receiver, when, versions.iterator().next()));
                }
            });
        }
        return targets.equals(List.of(bare)) ? List.of() : targets;
    }

    /** When this key is the most specific that matches; empty if it never is. */
    private Optional<Condition> applies(Match key, List<Match> keys) {
        List<Condition> all = new ArrayList<>();
        narrower(key, entry.match())
                .forEach(field -> all.add(Operand.header(field).isEqualTo(DirectoryKeys.exact(key, field))));
        for (Match other : keys) {
            if (other.isMoreSpecificThan(key)) {
                Condition[] differs = narrower(other, key).stream()
                        .filter(field -> !entry.match().pattern(field).exact())
                        .map(field -> Operand.header(field).isNotEqualTo(DirectoryKeys.exact(other, field)))
                        .toArray(Condition[]::new);
                if (differs.length == 0) {
                    return Optional.empty();
                }
                all.add(Condition.any(differs));
            }
        }
        return Optional.of(ConditionTranslator.and(all));
    }

    private static List<HeaderField> narrower(Match key, Match than) {
        return DirectoryKeys.SENDER_SIDE.stream()
                .filter(field ->
                        key.pattern(field).exact() && !than.pattern(field).exact())
                .toList();
    }

    private List<Target> targets(Address receiver, Condition applies, Pi.Interfaces determination) {
        ConditionTranslator conditions = new ConditionTranslator(entry, determination.prefixes());
        List<Pi.InterfaceRule> rules = determination.rules();
        boolean inOrder = determination.quality().equals("EOIO")
                && rules.stream().mapToInt(rule -> rule.interfaces().size()).sum() > 1;
        List<Target> targets = new ArrayList<>();
        for (int number = 0; number < rules.size(); number++) {
            Pi.InterfaceRule rule = rules.get(number);
            boolean tied = operations.size() > 1 && operations.contains(rule.operation());
            Target base = Target.of(receiver.toString())
                    .when(ConditionTranslator.and(List.of(
                            applies,
                            tied ? entry.isOperation(rule.operation()) : Condition.always(),
                            conditions.translate(rule.when()))));
            if (rule.interfaces().isEmpty()) {
                targets.add(
                        base.withTodo(entry.todo(Gap.MISSING, "the export does not name an interface of " + receiver)));
            }
            Pi.Mapping mapping = rule.mapping();
            // A mapping that splits makes the messages of all its interfaces from one copy.
            boolean oneCopy =
                    mapping != null && entry.whole().partsWith(mapping).isPresent();
            for (InterfaceName name : rule.interfaces().stream()
                    .limit(oneCopy ? 1 : Long.MAX_VALUE)
                    .toList()) {
                Target named = name.equals(entry.sent())
                        ? base
                        : base.withInterface(
                                name.name(),
                                name.namespace().equals(entry.sent().namespace()) ? "" : name.namespace());
                targets.add(mapped(inOrder ? named.ordered() : named, receiver, name, determination, number));
            }
        }
        return rules.isEmpty() ? List.of(Target.of(receiver.toString()).when(applies)) : targets;
    }

    private Target mapped(
            Target target, Address receiver, InterfaceName name, Pi.Interfaces determination, int number) {
        Pi.InterfaceRule rule = determination.rules().get(number);
        Pi.Mapping mapping = rule.mapping();
        // In a folder that runs, the header mapping stands with the receiver.
        String headers = entry.whole().directory.outbound(entry.source(), receiver, name).stream()
                .map(Pi.Outbound::describeHeaderMapping)
                .filter(text -> !text.isEmpty() && entry.whole().parts().isEmpty())
                .findFirst()
                .orElse("");
        boolean rivals = hasMappedRival(determination.rules(), number, name, receiver);
        if (mapping == null && headers.isEmpty()) {
            // Beside a rule with a mapping, only an explicit "none" gives this rule a copy of its own.
            return rivals ? target.withMapping(Mappings.NONE) : target;
        }
        Optional<RunnableParts> runnable =
                mapping == null ? Optional.empty() : entry.whole().partsWith(mapping);
        if (mapping != null && runnable.isPresent()) {
            return runnable.get()
                    .withMapping(entry, target, receiver, mapping, List.of(entry.name(), receiver, number));
        }
        String described = mapping == null || mapping.name().isEmpty()
                ? "to " + receiver
                : mapping.name().name();
        if (mapping != null && mapping.splits()) {
            return target.withTodo(entry.todo(Gap.SPLIT, "the mapping " + described + " splits the message"));
        }
        boolean shared = mapping != null && !mapping.name().isEmpty() && !mapping.hasParameters() && headers.isEmpty();
        Object identity = shared
                ? Objects.requireNonNull(mapping).name()
                : List.of(entry.name(), receiver, determination.key(), number);
        String key = mapping == null || mapping.name().isEmpty() ? receiver + "." + name.name() : described;
        Function<String, String> placeholder = kind -> entry.whole()
                .placeholders
                .of(
                        kind,
                        key,
                        identity,
                        "The endpoint for the " + kind + " " + described + ", such as xiheader:map:file:NAME.xsl.");
        Target result = target.withMappings(
                mapping != null && determination.quality().equals("BE")
                        ? new Mappings(
                                placeholder.apply("mapping"),
                                placeholder.apply("responseMapping"),
                                placeholder.apply("faultMapping"))
                        : new Mappings(placeholder.apply("mapping"), "", ""));
        if (mapping != null) {
            String about = (mapping.name().isEmpty()
                            ? "name not in the export"
                            : mapping.name().name() + " in " + mapping.name().namespace())
                    + (mapping.hasParameters() ? ", with parameters" : "");
            entry.note(Gap.MAPPING, result.mappings().request() + " (" + about + ")");
            entry.whole().comment(result, "operation mapping: " + about);
        }
        if (!headers.isEmpty()) {
            entry.note(Gap.HEADER_MAPPING, result.mappings().request() + " sets " + headers);
            entry.whole().comment(result, "header mapping: " + headers);
        }
        return result;
    }

    /** Whether another rule maps to the same interface. Reports it if some message is sure to meet both. */
    private boolean hasMappedRival(List<Pi.InterfaceRule> rules, int number, InterfaceName name, Address receiver) {
        Pi.InterfaceRule rule = rules.get(number);
        List<Pi.InterfaceRule> rivals = IntStream.range(0, rules.size())
                .filter(other -> other != number)
                .mapToObj(rules::get)
                .filter(other -> other.mapping() != null
                        && other.interfaces().contains(name)
                        && other.operation().equals(rule.operation()))
                .toList();
        if (rivals.stream()
                .anyMatch(other ->
                        other.when().equals(Pi.When.ALWAYS) || rule.when().equals(Pi.When.ALWAYS))) {
            entry.note(Gap.SAME_INTERFACE, name.name() + " of " + receiver);
        }
        return !rivals.isEmpty();
    }
}
