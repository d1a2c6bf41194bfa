// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import io.xiheader.internal.rules.Yaml;
import io.xiheader.internal.text.Names;
import io.xiheader.routing.Conversion;
import io.xiheader.routing.ConversionOption;
import io.xiheader.routing.Setting;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the keys that a {@link Setting} describes: those of senders, receivers and conversions. */
record SettingsReader(Problems problems) {
    static final List<String> CONVERSION = keys(ConversionOption.OF_CONVERSION, "records");
    static final List<String> RECORD = keys(ConversionOption.OF_RECORD, "name");

    static List<String> keys(List<? extends Setting<?>> settings, String... others) {
        return Stream.concat(Stream.of(others), settings.stream().map(Setting::key))
                .toList();
    }

    /** The texts of the settings that the section has, without those that are wrong. */
    Map<String, String> options(Section section, List<? extends Setting<?>> settings) {
        Map<String, String> options = new HashMap<>();
        for (Setting<?> setting : settings) {
            Yaml value = section.get(setting.key());
            if (value != null) {
                int before = problems.count();
                try {
                    String text = text(section, setting, value);
                    if (problems.count() == before) {
                        setting.parse(text);
                        options.put(setting.key(), text);
                    }
                } catch (IllegalArgumentException e) {
                    problems.add(value.line(), String.valueOf(e.getMessage()));
                }
            }
        }
        return options;
    }

    Map<String, Conversion> conversions(@Nullable Yaml node) {
        Map<String, Conversion> conversions = new LinkedHashMap<>();
        if (node != null && !node.isNothing()) {
            Section all = new Section(node, "conversions", null, problems);
            for (String name : all.keys()) {
                Optional.ofNullable(all.get(name))
                        .ifPresent(value -> conversion(value)
                                .ifPresentOrElse(
                                        read -> conversions.put(name, read),
                                        () -> problems.leftOut("conversion " + name)));
            }
        }
        return conversions;
    }

    Optional<Conversion> conversion(Yaml node) {
        return Section.part(
                node,
                "a conversion",
                CONVERSION,
                problems,
                section -> new Conversion(
                        options(section, ConversionOption.OF_CONVERSION), section.list("records", this::record)));
    }

    private Optional<Conversion.RecordType> record(Yaml node) {
        return Section.part(
                node,
                "a record",
                RECORD,
                problems,
                record -> new Conversion.RecordType(record.text("name"), options(record, ConversionOption.OF_RECORD)));
    }

    private String text(Section section, Setting<?> setting, Yaml value) {
        String key = setting.key();
        return switch (setting.shape()) {
            case LINE, VERBATIM -> section.text(key);
            case LIST -> String.join(",", section.texts(key));
            case MAP -> {
                Section map = new Section(value, key, null, problems);
                yield map.keys().stream()
                        .map(name -> Names.line(key, withoutColon(key, name) + ": " + map.text(name)))
                        .collect(Collectors.joining("\n"));
            }
        };
    }

    private static String withoutColon(String key, String name) {
        if (name.contains(":")) {
            throw new IllegalArgumentException("a name under " + key + " cannot hold a colon; put a blank after it");
        }
        return name;
    }
}
