// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import static io.xiheader.internal.queue.Messages.QUEUE;
import static io.xiheader.internal.queue.Messages.SENDER;
import static io.xiheader.internal.queue.Messages.copy;
import static io.xiheader.internal.queue.Messages.documents;
import static io.xiheader.internal.queue.Messages.id;
import static io.xiheader.internal.queue.Messages.message;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.engine.EngineOptions;
import io.xiheader.internal.queue.engine.QueueEngine;
import io.xiheader.internal.queue.engine.Rig;
import io.xiheader.internal.queue.engine.TestStore;
import io.xiheader.internal.queue.store.admin.OperatorChanges;
import io.xiheader.internal.queue.store.jdbc.SqliteDatabase;
import io.xiheader.queue.QueueException;
import io.xiheader.queue.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteStoreTest {
    @TempDir
    Path folder;

    @Test
    void aSecondEngineOnTheFolderIsRefusedUntilTheFirstHasClosed() {
        try (QueueEngine first = QueueEngine.start(folder, new EngineOptions())) {
            assertThatThrownBy(() -> QueueEngine.start(folder, new EngineOptions()))
                    .isInstanceOfSatisfying(
                            QueueException.class, e -> assertThat(e.kind()).isEqualTo(QueueException.Kind.IN_USE))
                    .hasMessageContaining(folder.toString());
            first.accept(message("m", "A"));
        }
        try (QueueEngine second = QueueEngine.start(folder, new EngineOptions())) {
            assertThat(second.isKnown(SENDER, id("m"))).isTrue();
        }
    }

    @Test
    void aFolderMayHaveAnyNameAndIsPrivate() throws IOException {
        Path odd = folder.resolve("a b?mode=ro&x=%41#c");

        QueueEngine.start(odd, new EngineOptions()).close();

        assertThat(odd.resolve(SqliteDatabase.FILE)).isNotEmptyFile();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(odd)))
                .isEqualTo("rwx------");
    }

    @Test
    void aStoreFromANewerVersionIsLeftUntouched() throws IOException {
        try (Rig rig = new Rig(TestStore.sqlite(folder))) {
            rig.writes().write(tx -> tx.session().update("UPDATE xi_store SET format = 3"));
        }
        byte[] before = Files.readAllBytes(folder.resolve(SqliteDatabase.FILE));

        assertThatThrownBy(() -> QueueEngine.start(folder, new EngineOptions()))
                .hasMessageContaining("Use a newer version");

        assertThat(folder.resolve(SqliteDatabase.FILE)).hasBinaryContent(before);
    }

    @Test
    void aFileThatIsNoStoreIsNamedAndLeftUntouched() throws IOException {
        Path file = Files.writeString(folder.resolve(SqliteDatabase.FILE), "my notes\n".repeat(100));

        assertThatThrownBy(() -> QueueEngine.start(folder, new EngineOptions()))
                .hasMessageContaining(file + " is damaged, or is no message store");

        assertThat(file).hasContent("my notes\n".repeat(100));
    }

    @Test
    void everyCommitIsSynced() {
        try (Rig rig = new Rig(TestStore.sqlite(folder))) {
            long level = rig.writes().write(tx -> tx.session().number("PRAGMA synchronous"));

            assertThat(level).as("FULL").isEqualTo(2);
        }
    }

    @Test
    void aFullStoreRefusesWhatDoesNotFitAndRecoversWithoutARestart() {
        try (Rig rig = new Rig(TestStore.sqlite(folder))) {
            rig.accept(message("before", "A"));
            Submission big =
                    new Submission(QUEUE, SENDER, id("big"), List.of(copy("big", "A")), documents("x".repeat(200_000)));
            // SQLite then fails as on a full disk. The limit ends with the connection.
            rig.writes().write(tx -> tx.session().number("PRAGMA max_page_count = 1"));

            assertThatThrownBy(() -> rig.accept(big))
                    .isInstanceOfSatisfying(
                            QueueException.class, e -> assertThat(e.kind()).isEqualTo(QueueException.Kind.UNAVAILABLE))
                    .hasMessageContaining("disk is full");
            assertThat(rig.operator().problem()).isPresent();

            assertThat(rig.accept(big)).isEqualTo(Acceptance.ACCEPTED);
            assertThat(rig.operator().problem()).isEmpty();
            assertThat(rig.drain()).map(String::length).containsExactly("before".length(), 200_000);
        }
    }

    @Test
    void workThatFailsDoesNotTakeTheRestOfItsCommitDown() {
        try (Rig rig = new Rig(TestStore.sqlite(folder))) {
            rig.accept(message("first", "A"));
            rig.attempts().deliver(rig.take(), copy -> DeliveryResult.DELIVERED);
            CompletableFuture<Integer> broken =
                    rig.writes().post(tx -> tx.session().update("DELETE FROM nowhere"));
            CompletableFuture<Long> sound = rig.writes().post(tx -> OperatorChanges.log(tx, "ann", "test", ""));

            rig.writes().flush();

            assertThat(broken).isCompletedExceptionally();
            assertThat(sound).isCompletedWithValue(1L);
            assertThat(rig.find("first").status()).isEqualTo(Status.DELIVERED);
        }
    }
}
