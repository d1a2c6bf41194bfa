// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.channels;

import io.xiheader.internal.importer.conversion.ChannelConversion;
import io.xiheader.internal.importer.conversion.ConversionTranslator;
import io.xiheader.internal.importer.directory.Channel;
import io.xiheader.routing.Conversion;
import io.xiheader.routing.SenderOption;
import io.xiheader.rules.RuleSet;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The content conversions of the file channels, by the names that they get in the rules. */
final class ChannelConversions {
    final Map<String, Conversion> byName = new TreeMap<>();

    /** The key and the text of the option by which a file channel's sender or receiver reads or writes text. */
    Map<String, String> optionOf(ChannelSettings settings) {
        Channel channel = settings.channel;
        Optional<ChannelConversion> found = ChannelConversion.of(channel);
        if (found.isEmpty()) {
            boolean encoded = channel.attribute("file.type").equals("txt")
                    && !channel.attribute("file.encoding").isEmpty();
            return encoded ? Map.of(SenderOption.ENCODING.key(), channel.attribute("file.encoding")) : Map.of();
        }
        ConversionTranslator.Result result = found.get().result();
        result.todos().forEach(settings::todo);
        return result.conversion()
                .map(conversion -> Map.of(SenderOption.CONVERSION.key(), name(channel, conversion)))
                .orElse(Map.of());
    }

    private String name(Channel channel, Conversion conversion) {
        String base = channel.key().name().replaceAll("[^\\w.-]|^$", "_");
        String name = base;
        for (int number = 2; !byName.computeIfAbsent(name, absent -> conversion).equals(conversion); number++) {
            name = base + "_" + number;
        }
        return name;
    }

    /** Rules with nothing but the conversion that these options name, to check a sender or receiver by itself. */
    RuleSet.Builder rulesFor(Map<String, String> options) {
        RuleSet.Builder rules = RuleSet.builder();
        String name = options.getOrDefault(SenderOption.CONVERSION.key(), "");
        return byName.containsKey(name) ? rules.conversion(name, byName.get(name)) : rules;
    }
}
