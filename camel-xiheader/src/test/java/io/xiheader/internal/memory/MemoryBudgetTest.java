// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.xiheader.internal.memory.MemoryBudget.Reservation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class MemoryBudgetTest {
    private final MemoryBudget budget = new MemoryBudget(10_000, Duration.ofHours(1));

    @Test
    void onlyWhatIsUsedCanBeTooLarge() {
        try (Reservation memory = budget.reserve(1_000_000)) {
            memory.use(10_000);
            assertThatThrownBy(() -> memory.use(1))
                    .isInstanceOfSatisfying(
                            MemoryBudgetException.class,
                            e -> assertThat(e.isTooLarge()).isTrue())
                    .hasMessageContaining("-Xmx");
        }
    }

    @Test
    void aLargeOneWaitsForRoomAndASmallOneDoesNotWaitBehindIt() throws Exception {
        FutureTask<String> large;
        try (Reservation first = budget.reserve(10_000)) {
            first.use(1);
            large = waiting(() -> build(6_000, 6_000));
            assertThat(started(() -> build(50, 60)).get()).isEqualTo("built");
            assertThat(large).isNotDone();
        }
        assertThat(large.get()).isEqualTo("built");
    }

    @Test
    void ofTwoHoldersThatWaitForEachOtherTheYoungerGivesWay() throws Exception {
        try (Reservation older = budget.reserve(5_000)) {
            FutureTask<String> younger = waiting(() -> build(5_000, 8_000));
            older.use(8_000);
            assertThat(younger.get()).isEqualTo("busy");
        }
    }

    @Test
    void aThreadDoesNotWaitForItself() {
        try (Reservation outer = budget.reserve(6_000)) {
            outer.use(6_000);
            assertThat(build(9_000, 4_000)).isEqualTo("built");
            assertThat(build(9_000, 4_001)).isEqualTo("too large");
        }
    }

    @Test
    void aWaitEnds() {
        MemoryBudget impatient = new MemoryBudget(10_000, Duration.ofMillis(10));
        try (Reservation all = impatient.reserve(10_000)) {
            all.use(1);
            assertThatThrownBy(started(() -> impatient.reserve(500))::get).hasMessageContaining("try again later");
        }
    }

    @Test
    void manyThreadsNeitherOverdrawNorHang() throws Exception {
        AtomicLong inUse = new AtomicLong();
        AtomicLong most = new AtomicLong();
        List<FutureTask<Integer>> threads = new ArrayList<>();
        for (int seed = 0; seed < 8; seed++) {
            Random random = new Random(seed);
            threads.add(started(() -> {
                int built = 0;
                while (built < 200) {
                    try (Reservation memory = budget.reserve(random.nextInt(3_000))) {
                        long own = 0;
                        try {
                            for (int nodes = random.nextInt(90); nodes > 0; nodes--) {
                                memory.use(100);
                                own += 100;
                                most.accumulateAndGet(inUse.addAndGet(100), Math::max);
                            }
                            built++;
                        } finally {
                            inUse.addAndGet(-own);
                        }
                    } catch (MemoryBudgetException e) {
                        assertThat(e.isTooLarge()).isFalse();
                    }
                }
                return built;
            }));
        }
        for (FutureTask<Integer> thread : threads) {
            assertThat(thread.get()).isEqualTo(200);
        }
        assertThat(most.get()).isBetween(8_000L, 10_000L);
        assertThat(build(10_000, 10_000)).isEqualTo("built");
    }

    private String build(long estimate, long used) {
        try (Reservation memory = budget.reserve(estimate)) {
            memory.use(used);
            return "built";
        } catch (MemoryBudgetException e) {
            return e.isTooLarge() ? "too large" : "busy";
        }
    }

    private static <T> FutureTask<T> started(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        new Thread(task).start();
        return task;
    }

    private static <T> FutureTask<T> waiting(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task);
        thread.start();
        await().until(() -> thread.getState() == Thread.State.TIMED_WAITING);
        return task;
    }
}
