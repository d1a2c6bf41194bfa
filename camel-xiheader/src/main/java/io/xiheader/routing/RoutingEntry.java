// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import io.xiheader.header.HeaderField;
import io.xiheader.internal.text.Names;
import io.xiheader.match.Match;
import io.xiheader.match.Matching;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The receiver determination for the messages that it matches. Only the most specific entry applies to a message.
 *
 * @param name if empty, the match serves as the name
 * @param namespaces prefixes for this entry's XPaths, over those of the rule set
 * @param interfaces the interfaces and mappings of receivers that are reached by their name alone
 * @param search the values by which operators can find a message, by the names of their keys
 * @param schema the XSD or WSDL file that its messages must be valid against; may be empty
 * @param logins the only ones that may post its messages; if empty, any may
 */
public record RoutingEntry(
        @Override String name,
        @Override Match match,
        Map<String, String> namespaces,
        List<Rule> rules,
        List<Target> interfaces,
        NoReceiver noReceiver,
        Map<String, Operand> search,
        Keep keep,
        String schema,
        List<String> logins)
        implements Matching {
    private static final int MAX_SEARCH_KEYS = 20;

    public RoutingEntry {
        name = name.isBlank() ? match.toString() : Names.line("name", name);
        if (!Match.KEY_FIELDS.containsAll(match.fields())) {
            throw new IllegalArgumentException("a routing entry matches only on "
                    + Match.KEY_FIELDS.stream().map(Match::key).toList() + "; test other fields in a condition");
        }
        namespaces = Collections.unmodifiableMap(new TreeMap<>(namespaces));
        schema = Names.line("schema", schema);
        logins = logins.stream().map(login -> Names.required("a login", login)).toList();
        rules = List.copyOf(rules);
        interfaces = List.copyOf(interfaces);
        search = Collections.unmodifiableMap(new TreeMap<>(search));
        if (search.size() > MAX_SEARCH_KEYS) {
            throw new IllegalArgumentException(
                    "search has " + search.size() + " keys; at most " + MAX_SEARCH_KEYS + " are allowed");
        }
        search.forEach((key, operand) -> {
            if (!key.matches("[\\p{L}\\p{N}_.-]{1,64}")) {
                throw new IllegalArgumentException("the search key '" + Names.line("a search key", key)
                        + "' must have 1 to 64 letters, digits, dots, dashes or underscores");
            }
            if (operand instanceof Operand.Constant) {
                throw new IllegalArgumentException("the search key '" + key + "' must read its value from the message");
            }
        });
    }

    /** An entry without search keys, whose messages are kept as all others. */
    public RoutingEntry(
            String name,
            Match match,
            Map<String, String> namespaces,
            List<Rule> rules,
            List<Target> interfaces,
            NoReceiver noReceiver) {
        this(name, match, namespaces, rules, interfaces, noReceiver, Map.of(), Keep.DEFAULT, "", List.of());
    }

    /** An entry that matches every message, and has no rules yet. */
    public static RoutingEntry named(String name) {
        return new RoutingEntry(name, Match.ANY, Map.of(), List.of(), List.of(), NoReceiver.ERROR);
    }

    public RoutingEntry match(HeaderField field, String pattern) {
        return with(draft -> draft.match = match.and(field, pattern));
    }

    public RoutingEntry namespace(String prefix, String uri) {
        Map<String, String> more = new HashMap<>(namespaces);
        more.put(prefix, uri);
        return with(draft -> draft.namespaces = more);
    }

    public RoutingEntry rule(Rule rule) {
        return with(draft -> draft.rules = Names.plus(rules, List.of(rule)));
    }

    public RoutingEntry receiverInterface(Target target) {
        return with(draft -> draft.interfaces = Names.plus(interfaces, List.of(target)));
    }

    public RoutingEntry noReceiver(NoReceiver outcome) {
        return with(draft -> draft.noReceiver = outcome);
    }

    /** Lets operators find this entry's messages by a value, such as an order number. */
    public RoutingEntry search(String key, Operand value) {
        Map<String, Operand> more = new HashMap<>(search);
        more.put(key, value);
        return with(draft -> draft.search = more);
    }

    public RoutingEntry keep(Keep other) {
        return with(draft -> draft.keep = other);
    }

    public RoutingEntry schema(String file) {
        return with(draft -> draft.schema = file);
    }

    public RoutingEntry logins(List<String> only) {
        return with(draft -> draft.logins = only);
    }

    /** Every target: those of the rules, the default receivers and the interfaces. */
    public List<Target> targets() {
        List<Target> all = new ArrayList<>();
        rules.forEach(rule -> all.addAll(rule.to()));
        all.addAll(noReceiver.to());
        all.addAll(interfaces);
        return all;
    }

    /** The conditions of all rules and targets. */
    public List<Condition> conditions() {
        return Stream.concat(rules.stream().map(Rule::when), targets().stream().map(Target::when))
                .filter(condition -> !condition.equals(Condition.always()))
                .toList();
    }

    private RoutingEntry with(Consumer<Draft> change) {
        Draft draft = new Draft();
        change.accept(draft);
        return draft.toEntry();
    }

    /** This entry's values, open to change. */
    private final class Draft {
        Match match = match();
        Map<String, String> namespaces = namespaces();
        List<Rule> rules = rules();
        List<Target> interfaces = interfaces();
        NoReceiver noReceiver = noReceiver();
        Map<String, Operand> search = search();
        Keep keep = keep();
        String schema = schema();
        List<String> logins = logins();

        RoutingEntry toEntry() {
            return new RoutingEntry(
                    name, match, namespaces, rules, interfaces, noReceiver, search, keep, schema, logins);
        }
    }
}
