// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import io.xiheader.internal.queue.store.NodeLease;
import io.xiheader.internal.queue.store.Transactor;
import io.xiheader.internal.queue.store.admin.Deliveries;
import java.time.Clock;
import java.util.List;

/** Keeps this node's {@link Deliveries} in the store up to date. While all calls are quick, it writes nothing. */
public final class DeliveryRecorder {
    private final Dispatcher dispatcher;
    private final Transactor writes;
    private final NodeLease lease;
    private final Clock clock;

    private volatile List<Deliveries.Entry> written = List.of();

    public DeliveryRecorder(Dispatcher dispatcher, Transactor writes, NodeLease lease, Clock clock) {
        this.dispatcher = dispatcher;
        this.writes = writes;
        this.lease = lease;
        this.clock = clock;
    }

    /** Writes them if they have changed. */
    public void refresh() {
        // What a commit has written after an operator's change is not known here.
        if (dispatcher.takeShownAll()
                || !dispatcher.underWay(false, clock.millis()).equals(written)) {
            write();
        }
    }

    void write() {
        writes.write(tx -> {
            List<Deliveries.Entry> entries = dispatcher.underWay(false, tx.now());
            Deliveries.replace(tx.session(), lease.id(), entries);
            tx.afterCommit(() -> written = entries);
            return true;
        });
    }
}
