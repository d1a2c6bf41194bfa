// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.Shares;
import io.xiheader.internal.queue.Workers;
import io.xiheader.internal.queue.store.Backlog;
import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.Transition;
import io.xiheader.internal.queue.store.admin.Deliveries;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Hands the copies in the {@link Prefetch} to the workers, in the order that each queue's {@link Scheduler} decides.
 * The write path fills it. It never touches the store, so its one lock is only held briefly.
 */
public final class Dispatcher {
    /** Deliveries stop when this many results are not committed yet, since a crash would repeat them all. */
    private static final int MAX_UNCOMMITTED = 512;

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition settled = lock.newCondition();
    private final Prefetch prefetch;
    private final UnderWay underWay = new UnderWay();
    private final SendersFirst sendersFirst = new SendersFirst();
    private final InstantSource elapsed;
    private final Function<String, ReceiverSettings> receivers;
    private final BooleanSupplier hasLease;
    private final Runnable wantCommit;
    private volatile Runnable beforeProbes = () -> {};
    private final AtomicBoolean shownAll = new AtomicBoolean();

    /** {@code wantCommit} is called when ready lists need filling, and must not block. */
    public Dispatcher(
            boolean shared,
            InstantSource elapsed,
            Function<String, ReceiverSettings> receivers,
            BooleanSupplier hasLease,
            Runnable wantCommit) {
        this.prefetch = new Prefetch(shared);
        this.elapsed = elapsed;
        this.receivers = receivers;
        this.hasLease = hasLease;
        this.wantCommit = wantCommit;
    }

    /** Sets what runs when an operator's change, or new rules, have the next probes go at once. It must be quick. */
    public void beforeProbes(Runnable action) {
        beforeProbes = action;
    }

    public Scheduler register(String queue, int workers, Shares shares) {
        return register(queue, Workers.fixed(workers), shares);
    }

    /** The new scheduler gets nothing before the next {@link #reset}. */
    public Scheduler register(String queue, Workers workers, Shares shares) {
        return locked(() -> {
            Scheduler scheduler = new Scheduler(queue, workers, shares, receivers, lock.newCondition());
            if (prefetch.schedulers.putIfAbsent(queue, scheduler) != null) {
                throw new IllegalStateException(
                        "The queue '" + queue + "' has a consumer already. Give that one more workers instead");
            }
            return scheduler;
        });
    }

    /** Takes full effect with the next {@link #reset}. */
    void suspend(Scheduler scheduler, boolean suspended) {
        change(() -> {
            scheduler.loaded &= scheduler.suspended == suspended;
            scheduler.suspended = suspended;
        });
    }

    public void unregister(Scheduler scheduler) {
        change(() -> {
            scheduler.stopped = true;
            prefetch.schedulers.remove(scheduler.queue, scheduler);
            scheduler.work.signalAll();
        });
    }

    /** Waits for the next claim; null once the scheduler has stopped. */
    @Nullable
    ClaimedCopy take(Scheduler scheduler) {
        lock.lock();
        try {
            while (!scheduler.stopped) {
                ClaimedCopy claim = poll(scheduler);
                if (claim != null) {
                    return claim;
                }
                scheduler.work.awaitUninterruptibly();
                letSendersGoFirst(scheduler);
                scheduler.waking = false;
            }
            return null;
        } finally {
            lock.unlock();
        }
    }

    /** The next claim, if one may go now. */
    @Nullable
    public ClaimedCopy poll(Scheduler scheduler) {
        lock.lock();
        try {
            if (scheduler.suspended
                    || scheduler.unsettled - scheduler.running >= MAX_UNCOMMITTED
                    || !hasLease.getAsBoolean()) {
                return null;
            }
            long now = elapsed.millis();
            ClaimedCopy claim = scheduler.next(now);
            if (claim != null) {
                Lane lane = claim.list.lane;
                claim.taken = true;
                claim.takenAt = now;
                underWay.claims.add(claim);
                claim.worker = Thread.currentThread();
                claim.probe = lane.breaker.start(claim.row.state());
                claim.list.recentlyTaken++;
                prefetch.taken++;
                lane.running++;
                scheduler.running++;
                scheduler.unsettled++;
                if (claim.list.more) {
                    prefetch.review(claim.list);
                    askForRefill();
                }
                if (lane.hasWork() || scheduler.candidates.size() > 1) {
                    wake(scheduler); // each worker wakes the next, so that no more wake up than find work
                }
            }
            return claim;
        } finally {
            lock.unlock();
        }
    }

    /** Frees the worker. The claim is held until its transition is committed. */
    void finish(ClaimedCopy claim, @Nullable DeliveryResult result) {
        change(() -> {
            Lane lane = claim.list.lane;
            Scheduler scheduler = lane.scheduler;
            long now = elapsed.millis();
            claim.worker = null;
            if (result != null && result.kind() == DeliveryResult.Kind.DELIVERED) {
                lane.earned = lane.running + 1;
                lane.deliveredAt = now;
            }
            if (claim.stalled) {
                lane.addStalled(-1);
            }
            lane.running--;
            scheduler.running--;
            lane.breaker.finish(claim.row.state(), claim.probe, result, scheduler.settings(lane), now);
            scheduler.candidates.add(lane);
        });
    }

    /** Interrupts the attempts under way: of one scheduler, or with null of all. */
    public void abort(@Nullable Scheduler scheduler) {
        change(() -> {
            for (ClaimedCopy claim : prefetch.held.values()) {
                if (claim.worker != null
                        && !claim.aborted
                        && (scheduler == null || claim.list.lane.scheduler == scheduler)) {
                    claim.aborted = true;
                    claim.worker.interrupt();
                }
            }
        });
    }

