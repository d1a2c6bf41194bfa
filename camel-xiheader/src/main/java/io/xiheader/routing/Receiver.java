// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.Party;
import io.xiheader.internal.text.Names;
import java.util.Map;
import java.util.Optional;

/**
 * A system that can get messages, with its endpoint for one interface or for all.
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
        options = Setting.checked("a receiver", options, ReceiverOption.ALL);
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
        return new Receiver(party, service, scheme, endpoint, option.addedTo(options, value));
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
        return option.in(options);
    }

    /** The interface that this entry is for; empty if it serves all that have no entry of their own. */
    public InterfaceName receiverInterface() {
        return new InterfaceName(
                option(ReceiverOption.INTERFACE).orElse(""),
                option(ReceiverOption.NAMESPACE).orElse(""));
    }

    /** The name alone: an endpoint may hold a password. */
    @Override
    public String toString() {
        return name();
    }
}
