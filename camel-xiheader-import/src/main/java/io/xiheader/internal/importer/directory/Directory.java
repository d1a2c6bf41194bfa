// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.directory;

import io.xiheader.header.Party;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** All that the exports hold. */
public final class Directory implements AutoCloseable {
    public final List<Pi.Configuration> configurations = new ArrayList<>();
    public final List<Pi.Interfaces> interfaceDeterminations = new ArrayList<>();
    /** The reusable receiver rules by name, each with the different versions that were read. */
    public final Map<String, Set<List<Pi.Receivers>>> receiverRules = new TreeMap<>();

    public final Map<String, Set<Party>> parties = new TreeMap<>();
    /** The receivers in {@code Receivers} documents. */
    public final List<Pi.Recipient> looseReceivers = new ArrayList<>();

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

    public List<Channel.Key> unusedChannels() {
        Set<Channel.Key> used = new HashSet<>();
        for (Pi.Configuration each : configurations) {
            used.add(channels.resolve(each.senderChannel));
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
