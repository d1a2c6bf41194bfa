// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The console of the packaged server. */
class ConsoleIT {
    private static final String ADDRESS = "The console is at (\\S+)\\s";

    @TempDir
    Path folder;

    private static HttpResponse<String> get(String url, String user, String password) throws Exception {
        String login = Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
        return HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(URI.create(url))
                                .header("Authorization", "Basic " + login)
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
    }

    @Test
    void runTakesItsLoginsFromTheEnvironmentAndFromProperties() throws Exception {
        Path rules = Files.writeString(folder.resolve("rules.yaml"), "version: 1\n");
        Map<String, String> logins = Map.of("XIHEADER_ADMIN_PASSWORD", "first", "XIHEADER_VIEWER_PASSWORD", "second");
        try (JarProcess server = new JarProcess(
                folder, logins, "run", "--rules", rules, "--port", 0, "-D", "console.admins.night=third")) {
            String session = server.awaitOutput(ADDRESS) + "/api/session";

            assertThat(get(session, "admin", "first").body()).contains("\"role\":\"admin\"");
            assertThat(get(session, "viewer", "second").body()).contains("\"role\":\"viewer\"");
            assertThat(get(session, "night", "third").body()).contains("\"role\":\"admin\"");
            assertThat(server.output()).doesNotContain("sign in as");
        }
    }

    @Test
    void theDemoMakesUpAPasswordAndLeavesASequenceToRepair() throws Exception {
        try (JarProcess demo = new JarProcess(folder, Map.of(), "demo")) {
            String console = demo.awaitOutput(ADDRESS);
            String password = demo.awaitOutput("sign in as admin with the password (\\w+)\\s");

            assertThat(get(console + "/", "", "").body()).contains("<title>xiheader console</title>");
            await().atMost(Duration.ofSeconds(60))
                    .untilAsserted(() -> assertThat(get(console + "/api/overview", "admin", password)
                                    .body())
                            .contains("\"queueId\":\"INVOICES\",\"held\":2"));
        }
    }
}
