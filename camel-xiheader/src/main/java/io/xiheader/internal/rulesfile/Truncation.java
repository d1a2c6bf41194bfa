// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.rulesfile;

import io.xiheader.internal.rules.Yaml;
import io.xiheader.internal.rules.YamlText;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells whether a valid rules file may be only the start of what its writer means to write. */
final class Truncation {
    private Truncation() {}

    /** Whether the next version only removes from the one in force, or lacks something where a cut would remove it. */
    static boolean isPossible(byte[] inForce, byte[] next) {
        String text = YamlText.decode(next).text();
        Yaml before = Yaml.parse(YamlText.decode(inForce).text());
        Yaml after = Yaml.parse(text);
        boolean endsInALine = !text.endsWith("\n") && !text.endsWith("\r");
        return onlyRemoves(before, after) || endsEarly(before, after, endsInALine);
    }

    private static boolean onlyRemoves(Yaml before, Yaml after) {
        Map<String, Integer> change = new HashMap<>();
        count(before, "", -1, change);
        count(after, "", 1, change);
        change.values().removeIf(count -> count == 0);
        return !change.isEmpty() && change.values().stream().allMatch(count -> count < 0);
    }

    /** Counts each value under the keys that lead to it. */
    private static void count(Yaml node, String path, int step, Map<String, Integer> counts) {
        if (node.kind() == Yaml.Kind.MAP) {
            entries(node).forEach((key, value) -> count(value, path + "/" + key, step, counts));
        } else if (node.kind() == Yaml.Kind.LIST) {
            node.children().forEach(item -> count(item, path, step, counts));
        } else if (!node.isNothing()) {
            counts.merge(path + "=" + node.text(), step, Integer::sum);
        }
    }

    /**
     * A cut shortens only what is still open at the end of the file: the last section, its last item, and so on down to
     * the last value. What is in brackets was closed, or the file would not be valid.
     *
     * @param before the same node in the version in force; null if it is new
     */
    private static boolean endsEarly(@Nullable Yaml before, Yaml after, boolean endsInALine) {
        if (after.flow()) {
            return false;
        }
        if (after.kind() == Yaml.Kind.TEXT) {
            if (before == null) {
                return endsInALine || after.isNothing();
            }
            String old = Objects.toString(before.text(), "").strip();
            String now = Objects.toString(after.text(), "").strip();
            return before.kind() != Yaml.Kind.TEXT || (!old.equals(now) && (endsInALine || old.startsWith(now)));
        }
        Map<String, Yaml> old = before == null ? Map.of() : members(before, after.kind());
        Map<String, Yaml> now = members(after, after.kind());
        String last = now.keySet().stream().reduce((first, second) -> second).orElseThrow();
        return !now.keySet().containsAll(old.keySet())
                || endsEarly(old.get(last), Objects.requireNonNull(now.get(last)), endsInALine);
    }

    /** A map's values by key, or a list's items by how they start, which is mostly with their name. */
    private static Map<String, Yaml> members(Yaml node, Yaml.Kind kind) {
        if (kind == Yaml.Kind.MAP) {
            return node.kind() == Yaml.Kind.MAP ? entries(node) : Map.of();
        }
        // A list of one item needs no brackets.
        List<Yaml> items = node.kind() == Yaml.Kind.LIST ? node.children() : List.of(node);
        Map<String, Integer> alike = new HashMap<>();
        Map<String, Yaml> byStart = new LinkedHashMap<>();
        for (Yaml item : items) {
            String start = firstValue(item);
            byStart.put(alike.merge(start, 1, Integer::sum) + " " + start, item);
        }
        return byStart;
    }

    private static String firstValue(Yaml node) {
        return node.children().isEmpty()
                ? String.valueOf(node.text())
                : firstValue(node.children().get(node.kind() == Yaml.Kind.MAP ? 1 : 0));
    }

    private static Map<String, Yaml> entries(Yaml map) {
        Map<String, Yaml> entries = new LinkedHashMap<>();
        for (int i = 0; i < map.children().size(); i += 2) {
            entries.put(
                    String.valueOf(map.children().get(i).text()), map.children().get(i + 1));
        }
        return entries;
    }
}
