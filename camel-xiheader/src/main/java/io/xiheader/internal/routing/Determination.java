// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.routing;

import io.xiheader.content.Content;
import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.text.Printable;
import io.xiheader.internal.xpath.PayloadException;
import io.xiheader.routing.Lookup;
import io.xiheader.routing.NoReceiver;
import io.xiheader.routing.RoutingException;
import io.xiheader.routing.RoutingException.Kind;
import io.xiheader.routing.Rule;
import io.xiheader.routing.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Applies the rules of one entry to one message, and gives the targets that it goes to. */
final class Determination {
    private final Router router;
    private final CompiledEntry compiled;
    private final Evaluation evaluation;
    private final Function<String, byte[]> endpoints;
    private final List<Target> targets = new ArrayList<>();
    private final List<Target> computedDefaults = new ArrayList<>();
    private Map<String, List<String>> searchValues = Map.of();
    private XiHeader header;
    private boolean ignore;
    private boolean byDefault;

    Determination(
            Router router,
            CompiledEntry compiled,
            XiHeader header,
            Content payload,
            Function<String, byte[]> endpoints) {
        this.router = router;
        this.compiled = compiled;
        this.header = header;
        this.evaluation = new Evaluation(compiled, header, payload, router.parties());
        this.endpoints = endpoints;
    }

    /** The targets in the order of their rules; none if the message is to be ignored. */
    List<Target> targets() {
        try (evaluation) {
            return decide();
        }
    }

    private List<Target> decide() {
        List<Lookup> fromMessage = new ArrayList<>();
        for (Rule rule : compiled.entry.rules()) {
            if (evaluation.holds(rule.when())) {
                apply(rule, fromMessage);
            }
        }
        if (!fromMessage.isEmpty()) {
            header.receivers().forEach(named -> add(authorised(named, fromMessage, "The message")));
        }
        if (targets.isEmpty()) {
            noReceiver(compiled.entry.noReceiver());
        }
        if (!targets.isEmpty() && !compiled.entry.search().isEmpty()) {
            searchValues = evaluation.searchValues();
        }
        return targets;
    }

    /** What the message has for the entry's search keys, once the targets are known. */
    Map<String, List<String>> searchValues() {
        return searchValues;
    }

    /** The header with the attributes that an extended determination has set. */
    XiHeader header() {
        return header;
    }

    /** Whether the targets are the entry's default receivers. */
    boolean byDefault() {
        return byDefault;
    }

    private void apply(Rule rule, List<Lookup> fromMessage) {
        if (!rule.todo().isEmpty()) {
            throw evaluation.todo(rule.todo());
        }
        rule.to().forEach(this::add);
        Lookup lookup = rule.lookup();
        if (lookup == null) {
            return;
        }
        if (lookup.source() instanceof Lookup.FromEndpoint source) {
            compute(source, lookup);
        } else if (lookup.source() instanceof Lookup.FromContent source) {
            new ContentAddresses(compiled, evaluation)
                    .read(source)
                    .forEach(address -> add(authorised(address, List.of(lookup), "The message's content")));
        } else {
            fromMessage.add(lookup);
        }
    }

    private void noReceiver(NoReceiver outcome) {
        byDefault = true;
        // The entry's own noReceiver beats that of a Receivers document.
        boolean open = outcome.equals(NoReceiver.ERROR);
        (open ? computedDefaults : outcome.to()).forEach(this::add);
        boolean ignored = outcome.ignore() || (open && ignore);
        if (targets.isEmpty() && (!ignored || header.isBestEffort())) {
            throw new RoutingException(
                    Kind.NO_RECEIVER,
                    "No rule of the " + compiled + " gives a receiver for " + router.describe(header)
                            + (ignored ? "; a synchronous call cannot be ignored" : ""));
        }
    }

    private void add(Target target) {
        if (!evaluation.holds(target.when())) {
            return;
        }
        List<Target> interfaces = compiled.interfaces.get(target.receiver());
        if (interfaces == null
                || !TargetMappings.isBare(target)
                || !target.todo().isEmpty()) {
            take(target);
        } else {
            takeHolding(interfaces, target, "");
        }
    }

    private void takeHolding(List<Target> interfaces, Target reached, String name) {
        int before = targets.size();
        for (Target candidate : interfaces) {
            if (evaluation.holds(candidate.when())) {
                take(reached.inOrder() ? candidate.ordered() : candidate);
            }
        }
        if (targets.size() == before) {
            throw new RoutingException(
                    Kind.NO_INTERFACE,
                    "The " + compiled + " has no interface " + (name.isEmpty() ? "" : Printable.shown(name) + " ")
                            + "for " + reached.receiver() + " whose condition holds for " + router.describe(header));
        }
    }

    private void take(Target target) {
        if (!target.todo().isEmpty()) {
            throw evaluation.todo(target.todo());
        }
        targets.add(target);
    }

    private Target authorised(Address named, List<Lookup> lookups, String origin) {
        Address address = router.parties().normalize(named);
        if (lookups.stream().noneMatch(lookup -> lookup.authorises(address))) {
            throw new RoutingException(
                    Kind.UNAUTHORISED_RECEIVER,
                    origin + " names the receiver " + Printable.shown(address.toString()) + ", which the " + compiled
                            + " does not authorise");
        }
        return router.known(address, origin);
    }

    private void compute(Lookup.FromEndpoint source, Lookup lookup) {
        String origin = "The extended determination";
        String failed = origin + " of the " + compiled;
        evaluation.close(); // the call may take long, and may need the memory for a mapping
        byte[] answer;
        try {
            answer = endpoints.apply(source.endpoint());
        } catch (RuntimeException e) {
            throw new RoutingException(Kind.LOOKUP_FAILED, failed + " failed", e);
        }
        if (endpoints instanceof ExtendedLookup called) {
            header =
                    header.toBuilder().dynamicConfiguration(called.attributes()).build();
            evaluation.see(header);
        }
        ReceiversDocument document;
        try {
            document = ReceiversDocument.parse(answer);
        } catch (IllegalArgumentException | PayloadException e) {
            throw new RoutingException(
                    Kind.LOOKUP_FAILED, failed + " returned no Receivers document: " + e.getMessage(), e);
        }
        for (ReceiversDocument.Named named : document.receivers()) {
            Target target = authorised(named.address(), List.of(lookup), origin);
            if (named.interfaces().isEmpty()) {
                add(target);
            }
            named.interfaces().forEach(name -> addInterface(target, name));
        }
        ignore |= document.ignore();
        if (document.receivers().isEmpty()) {
            document.defaults()
                    .forEach(named -> computedDefaults.add(authorised(named.address(), List.of(lookup), origin)));
        }
    }

    /** Where the entry lists the receiver's interfaces, a computed one must be among them, and gets its mapping. */
    private void addInterface(Target target, InterfaceName name) {
        List<Target> listed = compiled.interfaces.get(target.receiver());
        if (listed == null) {
            take(target.withInterface(name.name(), name.namespace()));
            return;
        }
        List<Target> same = listed.stream()
                .filter(candidate -> {
                    InterfaceName own = candidate.interfaceFor(header.senderInterface());
                    return name.namespace().isEmpty() ? own.name().equals(name.name()) : own.equals(name);
                })
                .toList();
        takeHolding(same, target, name.name());
    }
}
