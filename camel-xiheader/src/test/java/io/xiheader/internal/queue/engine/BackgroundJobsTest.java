// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

import static io.xiheader.internal.queue.Messages.QUEUE;
import static io.xiheader.internal.queue.Messages.label;
import static io.xiheader.internal.queue.Messages.message;
import static io.xiheader.internal.queue.engine.Rig.soon;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.Shares;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No thread of an engine ends or stops working unnoticed. */
class BackgroundJobsTest {
    private final List<String> delivered = new CopyOnWriteArrayList<>();
    private final AtomicBoolean broken = new AtomicBoolean();

    @TempDir
    Path folder;

    private void deliverOne(QueueEngine engine) {
        engine.consume(QUEUE, 1, Shares.DEFAULT, copy -> {
            delivered.add(label(copy));
            return DeliveryResult.DELIVERED;
        });
        engine.accept(message("m", "A"));
        soon().dontCatchUncaughtExceptions().until(() -> delivered.equals(List.of("m")));
    }

    @Test
    void aJobThatKeepsFailingIsAProblemUntilItWorksAgain() {
        EngineOptions options = new EngineOptions().clocks(Clock.systemUTC(), () -> {
            if (broken.get() && Thread.currentThread().getName().endsWith("timer")) {
                throw new OutOfMemoryError("Java heap space");
            }
            return Instant.now();
        });
        try (QueueEngine engine = QueueEngine.start(folder, options)) {
            broken.set(true);
            soon().untilAsserted(() -> assertThat(engine.operator().problem())
                    .contains("The queue's job 'timer' keeps failing: java.lang.OutOfMemoryError: Java heap space"));

            broken.set(false);
            soon().until(() -> engine.operator().problem().isEmpty());
            deliverOne(engine);
        }
    }

    @Test
    void aWorkerThatAnErrorEndsIsReplaced() {
        EngineOptions options = new EngineOptions().receivers(name -> {
            if (Thread.currentThread().getName().endsWith(" " + QUEUE) && !broken.getAndSet(true)) {
                throw new OutOfMemoryError("Java heap space");
            }
            return ReceiverSettings.DEFAULT;
        });
        try (QueueEngine engine = QueueEngine.start(folder, options)) {
            deliverOne(engine);
            assertThat(broken).isTrue();
        }
    }

    @Test
    void aThreadThatHasEndedIsAProblem() {
        BackgroundJobs jobs = new BackgroundJobs(work -> new Thread(() -> {}));

        jobs.repeat("index", 1, () -> false);

        soon().until(() -> jobs.problem().orElse("").contains("'index' has ended"));
    }
}
