// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a receiver that is down from being tried once for each waiting message. While it is down, single messages
 * probe it at growing intervals, and any delivery ends that. New messages and retried ones probe separately, so that a
 * message that always fails holds up no new one.
 */
public final class CircuitBreaker {
    /** After how many failures in a row, of unknown cause, a receiver counts as down. */
    public static final int SUSPICIOUS = 5;

    private static final long LONGEST_FIRST_PAUSE = 1000;

    private final Gate fresh = new Gate();
    private final Gate retried = new Gate();
    private int failuresInARow;
    private boolean down;

    boolean isDown() {
        return down;
    }

    boolean isClean() {
        return failuresInARow == 0;
    }

    boolean admits(CopyState state, long now) {
        Gate gate = gate(state);
        return !down || (!gate.probing && now >= gate.opensAt);
    }

    /** Notes the start of an attempt, and tells whether it is a probe. */
    boolean start(CopyState state) {
        gate(state).probing |= down;
        return down;
    }

    /** Notes the end of an attempt. The result is null if the attempt was interrupted, or was not made. */
    void finish(CopyState state, boolean probe, @Nullable DeliveryResult result, ReceiverSettings settings, long now) {
        Gate gate = gate(state);
        gate.probing &= !probe;
        if (result != null && result.kind() == DeliveryResult.Kind.DELIVERED) {
            failuresInARow = 0;
            down = false;
            open();
        } else if (result != null && result.kind().blamesReceiver()) {
            boolean certain = result.kind() == DeliveryResult.Kind.RECEIVER_DOWN;
            failuresInARow = Math.min(failuresInARow + 1, SUSPICIOUS);
            down |= certain || failuresInARow == SUSPICIOUS;
            // Attempts that were under way together count once.
            if (down && (probe || gate.pause == 0)) {
                long first = Math.min(settings.delayAfter(0), LONGEST_FIRST_PAUSE);
                // A run of bad new messages looks the same as an outage, and must not hold up the good ones for long.
                boolean grows = certain || gate == retried;
                gate.pause = grows
                        ? Math.max(
                                first,
                                Math.min(
                                        2 * gate.pause, settings.maxRetryDelay().toMillis()))
                        : first;
                gate.opensAt = now + gate.pause;
            }
        }
    }

    /** Lets the next probes go at once. */
    void open() {
        fresh.open();
        retried.open();
    }

    private Gate gate(CopyState state) {
        return state == CopyState.READY ? fresh : retried;
    }

    private static final class Gate {
        long pause;
        long opensAt;
        boolean probing;

        void open() {
            pause = 0;
            opensAt = 0;
        }
    }
}
