// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import static io.xiheader.header.Priority.HIGH;
import static io.xiheader.header.Priority.LOW;
import static io.xiheader.header.Priority.NORMAL;
import static io.xiheader.internal.queue.Messages.QUEUE;
import static io.xiheader.internal.queue.Messages.withConcurrency;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.Shares;
import io.xiheader.internal.queue.store.Backlog;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.internal.queue.store.LaneKey;
import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SchedulerTest extends DispatcherTestSupport {
    @Test
    void fiveReceiversThatHangOneAfterAnotherLeaveWorkersForAHealthyOne() {
        List<Integer> held = new ArrayList<>();
        for (String receiver : List.of("A", "B", "C", "D", "E")) {
            offer(20, receiver, NORMAL);
            held.add(takeAll().size());
        }
        offer(1, "HEALTHY", LOW);

        assertThat(held).containsExactly(8, 1, 1, 1, 1);
        assertThat(takeAll()).map(claim -> claim.row.lane().receiver()).containsExactly("HEALTHY");
    }

    @Test
    void besideOneThatHangsAReceiverEarnsHalfOfTheRestByDelivering() {
        offer(20, "HANGS", NORMAL);
        takeAll();
        offer(20, "HEALTHY", NORMAL);
        List<ClaimedCopy> underWay = new ArrayList<>(takeAll());
        finish(underWay.remove(0), DeliveryResult.of(DeliveryResult.Kind.PERMANENT, "rejected"));

        List<Integer> counts = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            underWay.addAll(takeAll());
            counts.add(underWay.size());
            finish(underWay.remove(0), DeliveryResult.DELIVERED);
        }

        assertThat(counts).containsExactly(1, 2, 3, 4, 4);
    }

    @Test
    void aReceiverAloneGetsHalfOfTheWorkersOrItsOwnNumber() {
        offer(30, "A", NORMAL);
        finish(takeAll().get(0), DeliveryResult.DELIVERED);
        assertThat(takeAll()).hasSize(1);

        settings = withConcurrency(settings, 11);

        assertThat(takeAll()).hasSize(3);
    }

    @Test
    void roundFollowsRound() {
        offer(20, "A", NORMAL);
        offer(20, "A", LOW);

        assertThat(deliver(10))
                .containsExactly(NORMAL, NORMAL, NORMAL, NORMAL, LOW, NORMAL, NORMAL, NORMAL, NORMAL, LOW);
    }

    @Test
    void theLeastBusyReceiverGoesFirstAndThenTheOldestCopy() {
        offer(2, "A", NORMAL);
        offer(2, "B", NORMAL);
        offer(1, "C", NORMAL);

        assertThat(takeAll()).map(claim -> claim.row.number()).containsExactly(1L, 3L, 5L, 2L, 4L);
    }

    @Test
    void aRetriedCopyKeepsItsPlaceAmongNewOnes() {
        commit(
                List.of(),
                row("A", NORMAL, CopyState.READY),
                row("A", NORMAL, CopyState.AGAIN),
                row("A", NORMAL, CopyState.READY));

        assertThat(takeAll()).map(claim -> claim.row.number()).containsExactly(1L, 2L, 3L);
    }

    @Test
    void whatGoesWithoutARivalUsesUpNoShare() {
        offer(40, "A", HIGH);
        deliver(10);
        offer(1, "A", LOW);

        assertThat(deliver(20).indexOf(LOW)).isEqualTo(15);
    }

    @Test
    void aQueueThatRanEmptyBeginsANewRound() {
        offer(15, "A", HIGH);
        offer(1, "A", LOW);
        deliver(16);
        assertThat(dispatcher.poll(scheduler)).isNull();

        offer(1, "A", LOW);
        offer(1, "A", HIGH);

        assertThat(deliver(2)).containsExactly(HIGH, LOW);
    }

    @Test
    void retriedCopiesTakeTurnsAsProbes() {
        offer(1, "A", NORMAL);
        finish(dispatcher.poll(scheduler), DOWN);
        CopyRow triedLately = row("A", NORMAL, CopyState.AGAIN, clock.millis());
        CopyRow triedLongAgo = row("A", NORMAL, CopyState.AGAIN, clock.millis() - 1);

        commit(List.of(), triedLately, triedLongAgo);

        assertThat(takeAll()).map(claim -> claim.row).containsExactly(triedLongAgo);
    }

    @Test
    void nothingOvertakesAnUrgentCopyThatIsStillInTheStore() {
        offer(1, "A", LOW);
        Backlog.Key urgent = new Backlog.Key(new LaneKey(QUEUE, "B"), CopyState.READY, HIGH);

        assertThat(dispatcher.expect(List.of())).isFalse();
        assertThat(dispatcher.expect(List.of(urgent))).isTrue();
        assertThat(takeAll()).isEmpty();
        dispatcher.tick();
        assertThat(commitsWanted).isOne();
        assertThat(dispatcher.requests()).containsExactly(new Backlog.Request(urgent, 256, 0));

        Backlog.Fetched fetched = new Backlog.Fetched(urgent, List.of(row("B", HIGH, CopyState.READY)), false);
        dispatcher.committed(List.of(), List.of(fetched), new StoreTransaction(null, 0));
        assertThat(deliver(2)).containsExactly(HIGH, LOW);
    }

    @Test
    void aShareBelowOneIsRefused() {
        assertThat(new Shares(1, 1, 1).of(LOW)).isOne();
        for (int[] shares : new int[][] {{0, 1, 1}, {1, 0, 1}, {1, 1, 0}}) {
            assertThatThrownBy(() -> new Shares(shares[0], shares[1], shares[2]))
                    .hasMessageEndingWith("but each must be at least 1");
        }
    }
}
