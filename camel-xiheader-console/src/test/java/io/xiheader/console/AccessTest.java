// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.xiheader.internal.console.http.ApiRequest;
import io.xiheader.internal.console.login.LoginThrottle;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AccessTest extends InstallationTestSupport {
    private static final List<String> CHANGES = List.of(
            "POST messages/restart",
            "POST messages/cancel",
            "POST receivers/pause",
            "POST receivers/resume",
            "PUT priorities",
            "POST priorities/file");
    private static final List<String> READINGS = List.of(
            "GET session",
            "GET overview",
            "GET history",
            "GET messages",
            "GET priorities",
            "GET attributes",
            "GET changes");
    private static final String PAUSE = "{'receiver': 'BILLING'}";

    private ApiClient stranger() {
        return new ApiClient(site.url());
    }

    private static int status(ApiClient client, String operation) throws Exception {
        String[] words = operation.split(" ", 2);
        return client.call(words[0], words[1], "").status();
    }

    private ApiClient.Answer signIn(ApiClient client) throws Exception {
        ApiClient.Answer answer =
                client.post("session", Map.of("user", "admin", "password", Installation.ADMIN_PASSWORD));
        client.header("Cookie", answer.header("Set-Cookie").split(";", 2)[0]);
        return answer;
    }

    @Test
    void noOperationIsOpenToStrangersOrToSenders() throws Exception {
        for (List<String> operations : List.of(CHANGES, READINGS, List.of("POST try", "GET messages/1/documents/0"))) {
            for (String operation : operations) {
                assertThat(status(stranger(), operation)).as(operation).isEqualTo(401);
            }
        }
        assertThat(stranger()
                        .basic("sender", Installation.SENDER_PASSWORD)
                        .get("messages")
                        .status())
                .isEqualTo(401);
    }

    @Test
    void aViewerReadsEverythingAndChangesNothing() throws Exception {
        ApiClient viewer = stranger().basic("viewer", Installation.VIEWER_PASSWORD);
        for (String operation : READINGS) {
            assertThat(status(viewer, operation)).as(operation).isEqualTo(200);
        }
        for (String operation : CHANGES) {
            assertThat(status(viewer, operation)).as(operation).isEqualTo(403);
        }
    }

    @Test
    void aSessionChangesThingsOnlyWithItsToken() throws Exception {
        ApiClient browser = stranger();
        String token = signIn(browser).at("/csrfToken");

        assertThat(browser.post("receivers/pause", PAUSE).at("/code")).isEqualTo("csrf");
        assertThat(browser.post("receivers/pause?X-CSRF-Token=" + token, PAUSE).status())
                .isEqualTo(403);
        assertThat(site.operator().statistics().pauses()).isEmpty();
        assertThat(browser.header("X-CSRF-Token", token)
                        .post("receivers/pause", PAUSE)
                        .at("/changed"))
                .isEqualTo("true");
    }

    @Test
    void whatAPageOfAnotherSiteCouldSendIsRefused() throws Exception {
        assertThat(site.admin()
                        .header("Content-Type", "text/plain")
                        .post("receivers/pause", PAUSE)
                        .status())
                .isEqualTo(415);
        assertThat(site.admin()
                        .header("Sec-Fetch-Site", "same-site")
                        .post("receivers/pause", PAUSE)
                        .status())
                .isEqualTo(403);
        assertThat(site.operator().statistics().pauses()).isEmpty();
    }

    @Test
    void signingOutEndsTheSession() throws Exception {
        ApiClient browser = stranger();
        browser.header("X-CSRF-Token", signIn(browser).at("/csrfToken")).call("DELETE", "session", "");

        assertThat(browser.get("overview").status()).isEqualTo(401);
    }

    @Test
    void theCookieIsHiddenFromScriptsAndSecureWhereThePageIs() throws Exception {
        assertThat(signIn(stranger()).header("Set-Cookie")).endsWith("; HttpOnly; SameSite=Strict");
        assertThat(signIn(stranger().header("Origin", "https://localhost")).header("Set-Cookie"))
                .endsWith("; Secure");
    }

    @Test
    void guessingIsSlowedWhetherByFormOrByBasic() throws Exception {
        for (int i = 0; i < LoginThrottle.FREE_GUESSES; i++) {
            assertThat(stranger().basic("admin", "guess" + i).get("session").status())
                    .isEqualTo(401);
        }
        ApiClient.Answer slowed = await().until(
                        () -> stranger().post("session", "{'user': 'admin', 'password': 'x'}"),
                        answer -> answer.status() == 429);

        assertThat(slowed.header("Retry-After")).matches("[1-9]\\d*");
    }

    @Test
    void pagesCarryAStrictPolicyAndEchoNothing() throws Exception {
        ApiClient.Answer page = stranger().header("X-Mine", "1").raw("GET", "/?X-Yours=1", new byte[0]);

        assertThat(page.header("Content-Security-Policy"))
                .contains("default-src 'none'", "frame-ancestors 'none'")
                .doesNotContain("unsafe");
        assertThat(page.response().headers().map()).doesNotContainKeys("X-Mine", "X-Yours");
        assertThat(stranger().raw("GET", "", new byte[0]).header("Location")).isEqualTo("console/");
    }

    @Test
    void onlyThePagesOwnFilesAreServed() throws Exception {
        for (String path :
                List.of("/../console/../Site.class", "/%2e%2e/console/Site.class", "/lib", "/lib/", "/none.js")) {
            assertThat(stranger().raw("GET", path, new byte[0]).status())
                    .as(path)
                    .isEqualTo(404);
        }
    }

    @Test
    void aBadSignInIsRefusedWithoutQuotingIt() throws Exception {
        assertThat(stranger()
                        .raw("POST", "/api/session", new byte[ApiRequest.SMALL + 1])
                        .status())
                .isEqualTo(413);
        for (String body : List.of("", "null", "[]", "{'user': 'admin'}", "{'password': hunter2}", "{} hunter2")) {
            ApiClient.Answer answer = stranger().post("session", body);
            assertThat(answer.status()).as(body).isEqualTo(400);
            assertThat(answer.text()).doesNotContain("hunter2");
        }
    }

    @Test
    void theSendersLoginCannotBeTheConsoles() {
        XiConsole shared = new XiConsole(new ConsoleSettings().admin("sender", Installation.SENDER_PASSWORD));

        assertThatThrownBy(() -> site.context.addService(shared)).hasStackTraceContaining("is the senders' login");
    }

    @Test
    void aConsoleCanJoinARunningContextAndBeStartedAgain() throws Exception {
        ConsoleSettings settings = new ConsoleSettings().admin("ops", "another");
        settings.setPath("/ops/xi/");
        XiConsole late = new XiConsole(settings);
        site.context.addService(late);
        ApiClient client = new ApiClient(site.url().replace("/console", "/ops/xi")).basic("ops", "another");

        assertThat(client.get("session").at("/user")).isEqualTo("ops");
        late.stop();
        assertThat(client.get("session").status()).isEqualTo(503);
        late.start();
        assertThat(client.get("session").status()).isEqualTo(200);
    }

    @Test
    void aLoginInLatin1IsTakenAsByTheServer() throws Exception {
        byte[] login = ("admin:" + Installation.ADMIN_PASSWORD).getBytes(StandardCharsets.ISO_8859_1);
        admin.header("Authorization", "basic " + Base64.getEncoder().encodeToString(login));

        assertThat(admin.get("session").at("/user")).isEqualTo("admin");
    }
}