    int unsettled(Scheduler scheduler) {
        return locked(() -> scheduler.unsettled);
    }

    /** Waits until all of the scheduler's transitions are committed, and tells whether they are. */
    boolean awaitSettled(Scheduler scheduler, Duration timeout) {
        lock.lock();
        try {
            long nanos = TimeUnit.NANOSECONDS.convert(timeout);
            while (scheduler.unsettled > 0 && nanos > 0) {
                nanos = settled.awaitNanos(nanos);
            }
            return scheduler.unsettled == 0;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            lock.unlock();
        }
    }

    /** Wakes workers for copies that a breaker's ended pause, a stalled call or new settings may now let go. */
    public void tick() {
        change(() -> {
            underWay.markStalled(elapsed.millis());
            for (Scheduler scheduler : prefetch.schedulers.values()) {
                scheduler.lanes.values().removeIf(Lane::isIdle);
                for (Lane lane : scheduler.lanes.values()) {
                    // A list that waits for the store keeps its count, so that it claims more over a slow network.
                    lane.lists.forEach(list -> list.recentlyTaken /= list.isDrained() ? 1 : 2);
                    lane.lists.stream().filter(ReadyList::hasWork).forEach(prefetch::review);
                }
                wake(scheduler);
            }
            askForRefill();
        });
    }

    /** Forgets what is on the ready lists, and returns the numbers of the copies that workers have taken. */
    public Set<Long> reset(Set<String> pausedReceivers, boolean probeNow) {
        return locked(() -> {
            prefetch.reset(pausedReceivers);
            if (probeNow) {
                probeNow();
            }
            return Set.copyOf(prefetch.held.keySet());
        });
    }

    /** Lets the next probe of each receiver that is down go at once. */
    public void probeNow() {
        beforeProbes.run();
        change(() -> prefetch.schedulers
                .values()
                .forEach(scheduler -> scheduler.lanes.values().forEach(lane -> lane.breaker.open())));
    }

    /** The attempts that the store should show: those that last or are recorded, or from now on all present ones. */
    public List<Deliveries.Entry> underWay(boolean all, long wallTime) {
        List<Deliveries.Entry> entries = locked(() -> underWay.entries(all, elapsed.millis(), wallTime));
        if (all && !entries.isEmpty()) {
            shownAll.set(true);
        }
        return entries;
    }

    /** Whether all attempts were asked for since the last call. */
    boolean takeShownAll() {
        return shownAll.getAndSet(false);
    }

    /** Notes that the store has copies for these ready lists, and tells whether any should be fetched now. */
    public boolean expect(List<Backlog.Key> lists) {
        return locked(() -> {
            lists.forEach(prefetch::expect);
            return prefetch.isRunningLow();
        });
    }

    /** How many copies for this ready list a transaction may claim as it inserts them. */
    public int roomForNew(Backlog.Key list) {
        return locked(() -> prefetch.roomForNew(list));
    }

    public List<Backlog.Request> requests() {
        return locked(prefetch::requests);
    }

    /** Those of the numbers that this node does not hold. */
    public List<Long> notHeld(List<Long> numbers) {
        return locked(() -> numbers.stream()
                .filter(number -> !prefetch.held.containsKey(number))
                .toList());
    }

    public boolean isTaken(long number) {
        return locked(() -> prefetch.held.containsKey(number) && prefetch.held.get(number).taken);
    }

    /** Takes a copy off its ready list, so that it can be ended. False if a worker has it. */
    public boolean withdraw(long number) {
        return locked(() -> {
            ClaimedCopy claim = prefetch.held.get(number);
            if (claim != null && !claim.taken) {
                prefetch.remove(claim);
                prefetch.review(claim.list);
            }
            return claim == null || !claim.taken;
        });
    }

    /** Applies all changes of a commit in one step, so that no worker chooses from half of them. */
    public void committed(List<Transition> transitions, List<Backlog.Fetched> fetches, StoreTransaction tx) {
        change(() -> {
            for (Transition transition : transitions) {
                ClaimedCopy claim = prefetch.held.get(transition.row().number());
                if (claim != null && claim.taken) {
                    prefetch.remove(claim);
                    underWay.claims.remove(claim);
                    claim.list.lane.scheduler.unsettled--;
                }
            }
            fetches.forEach(fetched -> prefetch.fill(fetched, tx.bodies()));
            tx.handedOver().forEach(row -> prefetch.receive(row, tx.bodies().get(row.number())));
            sendersFirst.handedOver(tx.handedOver().size(), elapsed.millis());
            tx.ready().forEach(row -> prefetch.offer(row, tx.bodies().get(row.number())));
            prefetch.schedulers.values().forEach(this::wake);
            settled.signalAll();
            askForRefill();
        });
    }

    /** No other worker is woken during the pause, since this one has not looked for work yet. */
    private void letSendersGoFirst(Scheduler scheduler) {
        if (sendersFirst.applies(elapsed.millis())) {
            lock.unlock();
            try {
                LockSupport.parkNanos(SendersFirst.PAUSE_NANOS);
            } finally {
                lock.lock();
            }
            sendersFirst.paused(scheduler.running);
        }
    }

    private void wake(Scheduler scheduler) {
        if (!scheduler.waking && !scheduler.candidates.isEmpty() && lock.hasWaiters(scheduler.work)) {
            scheduler.waking = true;
            scheduler.work.signal();
        }
    }

    private void askForRefill() {
        if (prefetch.isRunningLow()) {
            wantCommit.run();
        }
    }

    private void change(Runnable change) {
        lock.lock();
        try {
            change.run();
        } finally {
            lock.unlock();
        }
    }

    private <T> T locked(Supplier<T> work) {
        lock.lock();
        try {
            return work.get();
        } finally {
            lock.unlock();
        }
    }
}
