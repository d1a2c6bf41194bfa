// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.operator;

import io.xiheader.content.Content;
import io.xiheader.content.Part;
import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageId;
import io.xiheader.header.Priority;
import io.xiheader.internal.queue.store.DirectTransactor;
import io.xiheader.internal.queue.store.MessageInserter;
import io.xiheader.internal.queue.store.Transactor;
import io.xiheader.internal.queue.store.Uploads;
import io.xiheader.internal.queue.store.WritePath;
import io.xiheader.internal.queue.store.admin.ChangeLog;
import io.xiheader.internal.queue.store.admin.Edits;
import io.xiheader.internal.queue.store.admin.JournalRows;
import io.xiheader.internal.queue.store.admin.KeptDocuments;
import io.xiheader.internal.queue.store.admin.MessageSearch;
import io.xiheader.internal.queue.store.admin.OperatorChanges;
import io.xiheader.internal.queue.store.admin.PartRows;
import io.xiheader.internal.queue.store.admin.Resends;
import io.xiheader.internal.queue.store.admin.StatisticsReader;
import io.xiheader.internal.queue.store.admin.StoreReader;
import io.xiheader.internal.queue.store.admin.Tallies;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.queue.Acknowledgment;
import io.xiheader.queue.ChangeFilter;
import io.xiheader.queue.IgnoredMessages;
import io.xiheader.queue.JournalEntry;
import io.xiheader.queue.KeptDocument;
import io.xiheader.queue.MessageDetails;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.NumberRanges;
import io.xiheader.queue.QueueException;
import io.xiheader.queue.QueueOperator;
import io.xiheader.queue.QueueStatistics;
import io.xiheader.queue.WrongLogins;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The operator's functions. Inside an engine and outside they differ only in how they get the write lock. */
public final class StoreOperator implements QueueOperator {
    private static final long PATIENCE = TimeUnit.SECONDS.toNanos(3);
    private static final long POLL = TimeUnit.MILLISECONDS.toNanos(20);

    private final Database database;
    private final Transactor writes;
    private final OperatorChanges changes;
    private final PartRows parts;
    private final Edits edits;
    private final Resends resends;
    private final StoreReader reader;
    private final Supplier<Optional<String>> threadProblem;

    /** Inside an engine, {@code writes} is its {@link WritePath}. */
    public StoreOperator(
            Database database,
            Transactor writes,
            MessageInserter inserter,
            Uploads uploads,
            Supplier<Optional<String>> threadProblem) {
        this.threadProblem = threadProblem;
        this.database = database;
        this.writes = writes;
        this.changes = new OperatorChanges(database, writes);
        this.parts = new PartRows(database, writes, uploads);
        this.edits = new Edits(database, writes, uploads);
        this.resends = new Resends(database, writes, inserter, uploads);
        this.reader = new StoreReader(database);
    }

