// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The packaged command line as a process of its own, started in a folder that is not the checkout. */
public final class JarProcess implements AutoCloseable {
    private static final Path JAR = Path.of("target/xiheader.jar").toAbsolutePath();
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private final Process process;
    private final Path output;

    public JarProcess(Path folder, Map<String, String> environment, Object... words) throws IOException {
        this(
                Stream.concat(Stream.of("-jar", JAR), Stream.of(words))
                        .map(Object::toString)
                        .toList(),
                folder,
                environment);
    }

    /** With all of Java's arguments. */
    JarProcess(List<String> arguments, Path folder, Map<String, String> environment) throws IOException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-XX:TieredStopAtLevel=1"));
        command.addAll(arguments);
        output = Files.createTempFile(folder, "output", ".txt");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("XIHEADER_"));
        builder.environment().putAll(environment);
        process = builder.start();
    }

    /** Standard output and standard error so far. */
    public String output() throws IOException {
        return Files.readString(output);
    }

    /** The first group of the pattern, once the output has it. */
    public String awaitOutput(String regex) throws IOException {
        Pattern pattern = Pattern.compile(regex);
        await().atMost(PATIENCE)
                .until(() -> !process.isAlive() || pattern.matcher(output()).find());
        Matcher found = pattern.matcher(output());
        assertThat(found.find()).as(output()).isTrue();
        return found.group(1);
    }

    /** The address of a server's XI path. */
    public String awaitUrl() throws IOException {
        return awaitOutput("Listening on (\\S+)\\s");
    }

    public int awaitExit() {
        await().atMost(PATIENCE).until(() -> !process.isAlive());
        return process.exitValue();
    }

    public void kill() {
        process.destroyForcibly();
        awaitExit();
    }

    @Override
    public void close() {
        process.destroy();
        awaitExit();
    }
}
