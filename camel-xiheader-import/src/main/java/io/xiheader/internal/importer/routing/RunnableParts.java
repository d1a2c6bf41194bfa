// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.routing;

import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.internal.importer.channels.ChannelOutcome;
import io.xiheader.internal.importer.channels.ChannelTranslator;
import io.xiheader.internal.importer.directory.Gap;
import io.xiheader.internal.importer.directory.NotCarriedOver;
import io.xiheader.internal.importer.directory.Pi;
import io.xiheader.internal.importer.mappings.InterfaceSchemas;
import io.xiheader.internal.importer.mappings.OperationMappings;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import io.xiheader.routing.RoutingEntry;
import io.xiheader.routing.Rule;
import io.xiheader.routing.Target;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Joins routing entries with their channels, mappings and schemas, when the import writes a folder that runs. */
public record RunnableParts(ChannelTranslator channels, OperationMappings mappings, InterfaceSchemas schemas) {
    /** The targets, with a todo on each whose channel needs one. A receiver without a target gets one if it needs that. */
    List<Target> withChannels(EntryDraft entry, Collection<Address> reached, List<Target> targets) {
        List<Target> all = new ArrayList<>();
        for (Address receiver : reached) {
            List<Target> own = targets.stream()
                    .filter(target -> target.receiver().equals(receiver.toString()))
                    .toList();
            for (Target target : own.isEmpty() ? List.of(Target.of(receiver.toString())) : own) {
                Target checked = withChannel(entry, target, receiver, target.interfaceFor(entry.sent()));
                if (!own.isEmpty() || !checked.todo().isEmpty()) {
                    all.add(checked);
                }
            }
        }
        return all;
    }

    Target withChannel(EntryDraft entry, Target target, Address receiver, InterfaceName name) {
        List<Pi.Outbound> outbound = entry.whole().directory.outbound(entry.source(), receiver, name);
        List<String> todos = new ArrayList<>();
        outbound.forEach(each -> todos.addAll(unsupported(entry, each.processing(), "to " + receiver)));
        ChannelOutcome outcome = channels.addReceiver(entry.source(), receiver, name, plain -> {
            Receiver checked =
                    outbound.stream().anyMatch(each -> each.processing().validates())
                            ? plain.with(ReceiverOption.SCHEMA, schema(entry, name))
                            : plain;
            try {
                return channels.sendsHeader(entry.source(), receiver, name)
                        ? HeaderMappings.addTo(checked, outbound, entry)
                        : checked;
            } catch (IllegalArgumentException e) {
                todos.add(entry.todo(
                        Gap.SETTING, "the header mapping to " + receiver + " is not carried over: " + e.getMessage()));
                return checked;
            }
        });
        todos.addAll(report(entry, outcome, "to " + receiver));
        if (todos.isEmpty()) {
            return target;
        }
        Target stopped = target.withTodo(Stream.concat(Stream.of(target.todo()), todos.stream())
                .filter(text -> !text.isEmpty())
                .distinct()
                .collect(Collectors.joining("; ")));
        entry.whole().moveComments(target, stopped);
        return stopped;
    }

    /** The entry with its logins and its schema, and with a first rule that stops all its messages if its sender's side needs a todo. */
    RoutingEntry withSender(EntryDraft entry, RoutingEntry routing) {
        if (entry.source().file.isEmpty()) {
            return routing; // a stand-in, which is all todo
        }
        ChannelOutcome outcome = channels.addSender(entry.source(), entry.attributes());
        List<String> todos = new ArrayList<>(report(entry, outcome, "of the sender"));
        Pi.Inbound inbound = entry.source().inbound;
        todos.addAll(unsupported(entry, inbound.processing(), "of the sender"));
        List<String> logins = inbound.users().stream()
                .filter(user -> user.matches("[^:\\p{C}\\p{Zl}\\p{Zp}]+"))
                .toList();
        if (logins.size() < inbound.users().size()) {
            todos.add(entry.todo(Gap.SETTING, "not each of its assigned users can be a login; write its logins"));
        } else if (!logins.isEmpty()) {
            entry.note(Gap.LOGINS, String.join(", ", logins));
        }
        List<Rule> rules = new ArrayList<>(routing.rules());
        if (!todos.isEmpty()) {
            rules.add(0, Rule.always().withTodo(String.join("; ", todos)));
        }
        RoutingEntry result = new RoutingEntry(
                        routing.name(),
                        routing.match(),
                        routing.namespaces(),
                        rules,
                        routing.interfaces(),
                        routing.noReceiver())
                .logins(logins)
                .schema(inbound.processing().validates() ? schema(entry, entry.sent()) : "");
        if (!outcome.comment().isEmpty()) {
            entry.whole().comment(result, outcome.comment());
        }
        return result;
    }

    private String schema(EntryDraft entry, InterfaceName name) {
        String file = schemas.of(name.isEmpty() ? new InterfaceName(entry.name(), "") : name);
        entry.uses(file);
        return file;
    }

    private static List<String> unsupported(EntryDraft entry, Pi.Processing processing, String side) {
        return processing.unsupported().stream()
                .map(what -> entry.todo(Gap.SETTING, what + " on the channel " + side + " is not carried over"))
                .toList();
    }

    /** The target with its mapping, or with a todo. One that splits gives the same target for each of its interfaces. */
    Target withMapping(EntryDraft entry, Target target, Address receiver, Pi.Mapping mapping, Object user) {
        try {
            OperationMappings.Written written = mappings.write(mapping, user);
            if (mapping.splits() && written.split().isEmpty()) {
                throw new NotCarriedOver("it is to split the message, but makes only one");
            }
            entry.uses(written.endpoint());
            Target mapped = target.withMapping(written.endpoint());
            for (InterfaceName name : written.split()) {
                if (!name.equals(target.interfaceFor(entry.sent()))) {
                    mapped = withChannel(entry, mapped, receiver, name);
                }
            }
            return mapped;
        } catch (IllegalArgumentException e) {
            return target.withTodo(todo(entry, mapping, e));
        }
    }

    static String todo(EntryDraft entry, Pi.Mapping mapping, IllegalArgumentException reason) {
        return entry.todo(Gap.BROKEN_MAPPING, "mapping " + mapping.name().name() + ": " + reason.getMessage());
    }

    private static List<String> report(EntryDraft entry, ChannelOutcome outcome, String side) {
        entry.uses(outcome.placeholders());
        if (outcome.lacking()) {
            entry.note(
                    Gap.NO_CHANNEL,
                    outcome.channel().isEmpty() ? "the channel " + side : outcome.channel() + ", " + side);
        }
        outcome.notes().forEach((gap, detail) -> entry.whole().report.add(gap, outcome.channel(), detail));
        return outcome.todos().stream()
                .map(text -> entry.todo(Gap.SETTING, text))
                .toList();
    }
}
