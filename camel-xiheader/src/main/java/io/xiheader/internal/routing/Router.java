// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.routing;

import io.xiheader.content.Content;
import io.xiheader.header.Address;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.match.MatchIndex;
import io.xiheader.internal.text.Printable;
import io.xiheader.match.Conflict;
import io.xiheader.routing.Copy;
import io.xiheader.routing.Delivery;
import io.xiheader.routing.Lookup;
import io.xiheader.routing.Mappings;
import io.xiheader.routing.Operand;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.RoutingEntry;
import io.xiheader.routing.RoutingException;
import io.xiheader.routing.RoutingException.Kind;
import io.xiheader.routing.RoutingTrace;
import io.xiheader.routing.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Receiver determination. Immutable, and safe for any number of threads. Applications reach it through a rule set. */
public final class Router {
    private static final List<HeaderField> SENDER = List.of(HeaderField.SENDER_PARTY, HeaderField.SENDER_SERVICE);

    private final Parties parties;
    private final Map<Address, List<Receiver>> receivers = new HashMap<>();
    private final Map<Channel, Receiver> channels = new HashMap<>();
    private final IdentityHashMap<RoutingEntry, CompiledEntry> compiled = new IdentityHashMap<>();
    private final Map<String, CompiledEntry> byMatchDigest = new HashMap<>();
    private final Map<List<String>, String> mappingsByReceiverAndDigest = new HashMap<>();
    private final MatchIndex<RoutingEntry> index;
    private final MatchIndex<RoutingEntry> senders;

    private record Channel(String receiver, InterfaceName receiverInterface) {}

    /**
     * Compiles the entries. Whether the receivers that they name exist is for the caller to check.
     *
     * @param invalid is told of each operand whose XPath cannot be used; the router must then be discarded
     */
    public Router(
            Map<String, String> namespaces,
            Parties parties,
            List<Receiver> receivers,
            List<RoutingEntry> entries,
            BiConsumer<Operand, String> invalid) {
        this.parties = parties;
        for (Receiver receiver : receivers) {
            List<Receiver> own = this.receivers.computeIfAbsent(receiver.address(), address -> new ArrayList<>(1));
            own.add(receiver.receiverInterface().isEmpty() ? 0 : own.size(), receiver);
            channels.put(new Channel(receiver.name(), receiver.receiverInterface()), receiver);
        }
        for (RoutingEntry entry : entries) {
            CompiledEntry ready = new CompiledEntry(entry, namespaces, 0, invalid);
            compiled.put(entry, ready);
            byMatchDigest.put(ready.matchDigest, ready);
            for (Target target : entry.targets()) {
                Mappings all = target.mappings();
                for (String mapping : List.of(all.request(), all.response(), all.fault())) {
                    if (!mapping.isEmpty()) {
                        mappingsByReceiverAndDigest.put(
                                List.of(target.receiver(), CopyReference.digest(mapping)), mapping);
                    }
                }
            }
        }
        index = new MatchIndex<>(entries);
        senders = new MatchIndex<>(entries, SENDER);
    }

    /** Entries that overlap with neither more specific, and without a third for exactly their overlap. */
    public List<Conflict> conflicts(int limit) {
        return index.conflicts(true, limit, MatchIndex.REPORTS_PER_RULE);
    }

    /** A receiver's entry without an interface, or else its first. */
    public Optional<Receiver> receiver(String name) {
        return Optional.ofNullable(receivers.get(Address.parse(name))).map(entries -> entries.get(0));
    }

    /** All entries of a receiver. */
    public List<Receiver> entriesOf(String name) {
        return Collections.unmodifiableList(receivers.getOrDefault(Address.parse(name), List.of()));
    }

    /** The entry that serves an interface: its own, or else the one without an interface. */
    public Optional<Receiver> receiver(String name, InterfaceName receiverInterface) {
        List<Receiver> entries = entriesOf(name);
        if (entries.isEmpty()) {
            return Optional.empty();
        }
        Receiver main = entries.get(0);
        return Optional.ofNullable(channels.get(new Channel(main.name(), receiverInterface)))
                .or(() -> Optional.ofNullable(
                        channels.get(new Channel(main.name(), new InterfaceName(receiverInterface.name(), "")))))
                .or(() -> Optional.of(main)
                        .filter(plain -> plain.receiverInterface().isEmpty()));
    }

    /**
     * The copies of a message with a complete header; none if it is to be ignored.
     *
     * @param trusted whether the message may name any receiver if its sender has no routing entries
     */
    public List<Copy> determine(XiHeader header, Content payload, Function<String, byte[]> endpoints, boolean trusted) {
        CompiledEntry entry = entryFor(header);
        if (entry == null) {
            return new CopyFactory(this, header).of(namedReceivers(header, trusted), null, false, Map.of());
        }
        Determination determination = new Determination(this, entry, header, payload, endpoints);
        List<Target> targets = determination.targets();
        return new CopyFactory(this, determination.header())
                .of(targets, entry, determination.byDefault(), determination.searchValues());
    }

    /** Whether the message that a copy was made of could have named this receiver. In doubt it could not. */
    public boolean authorises(String receiver, String reference, XiHeader copy, Content payload, boolean trusted) {
        try {
            XiHeader header =
                    reference.isEmpty() ? copy : CopyReference.parse(reference).original(copy);
            CompiledEntry entry = entryFor(header);
            if (entry == null) {
                return trusted && !hasEntries(header.sender());
            }
            try (Evaluation evaluation = new Evaluation(entry, header, payload, parties)) {
                return entry.entry.rules().stream()
                        .anyMatch(rule -> rule.lookup() != null
                                && rule.lookup().source() instanceof Lookup.FromMessage
                                && rule.lookup().authorises(Address.parse(receiver))
                                && rule.todo().isEmpty()
                                && evaluation.holds(rule.when()));
            }
        } catch (RoutingException undecided) {
            return false;
        }
    }

