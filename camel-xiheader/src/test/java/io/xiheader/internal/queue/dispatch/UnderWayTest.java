// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.store.admin.Deliveries;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which of the recorded attempts a crash at this moment would be held against. */
class UnderWayTest extends DispatcherTestSupport {
    private ClaimedCopy recorded(String receiver) {
        offer(1, receiver, Priority.NORMAL);
        ClaimedCopy claim = dispatcher.poll(scheduler);
        claim.recordedAt = clock.millis();
        return claim;
    }

    private List<Integer> crashes() {
        return dispatcher.underWay(false, clock.millis()).stream()
                .map(Deliveries.Entry::crashes)
                .toList();
    }

    @Test
    void aCallThatHangsIsNotBlamedBesideAnother() {
        recorded("HANGING");
        clock.advance(Duration.ofSeconds(10));
        assertThat(crashes()).containsExactly(1);

        recorded("OTHER");

        assertThat(crashes()).containsExactly(0, 1);
    }

    @Test
    void neitherAnAttemptThatHasEndedNorOneThatWasNotRecordedIsBlamed() {
        ClaimedCopy ended = recorded("A");
        offer(1, "B", Priority.NORMAL);
        takeAll();
        clock.advance(Duration.ofSeconds(1));

        dispatcher.finish(ended, DeliveryResult.DELIVERED);

        assertThat(crashes()).containsExactly(0, 0);
    }
}
