// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

import io.xiheader.header.MessageId;
import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.DeliveryHandler;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.Shares;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.Workers;
import io.xiheader.internal.queue.codec.ColumnTexts;
import io.xiheader.internal.queue.commit.WriteParts;
import io.xiheader.internal.queue.dispatch.AttemptRunner;
import io.xiheader.internal.queue.dispatch.CrashGuard;
import io.xiheader.internal.queue.dispatch.DeliveryRecorder;
import io.xiheader.internal.queue.dispatch.Dispatcher;
import io.xiheader.internal.queue.dispatch.QueueConsumer;
import io.xiheader.internal.queue.dispatch.Scheduler;
import io.xiheader.internal.queue.dispatch.WorkerPool;
import io.xiheader.internal.queue.operator.StoreOperator;
import io.xiheader.internal.queue.store.Backlog;
import io.xiheader.internal.queue.store.EncodedMessage;
import io.xiheader.internal.queue.store.KnownIds;
import io.xiheader.internal.queue.store.MessageInserter;
import io.xiheader.internal.queue.store.NodeLease;
import io.xiheader.internal.queue.store.PayloadRow;
import io.xiheader.internal.queue.store.TransitionWriter;
import io.xiheader.internal.queue.store.Uploads;
import io.xiheader.internal.queue.store.WritePath;
import io.xiheader.internal.queue.store.admin.AlertLedger;
import io.xiheader.internal.queue.store.admin.Deliveries;
import io.xiheader.internal.queue.store.admin.EditedKeys;
import io.xiheader.internal.queue.store.admin.FileRows;
import io.xiheader.internal.queue.store.admin.NameRows;
import io.xiheader.internal.queue.store.admin.PartRows;
import io.xiheader.internal.queue.store.admin.Purge;
import io.xiheader.internal.queue.store.admin.SearchIndex;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.PostgresDatabase;
import io.xiheader.internal.queue.store.jdbc.SqliteDatabase;
import io.xiheader.queue.Acknowledgment;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.QueueException;
import io.xiheader.queue.QueueOperator;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Predicate;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A node's running connection to one store, which holds any number of named queues. Thread-safe. Every method that
 * needs the store throws {@link QueueException} while it is full or away, and works again once it is back.
 */
