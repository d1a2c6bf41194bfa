// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.directory;

import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.Party;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** All that the exports hold. */
public final class Directory implements AutoCloseable {
    public final List<Pi.Configuration> configurations = new ArrayList<>();
    public final List<Pi.Interfaces> interfaceDeterminations = new ArrayList<>();
    /** The reusable receiver rules by name, each with the different versions that were read. */
    public final Map<String, Set<List<Pi.Receivers>>> receiverRules = new TreeMap<>();

    public final Map<String, Set<Party>> parties = new TreeMap<>();
    /** The receivers in {@code Receivers} documents. */
    public final List<Pi.Recipient> looseReceivers = new ArrayList<>();

    public final Agreements<Pi.Inbound> senderAgreements = new Agreements<>();
    public final Agreements<Pi.Outbound> receiverAgreements = new Agreements<>();
    public final Channels channels = new Channels();
    public final Repository repository = new Repository();
    public final Set<Pi.ValueGroup> valueGroups = new HashSet<>();
    /** How many objects of each other type were met. */
    public final Map<String, Integer> otherObjects = new TreeMap<>();

    public void addParty(String name, List<Party> identifiers) {
        parties.computeIfAbsent(name.strip(), absent -> new HashSet<>()).addAll(identifiers);
    }

    public void addOther(String type) {
        otherObjects.merge(type, 1, Integer::sum);
    }

    /** Gives each classic configuration its sender agreement. Call it once all is read. */
    public void applySenderAgreements() {
        for (Pi.Configuration each : configurations) {
            List<Pi.Inbound> found = each.classic && each.key != null ? senderAgreements.under(each.key) : List.of();
            if (found.size() == 1) {
                each.inbound = found.get(0);
            } else if (found.size() > 1) {
                each.lines.add(new Pi.Unreadable(
                        "", Gap.CONFLICT, "several sender agreements apply; write an entry and a sender for each"));
            }
        }
    }

    /** How a configuration reaches an interface: by its own settings, or else by a receiver agreement. */
    public List<Pi.Outbound> outbound(Pi.Configuration configuration, Address receiver, InterfaceName name) {
        List<Pi.Outbound> serving = configuration.outbound.stream()
                .filter(each -> each.receiverInterface().isEmpty()
                        || each.receiverInterface().equals(name))
                .toList();
        // The settings of a computed receiver count only for one that has none of its own.
        boolean named = serving.stream()
                .anyMatch(each -> each.receiver().equals(receiver)
                        && !each.receiverInterface().isEmpty());
        List<Pi.Outbound> own = serving.stream()
                .filter(each -> each.receiver().equals(receiver)
                        || (!named && each.receiver().toString().matches("|.*\\*.*")))
                .toList();
        Pi.Key key = configuration.key;
        return !own.isEmpty() || key == null
                ? own
                : receiverAgreements.under(new Pi.Key(
                        key.party(),
                        key.service(),
                        name.name().isEmpty() ? "*" : name.name(),
                        name.name().isEmpty() ? "*" : name.namespace(),
                        receiver.party().name(),
                        receiver.service()));
    }

    /** The receivers that a configuration has a channel or an agreement for. */
    public List<Address> receiversOf(Pi.Configuration configuration) {
        Stream<Address> agreed = receiverAgreements
                .all()
                .map(Pi.Outbound::receiver)
                .distinct()
                .filter(receiver -> configuration.outbound.isEmpty()
                        && !outbound(configuration, receiver, InterfaceName.NONE)
                                .isEmpty());
        return Stream.concat(configuration.outbound.stream().map(Pi.Outbound::receiver), agreed)
                .toList();
    }

    public List<Channel.Key> unusedChannels() {
        Set<Channel.Key> used = new HashSet<>();
        receiverAgreements.all().forEach(agreement -> used.add(agreement.channel()));
        for (Pi.Configuration each : configurations) {
            used.add(channels.resolve(each.senderChannel()));
            each.outbound.forEach(outbound -> used.add(channels.resolve(outbound.channel())));
        }
        return channels.all().stream()
                .map(Channel::key)
                .filter(key -> !used.contains(key))
                .toList();
    }

    @Override
    public void close() {
        repository.close();
    }

    /** How many bear on routing. */
    public int objects() {
        return configurations.size()
                + interfaceDeterminations.size()
                + receiverRules.size()
                + parties.size()
                + looseReceivers.size();
    }
}
