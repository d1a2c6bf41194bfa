// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.directory;

import org.jspecify.annotations.Nullable;

/** The exports cannot be imported. The message is written for the user. */
public final class ImportException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ImportException(String message) {
        this(message, null);
    }

    public ImportException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