    /** What a copy with this payload has for the search keys of the entry that matches its message now. */
    public Map<String, List<String>> searchValues(String reference, XiHeader copy, Content payload) {
        XiHeader header =
                reference.isEmpty() ? copy : CopyReference.parse(reference).original(copy);
        CompiledEntry entry = entryFor(header);
        if (entry == null) {
            return Map.of();
        }
        try (Evaluation evaluation = new Evaluation(entry, header, payload, parties)) {
            return evaluation.searchValues();
        }
    }

    /** The most specific entry that matches. */
    public Optional<RoutingEntry> entry(XiHeader header) {
        return index.best(fields(header));
    }

    /** Whether some entry matches this sender's party and service. */
    public boolean hasEntries(Address sender) {
        return senders.best(fields(XiHeader.builder().sender(sender).build())).isPresent();
    }

    /** The receivers that the entry for this message lists, whether or not their conditions hold. */
    public List<String> listedReceivers(XiHeader header) {
        CompiledEntry entry = entryFor(header);
        return entry == null
                ? List.of()
                : entry.entry.targets().stream().map(Target::receiver).toList();
    }

    /** An unmapped copy of a message with a complete header, for a receiver that no rule chose. */
    public Copy copyFor(XiHeader header, String receiver, boolean onlyCopy) {
        return new CopyFactory(this, header).plain(required(receiver), onlyCopy);
    }

    /** Where a copy goes now. */
    public Delivery delivery(String receiver, String reference, XiHeader copy, Content payload) {
        Receiver found = required(receiver, copy.receiverInterface());
        return new Delivery(
                found,
                reference.isEmpty()
                        ? Mappings.EMPTY
                        : new MappingFinder(this, found.name(), CopyReference.parse(reference), copy).find(payload));
    }

    /** The entries that match, and what the conditions of the most specific one find in the whole message. */
    public RoutingTrace trace(XiHeader header, Content payload) {
        List<RoutingEntry> entries = index.all(fields(header));
        CompiledEntry entry = entryFor(header);
        return new RoutingTrace(
                describe(header),
                entries,
                entry == null ? List.of() : new Tracer(entry, header, payload, parties).steps());
    }

    Parties parties() {
        return parties;
    }

    @Nullable
    CompiledEntry entryFor(XiHeader header) {
        return entry(header).map(compiled::get).orElse(null);
    }

    @Nullable
    CompiledEntry entryWithDigest(String matchDigest) {
        return byMatchDigest.get(matchDigest);
    }

    Optional<String> mappingWithDigest(String receiver, String digest) {
        return Optional.ofNullable(mappingsByReceiverAndDigest.get(List.of(receiver, digest)));
    }

    /** The target for a normalized address that came with a message. */
    Target known(Address address, String origin) {
        List<Receiver> entries = receivers.get(address);
        if (entries == null) {
            throw new RoutingException(
                    Kind.UNKNOWN_RECEIVER,
                    origin + " names the receiver " + Printable.shown(address.toString())
                            + ", which the rules do not list");
        }
        return Target.of(entries.get(0).name());
    }

    String describe(XiHeader header) {
        Address sender = parties.normalize(header.sender());
        InterfaceName sent = header.senderInterface();
        return (sent.isEmpty() ? "a message without an interface" : Printable.shown(sent.toString())) + " from "
                + (sender.isEmpty() ? "an unnamed sender" : Printable.shown(sender.toString()));
    }

    Receiver required(String name) {
        return receiver(name)
                .orElseThrow(() -> new RoutingException(
                        Kind.UNKNOWN_RECEIVER, "The rules have no receiver " + Printable.shown(name)));
    }

    Receiver required(String name, InterfaceName receiverInterface) {
        return receiver(name, receiverInterface)
                .orElseThrow(() -> new RoutingException(
                        Kind.UNKNOWN_RECEIVER,
                        "The receiver " + required(name) + " has no endpoint for "
                                + (receiverInterface.isEmpty()
                                        ? "a message without an interface"
                                        : "the interface " + Printable.shown(receiverInterface.toString()))));
    }

    private Function<HeaderField, @Nullable String> fields(XiHeader header) {
        return field -> parties.read(field, header::get);
    }

    private List<Target> namedReceivers(XiHeader header, boolean trusted) {
        if (hasEntries(header.sender())) {
            throw new RoutingException(
                    Kind.NO_ENTRY, "The sender has routing entries, but none matches " + describe(header));
        }
        if (header.receivers().isEmpty()) {
            throw new RoutingException(
                    Kind.NO_RECEIVER,
                    "No routing entry matches " + describe(header) + ", and the message names no receiver");
        }
        if (!trusted) {
            throw new RoutingException(
                    Kind.UNAUTHORISED_RECEIVER,
                    "No routing entry matches " + describe(header) + ". On a server with several logins, a message may"
                            + " name its own receivers only if 'senders' binds its sender to the login that posted it");
        }
        return header.receivers().stream()
                .map(named -> known(parties.normalize(named), "The message"))
                .toList();
    }
}
