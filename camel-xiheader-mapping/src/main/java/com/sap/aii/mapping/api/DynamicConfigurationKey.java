// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.api;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Names an attribute of the dynamic configuration. */
public final class DynamicConfigurationKey {
    private final String namespace;
    private final String name;

    private DynamicConfigurationKey(String namespace, String name) {
        this.namespace = Objects.requireNonNull(namespace, "namespace");
        this.name = Objects.requireNonNull(name, "name");
    }

    public static DynamicConfigurationKey create(String namespace, String name) {
        return new DynamicConfigurationKey(namespace, name);
    }

    public String getNamespace() {
        return namespace;
    }

    public String getName() {
        return name;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DynamicConfigurationKey that
                && namespace.equals(that.namespace)
                && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return Objects.hash(namespace, name);
    }

    @Override
    public String toString() {
        return "{" + namespace + "}" + name;
    }
}
