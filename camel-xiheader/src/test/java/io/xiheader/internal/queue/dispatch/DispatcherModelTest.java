// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.dispatch;

import static io.xiheader.internal.queue.Messages.copy;
import static io.xiheader.internal.queue.Messages.label;
import static io.xiheader.internal.queue.Messages.message;
import static io.xiheader.internal.queue.Messages.withConcurrency;
import static io.xiheader.internal.queue.Messages.withId;
import static io.xiheader.internal.queue.Messages.withTimes;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.Shares;
import io.xiheader.internal.queue.StoredCopy;
import io.xiheader.internal.queue.engine.Rig;
import io.xiheader.internal.queue.engine.TestStore;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.queue.Copy;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.Status;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Plays random histories against the engine on a fake clock, and holds each step against a plain list of messages. */
class DispatcherModelTest {
    private static final int WORKERS = 4;
    private static final long RETRY_FOR = 6000;
    private static final Map<String, Integer> CONCURRENCY = Map.of("A", 1, "B", 2, "C", WORKERS);

    private final List<Item> items = new ArrayList<>();
    private final Map<Item, ClaimedCopy> running = new LinkedHashMap<>();
    private final Map<Priority, Integer> passedOver = new EnumMap<>(Priority.class);
    private final Set<String> paused = new HashSet<>();
    private Random random;
    private Rig rig;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void orderInheritanceSharesAndRetriesHoldThroughRandomHistories(long seed, @TempDir Path folder) {
        random = new Random(seed);
        try (Rig opened = new Rig(TestStore.sqlite(folder))) {
            rig = opened;
            rig.workers = WORKERS;
            CONCURRENCY.forEach((receiver, concurrency) -> rig.settings.put(
                    receiver,
                    withConcurrency(ReceiverSettings.DEFAULT, concurrency)
                            .withRetries(Duration.ofMillis(RETRY_FOR), Duration.ofSeconds(1), Duration.ofSeconds(2))));
            for (int step = 0; step < 1200; step++) {
                act(step / 200 % 2 == 0);
            }
            rig.clock.advance(Duration.ofSeconds(1)); // now the store shows all that is under way
            catchUp();
            assertThat(rig.operator().list(MessageFilter.ALL, items.size()).stream()
                            .collect(Collectors.toMap(MessageSummary::number, MessageSummary::status)))
                    .isEqualTo(items.stream().collect(Collectors.toMap(item -> item.number, this::status)));
            assertThat(rig.operator().statistics().figures().stream()
                            .mapToLong(figures -> figures.depth() + figures.failed())
                            .sum())
                    .isEqualTo(items.stream().filter(Item::isOpen).count());
        }
    }

    @ParameterizedTest
    @CsvSource({"75,20,5", "1,1,1", "2,3,5"})
    void underBacklogEveryHundredDeliveriesFollowTheShares(int high, int normal, int low, @TempDir Path folder) {
        try (Rig backlog = new Rig(TestStore.sqlite(folder))) {
            backlog.shares = new Shares(high, normal, low);
            Copy[] copies = IntStream.range(0, 900)
                    .mapToObj(
                            i -> copy("m", "R" + i % 4, CopyRow.PRIORITIES.get(i % 3), i % 10 == 0 ? "Q" + i % 3 : ""))
                    .toArray(Copy[]::new);
            backlog.accept(message("m", copies));

            for (int hundred = 0; hundred < 3; hundred++) {
                List<Priority> order = Stream.generate(() -> backlog.attemptNext(DeliveryResult.DELIVERED)
                                .copy()
                                .priority())
                        .limit(100)
                        .toList();
                for (Priority priority : Priority.values()) {
                    double share = 100.0 * backlog.shares.of(priority) / (high + normal + low);
                    assertThat((double) Collections.frequency(order, priority)).isBetween(share - 1, share + 1);
                }
            }
        }
    }

    private void act(boolean flood) {
        int dice = random.nextInt(100);
        if (dice < (flood ? 40 : 10)) {
            accept();
        } else if (dice < (flood ? 65 : 50)) {
            take();
        } else if (dice < 88) {
            finish();
        } else if (dice < 93) {
            rig.advance(Duration.ofMillis(500L * (1 + random.nextInt(4))));
        } else if (dice < 99) {
            operate();
        } else {
            rig.close(); // what was under way is forgotten, as in a crash
            running.clear();
            passedOver.clear();
        }
        catchUp();
    }

    private void catchUp() {
        rig.catchUp();
        for (Item item : items) {
            if (item.isOpen() && !running.containsKey(item) && (item.cancelled || item.expires <= now())) {
                item.end = item.cancelled ? Status.CANCELLED : Status.EXPIRED;
            }
        }
    }

    private void accept() {
        Item item = new Item();
        item.label = "m" + items.size();
        item.receiver = pick(List.of("A", "B", "C"));
        item.priority = pick(CopyRow.PRIORITIES);
        item.queueId = pick(List.of("", "", "P", "Q"));
        item.due = random.nextInt(10) == 0 ? now() + 2000 : 0;
        item.expires = random.nextInt(10) == 0 ? now() + 5000 : Long.MAX_VALUE;
        rig.accept(message(
                item.label,
                withTimes(
                        copy(item.label, item.receiver, item.priority, item.queueId),
                        Instant.ofEpochMilli(item.due),
                        Instant.ofEpochMilli(item.expires))));
        item.number = rig.find(item.label).number();
        items.add(item);
    }

