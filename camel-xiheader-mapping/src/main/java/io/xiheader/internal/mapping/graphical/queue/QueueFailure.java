// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.queue;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A value cannot be computed. It has no stack trace, since a condition may discard one for each value. */
public final class QueueFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private transient @Nullable QueuePlan origin;

    public QueueFailure(String reason) {
        this(reason, null);
    }

    public QueueFailure(String reason, @Nullable Throwable cause) {
        super(reason, cause, false, false);
    }

    /** Names the function that failed, unless one further in was named. */
    public QueueFailure in(QueuePlan function) {
        origin = origin == null ? function : origin;
        return this;
    }

    public Optional<QueuePlan> origin() {
        return Optional.ofNullable(origin);
    }
}
