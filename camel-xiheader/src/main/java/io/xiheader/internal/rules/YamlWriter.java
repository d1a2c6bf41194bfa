// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.rules;

import io.xiheader.routing.RoutingEntry;
import io.xiheader.routing.Rule;
import io.xiheader.routing.Setting;
import java.text.Normalizer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Lays YAML out as a person would type it: short things on one line, and quotes only where they are needed. */
public final class YamlWriter {
    private static final int WIDTH = 120;
    private static final Pattern PLAIN = Pattern.compile("[\\p{L}_/][\\p{L}\\p{Nd}_./*-]*");
    private static final Pattern KEYWORD = Pattern.compile("(?i)true|false|null|yes|no|on|off|y|n");

    private final Function<Object, List<String>> comments;
    private final StringBuilder out = new StringBuilder();

    /** A map with the part of the model that it stands for. Values are texts, literals, lists and such maps. */
    record Item(Object part, Map<String, Object> values) {
        Item(Object part) {
            this(part, new LinkedHashMap<>());
        }

        Item putAll(Map<String, String> options, List<? extends Setting<?>> settings) {
            for (Setting<?> setting : settings) {
                String text = options.get(setting.key());
                if (text != null) {
                    values.put(setting.key(), typed(setting, text));
                }
            }
            return this;
        }

        /** Adds the value unless it is empty. */
        Item put(String key, Object value) {
            boolean empty = value.equals("")
                    || (value instanceof List<?> list && list.isEmpty())
                    || (value instanceof Item item && item.values.isEmpty());
            if (!empty) {
                values.put(key, value);
            }
            return this;
        }
    }

    YamlWriter(Function<Object, List<String>> comments) {
        this.comments = comments;
    }

    /** Each section after a blank line. */
    String write(Item sections) {
        sections.values().forEach((key, value) -> {
            out.append('\n').append(key).append(":\n");
            block(value, "  ", "  ");
        });
        return out.toString();
    }

    private void block(Object value, String firstIndent, String indent) {
        if (value instanceof List<?> list) {
            boolean started = false;
            for (Object element : list) {
                if (element instanceof Item item && item.part() instanceof RoutingEntry && started) {
                    out.append('\n');
                }
                started = true;
                for (String comment : commentsOn(element)) {
                    out.append(indent)
                            .append("# ")
                            .append(comment.replaceAll("[\\p{C}\\u2028\\u2029]", " "))
                            .append('\n');
                }
                if (!(element instanceof Item) || fits(element, indent.length() + 2)) {
                    out.append(indent).append("- ").append(flow(element)).append('\n');
                } else {
                    block(element, indent + "- ", indent + "  ");
                }
            }
            return;
        }
        String start = firstIndent;
        for (Map.Entry<String, Object> entry : ((Item) value).values().entrySet()) {
            Object inner = entry.getValue();
            out.append(start).append(quoted(entry.getKey())).append(':');
            boolean listOfMaps = inner instanceof List<?> list && list.stream().anyMatch(Item.class::isInstance);
            if (!listOfMaps && fits(inner, indent.length() + entry.getKey().length() + 2)) {
                out.append(' ').append(flow(inner)).append('\n');
            } else {
                out.append('\n');
                block(inner, indent + "  ", indent + "  ");
            }
            start = indent;
        }
    }

    private List<String> commentsOn(Object element) {
        return element instanceof Item item ? comments.apply(item.part()) : List.of();
    }

    private boolean fits(Object value, int column) {
        if (value instanceof Item item && !item.values().isEmpty()) {
            boolean structured = item.part() instanceof RoutingEntry
                    || item.part() instanceof Rule
                    || item.values().values().stream()
                            .anyMatch(inner -> inner instanceof List<?> list
                                    && list.stream().anyMatch(Item.class::isInstance));
            return !structured && column + flow(value).length() <= WIDTH;
        }
        return !(value instanceof List) || column + flow(value).length() <= WIDTH;
    }

    static String flow(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(YamlWriter::flow).collect(Collectors.joining(", ", "[", "]"));
        }
        if (value instanceof Item item) {
            return item.values().entrySet().stream()
                    .map(entry -> quoted(entry.getKey()) + ": " + flow(entry.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        return value instanceof String text ? quoted(text) : value.toString();
    }

    /** Quotes whatever an editor or another YAML reader could take for something other than a text. */
    public static String quoted(String text) {
        boolean composed = Normalizer.isNormalized(text, Normalizer.Form.NFC); // the reader composes all but escapes
        if (composed && PLAIN.matcher(text).matches() && !KEYWORD.matcher(text).matches()) {
            return text;
        }
        if (composed
                && text.contains("\"")
                && !text.contains("'")
                && text.codePoints().allMatch(YamlWriter::isPrintable)) {
            return "'" + text + "'";
        }
        StringBuilder quoted = new StringBuilder("\"");
        text.codePoints().forEach(c -> {
            if (c == '\t' || c == '\n' || c == '\r') {
                quoted.append(c == '\t' ? "\\t" : c == '\n' ? "\\n" : "\\r");
            } else if (!isPrintable(c) || (!composed && c > 0x7F)) {
                quoted.append(String.format(Locale.ROOT, c > 0xFFFF ? "\\U%08X" : "\\u%04X", c));
            } else {
                quoted.append(c == '"' || c == '\\' ? "\\" : "").appendCodePoint(c);
            }
        });
        return quoted.append('"').toString();
    }

    private static boolean isPrintable(int c) {
        return switch (Character.getType(c)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.UNASSIGNED,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> false;
            default -> true;
        };
    }

    private static Object typed(Setting<?> setting, String text) {
        return switch (setting.shape()) {
            case LINE, VERBATIM -> text.equals("true") || text.equals("false") ? (Object) Boolean.valueOf(text) : text;
            case LIST -> List.of(text.split(",", -1));
            case MAP -> {
                Item entries = new Item(text);
                text.lines()
                        .map(line -> line.split(":", 2))
                        .forEach(entry -> entries.values().put(entry[0], entry[1].strip()));
                yield entries;
            }
        };
    }
}
