// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.routing;

import io.xiheader.header.Address;
import io.xiheader.header.HeaderField;
import io.xiheader.header.Party;
import io.xiheader.routing.Partner;
import io.xiheader.routing.Receiver;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Translates between the identifiers of parties and their own names. Immutable. */
public final class Parties {
    private final Map<Party, String> ownNames = new HashMap<>();
    private final Map<String, Partner> partners = new HashMap<>();

    public Parties(List<Partner> all) {
        for (Partner partner : all) {
            partners.put(partner.name(), partner);
            partner.identifiers().forEach(identifier -> ownNames.put(identifier, partner.name()));
        }
    }

    /** The address with its party under the name that rules know it by. */
    public Address normalize(Address address) {
        return new Address(Party.named(ownName(address.party())), address.service());
    }

    /** A field of a message as rules see it: the two parties go by their own names. */
    public @Nullable String read(HeaderField field, Function<HeaderField, @Nullable String> message) {
        String value = message.apply(field);
        boolean sender = field == HeaderField.SENDER_PARTY;
        if (value == null || partners.isEmpty() || !(sender || field == HeaderField.RECEIVER_PARTY)) {
            return value;
        }
        String agency = message.apply(sender ? HeaderField.SENDER_PARTY_AGENCY : HeaderField.RECEIVER_PARTY_AGENCY);
        String scheme = message.apply(sender ? HeaderField.SENDER_PARTY_SCHEME : HeaderField.RECEIVER_PARTY_SCHEME);
        return ownName(new Party(value, agency == null ? "" : agency, scheme == null ? "" : scheme));
    }

    /** The identifiers of a party in one scheme. */
    public List<Party> identifiers(String party, String scheme) {
        Partner partner = partners.get(party);
        return partner == null
                ? List.of()
                : partner.identifiers().stream()
                        .filter(identifier -> identifier.scheme().equals(scheme))
                        .toList();
    }

    /** The receiver under the identifier that it expects. */
    Address expectedBy(Receiver receiver) {
        return receiver.scheme().isEmpty()
                ? receiver.address()
                : new Address(identifiers(receiver.party(), receiver.scheme()).get(0), receiver.service());
    }

    private String ownName(Party party) {
        if (party.isEmpty() || party.isOwnName()) {
            return party.name();
        }
        String known = ownNames.get(party);
        if (known != null) {
            return known;
        }
        // An unknown identifier goes by its value, but must not pass for a partner that happens to be called so.
        return partners.containsKey(party.name())
                ? party.agency() + ":" + party.scheme() + ":" + party.name()
                : party.name();
    }
}
