// SPDX-License-Identifier: Apache-2.0
package io.xiheader.header;

/** A service interface, by name and namespace. */
public record InterfaceName(String name, String namespace) {
    public static final InterfaceName NONE = new InterfaceName("", "");

    public InterfaceName {
        name = name.strip();
        namespace = namespace.strip();
    }

    public boolean isEmpty() {
        return name.isEmpty();
    }

    /** {@code namespace^name}, as SAP writes an interface in one word. */
    @Override
    public String toString() {
        return namespace.isEmpty() ? name : namespace + "^" + name;
    }
}
