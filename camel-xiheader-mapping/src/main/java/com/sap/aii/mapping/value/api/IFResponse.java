// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.value.api;

import org.jspecify.annotations.Nullable;

/** The answer to an {@link IFRequest}: one value, or none. */
public interface IFResponse {
    String[] getTargetValues();

    default boolean hasTargetValues() {
        return countTargetValues() > 0;
    }

    default int countTargetValues() {
        return getTargetValues().length;
    }

    default @Nullable String getSingleTargetValue() {
        return hasTargetValues() ? getTargetValues()[0] : null;
    }
}
