// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.support;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.queue.QueueException;

/** What a failure of the store means to a sender. */
public final class StoreFailures {
    private StoreFailures() {}

    /** The store's own text may name a folder or a database host, which is nothing for a sender. */
    public static XiException forSender(QueueException e) {
        return e.kind() == QueueException.Kind.BACKLOG_FULL
                ? new XiException(Prospect.RETRY, String.valueOf(e.getMessage()), e)
                : new XiException(Prospect.RECEIVER_DOWN, "The message cannot be stored just now; try again later", e);
    }
}
