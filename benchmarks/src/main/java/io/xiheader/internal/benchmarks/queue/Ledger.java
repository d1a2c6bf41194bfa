// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.queue;

import io.xiheader.header.Priority;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** Makes numbered 2 KB messages, and checks that each arrives once, unchanged and with its priority. Thread-safe. */
public final class Ledger {
    static final String PRIORITY = "JMSPriority";

    private static final int SIZE = 2048;
    private static final int[] PRIORITIES = {1, 4, 8};

    private final byte[] content = new byte[SIZE];
    private final AtomicLong issued = new AtomicLong();
    private final BitSet arrived = new BitSet();
    private @Nullable String fault;

    public Ledger() {
        new Random(1).nextBytes(content);
    }

    public long issue() {
        return issued.getAndIncrement();
    }

    long issued() {
        return issued.get();
    }

    /** Ids are random, as most senders make them: rising ones would be kinder to an index. */
    void fill(Message message, long number, String idHeader) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        message.setHeader(idHeader, new UUID(random.nextLong(), random.nextLong()).toString());
        message.setHeader(PRIORITY, priority(number));
        message.setBody(ByteBuffer.wrap(content.clone()).putLong(number).array());
    }

    void receive(Message message, Priority priority) {
        byte[] body = message.getBody(byte[].class);
        long number = ByteBuffer.wrap(body).getLong();
        record(
                number,
                Arrays.equals(body, Long.BYTES, body.length, content, Long.BYTES, SIZE)
                        && priority == Priority.ofJms(priority(number)));
    }

    public synchronized void record(long number, boolean intact) {
        if (!intact || arrived.get((int) number)) {
            fault = "Message " + number + (intact ? " arrived twice" : " was changed");
        }
        arrived.set((int) number);
    }

    /** Fails unless all messages so far have arrived as they should. */
    public synchronized void check() {
        if (fault != null) {
            throw new IllegalStateException(fault);
        }
        if (arrived.cardinality() != issued()) {
            throw new IllegalStateException(arrived.cardinality() + " of " + issued() + " messages arrived");
        }
    }

    private static int priority(long number) {
        return PRIORITIES[(int) (number % PRIORITIES.length)];
    }
}
