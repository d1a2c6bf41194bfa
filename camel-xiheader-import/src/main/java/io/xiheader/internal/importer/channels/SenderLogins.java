// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.channels;

import io.xiheader.header.Address;
import io.xiheader.header.Party;
import io.xiheader.internal.importer.directory.Directory;
import io.xiheader.internal.importer.directory.Pi;
import io.xiheader.routing.Sender;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Binds senders to the users that their configurations assign. PI assigns users to one configuration, but a login here
 * holds for all of a sender's interfaces. So a sender is bound only if its configurations agree.
 */
final class SenderLogins {
    final Set<Sender> entries = new LinkedHashSet<>();

    private final Directory directory;
    private final Map<List<Object>, Boolean> agreed = new HashMap<>();

    SenderLogins(Directory directory) {
        this.directory = directory;
    }

    /** Binds the sender of a configuration that has users, or tells why it cannot. */
    Optional<String> add(Pi.Configuration configuration) {
        Pi.Key key = configuration.key;
        Set<String> users = configuration.users;
        if (key == null || (key.party() + key.service()).matches("(?s)|.*[*/\\p{Cc}].*")) {
            return Optional.of("its key names no one sender");
        }
        if (!users.stream().allMatch(user -> user.matches("[^:\\p{C}\\p{Zl}\\p{Zp}]+"))) {
            return Optional.of("not each of these names can be a login");
        }
        if (!agreed.computeIfAbsent(List.of(key.party(), key.service(), users), absent -> allAssign(key, users))) {
            return Optional.of("another configuration of this sender admits other users");
        }
        Sender sender = Sender.of(new Address(Party.named(key.party()), key.service()).toString());
        users.forEach(user -> entries.add(sender.withLogin(user)));
        return Optional.empty();
    }

    private boolean allAssign(Pi.Key key, Set<String> users) {
        return directory.configurations.stream()
                .filter(other -> other.key != null && covers(key, other.key))
                .allMatch(other -> other.users.equals(users) || (other.users.isEmpty() && polls(other)));
    }

    /** A binding without a party also holds for that service under any party. */
    private static boolean covers(Pi.Key bound, Pi.Key other) {
        return (other.service().equals("*") || other.service().equals(bound.service()))
                && (bound.party().isBlank()
                        || other.party().equals("*")
                        || other.party().equals(bound.party()));
    }

    /** A source needs no login. */
    private boolean polls(Pi.Configuration configuration) {
        return directory.channels.versions(configuration.senderChannel).stream()
                .anyMatch(channel -> channel.adapter().matches("File|SFTP"));
    }
}
