// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.exchange;

import org.apache.camel.RuntimeCamelException;
import org.jspecify.annotations.Nullable;

/**
 * A failure of one of our steps. Its message is fit to show to the sender: it holds no endpoint URI, path or password.
 * Its cause may hold them.
 */
public class XiException extends RuntimeCamelException {
    private static final long serialVersionUID = 1L;

    /** Whether another try can help. The queue acts on it. */
    public enum Prospect {
        /** The receiver is down or overloaded: its other messages would fail too. */
        RECEIVER_DOWN,
        /** This message failed, and may pass later. */
        RETRY,
        /** This message will fail again until somebody mends the cause. */
        PERMANENT
    }

    private final Prospect prospect;

    public XiException(Prospect prospect, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.prospect = prospect;
    }

    public XiException(Prospect prospect, String message) {
        this(prospect, message, null);
    }

    public Prospect prospect() {
        return prospect;
    }

    public boolean isRetryable() {
        return prospect != Prospect.PERMANENT;
    }
}
