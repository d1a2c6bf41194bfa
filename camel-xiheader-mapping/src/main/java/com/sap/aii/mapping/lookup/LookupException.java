// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.lookup;

import org.jspecify.annotations.Nullable;

/** A look-up has failed. */
public class LookupException extends com.sap.aii.mapping.api.StreamTransformationException {
    private static final long serialVersionUID = 1L;

    public LookupException(@Nullable String message) {
        super(message);
    }

    public LookupException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
