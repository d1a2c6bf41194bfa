// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import static io.xiheader.internal.queue.store.jdbc.CopyState.AGAIN;
import static io.xiheader.internal.queue.store.jdbc.CopyState.READY;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CircuitBreakerTest {
    private static final DeliveryResult DOWN =
            DeliveryResult.of(DeliveryResult.Kind.RECEIVER_DOWN, "connection refused");
    private static final DeliveryResult UNCLEAR = DeliveryResult.of(DeliveryResult.Kind.UNKNOWN, "error");
    private static final DeliveryResult BAD = DeliveryResult.of(DeliveryResult.Kind.RETRY, "no such material");

    private final CircuitBreaker breaker = new CircuitBreaker();
    private ReceiverSettings settings = retryingAfter(Duration.ofMillis(100), Duration.ofMillis(500));
    private long now = 10_000;

    @Test
    void probesOfAReceiverThatIsDownComeAtDoublingIntervalsUpToTheLongest() {
        assertThat(pauses(READY, DOWN, 5)).containsExactly(100L, 200L, 400L, 500L, 500L);
    }

    @Test
    void theFirstProbeComesWithinASecondWhateverTheRetryDelay() {
        settings = retryingAfter(Duration.ofMinutes(1), Duration.ofMinutes(5));

        assertThat(pauses(READY, DOWN, 2)).containsExactly(1000L, 2000L);
    }

    @Test
    void failuresOfUnknownCauseSlowNewMessagesOnlyALittleAndRetriedOnesMoreAndMore() {
        assertThat(pauses(READY, UNCLEAR, 7)).containsExactly(0L, 0L, 0L, 0L, 100L, 100L, 100L);
        assertThat(pauses(AGAIN, UNCLEAR, 3)).containsExactly(100L, 200L, 400L);
    }

    @Test
    void aMessagesOwnProblemSaysNothingAboutTheReceiver() {
        assertThat(pauses(READY, BAD, 10)).containsOnly(0L);
        assertThat(breaker.isClean()).isTrue();
    }

    @Test
    void aDeliveryEndsTheOutageAndTheNextOneStartsAnew() {
        pauses(READY, DOWN, 3);
        pauses(AGAIN, DOWN, 3);
        assertThat(breaker.isDown()).isTrue();
        assertThat(breaker.isClean()).isFalse();

        attempt(READY, DeliveryResult.DELIVERED);

        assertThat(breaker.isDown()).isFalse();
        assertThat(pauses(READY, UNCLEAR, 4)).containsOnly(0L);
        assertThat(pauses(AGAIN, DOWN, 1)).containsExactly(100L);
    }

    @Test
    void attemptsThatWereUnderWayTogetherCountOnce() {
        List<Boolean> probes =
                Stream.generate(() -> breaker.start(READY)).limit(3).toList();

        probes.forEach(probe -> breaker.finish(READY, probe, DOWN, settings, now));

        assertThat(waitFor(READY)).isEqualTo(100);
    }

    @Test
    void oneNewAndOneRetriedMessageProbeAtATime() {
        boolean early = breaker.start(READY);
        pauses(READY, DOWN, 1);

        boolean probe = breaker.start(READY);
        breaker.finish(READY, early, DOWN, settings, now);

        assertThat(breaker.admits(READY, Long.MAX_VALUE)).isFalse();
        assertThat(breaker.admits(AGAIN, now)).isTrue();
        breaker.finish(READY, probe, null, settings, now);
        assertThat(breaker.admits(READY, now))
                .as("after a probe that was cut short")
                .isTrue();
    }

    @Test
    void openingLetsBothKindsOfProbeGoAtOnce() {
        attempt(READY, DOWN);
        attempt(AGAIN, DOWN);

        breaker.open();

        assertThat(List.of(waitFor(READY), waitFor(AGAIN))).containsOnly(0L);
    }

    private static ReceiverSettings retryingAfter(Duration first, Duration longest) {
        return ReceiverSettings.DEFAULT.withRetries(Duration.ofDays(1), first, longest);
    }

    /** Makes attempts as soon as they are admitted, and returns the pause after each. */
    private List<Long> pauses(CopyState state, DeliveryResult outcome, int attempts) {
        return Stream.generate(() -> {
                    attempt(state, outcome);
                    return waitFor(state);
                })
                .limit(attempts)
                .toList();
    }

    private void attempt(CopyState state, DeliveryResult outcome) {
        breaker.finish(state, breaker.start(state), outcome, settings, now);
    }

    private long waitFor(CopyState state) {
        long start = now;
        while (!breaker.admits(state, now) && now - start < 10_000) {
            now++;
        }
        return now - start;
    }
}
