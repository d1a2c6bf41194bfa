// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.polling;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Remembers from one listing to the next how each file looked, and so tells by our own clock how long it has been
 * unchanged. It touches no file system. For one thread.
 *
 * @param <K> what identifies a file
 */
public final class Looks<K> {
    private final LongSupplier nanoClock;
    private Map<K, Look> earlier = new HashMap<>();
    private Map<K, Look> current = new HashMap<>();
    private long listingStart;

    public Looks(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
    }

    /** Forgets the files that the last listing did not have. */
    public void startListing() {
        listingStart = nanoClock.getAsLong();
        earlier = current;
        current = new HashMap<>();
    }

    public Look see(K file, Stamp stamp) {
        Look look = earlier.get(file);
        if (look == null || !look.stamp.equals(stamp)) {
            look = new Look(stamp, look != null && look.taken && stamp.size() > look.stamp.size());
        }
        current.put(file, look);
        return look;
    }

    /** Files that are new in one listing get one time, so that they become ready together and keep their order. */
    public void endListing() {
        long now = nanoClock.getAsLong();
        for (Look look : current.values()) {
            if (look.since == null) {
                look.since = now;
            }
        }
    }

    /** A new file under the old name starts afresh, even with the same size and time. */
    public void renamed(K from, K to) {
        Look look = current.remove(from);
        if (look != null) {
            current.put(to, look);
        }
    }

    /** One version of a file, and what has been found out about it. */
    public final class Look {
        public final Stamp stamp;
        /** Whether it is longer than the version before, which was taken. */
        final boolean grew;
        /** Null until the file has been checked. */
        @Nullable
        Boolean breaksOff;

        boolean taken;
        private @Nullable Long since;
        private @Nullable Long restsUntil;

        private Look(Stamp stamp, boolean grew) {
            this.stamp = stamp;
            this.grew = grew;
        }

        public boolean isTaken() {
            return taken;
        }

        public boolean isUnchangedFor(Duration time) {
            return time.isZero() || (since != null && listingStart - since >= time.toNanos());
        }

        void restFor(Duration time) {
            restsUntil = nanoClock.getAsLong() + time.toNanos();
        }

        boolean isResting() {
            return restsUntil != null && listingStart - restsUntil < 0;
        }
    }
}
