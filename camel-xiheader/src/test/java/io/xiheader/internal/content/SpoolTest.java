// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.content;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpoolTest {
    @Test
    void fileThatCannotBeDeletedKeepsNoOther(@TempDir Path folder) throws IOException {
        Spool spool = new Spool(folder);
        Path stuck = spool.newFile();
        Path other = spool.newFile();
        Files.delete(stuck);
        Files.createDirectories(stuck.resolve("not empty"));

        assertThatThrownBy(spool::close).isInstanceOf(UncheckedIOException.class);
        assertThat(other).doesNotExist();
    }

    @Test
    void allStreamsShareOneMemoryBudgetAndTheFilesGoOnClose(@TempDir Path folder) throws IOException {
        byte[] bytes = new byte[Spool.MEMORY_BUDGET / 2 + 1];
        new Random(1).nextBytes(bytes);

        try (Spool spool = new Spool(folder)) {
            assertThat(spool.add(new ByteArrayInputStream(bytes)).toBytes()).isEqualTo(bytes);
            assertThat(folder).isEmptyDirectory();
            assertThat(spool.add(new ByteArrayInputStream(bytes)).toBytes()).isEqualTo(bytes);
            assertThat(folder).isNotEmptyDirectory();
        }

        assertThat(folder).isEmptyDirectory();
    }
}
