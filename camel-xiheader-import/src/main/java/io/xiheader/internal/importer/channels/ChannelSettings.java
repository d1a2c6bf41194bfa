// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.channels;

import io.xiheader.internal.importer.directory.Channel;
import io.xiheader.internal.importer.directory.Gap;
import io.xiheader.internal.importer.directory.NotCarriedOver;
import io.xiheader.internal.importer.output.EndpointUri;
import io.xiheader.internal.importer.output.Placeholders;
import io.xiheader.routing.Sender;
import io.xiheader.routing.SenderOption;
import io.xiheader.rules.RulesException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One channel while it is translated. It notes which settings were read: any other that is switched on becomes a todo,
 * so that a setting which nobody has thought of cannot be lost.
 */
final class ChannelSettings {
    private static final Pattern OFF = Pattern.compile("(?i)0|false|no|none|unused");
    private static final Pattern HARMLESS_MODULE = Pattern.compile(
            "(.*/)?(CallSapAdapter|XISOAPAdapterBean|RESTAdapterBean|HttpAdapterBean|SFTPAdapterBean|IDocOutboundRequestBean|MessageLoggerBean)");

    final Channel channel;
    /** What works differently here, but gives no wrong result. */
    final Map<Gap, String> notes = new EnumMap<>(Gap.class);

    /** Whether a synchronous call would get its response in another form than in PI. */
    boolean answersDiffer;

    /** If several configurations share this sender channel, a name for the one at hand; else empty. */
    String share = "";

    private final Placeholders placeholders;
    private final Set<String> read = new HashSet<>();
    private final List<Pattern> ignored = new ArrayList<>();
    private final Set<String> todos = new LinkedHashSet<>();

    /** Takes the first of the channel's exported versions. */
    ChannelSettings(List<Channel> versions, Placeholders placeholders) {
        this.channel = versions.get(0);
        this.placeholders = placeholders;
        if (versions.size() > 1) {
            todo("it was exported with different settings; import only one of them");
        }
    }

    /** Refuses a channel of the SOAP adapter that speaks anything but SOAP or XI over HTTP. */
    void requireSoapOverHttp() {
        if (!channel.protocol().matches("SOAP|XI") || !channel.transport().matches("SOAP|HTTP")) {
            throw new NotCarriedOver(
                    "the protocol " + channel.protocol() + " over " + channel.transport() + " is not carried over");
        }
    }

    String text(String name) {
        return text(name, "");
    }

    String text(String name, String inPi) {
        read.add(name);
        return channel.attributes().getOrDefault(name, inPi);
    }

    boolean isOn(String name) {
        return isOn(name, false);
    }

    boolean isOn(String name, boolean inPi) {
        return !OFF.matcher(text(name, String.valueOf(inPi))).matches();
    }

    long number(String name, long inPi) {
        String text = text(name, String.valueOf(inPi));
        if (!text.matches("\\d{1,10}")) {
            throw new NotCarriedOver("its setting " + name + " is no number");
        }
        return Long.parseLong(text);
    }

    List<Map<String, String>> table(String name) {
        read.add(name);
        return channel.table(name);
    }

    /** Passes over settings that change no message, or that count only under a switch that is not carried over. */
    void ignore(String... patterns) {
        ignored.add(Pattern.compile(String.join("|", patterns)));
    }

    /** Makes a todo of a setting, unless it is absent or has one of these values. */
    void expect(String name, String pattern) {
        String value = text(name);
        if (!value.isEmpty() && !value.matches(pattern)) {
            todo("its setting " + name + "=" + value + " is not carried over");
        }
    }

    void todo(String text) {
        todos.add(text);
    }

    /** Notes why the channel cannot be translated at all. Its other settings then need no mention. */
    void giveUp(RuntimeException reason) {
        todo(
                reason instanceof RulesException refused
                        ? refused.problems().get(0).message()
                        : String.valueOf(reason.getMessage()));
        ignore(".*");
    }

    /** The placeholder for something that the export does not hold. */
    String missing(String key, String meaning) {
        return placeholders.of(
                "channel",
                channel.key().name() + "." + key,
                List.of(channel.key(), key),
                meaning + ", for the channel " + channel.key() + ".");
    }

    /** Adds a user and a password under these names. */
    void login(EndpointUri uri, String user, String userOption, String passwordOption) {
        user(uri, user, userOption).raw(passwordOption, missing("password", "The password"));
    }

    EndpointUri user(EndpointUri uri, String user, String option) {
        return user.isEmpty() ? uri.raw(option, missing("user", "The user")) : uri.text(option, user);
    }

    /** The guarantee of PI's short name, in any letter case. */
    static String quality(String name) {
        return switch (name.toUpperCase(Locale.ROOT)) {
            case "BE" -> "BestEffort";
            case "EO" -> "ExactlyOnce";
            case "EOIO" -> "ExactlyOnceInOrder";
            default -> throw new NotCarriedOver("its quality of service '" + name + "' is not carried over");
        };
    }

    Sender withQuality(Sender sender, String name, String queueSetting) {
        String queue = text(queueSetting);
        Sender result =
                name.equalsIgnoreCase("EO") ? sender : sender.with(SenderOption.QUALITY_OF_SERVICE, quality(name));
        return name.equalsIgnoreCase("EOIO") && !queue.isEmpty() ? result.with(SenderOption.QUEUE_ID, queue) : result;
    }

    /** All that is left to do. It names settings without their values, which may be secrets. */
    List<String> todos() {
        for (String status : List.of("adapterStatus", "file.adapterStatus", "HttpAdapterStatus", "IDocAdapterStatus")) {
            if (!text(status, "active").equalsIgnoreCase("active")) {
                todo("it is inactive in PI");
            }
        }
        channel.modules().stream()
                .filter(HARMLESS_MODULE.asMatchPredicate().negate())
                .forEach(module -> todo("its module " + module + " is not carried over"));
        List<String> unread = Stream.concat(
                        channel.attributes().keySet().stream()
                                .filter(name ->
                                        !OFF.matcher(channel.attribute(name)).matches()),
                        channel.tables().keySet().stream())
                .filter(name -> !read.contains(name)
                        && ignored.stream().noneMatch(each -> each.matcher(name).matches()))
                .toList();
        if (!unread.isEmpty()) {
            todo((unread.size() == 1 ? "its setting %s is" : "its settings %s are").formatted(String.join(", ", unread))
                    + " not carried over");
        }
        return todos.stream()
                .map(text -> "channel " + channel.key().name() + ": " + text)
                .toList();
    }
}
