// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import static io.xiheader.header.Priority.HIGH;
import static io.xiheader.header.Priority.LOW;
import static io.xiheader.header.Priority.NORMAL;
import static io.xiheader.internal.queue.Messages.QUEUE;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.Shares;
import io.xiheader.internal.queue.store.Backlog;
import io.xiheader.internal.queue.store.CopyBytes;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.internal.queue.store.LaneKey;
import io.xiheader.internal.queue.store.PayloadRow;
import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PrefetchTest extends DispatcherTestSupport {
    @Test
    void aCopyThatIsLentAPriorityMovesUpAndGoesOnce() {
        offer(1, "A", NORMAL);
        CopyRow head = row("A", LOW, CopyState.READY);
        commit(List.of(), head);

        commit(List.of(), head.with(CopyState.READY, HIGH));

        assertThat(takeAll()).map(claim -> claim.row.number()).containsExactly(2L, 1L);
    }

    @Test
    void anOlderCopyJoinsALongBacklogAtItsPlaceAndANewOneWaitsInTheStore() {
        CopyRow older = row("", NORMAL, CopyState.READY);
        offer(300, "", NORMAL);
        deliver(2);

        commit(List.of(), older, row("", NORMAL, CopyState.READY));

        assertThat(takeAll().stream().map(claim -> claim.row.number()))
                .startsWith(1L, 4L)
                .endsWith(257L);
    }

    @Test
    void afterASuspensionNoNewCopyGoesBeforeTheBacklogIsKnownAgain() {
        offer(1, "A", NORMAL);
        dispatcher.suspend(scheduler, true);
        assertThat(takeAll()).isEmpty();
        dispatcher.reset(Set.of(), false);

        dispatcher.suspend(scheduler, false);
        offer(1, "A", NORMAL);
        assertThat(takeAll()).isEmpty();

        dispatcher.reset(Set.of(), false);
        dispatcher.suspend(scheduler, false);
        offer(1, "A", NORMAL);
        assertThat(takeAll()).hasSize(1);
    }

    @Test
    void theBacklogOfAPausedReceiverIsNeitherFetchedNorWaitedFor() {
        dispatcher.expect(List.of(new Backlog.Key(new LaneKey(QUEUE, "PAUSED"), CopyState.READY, HIGH)));

        dispatcher.reset(Set.of("PAUSED"), false);
        offer(1, "A", LOW);

        assertThat(dispatcher.requests()).isEmpty();
        assertThat(takeAll()).hasSize(1);
    }

    @Test
    void aSharedNodeClaimsAsManyCopiesAsItHasLatelyTaken() {
        Dispatcher node = new Dispatcher(true, clock, name -> settings, () -> true, () -> commitsWanted++);
        Scheduler queue = node.register(QUEUE, 16, Shares.DEFAULT);
        node.reset(Set.of(), false);
        Backlog.Key list = new Backlog.Key(new LaneKey(QUEUE, ""), CopyState.READY, NORMAL);
        node.expect(List.of(list));

        List<Integer> claims = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            int room = node.requests().get(0).room();
            claims.add(room);
            List<CopyRow> rows = Stream.generate(() -> row("", NORMAL, CopyState.READY))
                    .limit(room)
                    .toList();
            node.committed(List.of(), List.of(new Backlog.Fetched(list, rows, true)), new StoreTransaction(null, 0));
            rows.forEach(row -> node.poll(queue));
        }

        assertThat(claims).containsExactly(2, 2, 4, 8, 16, 32, 64, 64);
    }

    @Test
    void aReadyListIsRefilledOnceItIsHalfEmpty() {
        offer(300, "", NORMAL);
        deliver(127);
        assertThat(commitsWanted).isZero();

        ClaimedCopy claim = dispatcher.poll(scheduler);

        assertThat(commitsWanted).isOne();
        assertThat(dispatcher.requests()).containsExactly(new Backlog.Request(claim.list.key, 128, 129));
        assertThat(dispatcher.requests()).isEmpty();

        Backlog.Fetched tooLittle = new Backlog.Fetched(claim.list.key, List.of(), true);
        dispatcher.committed(List.of(), List.of(tooLittle), new StoreTransaction(null, 0));
        assertThat(commitsWanted).isEqualTo(2);
    }

    @Test
    void theDocumentsInMemoryAreLimitedAndTheirRoomIsUsedAgain() {
        CopyBytes mebibyte = new CopyBytes(new byte[1 << 19], new PayloadRow("", 0, new byte[1 << 19]));
        for (int round = 0; round < 2; round++) {
            StoreTransaction tx = new StoreTransaction(null, 0);
            Stream.generate(() -> row("", NORMAL, CopyState.READY)).limit(20).forEach(tx.ready()::add);
            tx.ready().forEach(row -> tx.bodies().put(row.number(), mebibyte));
            dispatcher.committed(List.of(), List.of(), tx);

            List<ClaimedCopy> claims = takeAll();

            assertThat(claims)
                    .hasSize(20)
                    .filteredOn(claim -> claim.body != null)
                    .hasSize(16);
            claims.forEach(claim -> finish(claim, DeliveryResult.DELIVERED));
        }
    }

    @Test
    void onlyACopyThatNoWorkerHasCanBeWithdrawn() {
        offer(3, "A", NORMAL);
        dispatcher.poll(scheduler);

        assertThat(Stream.of(1L, 2L, 9L).map(dispatcher::isTaken)).containsExactly(true, false, false);
        assertThat(Stream.of(1L, 2L, 9L).map(dispatcher::withdraw)).containsExactly(false, true, true);
        assertThat(dispatcher.notHeld(List.of(1L, 2L, 3L))).containsExactly(2L);
        assertThat(dispatcher.reset(Set.of(), false)).containsExactly(1L);
    }
}
