// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.queue;

import java.time.Duration;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;

/** The options that all queues of a component share. */
@UriParams
public class StoreOptions {
    @UriParam(
            label = "queue",
            defaultValue = "72h",
            description = "For how long a failed delivery is tried again, where its receiver does not say.")
    private Duration retryFor = Duration.ofDays(3);

    @UriParam(
            label = "queue",
            defaultValue = "1s",
            description =
                    "The pause after a first failure, where the receiver does not say. It doubles with each further one.")
    private Duration retryDelay = Duration.ofSeconds(1);

    @UriParam(
            label = "queue",
            defaultValue = "5m",
            description = "The longest pause between two attempts, where the receiver does not say.")
    private Duration maxRetryDelay = Duration.ofMinutes(5);

    @UriParam(
            label = "queue",
            defaultValue = "0",
            description = "How many messages may wait for a receiver that has no limit of its own; 0 is any number.")
    private long maxBacklog = 0;

    @UriParam(
            label = "queue",
            defaultValue = "30d",
            description = "For how long a message is recognised when it comes again.")
    private Duration duplicateWindow = Duration.ofDays(30);

    @UriParam(
            label = "queue",
            defaultValue = "30d",
            description = "For how long a delivered or cancelled message stays in the monitor.")
    private Duration keepMessages = Duration.ofDays(30);

    @UriParam(
            label = "queue",
            defaultValue = "1d",
            description = "For how long the documents of a delivered or cancelled message are kept.")
    private Duration keepDocuments = Duration.ofDays(1);

    @UriParam(
            label = "queue,advanced",
            defaultValue = "30s",
            description =
                    "After how long a silence the other nodes on a PostgreSQL store take over the messages of this one.")
    private Duration lease = Duration.ofSeconds(30);

    public Duration getRetryFor() {
        return retryFor;
    }

    public void setRetryFor(Duration retryFor) {
        this.retryFor = retryFor;
    }

    public Duration getRetryDelay() {
        return retryDelay;
    }

    public void setRetryDelay(Duration retryDelay) {
        this.retryDelay = retryDelay;
    }

    public Duration getMaxRetryDelay() {
        return maxRetryDelay;
    }

    public void setMaxRetryDelay(Duration maxRetryDelay) {
        this.maxRetryDelay = maxRetryDelay;
    }

    public long getMaxBacklog() {
        return maxBacklog;
    }

    public void setMaxBacklog(long maxBacklog) {
        this.maxBacklog = maxBacklog;
    }

    public Duration getDuplicateWindow() {
        return duplicateWindow;
    }

    public void setDuplicateWindow(Duration duplicateWindow) {
        this.duplicateWindow = duplicateWindow;
    }

    public Duration getKeepMessages() {
        return keepMessages;
    }

    public void setKeepMessages(Duration keepMessages) {
        this.keepMessages = keepMessages;
    }

    public Duration getKeepDocuments() {
        return keepDocuments;
    }

    public void setKeepDocuments(Duration keepDocuments) {
        this.keepDocuments = keepDocuments;
    }

    public Duration getLease() {
        return lease;
    }

    public void setLease(Duration lease) {
        this.lease = lease;
    }
}
