// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import static io.xiheader.internal.queue.Messages.SENDER;
import static io.xiheader.internal.queue.Messages.copy;
import static io.xiheader.internal.queue.Messages.id;
import static io.xiheader.internal.queue.Messages.message;
import static io.xiheader.internal.queue.Messages.withTimes;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.content.Documents;
import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.engine.QueueEngine;
import io.xiheader.internal.queue.engine.Rig;
import io.xiheader.internal.queue.store.jdbc.WatchedDatabase;
import io.xiheader.queue.Copy;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.Status;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Counts the steps of SQLite's virtual machine, which a query that misses its index multiplies. */
class BacklogCostTest {
    @TempDir
    Path folder;

    @Test
    void noEverydayWorkGrowsWithTheBacklog() {
        Map<String, Long> small = costs(1);
        Map<String, Long> large = costs(8);

        assertThat(large)
                .allSatisfy(
                        (work, steps) -> assertThat(steps).as(work).isPositive().isLessThan(2 * small.get(work)));
    }

    private Map<String, Long> costs(int size) {
        WatchedDatabase database = new WatchedDatabase(folder.resolve("size" + size));
        Map<String, Long> costs = new LinkedHashMap<>();
        try (Rig rig = new Rig(options -> new QueueEngine(database, options))) {
            Instant later = rig.clock.instant().plusSeconds(1_000_000);
            Instant start = rig.clock.instant();
            XiHeader rare = XiHeader.builder()
                    .messageId(id("rare"))
                    .sender(Address.ofService("RARE"))
                    .senderInterface(new InterfaceName("Rare_Out", ""))
                    .conversationId("rare")
                    .build();
            rig.accept(new Submission(
                    "rare", SENDER, id("rare"), List.of(Copy.of(rare, "RARE", Priority.NORMAL)), Documents.NONE));
            rig.advance(Duration.ofHours(1));
            Copy[] copies = IntStream.range(0, 2048)
                    .mapToObj(i -> withTimes(
                            copy("backlog", "DEAD", CopyRow.PRIORITIES.get(i % 3), i % 4 == 0 ? "Q" : ""),
                            i % 4 == 1 ? later : null,
                            later))
                    .toArray(Copy[]::new);
            IntStream.range(0, size).forEach(i -> rig.accept(message("backlog" + i, copies)));
            rig.index();
            BiConsumer<String, Runnable> measure = (name, work) -> {
                database.steps.set(0);
                work.run();
                costs.put(name, database.steps.get());
            };

            measure.accept("housekeeping", rig::catchUp);
            measure.accept(
                    "probing", () -> rig.drain(copy -> DeliveryResult.of(DeliveryResult.Kind.RECEIVER_DOWN, "down")));
            measure.accept("joining a sequence", () -> rig.accept(message("urgent", "DEAD", Priority.HIGH, "Q")));
            measure.accept("delivering", () -> {
                rig.accept(message("m", "A"));
                assertThat(rig.drain()).containsExactly("m");
            });
            measure.accept("indexing", rig::index);
            Stream.of(
                            MessageFilter.builder().id(id("rare")),
                            MessageFilter.builder().queue("rare"),
                            MessageFilter.builder().sender("RARE"),
                            MessageFilter.builder().receiver("RARE"),
                            MessageFilter.builder().interfaceName("Rare_Out"),
                            MessageFilter.builder().conversation("rare"),
                            MessageFilter.builder().until(start.plusSeconds(60)),
                            MessageFilter.builder().from(later),
                            MessageFilter.builder().statuses(Status.FAILED))
                    .map(MessageFilter.Builder::build)
                    .forEach(filter -> measure.accept(
                            "finding " + filter, () -> rig.operator().list(filter, 10)));
            measure.accept("pausing", () -> rig.operator().pause("A", "ann"));
            rig.operator()
                    .cancel(MessageFilter.builder().statuses(Status.RETRYING).build(), "ann");
            rig.catchUp();
            measure.accept("statistics", () -> rig.operator().statistics());
        }
        return costs;
    }
}
