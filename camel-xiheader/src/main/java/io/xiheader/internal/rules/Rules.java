// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.rules;

import io.xiheader.priority.PriorityRule;
import io.xiheader.routing.AlertRule;
import io.xiheader.routing.Conversion;
import io.xiheader.routing.Partner;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.RoutingEntry;
import io.xiheader.routing.Sender;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a rules file says, not yet checked as a whole. */
public record Rules(
        Map<String, String> namespaces,
        List<Partner> parties,
        List<Sender> senders,
        List<Receiver> receivers,
        List<RoutingEntry> routing,
        List<PriorityRule> priorities,
        List<String> valueMappings,
        Map<String, Conversion> conversions,
        List<AlertRule> alerts) {
    /** The version of the file format. */
    public static final String VERSION = "1";

    /** The keys of {@code fromContent}, in the order of its operands. */
    public static final List<String> ADDRESS_KEYS = List.of("party", "agency", "scheme", "service");

    public Rules {
        namespaces = Collections.unmodifiableMap(new TreeMap<>(namespaces));
        parties = List.copyOf(parties);
        senders = List.copyOf(senders);
        receivers = List.copyOf(receivers);
        routing = List.copyOf(routing);
        priorities = List.copyOf(priorities);
        valueMappings = List.copyOf(valueMappings);
        alerts = List.copyOf(alerts);
        conversions = Collections.unmodifiableMap(new TreeMap<>(conversions));
    }

    public Rules withPriorities(List<PriorityRule> other) {
        return new Rules(namespaces, parties, senders, receivers, routing, other, valueMappings, conversions, alerts);
    }
}
