// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.internal.queue.engine.EngineOptions;
import io.xiheader.internal.queue.engine.QueueEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupCommandTest {
    @TempDir
    Path folder;

    @Test
    void theFileOfARunningStoreIsAStoreAndIsNeverOverwritten() throws IOException {
        Path data = folder.resolve("data");
        Path file = Files.createDirectory(folder.resolve("it's a ?backup")).resolve("messages.db");
        try (QueueEngine engine = QueueEngine.start(data, new EngineOptions())) {
            engine.operator().pause("CRM", "ann");

            assertThat(Cli.run("backup", file, "--data", data).out()).contains("Wrote");
        }

        Cli again = Cli.run("backup", file, "--data", data);
        assertThat(again.exit()).isOne();
        assertThat(again.err()).contains("exists already");
        assertThat(Cli.run("messages", "pause", "CRM", "--data", file.getParent())
                        .out())
                .contains("was paused already");
    }

    @Test
    void whatCannotBeBackedUpIsNamedAndLeavesNoFile() throws IOException {
        Path file = folder.resolve("backup.db");
        Path data = Files.createDirectory(folder.resolve("data"));

        assertThat(Cli.run("backup", file, "--data", data).err()).contains("There is no message store");
        assertThat(Cli.run("backup", file, "--store", "jdbc:postgresql:xi").err())
                .contains("pg_dump");
        Files.writeString(data.resolve("messages.db"), "no database ".repeat(100));
        assertThat(Cli.run("backup", file, "--data", data).err()).contains("is damaged");
        assertThat(Cli.run("backup", folder.resolve("typo/backup.db"), "--data", data)
                        .err())
                .contains("There is no folder", "typo; make it first");
        assertThat(folder.toFile().list()).containsExactly("data");
    }
}
