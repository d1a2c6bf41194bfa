// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.routing;

import io.xiheader.header.Address;
import io.xiheader.routing.Sender;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the items under {@code senders} say about a message's sender, and about the login that posted it. */
public final class SenderIndex {
    private final Parties parties;
    private final Router router;
    private final Map<Address, List<Sender>> items;
    private final Set<String> boundLogins;

    public SenderIndex(List<Sender> senders, Parties parties, Router router) {
        this.parties = parties;
        this.router = router;
        this.items = senders.stream().collect(Collectors.groupingBy(Sender::address));
        this.boundLogins = senders.stream()
                .map(Sender::login)
                .filter(login -> !login.isEmpty())
                .collect(Collectors.toUnmodifiableSet());
    }

    // Falls back to the service without its party, so that a sender cannot escape its login by adding a party.
    public List<String> stated(Address sender, Function<Sender, String> setting) {
        List<String> own = statedExactly(parties.normalize(sender), setting);
        return own.isEmpty() ? statedExactly(Address.ofService(sender.service()), setting) : own;
    }

    public boolean maySpeakFor(String login, Address sender) {
        List<String> logins = stated(sender, Sender::login);
        return logins.isEmpty() ? !boundLogins.contains(login) : logins.contains(login);
    }

    /** Whether a message may name its own receivers. The login is null unless its server has several. */
    public boolean isTrusted(Address sender, @Nullable String login) {
        if (login == null
                || statedExactly(parties.normalize(sender), Sender::login).contains(login)) {
            return true;
        }
        // A service that has routing entries must not bypass them by adding a made-up party.
        return stated(sender, Sender::login).contains(login) && !router.hasEntries(Address.ofService(sender.service()));
    }

    /** Whether a server would trust this sender, as far as the rules tell which logins it has. */
    public boolean seemsTrusted(Address sender) {
        List<String> logins = stated(sender, Sender::login);
        if (logins.isEmpty()) {
            // An unbound sender needs an unbound login, so a server that also has bound ones has several.
            return boundLogins.isEmpty() || hasSource(sender);
        }
        return boundLogins.size() == 1 || isTrusted(sender, logins.get(0));
    }

    public boolean hasSource(Address sender) {
        return !statedExactly(parties.normalize(sender), Sender::endpoint).isEmpty();
    }

    private List<String> statedExactly(Address sender, Function<Sender, String> setting) {
        return items.getOrDefault(sender, List.of()).stream()
                .map(setting)
                .filter(value -> !value.isEmpty())
                .toList();
    }
}
