// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

import static io.xiheader.internal.queue.engine.Rig.soon;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.internal.content.Spool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real processes that share one folder for temporary files. */
class LeftoversIT {
    private final List<Process> processes = new ArrayList<>();

    @TempDir
    Path temporary;

    @TempDir
    Path data;

    @AfterEach
    void killAll() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }

    @Test
    void aStartRemovesWhatAKilledProcessLeftAndNothingElse() throws IOException {
        Path foreign = Files.createFile(temporary.resolve("xiheader-notes.txt"));
        Process living = start("living");
        Process killed = start("killed");
        killed.destroyForcibly().onExit().join();
        assertThat(filesOf(killed)).anyMatch(name -> name.endsWith(".spool"));

        start("next");

        assertThat(filesOf(killed)).isEmpty();
        assertThat(filesOf(living)).anyMatch(name -> name.endsWith(".spool"));
        assertThat(foreign).exists();
        assertThat(files()).noneMatch(name -> name.contains("sqlite"));
    }

    private Process start(String name) throws IOException {
        Process process =
                ChildJvm.start(temporary, LeftoversIT.class, data.resolve(name).toString());
        processes.add(process);
        soon().until(() -> Files.exists(data.resolve(name).resolve("ready")));
        return process;
    }

    private List<String> filesOf(Process process) throws IOException {
        return files().stream()
                .filter(name -> name.startsWith("xiheader-" + process.pid() + "-"))
                .toList();
    }

    private List<String> files() throws IOException {
        try (Stream<Path> files = Files.list(temporary)) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }

    /** Holds a store and a spool file until the test's process ends. */
    public static void main(String[] arguments) throws IOException {
        QueueEngine.start(Path.of(arguments[0]), new EngineOptions());
        new Spool().newFile();
        Files.createFile(Path.of(arguments[0], "ready"));
        System.in.readAllBytes();
        Runtime.getRuntime().halt(1);
    }
}
