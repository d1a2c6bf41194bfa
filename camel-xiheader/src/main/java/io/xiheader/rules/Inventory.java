// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import io.xiheader.internal.rules.Rules;
import io.xiheader.routing.Condition;
import io.xiheader.routing.Lookup;
import io.xiheader.routing.Mappings;
import io.xiheader.routing.RoutingEntry;
import io.xiheader.routing.Rule;
import io.xiheader.routing.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lists what a rule set needs from outside: endpoints, and the parts that someone has yet to write. */
record Inventory(Rules rules) {
    List<EndpointUse> endpoints() {
        List<EndpointUse> uses = new ArrayList<>();
        rules.senders().forEach(sender -> uses.add(new EndpointUse("sender " + sender, sender.endpoint())));
        rules.receivers().forEach(receiver -> uses.add(new EndpointUse("receiver " + receiver, receiver.endpoint())));
        rules.alerts().forEach(alert -> uses.add(new EndpointUse("alerts", alert.endpoint())));
        for (RoutingEntry entry : rules.routing()) {
            String in = " in routing entry '" + entry.name() + "'";
            for (Rule rule : entry.rules()) {
                if (rule.lookup() != null && rule.lookup().source() instanceof Lookup.FromEndpoint source) {
                    uses.add(new EndpointUse("fromEndpoint" + in, source.endpoint()));
                }
            }
            for (Target target : entry.targets()) {
                String of = " for " + target.describe() + in;
                uses.add(new EndpointUse("mapping" + of, target.mappings().request()));
                uses.add(new EndpointUse(
                        "responseMapping" + of, target.mappings().response()));
                uses.add(new EndpointUse("faultMapping" + of, target.mappings().fault()));
            }
        }
        return uses.stream()
                .filter(use -> !use.uri().isEmpty() && !use.uri().equals(Mappings.NONE))
                .distinct()
                .toList();
    }

    List<String> todos() {
        return rules.routing().stream()
                .flatMap(entry -> todos(entry).filter(text -> !text.isEmpty()).map(text -> entry.name() + ": " + text))
                .distinct()
                .toList();
    }

    private static Stream<String> todos(RoutingEntry entry) {
        return Stream.of(
                        entry.rules().stream().map(Rule::todo),
                        entry.targets().stream().map(Target::todo),
                        entry.conditions().stream()
                                .flatMap(Condition::flatten)
                                .map(condition -> condition instanceof Condition.Todo todo ? todo.text() : ""))
                .flatMap(texts -> texts);
    }
}
