// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.support;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class PeriodicTest {
    @Test
    void goesOnAfterAnErrorAndAnException() {
        AtomicInteger runs = new AtomicInteger();
        ScheduledExecutorService executor = Executors.newSingleThreadScheduledExecutor();
        try {
            Periodic.schedule(executor, "Counting", Duration.ofMillis(1), () -> {
                switch (runs.incrementAndGet()) {
                    case 1 -> throw new OutOfMemoryError("for the test");
                    case 2 -> throw new IllegalStateException("for the test");
                    default -> {}
                }
            });

            await().until(() -> runs.get() > 3);
        } finally {
            executor.shutdownNow();
        }
    }
}
