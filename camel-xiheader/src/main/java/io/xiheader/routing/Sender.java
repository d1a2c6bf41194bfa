// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.Party;
import io.xiheader.internal.text.Names;
import io.xiheader.internal.text.Printable;
import java.util.List;
import java.util.Locale;

/**
 * What is known about a sending system. Every part but the service may be empty.
 *
 * @param login the user that may speak for it
 * @param ackTo the receiver that gets its acknowledgments
 * @param endpoint a Camel endpoint whose messages count as this sender's
 * @param senderInterface the interface of the messages from that endpoint
 * @param format their wire form: {@code auto}, {@code payload}, {@code xi}, {@code hdr} or {@code jms}
 * @param adapter the queue adapter's command line for them
 */
public record Sender(
        String party,
        String service,
        String login,
        String ackTo,
        String endpoint,
        InterfaceName senderInterface,
        String format,
        String adapter) {
    private static final List<String> FORMATS = List.of("auto", "payload", "xi", "hdr", "jms");

    public Sender {
        party = Names.name("the party", party);
        service = Names.required("service", Names.name("the service", service));
        login = Names.line("login", login);
        ackTo = Address.parse(Names.line("ackTo", ackTo)).toString();
        endpoint = Names.line("endpoint", endpoint);
        String sent = Names.line("the interface", senderInterface.toString());
        format = format.strip().toLowerCase(Locale.ROOT);
        if (!format.isEmpty() && !FORMATS.contains(format)) {
            throw new IllegalArgumentException(
                    "format is '" + Printable.shown(format) + "'; expected one of " + String.join(", ", FORMATS));
        }
        adapter = Names.line("adapter", adapter);
        if (endpoint.isEmpty() && !(format.isEmpty() && sent.isEmpty() && adapter.isEmpty())) {
            throw new IllegalArgumentException(
                    "interface, namespace, format and adapter describe the messages from a sender's endpoint, which is missing");
        }
    }

    /** A sender called {@code SERVICE} or {@code PARTY/SERVICE}. */
    public static Sender of(String name) {
        Address address = Address.parse(name);
        return new Sender(address.party().name(), address.service(), "", "", "", InterfaceName.NONE, "", "");
    }

    public Sender withLogin(String user) {
        return new Sender(party, service, user, ackTo, endpoint, senderInterface, format, adapter);
    }

    public Sender withAckTo(String receiver) {
        return new Sender(party, service, login, receiver, endpoint, senderInterface, format, adapter);
    }

    public Sender withSource(String source, InterfaceName sent, String wireForm) {
        return new Sender(party, service, login, ackTo, source, sent, wireForm, adapter);
    }

    public Sender withAdapter(String commandLine) {
        return new Sender(party, service, login, ackTo, endpoint, senderInterface, format, commandLine);
    }

    /** The address with the party under its own name. */
    public Address address() {
        return new Address(Party.named(party), service);
    }

    /** The name alone: an endpoint may hold a password. */
    @Override
    public String toString() {
        return address().toString();
    }
}
