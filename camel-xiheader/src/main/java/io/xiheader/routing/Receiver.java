// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import io.xiheader.header.Address;
import io.xiheader.header.Party;
import io.xiheader.internal.text.Names;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A system that can get messages.
 *
 * @param party the party's own name, or empty
 * @param scheme the scheme of the identifier that it expects for its party; empty for the party's own name
 * @param endpoint a Camel endpoint, with its placeholders unresolved
 * @param options the settings by their keys, as typed
 */
public record Receiver(String party, String service, String scheme, String endpoint, Map<String, String> options) {
    public Receiver {
        party = Names.name("the party", party);
        service = Names.required("service", Names.name("the service", service));
        scheme = Names.line("scheme", scheme);
        endpoint = Names.required("endpoint", endpoint);
        Map<String, String> checked = new LinkedHashMap<>();
        for (ReceiverOption<?> option : ReceiverOption.ALL) {
            String text = options.get(option.key());
            if (text != null) {
                option.parse(Names.line(option.key(), text));
                checked.put(option.key(), text.strip());
            }
        }
        if (checked.size() != options.size()) {
            throw new IllegalArgumentException("a receiver's options are " + ReceiverOption.ALL);
        }
        options = Collections.unmodifiableMap(checked);
    }

    /** A receiver called {@code SERVICE} or {@code PARTY/SERVICE}. */
    public static Receiver of(String name, String endpoint) {
        Address address = Address.parse(name);
        return new Receiver(address.party().name(), address.service(), "", endpoint, Map.of());
    }

    public Receiver withScheme(String expectedScheme) {
        return new Receiver(party, service, expectedScheme, endpoint, options);
    }

    /** This receiver with one more setting, spelt as in the rules file. */
    public Receiver with(ReceiverOption<?> option, String value) {
        Map<String, String> more = new HashMap<>(options);
        more.put(option.key(), value);
        return new Receiver(party, service, scheme, endpoint, more);
    }

    /** {@code SERVICE} or {@code PARTY/SERVICE}. */
    public String name() {
        return party.isEmpty() ? service : party + "/" + service;
    }

    /** The address with the party under its own name. */
    public Address address() {
        return new Address(Party.named(party), service);
    }

    public <T> Optional<T> option(ReceiverOption<T> option) {
        return Optional.ofNullable(options.get(option.key())).map(option::parse);
    }

    /** The name alone: an endpoint may hold a password. */
    @Override
    public String toString() {
        return name();
    }
}
