// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.queue;

import io.xiheader.content.Documents;
import io.xiheader.header.MessageId;
import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.Shares;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.engine.EngineOptions;
import io.xiheader.internal.queue.engine.QueueEngine;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.queue.Copy;
import io.xiheader.queue.Status;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import javax.sql.DataSource;

/**
 * A node that makes a shared store's tables large, in a queue of its own. Its messages have all the rows and index
 * entries of any other. To save time they have no documents, and go to the engine without a Camel route.
 */
final class BulkTraffic implements AutoCloseable {
    private static final String QUEUE = "bulk";

    private final SenderThreads senders = new SenderThreads(128);
    private final AtomicLong delivered = new AtomicLong();
    private final QueueEngine engine;

    BulkTraffic(DataSource store) {
        engine = QueueEngine.start(
                store,
                new EngineOptions().listener(event -> delivered.addAndGet(event.status() == Status.DELIVERED ? 1 : 0)));
    }

    void send(long messages) throws Exception {
        senders.send(messages, number -> {
            ThreadLocalRandom random = ThreadLocalRandom.current();
            MessageId id = MessageId.of(new UUID(random.nextLong(), random.nextLong()));
            Priority priority = CopyRow.PRIORITIES.get((int) (number % 3));
            Copy copy = Copy.of(XiHeader.builder().messageId(id).build(), "", priority);
            engine.accept(new Submission(QUEUE, "", id, List.of(copy), Documents.NONE));
        });
    }

    void startDelivering() {
        engine.consume(QUEUE, 2, Shares.DEFAULT, copy -> DeliveryResult.DELIVERED);
    }

    void awaitDeliveries(long count) {
        while (delivered.get() < count) {
            long next = Math.min(count, delivered.get() + 1000);
            SenderThreads.await(() -> delivered.get() >= next);
        }
    }

    @Override
    public void close() {
        senders.close();
        engine.close();
    }
}
