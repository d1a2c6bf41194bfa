// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import io.xiheader.header.Address;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.Party;
import io.xiheader.internal.rules.Rules;
import io.xiheader.internal.rules.Yaml;
import io.xiheader.match.Match;
import io.xiheader.routing.Condition;
import io.xiheader.routing.Keep;
import io.xiheader.routing.Lookup;
import io.xiheader.routing.Mappings;
import io.xiheader.routing.NoReceiver;
import io.xiheader.routing.Operand;
import io.xiheader.routing.RoutingEntry;
import io.xiheader.routing.Rule;
import io.xiheader.routing.Target;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the entries under {@code routing}. */
final class RoutingReader {
    static final List<String> ENTRY = List.of(
            "name", "match", "namespaces", "noReceiver", "rules", "interfaces", "search", "keep", "schema", "logins");
    static final List<String> KEEP = List.of("documents", "sent", "calls");
    static final List<String> MATCH = Match.KEY_FIELDS.stream().map(Match::key).toList();
    static final List<String> RULE =
            List.of("when", "to", "inOrder", "fromMessage", "fromEndpoint", "fromContent", "authorised", "todo");
    static final List<String> TARGET = List.of(
            "party",
            "service",
            "interface",
            "namespace",
            "when",
            "mapping",
            "responseMapping",
            "faultMapping",
            "inOrder",
            "todo");
    static final List<String> CONDITION = List.of(
            "xpath", "header", "dynamic", "multiline", "equals", "notEquals", "like", "exists", "all", "any", "todo");
    static final List<String> OPERAND = List.of("xpath", "header", "dynamic", "multiline");
    static final List<String> DYNAMIC = List.of("namespace", "name");
    static final List<String> ADDRESS = Rules.ADDRESS_KEYS;

    private static final List<String> READS = List.of("xpath", "header", "dynamic");
    private static final List<String> TESTS = List.of("equals", "notEquals", "like", "exists");
    private static final List<String> HEADERS =
            HeaderField.ALL.stream().map(HeaderField::parameter).toList();

    private final Problems problems;

    RoutingReader(Problems problems) {
        this.problems = problems;
    }

