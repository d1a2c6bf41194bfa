// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.rulesfile;

import io.xiheader.internal.rules.RulesWriter;
import io.xiheader.internal.rules.Yaml;
import io.xiheader.match.Match;
import io.xiheader.priority.PriorityRule;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Changes the list under {@code priorities} in the text of a valid rules file, and touches as little as it can. */
final class PrioritiesEditor {
    private static final String KEY = "priorities";

    private final int[] text;
    private final Yaml root;
    private final String newline;

    PrioritiesEditor(String text) {
        this.text = text.codePoints().toArray(); // the parser counts code points
        this.root = Yaml.parse(text);
        this.newline = text.contains("\r\n") ? "\r\n" : text.contains("\r") && !text.contains("\n") ? "\r" : "\n";
    }

    String replace(List<PriorityRule> old, List<PriorityRule> rules) {
        List<Yaml> top = root.children();
        for (int i = 0; i < top.size(); i += 2) {
            if (KEY.equals(top.get(i).text())) {
                Yaml list = top.get(i + 1);
                return list.kind() == Yaml.Kind.LIST && !list.flow()
                        ? editItems(top.get(i), list, old, rules)
                        : rewrite(top.get(i), list, rules);
            }
        }
        if (root.flow()) {
            int end = top.get(top.size() - 1).end();
            return part(0, end) + ", " + KEY + ": " + inBrackets(rules) + part(end, text.length);
        }
        int end = lineEnd(root.end());
        String indent = " ".repeat(root.column());
        return ended(part(0, end)) + indent + KEY + ":" + newline + items(indent + "  ", rules)
                + part(end, text.length);
    }

    /** For anything but a list with a dash before each rule. Comments inside the old value move above the new rules. */
    private String rewrite(Yaml key, Yaml value, List<PriorityRule> rules) {
        if (root.flow()) {
            return part(0, key.end()) + ": " + inBrackets(rules) + part(value.end(), text.length);
        }
        int end = lineEnd(value.end());
        String indent = " ".repeat(key.column() + 2);
        return part(0, key.end()) + ":" + newline + comments(value, key.end(), end, indent) + items(indent, rules)
                + part(end, text.length);
    }

    /**
     * Each old item keeps its lines and the comments above it; a changed one is written anew under its comments. A rule
     * is known by its name, or else by its match. One that shares neither with an old rule is new.
     */
    private String editItems(Yaml key, Yaml list, List<PriorityRule> old, List<PriorityRule> rules) {
        Map<String, Integer> byName = new HashMap<>();
        Map<Match, Integer> byMatch = new HashMap<>();
        Set<String> names = rules.stream().map(PriorityRule::name).collect(Collectors.toSet());
        int[] bounds = new int[old.size() + 1];
        bounds[0] = lineEnd(key.end());
        for (int i = 0; i < old.size(); i++) {
            byName.put(old.get(i).name(), i);
            if (!names.contains(old.get(i).name())) {
                byMatch.put(old.get(i).match(), i); // it may live on under a new name
            }
            bounds[i + 1] = lineEnd(list.children().get(i).end());
        }
        int firstDash = dashLine(bounds[0]);
        String indent = part(firstDash, skipBlanks(firstDash));
        List<@Nullable Integer> origins = new ArrayList<>();
        rules.forEach(rule -> origins.add(byName.getOrDefault(rule.name(), byMatch.get(rule.match()))));
        Set<@Nullable Integer> kept = new HashSet<>(origins);
        StringBuilder out = new StringBuilder(part(0, bounds[0]));
        int next = 0;
        for (int r = 0; r <= rules.size(); r++) {
            Integer origin = r < rules.size() ? origins.get(r) : Integer.valueOf(old.size());
            // The comments above a deleted rule may head a whole group, so they stay: but never above a new rule.
            for (; origin != null && next < old.size() && next <= origin; next++) {
                if (!kept.contains(next)) {
                    out.append(part(bounds[next], dashLine(bounds[next])));
                }
            }
            if (r == rules.size()) {
                break;
            }
            if (origin == null) {
                out.append(items(indent, List.of(rules.get(r))));
            } else if (old.get(origin).equals(rules.get(r))) {
                out.append(ended(part(bounds[origin], bounds[origin + 1])));
            } else {
                int dash = dashLine(bounds[origin]);
                out.append(part(bounds[origin], dash))
                        .append(comments(list.children().get(origin), dash, bounds[origin + 1], indent))
                        .append(items(indent, List.of(rules.get(r))));
            }
        }
        return out.append(part(bounds[old.size()], text.length)).toString();
    }

    /** The comments in a stretch of the text that holds this node, each on a line of its own. */
    private String comments(Yaml node, int from, int to, String indent) {
        BitSet inValue = new BitSet();
        mark(node, from, inValue);
        StringBuilder out = new StringBuilder();
        int at = from;
        while (at < to) {
            if (text[at] == '#' && !inValue.get(at - from)) {
                int end = lineEnd(at + 1);
                out.append(indent).append(part(at, end).stripTrailing()).append(newline);
                at = end;
            } else {
                at++;
            }
        }
        return out.toString();
    }

    private static void mark(Yaml node, int from, BitSet inValue) {
        if (node.kind() == Yaml.Kind.TEXT && node.start() >= from) {
            inValue.set(node.start() - from, node.end() - from);
        }
        node.children().forEach(child -> mark(child, from, inValue));
    }

    private String items(String indent, List<PriorityRule> rules) {
        return rules.stream()
                .map(rule -> indent + "- " + RulesWriter.line(rule) + newline)
                .collect(Collectors.joining());
    }

    private static String inBrackets(List<PriorityRule> rules) {
        return rules.stream().map(RulesWriter::line).collect(Collectors.joining(", ", "[", "]"));
    }

    /** The start of the next line that opens a list item. */
    private int dashLine(int from) {
        int line = from;
        while (skipBlanks(line) < text.length && text[skipBlanks(line)] != '-') {
            line = lineEnd(line + 1);
        }
        return line;
    }

    private int skipBlanks(int from) {
        int at = from;
        while (at < text.length && text[at] == ' ') {
            at++;
        }
        return at;
    }

    /** The first start of a line at or after this place; or the end of the text. */
    private int lineEnd(int from) {
        int at = from;
        while (at < text.length && text[at - 1] != '\n' && (text[at - 1] != '\r' || text[at] == '\n')) {
            at++;
        }
        return at;
    }

    private String ended(String lines) {
        return lines.endsWith("\n") || lines.endsWith("\r") ? lines : lines + newline;
    }

    private String part(int from, int to) {
        return new String(text, from, to - from);
    }
}
