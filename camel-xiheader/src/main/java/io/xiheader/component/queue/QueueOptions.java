// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.queue;

import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;

/** The options of the queue. */
@UriParams
public class QueueOptions implements Cloneable {
    @UriParam(label = "consumer,queue", defaultValue = "16", description = "How many messages are delivered at once.")
    private int workers = 16;

    public QueueOptions copy() {
        try {
            return (QueueOptions) super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    public int getWorkers() {
        return workers;
    }

    public void setWorkers(int workers) {
        this.workers = workers;
    }
}
