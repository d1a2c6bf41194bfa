// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import io.xiheader.internal.text.Names;
import io.xiheader.internal.text.Printable;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A key of the rules file, with the type of its value. The model holds each value as the text that was typed. */
public abstract class Setting<T> {
    /** How a value stands in the file, and in its text. */
    public enum Shape {
        /** One line; blanks around it do not count. */
        LINE,
        /** Each character counts, tabs and line breaks too. */
        VERBATIM,
        /** A list. Its text has commas between the items. */
        LIST,
        /** A map. Its text has a line {@code name: value} for each entry. */
        MAP
    }

    private final String key;
    private final Shape shape;
    private final Function<String, T> parser;

    Setting(String key, Shape shape, Function<String, T> parser) {
        this.key = key;
        this.shape = shape;
        this.parser = parser;
    }

    public String key() {
        return key;
    }

    public Shape shape() {
        return shape;
    }

    /**
     * The value that a text stands for.
     *
     * @throws IllegalArgumentException with the key and what is expected
     */
    public T parse(String text) {
        String tidy = tidy(text);
        try {
            return parser.apply(tidy);
        } catch (IllegalArgumentException e) {
            // A map of headers may hold a password.
            String found = shape == Shape.MAP ? "wrong" : "'" + Printable.shown(tidy) + "'";
            throw new IllegalArgumentException(key + " is " + found + "; expected " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return key;
    }

    Optional<T> in(Map<String, String> options) {
        return Optional.ofNullable(options.get(key)).map(this::parse);
    }

    Map<String, String> addedTo(Map<String, String> options, String value) {
        Map<String, String> more = new HashMap<>(options);
        more.put(key, value);
        return more;
    }

    /** The options in the order of the known ones, each checked. */
    static Map<String, String> checked(String owner, Map<String, String> options, List<? extends Setting<?>> known) {
        if (options.isEmpty()) {
            return Map.of();
        }
        Map<String, String> checked = new LinkedHashMap<>();
        for (Setting<?> setting : known) {
            String text = options.get(setting.key);
            if (text != null) {
                setting.parse(text);
                checked.put(setting.key, setting.tidy(text));
            }
        }
        if (checked.size() != options.size()) {
            throw new IllegalArgumentException(owner + "'s options are " + known);
        }
        return Collections.unmodifiableMap(checked);
    }

    private String tidy(String text) {
        return switch (shape) {
            case LINE -> Names.line(key, text);
            case VERBATIM -> text;
            case LIST -> text.strip().replaceAll("\\s*+,\\s*+", ",");
            case MAP ->
                text.lines()
                        .map(line -> Names.line(key, line.replaceFirst(" *+: *+", ": ")))
                        .collect(Collectors.joining("\n"));
        };
    }
}
