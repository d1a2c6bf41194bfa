// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import io.xiheader.internal.rules.Yaml;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One map of a rules file, whose keys are known. What is wrong goes to the problems, so that reading can go on. */
final class Section {
    private final Yaml node;
    private final Problems problems;
    private final Map<String, Yaml> values = new LinkedHashMap<>();

    /**
     * Takes a map apart.
     *
     * @param what the map's name in errors
     * @param keys those that it may have; null for any
     */
    Section(Yaml node, String what, @Nullable List<String> keys, Problems problems) {
        this.node = node;
        this.problems = problems;
        if (node.kind() != Yaml.Kind.MAP) {
            problems.add(
                    node.line(),
                    what + " must be a map of 'key: value'"
                            + (keys == null ? "" : ", with " + String.join(", ", keys)));
            return;
        }
        for (int i = 0; i < node.children().size(); i += 2) {
            Yaml key = node.children().get(i);
            String name = key.text() == null ? "" : key.text();
            if (keys != null && !keys.contains(name)) {
                problems.add(key.line(), unknown(name, what, keys));
            } else if (values.put(name, node.children().get(i + 1)) != null) {
                problems.add(key.line(), "'" + name + "' stands twice in " + what);
            }
        }
    }

    private String unknown(String name, String what, List<String> keys) {
        int colon = name.indexOf(':');
        if (colon > 0 && keys.contains(name.substring(0, colon))) {
            return "put a blank after '" + name.substring(0, colon + 1) + "'";
        }
        // What follows an = may be a password, cut off an endpoint by a comma.
        return "unknown key '" + name.replaceFirst("(?s)=.*", "=...") + "' in " + what + "; "
                + problems.nearest(name, keys)
                        .map(key -> "did you mean '" + key + "'?")
                        .orElse("expected one of " + String.join(", ", keys));
    }

    int line() {
        return node.line();
    }

    Set<String> keys() {
        return values.keySet();
    }

    @Nullable
    Yaml get(String key) {
        return values.get(key);
    }

    /** The one of these keys that is present; null, and a problem, if there are several. */
    @Nullable
    String oneOf(List<String> keys) {
        List<String> present = keys.stream().filter(values::containsKey).toList();
        if (present.size() > 1) {
            problems.add(line(), String.join(" and ", present) + " cannot stand together; give each its own list item");
        }
        return present.size() == 1 ? present.get(0) : null;
    }

    /** The key's text; empty if it is absent. */
    String text(String key) {
        Yaml value = values.get(key);
        return value == null ? "" : text(value, key);
    }

    String text(Yaml value, String key) {
        if (value.text() != null) {
            return value.text();
        }
        boolean placeholder = value.flow()
                && value.kind() == Yaml.Kind.MAP
                && !value.children().isEmpty()
                && value.children().get(0).kind() == Yaml.Kind.MAP;
        problems.add(
                value.line(),
                key
                        + (value.isNothing()
                                ? " has no value; write \"\" for the empty text, or leave the key out"
                                : placeholder
                                        ? " starts with {{, so it needs quotes"
                                        : " must be one text, not a list or map"));
        return "?";
    }

    /** Reads the key's text with a parser whose IllegalArgumentException is a problem on the value's line. */
    <T> Optional<T> parsed(String key, Function<String, T> parser) {
        Yaml value = values.get(key);
        if (value == null) {
            return Optional.empty();
        }
        String text = text(value, key);
        try {
            return value.text() == null ? Optional.empty() : Optional.of(parser.apply(text));
        } catch (IllegalArgumentException e) {
            problems.add(value.line(), String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    boolean flag(String key, boolean absent) {
        return parsed(key, text -> switch (text.strip().toLowerCase(Locale.ROOT)) {
                    case "true", "yes" -> true;
                    case "false", "no" -> false;
                    default -> throw new IllegalArgumentException(key + " is '" + text + "'; expected true or false");
                })
                .orElse(absent);
    }

    /** The items of the key's list. A single item needs no list around it. */
    List<Yaml> items(String key) {
        Yaml value = values.get(key);
        if (value == null || value.isNothing()) {
            return List.of();
        }
        return value.kind() == Yaml.Kind.LIST ? value.children() : List.of(value);
    }

    List<String> texts(String key) {
        return items(key).stream().map(item -> text(item, key)).toList();
    }

    /** The items that could be read. */
    <T> List<T> list(String key, Function<Yaml, Optional<T>> reader) {
        return items(key).stream().map(reader).flatMap(Optional::stream).toList();
    }

    /** Reads a part of the model. It is left out if anything in it is wrong, so that one mistake is one problem. */
    static <T> Optional<T> part(
            Yaml node, String what, List<String> keys, Problems problems, Function<Section, T> reader) {
        int before = problems.count();
        Section section = new Section(node, what, keys, problems);
        boolean sound = problems.count() == before;
        if (node.kind() != Yaml.Kind.MAP) {
            return Optional.empty();
        }
        try {
            T part = reader.apply(section);
            return problems.count() == before ? Optional.of(problems.at(node.line(), part)) : Optional.empty();
        } catch (IllegalArgumentException e) {
            if (sound && problems.count() == before) {
                problems.add(node.line(), String.valueOf(e.getMessage()));
            }
            return Optional.empty();
        }
    }
}
