// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.rulesfile;

import io.xiheader.internal.rules.RulesSize;
import io.xiheader.internal.rules.Yaml;
import io.xiheader.internal.rules.YamlException;
import io.xiheader.internal.rules.YamlText;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Tells whether a valid rules file may be only the start of what its writer means to write. */
final class Truncation {
    private static final long FNV_PRIME = 0x100000001B3L;

    private Truncation() {}

    /** Whether the next version only removes from the one in force, or lacks something where a cut would remove it. */
    static boolean isPossible(byte[] inForce, byte[] next) {
        Outline after;
        try {
            after = Outline.of(YamlText.decode(next).text());
        } catch (YamlException notValid) {
            return false; // loading it says why
        }
        Yaml before = Yaml.parse(YamlText.decode(inForce).text());
        return onlyRemoves(values(before), after.values) || endsEarly(before, after.end, after.endsInALine);
    }

    /** What is compared of the next version. Two large files do not fit into memory as trees. */
    private static final class Outline {
        private final long[] values;
        private final End end;
        private final boolean endsInALine;

        private Outline(Yaml file, boolean endsInALine) {
            this.values = values(file);
            this.end = End.of(file);
            this.endsInALine = endsInALine;
        }

        static Outline of(String text) {
            Yaml file = Yaml.parse(text);
            RulesSize.check(file);
            return new Outline(file, !text.endsWith("\n") && !text.endsWith("\r"));
        }
    }

    /** A node at the end of a file, with the names of its members, and only the last of them. */
    private record End(
            Yaml.Kind kind,
            boolean flow,
            @Nullable String text,
            Set<String> members,
            String lastName,
            @Nullable End last) {
        static End of(Yaml node) {
            if (node.flow() || node.kind() == Yaml.Kind.TEXT) {
                return new End(node.kind(), node.flow(), node.text(), Set.of(), "", null);
            }
            Map<String, Yaml> members = Truncation.members(node, node.kind());
            String last =
                    members.keySet().stream().reduce((first, second) -> second).orElseThrow();
            return new End(
                    node.kind(),
                    false,
                    null,
                    new HashSet<>(members.keySet()),
                    last,
                    of(Objects.requireNonNull(members.get(last))));
        }
    }

    private static boolean onlyRemoves(long[] old, long[] now) {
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
    private static boolean endsEarly(@Nullable Yaml before, End after, boolean endsInALine) {
        if (after.flow()) {
            return false;
        }
        if (after.kind() == Yaml.Kind.TEXT) {
            if (before == null) {
                return endsInALine || after.text() == null;
            }
            String old = Objects.toString(before.text(), "").strip();
            String now = Objects.toString(after.text(), "").strip();
            return before.kind() != Yaml.Kind.TEXT || (!old.equals(now) && (endsInALine || old.startsWith(now)));
        }
        Map<String, Yaml> old = before == null ? Map.of() : members(before, after.kind());
        return !after.members().containsAll(old.keySet())
                || endsEarly(old.get(after.lastName()), Objects.requireNonNull(after.last()), endsInALine);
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
