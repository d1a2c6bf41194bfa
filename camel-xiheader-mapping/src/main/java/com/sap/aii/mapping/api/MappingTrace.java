// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.api;

import org.jspecify.annotations.Nullable;

/** Takes a mapping's notes, which go to the log. */
public interface MappingTrace {
    void addWarning(@Nullable String message);

    void addInfo(@Nullable String message);

    void addDebugMessage(@Nullable String message);
}
