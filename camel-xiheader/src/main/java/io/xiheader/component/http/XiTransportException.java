// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import io.xiheader.component.exchange.XiException;
import org.jspecify.annotations.Nullable;

/** No answer in the XI protocol came back. The receiver may have got the message all the same. */
public final class XiTransportException extends XiException {
    private static final long serialVersionUID = 1L;

    private final int status;

    public XiTransportException(Prospect prospect, String message, int status, @Nullable Throwable cause) {
        super(prospect, message, cause);
        this.status = status;
    }

    /** The HTTP status, or 0 if none came. */
    public int status() {
        return status;
    }
}
