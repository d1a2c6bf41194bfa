// SPDX-License-Identifier: Apache-2.0
package io.xiheader.cli.directory;

import io.xiheader.header.Party;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** All that the exports hold. */
final class Directory {
    final List<Pi.Configuration> configurations = new ArrayList<>();
    final List<Pi.Interfaces> interfaceDeterminations = new ArrayList<>();
    /** The reusable receiver rules by name, each with the different versions that were read. */
    final Map<String, Set<List<Pi.Receivers>>> receiverRules = new TreeMap<>();

    final Map<String, Set<Party>> parties = new TreeMap<>();
    /** The receivers in {@code Receivers} documents. */
    final List<Pi.Recipient> looseReceivers = new ArrayList<>();
    /** Channel names by the ids that a cache dump refers to them with. */
    final Map<String, String> channels = new HashMap<>();
    /** How many objects of each other type were met. */
    final Map<String, Integer> otherObjects = new TreeMap<>();

    void addParty(String name, List<Party> identifiers) {
        parties.computeIfAbsent(name.strip(), absent -> new HashSet<>()).addAll(identifiers);
    }

    void addOther(String type) {
        otherObjects.merge(type, 1, Integer::sum);
    }

    int objects() {
        return configurations.size()
                + interfaceDeterminations.size()
                + receiverRules.size()
                + parties.size()
                + looseReceivers.size();
    }
}
