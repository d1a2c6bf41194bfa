// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.channels;

import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.internal.importer.directory.Channel;
import io.xiheader.internal.importer.directory.Channels;
import io.xiheader.internal.importer.directory.Directory;
import io.xiheader.internal.importer.directory.Pi;
import io.xiheader.internal.importer.output.Placeholders;
import io.xiheader.routing.Conversion;
import io.xiheader.routing.Operand;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.Sender;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Collects the senders, receivers and conversions of the channels that the routing entries use. */
public final class ChannelTranslator {
    private final ChannelConversions conversions = new ChannelConversions();
    private final Channels channels;
    private final SenderChannels senders;
    private final ReceiverChannels receivers;

    /** The directory must still hold all configurations, since those that are left out may share a channel. */
    public ChannelTranslator(Directory directory, Placeholders placeholders) {
        channels = directory.channels;
        senders = new SenderChannels(directory, placeholders, conversions);
        receivers = new ReceiverChannels(directory, placeholders, conversions);
    }

    /** The attributes are those that the configuration's conditions read. */
    public ChannelOutcome addSender(Pi.Configuration configuration, Set<Operand.Dynamic> attributes) {
        return senders.add(configuration, attributes);
    }

    /** The options are those that the configuration adds to the channel's. */
    public ChannelOutcome addReceiver(
            Pi.Configuration configuration, Address receiver, InterfaceName name, UnaryOperator<Receiver> options) {
        return receivers.add(configuration, receiver, name, options);
    }

    /** Whether the receiver may see the header's addresses, so that a header mapping matters. */
    public boolean sendsHeader(Pi.Configuration configuration, Address receiver, InterfaceName name) {
        List<Channel> known = receivers.keys(configuration, receiver, name).stream()
                .flatMap(key -> channels.versions(key).stream())
                .toList();
        return known.isEmpty() || known.stream().anyMatch(ReceiverChannels::sendsHeader);
    }

    /** Each with the name of its channel. */
    public Map<Sender, String> senders() {
        return senders.entries();
    }

    /** The entries of one receiver, each with the name of its channel if that is known. */
    public Map<Receiver, String> receivers(String name) {
        return receivers.entries(name);
    }

    public Map<String, Conversion> conversions() {
        return conversions.byName;
    }
}
