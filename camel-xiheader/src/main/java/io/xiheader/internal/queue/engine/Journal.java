// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.queue.codec.ColumnTexts;
import io.xiheader.internal.queue.store.EncodedMessage;
import io.xiheader.internal.queue.store.MessageInserter;
import io.xiheader.internal.queue.store.PayloadRow;
import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.Uploads;
import io.xiheader.internal.queue.store.WritePath;
import io.xiheader.internal.queue.store.admin.JournalRows;
import io.xiheader.internal.queue.store.admin.KeptDocuments;
import io.xiheader.internal.queue.store.admin.Purge;
import io.xiheader.internal.queue.store.admin.Tallies;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.queue.Copy;
import io.xiheader.queue.KeptDocument;
import io.xiheader.queue.MessageOrigin;
import io.xiheader.queue.QueueException;
import java.sql.SQLException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps what the queues do not: refusals, synchronous calls, counts, and the documents that were sent. None of it may
 * fail a message, so nothing here throws for a store that is away. Thread-safe.
 */
public final class Journal {

    private static final Logger LOG = LoggerFactory.getLogger(Journal.class);
    private static final int MAX_UNWRITTEN = 256;
    private static final String LEFT_OUT =
            "Refusals and failed calls whose lines were left out, since they came too fast: ";

    private final Database database;
    private final WritePath writes;
    private final MessageInserter inserter;
    private final Uploads uploads;
    private final Purge purge;
    private final Clock clock;
    private final Tallies tallies = new Tallies();
    private final Semaphore room = new Semaphore(MAX_UNWRITTEN);
    private final AtomicLong leftOut = new AtomicLong();

    /** Entries below this number may still have the huge values that format 1 let in. */
    private long uncut = Long.MAX_VALUE;

    Journal(Database database, WritePath writes, MessageInserter inserter, Uploads uploads, Purge purge, Clock clock) {
        this.database = database;
        this.writes = writes;
        this.inserter = inserter;
        this.uploads = uploads;
        this.purge = purge;
        this.clock = clock;
    }

    /** Notes a refused message. Does not wait: under a flood, entries are left out and counted. */
    public void refused(XiHeader header, String error, MessageOrigin origin) {
        postOrCount(
                CopyState.REFUSED, entry(header, header.receiver().toString(), JournalRows.valuesOf(origin)), error);
    }

    /** Notes a failed synchronous call, in the same way. */
    public void failedCall(XiHeader header, String receiver, String error) {
        postOrCount(CopyState.CALL_FAILED, entry(header, receiver, Map.of()), error);
    }

    /**
     * Records a synchronous call with its documents, and returns once that is on disk.
     *
     * @param error empty if it got its response
     */
    public void call(Copy call, String error, Documents request, @Nullable Part response) {
        CopyState state = error.isEmpty() ? CopyState.ANSWERED : CopyState.CALL_FAILED;
        List<PayloadRow> rows = new ArrayList<>();
        try {
            EncodedMessage.Item item = EncodedMessage.Item.of(call, "");
            rows.add(uploads.payload("", request));
            if (response != null) {
                rows.add(uploads.payload("", Documents.of(response)));
            }
            writes.write(tx -> {
                long number = inserter.record(tx, item, state, ColumnTexts.note(error), rows.get(0));
                return rows.size() > 1 && KeptDocuments.put(tx, number, KeptDocument.RESPONSE, rows.get(1));
            });
        } catch (QueueException | IllegalArgumentException e) {
            LOG.warn("The call {} could not be recorded: {}", call.header().messageId(), e.getMessage());
        } finally {
            rows.forEach(row -> uploads.abandon(row.upload()));
        }
    }

    /** Keeps what a mapping has made of the stored copy with this number, and returns once that is on disk. */
    public void sent(long number, Part document) {
        try {
            KeptDocuments.store(writes, uploads, number, KeptDocument.SENT.name(), Documents.of(document));
        } catch (QueueException e) {
            LOG.warn("The mapped document of message {} could not be kept: {}", number, e.getMessage());
        }
    }

    /** Counts in memory. The store has it a moment later. */
    public void count(Tallies.Kind kind, String who, String what) {
        tallies.count(kind, who, what, clock.millis());
    }

    /** For the node's last transaction. */
    void saveCounts(StoreTransaction tx) throws SQLException {
        tallies.saveLast(tx.session());
    }

    /** The housekeeping's share. Returns whether there is more to do at once. */
    boolean step() {
        tallies.save(writes);
        noteLeftOut();
        if (uncut > 0) {
            uncut = JournalRows.cutNext(database, writes, uncut);
        }
        return purge.trimJournal() || uncut > 0;
    }

    /** One line stands for all that found no room since the last such line. */
    private void noteLeftOut() {
        long count = leftOut.get();
        if (count > 0 && post(CopyState.REFUSED, entry(XiHeader.EMPTY, "", Map.of()), LEFT_OUT + count)) {
            leftOut.addAndGet(-count);
        }
    }

    private void postOrCount(CopyState state, Copy entry, String error) {
        if (!post(state, entry, error)) {
            leftOut.incrementAndGet();
        }
    }

    private static Copy entry(XiHeader header, String receiver, Map<String, Object> values) {
        return Copy.of(header, ColumnTexts.shortened(receiver, ColumnTexts.MAX_NAME), Priority.NORMAL)
                .withValues(values);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the committer reports failures
    private boolean post(CopyState state, Copy entry, String error) {
        EncodedMessage.Item item;
        try {
            item = EncodedMessage.Item.of(entry, "");
        } catch (IllegalArgumentException e) {
            LOG.debug("A header is too large for the journal", e);
            return false;
        }
        if (!room.tryAcquire()) {
            return false;
        }
        String note = ColumnTexts.note(error);
        writes.post(tx -> inserter.record(tx, item, state, note)).whenComplete((number, failure) -> {
            room.release();
            purge.journalGrew();
        });
        return true;
    }
}
