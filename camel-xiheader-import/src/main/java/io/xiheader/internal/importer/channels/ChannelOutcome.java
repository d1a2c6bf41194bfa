// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.channels;

import io.xiheader.internal.importer.directory.Channel;
import io.xiheader.internal.importer.directory.Gap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a routing entry must know about one of its channels.
 *
 * @param channel its name; empty if the export does not tell
 * @param lacking whether the export lacks the channel
 * @param placeholders a text that holds each placeholder that the channel needs
 * @param comment for the rules file; may be empty
 */
public record ChannelOutcome(
        String channel,
        boolean lacking,
        List<String> todos,
        Map<Gap, String> notes,
        String placeholders,
        String comment) {

    static ChannelOutcome of(ChannelSettings settings) {
        return new ChannelOutcome(settings.channel.key().toString(), false, settings.todos(), settings.notes, "", "");
    }

    static ChannelOutcome lacking(Channel.Key key) {
        return new ChannelOutcome(key.service().isEmpty() ? "" : key.toString(), true, List.of(), Map.of(), "", "");
    }

    ChannelOutcome withTodos(List<String> more) {
        return new ChannelOutcome(
                channel, lacking, Stream.concat(todos.stream(), more.stream()).toList(), notes, placeholders, comment);
    }

    ChannelOutcome using(String text) {
        return new ChannelOutcome(channel, lacking, todos, notes, text, comment);
    }

    ChannelOutcome withComment(String text) {
        return new ChannelOutcome(channel, lacking, todos, notes, placeholders, text);
    }
}
