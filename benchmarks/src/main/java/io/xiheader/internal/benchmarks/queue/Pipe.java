// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.queue;

/** A durable queue between senders and a receiver. */
interface Pipe extends AutoCloseable {
    /** Returns once the message of this number is on disk. */
    void send(long number) throws Exception;

    /** How many deliveries the queue has committed. */
    long completed();

    /** What the receiver got. */
    Ledger ledger();

    @Override
    void close();
}
