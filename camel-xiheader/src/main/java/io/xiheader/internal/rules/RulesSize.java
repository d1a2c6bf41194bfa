// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.rules;

import io.xiheader.match.Match;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * How large a rules file may be in this JVM. A reload holds the old rules, the new ones and their parsed text at once,
 * so the limits are shares of the heap, and a file is weighed before its rules are built.
 */
public final class RulesSize {
    private static final long HEAP = Runtime.getRuntime().maxMemory();

    /** The most bytes of a file. */
    public static final int MAX_BYTES = (int) Math.min(64 << 20, HEAP / 25);

    /** About what loading takes for each byte of a file. */
    public static final int LOADING_FACTOR = 20;

    public static final String REMEDY = "give Java a larger heap with -Xmx, or have fewer rules";

    static final long MAX_NODES = HEAP / 240;
    private static final long MAX_WEIGHT = HEAP / 4;

    // Bytes in the model and its indexes.
    private static final int ROUTING_ENTRY = 1650;
    private static final int MAP = 110;
    private static final int TEXT = 60;
    private static final int INDEX_LEVEL = 70;
    private static final int WILDCARD_CHARACTER = 32;
    private static final int XPATH_STEP = 900;

    /** An index has a level for each field that any of its rules matches. */
    private final Set<String> fields = new HashSet<>();

    private final Map<String, String> lastWildcards = new HashMap<>();
    private long weight;

    private RulesSize() {}

    /** Throws a {@link YamlException} if the rules of this file would take too much of the heap. */
    public static void check(Yaml file) {
        long weight = weigh(file);
        if (weight > MAX_WEIGHT) {
            throw new YamlException(
                    0,
                    "these rules would take about " + (weight >> 20) + " MB of memory, and may take "
                            + (MAX_WEIGHT >> 20) + " MB, a quarter of the heap; " + REMEDY);
        }
    }

    private static long weigh(Yaml file) {
        long total = 0;
        for (int i = 0; file.kind() == Yaml.Kind.MAP && i < file.children().size(); i += 2) {
            String key = String.valueOf(file.children().get(i).text());
            Yaml items = file.children().get(i + 1);
            RulesSize section = new RulesSize();
            section.add(key, items);
            long each = (long) INDEX_LEVEL * section.fields.size() + (key.equals("routing") ? ROUTING_ENTRY : 0);
            total += section.weight + each * items.children().size();
        }
        return total;
    }

    static YamlException tooManyBytes() {
        boolean byHeap = MAX_BYTES == HEAP / 25;
        return new YamlException(
                0,
                "the file is larger than " + (MAX_BYTES >> 20) + " MB"
                        + (byHeap ? ", 4 % of the heap; " + REMEDY : ""));
    }

    private void add(String key, Yaml node) {
        String text = node.text();
        if (text != null) {
            weight += TEXT + text.length();
            if (key.equals("xpath")) {
                weight += XPATH_STEP
                        * (1
                                + text.chars()
                                        .filter(c -> "/[@=<>".indexOf(c) >= 0)
                                        .count());
            } else if (text.indexOf('*') >= 0) {
                // An index keeps the start that wildcards have in common once.
                char[] before =
                        Objects.toString(lastWildcards.put(key, text), "").toCharArray();
                int common = Math.max(0, Arrays.mismatch(before, text.toCharArray()));
                weight += (long) WILDCARD_CHARACTER * (text.length() - common);
            }
        } else if (node.kind() == Yaml.Kind.LIST) {
            node.children().forEach(item -> add(key, item));
        } else {
            weight += MAP;
            for (int i = 0; i < node.children().size(); i += 2) {
                String name = String.valueOf(node.children().get(i).text());
                if (key.equals("match") && fields.size() < Match.FIELDS.size()) {
                    fields.add(name);
                }
                add(name, node.children().get(i + 1));
            }
        }
    }
}
