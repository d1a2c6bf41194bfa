// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.header.MessageId;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.Status;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

class MonitorPagesIT extends BrowserTestSupport {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    private long blockASequence() throws Exception {
        site.send(Installation.header("SHOP", "Order_Out"), Installation.order("NO"));
        for (int i = 0; i < 3; i++) {
            site.send(
                    Installation.header("SHOP", "Invoice_Out")
                            .conversationId(MARKUP)
                            .qualityOfService(QualityOfService.EXACTLY_ONCE_IN_ORDER)
                            .queueId("INVOICES"),
                    "<Invoice>" + MARKUP + "</Invoice>");
        }
        site.awaitStatus(Status.DELIVERED, 2);
        return site.awaitStatus(Status.FAILED, 1).get(0).number();
    }

    @Test
    void anEmptyInstallationSaysSoAndTheOverviewComesAlive() throws Exception {
        signInAt("Messages");
        browser.sees("No message has arrived yet");
        browser.open("Changes");
        browser.sees("Nothing has been changed yet");
        browser.open("Overview");
        browser.sees("Backlog 0");
        browser.picture("empty");

        browser.click("Pause WAREHOUSE");
        browser.sees("WAREHOUSE is paused. By admin");
        site.send(Installation.header("SHOP", "Order_Out"), Installation.order("DE"));

        browser.sees("Backlog 1");
        browser.eventually(() -> assertThat(browser.text(".legend")).startsWith("high 0 normal 1 low 0"));
        assertThat(browser.focused()).isEqualTo("Resume WAREHOUSE");
    }

    @Test
    void aBlockedSequenceIsFoundOnTopAndRepaired() throws Exception {
        long head = blockASequence();
        signInAt("Overview");
        browser.sees("Sequence INVOICES to BILLING is blocked", "with 2 messages behind it", "BILLING is failing");
        browser.picture("overview");

        browser.click("Message " + head);
        browser.sees(
                "Routing entry invoices",
                "Conversation id " + MARKUP,
                "<Invoice>" + MARKUP,
                "The ledger is <b>closed</b>");
        assertThat(browser.driver.findElements(By.cssSelector("main img, main b")))
                .isEmpty();
        browser.picture("message");
        browser.click("Download");
        browser.eventually(() -> assertThat(browser.downloads.resolve("message-" + head + "-0.txt"))
                .hasContent("<Invoice>" + MARKUP + "</Invoice>"));

        site.billingWorks.set(true);
        browser.click("Restart");
        site.awaitStatus(Status.DELIVERED, 5);
        browser.sees("Status delivered");
    }

    @Test
    void cancellingAllThatMatchSparesWhatCameAfterTheCount() throws Exception {
        blockASequence();
        site.send(Installation.header("SHOP", "Unknown_Out"), "<A/>");
        site.awaitStatus(Status.REFUSED, 1);
        signInAt("Messages");
        browser.sees("6 messages");
        browser.picture("messages");
        browser.type("Receiver", "BILLING" + Keys.ENTER);
        browser.sees("3 messages");

        browser.click("Cancel all that match");
        browser.sees("Cancel 3 messages?");
        site.send(Installation.header("SHOP", "Invoice_Out"), "<Late/>");
        browser.picture("cancel");
        browser.click("Cancel them");

        browser.sees("3 messages cancelled");
        site.awaitStatus(Status.FAILED, 1);
    }

    @Test
    void conflictsAreExplainedAndDecidedOneByOne() throws Exception {
        XiHeader.Builder header = Installation.header("SHOP", "Order_Out").messageId(MessageId.random());
        for (String comment : List.of("", "<!-- 2 -->", "<!-- 3 -->")) {
            site.send(header, Installation.order("DE") + comment);
        }
        List<MessageSummary> conflicts = site.operator()
                .list(MessageFilter.builder().statuses(Status.CONFLICT).build(), 99);
        int copies = conflicts.size() / 2;
        site.awaitStatus(Status.DELIVERED, copies);
        signInAt("Overview");
        browser.sees(conflicts.size() + " conflicts to decide", "with other content");
        browser.picture("conflicts");

        browser.click("Show the conflicts");
        browser.click("Cancel message " + conflicts.get(0).number());
        browser.click("Cancel the message");
        site.awaitStatus(Status.CANCELLED, 1);
        browser.sees("1 message cancelled");
        browser.click("Restart message " + conflicts.get(1).number());
        browser.click("Deliver the message");

        site.awaitStatus(Status.DELIVERED, copies + 1);
    }

    @Test
    void aViewerIsOfferedNoChange() throws Exception {
        blockASequence();
        browser.signIn(site.url(), "viewer", Installation.VIEWER_PASSWORD);
        for (String page : List.of("Overview", "Messages", "Priority rules")) {
            browser.open(page);
            assertThat(browser.text("main button")).isIn("", "Search Clear");
        }
        browser.click("Sign out");
        browser.sees("Password");
    }

    @Test
    void noPageIsWiderThanAPhone() throws Exception {
        long head = blockASequence();
        browser.resize(360, 1300);
        signInAt("Priority rules");
        addRule("rush", "high", Map.of("Namespace", "urn:example:a-rather-long-namespace:of:the:sales:department"));
        for (String page : List.of("Overview", "Priority rules", "Try a message", "Changes", "Messages")) {
            browser.open(page);
            assertFits(page);
        }
        browser.click(Long.toString(head));
        browser.sees("Attempts");
        assertFits("Message");
    }

    private static void assertFits(String page) throws IOException {
        browser.picture("narrow " + page);
        assertThat(
                        browser.driver.executeScript(
                                "return [...document.querySelectorAll('html, .scroll')].some(e => e.scrollWidth > e.clientWidth)"))
                .as(page)
                .isEqualTo(false);
    }
}
