// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import static io.xiheader.internal.queue.Messages.QUEUE;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.Shares;
import io.xiheader.internal.queue.Workers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Sixteen elastic workers, in rounds at whose end every call under way has stalled. */
class StalledCallsTest extends DispatcherTestSupport {
    private Scheduler elastic;

    @BeforeEach
    void registerElasticWorkers() {
        dispatcher.unregister(scheduler);
        elastic = dispatcher.register(QUEUE, Workers.elastic(16), Shares.DEFAULT);
        dispatcher.reset(Set.of(), false);
    }

    private List<ClaimedCopy> rounds(int count) {
        List<ClaimedCopy> taken = new ArrayList<>();
        for (int round = 0; round < count; round++) {
            for (ClaimedCopy claim;
                    elastic.running < elastic.threadsWanted() && (claim = dispatcher.poll(elastic)) != null; ) {
                taken.add(claim);
            }
            clock.advance(Duration.ofMillis(UnderWay.STALLED_MILLIS));
            dispatcher.tick();
        }
        return taken;
    }

    private void hang(int receivers) {
        IntStream.range(0, receivers).forEach(i -> offer(10, "H" + i, Priority.HIGH));
    }

    @Test
    void aLowMessageGoesInTheThirdRoundBehindFortyUrgentReceiversThatHang() {
        hang(40);
        offer(1, "HEALTHY", Priority.LOW);

        assertThat(rounds(3)).hasSize(41).anyMatch(claim -> claim.row.priority() == Priority.LOW);
        assertThat(rounds(10)).isEmpty();
    }

    @Test
    void threadsAreBounded() {
        hang(300);

        assertThat(rounds(30)).hasSize(256);
    }

    @Test
    void aReceiverOrARouteThatIsSlowGetsNoMoreCallsThanAQuickOne() {
        offer(100, "SLOW", Priority.NORMAL);
        assertThat(rounds(10)).hasSize(8);

        offer(100, "", Priority.NORMAL);
        assertThat(rounds(10)).hasSize(16);
    }

    @Test
    void aSlowReceiverBesideHangingOnesEarnsItsWorkersByDelivering() {
        hang(40);
        rounds(3);
        offer(200, "SLOW", Priority.NORMAL);

        List<Integer> atOnce = new ArrayList<>();
        List<ClaimedCopy> running = new ArrayList<>();
        for (int i = 0; i < 10; i++) {
            running.addAll(rounds(1));
            atOnce.add(running.size());
            finish(running.remove(0), DeliveryResult.DELIVERED);
        }

        assertThat(atOnce).containsExactly(1, 2, 3, 4, 5, 6, 7, 8, 8, 8);
    }
}