    public static StoreOperator outside(Database database) {
        try {
            database.open(false);
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
        Transactor writes = new DirectTransactor(database);
        return new StoreOperator(
                database, writes, MessageInserter.outside(database), new Uploads(database, writes), Optional::empty);
    }

    @Override
    public List<MessageSummary> list(MessageFilter filter, long before, int limit) {
        return new MessageSearch(database, filter, Math.max(0, before)).next(limit);
    }

    @Override
    public Optional<MessageDetails> show(long number) {
        return reader.show(number);
    }

    @Override
    public long restart(MessageFilter filter, String user) {
        return noticed(changes.restart(filter, user));
    }

    @Override
    public long cancel(MessageFilter filter, String user) {
        return noticed(changes.cancel(filter, user));
    }

    @Override
    public NumberRanges resend(MessageFilter filter, String user) {
        NumberRanges added = resends.resend(filter, user);
        noticed(added.count());
        return added;
    }

    @Override
    public long prioritize(MessageFilter filter, Priority priority, String user) {
        return noticed(changes.prioritize(filter, priority, user));
    }

    @Override
    public NumberRanges select(Action action, MessageFilter filter) {
        return changes.select(action, filter);
    }

    @Override
    public void edit(long number, Content document, String user) {
        edits.edit(number, document, user);
        noticed(1);
    }

    @Override
    public Optional<Edit> editOf(long number) {
        return edits.latest(number);
    }

    @Override
    public boolean pause(String receiver, String user) {
        return noticed(changes.pause(receiver, user) ? 1 : 0) > 0;
    }

    @Override
    public boolean resume(String receiver, String user) {
        return noticed(changes.resume(receiver, user) ? 1 : 0) > 0;
    }

    @Override
    public QueueStatistics statistics() {
        return database.read(session -> StatisticsReader.read(session, database));
    }

    @Override
    public List<String> recentValues(Attribute attribute, int limit) {
        return reader.recentValues(attribute, limit);
    }

    @Override
    public List<Node> nodes() {
        return reader.nodes();
    }

    @Override
    public List<Change> changes(ChangeFilter filter, long before, int limit) {
        return database.read(session -> ChangeLog.read(session, filter, before, limit));
    }

    @Override
    public void logRead(long number, String user, String what) {
        writes.write(tx -> ChangeLog.logRead(tx, number, user, what));
    }

    @Override
    public List<JournalEntry> refusals(MessageFilter filter, long before, int limit) {
        return JournalRows.refusals(database, filter, Math.max(0, before), limit);
    }

    @Override
    public List<WrongLogins> wrongLogins() {
        return database.read(Tallies::wrongLogins);
    }

    @Override
    public List<IgnoredMessages> ignoredMessages() {
        return database.read(Tallies::ignoredMessages);
    }

    @Override
    public Map<KeptDocument, Part> keptDocuments(long number) {
        return KeptDocuments.read(database, number);
    }

    @Override
    public void logChange(String user, String action, String detail) {
        writes.write(tx -> OperatorChanges.log(tx, user, action, detail));
    }

    @Override
    public Optional<String> problem() {
        // An engine reads and writes all the time, so it knows without waiting for a store that may hang.
        if (writes instanceof WritePath engine) {
            return Optional.ofNullable(engine.problem())
                    .or(() -> Optional.ofNullable(database.readProblem()))
                    .or(threadProblem);
        }
        try {
            database.read(Database::format);
            return Optional.empty();
        } catch (QueueException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }

    @Override
    public void close() {
        if (writes instanceof DirectTransactor own) {
            own.close();
            database.close();
        }
    }

    /** Files an acknowledgment with the newest stored copy that has this id, or a part with it, and passes the test. */
    public Optional<MessageSummary> attach(
            MessageId copyId, Predicate<MessageSummary> test, Acknowledgment acknowledgment) {
        long whole = parts.copyOf(copyId);
        MessageFilter.Builder filter = MessageFilter.builder();
        if (whole == 0) {
            filter.id(copyId);
        } else {
            filter.number(whole);
        }
        MessageSearch search = new MessageSearch(database, filter.build(), Long.MAX_VALUE);
        // One at a time: the copy is usually among the newest, which spares the scan of the others.
        while (search.hasMore()) {
            for (MessageSummary message : search.next(1)) {
                boolean isCopy = !message.queue().isEmpty();
                if (isCopy
                        && message.header().has(HeaderField.MESSAGE_ID)
                        && (whole != 0 || copyId.equals(message.header().messageId()))
                        && test.test(message)) {
                    writes.write(tx -> OperatorChanges.file(tx, message.number(), acknowledgment));
                    return Optional.of(message);
                }
            }
        }
        return Optional.empty();
    }

    /** Waits a little for the running engines to act on a change. One that does not answer is as good as dead. */
    private long noticed(long changed) {
        if (changed == 0) {
            return 0;
        }
        if (writes instanceof WritePath engine) {
            engine.reload();
            engine.flush();
        }
        long epoch = reader.epoch();
        long start = System.nanoTime();
        while (!reader.isNoticed(epoch) && System.nanoTime() - start < PATIENCE) {
            LockSupport.parkNanos(POLL);
        }
        return changed;
    }
}
