// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import org.jspecify.annotations.Nullable;

/** The queue could not do what was asked. */
public final class QueueException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Kind kind;

    public QueueException(Kind kind, String message) {
        this(kind, message, null);
    }

    public QueueException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }

    /** The first two pass, so a sender should try again. */
    public enum Kind {
        /** The disk is full, the database is away, or the engine has stopped. */
        UNAVAILABLE,
        /** A receiver's backlog is at its limit. */
        BACKLOG_FULL,
        /** Another engine uses the data folder. */
        IN_USE,
        /** There is no store, or none that this version can use. */
        UNUSABLE_STORE
    }
}