    /** The entry with those of its rules that could be read, so that they are checked further. */
    Optional<RoutingEntry> entry(Yaml node) {
        int before = problems.count();
        Section entry = new Section(node, "a routing entry", ENTRY, problems);
        boolean sound = problems.count() == before;
        Optional<Match> match = RulesReader.match(entry, MATCH, problems);
        Map<String, String> namespaces = RulesReader.namespaces(entry, problems);
        List<Rule> rules = entry.list("rules", this::rule);
        List<Target> interfaces = entry.list("interfaces", this::target);
        NoReceiver noReceiver = noReceiver(entry);
        Map<String, Operand> search = search(entry);
        Keep keep = keep(entry);
        String name = entry.text("name");
        String schema = entry.text("schema");
        List<String> logins = entry.texts("logins");
        try {
            // A key that has lost its value must not let everything pass.
            if ((entry.get("schema") != null && schema.isBlank())
                    || (entry.get("logins") != null && logins.isEmpty())) {
                throw new IllegalArgumentException(
                        "schema and logins need a value; leave the key out to check nothing");
            }
            return match.filter(any -> sound)
                    .map(valid -> problems.at(
                            node.line(),
                            new RoutingEntry(
                                    name,
                                    valid,
                                    namespaces,
                                    rules,
                                    interfaces,
                                    noReceiver,
                                    search,
                                    keep,
                                    schema,
                                    logins)));
        } catch (IllegalArgumentException e) {
            problems.add(node.line(), String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    /** A key's value is an XPath, or a map as in a condition. */
    private Map<String, Operand> search(Section entry) {
        Yaml node = entry.get("search");
        Map<String, Operand> search = new HashMap<>();
        if (node != null && !node.isNothing()) {
            Section keys = new Section(node, "search", null, problems);
            for (String key : keys.keys()) {
                Yaml value = Objects.requireNonNull(keys.get(key));
                Optional<Operand> operand = value.kind() == Yaml.Kind.MAP
                        ? Section.part(value, "a search key", OPERAND, problems, this::operand)
                        : keys.parsed(key, xpath -> problems.at(value.line(), Operand.xpath(xpath)));
                operand.ifPresent(valid -> search.put(key, valid));
            }
        }
        return search;
    }

    private Keep keep(Section entry) {
        return Optional.ofNullable(entry.get("keep"))
                .flatMap(node -> Section.part(
                        node,
                        "keep",
                        KEEP,
                        problems,
                        keep -> new Keep(
                                keep.parsed("documents", Keep::period).orElse(null),
                                keep.flag("sent", false),
                                keep.flag("calls", false))))
                .orElse(Keep.DEFAULT);
    }

    private NoReceiver noReceiver(Section entry) {
        Yaml node = entry.get("noReceiver");
        if (node != null && node.kind() == Yaml.Kind.MAP) {
            return Section.part(node, "noReceiver", List.of("to"), problems, section -> {
                        if (section.items("to").isEmpty()) {
                            throw new IllegalArgumentException("noReceiver needs at least one receiver under to");
                        }
                        return new NoReceiver(false, section.list("to", this::target));
                    })
                    .orElse(NoReceiver.ERROR);
        }
        return entry.parsed("noReceiver", text -> switch (text.strip().toLowerCase(Locale.ROOT)) {
                    case "error" -> NoReceiver.ERROR;
                    case "ignore" -> NoReceiver.IGNORE;
                    default ->
                        throw new IllegalArgumentException(
                                "noReceiver is '" + text + "'; expected error, ignore or {to: [RECEIVER]}");
                })
                .orElse(NoReceiver.ERROR);
    }

    private Optional<Rule> rule(Yaml node) {
        return Section.part(node, "a rule", RULE, problems, rule -> {
            List<Target> targets = rule.list("to", this::target);
            if (rule.flag("inOrder", false)) {
                if (rule.items("to").isEmpty()) {
                    throw new IllegalArgumentException("inOrder on a rule concerns its to; put it on the interfaces");
                }
                targets = targets.stream()
                        .map(target -> problems.at(node.line(), target.ordered()))
                        .toList();
            }
            return new Rule(when(rule), targets, lookup(rule), todo(rule));
        });
    }

    private @Nullable Lookup lookup(Section rule) {
        String key = rule.oneOf(List.of("fromMessage", "fromEndpoint", "fromContent"));
        if (key == null || key.equals("fromMessage")) {
            if (rule.get("authorised") != null) {
                throw new IllegalArgumentException("authorised belongs to fromEndpoint or fromContent");
            }
            return key == null ? null : new Lookup(new Lookup.FromMessage(), rule.texts(key));
        }
        if (rule.get("authorised") == null) {
            throw new IllegalArgumentException(key + " needs the receivers that it may name, as authorised: [A, B]");
        }
        Lookup.Source source = key.equals("fromEndpoint")
                ? new Lookup.FromEndpoint(rule.text(key))
                : nested(
                        rule,
                        key,
                        ADDRESS,
                        address -> new Lookup.FromContent(
                                addressPart(address, "party"),
                                addressPart(address, "agency"),
                                addressPart(address, "scheme"),
                                addressPart(address, "service")));
        return new Lookup(source, rule.texts("authorised"));
    }

    private Operand addressPart(Section address, String key) {
        Yaml node = address.get(key);
        return node == null || node.kind() != Yaml.Kind.MAP
                ? Operand.constant(address.text(key))
                : nested(address, key, OPERAND, this::operand);
    }

    private Optional<Target> target(Yaml node) {
        if (node.text() != null && !node.text().isBlank() && node.text().chars().noneMatch(Character::isISOControl)) {
            return Optional.of(problems.at(node.line(), Target.of(node.text())));
        }
        return Section.part(node, "a target", TARGET, problems, target -> {
            if (target.text("service").isBlank()) {
                throw new IllegalArgumentException("service is missing");
            }
            return new Target(
                    new Address(Party.named(target.text("party")), target.text("service")).toString(),
                    new InterfaceName(target.text("interface"), target.text("namespace")),
                    when(target),
                    new Mappings(target.text("mapping"), target.text("responseMapping"), target.text("faultMapping")),
                    target.flag("inOrder", false),
                    todo(target));
        });
    }

    private static String todo(Section owner) {
        return owner.get("todo") == null ? "" : new Condition.Todo(owner.text("todo")).text();
    }

    private Condition when(Section owner) {
        return owner.get("when") == null ? Condition.always() : Condition.all(conditions(owner, "when"));
    }

    // An empty list is more likely a lost indentation than a wish to send everything.
    private Condition[] conditions(Section owner, String key) {
        if (owner.items(key).isEmpty()) {
            throw new IllegalArgumentException(key + " needs at least one condition");
        }
        return owner.list(key, this::condition).toArray(Condition[]::new);
    }

    private Optional<Condition> condition(Yaml node) {
        return Section.part(node, "a condition", CONDITION, problems, condition -> {
            for (String alone : List.of("all", "any", "todo")) {
                if (condition.get(alone) != null && condition.keys().size() > 1) {
                    throw new IllegalArgumentException(alone + " stands alone; give the rest its own list item");
                }
            }
            if (condition.get("all") != null) {
                return Condition.all(conditions(condition, "all"));
            }
            if (condition.get("any") != null) {
                return Condition.any(conditions(condition, "any"));
            }
            return condition.get("todo") != null ? new Condition.Todo(condition.text("todo")) : comparison(condition);
        });
    }

    private Condition comparison(Section condition) {
        Operand operand = operand(condition);
        String test = condition.oneOf(TESTS);
        if (test == null) {
            throw new IllegalArgumentException("a condition needs one of " + String.join(", ", TESTS));
        }
        if (test.equals("exists")) {
            return condition.flag(test, true) ? operand.exists() : operand.isMissing();
        }
        String[] values = condition.texts(test).toArray(String[]::new);
        if (values.length == 0) {
            throw new IllegalArgumentException(test + " has no value; write \"\" for the empty text");
        }
        return switch (test) {
            case "equals" -> operand.isEqualTo(values);
            case "notEquals" -> operand.isNotEqualTo(values);
            default -> operand.isLike(values);
        };
    }

    private Operand operand(Section section) {
        String key = section.oneOf(READS);
        if (key == null) {
            throw new IllegalArgumentException("say what to read, with one of " + String.join(", ", READS));
        }
        if (key.equals("xpath")) {
            return problems.at(section.line(), new Operand.XPath(section.text(key), section.flag("multiline", true)));
        }
        if (section.get("multiline") != null) {
            throw new IllegalArgumentException("multiline belongs to xpath");
        }
        if (key.equals("dynamic")) {
            return nested(
                    section, key, DYNAMIC, dynamic -> Operand.dynamic(dynamic.text("namespace"), dynamic.text("name")));
        }
        String name = section.text(key);
        return Operand.header(HeaderField.byName(name)
                .orElseThrow(() -> new IllegalArgumentException("unknown header '" + name + "'; "
                        + problems.nearest(name, HEADERS)
                                .map(near -> "did you mean " + near + "?")
                                .orElse("expected one of " + String.join(", ", HEADERS)))));
    }

    /** A part that its owner cannot do without. If it is wrong, that is already among the problems. */
    private <T> T nested(Section owner, String key, List<String> keys, Function<Section, T> reader) {
        return Section.part(Objects.requireNonNull(owner.get(key)), key, keys, problems, reader)
                .orElseThrow(IllegalArgumentException::new);
    }
}
