// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.io;

import org.jspecify.annotations.Nullable;

/** Ends a command with exit code 1. The message is all that the user sees. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadInputException(String message) {
        this(message, null);
    }

    public BadInputException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
