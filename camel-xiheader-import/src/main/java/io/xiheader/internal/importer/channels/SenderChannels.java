// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.channels;

import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.Party;
import io.xiheader.internal.attributes.UnfilledAttributes;
import io.xiheader.internal.importer.directory.Channel;
import io.xiheader.internal.importer.directory.Channels;
import io.xiheader.internal.importer.directory.Directory;
import io.xiheader.internal.importer.directory.NotCarriedOver;
import io.xiheader.internal.importer.directory.Pi;
import io.xiheader.internal.importer.output.Placeholders;
import io.xiheader.internal.rules.RulesWriter;
import io.xiheader.routing.Operand;
import io.xiheader.routing.Sender;
import io.xiheader.routing.SenderOption;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives each configuration's sender the entries by which its messages come in. */
final class SenderChannels {
    /** Each with the name of its channel. */
    private final Map<Sender, String> senders = new LinkedHashMap<>();

    private final Map<Channel.Key, Set<Pi.Key>> configurations = new HashMap<>();
    private final Channels channels;
    private final Placeholders placeholders;
    private final ChannelConversions conversions;

    SenderChannels(Directory directory, Placeholders placeholders, ChannelConversions conversions) {
        this.channels = directory.channels;
        this.placeholders = placeholders;
        this.conversions = conversions;
        for (Pi.Configuration each : directory.configurations) {
            if (each.key != null) {
                configurations
                        .computeIfAbsent(channels.resolve(each.senderChannel()), absent -> new HashSet<>())
                        .add(each.key);
            }
        }
    }

    /** Adds the sender, and tells what is left to do. The attributes are those that conditions read. */
    ChannelOutcome add(Pi.Configuration configuration, Set<Operand.Dynamic> attributes) {
        List<Channel> versions = channels.versions(configuration.senderChannel());
        Pi.Key key = configuration.key;
        if (versions.isEmpty() || key == null) {
            return ChannelOutcome.lacking(channels.resolve(configuration.senderChannel()))
                    .withTodos(unfilled(attributes, "no source of its sender is known to fill"));
        }
        ChannelSettings settings = new ChannelSettings(versions, placeholders);
        List<Sender> entries = List.of();
        try {
            entries = translate(settings, key);
            entries.forEach(
                    entry -> conversions.rulesFor(entry.options()).sender(entry).build());
        } catch (IllegalArgumentException e) {
            entries = List.of();
            settings.giveUp(e);
        }
        Channel channel = settings.channel;
        List<Sender> sources = entries;
        if (!sources.isEmpty()) {
            unfilled(
                            attributes.stream()
                                    .filter(read -> sources.stream()
                                            .noneMatch(source -> UnfilledAttributes.mayFill(source, read)))
                                    .toList(),
                            "it does not fill here")
                    .forEach(settings::todo);
        }
        ChannelOutcome outcome = ChannelOutcome.of(settings);
        // A source would take the files, only for the todo to refuse them.
        if (outcome.todos().isEmpty() || entries.stream().allMatch(Sender::callsOverHttp)) {
            entries.forEach(entry -> senders.putIfAbsent(entry, channel.key().toString()));
            return outcome.using(entries.stream().map(Sender::endpoint).collect(Collectors.joining(" ")));
        }
        return outcome.withComment("Once the todo is done, add under senders: "
                + entries.stream().map(RulesWriter::line).collect(Collectors.joining(" and ")));
    }

    private static List<String> unfilled(Collection<Operand.Dynamic> attributes, String which) {
        return attributes.stream()
                .map(read ->
                        "a condition reads the attribute " + read.namespace() + "^" + read.name() + ", which " + which)
                .toList();
    }

    private List<Sender> translate(ChannelSettings settings, Pi.Key key) {
        Channel channel = settings.channel;
        if (channel.adapter().equals("SOAP") && channel.protocol().equals("XI")) {
            HttpSenders.xi(settings);
            return List.of();
        }
        if (Stream.of(key.party(), key.service(), key.name()).anyMatch(field -> field.contains("*"))
                || !(key.toParty() + key.toService()).isBlank()) {
            throw new NotCarriedOver(
                    "its configuration has a wildcard or a virtual receiver; write its senders by hand");
        }
        if (channel.adapter().matches("File|SFTP|REST")) {
            settings.share = share(channel, key);
        }
        Sender sender = Sender.of(new Address(Party.named(key.party()), key.service()).toString());
        InterfaceName sent = new InterfaceName(key.name(), key.namespace());
        return switch (channel.adapter()) {
            case "SOAP" -> {
                settings.requireSoapOverHttp();
                yield List.of(HttpSenders.soap(settings, sender, sent));
            }
            case "REST" -> HttpSenders.rest(settings, sender, sent);
            case "HTTP_AAE" -> List.of(HttpSenders.plain(settings, sender, sent));
            case "IDoc_AAE", "IDoc" -> List.of(HttpSenders.idoc(settings, sender));
            case "SFTP" -> List.of(FileSenders.sftp(settings, sender, sent));
            case "File" ->
                FileSenders.file(settings, sender, sent).stream()
                        .map(source -> new Sender(
                                source.party(),
                                source.service(),
                                "",
                                "",
                                source.endpoint(),
                                sent,
                                "",
                                "",
                                RestFormats.merged(source.options(), conversions.optionOf(settings))))
                        .toList();
            default ->
                throw new NotCarriedOver(
                        "the adapter " + channel.adapter() + " is not carried over; give its sender a Camel endpoint");
        };
    }

    /** A name for this configuration among those that share its channel; empty if it is alone. */
    private String share(Channel channel, Pi.Key key) {
        Set<Pi.Key> sharing = configurations.getOrDefault(channel.key(), Set.of());
        String name = plainName(key);
        if (sharing.stream().filter(each -> plainName(each).equals(name)).count() > 1) {
            throw new NotCarriedOver("several configurations of one name share it; write their senders by hand");
        }
        return sharing.size() > 1 ? name : "";
    }

    private static String plainName(Pi.Key key) {
        return key.name().replaceAll("[^\\w.-]|^\\.|^$", "_");
    }

    /** All entries, each with the name of its channel. */
    Map<Sender, String> entries() {
        // No export tells a system's id and client, so where several send IDocs, the path must tell them apart.
        boolean severalSystems = senders.keySet().stream()
                        .filter(SenderChannels::sendsIdocs)
                        .map(Sender::service)
                        .distinct()
                        .count()
                > 1;
        Map<Sender, String> all = new LinkedHashMap<>();
        senders.forEach((sender, channel) -> all.put(
                severalSystems && sendsIdocs(sender)
                        ? sender.with(
                                SenderOption.PATH,
                                "/sap/bc/idoc_xml/" + sender.service().replaceAll("[^\\w.-]", "_"))
                        : sender,
                channel));
        return all;
    }

    private static boolean sendsIdocs(Sender sender) {
        return sender.format().equals("idoc");
    }
}
