// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.support;

import io.xiheader.component.exchange.XiException;
import org.jspecify.annotations.Nullable;

/** A failure that names its own {@linkplain FailureKinds kind}, which must be a constant. */
public class NamedFailure extends XiException {
    private static final long serialVersionUID = 1L;

    final String kind;

    public NamedFailure(String kind, Prospect prospect, String message, @Nullable Throwable cause) {
        super(prospect, message, cause);
        this.kind = kind;
    }
}
