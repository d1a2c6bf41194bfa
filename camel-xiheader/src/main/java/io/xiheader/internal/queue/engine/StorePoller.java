// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

import io.xiheader.internal.queue.dispatch.Dispatcher;
import io.xiheader.internal.queue.store.Backlog;
import io.xiheader.internal.queue.store.NodeLease;
import io.xiheader.internal.queue.store.WritePath;
import io.xiheader.internal.queue.store.jdbc.Database;
import java.time.Clock;

/** Looks for what no commit of this node announces: operators' changes, ended delays, and other nodes' messages. */
record StorePoller(
        Database database,
        Backlog backlog,
        NodeLease lease,
        Dispatcher dispatcher,
        WritePath writes,
        Clock clock,
        ClockWatch clockWatch) {
    /** Returns whether there is more to do at once. */
    boolean step() {
        clockWatch.check();
        Backlog.News news = backlog.poll();
        if (news.epoch() != lease.epoch()) {
            writes.reload();
        }
        if (database.isShared() && dispatcher.expect(database.read(Backlog::available))) {
            writes.hurry();
        }
        return news.nextDue() != 0 && news.nextDue() <= clock.millis() && writes.write(Backlog::promote);
    }
}
