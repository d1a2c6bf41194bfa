// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import io.xiheader.header.Address;
import io.xiheader.header.HeaderField;
import io.xiheader.header.Party;
import io.xiheader.internal.match.MatchIndex;
import io.xiheader.internal.routing.Parties;
import io.xiheader.internal.routing.Router;
import io.xiheader.internal.rules.Rules;
import io.xiheader.match.Conflict;
import io.xiheader.match.Match;
import io.xiheader.match.Matching;
import io.xiheader.priority.Prioritizer;
import io.xiheader.routing.Lookup;
import io.xiheader.routing.Partner;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import io.xiheader.routing.RoutingEntry;
import io.xiheader.routing.Rule;
import io.xiheader.routing.Sender;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The checks that concern several parts of a rule set. Rules from a file and rules from code pass the same ones. */
final class RulesCheck {
    private static final Pattern PREFIX = Pattern.compile("[\\p{L}_][\\p{L}\\p{Nd}_.-]*");

    private final Rules rules;
    private final Problems problems;
    private final Set<String> receivers;

    /**
     * Prepares the checks.
     *
     * @param faulty the names of receivers that were left out for a problem of their own
     */
    RulesCheck(Rules rules, Set<String> faulty, Problems problems) {
        this.rules = rules;
        this.problems = problems;
        this.receivers = new HashSet<>(faulty);
        rules.receivers().forEach(receiver -> receivers.add(receiver.name()));
    }

    void check(Parties parties, Router router, Prioritizer priorities) {
        unique(rules.parties(), partner -> "the party " + partner.name());
        unique(
                rules.receivers(),
                receiver -> "the receiver " + receiver.name()
                        + (receiver.receiverInterface().isEmpty()
                                ? ""
                                : " for " + receiver.receiverInterface().name()
                                        + receiver.option(ReceiverOption.NAMESPACE)
                                                .map(uri -> " of " + uri)
                                                .orElse("")));
        unique(rules.routing(), entry -> "the routing entry '" + entry.name() + "'");
        unique(rules.priorities(), rule -> "the priority rule '" + rule.name() + "'");
        namespaces(rules.namespaces(), rules);
        identifiers();
        senders();
        rules.receivers().forEach(receiver -> scheme(receiver, parties));
        rules.routing().forEach(this::entry);
        conflicts(router::conflicts, rules.routing(), "routing entries", "add an entry that matches exactly");
        conflicts(
                priorities::conflicts,
                rules.priorities(),
                "priority rules",
                "make one a special case of the other, as");
    }

    private void conflicts(IntFunction<List<Conflict>> search, List<?> all, String kind, String alternative) {
        List<Conflict> conflicts;
        try {
            conflicts = search.apply(Problems.LIMIT);
        } catch (IllegalArgumentException tooMany) {
            problems.addAbout(all.get(0), "the " + kind + " " + tooMany.getMessage());
            return;
        }
        IdentityHashMap<Matching, Integer> reports = new IdentityHashMap<>();
        for (Conflict conflict : conflicts) {
            StringBuilder text = new StringBuilder(describe(conflict, kind, alternative));
            for (Matching rule : List.of(conflict.first(), conflict.second())) {
                if (reports.merge(rule, 1, Integer::sum) == MatchIndex.REPORTS_PER_RULE) {
                    text.append(". Any further conflicts of '")
                            .append(rule.name())
                            .append("' are not listed");
                }
            }
            problems.add(conflict, text.toString());
        }
    }

    private <T> void unique(List<T> parts, Function<T, String> name) {
        Map<String, T> seen = new HashMap<>();
        for (T part : parts) {
            T earlier = seen.putIfAbsent(name.apply(part), part);
            if (earlier != null) {
                problems.addAbout(part, name.apply(part) + " is already listed" + problems.where(earlier));
            }
        }
    }

    private void namespaces(Map<String, String> namespaces, Object owner) {
        namespaces.forEach((prefix, uri) -> {
            if (!PREFIX.matcher(prefix).matches() || prefix.equals("xml") || prefix.equals("xmlns")) {
                problems.addAbout(owner, "'" + prefix + "' cannot be a namespace prefix; use a name such as p1");
            } else if (uri.isBlank()) {
                problems.addAbout(owner, "the prefix '" + prefix + "' has no namespace; leave it out of the XPath");
            }
        });
    }

