// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import static io.xiheader.internal.queue.Messages.QUEUE;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.Shares;
import io.xiheader.internal.queue.TestClock;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.internal.queue.store.LaneKey;
import io.xiheader.internal.queue.store.StoreTransaction;
import io.xiheader.internal.queue.store.Transition;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** A dispatcher for 16 workers, without a store: the test commits, and is the workers. */
abstract class DispatcherTestSupport {
    static final DeliveryResult DOWN = DeliveryResult.of(DeliveryResult.Kind.RECEIVER_DOWN, "connection refused");

    final TestClock clock = new TestClock();
    ReceiverSettings settings = ReceiverSettings.DEFAULT;
    boolean hasLease = true;
    int commitsWanted;
    private long lastNumber;
    final Dispatcher dispatcher = new Dispatcher(false, clock, name -> settings, () -> hasLease, () -> commitsWanted++);
    final Scheduler scheduler = register(QUEUE);

    Scheduler register(String queue) {
        Scheduler registered = dispatcher.register(queue, 16, Shares.DEFAULT);
        dispatcher.reset(Set.of(), false);
        return registered;
    }

    CopyRow row(String receiver, Priority priority, CopyState state) {
        return row(receiver, priority, state, 0);
    }

    CopyRow row(String receiver, Priority priority, CopyState state, long changed) {
        return new CopyRow(
                ++lastNumber,
                new LaneKey(QUEUE, receiver),
                "",
                priority,
                priority,
                state,
                0,
                changed,
                0,
                0,
                0,
                0,
                0,
                0);
    }

    void offer(int count, String receiver, Priority priority) {
        commit(
                List.of(),
                Stream.generate(() -> row(receiver, priority, CopyState.READY))
                        .limit(count)
                        .toArray(CopyRow[]::new));
    }

    void commit(List<Transition> transitions, CopyRow... ready) {
        StoreTransaction tx = new StoreTransaction(null, clock.millis());
        tx.ready().addAll(List.of(ready));
        dispatcher.committed(transitions, List.of(), tx);
    }

    List<ClaimedCopy> takeAll() {
        return Stream.generate(() -> dispatcher.poll(scheduler))
                .takeWhile(Objects::nonNull)
                .toList();
    }

    void finish(ClaimedCopy claim, DeliveryResult outcome) {
        dispatcher.finish(claim, outcome);
        commit(List.of(Transition.giveBack(claim.row)));
    }

    List<Priority> deliver(int count) {
        List<Priority> order = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            ClaimedCopy claim = dispatcher.poll(scheduler);
            order.add(claim.row.priority());
            finish(claim, DeliveryResult.DELIVERED);
        }
        return order;
    }
}
