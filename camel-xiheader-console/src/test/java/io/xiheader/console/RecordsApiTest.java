// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.xiheader.header.MessageId;
import io.xiheader.queue.Status;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecordsApiTest extends InstallationTestSupport {

    private ApiClient sender(String name, String password) {
        return new ApiClient(site.url().replace("/console", "")).basic(name, password);
    }

    @Test
    void aMessageThatCannotBeReadKeepsItsSenderIdAndLogin() throws Exception {
        MessageId id = MessageId.random();
        String good = new String(
                Installation.saved(Installation.header("SHOP", "Order_Out").messageId(id), Installation.order("DE")),
                UTF_8);
        List<String> spoilt = List.of(
                good.replace("ExactlyOnce<", "ExactlyOnceInOrder<"),
                good.replace(">asynchronous<", ">sometimes<"),
                good.replace("href=\"cid:", "href=\"cid:other"),
                good.replaceFirst("</\\w+:Header>", "</broken>"),
                good.substring(0, good.indexOf("<Country>")));
        for (String message : spoilt) {
            sender("sender", Installation.SENDER_PASSWORD).raw("POST", "/sap/xi/engine", message.getBytes(UTF_8));
        }
        site.awaitStatus(Status.REFUSED, spoilt.size());

        assertThat(admin.get("refusals?sender=SHOP&id=" + id).json().get("refusals"))
                .hasSameSizeAs(spoilt)
                .map(refusal -> refusal.get("origin").toString())
                .containsOnly("{\"login\":\"sender\",\"address\":\"127.0.0.1\",\"file\":\"\"}");
        assertThat(admin.get("refusals?limit=3&before="
                                + admin.get("refusals?limit=3").at("/next"))
                        .json()
                        .get("refusals"))
                .hasSize(2);
    }

    @Test
    void wrongPasswordsAreCountedWithoutTheNamesThatAreNoLogins() throws Exception {
        for (String name : List.of("sender", "sender", "my-password")) {
            sender(name, "wrong").raw("POST", "/sap/xi/engine", new byte[0]);
        }
        new ApiClient(site.url().replace("/console", "")).raw("POST", "/sap/xi/engine", new byte[0]);
        new ApiClient(site.url()).basic("viewer", "wrong").get("overview");
        new ApiClient(site.url()).basic("my-password", "wrong").get("overview");

        await().untilAsserted(() -> assertThat(admin.get("counts").json().get("wrongLogins"))
                .map(row -> row.get("console") + " " + row.get("login").asText() + " "
                        + row.get("address").asText() + " " + row.get("count"))
                .containsExactlyInAnyOrder(
                        "false sender 127.0.0.1 2",
                        "false  127.0.0.1 1",
                        "true viewer 127.0.0.1 1",
                        "true  127.0.0.1 1"));
    }

    @Test
    void readingAPayloadIsARightAndIsLogged() throws Exception {
        site.send(Installation.header("SHOP", "Order_Out"), Installation.order("DE"));
        long number = site.awaitStatus(Status.DELIVERED, 1).get(0).number();
        ApiClient viewer = new ApiClient(site.url()).basic("viewer", Installation.VIEWER_PASSWORD);
        ApiClient reader = new ApiClient(site.url()).basic("reader", Installation.VIEWER_PASSWORD);

        for (String path : List.of("documents/0", "documents/0/text", "kept/sent", "kept/response/text")) {
            assertThat(viewer.get("messages/" + number + "/" + path).at("/code"))
                    .isEqualTo("no-payloads");
        }
        assertThat(viewer.get("messages/" + number).text())
                .contains("Order_Out")
                .doesNotContain("Country");
        assertThat(reader.get("messages/" + number + "/documents/0").text()).contains("Country");
        assertThat(reader.get("messages/" + number + "/documents/7").status()).isEqualTo(404);

        assertThat(viewer.get("changes?action=&message=" + number).json().get("changes"))
                .map(change ->
                        change.get("user").asText() + " " + change.get("action").asText())
                .containsExactly("reader read payload");
    }

    @Test
    void aReloadIsLoggedWithWhatChangedAndNoEndpoint() throws Exception {
        Files.writeString(
                site.rules,
                Files.readString(site.rules)
                        .replace("direct:billing", "direct:secret")
                        .replace("name: computed", "name: asked"));
        site.component.rulesSource().reloadNow();

        await().untilAsserted(() -> assertThat(
                        admin.get("changes?action=reload+rules").json().findValuesAsText("detail"))
                .containsExactly(
                        "receivers changed: BILLING; routing entries added: asked; routing entries removed: computed"));
    }
}
