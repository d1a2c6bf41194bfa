// SPDX-License-Identifier: Apache-2.0
package io.xiheader.header;

/** A sender or receiver: a service, such as a business system, that may belong to a party. */
public record Address(Party party, String service) {
    public static final Address NONE = new Address(Party.NONE, "");

    public Address {
        service = service.strip();
    }

    public static Address ofService(String service) {
        return new Address(Party.NONE, service);
    }

    /** Reads {@code SERVICE} or {@code PARTY/SERVICE}, where the party is under its own name. */
    public static Address parse(String text) {
        int slash = text.indexOf('/');
        return new Address(Party.named(text.substring(0, Math.max(slash, 0))), text.substring(slash + 1));
    }

    public boolean isEmpty() {
        return party.isEmpty() && service.isEmpty();
    }

    /** {@code SERVICE} or {@code PARTY/SERVICE}, without the party's agency and scheme. */
    @Override
    public String toString() {
        return party.isEmpty() ? service : party.name() + "/" + service;
    }
}