    private void identifiers() {
        Map<Party, Partner> owners = new HashMap<>();
        for (Partner partner : rules.parties()) {
            for (Party identifier : partner.identifiers()) {
                Partner earlier = owners.putIfAbsent(identifier, partner);
                if (earlier != null) {
                    problems.addAbout(
                            partner,
                            "the identifier " + identifier.scheme() + " " + identifier.name() + " already belongs to "
                                    + earlier.name() + problems.where(earlier));
                }
            }
        }
    }

    private void senders() {
        Map<Address, Sender> acknowledged = new HashMap<>();
        for (Sender sender : rules.senders()) {
            if (!sender.ackTo().isEmpty()) {
                listed(sender.ackTo(), sender);
                Sender earlier = acknowledged.putIfAbsent(sender.address(), sender);
                if (earlier != null && !earlier.ackTo().equals(sender.ackTo())) {
                    problems.addAbout(
                            sender, "the sender " + sender + " already has another ackTo" + problems.where(earlier));
                }
            }
        }
    }

    private void scheme(Receiver receiver, Parties parties) {
        int count = parties.identifiers(receiver.party(), receiver.scheme()).size();
        if (!receiver.scheme().isEmpty() && count != 1) {
            problems.addAbout(
                    receiver,
                    "the receiver " + receiver + " expects its party's identifier in the scheme " + receiver.scheme()
                            + ", but "
                            + (receiver.party().isEmpty()
                                    ? "has no party"
                                    : receiver.party() + " has " + (count == 0 ? "none" : "several")
                                            + " under parties"));
        }
    }

    private void entry(RoutingEntry entry) {
        namespaces(entry.namespaces(), entry);
        entry.targets().forEach(target -> listed(target.receiver(), target));
        for (Rule rule : entry.rules()) {
            Lookup lookup = rule.lookup();
            if (lookup != null) {
                lookup.authorised().stream()
                        .filter(name -> !name.contains("*"))
                        .forEach(name -> listed(Address.parse(name).toString(), rule));
            } else if (rule.to().isEmpty() && rule.todo().isEmpty()) {
                problems.addAbout(rule, "a rule needs to, fromMessage, fromEndpoint, fromContent or todo");
            }
        }
    }

    private void listed(String receiver, Object user) {
        if (!receivers.contains(receiver)) {
            String hint = receiver.contains(",")
                    ? "; write several as [A, B]"
                    : problems.nearest(receiver, receivers)
                            .map(name -> "; did you mean " + name + "?")
                            .orElse("");
            problems.addAbout(user, "the receiver " + receiver + " is not listed under receivers" + hint);
        }
    }

    private String describe(Conflict conflict, String kind, String alternative) {
        String example = conflict.example().entrySet().stream()
                .map(field -> Match.key(field.getKey()) + " '" + field.getValue() + "'")
                .collect(Collectors.joining(", "));
        boolean same = conflict.first().match().equals(conflict.second().match());
        return "the " + kind + " '" + conflict.first().name() + "'" + problems.where(conflict.first()) + " and '"
                + conflict.second().name() + "'" + problems.where(conflict.second()) + " conflict: both match "
                + (example.isEmpty() ? "every message" : "a message with " + example)
                + ", and neither is more specific. "
                + (same
                        ? "Merge them, or narrow one"
                        : "Give " + apart(conflict.first(), conflict.second(), conflict) + ", or "
                                + apart(conflict.second(), conflict.first(), conflict) + "; or " + alternative
                                + " " + conflict.overlap());
    }

    /** Names a field in which the rule matches more than the other, and where narrowing it would end the conflict. */
    private static String apart(Matching rule, Matching other, Conflict conflict) {
        HeaderField wider = Match.FIELDS.stream()
                .filter(field ->
                        !rule.match().pattern(field).equals(conflict.overlap().pattern(field)))
                .findFirst()
                .orElseThrow();
        return "'" + rule.name() + "' a value for " + Match.key(wider) + " that '" + other.name() + "' does not match";
    }
}
