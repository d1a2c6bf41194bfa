// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.api;

import org.jspecify.annotations.Nullable;

/** What a mapping throws to fail its message. */
public class StreamTransformationException extends Exception {
    private static final long serialVersionUID = 1L;

    public StreamTransformationException(@Nullable String message) {
        super(message);
    }

    public StreamTransformationException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
