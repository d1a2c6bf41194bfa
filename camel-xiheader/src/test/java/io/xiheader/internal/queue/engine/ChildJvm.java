// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** Runs a class of the tests in a process of its own. */
final class ChildJvm {
    static final String CLASS_PATH = System.getProperty("java.class.path");

    private ChildJvm() {}

    /** Its output goes to {@code child.log} in the folder, and so do the files that a killed process leaves behind. */
    static Process start(Path folder, Class<?> main, String... arguments) throws IOException {
        return start(folder, List.of("-cp", CLASS_PATH), main, arguments);
    }

    /**
     * The options for many quick starts. They name an archive of classes, which the process that {@code training} starts
     * and ends leaves behind. A JVM archives only what it finds in jars, so the folders on the class path are packed.
     */
    static List<String> withSharedClasses(Path folder, Training training) throws IOException {
        List<String> jars = new ArrayList<>();
        for (String entry : CLASS_PATH.split(File.pathSeparator, -1)) {
            if (Files.isDirectory(Path.of(entry))) {
                String jar = folder.resolve(jars.size() + ".jar").toString();
                ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, "c0f", jar, "-C", entry, ".");
                jars.add(jar);
            } else if (Files.exists(Path.of(entry))) {
                jars.add(entry);
            }
        }
        String classPath = String.join(File.pathSeparator, jars);
        Path archive = folder.resolve("classes.jsa");
        training.run(List.of("-cp", classPath, "-XX:ArchiveClassesAtExit=" + archive, "-Xlog:cds*=error"));
        return List.of("-cp", classPath, "-XX:SharedArchiveFile=" + archive);
    }

    /** The same as the other, with options that include a class path. */
    static Process start(Path folder, List<String> options, Class<?> main, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + folder));
        command.addAll(options);
        command.add(main.getName());
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        folder.resolve("child.log").toFile()))
                .start();
    }

    interface Training {
        void run(List<String> options) throws IOException;
    }
}
