// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import org.jspecify.annotations.Nullable;

/** A copy that this node holds: on a shelf, with a worker, or waiting for its verdict to be committed. */
final class Ticket {
    final Row row;
    final Shelf shelf;
    /** Null if the worker has to read it from the store. */
    final @Nullable Body body;

    /** Set when the attempt is cut short from outside, so that its failure is not the copy's fault. */
    volatile boolean aborted;

    // Guarded by the dispatcher's lock.
    boolean taken;
    boolean probe;

    @Nullable
    Thread worker;

    Ticket(Row row, Shelf shelf, @Nullable Body body) {
        this.row = row;
        this.shelf = shelf;
        this.body = body;
    }

    int size() {
        return body == null ? 0 : body.size();
    }
}
