// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.directory;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The channels of the exports. */
public final class Channels {
    private final Map<Channel.Key, List<Channel>> versions = new HashMap<>();
    private final Map<Channel.Key, Channel.Key> byId = new HashMap<>();

    /** The id is that of a cache dump, or empty. */
    public void add(Channel channel, String id) {
        if (!id.isBlank()) {
            byId.put(Channel.Key.ofId(id), channel.key());
        }
        List<Channel> known = versions.computeIfAbsent(channel.key(), absent -> new ArrayList<>());
        if (known.stream().noneMatch(other -> other.covers(channel))) {
            known.removeIf(channel::covers);
            known.add(channel);
        }
    }

    /** The key in place of an id, if the channel is known. */
    public Channel.Key resolve(Channel.Key reference) {
        return byId.getOrDefault(reference, reference);
    }

    /** None if the exports lack it, and several if they disagree. */
    public List<Channel> versions(Channel.Key reference) {
        return versions.getOrDefault(resolve(reference), List.of());
    }

    public List<Channel> all() {
        return versions.values().stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparing(channel -> channel.key().toString()))
                .toList();
    }
}
