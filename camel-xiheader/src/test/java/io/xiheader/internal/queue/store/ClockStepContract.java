// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import static io.xiheader.internal.queue.Messages.copy;
import static io.xiheader.internal.queue.Messages.message;
import static io.xiheader.internal.queue.Messages.withTimes;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.TestClock;
import io.xiheader.internal.queue.engine.TestStore;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pauses and retry periods while the time of day steps. Advancing the rig's clock alone is such a step. */
public abstract class ClockStepContract extends StoreContract.Base {
    private static final DeliveryResult DOWN = DeliveryResult.of(DeliveryResult.Kind.RECEIVER_DOWN, "refused");

    private final TestClock elapsed = new TestClock();

    ClockStepContract(TestStore store) {
        super(store);
        rig.options.clocks(rig.clock, elapsed);
        rig.settings.put(
                "A",
                ReceiverSettings.DEFAULT.withRetries(Duration.ofDays(3), Duration.ofMinutes(1), Duration.ofMinutes(5)));
    }

    private void pass(int seconds) {
        elapsed.advance(Duration.ofSeconds(seconds));
        rig.advance(Duration.ofSeconds(seconds));
    }

    private void assertDeliveredAfter(int seconds) {
        pass(seconds - 1);
        assertThat(rig.drain()).isEmpty();
        pass(1);
        assertThat(rig.drain()).containsExactly("m");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-PT1H", "-PT5S", "P4D"})
    void aPauseKeepsItsLength(Duration step) {
        rig.accept(message("m", "A"));
        rig.attemptNext(DOWN);
        pass(20);

        rig.advance(step);

        assertDeliveredAfter(40);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-PT1H", "P4D"})
    void aStepDuringAnAttemptUsesUpNoneOfTheRetryPeriod(Duration step) {
        rig.accept(message("m", "A"));

        rig.finish(rig.take(), copy -> {
            rig.advance(step);
            return DOWN;
        });

        assertDeliveredAfter(60);
    }

    @Test
    void aPauseThatBeganAfterAStepThatIsNotNoticedYetIsNotMovedAway() {
        rig.accept(message("m", "A"));
        rig.clock.advance(Duration.ofDays(4));
        rig.attemptNext(DOWN);
        rig.catchUp();

        assertDeliveredAfter(60);
    }

    @Test
    void afterAStepBackBetweenTwoStartsAPauseBeginsAnew() {
        rig.accept(message("m", "A"));
        rig.attemptNext(DOWN);
        rig.close();

        rig.advance(Duration.ofHours(-1));

        assertDeliveredAfter(60);
    }

    @Test
    void aDelayStillEndsAtItsTimeOfDay() {
        rig.accept(message("m", withTimes(copy("m", "A"), rig.clock.instant().plusSeconds(3630), null)));

        rig.advance(Duration.ofHours(1));

        assertDeliveredAfter(30);
    }
}
