// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping;

import org.jspecify.annotations.Nullable;

/** A mapping cannot be loaded, or fails on a document. The text tells the mapping's author why. */
public final class MappingException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean retryable;

    public MappingException(String message) {
        this(message, null);
    }

    /** A failure that will come again, unless a {@link #retryable} one is among its causes. */
    public MappingException(String message, @Nullable Throwable cause) {
        this(message, cause, false);
    }

    private MappingException(String message, @Nullable Throwable cause, boolean retryable) {
        super(message, cause);
        this.retryable = retryable;
    }

    /** A failure that may pass, such as a look-up in a system that is down. */
    public static MappingException retryable(String message, @Nullable Throwable cause) {
        return new MappingException(message, cause, true);
    }

    public boolean isRetryable() {
        return retryable;
    }
}
