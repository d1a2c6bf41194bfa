// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.hdr;

/** A block or a command line that cannot be read or written. The message names the place and what would be accepted. */
public final class HdrFormatException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    HdrFormatException(String message) {
        super(message);
    }
}
