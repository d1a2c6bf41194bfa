// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.channels;

import io.xiheader.routing.SenderOption;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Translates the REST adapter's conversion between XML and JSON, which senders and receivers share. */
final class RestFormats {
    private RestFormats() {}

    /** Whether the documents under this prefix of the settings are converted. */
    static boolean converts(ChannelSettings settings, String prefix) {
        settings.ignore(
                Pattern.quote(prefix)
                        + "(logJson|escapeSequence|nullAsString|charsetSource|wrapperName|wrapperNamespace|addWrapper|stripOuter|stripAgain"
                        + "|binaryMessageType|multipartType|requestContentType|binContentType)",
                "tabXmlJson(Rules|Mapping)");
        settings.expect(prefix + "type", "XML|JSON");
        settings.expect(prefix + "manualCharset", "(?i)UTF-?8");
        return settings.isOn(prefix + "convert")
                && settings.text(prefix + "type").equals("JSON");
    }

    /** The keys for arrays and types, with their texts. */
    static Map<String, String> rules(ChannelSettings settings) {
        Set<String> arrays = new TreeSet<>();
        Map<String, String> types = new TreeMap<>();
        for (Map<String, String> row : settings.table("tabXmlJsonRules")) {
            String name = row.getOrDefault("XML Tag Name", "").strip();
            String type = row.getOrDefault("Data Type", "")
                    .strip()
                    .toLowerCase(Locale.ROOT)
                    .replaceFirst("^xsd?:", "");
            if (row.getOrDefault("Array Type", "").strip().matches("(?i)true|yes|1")) {
                arrays.add(name);
            }
            if (!type.isEmpty() && !type.equals(types.computeIfAbsent(name, absent -> type))) {
                settings.todo("its JSON rules give " + name + " several types");
            }
            if (!row.getOrDefault("Default", "").isBlank()) {
                settings.todo("the default value of " + name + " in its JSON rules is not carried over");
            }
        }
        Map<String, String> options = new LinkedHashMap<>();
        options.put(SenderOption.JSON_ARRAYS.key(), String.join(",", arrays));
        options.put(SenderOption.JSON_TYPES.key(), Variables.lines(types));
        return options;
    }

    /** These options and those, without the empty ones. */
    static Map<String, String> merged(Map<String, String> these, Map<String, String> those) {
        Map<String, String> all = new LinkedHashMap<>(these);
        all.putAll(those);
        all.values().removeIf(String::isEmpty);
        return all;
    }
}
