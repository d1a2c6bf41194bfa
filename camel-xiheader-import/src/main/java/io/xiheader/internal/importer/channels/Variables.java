// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.channels;

import io.xiheader.internal.importer.directory.NotCarriedOver;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The variables of one receiver channel, as a receiver's {@code variables} says them. */
final class Variables {
    private final Map<String, String> sources = new TreeMap<>();

    /** Declares a variable, and gives its name. */
    String add(String name, String source) {
        if (!name.matches("\\w+")) {
            throw new NotCarriedOver("its variable " + name + " is not understood");
        }
        sources.put(name, source);
        return name;
    }

    /** Replaces each use of a variable. The text between them must not be able to pass for one. */
    static String replace(String text, Pattern use, UnaryOperator<String> value) {
        constant(use.matcher(text).replaceAll(""));
        return use.matcher(text).replaceAll(found -> Matcher.quoteReplacement(value.apply(found.group(1))));
    }

    /** A text in which nothing may be taken for a variable or a placeholder. */
    static String constant(String text) {
        if (text.matches("(?s).*[{}].*")) {
            throw new NotCarriedOver("one of its texts has braces, which mark variables here");
        }
        return text;
    }

    Receiver addTo(Receiver receiver) {
        return sources.isEmpty() ? receiver : receiver.with(ReceiverOption.VARIABLES, lines(sources));
    }

    /** The text of a setting that is a map. */
    static String lines(Map<String, String> map) {
        if (map.entrySet().stream().anyMatch(each -> (each.getKey() + each.getValue()).matches("(?s).*\\R.*"))) {
            throw new NotCarriedOver("one of its tables has a line break");
        }
        return map.entrySet().stream()
                .map(each -> each.getKey() + ": " + each.getValue())
                .collect(Collectors.joining("\n"));
    }
}
