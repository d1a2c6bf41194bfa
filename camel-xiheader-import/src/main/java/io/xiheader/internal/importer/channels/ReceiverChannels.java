// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.channels;

import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.internal.importer.directory.Channel;
import io.xiheader.internal.importer.directory.Channels;
import io.xiheader.internal.importer.directory.Directory;
import io.xiheader.internal.importer.directory.NotCarriedOver;
import io.xiheader.internal.importer.directory.Pi;
import io.xiheader.internal.importer.output.Placeholders;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Gives each interface of each receiver the endpoint of its channel. */
final class ReceiverChannels {
    /** A channel as a receiver. That has no options if the channel is lacking or cannot be translated. */
    private record Translated(Receiver receiver, ChannelOutcome outcome, boolean answersDiffer) {}

    private final Directory directory;
    private final Channels channels;
    private final Placeholders placeholders;
    private final ChannelConversions conversions;
    private final Map<List<Object>, Translated> translated = new HashMap<>();
    private final Map<String, Map<InterfaceName, Translated>> byReceiver = new HashMap<>();

    ReceiverChannels(Directory directory, Placeholders placeholders, ChannelConversions conversions) {
        this.directory = directory;
        this.channels = directory.channels;
        this.placeholders = placeholders;
        this.conversions = conversions;
    }

    /** The channels that may serve this interface. A file export does not say which of a receiver's it is. */
    List<Channel.Key> keys(Pi.Configuration configuration, Address receiver, InterfaceName name) {
        return directory.outbound(configuration, receiver, name).stream()
                .filter(each -> each.receiver().equals(receiver) || !configuration.outbound.contains(each))
                .map(each -> channels.resolve(each.channel()))
                .filter(key -> !key.equals(Channel.Key.NONE))
                .distinct()
                .sorted(Comparator.comparing(Channel.Key::toString))
                .toList();
    }

    static boolean sendsHeader(Channel channel) {
        return channel.protocol().equals("XI")
                || !channel.adapter().matches("SOAP|REST|HTTP_AAE|File|SFTP")
                || (channel.attribute("file.varSubstitution").equals("1")
                        && channel.table("file.varSubstitutionParams").stream()
                                .flatMap(row -> row.values().stream())
                                .anyMatch(cell -> cell.strip().matches("message:(sender|receiver)_.*")));
    }

    ChannelOutcome add(
            Pi.Configuration configuration, Address receiver, InterfaceName name, UnaryOperator<Receiver> options) {
        List<Channel.Key> keys = keys(configuration, receiver, name);
        Translated plain = translated(receiver.toString(), keys.isEmpty() ? Channel.Key.NONE : keys.get(0));
        Translated own = new Translated(options.apply(plain.receiver()), plain.outcome(), plain.answersDiffer());
        Translated first = byReceiver
                .computeIfAbsent(
                        receiver.toString(), absent -> new TreeMap<>(Comparator.comparing(InterfaceName::toString)))
                .computeIfAbsent(name, absent -> own);
        List<String> todos = new ArrayList<>();
        if (keys.size() > 1) {
            todos.add("the export does not say which of the channels " + keys + " serves " + name.name());
        }
        if (!first.receiver().equals(own.receiver())) {
            todos.add(
                    "another configuration sends " + name.name() + " to " + receiver
                            + " through another channel, or with another header mapping or validation; add a second receiver for this one");
        }
        if (own.answersDiffer() && isSynchronous(configuration)) {
            todos.add(
                    "channel " + own.outcome().channel() + ": its responses are converted otherwise than its requests");
        }
        return own.outcome().withTodos(todos);
    }

    private boolean isSynchronous(Pi.Configuration configuration) {
        return configuration.interfaces.stream().anyMatch(each -> each.quality().equals("BE"))
                || channels.versions(configuration.senderChannel()).stream()
                        .anyMatch(sender ->
                                sender.attribute("XI.QualityOfService").equals("BE")
                                        || sender.attribute("in.qos.qos").equals("BE"));
    }

    private Translated translated(String name, Channel.Key key) {
        return translated.computeIfAbsent(List.of(name, key), absent -> {
            List<Channel> versions = channels.versions(key);
            if (versions.isEmpty()) {
                return open(name, key, ChannelOutcome.lacking(key));
            }
            ChannelSettings settings = new ChannelSettings(versions, placeholders);
            try {
                Receiver receiver = translate(settings, name);
                conversions.rulesFor(receiver.options()).receiver(receiver).build();
                return new Translated(
                        receiver,
                        ChannelOutcome.of(settings).using(receiver.endpoint() + receiver.options()),
                        settings.answersDiffer);
            } catch (IllegalArgumentException e) {
                settings.giveUp(e);
                return open(name, key, ChannelOutcome.of(settings));
            }
        });
    }

    private Translated open(String name, Channel.Key key, ChannelOutcome outcome) {
        boolean named = !outcome.channel().isEmpty();
        String endpoint = placeholders.of(
                "receiver",
                named ? name + "." + key.name() : name,
                List.of(name, key),
                "The Camel endpoint of the receiver " + name + (named ? ", in place of its channel " + key.name() : "")
                        + ".");
        return new Translated(Receiver.of(name, endpoint), outcome.using(endpoint), false);
    }

    private Receiver translate(ChannelSettings settings, String name) {
        Channel channel = settings.channel;
        if (channel.namesParties() && sendsHeader(channel)) {
            settings.todo("it names parties by other identifiers; set scheme on the receiver");
        }
        return switch (channel.adapter()) {
            case "SOAP" -> {
                settings.requireSoapOverHttp();
                yield channel.protocol().equals("XI")
                        ? HttpReceivers.xi(settings, name)
                        : HttpReceivers.soap(settings, name);
            }
            case "REST" -> HttpReceivers.rest(settings, name);
            case "HTTP_AAE" -> HttpReceivers.plain(settings, name);
            case "IDoc_AAE", "IDoc" -> HttpReceivers.idoc(settings, name);
            case "SFTP" -> FileReceivers.sftp(settings, name);
            case "File" -> {
                Receiver file = FileReceivers.file(settings, name);
                yield new Receiver(
                        file.party(),
                        file.service(),
                        "",
                        file.endpoint(),
                        RestFormats.merged(file.options(), conversions.optionOf(settings)));
            }
            default ->
                throw new NotCarriedOver("the adapter " + channel.adapter()
                        + " is not carried over; give its receiver a Camel endpoint");
        };
    }

    /** A receiver's entries, each with the name of its channel: one if all its interfaces go the same way. */
    Map<Receiver, String> entries(String name) {
        Map<InterfaceName, Translated> interfaces = byReceiver.containsKey(name)
                ? byReceiver.get(name)
                : Map.of(InterfaceName.NONE, translated(name, Channel.Key.NONE));
        boolean alike = interfaces.values().stream()
                        .map(Translated::receiver)
                        .distinct()
                        .count()
                == 1;
        Map<Receiver, String> entries = new LinkedHashMap<>();
        interfaces.forEach((served, each) -> {
            Receiver entry = each.receiver();
            if (!alike && !served.isEmpty()) {
                entry = entry.with(ReceiverOption.INTERFACE, served.name());
                entry = served.namespace().isEmpty() ? entry : entry.with(ReceiverOption.NAMESPACE, served.namespace());
            }
            entries.put(entry, each.outcome().channel());
        });
        return entries;
    }
}
