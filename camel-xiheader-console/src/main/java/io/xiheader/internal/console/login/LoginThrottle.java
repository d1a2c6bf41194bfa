// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.login;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * Slows the guessing of passwords. After a few wrong ones a name has to wait, twice as long each time. An address from
 * which that name has signed in before is counted apart, so that a stranger cannot lock its owner out. Not thread-safe.
 */
public final class LoginThrottle {
    public static final int FREE_GUESSES = 5;
    static final Duration LONGEST_WAIT = Duration.ofMinutes(1);
    private static final Duration MEMORY = Duration.ofMinutes(15);
    private static final int MAX_KEYS = 10_000;

    private final InstantSource clock;
    private final Map<Key, Failures> ofAccounts = new HashMap<>();
    // Made-up names are slowed alike, or the waiting would tell which names exist. They cannot crowd out real ones.
    private final Map<Key, Failures> ofOthers = new LinkedHashMap<>();
    private final Set<Key> familiar = new LinkedHashSet<>();

    public LoginThrottle(InstantSource clock) {
        this.clock = clock;
    }

    /** How long until this name may try again from this address; zero if it may now. */
    Duration remaining(String name, String address) {
        Key key = key(name, address);
        Failures failures = ofAccounts.getOrDefault(key, ofOthers.get(key));
        if (failures == null || failures.count < FREE_GUESSES) {
            return Duration.ZERO;
        }
        long seconds = Math.min(LONGEST_WAIT.toSeconds(), 2L << Math.min(failures.count - FREE_GUESSES, 10));
        Duration left = Duration.between(clock.instant(), failures.last.plusSeconds(seconds));
        return left.isNegative() ? Duration.ZERO : left;
    }

    void failed(String name, String address, boolean isAccount) {
        Instant now = clock.instant();
        (isAccount ? ofAccounts : ofOthers)
                .merge(
                        key(name, address),
                        new Failures(1, now),
                        (old, first) -> old.last.plus(MEMORY).isBefore(now) ? first : new Failures(old.count + 1, now));
        trim(ofOthers.keySet());
    }

    /** Failures are not forgiven: behind a proxy, a guesser shares the owner's address. */
    void succeeded(String name, String address) {
        familiar.add(new Key(name, address));
        trim(familiar);
    }

    private Key key(String name, String address) {
        Key own = new Key(name, address);
        return familiar.contains(own) ? own : new Key(name, "");
    }

    private static void trim(Set<Key> oldestFirst) {
        if (oldestFirst.size() > MAX_KEYS) {
            oldestFirst.remove(oldestFirst.iterator().next());
        }
    }

    private record Key(String name, String address) {}

    private record Failures(int count, Instant last) {}
}
