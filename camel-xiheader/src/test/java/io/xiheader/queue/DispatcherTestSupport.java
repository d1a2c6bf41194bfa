// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import static io.xiheader.queue.Messages.QUEUE;

import io.xiheader.header.Priority;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** A dispatcher for 16 workers, without a store: the test commits, and is the workers. */
abstract class DispatcherTestSupport {
    static final Outcome DOWN = Outcome.retry(Outcome.Cause.RECEIVER, "connection refused");

    final TestClock clock = new TestClock();
    ReceiverSettings settings = ReceiverSettings.DEFAULT;
    boolean hasLease = true;
    int commitsWanted;
    private long lastNumber;
    final Dispatcher dispatcher = new Dispatcher(false, clock, name -> settings, () -> hasLease, () -> commitsWanted++);
    final Schedule schedule = register(QUEUE);

    Schedule register(String queue) {
        Schedule registered = dispatcher.register(queue, 16, Shares.DEFAULT);
        dispatcher.reset(Set.of(), false);
        return registered;
    }

    Row row(String receiver, Priority priority, State state) {
        return row(receiver, priority, state, 0);
    }

    Row row(String receiver, Priority priority, State state, long changed) {
        return new Row(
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
                Stream.generate(() -> row(receiver, priority, State.READY))
                        .limit(count)
                        .toArray(Row[]::new));
    }

    void commit(List<Verdict> verdicts, Row... ready) {
        Transaction tx = new Transaction(null, clock.millis());
        tx.ready().addAll(List.of(ready));
        dispatcher.committed(verdicts, List.of(), tx);
    }

    List<Ticket> takeAll() {
        return Stream.generate(() -> dispatcher.poll(schedule))
                .takeWhile(Objects::nonNull)
                .toList();
    }

    void finish(Ticket ticket, Outcome outcome) {
        dispatcher.finish(ticket, outcome);
        commit(List.of(Verdict.giveBack(ticket.row)));
    }

    List<Priority> deliver(int count) {
        List<Priority> order = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Ticket ticket = dispatcher.poll(schedule);
            order.add(ticket.row.priority());
            finish(ticket, Outcome.DELIVERED);
        }
        return order;
    }
}
