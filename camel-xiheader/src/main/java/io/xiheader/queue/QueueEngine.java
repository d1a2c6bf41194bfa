// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import javax.sql.DataSource;

/**
 * A node's running connection to one store, which holds any number of named queues. Thread-safe. Every method that
 * needs the store throws {@link QueueException} while it is full or away, and works again once it is back.
 */
public interface QueueEngine extends AutoCloseable {
    /**
     * Opens the SQLite store in this folder, and makes it if there is none.
     *
     * @throws QueueException if another engine uses the folder, or a newer version wrote the store
     */
    static QueueEngine start(Path dataDirectory, EngineOptions options) {
        return Engine.start(SqliteDatabase.forEngine(dataDirectory), options);
    }

    /**
     * Joins the PostgreSQL store, and makes its tables if there are none. The source need not pool its connections.
     *
     * @throws QueueException if the database is away, or a newer version wrote the store
     */
    static QueueEngine start(DataSource postgres, EngineOptions options) {
        return Engine.start(new PostgresDatabase(postgres, options.lease), options);
    }

    /**
     * Stores all copies of a message or none, and returns once they are on disk. The documents have been read by then.
     *
     * @throws QueueException if the message was not accepted; the sender should try again later
     * @throws IllegalArgumentException if it can never be stored, for example because of a header value
     */
    Acceptance accept(Submission submission);

    /** The answer that {@link #accept} would give, without writing anything; nothing if the id is free. */
    Optional<Acceptance> lookUp(String queue, String sender, MessageId id, Submission.Identity identity);

    /** Whether this sender holds the id in any queue, at any hop and with any content. */
    boolean isKnown(String sender, MessageId id);

    /**
     * Starts to hand out a queue's messages on threads of their own.
     *
     * @throws IllegalStateException if the queue already has a consumer on this node
     */
    QueueConsumer consume(String queue, int workers, Shares shares, DeliveryHandler handler);

    default QueueConsumer consume(String queue, int workers, DeliveryHandler handler) {
        return consume(queue, workers, Shares.DEFAULT, handler);
    }

    /**
     * Files an incoming acknowledgment with the newest stored copy that has this id and passes the test.
     *
     * @return that copy, or nothing if none matched
     */
    Optional<MessageSummary> attach(MessageId copyId, Predicate<MessageSummary> test, Acknowledgment acknowledgment);

    /** Notes a refused message in the journal. Neither waits nor fails: under a flood, entries are left out. */
    void recordRefused(XiHeader header, String error);

    /** Notes a failed synchronous call in the journal, in the same way. */
    void recordFailedCall(XiHeader header, String receiver, String error);

    /** Tells the other nodes and the operator which rules this node works with. */
    void publishRules(String fingerprint);

    /** The operator's functions. They end with the engine; closing them does nothing. */
    QueueOperator operator();

    /** Stops the consumers without waiting for their handlers, commits what has ended and releases the store. */
    @Override
    void close();
}
