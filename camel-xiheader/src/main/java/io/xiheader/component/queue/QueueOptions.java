// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.queue;

import java.time.Duration;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;

/** The options of one queue. */
@UriParams
public class QueueOptions implements Cloneable {
    @UriParam(
            label = "consumer,queue",
            defaultValue = "16",
            description =
                    "How many messages the consumer delivers at once. If it is set, it is a hard cap. Otherwise a call"
                            + " that lasts stops counting, up to 256 calls in all.")
    private int workers = 16;

    private boolean workersSet;

    @UriParam(
            label = "consumer,queue",
            defaultValue = "75/20/5",
            description = "How high, normal and low messages share the deliveries while all have a backlog.")
    private String weights = "75/20/5";

    @UriParam(
            label = "producer,queue",
            defaultValue = "3m",
            description = "The time limit of a synchronous call, where its receiver has none of its own.")
    private Duration syncTimeout = Duration.ofMinutes(3);

    @UriParam(
            label = "producer,queue",
            defaultValue = "32",
            description = "How many synchronous calls may be open to one receiver, where it has no cap of its own.")
    private int syncConcurrency = 32;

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
        this.workersSet = true;
    }

    /** Whether the number of workers was set, and so is a hard cap. */
    public boolean hasFixedWorkers() {
        return workersSet;
    }

    public String getWeights() {
        return weights;
    }

    public void setWeights(String weights) {
        this.weights = weights;
    }

    public Duration getSyncTimeout() {
        return syncTimeout;
    }

    public void setSyncTimeout(Duration syncTimeout) {
        this.syncTimeout = syncTimeout;
    }

    public int getSyncConcurrency() {
        return syncConcurrency;
    }

    public void setSyncConcurrency(int syncConcurrency) {
        this.syncConcurrency = syncConcurrency;
    }
}
