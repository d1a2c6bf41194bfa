// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.routing;

import io.xiheader.header.Address;
import io.xiheader.header.HeaderField;
import io.xiheader.header.Party;
import io.xiheader.internal.importer.directory.Gap;
import io.xiheader.internal.importer.directory.Pi;
import io.xiheader.routing.Condition;
import io.xiheader.routing.Lookup;
import io.xiheader.routing.NoReceiver;
import io.xiheader.routing.Operand;
import io.xiheader.routing.RoutingEntry;
import io.xiheader.routing.Rule;
import io.xiheader.routing.Target;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Translates the receiver determination of one configuration. */
final class ReceiverTranslator {
    private final EntryDraft entry;
    private final Pi.Configuration source;
    private final ConditionTranslator conditions;
    private final InterfaceTranslator interfaces;
    /** The receivers that rules name. Rules with one condition become one rule. */
    private final Map<Condition, Set<String>> named = new LinkedHashMap<>();
    /** All other rules. */
    private final Set<Rule> rules = new LinkedHashSet<>();

    private final Set<String> included = new TreeSet<>();
    /** The receivers that a message can reach, by name. */
    private final Map<String, Address> reached = new TreeMap<>();

    ReceiverTranslator(EntryDraft entry) {
        this.entry = entry;
        this.source = entry.source();
        this.conditions = new ConditionTranslator(entry, source.prefixes);
        this.interfaces = new InterfaceTranslator(entry);
    }

    RoutingEntry translate() {
        source.lines.forEach(this::line);
        NoReceiver noReceiver = noReceiver();
        if (source.lines.stream().anyMatch(Pi.Unreadable.class::isInstance)) {
            // The user must write these rules by hand, and will need the receivers for that.
            interfaces.receivers().forEach(this::reach);
        }
        List<Target> targets = interfaces.translate(reached.values());
        Optional<RunnableParts> parts = entry.whole().parts();
        if (parts.isPresent()) {
            targets = parts.get().withChannels(entry, reached.values(), targets);
        }
        if (parts.isEmpty() && !source.inbound.users().isEmpty()) {
            entry.note(Gap.USERS, "");
        }
        if (parts.isEmpty()
                && (source.inbound.processing().validates()
                        || source.outbound.stream()
                                .anyMatch(each -> each.processing().validates()))) {
            entry.note(Gap.VALIDATION, "");
        }
        List<Rule> all = new ArrayList<>();
        named.forEach((when, names) ->
                all.add(new Rule(when, names.stream().map(Target::of).toList(), null, "")));
        all.addAll(rules);
        RoutingEntry routing = new RoutingEntry(entry.name(), entry.match(), Map.of(), all, targets, noReceiver);
        RoutingEntry result = parts.map(each -> each.withSender(entry, routing)).orElse(routing);
        included.forEach(name -> entry.whole().comment(result, "includes the receiver rule " + name));
        return result;
    }

    private void line(Pi.Line line) {
        if (line instanceof Pi.Receivers plain) {
            boolean besideExtended = source.lines.stream()
                    .anyMatch(other -> other instanceof Pi.Extended
                            && (other.operation().isEmpty()
                                    || line.operation().isEmpty()
                                    || other.operation().equals(line.operation())));
            if (!besideExtended) {
                receivers(operation(line), plain, conditions);
            } else if (!plain.when().equals(Pi.When.ALWAYS)) {
                // Without a condition, the rule would only list the receivers that the mapping may choose.
                String text = "a rule stands beside the extended determination; decide whether it counts";
                receivers(
                        ConditionTranslator.and(
                                List.of(operation(line), new Condition.Todo(entry.todo(Gap.MISSING, text)))),
                        plain,
                        conditions);
            }
        } else if (line instanceof Pi.Include include) {
            include(include);
        } else if (line instanceof Pi.Extended extended) {
            extended(extended);
        } else if (line instanceof Pi.Unreadable unreadable) {
            todo(operation(line), unreadable.gap(), unreadable.what());
        }
    }

    private void extended(Pi.Extended extended) {
        Pi.Mapping mapping = extended.mapping();
        String name = mapping.name().isEmpty() ? entry.name() : mapping.name().name();
        List<Object> user = List.of(entry.name(), extended);
        Optional<RunnableParts> parts = entry.whole().partsWith(mapping);
        String endpoint = "";
        try {
            endpoint = parts.map(each -> each.mappings().write(mapping, user).endpoint())
                    .orElse("");
            entry.uses(endpoint);
        } catch (IllegalArgumentException e) {
            rules.add(Rule.when(operation(extended)).withTodo(RunnableParts.todo(entry, mapping, e)));
        }
        if (endpoint.isEmpty()) {
            endpoint = entry.whole()
                    .placeholders
                    .of(
                            "determination",
                            name,
                            user,
                            "The endpoint that computes the receivers of " + entry.name() + ".");
            entry.note(Gap.EXTENDED, endpoint);
        }
        lookUp(
                operation(extended),
                new Lookup.FromEndpoint(endpoint),
                receiver -> true,
                "the extended determination " + name);
    }

    /** An interface with a single operation names it after itself, and a rule for that one is a rule for all. */
    private Condition operation(Pi.Line line) {
        boolean only = Stream.concat(source.lines.stream().map(Pi.Line::operation), interfaces.operations().stream())
                .allMatch(operation -> operation.isEmpty()
                        || operation.equals(DirectoryKeys.exact(entry.match(), HeaderField.INTERFACE)));
        return line.operation().isEmpty() || line.operation().equals("*") || only
                ? Condition.always()
                : entry.isOperation(line.operation());
    }

