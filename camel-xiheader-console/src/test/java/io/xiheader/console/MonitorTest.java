// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.console.monitor.DocumentViews;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.Status;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MonitorTest extends InstallationTestSupport {
    private List<String> found(String query, String key) throws Exception {
        return admin.get("messages?" + query).json().get("messages").findValuesAsText(key);
    }

    private void sendInvoices(int count) throws Exception {
        for (int i = 0; i < count; i++) {
            site.send(Installation.header("SHOP", "Invoice_Out"), "<Invoice/>");
        }
    }

    @Test
    void eachFilterFindsItsMessages() throws Exception {
        String id =
                site.send(Installation.header("SHOP", "Order_Out").conversationId("a+b &c"), Installation.order("NO"));
        sendInvoices(1);
        site.awaitStatus(Status.FAILED, 1);

        assertThat(found("id=" + id.replace("-", "").toUpperCase(Locale.ROOT), "receiver"))
                .containsExactlyInAnyOrder("WAREHOUSE", "CUSTOMS");
        assertThat(found("conversation=a%2Bb+%26c&receiver=CUSTOMS", "interface"))
                .containsExactly("Order_Out");
        assertThat(found("sender=SHOP&interface=Invoice_Out&id=", "status")).containsExactly("failed");
        assertThat(found("status=failed,expired&from=2001-01-01", "receiver")).containsExactly("BILLING");
        assertThat(found("until=2001-01-01T08:00:00Z", "receiver")).isEmpty();
    }

    @Test
    void pagesFollowEachOtherWithoutGapOrRepeat() throws Exception {
        sendInvoices(4);
        ApiClient.Answer first = admin.get("messages?limit=2");
        ApiClient.Answer second = admin.get("messages?limit=2&before=" + first.at("/next"));

        List<String> numbers = new ArrayList<>(first.json().findValuesAsText("number"));
        numbers.addAll(second.json().findValuesAsText("number"));
        assertThat(numbers).hasSize(4).isEqualTo(found("", "number"));
        assertThat(second.json().get("next").isNull()).isTrue();
    }

    @Test
    void refusedMessagesAndFailedCallsAreListed() throws Exception {
        site.send(Installation.header("SHOP", "Unknown_Out"), "<A/>");
        site.send(Installation.header("SHOP", "Invoice_Out").qualityOfService(QualityOfService.BEST_EFFORT), "<A/>");
        long refused = site.awaitStatus(Status.REFUSED, 1).get(0).number();
        site.awaitStatus(Status.CALL_FAILED, 1);

        assertThat(found("", "status")).containsExactlyInAnyOrder("refused", "call-failed");
        assertThat(admin.get("messages/" + refused).at("/message/error")).contains("Unknown_Out");
        assertThat(admin.get("messages/" + refused + "/documents/0").status()).isEqualTo(404);
    }

    @Test
    void aBadSearchSaysWhatIsWrong() throws Exception {
        Map<String, String> reasons = Map.of(
                "reciever=A",
                "'reciever' is unknown",
                "status=lost",
                "must be one of",
                "id=7",
                "GUID",
                "from=monday",
                "expected 2026-03-02",
                "limit=1001",
                "from 1 to 1000",
                "sender=A&sender=B",
                "twice");
        for (Map.Entry<String, String> wrong : reasons.entrySet()) {
            ApiClient.Answer answer = admin.get("messages?" + wrong.getKey());
            assertThat(answer.status()).isEqualTo(400);
            assertThat(answer.at("/error")).contains(wrong.getValue());
        }
    }

    @Test
    void aRepairWhoseFilterIsNotClearTouchesNothing() throws Exception {
        sendInvoices(2);
        site.awaitStatus(Status.FAILED, 2);

        for (String filter : List.of(
                "{}",
                "{'all': false}",
                "{'reciever': 'X'}",
                "{'receiver': '', 'status': 'failed'}",
                "{'id': null}",
                "{'status': ','}",
                "{'receiver': '\u2003', 'status': 'failed'}",
                "{'receiver': ['X']}")) {
            assertThat(admin.post("messages/cancel", filter).status())
                    .as(filter)
                    .isEqualTo(400);
        }
        assertThat(admin.post("messages/cancel", "{'all': true}").at("/count")).isEqualTo("2");
    }

    @Test
    void failedMessagesAreShownCancelledAndRestarted() throws Exception {
        sendInvoices(3);
        long newest = site.awaitStatus(Status.FAILED, 3).get(0).number();
        ApiClient.Answer details = admin.get("messages/" + newest);
        assertThat(details.at("/routingEntry")).isEqualTo("invoices");
        assertThat(details.at("/attempts/0/error")).contains("The ledger is");

        site.billingWorks.set(true);
        assertThat(admin.post("messages/cancel", Map.of("number", newest)).at("/count"))
                .isEqualTo("1");
        assertThat(admin.post("messages/restart", "{'receiver': 'BILLING'}").at("/count"))
                .isEqualTo("2");

        site.awaitStatus(Status.DELIVERED, 2);
        assertThat(admin.get("changes").json().findValuesAsText("action")).containsExactly("restart", "cancel");
    }

    @Test
    void aPausedReceiversMessagesWaitUntilItIsResumed() throws Exception {
        assertThat(admin.post("receivers/pause", "{'receiver': 'WAREHOUS'}").status())
                .isEqualTo(404);
        admin.post("receivers/pause", "{'receiver': 'WAREHOUSE'}");
        site.send(Installation.header("SHOP", "Order_Out"), Installation.order("NO"));
        assertThat(site.awaitStatus(Status.DELIVERED, 1).get(0).receiver()).isEqualTo("CUSTOMS");
        assertThat(admin.get("overview").at("/pauses/0/user")).isEqualTo("admin");

        admin.post("receivers/resume", "{'receiver': 'WAREHOUSE'}");
        site.awaitStatus(Status.DELIVERED, 2);
    }

    @Test
    void aLargePayloadDownloadsAsItCameAndNeverAsAPage() throws Exception {
        byte[] payload = "<script>alert(1)</script>".repeat(200_000).getBytes(UTF_8);
        site.send(Installation.message(Installation.header("SHOP", "Invoice_Out"), "text/html", payload));
        String path = "messages/" + site.awaitStatus(Status.FAILED, 1).get(0).number() + "/documents/0";

        ApiClient.Answer download = admin.get(path);
        assertThat(download.response().body()).isEqualTo(payload);
        assertThat(download.header("Content-Type")).isEqualTo("application/octet-stream");
        assertThat(download.header("Content-Disposition")).matches("attachment; filename=\"message-\\d+-0.bin\"");
        assertThat(admin.get(path + "/text").at("/text")).hasSize(DocumentViews.TEXT_LIMIT);
        assertThat(admin.get(path + "/text").at("/complete")).isEqualTo("false");
    }

    @Test
    void aPayloadsTextIsReadInItsOwnEncoding() throws Exception {
        String declared = "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?><City>Köln</City>";
        XiHeader.Builder header = Installation.header("SHOP", "Invoice_Out");
        site.send(Installation.message(header, "application/xml", declared.getBytes(StandardCharsets.ISO_8859_1)));
        site.send(Installation.message(header, "text/xml", "<City>Köln</City>".getBytes(UTF_8)));
        site.send(Installation.message(
                header, "text/plain; charset=ISO-8859-1", "Köln".getBytes(StandardCharsets.ISO_8859_1)));
        site.send(Installation.message(header, "application/json", "\"Köln\"".getBytes(UTF_8)));
        site.send(
                Installation.message(header, "application/xml", "<City>Köln</City>".getBytes(StandardCharsets.UTF_16)));

        for (MessageSummary message : site.awaitStatus(Status.FAILED, 5)) {
            assertThat(admin.get("messages/" + message.number() + "/documents/0/text")
                            .at("/text"))
                    .contains("Köln");
        }
    }
}
