// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.xiheader.internal.http.login.PasswordHash;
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
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands of the systemd unit and of the image, with their paths moved into a folder, on a free loopback port. */
class DeploymentIT {
    private static final Path UNIT = Cli.EXAMPLES.resolve("systemd/xiheader.service");
    private static final Path IMAGE = Cli.EXAMPLES.resolve("container/Containerfile");
    private static final Map<String, String> ENVIRONMENT = Map.of("XIHEADER_ADMIN_PASSWORD", "administering");

    @TempDir
    Path root;

    private Path home;

    @BeforeEach
    void install() throws IOException {
        home = Files.createDirectories(root.resolve("var/lib/xiheader"));
        Files.createSymbolicLink(
                Files.createDirectories(root.resolve("opt/xiheader")).resolve("xiheader.jar"),
                Path.of("target/xiheader.jar").toAbsolutePath());
        Path etc = Files.createDirectories(root.resolve("etc/xiheader"));
        Files.writeString(
                etc.resolve("rules.yaml"),
                Files.readString(Cli.EXAMPLES.resolve("rules.yaml")) + "alerts: [{endpoint: \"file:{{alerts}}\"}]\n");
        Files.writeString(
                etc.resolve("values.properties"),
                "outbox=overridden\nalerts=told\ncamel.component.xiheader.retryFor=0");
        Files.writeString(etc.resolve("secrets.properties"), "outbox=sent");
        Files.writeString(etc.resolve("logins"), "shop: " + PasswordHash.of("sending"));
    }

    private static String line(Path file, String start) throws IOException {
        Matcher found = Pattern.compile("(?m)^" + start + "(.*)")
                .matcher(Files.readString(file).replace("\\\n", " "));
        assertThat(found.find()).as(start).isTrue();
        return found.group(1);
    }

    private JarProcess start(List<String> command) throws IOException {
        return new JarProcess(
                command.stream()
                        .skip(1)
                        .map(word -> word.startsWith("/") ? root + word : word.replace("0.0.0.0", "127.0.0.1"))
                        .toList(),
                home,
                ENVIRONMENT);
    }

    private void send(JarProcess server) throws IOException {
        Map<String, String> login = Map.of("XIHEADER_USER", "shop", "XIHEADER_PASSWORD", "sending");
        JarProcess send = new JarProcess(root, login, "send", Cli.EXAMPLES.resolve("rush-order.xi"), server.awaitUrl());
        assertThat(send.awaitExit()).as(send.output()).isZero();
    }

    private List<Path> awaitFiles(String folder) {
        return await().atMost(Duration.ofSeconds(60))
                .ignoreExceptions()
                .until(
                        () -> {
                            try (Stream<Path> files = Files.list(home.resolve(folder))) {
                                return files.filter(file -> file.toFile().length() > 0)
                                        .toList();
                            }
                        },
                        files -> !files.isEmpty());
    }

    @Test
    void systemdAcceptsTheUnit() throws Exception {
        // It wants the program to exist, and this machine's Java may be elsewhere.
        Path unit = Files.writeString(
                root.resolve("xiheader.service"),
                Files.readString(UNIT).replace("/usr/bin/java", System.getProperty("java.home") + "/bin/java"));

        assertThat(Programs.check("", "systemd-analyze", "verify", unit.toString()))
                .doesNotContain("xiheader.service");
    }

    @Test
    void theUnitsCommandDeliversAlertsLogsAndStopsAsTheUnitExpects() throws Exception {
        Files.writeString(
                Files.createDirectory(home.resolve("sent")).resolve("customs"), "a file where the folder should be");
        String command = line(UNIT, "ExecStart=")
                .replace("$JAVA_OPTS", line(UNIT, "Environment=JAVA_OPTS="))
                .replace("$RUN_OPTIONS", "--port 0");
        JarProcess server = start(List.of(command.split("\\s+")));
        try (server) {
            send(server);

            assertThat(awaitFiles("sent/warehouse")).hasSize(1);
            String id = new ObjectMapper()
                    .readTree(awaitFiles("told").get(0).toFile())
                    .get("id")
                    .asText();
            assertThat(server.awaitOutput("(?m)^\\d{4}-\\S+ (ERROR .*)"))
                    .startsWith("ERROR AttemptRunner [" + id + "] - Message " + id)
                    .contains("to CUSTOMS has failed for good");
        }
        assertThat(server.awaitExit()).hasToString(line(UNIT, "SuccessExitStatus="));
        assertThat(server.output()).doesNotContain("password", "logback");
    }

    @Test
    void theImagesCommandDeliversIntoItsVolume() throws Exception {
        List<String> command = new ArrayList<>();
        for (String instruction : List.of("ENTRYPOINT ", "CMD ")) {
            new ObjectMapper().readTree(line(IMAGE, instruction)).forEach(word -> command.add(word.asText()));
        }
        command.addAll(List.of("--port", "0"));

        try (JarProcess server = start(command)) {
            send(server);

            assertThat(awaitFiles("sent/customs")).hasSize(1);
            assertThat(Path.of(root + line(IMAGE, "VOLUME "), "data", "messages.db"))
                    .exists();
        }
    }
}
