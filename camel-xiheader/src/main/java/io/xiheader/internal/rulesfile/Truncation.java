// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.rulesfile;

import io.xiheader.internal.rules.RulesSize;
import io.xiheader.internal.rules.Yaml;
import io.xiheader.internal.rules.YamlException;
import io.xiheader.internal.rules.YamlText;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Tells whether a valid rules file may be only the start of what its writer means to write. */
final class Truncation {
    private static final long FNV_PRIME = 0x100000001B3L;

    private Truncation() {}

    /** Whether the next version only removes from the one in force, or lacks something where a cut would remove it. */
    static boolean isPossible(byte[] inForce, byte[] next) {
        String text;
        Yaml after;
        try {
            text = YamlText.decode(next).text();
            after = Yaml.parse(text);
            RulesSize.check(after);
        } catch (YamlException notValid) {
            return false; // loading it says why
        }
        Yaml before = Yaml.parse(YamlText.decode(inForce).text());
        boolean endsInALine = !text.endsWith("\n") && !text.endsWith("\r");
        return onlyRemoves(before, after) || endsEarly(before, after, endsInALine);
    }

    private static boolean onlyRemoves(Yaml before, Yaml after) {
        long[] old = values(before);
        long[] now = values(after);
        int kept = 0;
        for (long value : old) {
            kept += kept < now.length && now[kept] == value ? 1 : 0;
        }
        return kept == now.length && kept < old.length;
    }

    /** A hash of each value with the keys that lead to it, sorted. The texts of a large file would fill the heap. */
    private static long[] values(Yaml file) {
        LongStream.Builder hashes = LongStream.builder();
        collect(file, 0, hashes);
        return hashes.build().sorted().toArray();
    }

    private static void collect(Yaml node, long path, LongStream.Builder hashes) {
        if (node.kind() == Yaml.Kind.MAP) {
            entries(node).forEach((key, value) -> collect(value, hash(path, key), hashes));
        } else if (node.kind() == Yaml.Kind.LIST) {
            node.children().forEach(item -> collect(item, path, hashes));
        } else if (!node.isNothing()) {
            hashes.add(hash(path, "=" + node.text()));
        }
    }

    private static long hash(long path, String text) {
        long hash = path + 1;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * FNV_PRIME;
        }
        return hash;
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