public final class QueueEngine implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(QueueEngine.class);
    private static final long TICK_MILLIS = 50;
    private static final long POLL_MILLIS = 100;

    private final Database database;
    private final BackgroundJobs jobs;
    private final NodeLease lease;
    private final KnownIds knownIds;
    private final MessageInserter inserter;
    private final Dispatcher dispatcher;
    private final WritePath writes;
    private final Uploads uploads;
    private final AttemptRunner attempts;
    private final DeliveryRecorder recorder;
    private final CrashGuard crashGuard;
    private final StorePoller poller;
    private final SearchIndex index;
    private final EditedKeys editedKeys;
    private final FileRows filesInPlace;
    private final Journal journal;
    private final Housekeeping housekeeping;
    private final StoreOperator operator;
    private final Map<QueueConsumer, WorkerPool> consumers = new ConcurrentHashMap<>();
    private final AtomicBoolean renewing = new AtomicBoolean();

    /** Opens the store and joins it, and starts no thread: tests do the threads' work step by step. */
    public QueueEngine(Database database, EngineOptions options) {
        Function<String, ReceiverSettings> receivers = guarded(options.receivers);
        this.database = database;
        this.jobs = new BackgroundJobs(options.threads);
        this.lease = new NodeLease(database, options.nodeName, options.lease);
        this.knownIds = new KnownIds(database);
        this.inserter = new MessageInserter(database, knownIds, receivers);
        this.dispatcher = new Dispatcher(database.isShared(), options.elapsed, receivers, lease::hasLease, this::hurry);
        inserter.events().keepWhile(options.alerting);
        dispatcher.beforeProbes(options.beforeProbes);
        this.writes = new WriteParts(database, options.clock, options.listener, lease, knownIds, inserter, dispatcher)
                .writePath();
        this.uploads = new Uploads(database, writes);
        this.recorder = new DeliveryRecorder(dispatcher, writes.dispatching(), lease, options.clock);
        this.crashGuard = new CrashGuard(database, options.elapsed, recorder);
        this.attempts = new AttemptRunner(
                database,
                options.clock,
                options.elapsed,
                crashGuard,
                options.followUps,
                receivers,
                dispatcher,
                writes,
                uploads);
        Backlog backlog = new Backlog(database, lease.id());
        ClockWatch clockWatch = new ClockWatch(database, writes, options.clock, options.elapsed);
        this.poller = new StorePoller(database, backlog, lease, dispatcher, writes, options.clock, clockWatch);
        this.index = new SearchIndex(database, writes, knownIds, inserter);
        this.editedKeys = new EditedKeys(database, writes, options.searchKeys);
        this.filesInPlace = new FileRows(database, writes, options.duplicateWindow);
        Purge purge = new Purge(
                database,
                writes,
                options.keepDocuments,
                options.keepMessages,
                options.duplicateWindow,
                options.journalSize);
        this.journal = new Journal(database, writes, inserter, uploads, purge, options.clock);
        this.housekeeping = new Housekeeping(
                backlog,
                purge,
                journal,
                uploads,
                new TransitionWriter(inserter),
                attempts,
                dispatcher,
                writes,
                options.clock);
        this.operator = new StoreOperator(database, writes, inserter, uploads, jobs::problem);
        try {
            database.open(true);
            crashGuard.lookForDeadNodes(lease.id());
            writes.dispatching().write(lease::renew);
        } catch (RuntimeException e) {
            writes.close(null);
            database.close();
            throw e;
        }
    }

    /**
     * Opens the SQLite store in this folder, and makes it if there is none.
     *
     * @throws QueueException if another engine uses the folder, or a newer version wrote the store
     */
    public static QueueEngine start(Path dataDirectory, EngineOptions options) {
        return start(SqliteDatabase.forEngine(dataDirectory), options);
    }

    /**
     * Joins the PostgreSQL store, and makes its tables if there are none. The source need not pool its connections.
     *
     * @throws QueueException if the database is away, or a newer version wrote the store
     */
    public static QueueEngine start(DataSource postgres, EngineOptions options) {
        return start(new PostgresDatabase(postgres, options.lease), options);
    }

    static QueueEngine start(Database database, EngineOptions options) {
        QueueEngine engine = new QueueEngine(database, options);
        try {
            engine.startThreads();
            return engine;
        } catch (RuntimeException | Error e) {
            engine.close();
            throw e;
        }
    }

    /**
     * Stores all copies of a message or none, and returns once they are on disk. The documents have been read by then.
     *
     * @throws QueueException if the message was not accepted; the sender should try again later
     * @throws IllegalArgumentException if it can never be stored, for example because of a header value
     */
    public Acceptance accept(Submission submission) {
        // Large documents are written ahead of the commit that decides, so it pays to ask first.
        if (!PayloadRow.fitsInline(submission.documents().all())) {
            Optional<Acceptance> known = inserter.answerEarly(submission, writes);
            if (known.isPresent()) {
                return known.get();
            }
        }
        EncodedMessage message = EncodedMessage.of(submission, uploads);
        try {
            return knownIds.compareDocuments(message.key(), writes.accept(message));
        } finally {
            uploads.abandon(message.payload().upload());
        }
    }

    /** The answer that {@link #accept} would give, without writing anything; nothing if the id is free. */
    public Optional<Acceptance> lookUp(String queue, String sender, MessageId id, Submission.Identity identity) {
        KnownIds.Request request = KnownIds.Request.of(queue, sender, id, identity);
        return knownIds.lookUp(request).map(answer -> knownIds.compareDocuments(request, answer));
    }

    /** Whether this sender holds the id in any queue, at any hop and with any content. */
    public boolean isKnown(String sender, MessageId id) {
        return knownIds.contains(sender, id.uuid());
    }

    /** The same as the other {@code consume}, with a fixed number of workers. */
    public QueueConsumer consume(String queue, int workers, Shares shares, DeliveryHandler handler) {
        return consume(queue, Workers.fixed(workers), shares, handler);
    }

    /**
     * Starts to hand out a queue's messages on threads of their own.
     *
     * @throws IllegalStateException if the queue already has a consumer on this node
     */
    public synchronized QueueConsumer consume(String queue, Workers workers, Shares shares, DeliveryHandler handler) {
        if (jobs.isStopped()) {
            throw Database.stopped();
        }
        Scheduler scheduler = dispatcher.register(ColumnTexts.name("queue", queue), workers, shares);
        QueueConsumer consumer = new QueueConsumer(scheduler, dispatcher, writes, consumers::remove);
        WorkerPool pool = new WorkerPool(scheduler, dispatcher, attempts, handler, work -> jobs.spawn(queue, work));
        consumers.put(consumer, pool);
        writes.reload();
        pool.replenish();
        return consumer;
    }

    /**
     * Files an incoming acknowledgment with the newest stored copy that has this id, or a part with it, and passes the test.
     *
     * @return that copy, or nothing if none matched
     */
    public Optional<MessageSummary> attach(
            MessageId copyId, Predicate<MessageSummary> test, Acknowledgment acknowledgment) {
        return operator.attach(copyId, test, acknowledgment);
    }

    public PartRows splitParts() {
        return new PartRows(database, writes, uploads);
    }

    public NameRows fileNames(long number) {
        return new NameRows(database, writes, number);
    }

    public FileRows filesInPlace() {
        return filesInPlace;
    }

    public Journal journal() {
        return journal;
    }

    /** Tells the other nodes and the operator which rules this node works with, and probes with them at once. */
    public void publishRules(String fingerprint) {
        lease.setRules(fingerprint);
        dispatcher.probeNow();
        try {
            writes.dispatching().write(lease::renew);
        } catch (QueueException e) {
            LOG.debug("The rules' fingerprint will be published with the next renewal of the lease", e);
        }
    }

    public AlertLedger alerts() {
        return new AlertLedger(database, writes, inserter, uploads);
    }

    /** The operator's functions. They end with the engine; closing them does nothing. */
    public QueueOperator operator() {
        return operator;
    }

    /** Stops the consumers without waiting for their handlers, commits what has ended and releases the store. */
    @Override
    public synchronized void close() {
        if (jobs.isStopped()) {
            return;
        }
        jobs.stop();
        consumers.values().forEach(pool -> dispatcher.unregister(pool.scheduler()));
        consumers.keySet().forEach(consumer -> consumer.stop(Duration.ZERO));
        writes.close(tx -> {
            journal.saveCounts(tx);
            inserter.numbers().giveBack(tx.session());
            Deliveries.replace(tx.session(), lease.id(), List.of());
            return lease.leave(tx);
        });
        try {
            jobs.awaitEnd();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            database.close();
        }
    }

    /** The parts that a test needs to do the threads' work. */
    Parts parts() {
        return new Parts(database, dispatcher, writes, attempts, poller, index, housekeeping);
    }

    /** The timer thread's step. It must go on while the store hangs, so it never waits for the store. */
    @SuppressWarnings("FutureReturnValueIgnored") // the committer reports failures, and the next tick tries again
    boolean tick() {
        if (!lease.hasLease()) {
            dispatcher.abort(null);
        }
        // After a failure, a renewal also finds out whether the store is back.
        boolean due = lease.isRenewalDue() || writes.problem() != null;
        if (due && !writes.isResting() && renewing.compareAndSet(false, true)) {
            writes.post(lease::renew).whenComplete((renewed, failure) -> renewing.set(false));
        }
        dispatcher.tick();
        consumers.values().forEach(WorkerPool::replenish);
        return false;
    }

    /** The recorder thread's step. */
    boolean recordDeliveries() {
        if (database.isShared()) {
            crashGuard.lookForDeadNodes(lease.id());
        }
        recorder.refresh();
        return false;
    }

    private void hurry() {
        writes.hurry();
    }

    private void startThreads() {
        writes.writers()
                .forEach((name, writer) -> jobs.repeat(name, TICK_MILLIS, () -> {
                    writer.run();
                    return false;
                }));
        jobs.repeat("timer", TICK_MILLIS, this::tick);
        jobs.repeat("poller", database.isShared() ? POLL_MILLIS : TICK_MILLIS, poller::step);
        jobs.repeat("recorder", 2 * POLL_MILLIS, this::recordDeliveries);
        jobs.repeat("index", 5 * POLL_MILLIS, () -> index.extendIfDue() || editedKeys.step());
        jobs.repeat("housekeeping", POLL_MILLIS, housekeeping::step);
    }

    // The settings are asked for under locks and in transactions, where an exception would fail the messages of
    // other receivers too.
    private static Function<String, ReceiverSettings> guarded(Function<String, ReceiverSettings> receivers) {
        AtomicBoolean reported = new AtomicBoolean();
        return name -> {
            try {
                return Objects.requireNonNull(receivers.apply(name));
            } catch (RuntimeException e) {
                if (!reported.getAndSet(true)) {
                    LOG.error("Cannot get the settings of the receiver '{}'. The defaults apply", name, e);
                }
                return ReceiverSettings.DEFAULT;
            }
        };
    }

    record Parts(
            Database database,
            Dispatcher dispatcher,
            WritePath writes,
            AttemptRunner attempts,
            StorePoller poller,
            SearchIndex index,
            Housekeeping housekeeping) {}
}
