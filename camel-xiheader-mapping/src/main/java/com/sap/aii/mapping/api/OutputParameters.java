// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.api;

/** The values that a mapping hands to later steps. */
public abstract class OutputParameters {
    public abstract boolean exists(String name);

    public abstract void setValue(String name, Object value);

    public void setString(String name, String value) {
        setValue(name, value);
    }

    public void setInt(String name, int value) {
        setValue(name, value);
    }
}
