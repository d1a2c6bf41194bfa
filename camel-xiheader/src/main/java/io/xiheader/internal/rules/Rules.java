// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.rules;

import io.xiheader.priority.PriorityRule;
import io.xiheader.routing.Partner;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.RoutingEntry;
import io.xiheader.routing.Sender;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a rules file says, not yet checked as a whole. */
record Rules(
        Map<String, String> namespaces,
        List<Partner> parties,
        List<Sender> senders,
        List<Receiver> receivers,
        List<RoutingEntry> routing,
        List<PriorityRule> priorities) {
    Rules {
        namespaces = Collections.unmodifiableMap(new TreeMap<>(namespaces));
        parties = List.copyOf(parties);
        senders = List.copyOf(senders);
        receivers = List.copyOf(receivers);
        routing = List.copyOf(routing);
        priorities = List.copyOf(priorities);
    }

    Rules withPriorities(List<PriorityRule> other) {
        return new Rules(namespaces, parties, senders, receivers, routing, other);
    }
}
