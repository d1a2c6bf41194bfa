// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.output;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Gives each thing that the user must supply a Camel placeholder of its own. */
public final class Placeholders {
    private static final Pattern USE = Pattern.compile("\\{\\{([\\w.-]+)}}");
    private static final String HEADER = """
            # What the export does not hold. Remove the # before each key, and type its value after the =.
            # Write a backslash twice. This file will hold passwords, so keep it out of version control.
            """;

    private final Map<List<Object>, String> given = new HashMap<>();
    private final Set<String> taken = new HashSet<>();
    private final Map<String, String> meanings = new HashMap<>();

    /**
     * The placeholder for a thing.
     *
     * @param identity equal for the uses that share one value
     * @param meaning tells the user what to type
     */
    public String of(String kind, String name, Object identity, String meaning) {
        return given.computeIfAbsent(List.of(kind, identity), absent -> {
            String base = kind + "." + name.replace('/', '.').replaceAll("[^A-Za-z0-9_.-]+", "_");
            String key = base;
            // Camel also finds a value in the environment, where letter case, dots and dashes are lost.
            for (int number = 2; !taken.add(key.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_")); number++) {
                key = base + "." + number;
            }
            meanings.put(key, meaning);
            return "{{" + key + "}}";
        });
    }

    /** The keys of the placeholders that a text uses. */
    public Set<String> keysIn(String text) {
        return USE.matcher(text)
                .results()
                .map(use -> use.group(1))
                .filter(meanings::containsKey)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** A properties file for these keys. They are commented out, since an empty value would pass for a given one. */
    public String toProperties(Set<String> keys) {
        StringBuilder text = new StringBuilder(HEADER);
        keys.forEach(key -> text.append("\n# ")
                .append(meanings.getOrDefault(key, "").replaceAll("[\\p{C}\\u2028\\u2029]", " "))
                .append("\n#")
                .append(key)
                .append("=\n"));
        return text.toString();
    }
}
