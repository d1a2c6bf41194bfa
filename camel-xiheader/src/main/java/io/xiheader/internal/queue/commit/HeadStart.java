// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.commit;

import io.xiheader.internal.queue.store.EncodedMessage;
import io.xiheader.internal.queue.store.MessageInserter;
import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.jdbc.Answer;
import io.xiheader.internal.queue.store.jdbc.PostgresLocks;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Saves a busy node the first of the two round trips of accepting. Each commit also begins the next transaction and draws its
 * numbers. That one takes its ids to be free, and fails if one is not.
 */
final class HeadStart {
    /** A repeat seldom comes alone, and each wrong guess is an error in the database's log. */
    private static final long PAUSE_AFTER_FAILURE = TimeUnit.MINUTES.toNanos(1);

    private final WriteParts parts;
    /** The numbers of the transaction that has been begun, if one has. */
    private volatile @Nullable Answer<Long> drawn;

    private long answeredAt = System.nanoTime() - GroupCommitter.LINGER;
    private long pausedUntil = answeredAt;

    HeadStart(WriteParts parts) {
        this.parts = parts;
    }

    /** For any thread. */
    boolean isOpen() {
        return drawn != null;
    }

    /** Prepares the transaction without a round trip, if it has been begun and its messages need nothing read. */
    boolean prepare(StoreTransaction tx, List<EncodedMessage> messages) throws SQLException {
        Answer<Long> numbers = drawn;
        drawn = null;
        if (numbers == null || !parts.inserter.needsNoReading(messages)) {
            return false;
        }
        parts.inserter.prepareUnread(tx, messages, numbers);
        return true;
    }

    /** Commits, and begins the next transaction too if the batch has come right after the one before it. */
    void commit(SqlSession session, CommitBatch batch) throws SQLException {
        List<EncodedMessage> messages = CommitJob.messagesOf(batch.jobs);
        if (messages.isEmpty()) {
            parts.database.commit(session);
            return;
        }
        if (batch.onWriter
                && batch.jobs.get(0).arrivedAt - answeredAt < GroupCommitter.LINGER
                && System.nanoTime() - pausedUntil >= 0
                && parts.inserter.needsNoReading(messages)) {
            parts.database.commitAndBegin(session);
            PostgresLocks.awaitEarlier(session, -parts.lease.id());
            drawn = MessageInserter.drawForMoreLike(session, messages);
            session.flush();
        } else {
            parts.database.commit(session);
        }
        answeredAt = System.nanoTime();
    }

    /** Notes that a try has failed, and tells whether that can have happened after its commit. */
    boolean giveUp() {
        boolean wasOpen = isOpen();
        if (wasOpen) {
            drawn = null;
            pausedUntil = System.nanoTime() + PAUSE_AFTER_FAILURE;
        }
        return wasOpen;
    }
}
