// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/** A real engine on a real store, without threads: the test is the workers, and moves the clock. */
final class Rig implements AutoCloseable {
    final TestClock clock = new TestClock();
    final Map<String, ReceiverSettings> settings = new HashMap<>();
    final List<QueueEvent> events = new ArrayList<>();
    final EngineOptions options = new EngineOptions()
            .clock(clock)
            .lease(Duration.ofHours(1))
            .listener(events::add)
            .receivers(name -> settings.getOrDefault(name, ReceiverSettings.DEFAULT));

    int workers = 4;
    Shares shares = Shares.DEFAULT;

    private final Function<EngineOptions, QueueEngine> opener;
    private QueueEngine engine;
    private Schedule schedule;

    Rig(Store store) {
        this(store::open);
    }

    Rig(Function<EngineOptions, QueueEngine> opener) {
        this.opener = opener;
    }

    /** Opens the engine when it is first needed, so that a test can set options before. */
    QueueEngine engine() {
        if (engine == null) {
            engine = opener.apply(options);
            schedule = dispatcher().register(Messages.QUEUE, workers, shares);
            writes().reload();
            writes().flush();
        }
        return engine;
    }

    Database database() {
        return engine().parts().database();
    }

    WritePath writes() {
        return engine().parts().writes();
    }

    Dispatcher dispatcher() {
        return engine().parts().dispatcher();
    }

    Courier courier() {
        return engine().parts().courier();
    }

    SearchIndex searchIndex() {
        return engine().parts().index();
    }

    boolean poll() {
        return engine().parts().watch().step();
    }

    boolean keepHouse() {
        return engine().parts().housekeeping().step();
    }

    QueueOperator operator() {
        return engine().operator();
    }

    Acceptance accept(Submission submission) {
        return engine().accept(submission);
    }

    void advance(Duration time) {
        clock.advance(time);
        catchUp();
    }

    /** Does all that the engine's threads would do by now. */
    void catchUp() {

        boolean more = true;
        while (more) {
            more = poll() || keepHouse();
        }
        engine().tick();
        writes().flush();
    }

    void index() {
        searchIndex().extend();
    }

    /** Takes the next copy as a worker would; null if none may go. */
    Ticket take() {
        writes().flush();
        return dispatcher().poll(schedule);
    }

    /** Ends an attempt, and returns what the handler was given; null if it was not called. */
    StoredCopy finish(Ticket ticket, Function<StoredCopy, Outcome> handler) {
        AtomicReference<StoredCopy> given = new AtomicReference<>();
        courier().deliver(ticket, copy -> {
            given.set(copy);
            return handler.apply(copy);
        });
        writes().flush();
        return given.get();
    }

    StoredCopy attemptNext(Outcome outcome) {
        return finish(Objects.requireNonNull(take(), "no copy may go"), copy -> outcome);
    }

    /** Attempts one copy after another until none may go, and returns their labels. */
    List<String> drain(Function<StoredCopy, Outcome> handler) {
        List<String> labels = new ArrayList<>();
        for (Ticket ticket = take(); ticket != null; ticket = take()) {
            StoredCopy copy = finish(ticket, handler);
            if (copy != null) {
                labels.add(Messages.label(copy));
            }
        }
        return labels;
    }

    List<String> drain() {
        return drain(copy -> Outcome.DELIVERED);
    }

    MessageSummary find(String label) {
        return operator().list(Messages.withId(label), 1).get(0);
    }

    MessageDetails show(String label) {
        return operator().show(find(label).number()).orElseThrow();
    }

    long rows(String table) {
        return database().read(session -> session.number("SELECT count(*) FROM " + table));
    }

    /** Stops the engine. The next use starts another. */
    @Override
    public void close() {
        if (engine != null) {
            engine.close();
            engine = null;
        }
    }
}
