// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.Party;
import io.xiheader.header.QualityOfService;
import io.xiheader.internal.text.Names;
import io.xiheader.internal.text.Printable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * What is known about a sending system. Every part but the service may be empty.
 *
 * @param login the user that may speak for it
 * @param ackTo the receiver that gets its acknowledgments
 * @param endpoint a Camel endpoint whose messages count as this sender's
 * @param senderInterface the interface of the messages from that endpoint, or of those that come in over HTTP
 * @param format their wire form: {@code auto}, {@code payload}, {@code xi}, {@code hdr}, {@code jms}, {@code soap}, {@code json} or {@code idoc}
 * @param adapter the queue adapter's command line for them
 * @param options further settings by their keys, as typed
 */
public record Sender(
        String party,
        String service,
        String login,
        String ackTo,
        String endpoint,
        InterfaceName senderInterface,
        String format,
        String adapter,
        Map<String, String> options) {
    private static final List<String> FORMATS = List.of("auto", "payload", "xi", "hdr", "jms", "soap", "json", "idoc");
    private static final List<String> OVER_HTTP = List.of("soap", "json", "idoc", "payload");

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
        options = Setting.checked("a sender", options, SenderOption.ALL);
        if (endpoint.isEmpty() && !adapter.isEmpty()) {
            throw new IllegalArgumentException(
                    "adapter describes the messages from a sender's endpoint, which is missing");
        }
        if (endpoint.isEmpty() && !OVER_HTTP.contains(format) && !(format.isEmpty() && sent.isEmpty())) {
            throw new IllegalArgumentException(
                    "interface, namespace and format describe the messages from a sender's endpoint, which is missing."
                            + " A sender that calls over HTTP needs one of the formats "
                            + String.join(", ", OVER_HTTP));
        }
    }

    /** A sender without further settings. */
    public Sender(
            String party,
            String service,
            String login,
            String ackTo,
            String endpoint,
            InterfaceName senderInterface,
            String format,
            String adapter) {
        this(party, service, login, ackTo, endpoint, senderInterface, format, adapter, Map.of());
    }

    /** A sender called {@code SERVICE} or {@code PARTY/SERVICE}. */
    public static Sender of(String name) {
        Address address = Address.parse(name);
        return new Sender(address.party().name(), address.service(), "", "", "", InterfaceName.NONE, "", "");
    }

    public Sender withLogin(String user) {
        return new Sender(party, service, user, ackTo, endpoint, senderInterface, format, adapter, options);
    }

    public Sender withAckTo(String receiver) {
        return new Sender(party, service, login, receiver, endpoint, senderInterface, format, adapter, options);
    }

    public Sender withSource(String source, InterfaceName sent, String wireForm) {
        return new Sender(party, service, login, ackTo, source, sent, wireForm, adapter, options);
    }

    public Sender withAdapter(String commandLine) {
        return new Sender(party, service, login, ackTo, endpoint, senderInterface, format, commandLine, options);
    }

    /** This sender as one that calls over HTTP, in the format {@code soap}, {@code json}, {@code idoc} or {@code payload}. */
    public Sender withHttp(InterfaceName sent, String wireForm) {
        return withSource("", sent, wireForm);
    }

    /** This sender with one more setting, spelt as in the rules file. */
    public Sender with(SenderOption<?> option, String value) {
        return new Sender(
                party,
                service,
                login,
                ackTo,
                endpoint,
                senderInterface,
                format,
                adapter,
                option.addedTo(options, value));
    }

    public <T> Optional<T> option(SenderOption<T> option) {
        return option.in(options);
    }

    /** Whether it calls over HTTP, in another format than the XI protocol. */
    public boolean callsOverHttp() {
        return endpoint.isEmpty() && !format.isEmpty();
    }

    /** The guarantee that its settings ask for. A queue id implies that its messages are in order. */
    public Optional<QualityOfService> qualityOfService() {
        return option(SenderOption.QUALITY_OF_SERVICE)
                .or(() -> option(SenderOption.QUEUE_ID).map(id -> QualityOfService.EXACTLY_ONCE_IN_ORDER));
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
