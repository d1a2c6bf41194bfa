// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import io.xiheader.header.MessageId;
import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Wires the parts of a node together. It works without its threads too, which lets tests step it by hand. */
final class Engine implements QueueEngine {
    private static final Logger LOG = LoggerFactory.getLogger(Engine.class);
    private static final int MAX_UNWRITTEN_JOURNAL = 256;
    private static final long TICK_MILLIS = 50;
    private static final long POLL_MILLIS = 100;

    final Database database;
    final Dispatcher dispatcher;
    final Committer committer;
    final Courier courier;
    final Watch watch;
    final SearchIndex index;
    final Housekeeping housekeeping;

    private final ThreadFactory threadFactory;
    private final Membership membership;
    private final KnownIds knownIds;
    private final Intake intake;
    private final Cycle cycle;
    private final Uploads uploads;
    private final Operator operator;
    private final Set<Workers> consumers = ConcurrentHashMap.newKeySet();
    private final List<Thread> threads = new ArrayList<>();
    private final Semaphore journalRoom = new Semaphore(MAX_UNWRITTEN_JOURNAL);
    private final AtomicBoolean renewing = new AtomicBoolean();
    private final CountDownLatch closed = new CountDownLatch(1);

    /** Opens the store and joins it, and starts no thread. */
    Engine(Database database, EngineOptions options) {
        Function<String, ReceiverSettings> receivers = guarded(options.receivers);
        this.database = database;
        this.threadFactory = options.threads;
        this.membership = new Membership(database, options.nodeName, options.lease);
        this.knownIds = new KnownIds(database);
        this.intake = new Intake(database.isShared(), knownIds, receivers);
        this.dispatcher =
                new Dispatcher(database.isShared(), options.clock, receivers, membership::hasLease, this::hurry);
        this.cycle = new Cycle(database, options, membership, knownIds, intake, dispatcher);
        this.committer = new Committer(database, cycle);
        this.uploads = new Uploads(database, committer);
        this.courier = new Courier(database, options, receivers, dispatcher, committer, uploads);
        this.watch = new Watch(this, options.clock, membership);
        this.index = new SearchIndex(database, committer, knownIds, intake);
        this.housekeeping = new Housekeeping(this, options, membership.id, new Verdicts(intake), uploads);
        this.operator = Operator.inside(this);
        try {
            database.open(true);
            committer.write(membership::renew);
        } catch (RuntimeException e) {
            cycle.close();
            database.close();
            throw e;
        }
    }

    static Engine start(Database database, EngineOptions options) {
        Engine engine = new Engine(database, options);
        try {
            engine.startThreads();
            return engine;
        } catch (RuntimeException | Error e) {
            engine.close();
            throw e;
        }
    }

    @Override
    public Acceptance accept(Submission submission) {
        // Large documents are written ahead of the commit that decides, so it pays to ask first.
        if (!Payload.fitsInline(submission.documents().all())) {
            KnownIds.Request request = KnownIds.Request.of(
                    submission.queue(), submission.sender(), submission.id(), submission.identity());
            Optional<Acceptance> known = knownIds.lookUp(request);
            if (known.isPresent() && known.get() != Acceptance.REPEAT) {
                known = committer.write(tx -> knownIds.recheck(tx, request));
            }
            if (known.isPresent()) {
                return knownIds.compareDocuments(request, known.get());
            }
            if (submission.conflictsWith() == null) {
                database.read(session -> Optional.ofNullable(
                                intake.fullBacklog(session, new Counts(), submission.queue(), submission.copies())))
                        .ifPresent(refusal -> {
                            throw refusal;
                        });
            }
        }
        Parcel parcel = Parcel.of(submission, uploads);
        try {
            return knownIds.compareDocuments(parcel.key(), committer.await(new Job.Arrival(parcel)));
        } finally {
            uploads.abandon(parcel.payload().upload());
        }
    }

    @Override
    public Optional<Acceptance> lookUp(String queue, String sender, MessageId id, Submission.Identity identity) {
        KnownIds.Request request = KnownIds.Request.of(queue, sender, id, identity);
        return knownIds.lookUp(request).map(answer -> knownIds.compareDocuments(request, answer));
    }

    @Override
    public boolean isKnown(String sender, MessageId id) {
        return knownIds.contains(sender, id.uuid());
    }

    @Override
    public synchronized QueueConsumer consume(String queue, int workers, Shares shares, DeliveryHandler handler) {
        if (workers < 1) {
            throw new IllegalArgumentException("The number of workers is " + workers + ", but must be at least 1");
        }
        if (closed.getCount() == 0) {
            throw Database.stopped();
        }
        Workers consumer = new Workers(this, dispatcher.register(Texts.name("queue", queue), workers, shares));
        consumers.add(consumer);
        startAfresh();
        for (int i = 0; i < workers; i++) {
            spawn(queue, () -> consumer.run(handler));
        }
        return consumer;
    }

