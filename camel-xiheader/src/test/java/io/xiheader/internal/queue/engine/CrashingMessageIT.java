// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

import static io.xiheader.internal.queue.Messages.QUEUE;
import static io.xiheader.internal.queue.Messages.label;
import static io.xiheader.internal.queue.Messages.message;
import static io.xiheader.internal.queue.Messages.withId;
import static io.xiheader.internal.queue.engine.Rig.soon;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.Shares;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One message ends a real process whenever it is attempted, while its neighbours' calls are under way. */
class CrashingMessageIT {
    private static final int CRASHED = 9;
    private static final int NEIGHBOURS = 3;

    @ParameterizedTest(name = "on PostgreSQL: {0}")
    @ValueSource(booleans = {false, true})
    void itIsKeptAsFailedAndItsNeighboursAreDelivered(boolean shared, @TempDir Path folder) throws IOException {
        TestStore store = shared ? TestStore.postgres() : TestStore.sqlite(folder.resolve("data"));
        try (Rig rig = new Rig(store)) {
            rig.accept(message("culprit", "A"));
            for (int i = 0; i < NEIGHBOURS; i++) {
                rig.accept(message("neighbour " + i, "B" + i));
            }
        }

        int crashes = 0;
        while (crashes < 10 && run(folder, store) == CRASHED) {
            crashes++;
        }

        assertThat(crashes).isEqualTo(5);
        try (Rig rig = new Rig(store)) {
            assertThat(rig.operator().list(MessageFilter.ALL, NEIGHBOURS))
                    .allMatch(neighbour -> neighbour.status() == Status.DELIVERED && neighbour.attempts() == 1);
            assertThat(rig.find("culprit").status()).isEqualTo(Status.FAILED);
            assertThat(rig.find("culprit").error()).contains("ended abruptly");

            rig.operator().restart(withId("culprit"), "ann");
            assertThat(rig.drain()).containsExactly("culprit");
        }
    }

    private static int run(Path folder, TestStore store) throws IOException {
        return ChildJvm.start(folder, CrashingMessageIT.class, store.location())
                .onExit()
                .join()
                .exitValue();
    }

    /** Delivers until nothing waits. A neighbour's call lasts longer than the culprit takes to end the process. */
    public static void main(String[] arguments) {
        Semaphore neighbours = new Semaphore(0);
        try (QueueEngine engine = new TestStore(arguments[0]).start(new EngineOptions().lease(Duration.ofSeconds(2)))) {
            engine.consume(QUEUE, 8, Shares.DEFAULT, copy -> {
                if (label(copy).equals("culprit")) {
                    neighbours.tryAcquire(NEIGHBOURS, 300, TimeUnit.MILLISECONDS);
                    Runtime.getRuntime().halt(CRASHED);
                }
                neighbours.release();
                Thread.sleep(600);
                return DeliveryResult.DELIVERED;
            });
            soon().until(() -> engine.operator().statistics().figures().stream().allMatch(lane -> lane.depth() == 0));
        }
    }
}