    private void take() {
        if (running.size() == WORKERS) {
            return;
        }
        List<Item> mayGo = items.stream().filter(this::mayGo).toList();
        ClaimedCopy claim = rig.take();
        if (claim == null) {
            assertThat(mayGo).as("no worker idles while a message may go").isEmpty();
            return;
        }
        Item taken = items.stream()
                .filter(item -> item.number == claim.row.number())
                .findAny()
                .orElseThrow();
        Priority rank = rank(taken);
        assertThat(taken)
                .as("of its priority, the oldest message for the least busy receiver")
                .isSameAs(mayGo.stream()
                        .filter(item -> rank(item) == rank)
                        .min(Comparator.comparingLong((Item item) -> busy(item.receiver))
                                .thenComparingLong(item -> item.number))
                        .orElseThrow());
        for (Priority other : Priority.values()) {
            boolean waits = other != rank && mayGo.stream().anyMatch(item -> rank(item) == other);
            passedOver.put(other, waits ? passedOver.getOrDefault(other, 0) + 1 : 0);
            assertThat(passedOver.get(other))
                    .as(other + " never starves")
                    .isLessThanOrEqualTo(other == Priority.HIGH ? 5 : 38);
        }
        running.put(taken, claim);
    }

    private void finish() {
        if (running.isEmpty()) {
            return;
        }
        Item item = pick(List.copyOf(running.keySet()));
        ClaimedCopy claim = running.remove(item);
        int dice = random.nextInt(20);
        DeliveryResult outcome = dice < 13
                ? DeliveryResult.DELIVERED
                : dice < 19
                        ? DeliveryResult.of(DeliveryResult.Kind.RETRY, "busy")
                        : DeliveryResult.of(DeliveryResult.Kind.PERMANENT, "rejected");
        StoredCopy given = rig.finish(claim, copy -> outcome);
        if (item.expires <= now()) {
            assertThat(given).as("an expired message is not handed over").isNull();
            return;
        }
        item.attempts++;
        assertThat(given.attempt()).isEqualTo(item.attempts);
        assertThat(label(given)).isEqualTo(item.label);
        if (outcome.kind() == DeliveryResult.Kind.DELIVERED) {
            item.end = Status.DELIVERED;
        } else if (outcome.kind() == DeliveryResult.Kind.PERMANENT || item.spent == RETRY_FOR) {
            item.end = Status.FAILED;
        } else {
            long pause = Math.min(item.spent == 0 ? 1000 : 2000, RETRY_FOR - item.spent);
            item.spent += pause;
            item.due = now() + pause;
        }
    }

    private void operate() {
        int dice = random.nextInt(6);
        List<Item> undelivered = items.stream()
                .filter(item -> (item.isOpen() || item.end == Status.EXPIRED) && !item.cancelled)
                .toList();
        List<Item> ended = undelivered.stream().filter(item -> item.end != null).toList();
        if (dice == 0 && paused.add("B")) {
            rig.operator().pause("B", "ann");
        } else if (dice <= 1 && paused.remove("B")) {
            rig.operator().resume("B", "ann");
        } else if (dice == 2 && !undelivered.isEmpty()) {
            Item item = pick(undelivered);
            assertThat(rig.operator().cancel(withId(item.label), "ann")).isOne();
            item.cancelled = true;
            item.end = item.end == Status.EXPIRED ? Status.CANCELLED : item.end;
        } else if (!ended.isEmpty()) {
            Item item = pick(ended);
            assertThat(rig.operator().restart(withId(item.label), "ann")).isOne();
            if (item.end == Status.EXPIRED) {
                // It queues behind its sequence's present head.
                sequence(item).stream().filter(this::isHead).findAny().ifPresent(head -> head.keepsLead = true);
                item.keepsLead = false;
                item.expires = Long.MAX_VALUE;
            }
            item.end = null;
            item.due = 0;
            item.spent = 0;
        }
    }

    private boolean mayGo(Item item) {
        return item.end == null
                && !running.containsKey(item)
                && item.due <= now()
                && !paused.contains(item.receiver)
                && busy(item.receiver) < CONCURRENCY.get(item.receiver)
                && isHead(item);
    }

    private boolean isHead(Item item) {
        List<Item> sequence = sequence(item);
        return item
                == sequence.stream()
                        .filter(member -> member.keepsLead)
                        .findAny()
                        .orElse(sequence.get(0));
    }

    private Priority rank(Item item) {
        return sequence(item).stream()
                .map(member -> member.priority)
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    private List<Item> sequence(Item item) {
        return item.queueId.isEmpty()
                ? List.of(item)
                : items.stream()
                        .filter(other -> other.isOpen()
                                && other.receiver.equals(item.receiver)
                                && other.queueId.equals(item.queueId))
                        .toList();
    }

    private Status status(Item item) {
        if (running.containsKey(item)) {
            return Status.DELIVERING;
        }
        if (item.isOpen() && item.cancelled) {
            return Status.CANCELLED;
        }
        if (item.end != null) {
            return item.end;
        }
        if (!isHead(item)) {
            return Status.HELD;
        }
        return item.attempts > 0 ? Status.RETRYING : item.due > now() ? Status.DELAYED : Status.WAITING;
    }

    private long busy(String receiver) {
        return running.keySet().stream()
                .filter(item -> item.receiver.equals(receiver))
                .count();
    }

    private long now() {
        return rig.clock.millis();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static final class Item {
        String label;
        long number;
        String receiver;
        Priority priority;
        String queueId;
        long due;
        long expires;
        int attempts;
        long spent;
        boolean cancelled;
        boolean keepsLead;
        Status end;

        boolean isOpen() {
            return end == null || end == Status.FAILED;
        }

        @Override
        public String toString() {
            return label + " " + priority + " for " + receiver + " " + queueId;
        }
    }
}
