// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import io.xiheader.internal.queue.store.CopyBytes;
import io.xiheader.internal.queue.store.CopyRow;
import org.jspecify.annotations.Nullable;

/** A copy that this node holds: on a ready list, with a worker, or waiting for its transition to be committed. */
public final class ClaimedCopy {
    static final long NOT_RECORDED = Long.MIN_VALUE;

    final CopyRow row;
    final ReadyList list;
    /** Null if the worker has to read it from the store. */
    final @Nullable CopyBytes body;

    /** Set when the attempt is cut short from outside, so that its failure is not the copy's fault. */
    volatile boolean aborted;

    /** At how many earlier crashes its attempt was under way, as far as the {@link CrashGuard} has asked. */
    volatile int crashes;
    /** The elapsed time at which the {@link CrashGuard} let a recorded attempt begin. */
    volatile long recordedAt = NOT_RECORDED;

    // Guarded by the dispatcher's lock.
    boolean taken;
    boolean probe;
    /** In elapsed time. */
    long takenAt;
    /** Whether its call has lasted so long that it no longer counts against the workers. */
    boolean stalled;
    /** The time of day at which it was taken, once the store shows that; until then 0. */
    long shownSince;

    @Nullable
    Thread worker;

    ClaimedCopy(CopyRow row, ReadyList list, @Nullable CopyBytes body) {
        this.row = row;
        this.list = list;
        this.body = body;
    }

    public CopyRow row() {
        return row;
    }

    public boolean isAborted() {
        return aborted;
    }

    boolean isRecordedAndRunning() {
        return worker != null && recordedAt != NOT_RECORDED;
    }

    int size() {
        return body == null ? 0 : body.size();
    }
}
