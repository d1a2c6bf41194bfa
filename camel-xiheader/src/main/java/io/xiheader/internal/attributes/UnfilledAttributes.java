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
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds conditions on an attribute of PI's adapters that the sender's sources never fill. */
public final class UnfilledAttributes {
    private UnfilledAttributes() {}

    /** A sentence for each. Senders that are not known to use only sources are not judged. */
    public static List<String> in(List<RoutingEntry> routing, List<Sender> senders) {
        List<String> found = new ArrayList<>();
        for (RoutingEntry entry : routing) {
            List<Operand.Dynamic> read = attributesOf(entry);
            List<Sender> sources = read.isEmpty() || mayBeSetByLookup(entry) ? List.of() : sourcesOf(entry, senders);
            for (Operand.Dynamic attribute : read) {
                if (!sources.isEmpty() && sources.stream().noneMatch(source -> mayFill(source, attribute))) {
                    found.add("the routing entry '" + entry.name() + "' tests the attribute " + attribute.name()
                            + " of "
                            + attribute.namespace() + ", which the source of "
                            + sources.stream().map(Sender::toString).distinct().collect(Collectors.joining(", "))
                            + " never fills");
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
    private static List<Sender> sourcesOf(RoutingEntry entry, List<Sender> senders) {
        Match match = entry.match();
        return senders.stream()
                .filter(sender -> match.pattern(HeaderField.SENDER_SERVICE).exact()
                        && match.pattern(HeaderField.SENDER_SERVICE).matches(sender.service())
                        && match.pattern(HeaderField.SENDER_PARTY).matches(sender.party())
                        && (!sender.endpoint().isEmpty()
                                || sender.callsOverHttp()
                                || !sender.login().isEmpty())
                        && (sender.senderInterface().isEmpty()
                                || match.pattern(HeaderField.INTERFACE)
                                        .matches(sender.senderInterface().name())))
                .toList();
    }

    /** An XI envelope and the JMS form carry attributes of their own. */
    private static boolean mayFill(Sender source, Operand.Dynamic attribute) {
        return Set.of("xi", "jms").contains(source.format())
                || (source.format().equals("idoc")
                        && ControlRecord.ATTRIBUTE_NAMESPACES.contains(attribute.namespace()))
                || SourceKind.of(source.endpoint())
                        .map(kind -> AdapterAttributes.fills(kind, source, attribute))
                        .orElse(true);
    }
}
