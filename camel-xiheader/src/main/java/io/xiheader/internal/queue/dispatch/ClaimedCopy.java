// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import io.xiheader.internal.queue.store.CopyBytes;
import io.xiheader.internal.queue.store.CopyRow;
import org.jspecify.annotations.Nullable;

/** A copy that this node holds: on a ready list, with a worker, or waiting for its transition to be committed. */
public final class ClaimedCopy {
    final CopyRow row;
    final ReadyList list;
    /** Null if the worker has to read it from the store. */
    final @Nullable CopyBytes body;

    /** Set when the attempt is cut short from outside, so that its failure is not the copy's fault. */
    volatile boolean aborted;

    // Guarded by the dispatcher's lock.
    boolean taken;
    boolean probe;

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

    int size() {
        return body == null ? 0 : body.size();
    }
}
