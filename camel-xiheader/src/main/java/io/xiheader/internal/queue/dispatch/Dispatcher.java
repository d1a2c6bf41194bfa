// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.Shares;
import io.xiheader.internal.queue.store.Backlog;
import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.Transition;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where workers and commits meet: it hands the {@link Prefetch} out as each queue's {@link Scheduler} decides. It never
 * touches the store, so its one lock is only ever held briefly.
 */
public final class Dispatcher {
    /** While verdicts cannot be committed, deliveries stop here, since a crash would repeat them all. */
    private static final int MAX_UNCOMMITTED = 512;

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition settled = lock.newCondition();
    private final Prefetch stock;
    private final Clock clock;
    private final Function<String, ReceiverSettings> receivers;
    private final BooleanSupplier hasLease;
    private final Runnable wantCommit;

    /** {@code wantCommit} is called when shelves need filling, and must not block. */
    public Dispatcher(
            boolean shared,
            Clock clock,
            Function<String, ReceiverSettings> receivers,
            BooleanSupplier hasLease,
            Runnable wantCommit) {
        this.stock = new Prefetch(shared);
        this.clock = clock;
        this.receivers = receivers;
        this.hasLease = hasLease;
        this.wantCommit = wantCommit;
    }

    /** The new schedule gets nothing before the next {@link #reset}. */
    public Scheduler register(String queue, int workers, Shares shares) {
        return locked(() -> {
            Scheduler schedule = new Scheduler(queue, workers, shares, receivers, lock.newCondition());
            if (stock.schedules.putIfAbsent(queue, schedule) != null) {
                throw new IllegalStateException(
                        "The queue '" + queue + "' has a consumer already. Give that one more workers instead");
            }
            return schedule;
        });
    }

    /** Takes full effect with the next {@link #reset}. */
    void suspend(Scheduler schedule, boolean suspended) {
        change(() -> {
            schedule.inStep &= schedule.suspended == suspended;
            schedule.suspended = suspended;
        });
    }

    public void unregister(Scheduler schedule) {
        change(() -> {
            schedule.stopped = true;
            stock.schedules.remove(schedule.queue, schedule);
            schedule.work.signalAll();
        });
    }

    /** Waits for the next ticket; null once the schedule has stopped. */
    @Nullable
    ClaimedCopy take(Scheduler schedule) {
        lock.lock();
        try {
            while (!schedule.stopped) {
                ClaimedCopy ticket = poll(schedule);
                if (ticket != null) {
                    return ticket;
                }
                schedule.work.awaitUninterruptibly();
                schedule.waking = false;
            }
            return null;
        } finally {
            lock.unlock();
        }
    }

    /** The next ticket, if one may go now. */
    @Nullable
    public ClaimedCopy poll(Scheduler schedule) {
        lock.lock();
        try {
            if (schedule.suspended
                    || schedule.unsettled - schedule.running >= MAX_UNCOMMITTED
                    || !hasLease.getAsBoolean()) {
                return null;
            }
            ClaimedCopy ticket = schedule.next(clock.millis());
            if (ticket != null) {
                Lane lane = ticket.shelf.lane;
                ticket.taken = true;
                ticket.worker = Thread.currentThread();
                ticket.probe = lane.breaker.start(ticket.row.state());
                ticket.shelf.pace++;
                stock.taken++;
                lane.running++;
                schedule.running++;
                schedule.unsettled++;
                if (ticket.shelf.more) {
                    stock.review(ticket.shelf);
                    askForSupplies();
                }
                if (lane.hasWork() || schedule.candidates.size() > 1) {
                    wake(schedule); // each worker wakes the next, so that no more wake up than find work
                }
            }
            return ticket;
        } finally {
            lock.unlock();
        }
    }

    /** Frees the worker. The ticket is held until its verdict is committed. */
    void finish(ClaimedCopy ticket, @Nullable DeliveryResult outcome) {
        lock.lock();
        try {
            Lane lane = ticket.shelf.lane;
            Scheduler schedule = lane.schedule;
            ticket.worker = null;
            if (outcome != null && outcome.kind() == DeliveryResult.Kind.DELIVERED) {
                lane.earned = lane.running + 1;
            }
            lane.running--;
            schedule.running--;
            lane.breaker.finish(ticket.row.state(), ticket.probe, outcome, schedule.settings(lane), clock.millis());
            schedule.candidates.add(lane);
        } finally {
            lock.unlock();
        }
    }

