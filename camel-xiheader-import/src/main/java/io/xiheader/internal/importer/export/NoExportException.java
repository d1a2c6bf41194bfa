// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.export;

/** A file that is something else than a Directory export. The message says what it seems to be. */
final class NoExportException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NoExportException(String seemsToBe) {
        super("this is no Integration Directory export; it seems to be " + seemsToBe);
    }
}
