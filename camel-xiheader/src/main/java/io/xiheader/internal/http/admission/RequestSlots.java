// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.admission;

import io.xiheader.internal.intake.Refusal;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The requests that a server serves at a time. A share is measured against what is still free, so that each further
 * bad neighbour gets less than the one before, and nobody has to say how many logins there will be. Thread-safe.
 */
final class RequestSlots {
    /** A login may hold this many slots for each one that it leaves free: three quarters, if it is the only busy one. */
    private static final int LOGIN_WEIGHT = 3;

    private final int slots;
    private final int callSlots;
    private final Map<String, Integer> requestsByLogin = new HashMap<>();
    private final Map<String, Integer> callsByLogin = new HashMap<>();
    private final Map<String, Integer> callsByOperation = new HashMap<>();
    private int taken;
    private int calls;

    RequestSlots(int slots) {
        this.slots = slots;
        this.callSlots = Math.max(1, (int) (slots * 3L / 4));
    }

    /**
     * Takes a slot, or throws a {@link Refusal}.
     *
     * @param shared whether there are other logins to leave room for
     */
    synchronized Slot take(String login, boolean shared) {
        if (taken >= slots) {
            throw Refusal.unavailable("The server is busy");
        }
        if (shared && requestsByLogin.getOrDefault(login, 0) >= (long) LOGIN_WEIGHT * (slots - taken)) {
            throw Refusal.unavailable("This login has its share of the server's requests under way");
        }
        taken++;
        add(requestsByLogin, login, 1);
        return new Slot(login, shared);
    }

    private static void add(Map<String, Integer> counts, String key, int change) {
        counts.merge(key, change, (count, more) -> count + more == 0 ? null : count + more);
    }

    final class Slot {
        private final String login;
        private final boolean shared;
        private @Nullable String operation;

        private Slot(String login, boolean shared) {
            this.login = login;
            this.shared = shared;
        }

        /** Counts the request as a synchronous call from now on, or throws a {@link Refusal}. */
        void becomeCall(String called) {
            synchronized (RequestSlots.this) {
                long free = (long) callSlots - calls;
                if (callsByOperation.getOrDefault(called, 0) >= free
                        || (shared && callsByLogin.getOrDefault(login, 0) >= LOGIN_WEIGHT * free)) {
                    throw Refusal.unavailable("Too many synchronous calls are waiting for their answers");
                }
                operation = called;
                add(requestsByLogin, login, -1);
                countCall(called, 1);
            }
        }

        void release() {
            synchronized (RequestSlots.this) {
                taken--;
                if (operation == null) {
                    add(requestsByLogin, login, -1);
                } else {
                    countCall(operation, -1);
                }
            }
        }

        private void countCall(String called, int change) {
            calls += change;
            add(callsByLogin, login, change);
            add(callsByOperation, called, change);
        }
    }
}