    /** Interrupts the attempts under way: of one schedule, or with null of all. */
    public void abort(@Nullable Scheduler schedule) {
        change(() -> {
            for (ClaimedCopy ticket : stock.held.values()) {
                if (ticket.worker != null
                        && !ticket.aborted
                        && (schedule == null || ticket.shelf.lane.schedule == schedule)) {
                    ticket.aborted = true;
                    ticket.worker.interrupt();
                }
            }
        });
    }

    int unsettled(Scheduler schedule) {
        return locked(() -> schedule.unsettled);
    }

    /** Waits until all of the schedule's verdicts are committed, and tells whether they are. */
    boolean awaitSettled(Scheduler schedule, Duration timeout) {
        lock.lock();
        try {
            long nanos = TimeUnit.NANOSECONDS.convert(timeout);
            while (schedule.unsettled > 0 && nanos > 0) {
                nanos = settled.awaitNanos(nanos);
            }
            return schedule.unsettled == 0;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            lock.unlock();
        }
    }

    /** Looks again at what time, or new settings, may have let through. */
    public void tick() {
        change(() -> {
            for (Scheduler schedule : stock.schedules.values()) {
                schedule.lanes.values().removeIf(Lane::isIdle);
                for (Lane lane : schedule.lanes.values()) {
                    lane.shelves.forEach(shelf -> shelf.pace /= 2);
                    lane.shelves.stream().filter(ReadyList::hasWork).forEach(stock::review);
                }
                wake(schedule);
            }
            askForSupplies();
        });
    }

    /** Forgets what is on the shelves, and returns the numbers of the copies that workers have taken. */
    public Set<Long> reset(Set<String> pausedReceivers, boolean probeNow) {
        return locked(() -> {
            stock.reset(pausedReceivers);
            if (probeNow) {
                stock.schedules
                        .values()
                        .forEach(schedule -> schedule.lanes.values().forEach(lane -> lane.breaker.open()));
            }
            return Set.copyOf(stock.held.keySet());
        });
    }

    /** Notes that the store has copies for these shelves, and tells whether any should be fetched now. */
    public boolean expect(List<Backlog.Key> shelves) {
        return locked(() -> {
            shelves.forEach(stock::expect);
            return stock.isHungry();
        });
    }

    public List<Backlog.Request> orders() {
        return locked(stock::orders);
    }

    /** Those of the numbers that this node does not hold. */
    public List<Long> notHeld(List<Long> numbers) {
        return locked(() -> numbers.stream()
                .filter(number -> !stock.held.containsKey(number))
                .toList());
    }

    public boolean isTaken(long number) {
        return locked(() -> stock.held.containsKey(number) && stock.held.get(number).taken);
    }

    /** Takes a copy off its shelf, so that it can be ended. False if a worker has it. */
    public boolean withdraw(long number) {
        return locked(() -> {
            ClaimedCopy ticket = stock.held.get(number);
            if (ticket != null && !ticket.taken) {
                stock.remove(ticket);
                stock.review(ticket.shelf);
            }
            return ticket == null || !ticket.taken;
        });
    }

    /** Takes in all that a commit has changed, at once, so that workers choose among all of it. */
    public void committed(List<Transition> verdicts, List<Backlog.Fetched> supplies, StoreTransaction tx) {
        change(() -> {
            for (Transition verdict : verdicts) {
                ClaimedCopy ticket = stock.held.get(verdict.row().number());
                if (ticket != null && ticket.taken) {
                    stock.remove(ticket);
                    ticket.shelf.lane.schedule.unsettled--;
                }
            }
            supplies.forEach(supply -> stock.fill(supply, tx.bodies()));
            tx.ready().forEach(row -> stock.offer(row, tx.bodies().get(row.number())));
            stock.schedules.values().forEach(this::wake);
            settled.signalAll();
            askForSupplies();
        });
    }

    private void wake(Scheduler schedule) {
        if (!schedule.waking && !schedule.candidates.isEmpty() && lock.hasWaiters(schedule.work)) {
            schedule.waking = true;
            schedule.work.signal();
        }
    }

    private void askForSupplies() {
        if (stock.isHungry()) {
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
