// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.ids;

import static io.xiheader.internal.queue.Messages.message;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.engine.Rig;
import io.xiheader.internal.queue.engine.TestStore;
import io.xiheader.internal.queue.store.KnownIds;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdFilterTest {
    @TempDir
    Path folder;

    @Test
    void deniesNoStoredIdAndMostOthersWhileItGrows() {
        Random random = new Random(1);
        // Half are random, and half count up as SAP's do.
        List<UUID> ids = LongStream.range(0, 160_000)
                .mapToObj(n -> n % 4 < 2
                        ? new UUID(random.nextLong(), random.nextLong())
                        : new UUID(0x5056A0_1EEF_0000L, n << 48))
                .distinct()
                .toList();
        int stored = ids.size() - 10_000;
        try (Rig rig = new Rig(TestStore.sqlite(folder))) {
            IdFilter filter = new IdFilter(rig.database());
            for (int from = 0; from < stored; from += 1000) {
                List<UUID> slice = ids.subList(from, Math.min(from + 1000, stored));
                filter.adding(slice, () -> insert(rig, slice));
            }

            assertThat(ids.subList(0, stored).stream().filter(filter::mayHave).count())
                    .isEqualTo(stored);
            assertThat(ids.subList(stored, ids.size()).stream()
                            .filter(filter::mayHave)
                            .count())
                    .isLessThan(300);
        }
    }

    @Test
    void aRepeatFromBeforeARestartIsKnownBeforeAndAfterTheFilterIsMade() {
        try (Rig rig = new Rig(TestStore.sqlite(folder))) {
            rig.accept(message("old", "A"));
            rig.index();
        }
        try (Rig rig = new Rig(TestStore.sqlite(folder))) {
            assertThat(rig.accept(message("old", "A"))).isEqualTo(Acceptance.REPEAT);
            rig.accept(message("new", "A"));
            rig.index();

            assertThat(rig.accept(message("old", "A"))).isEqualTo(Acceptance.REPEAT);
            assertThat(rig.accept(message("new", "A"))).isEqualTo(Acceptance.REPEAT);
            assertThat(rig.drain()).containsExactly("old", "new");
        }
    }

    private static void insert(Rig rig, List<UUID> ids) {
        rig.writes().write(tx -> {
            for (UUID id : ids) {
                tx.session().send("INSERT INTO xi_id VALUES (?, 0, 1, 1, 0, '', x'00', 0, NULL)", (Object)
                        KnownIds.bytes(id));
            }
            return ids.size();
        });
    }
}
