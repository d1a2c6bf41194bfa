// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.attributes;

import io.xiheader.header.HeaderField;
import io.xiheader.internal.format.idoc.ControlRecord;
import io.xiheader.match.Match;
import io.xiheader.routing.Condition;
import io.xiheader.routing.Lookup;
import io.xiheader.routing.Operand;
import io.xiheader.routing.RoutingEntry;
import io.xiheader.routing.Sender;
import io.xiheader.routing.SenderOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds conditions on an attribute of PI's adapters that the sender's sources never fill. */
public final class UnfilledAttributes {
    /** Rules files with such a sender have been released, and must go on opening. Without a format it may bring envelopes. */
    private static final Set<String> RELEASED_FORMATS = Set.of("", "auto", "payload", "hdr");

    private UnfilledAttributes() {}

    /** A certain one refuses the rules. It is not certain if a todo stops the entry's messages anyway. */
    public record Finding(String text, boolean certain) {}

    /** Senders that are not known to have a source or an address are not judged. */
    public static List<Finding> in(List<RoutingEntry> routing, List<Sender> senders) {
        List<Finding> found = new ArrayList<>();
        for (RoutingEntry entry : routing) {
            List<Operand.Dynamic> read = attributesOf(entry);
            List<Sender> items = read.isEmpty() || mayBeSetByLookup(entry) ? List.of() : itemsOf(entry, senders);
            List<Sender> sources = items.stream()
                    .filter(item -> !item.endpoint().isEmpty() || item.callsOverHttp())
                    .toList();
            boolean certain =
                    items.stream().noneMatch(item -> !item.callsOverHttp() && RELEASED_FORMATS.contains(item.format()))
                            && entry.rules().stream()
                                    .noneMatch(rule -> !rule.todo().isEmpty()
                                            && rule.when().equals(Condition.always()));
            for (Operand.Dynamic attribute : read) {
                if (!sources.isEmpty() && sources.stream().noneMatch(source -> mayFill(source, attribute))) {
                    found.add(new Finding(
                            "the routing entry '" + entry.name() + "' tests the attribute " + attribute.name()
                                    + " of " + attribute.namespace() + ", which the source of "
                                    + sources.stream()
                                            .map(Sender::toString)
                                            .distinct()
                                            .collect(Collectors.joining(", "))
                                    + " never fills",
                            certain));
                }
            }
        }
        return found;
    }

    private static List<Operand.Dynamic> attributesOf(RoutingEntry entry) {
        return entry.conditions().stream()
                .flatMap(Condition::flatten)
                .flatMap(condition -> condition instanceof Condition.Comparison comparison
                                && comparison.operand() instanceof Operand.Dynamic attribute
                                && attribute.namespace().startsWith(AdapterAttributes.ADAPTERS)
                        ? Stream.of(attribute)
                        : Stream.<Operand.Dynamic>empty())
                .distinct()
                .toList();
    }

    private static boolean mayBeSetByLookup(RoutingEntry entry) {
        return entry.rules().stream()
                .anyMatch(rule -> rule.lookup() != null && rule.lookup().source() instanceof Lookup.FromEndpoint);
    }

    /** None if the entry is for several services, any of which may post XI messages with attributes of its own. */
    private static List<Sender> itemsOf(RoutingEntry entry, List<Sender> senders) {
        Match match = entry.match();
        return senders.stream()
                .filter(sender -> match.pattern(HeaderField.SENDER_SERVICE).exact()
                        && match.pattern(HeaderField.SENDER_SERVICE).matches(sender.service())
                        && match.pattern(HeaderField.SENDER_PARTY).matches(sender.party())
                        && (!sender.endpoint().isEmpty()
                                || sender.callsOverHttp()
                                || !sender.login().isEmpty())
                        && (!sender.format().equals("idoc")
                                || match.pattern(HeaderField.INTERFACE_NAMESPACE)
                                        .matches(ControlRecord.NAMESPACE))
                        && (sender.senderInterface().isEmpty()
                                || match.pattern(HeaderField.INTERFACE)
                                        .matches(sender.senderInterface().name())))
                .toList();
    }

    /** Whether a sender's source or address ever gives the attribute. An XI envelope and the JMS form carry any. */
    public static boolean mayFill(Sender source, Operand.Dynamic attribute) {
        if (Set.of("xi", "jms").contains(source.format())
                || (source.format().equals("idoc")
                        && ControlRecord.ATTRIBUTE_NAMESPACES.contains(attribute.namespace())
                        && ControlRecord.FIELDS.contains(attribute.name()))) {
            return true;
        }
        if (!source.callsOverHttp()) {
            return SourceKind.of(source.endpoint())
                    .map(kind -> AdapterAttributes.fills(kind, source, attribute))
                    .orElse(true);
        }
        if (source.format().equals("soap")) {
            return attribute.namespace().equals(AdapterAttributes.SOAP)
                    && Set.of("SRemoteUser", "SndrSOAPAction").contains(attribute.name());
        }
        // Any parameter of a REST call's query is an attribute.
        return attribute.namespace().equals(AdapterAttributes.REST)
                && (source.format().equals("json")
                        || (source.format().equals("payload")
                                && source.option(SenderOption.PATH).isPresent()));
    }
}
