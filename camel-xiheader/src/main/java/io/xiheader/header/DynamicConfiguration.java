// SPDX-License-Identifier: Apache-2.0
package io.xiheader.header;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The attributes that adapters and mappings attach to a message, such as a file name. Immutable; keeps its order. */
public final class DynamicConfiguration {
    public static final DynamicConfiguration EMPTY = new DynamicConfiguration(Map.of());

    private final Map<String, String> values;

    private DynamicConfiguration(Map<String, String> values) {
        this.values = values;
    }

    /** From a map whose keys are {@code namespace^name}, as {@link #asMap()} gives it. */
    public static DynamicConfiguration of(Map<?, ?> values) {
        if (values.isEmpty()) {
            return EMPTY;
        }
        Map<String, String> copy = new LinkedHashMap<>();
        values.forEach((key, value) -> {
            String name = String.valueOf(key);
            if (name.indexOf('^') < 0) {
                throw new InvalidHeaderException("A key of the dynamic configuration", name, "namespace^name");
            }
            copy.put(name, value == null ? "" : value.toString());
        });
        return new DynamicConfiguration(Collections.unmodifiableMap(copy));
    }

    /** The key of an attribute in {@link #asMap()}. */
    public static String key(String namespace, String name) {
        if (namespace.indexOf('^') >= 0) {
            throw new InvalidHeaderException("A namespace of the dynamic configuration", namespace, "a URI, without ^");
        }
        return namespace + "^" + name;
    }

    public Optional<String> get(String namespace, String name) {
        return Optional.ofNullable(values.get(key(namespace, name)));
    }

    public DynamicConfiguration with(String namespace, String name, String value) {
        Map<String, String> copy = new LinkedHashMap<>(values);
        copy.put(key(namespace, name), value);
        return new DynamicConfiguration(Collections.unmodifiableMap(copy));
    }

    public boolean isEmpty() {
        return values.isEmpty();
    }

    /** The attributes by {@code namespace^name}; not modifiable. */
    public Map<String, String> asMap() {
        return values;
    }

    /** The attributes with their keys taken apart. */
    public Iterable<Attribute> attributes() {
        return values.entrySet().stream()
                .map(entry -> {
                    String key = entry.getKey();
                    int caret = key.indexOf('^');
                    return new Attribute(key.substring(0, caret), key.substring(caret + 1), entry.getValue());
                })
                .toList();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DynamicConfiguration that && values.equals(that.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        return values.toString();
    }

    /** One record of the dynamic configuration. */
    public record Attribute(String namespace, String name, String value) {}
}
