// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.routing;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Gives each thing that the user must supply a Camel placeholder of its own. */
final class PlaceholderNames {
    private final Map<List<Object>, String> given = new HashMap<>();
    private final Set<String> taken = new HashSet<>();

    /**
     * The placeholder for a thing.
     *
     * @param identity equal for the uses that share one value
     */
    String of(String kind, String name, Object identity) {
        return given.computeIfAbsent(List.of(kind, identity), absent -> {
            String base = kind + "." + name.replace('/', '.').replaceAll("[^A-Za-z0-9_.-]+", "_");
            String key = base;
            // Camel also finds a value in the environment, where letter case, dots and dashes are lost.
            for (int number = 2; !taken.add(key.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_")); number++) {
                key = base + "." + number;
            }
            return "{{" + key + "}}";
        });
    }
}
