// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.jdbc;

import static io.xiheader.internal.queue.Messages.message;
import static io.xiheader.internal.queue.engine.Rig.soon;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.engine.EngineOptions;
import io.xiheader.internal.queue.engine.QueueEngine;
import io.xiheader.internal.queue.engine.Rig;
import io.xiheader.internal.queue.engine.TestStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteBackupTest {
    @TempDir
    Path folder;

    /** Every hundredth is large enough to be stored in chunks. */
    private static String text(int n) {
        return n + " ".repeat(n % 100 == 0 ? 300_000 : 0);
    }

    private static Submission order(int n) {
        return message(text(n), "A", Priority.NORMAL, "Q");
    }

    @Test
    void aBackupUnderLoadDeliversAllThatWasAcknowledgedBeforeItInOrder() throws Exception {
        Path data = folder.resolve("data");
        Path restored = Files.createDirectory(folder.resolve("restored"));
        Path file = restored.resolve(SqliteDatabase.FILE);
        AtomicInteger acknowledged = new AtomicInteger();
        AtomicBoolean done = new AtomicBoolean();
        int before;
        try (QueueEngine engine = QueueEngine.start(data, new EngineOptions())) {
            CompletableFuture<Void> sender = CompletableFuture.runAsync(
                    () -> {
                        while (!done.get()) {
                            engine.accept(order(acknowledged.get()));
                            acknowledged.incrementAndGet();
                        }
                    },
                    task -> new Thread(task).start());
            before = soon().until(acknowledged::get, count -> count > 200);

            SqliteBackup.write(data, file);

            done.set(true);
            sender.get();
        }

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        try (Rig rig = new Rig(TestStore.sqlite(restored))) {
            assertThat(rig.accept(order(before - 1))).isEqualTo(Acceptance.REPEAT);
            List<String> delivered = rig.drain();
            assertThat(delivered)
                    .hasSizeGreaterThanOrEqualTo(before)
                    .isEqualTo(IntStream.range(0, delivered.size())
                            .mapToObj(SqliteBackupTest::text)
                            .toList());
        }
    }

    @Test
    void aReaderOfARestoredStoreHoldsUpNoSender() throws Exception {
        QueueEngine.start(folder, new EngineOptions()).close();
        Path restored = Files.createDirectory(folder.resolve("restored"));
        SqliteBackup.write(folder, restored.resolve(SqliteDatabase.FILE));

        try (Rig rig = new Rig(TestStore.sqlite(restored))) {
            SqlSession reader = rig.database().connect();
            try {
                reader.execute("BEGIN");
                reader.number("SELECT count(*) FROM xi_message");

                assertThat(rig.accept(message("m", "A"))).isEqualTo(Acceptance.ACCEPTED);
            } finally {
                reader.close();
            }
        }
    }
}