    private void include(Pi.Include include) {
        Set<List<Pi.Receivers>> versions = entry.whole().receiverRule(include.rule());
        if (versions.size() != 1) {
            todo(
                    operation(include),
                    Gap.MISSING,
                    "the receiver rule " + include.rule()
                            + (versions.isEmpty() ? " is not in the export" : " was exported in several versions"));
            return;
        }
        for (Pi.Receivers line : versions.iterator().next()) {
            receivers(operation(include), line, new ConditionTranslator(entry, Map.of()));
        }
        included.add(include.rule());
    }

    private void receivers(Condition operation, Pi.Receivers line, ConditionTranslator own) {
        Condition when = ConditionTranslator.and(List.of(operation, own.translate(line.when())));
        Set<String> names = new TreeSet<>();
        for (Pi.Recipient recipient : line.recipients()) {
            try {
                if (recipient.isConstant()) {
                    names.add(reach(entry.whole().resolve(recipient)));
                } else {
                    computed(when, recipient, own);
                }
            } catch (IllegalArgumentException e) {
                todo(when, Gap.MISSING, "a receiver cannot be carried over: " + e.getMessage());
            }
        }
        if (!names.isEmpty()) {
            named.computeIfAbsent(when, absent -> new TreeSet<>()).addAll(names);
        }
    }

    private void computed(Condition when, Pi.Recipient recipient, ConditionTranslator own) {
        Operand none = Operand.constant("");
        Operand party = own.operand(recipient.party());
        Operand agency = own.operand(recipient.agency());
        Operand scheme = own.operand(recipient.scheme());
        Operand service = own.operand(recipient.service());
        boolean ownName = party.equals(none)
                || party.equals(Operand.header(HeaderField.RECEIVER_PARTY))
                || party.equals(Operand.header(HeaderField.SENDER_PARTY))
                || (agency instanceof Operand.Constant a
                        && scheme instanceof Operand.Constant s
                        && new Party("", a.text(), s.text()).isOwnName());
        boolean inMessage = service.equals(Operand.header(HeaderField.RECEIVER_SERVICE))
                && (party.equals(none) || party.equals(Operand.header(HeaderField.RECEIVER_PARTY)));
        Predicate<Address> possible = receiver -> fits(service, receiver.service())
                && (!ownName || fits(party, receiver.party().name()));
        lookUp(
                when,
                inMessage
                        ? new Lookup.FromMessage()
                        : new Lookup.FromContent(party, ownName ? none : agency, ownName ? none : scheme, service),
                possible,
                "the receiver " + (party.equals(none) ? "" : party + " / ") + service);
    }

    private static boolean fits(Operand operand, String name) {
        return !(operand instanceof Operand.Constant constant)
                || constant.text().equals(name);
    }

    /** Authorises the receivers that PI has a configuration for, and no others. */
    private void lookUp(Condition when, Lookup.Source from, Predicate<Address> possible, String what) {
        List<Address> known = new ArrayList<>(interfaces.receivers());
        known.addAll(entry.whole().directory.receiversOf(source));
        for (Pi.Line line : source.lines) {
            if (from instanceof Lookup.FromEndpoint && line instanceof Pi.Receivers listed) {
                listed.recipients()
                        .forEach(
                                recipient -> entry.whole().tryResolve(recipient).ifPresent(known::add));
            }
        }
        List<String> authorised = known.stream()
                .filter(DirectoryTranslator::isUsable)
                .filter(possible)
                .map(this::reach)
                .distinct()
                .sorted()
                .toList();
        rules.add(
                authorised.isEmpty()
                        ? new Rule(
                                when,
                                List.of(),
                                new Lookup(from, List.of("*")),
                                entry.todo(
                                        Gap.MISSING,
                                        "the export does not say whom " + what
                                                + " may name; list them, with their interfaces"))
                        : new Rule(when, List.of(), new Lookup(from, authorised), ""));
    }

    private NoReceiver noReceiver() {
        if (source.otherwise == Pi.Otherwise.ERROR) {
            return NoReceiver.ERROR;
        }
        if (source.otherwise == Pi.Otherwise.IGNORE) {
            if (source.interfaces.stream().anyMatch(each -> each.quality().equals("BE"))) {
                entry.note(Gap.IGNORED_CALL, "");
            }
            return NoReceiver.IGNORE;
        }
        Optional<Address> fallback = Optional.ofNullable(source.defaultReceiver)
                .filter(any -> source.otherwise == Pi.Otherwise.DEFAULT)
                .flatMap(entry.whole()::tryResolve);
        if (fallback.isEmpty()) {
            entry.note(
                    Gap.MISSING,
                    "what happens without a receiver is not understood; such a message is refused until you set noReceiver");
        }
        return fallback.map(receiver -> NoReceiver.sendTo(reach(receiver))).orElse(NoReceiver.ERROR);
    }

    private String reach(Address receiver) {
        reached.put(receiver.toString(), receiver);
        entry.whole().addReceiver(receiver, source.outbound);
        return receiver.toString();
    }

    private void todo(Condition when, Gap gap, String text) {
        rules.add(Rule.when(when).withTodo(entry.todo(gap, text)));
    }
}
