// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.xpath;

import org.jspecify.annotations.Nullable;

/** A payload that an XPath cannot be evaluated on. The message says where and why. */
public final class PayloadException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean tooLarge;

    PayloadException(String message, boolean tooLarge, @Nullable Throwable cause) {
        super(message, cause);
        this.tooLarge = tooLarge;
    }

    public boolean isTooLarge() {
        return tooLarge;
    }
}
