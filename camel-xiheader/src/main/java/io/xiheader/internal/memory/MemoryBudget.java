// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.memory;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * The memory that all trees and mappings share. Whoever holds a whole document in memory reserves an estimate first,
 * and counts what it really builds:
 *
 * <pre>{@code
 * try (MemoryBudget.Reservation memory = MemoryBudget.HEAP.reserve(3 * payload.size())) {
 *     memory.use(bytesOfOneNode); // for each node
 * }
 * }</pre>
 *
 * Room is given in the order of the reservations. Holders that outgrow their estimates could wait for each other for
 * ever, so once all of them wait, the youngest is refused. Small reservations have a reserve of their own, and do not
 * queue behind large ones.
 */
public final class MemoryBudget {
    /** What Camel, the rules and the store need before there is any message. */
    private static final long BASE_BYTES = 32L << 20;

    /** Each waiter holds a thread, which other messages need. */
    private static final int MAX_WAITERS = 32;

    /** The budget of this JVM. */
    public static final MemoryBudget HEAP =
            new MemoryBudget(shareOf(Runtime.getRuntime().maxMemory()), Duration.ofSeconds(30));

    /** The most bytes that one document can take. */
    private final long capacity;

    private final Duration patience;

    /** Those that hold or wait for a part of the capacity, oldest first. */
    private final List<Reservation> reservations = new ArrayList<>();

    private long free;
    private long freeForSmall;

    /** A budget that refuses whoever has waited for {@code patience}. */
    public MemoryBudget(long capacity, Duration patience) {
        this.capacity = capacity;
        this.patience = patience;
        this.free = capacity;
        this.freeForSmall = capacity / 16;
    }

    private static long shareOf(long heap) {
        return Math.max(heap / 8, (heap - BASE_BYTES) / 3 * 2);
    }

    /** Refuses at once what is sure to need this many bytes, if they can never be had. */
    public void checkCapacityFor(long bytes) {
        if (bytes > capacity) {
            throw MemoryBudgetException.tooLarge(capacity);
        }
    }

    /**
     * Waits until the estimate is free. One above the capacity waits for all of it: only what is {@linkplain
     * Reservation#use used} can be too large. The thread that reserves also closes, before it turns to another message.
     *
     * @throws MemoryBudgetException if the wait is too long
     */
    public synchronized Reservation reserve(long estimate) {
        Reservation reservation = new Reservation();
        if (estimate <= capacity / 128 && estimate <= freeForSmall) {
            reservation.small = Math.max(0, estimate);
            reservation.granted = reservation.small;
            freeForSmall -= reservation.small;
            return reservation;
        }
        try {
            take(reservation, Math.min(estimate, roomFor(reservation)));
            return reservation;
        } catch (MemoryBudgetException e) {
            release(reservation);
            throw e;
        }
    }

    private synchronized void grow(Reservation reservation) {
        long room = roomFor(reservation);
        if (reservation.used > room) {
            throw MemoryBudgetException.tooLarge(capacity);
        }
        // An eighth more than is needed, so that the next node does not ask again.
        long wanted = Math.min(room, reservation.used + reservation.used / 8);
        long more = wanted - reservation.small;
        if (reservation.held == 0 && wanted <= capacity / 128 && more <= freeForSmall) {
            freeForSmall -= more;
            reservation.small = wanted;
            reservation.granted = wanted;
        } else {
            take(reservation, wanted);
        }
    }

    /** A thread that waited for what it holds itself would wait in vain. */
    private long roomFor(Reservation reservation) {
        long room = capacity;
        for (Reservation other : reservations) {
            room -= other != reservation && other.owner == reservation.owner ? other.held : 0;
        }
        return room;
    }

    private void take(Reservation reservation, long total) {
        if (!reservations.contains(reservation)) {
            reservations.add(reservation);
        }
        reservation.missing = total - reservation.held;
        try {
            await(reservation);
            free -= reservation.missing;
            freeForSmall += reservation.small;
            reservation.small = 0;
            reservation.held = total;
            reservation.granted = total;
        } finally {
            reservation.missing = 0;
            notifyAll();
        }
    }

    private void await(Reservation reservation) {
        if (mayTake(reservation)) {
            return;
        }
        if (!holds(reservation) && waiters().size() > MAX_WAITERS) {
            throw MemoryBudgetException.busy();
        }
        notifyAll(); // with this one waiting, another may have to give way
        long deadline = System.nanoTime() + patience.toNanos();
        while (!mayTake(reservation)) {
            long left = deadline - System.nanoTime();
            if (left <= 0 || mustGiveWay(reservation)) {
                throw MemoryBudgetException.busy();
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw MemoryBudgetException.busy();
            }
        }
    }

    /** A holder goes on as soon as it can, since its end frees memory. The others keep their order. */
    private boolean mayTake(Reservation reservation) {
        if (reservation.missing > free) {
            return false;
        }
        if (reservation.missing == 0 || holds(reservation)) {
            return true;
        }
        List<Reservation> waiters = waiters();
        return waiters.get(0) == reservation && waiters.stream().noneMatch(this::holds);
    }

    /** Whether no holder can go on, and this one is the youngest of them. */
    private boolean mustGiveWay(Reservation reservation) {
        List<Reservation> stuck = waiters().stream()
                .filter(waiter -> waiter.missing > free && holds(waiter))
                .toList();
        long heldByStuck = stuck.stream()
                .mapToLong(each -> capacity - roomFor(each) + each.held)
                .sum();
        return !stuck.isEmpty() && stuck.get(stuck.size() - 1) == reservation && heldByStuck + free == capacity;
    }

    private boolean holds(Reservation reservation) {
        return reservation.held > 0 || roomFor(reservation) < capacity;
    }

    private List<Reservation> waiters() {
        return reservations.stream().filter(each -> each.missing > 0).toList();
    }

    private synchronized void release(Reservation reservation) {
        free += reservation.held;
        freeForSmall += reservation.small;
        reservation.held = 0;
        reservation.small = 0;
        reservation.granted = 0;
        if (reservations.remove(reservation)) {
            notifyAll();
        }
    }

    /** One document's part of the budget. For one thread. */
    public final class Reservation implements AutoCloseable {
        private final Thread owner = Thread.currentThread();
        private long used;
        private long granted;

        // Guarded by the budget: what it has of the capacity, what of the reserve, and what it waits for.
        private long held;
        private long small;
        private long missing;

        private Reservation() {}

        /**
         * Counts bytes that are about to be taken or, if negative, were let go. It costs one addition while the sum is
         * within the estimate; beyond that it may wait.
         *
         * @throws MemoryBudgetException if they cannot be had, now or ever; let go of the document and close
         */
        public void use(long bytes) {
            used += bytes;
            if (used > granted) {
                grow(this);
            }
        }

        @Override
        public void close() {
            release(this);
        }
    }
}
