// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.api;

import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The attributes that travel with a message, such as a file name. Changes go into the message's header. */
public class DynamicConfiguration {
    private final Map<String, String> values;

    /** A view of attributes whose keys are {@code namespace^name}. This constructor is not SAP's. */
    public DynamicConfiguration(Map<String, String> values) {
        this.values = values;
    }

    public @Nullable String get(DynamicConfigurationKey key) {
        return values.get(text(key));
    }

    /** Gives the value that was there before, if any. */
    public @Nullable String put(DynamicConfigurationKey key, String value) {
        return values.put(text(key), Objects.requireNonNull(value, () -> "the value of " + key));
    }

    public @Nullable String remove(DynamicConfigurationKey key) {
        return values.remove(text(key));
    }

    public void removeAll() {
        values.clear();
    }

    public boolean containsKey(DynamicConfigurationKey key) {
        return values.containsKey(text(key));
    }

    public boolean containsValue(String value) {
        return values.containsValue(value);
    }

    public Iterator<DynamicConfigurationKey> getKeys() {
        return values.keySet().stream()
                .map(key -> key.split("\\^", 2))
                .map(parts -> DynamicConfigurationKey.create(parts[0], parts[1]))
                .toList()
                .iterator();
    }

    public int size() {
        return values.size();
    }

    private static String text(DynamicConfigurationKey key) {
        return io.xiheader.header.DynamicConfiguration.key(key.getNamespace(), key.getName());
    }
}
