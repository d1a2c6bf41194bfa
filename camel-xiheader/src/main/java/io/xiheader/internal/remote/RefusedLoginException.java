// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.remote;

import java.io.IOException;

/** The server was reached, and did not accept the user's password or key. */
final class RefusedLoginException extends IOException {
    private static final long serialVersionUID = 1L;

    RefusedLoginException(Exception cause) {
        super(cause);
    }
}
