// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerIT {
    private static final Path RULES = Cli.EXAMPLES.resolve("rules.yaml");
    private static final Path ORDER = Cli.EXAMPLES.resolve("rush-order.xi");
    private static final String ID = "5f0c6a52-7d1e-4b83-9a46-2c8e0b7d4711";
    private static final Map<String, String> LOGIN = Map.of("XIHEADER_USER", "shop", "XIHEADER_PASSWORD", "p&ss word");

    @TempDir
    Path folder;

    private Cli messages(Object... words) {
        return Cli.run(
                Stream.of(List.of("messages"), List.of(words), List.of("--data", folder.resolve("xiheader-data")))
                        .flatMap(List::stream)
                        .toArray());
    }

    private List<String> statuses() throws IOException {
        return messages("list", ID, "--json").json().findValuesAsText("status");
    }

    @Test
    void theDemoShowsUrgentMessagesFirstAndLeavesTheFiles() throws IOException {
        JarProcess demo =
                new JarProcess(folder, Map.of("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=" + folder), "demo", "--once");

        assertThat(demo.awaitExit()).as(demo.output()).isZero();
        List<String> priorities = Pattern.compile("(?m)^  \\d.* (high|normal|low)\\b")
                .matcher(demo.output())
                .results()
                .map(row -> row.group(1))
                .toList();
        assertThat(priorities).hasSize(9).startsWith("high", "high").endsWith("low");
        try (Stream<Path> files = Files.walk(Path.of(demo.awaitOutput("files, are in (.*)"), "out"))) {
            assertThat(files.filter(Files::isRegularFile)).hasSize(9);
        }
    }

    @Test
    void withoutALoginTheServerMakesOneUpAndAsksForIt() throws Exception {
        try (JarProcess server = new JarProcess(folder, Map.of(), "run", "--rules", RULES, "--port", 0)) {
            String url = server.awaitUrl();
            String password =
                    Files.readString(Path.of(server.awaitOutput("as sender with the password in the file (.*)\\s")));
            String admins =
                    Files.readString(Path.of(server.awaitOutput("as admin with the password in the file (.*)\\s")));
            Map<String, String> login = Map.of("XIHEADER_USER", "sender", "XIHEADER_PASSWORD", password);

            assertThat(server.output()).doesNotContain(password, admins);
            assertThat(url).startsWith("http://127.0.0.1:");
            HttpResponse<String> health = HttpClient.newHttpClient()
                    .send(
                            HttpRequest.newBuilder(URI.create(url).resolve("/health"))
                                    .build(),
                            HttpResponse.BodyHandlers.ofString());
            assertThat(health.statusCode()).isEqualTo(200);
            assertThat(Cli.run("send", ORDER, url).err()).contains("401");
            JarProcess send = new JarProcess(folder, login, "send", ORDER, url);
            assertThat(send.awaitExit()).as(send.output()).isZero();
            await().atMost(Duration.ofSeconds(30)).until(this::statuses, List.of("delivered", "delivered")::equals);
            assertThat(folder.resolve("out/customs")).isNotEmptyDirectory();
        }
        assertThat(folder.resolve("xiheader-data")).isDirectoryNotContaining("glob:**password*");
    }

    @Test
    void aChangeThatBreaksAnEndpointIsNotTaken() throws Exception {
        Path rules = Files.copy(RULES, folder.resolve("rules.yaml"));
        try (JarProcess server = new JarProcess(folder, LOGIN, "run", "--rules", rules, "--port", 0)) {
            server.awaitUrl();

            Files.writeString(rules, Files.readString(rules).replace("file:{{outbox:out}}/customs", "fiel:customs"));

            assertThat(server.awaitOutput("old rules stay in force(.*)")).contains("receiver CUSTOMS");
        }
    }

    @Test
    void anAcknowledgedMessageSurvivesAKillAndCanBeRepairedWhileTheServerRuns() throws Exception {
        Files.writeString(
                Files.createDirectory(folder.resolve("out")).resolve("customs"), "a file where the folder should be");
        Object[] run = {"run", "--rules", RULES, "--port", 0, "-Dcamel.component.xiheader.retryFor=0"};
        try (JarProcess server = new JarProcess(folder, LOGIN, run)) {
            String url = server.awaitUrl();
            assertThat(messages("pause", "CUSTOMS").exit()).isZero();
            assertThat(new JarProcess(folder, LOGIN, "send", ORDER, url).awaitExit())
                    .isZero();
            JarProcess second = new JarProcess(folder, LOGIN, run);
            assertThat(second.awaitExit()).isEqualTo(1);
            assertThat(second.output()).contains("xiheader-data").hasLineCount(1);
            server.kill();
        }

        try (JarProcess server = new JarProcess(folder, LOGIN, run)) {
            server.awaitUrl();
            messages("resume", "CUSTOMS");
            await().atMost(Duration.ofSeconds(30)).until(this::statuses, List.of("failed", "delivered")::equals);
            assertThat(messages("show", ID).out()).contains("Delivery to CUSTOMS failed", "rush", "orders");

            Files.delete(folder.resolve("out/customs"));
            assertThat(messages("restart", "--receiver", "CUSTOMS").out()).contains("Restarted 1 message");

            await().atMost(Duration.ofSeconds(30)).until(this::statuses, List.of("delivered", "delivered")::equals);
            assertThat(messages("cancel", ID).exit()).isEqualTo(1);
            assertThat(server.output()).doesNotContain("p&ss", "\tat ");
        }
    }
}
