// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.support;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.apache.camel.CamelContext;
import org.apache.camel.ExtendedCamelContext;

/**
 * Keeps a wrong password from locking its user, as SAP does after a few failed logins. A login that was refused twice is
 * not sent again for a long time. Until a login is known to work, one call at a time goes to an address, and two in all.
 * All receivers with the same login share the count, and a new password is a new login. Thread-safe.
 */
public final class LoginGuard {
    private static final int TRIES = 2;
    private static final long FIRST_PAUSE = TimeUnit.HOURS.toNanos(1);
    private static final long LONGEST_PAUSE = TimeUnit.HOURS.toNanos(24);
    /** For how long after an answer a login is known to work. */
    private static final long TRUST = TimeUnit.SECONDS.toNanos(10);
    /** A refusal comes quickly. A call that takes longer than this holds up no others to its address. */
    private static final long PATIENCE = TimeUnit.SECONDS.toNanos(5);
    /** After this, each other address gets its one call, so that it does not suffer from a neighbour that hangs. */
    private static final long NEIGHBOURS_PATIENCE = TimeUnit.MILLISECONDS.toNanos(1500);

    private static final long POLL_MILLIS = 50;

    private final Map<List<String>, Login> logins = new ConcurrentHashMap<>();
    private final LongSupplier nanoTime;

    LoginGuard(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    /** The one guard of this context. */
    public static synchronized LoginGuard of(CamelContext context) {
        ExtendedCamelContext plugins = context.getCamelContextExtension();
        LoginGuard guard = plugins.getContextPlugin(LoginGuard.class);
        if (guard == null) {
            guard = new LoginGuard(System::nanoTime);
            plugins.addContextPlugin(LoginGuard.class, guard);
        }
        return guard;
    }

    /**
     * Waits until a call may send this login. The caller reports the answer to the attempt, and closes it.
     *
     * @param system where the user has its account, such as a host with its port
     * @param address where in that system the call goes
     * @throws XiException if the login was refused too often
     */
    public Attempt begin(String system, String user, String password, String address) throws InterruptedException {
        return logins.computeIfAbsent(List.of(system, user, password), key -> new Login())
                .begin(address);
    }

    /** Somebody may have mended the cause: each refused login gets one more try. */
    public void allowAnotherTry() {
        logins.values().forEach(Login::allowAnotherTry);
    }

    /** One call. If it is closed without an answer, it counts neither way. */
    public static final class Attempt implements AutoCloseable {
        private final Login login;
        private final String address;
        private final long began;

        private Attempt(Login login, String address, long began) {
            this.login = login;
            this.address = address;
            this.began = began;
        }

        /** The receiver gave any answer but a refusal of the login. */
        public void accepted() {
            login.accepted(this);
        }

        public void refused() {
            login.refused(this);
        }

        @Override
        public void close() {
            login.end(this);
        }
    }

    private final class Login {
        /** The calls under way that began while the login was not known to work. */
        private final List<Attempt> trials = new ArrayList<>();

        private int triesLeft = TRIES;
        private long trustedUntil = nanoTime.getAsLong();
        private long refusedAt = trustedUntil;
        private long pause;

        synchronized Attempt begin(String address) throws InterruptedException {
            while (true) {
                long now = nanoTime.getAsLong();
                if (triesLeft == 0 && now - refusedAt < pause) {
                    throw new XiException(
                            Prospect.RECEIVER_DOWN,
                            "The receiver refused the login. So that its user is not locked, it is not tried again until"
                                    + " the rules change, an operator restarts a message, or "
                                    + Duration.ofNanos(pause).toHours() + " h after the refusal. Check the username"
                                    + " and the password");
                }
                triesLeft = Math.max(triesLeft, 1);
                Attempt attempt = new Attempt(this, address, now);
                if (trustedUntil - now > 0) {
                    return attempt;
                }
                if (mayTry(address, now)) {
                    trials.add(attempt);
                    return attempt;
                }
                wait(POLL_MILLIS);
            }
        }

        /** Once a login has been refused, no trial is presumed to have passed, however long it takes. */
        private boolean mayTry(String address, long now) {
            // Trials are in the order of their beginnings.
            long longest = trials.isEmpty() || triesLeft < TRIES ? 0 : now - trials.get(0).began;
            boolean firstToAddress = trials.stream().noneMatch(trial -> trial.address.equals(address));
            return longest >= PATIENCE
                    || (firstToAddress && (trials.size() < triesLeft || longest >= NEIGHBOURS_PATIENCE));
        }

        synchronized void accepted(Attempt attempt) {
            // A slow call that began before a refusal says nothing about the login now.
            if (attempt.began - refusedAt >= 0) {
                triesLeft = TRIES;
                pause = 0;
                trustedUntil = nanoTime.getAsLong() + TRUST;
            }
            end(attempt);
        }

        synchronized void refused(Attempt attempt) {
            refusedAt = nanoTime.getAsLong();
            trustedUntil = refusedAt;
            if (triesLeft > 0 && --triesLeft == 0) {
                pause = Math.max(FIRST_PAUSE, Math.min(2 * pause, LONGEST_PAUSE));
            }
            end(attempt);
        }

        synchronized void end(Attempt attempt) {
            trials.remove(attempt);
            notifyAll();
        }

        synchronized void allowAnotherTry() {
            triesLeft = Math.max(triesLeft, 1);
            trustedUntil = nanoTime.getAsLong();
        }
    }
}
