// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import io.xiheader.header.Address;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.Party;
import io.xiheader.header.Priority;
import io.xiheader.internal.rules.Rules;
import io.xiheader.internal.rules.RulesSize;
import io.xiheader.internal.rules.Yaml;
import io.xiheader.match.Match;
import io.xiheader.priority.PriorityRule;
import io.xiheader.routing.AlertRule;
import io.xiheader.routing.Partner;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import io.xiheader.routing.Sender;
import io.xiheader.routing.SenderOption;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a rules file into the model. */
final class RulesReader {
    static final String VERSION = Rules.VERSION;
    static final List<String> FILE = List.of(
            "version",
            "namespaces",
            "valueMappings",
            "conversions",
            "parties",
            "senders",
            "receivers",
            "routing",
            "priorities",
            "alerts");
    static final List<String> PARTY = List.of("name", "identifiers");
    static final List<String> IDENTIFIER = List.of("agency", "scheme", "value");
    static final List<String> SENDER = SettingsReader.keys(
            SenderOption.ALL,
            "party",
            "service",
            "login",
            "ackTo",
            "endpoint",
            "interface",
            "namespace",
            "format",
            "adapter");
    static final List<String> RECEIVER =
            SettingsReader.keys(ReceiverOption.ALL, "party", "service", "scheme", "endpoint");
    static final List<String> PRIORITY = List.of("name", "priority", "match");
    static final List<String> ALERT = List.of("endpoint", "events", "match");
    static final List<String> PRIORITY_MATCH = Stream.concat(
                    Match.FIELDS.stream().map(Match::key), Stream.of("interfaceNamespace"))
            .toList();

    private final Problems problems;
    private final SettingsReader settings;
    private final Set<String> receiverNames = new HashSet<>();

    private RulesReader(Problems problems) {
        this.problems = problems;
        this.settings = new SettingsReader(problems);
    }

    static RuleSet read(String text, String source) {
        Problems problems = new Problems(source);
        RulesReader reader = new RulesReader(problems);
        // The parsed text is let go before the indexes are built.
        return new RuleSet(reader.rules(text, source), reader.receiverNames, problems);
    }

    private Rules rules(String text, String source) {
        // Some editors save an accent apart from its letter. Uncomposed, such a name would match no message.
        Yaml root = Yaml.parse(Normalizer.normalize(text, Normalizer.Form.NFC));
        checkVersion(root, source);
        RulesSize.check(root);
        Section file = new Section(root, "the file", FILE, problems);
        if (file.get("version") == null) {
            problems.add(root.line(), "version is missing; a rules file starts with 'version: " + VERSION + "'");
        }
        Rules rules = new Rules(
                namespaces(file, problems),
                file.list("parties", this::party),
                file.list("senders", this::sender),
                file.list("receivers", this::receiver),
                file.list("routing", new RoutingReader(problems)::entry),
                file.list("priorities", this::priority),
                file.items("valueMappings").stream()
                        .map(name -> file.text(name, "valueMappings").strip())
                        .toList(),
                settings.conversions(file.get("conversions")),
                file.list("alerts", this::alert));
        Yaml namespaces = file.get("namespaces");
        return problems.at(namespaces == null ? 0 : namespaces.line(), rules);
    }

    // A file of another version gets this one problem, and not one for each key that is new in it.
    private static void checkVersion(Yaml root, String source) {
        if (root.kind() != Yaml.Kind.MAP) {
            throw new RulesException(
                    source,
                    root.line(),
                    "this is no rules file; one is YAML and starts with 'version: " + VERSION + "'");
        }
        Yaml version = new Section(root, "", null, new Problems(source)).get("version");
        String text = version == null ? VERSION : Objects.requireNonNullElse(version.text(), "");
        if (version != null && !text.strip().matches(VERSION + "(\\.0)?")) {
            throw new RulesException(
                    source, version.line(), "version is '" + text + "'; this release reads version " + VERSION);
        }
    }

    static Map<String, String> namespaces(Section owner, Problems problems) {
        Yaml node = owner.get("namespaces");
        Map<String, String> namespaces = new HashMap<>();
        if (node != null && !node.isNothing()) {
            Section section = new Section(node, "namespaces", null, problems);
            section.keys()
                    .forEach(prefix ->
                            namespaces.put(prefix, section.text(prefix).strip()));
        }
        return namespaces;
    }

    /** The owner's match; empty if that has a problem. One that is left out matches every message. */
    static Optional<Match> match(Section owner, List<String> keys, Problems problems) {
        Yaml node = owner.get("match");
        if (node == null) {
            return Optional.of(Match.ANY);
        }
        int before = problems.count();
        Section section = new Section(node, "match", keys, problems);
        section.oneOf(List.of("namespace", "interfaceNamespace"));
        Match match = Match.ANY;
        for (String key : section.keys()) {
            HeaderField field = HeaderField.byName(key).orElse(HeaderField.INTERFACE_NAMESPACE);
            Match known = match;
            match = section.parsed(key, pattern -> known.and(field, pattern)).orElse(known);
        }
        return problems.count() == before ? Optional.of(match) : Optional.empty();
    }

    private Optional<Partner> party(Yaml node) {
        return Section.part(
                node,
                "a party",
                PARTY,
                problems,
                party -> new Partner(party.text("name"), party.list("identifiers", this::identifier)));
    }

    private Optional<Party> identifier(Yaml node) {
        return Section.part(
                node,
                "an identifier",
                IDENTIFIER,
                problems,
                id -> new Party(id.text("value"), id.text("agency"), id.text("scheme")));
    }

    private Optional<Sender> sender(Yaml node) {
        return Section.part(node, "a sender", SENDER, problems, sender -> {
            // An empty login would open the sender to everyone.
            if (sender.get("login") != null && sender.text("login").isBlank()) {
                throw new IllegalArgumentException("login is empty; name the user, or leave the key out");
            }
            return new Sender(
                    sender.text("party"),
                    sender.text("service"),
                    sender.text("login"),
                    sender.text("ackTo"),
                    sender.text("endpoint"),
                    new InterfaceName(sender.text("interface"), sender.text("namespace")),
                    sender.text("format"),
                    sender.text("adapter"),
                    settings.options(sender, SenderOption.ALL));
        });
    }

    private Optional<Receiver> receiver(Yaml node) {
        return Section.part(node, "a receiver", RECEIVER, problems, section -> {
            String party = section.text("party");
            String service = section.text("service");
            receiverNames.add(new Address(Party.named(party), service).toString());
            Map<String, String> options = settings.options(section, ReceiverOption.ALL);
            return new Receiver(party, service, section.text("scheme"), section.text("endpoint"), options);
        });
    }

    private Optional<AlertRule> alert(Yaml node) {
        return Section.part(
                node,
                "an alert",
                ALERT,
                problems,
                alert -> new AlertRule(
                        alert.text("endpoint"),
                        alert.get("events") == null
                                ? Set.of(AlertRule.Event.values())
                                : Set.copyOf(alert.texts("events").stream()
                                        .map(AlertRule.Event::parse)
                                        .toList()),
                        match(alert, PRIORITY_MATCH, problems).orElse(Match.ANY)));
    }

    private Optional<PriorityRule> priority(Yaml node) {
        return Section.part(node, "a priority rule", PRIORITY, problems, rule -> {
            Match match = match(rule, PRIORITY_MATCH, problems).orElse(Match.ANY);
            return new PriorityRule(
                    rule.text("name"),
                    rule.parsed("priority", Priority::parse)
                            .orElseThrow(() ->
                                    new IllegalArgumentException("priority is missing; expected low, normal or high")),
                    match);
        });
    }
}
