// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

import static org.awaitility.Awaitility.await;

import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.Messages;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.Shares;
import io.xiheader.internal.queue.StoredCopy;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.TestClock;
import io.xiheader.internal.queue.dispatch.AttemptRunner;
import io.xiheader.internal.queue.dispatch.ClaimedCopy;
import io.xiheader.internal.queue.dispatch.Dispatcher;
import io.xiheader.internal.queue.dispatch.Scheduler;
import io.xiheader.internal.queue.store.WritePath;
import io.xiheader.internal.queue.store.admin.SearchIndex;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.queue.MessageDetails;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.QueueEvent;
import io.xiheader.queue.QueueOperator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.awaitility.core.ConditionFactory;

/** A real engine on a real store, without threads: the test is the workers, and moves the clock. */
public final class Rig implements AutoCloseable {
    public static final Duration PATIENCE = Duration.ofSeconds(30);

    public final TestClock clock = new TestClock();
    public final Map<String, ReceiverSettings> settings = new HashMap<>();
    public final List<QueueEvent> events = new ArrayList<>();
    public final EngineOptions options = new EngineOptions()
            .clock(clock)
            .lease(Duration.ofHours(1))
            .listener(events::add)
            .receivers(name -> settings.getOrDefault(name, ReceiverSettings.DEFAULT));

    public int workers = 4;
    public Shares shares = Shares.DEFAULT;

    private final Function<EngineOptions, QueueEngine> opener;
    private QueueEngine engine;
    private Scheduler scheduler;

    public Rig(TestStore store) {
        this(store::open);
    }

    public Rig(Function<EngineOptions, QueueEngine> opener) {
        this.opener = opener;
    }

    /** Opens the engine when it is first needed, so that a test can set options before. */
    public QueueEngine engine() {
        if (engine == null) {
            engine = opener.apply(options);
            scheduler = dispatcher().register(Messages.QUEUE, workers, shares);
            writes().reload();
            writes().flush();
        }
        return engine;
    }

    public static ConditionFactory soon() {
        return await().pollInterval(Duration.ofMillis(10)).atMost(PATIENCE);
    }

    public Database database() {
        return engine().parts().database();
    }

    public WritePath writes() {
        return engine().parts().writes();
    }

    public Dispatcher dispatcher() {
        return engine().parts().dispatcher();
    }

    public AttemptRunner attempts() {
        return engine().parts().attempts();
    }

    public SearchIndex searchIndex() {
        return engine().parts().index();
    }

    public boolean poll() {
        return engine().parts().poller().step();
    }

    public boolean keepHouse() {
        return engine().parts().housekeeping().step();
    }

    public QueueOperator operator() {
        return engine().operator();
    }

    public Acceptance accept(Submission submission) {
        return engine().accept(submission);
    }

    public void advance(Duration time) {
        clock.advance(time);
        catchUp();
    }

    /** Does all that the engine's threads would do by now. */
    public void catchUp() {

        boolean more = true;
        while (more) {
            more = poll() || keepHouse();
        }
        engine().tick();
        engine().recordDeliveries();
        writes().flush();
    }

    public void index() {
        searchIndex().extend();
    }

    /** Takes the next copy as a worker would; null if none may go. */
    public ClaimedCopy take() {
        writes().flush();
        return dispatcher().poll(scheduler);
    }

    /** Ends an attempt, and returns what the handler was given; null if it was not called. */
    public StoredCopy finish(ClaimedCopy claim, Function<StoredCopy, DeliveryResult> handler) {
        AtomicReference<StoredCopy> given = new AtomicReference<>();
        attempts().deliver(claim, copy -> {
            given.set(copy);
            return handler.apply(copy);
        });
        writes().flush();
        return given.get();
    }

    public StoredCopy attemptNext(DeliveryResult outcome) {
        return finish(Objects.requireNonNull(take(), "no copy may go"), copy -> outcome);
    }

    /** Attempts one copy after another until none may go, and returns their labels. */
    public List<String> drain(Function<StoredCopy, DeliveryResult> handler) {
        List<String> labels = new ArrayList<>();
        for (ClaimedCopy claim = take(); claim != null; claim = take()) {
            StoredCopy copy = finish(claim, handler);
            if (copy != null) {
                labels.add(Messages.label(copy));
            }
        }
        return labels;
    }

    public List<String> drain() {
        return drain(copy -> DeliveryResult.DELIVERED);
    }

    public MessageSummary find(String label) {
        return operator().list(Messages.withId(label), 1).get(0);
    }

    public MessageDetails show(String label) {
        return operator().show(find(label).number()).orElseThrow();
    }

    public long rows(String table) {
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
