// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.api;

import com.sap.aii.mapping.lookup.Channel;

/** The values that the configuration gives a mapping. */
public abstract class InputParameters {
    /** Throws an {@link UndefinedParameterException} if there is none. */
    public abstract Object getValue(String name);

    public abstract String getString(String name);

    public abstract int getInt(String name);

    public abstract Channel getChannel(String name);
}