    @Override
    public Optional<MessageSummary> attach(
            MessageId copyId, Predicate<MessageSummary> test, Acknowledgment acknowledgment) {
        return operator.attach(copyId, test, acknowledgment);
    }

    @Override
    public void recordRefused(XiHeader header, String error) {
        record(State.REFUSED, header, header.receiver().toString(), error);
    }

    @Override
    public void recordFailedCall(XiHeader header, String receiver, String error) {
        record(State.CALL_FAILED, header, receiver, error);
    }

    @Override
    public void publishRules(String fingerprint) {
        membership.setRules(fingerprint);
        try {
            committer.write(membership::renew);
        } catch (QueueException e) {
            LOG.debug("The rules' fingerprint will be published with the next renewal of the lease", e);
        }
    }

    @Override
    public QueueOperator operator() {
        return operator;
    }

    @Override
    public synchronized void close() {
        if (closed.getCount() == 0) {
            return;
        }
        closed.countDown();
        consumers.forEach(consumer -> dispatcher.unregister(consumer.schedule));
        consumers.forEach(consumer -> consumer.stop(Duration.ZERO));
        committer.close(tx -> {
            intake.returnNumbers(tx.session);
            return membership.leave(tx);
        });
        try {
            for (Thread thread : threads) {
                thread.join(TimeUnit.SECONDS.toMillis(5));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            database.close();
        }
    }

    /** Has the dispatcher's stock rebuilt from the store, soon. */
    void startAfresh() {
        cycle.markOutOfStep();
        hurry();
    }

    void forget(Workers consumer) {
        consumers.remove(consumer);
    }

    /** What must go on while the store hangs, so it never waits for it. */
    @SuppressWarnings("FutureReturnValueIgnored") // the committer reports failures, and the next tick tries again
    boolean tick() {
        if (!membership.hasLease()) {
            dispatcher.abort(null);
        }
        // After a failure, a renewal also finds out whether the store is back.
        boolean due = membership.isRenewalDue() || committer.problem() != null;
        if (due && !committer.isResting() && renewing.compareAndSet(false, true)) {
            committer.post(membership::renew).whenComplete((renewed, failure) -> renewing.set(false));
        }
        dispatcher.tick();
        return false;
    }

    private void hurry() {
        committer.hurry();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the committer reports failures
    private void record(State state, XiHeader header, String receiver, String error) {
        Parcel.Item item;
        try {
            item = Parcel.Item.of(Copy.of(header, Texts.shortened(receiver, Texts.MAX_NAME), Priority.NORMAL), "");
        } catch (IllegalArgumentException e) {
            LOG.debug("A header is too large for the journal", e);
            return;
        }
        if (journalRoom.tryAcquire()) {
            String note = Texts.note(error);
            committer.post(tx -> intake.record(tx, item, state, note)).whenComplete((number, failure) -> {
                journalRoom.release();
                housekeeping.journalGrew();
            });
        }
    }

    private void startThreads() {
        threads.add(spawn("writer", committer::runWriter));
        threads.add(spawn("timer", () -> repeat(TICK_MILLIS, this::tick)));
        threads.add(spawn("watch", () -> repeat(database.isShared() ? POLL_MILLIS : TICK_MILLIS, watch::step)));
        threads.add(spawn("index", () -> repeat(5 * POLL_MILLIS, index::extendIfDue)));
        threads.add(spawn("housekeeping", () -> repeat(POLL_MILLIS, housekeeping::step)));
    }

    private Thread spawn(String job, Runnable work) {
        Thread thread = threadFactory.newThread(work);
        thread.setName(thread.getName() + " " + job);
        thread.start();
        return thread;
    }

    /** Runs a step until the engine closes; at once again if it says that there is more to do. */
    private void repeat(long millis, BooleanSupplier step) {
        long pause = 0;
        while (true) {
            try {
                if (closed.await(pause, TimeUnit.MILLISECONDS)) {
                    return;
                }
                pause = step.getAsBoolean() ? 0 : millis;
            } catch (QueueException | InterruptedException e) {
                LOG.debug("A periodic job of the queue was cut short", e);
                pause = 5 * millis;
            } catch (RuntimeException | Error e) {
                LOG.error("A periodic job of the queue failed", e);
                pause = TimeUnit.SECONDS.toMillis(5);
            }
        }
    }

    // It is called under locks and in transactions, where a failure would hit other receivers' messages.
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
}
