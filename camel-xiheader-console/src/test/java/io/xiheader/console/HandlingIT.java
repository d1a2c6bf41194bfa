// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.header.QualityOfService;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.Status;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.camel.builder.RouteBuilder;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;

/** The pages do what was meant, keep what was typed, and can be read. */
class HandlingIT extends BrowserTestSupport {
    private static void endSession() {
        browser.driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
    }

    private static void signInAgain() {
        browser.sees("The session of admin has ended");
        browser.type("User", "admin");
        browser.type("Password", Installation.ADMIN_PASSWORD + Keys.ENTER);
        browser.seesNo("has ended");
    }

    private void signInInAnotherTab(String user, String password) {
        String first = browser.driver.getWindowHandle();
        browser.driver.switchTo().newWindow(WindowType.TAB);
        browser.driver.get(site.url());
        browser.sees("Overview");
        browser.driver.executeAsyncScript("""
                fetch("api/session", {method: "POST", headers: {"Content-Type": "application/json"},
                  body: JSON.stringify({user: arguments[0], password: arguments[1]})}).then(() => arguments[2]())""", user, password);
        browser.driver.close();
        browser.driver.switchTo().window(first);
    }

    private static void holds(String label, String value) {
        browser.eventually(
                () -> assertThat(browser.field(label).getDomProperty("value")).isEqualTo(value));
    }

    @Test
    void aCancelDuringAnAttemptIsNotCalledDone() throws Exception {
        site.editRules(rules -> rules.replace("direct:billing", "direct:stall"));
        site.send(Installation.header("SHOP", "Invoice_Out"), "<Invoice/>");
        long number = site.awaitStatus(Status.DELIVERING, 1).get(0).number();
        signInAt("Messages");

        browser.click("Cancel message " + number);
        browser.click("Cancel the message");

        browser.sees("is noted. An attempt that is under way may still deliver it");
        site.stalled.countDown();
        site.awaitStatus(Status.DELIVERED, 1);
    }

    @Test
    void allBlockedSequencesAreCounted() throws Exception {
        site.editRules(rules -> rules.replace("direct:billing", "direct:reject"));
        for (int i = 0; i < 130; i++) {
            site.send(
                    Installation.header("SHOP", "Invoice_Out")
                            .qualityOfService(QualityOfService.EXACTLY_ONCE_IN_ORDER)
                            .queueId("Q" + i),
                    "<Invoice/>");
        }
        signInAt("Overview");

        browser.sees("And 125 more blocked sequences");
    }

    @Test
    void anUnattendedOverviewLetsTheSessionEnd() throws Exception {
        site.close();
        site = new Installation(folder, component -> {}, Duration.ofSeconds(8));

        browser.signIn(site.url(), "admin", Installation.ADMIN_PASSWORD);

        browser.sees("The session of admin has ended");
    }

    @Test
    void inputOutlastsASessionAndAVisitToAnotherPage() {
        signInAt("Messages");
        browser.type("Receiver", "BILL");
        browser.open("Try a message");
        browser.type("An XI message", "<Pasted/>");
        browser.open("Priority rules");
        browser.click("New rule");
        browser.type("Name", "half done");

        endSession();
        signInAgain();
        holds("Name", "half done");

        browser.driver.navigate().back();
        holds("An XI message", "<Pasted/>");
        browser.driver.navigate().forward();
        holds("Name", "half done");
        browser.click("Put into the draft");
        browser.sees("half done new");
        browser.open("Messages");
        holds("Receiver", "BILL");
    }

    @Test
    void backReturnsToTheLoadedPagesAndTheScrollPosition() throws Exception {
        site.editRules(rules -> rules.replace("direct:billing", "direct:reject"));
        long oldest = failInvoices(60).get(59).number();
        signInAt("Messages");
        browser.click("Show older messages");
        browser.click(Long.toString(oldest));
        browser.sees("Attempts");

        browser.driver.navigate().back();

        browser.sees("60 messages");
        browser.eventually(() ->
                assertThat(browser.driver.executeScript("return scrollY > 500")).isEqualTo(true));
    }

    @Test
    void theListShowsWhatTheAddressAsksForAndFollowsTheMessages() throws Exception {
        long number = failInvoices(1).get(0).number();
        signInAt("Overview");
        browser.driver.executeCdpCommand("Emulation.setTimezoneOverride", Map.of("timezoneId", "Asia/Tokyo"));
        try {
            browser.driver.get(site.url() + "/#/messages?queue=main&from=2020-01-01T00:00");
            holds("Accepted from", "2020-01-01T09:00");
            assertThat(browser.driver.findElement(By.name("queue")).isDisplayed())
                    .isTrue();
        } finally {
            browser.driver.executeCdpCommand("Emulation.setTimezoneOverride", Map.of("timezoneId", ""));
        }

        site.billingWorks.set(true);
        admin.post("messages/restart", Map.of("number", number));

        browser.eventually(() -> assertThat(browser.text("tbody")).contains("delivered"));
    }

    @Test
    void signingOutAfterTheSessionsEndDropsTheDraft() {
        signInAt("Priority rules");
        addRule("mine", "high", Map.of());
        browser.open("Try a message");
        endSession();

        browser.click("Sign out");
        browser.sees("will be dropped");
        browser.click("Sign out");

        browser.eventually(() -> assertThat(browser.driver.getTitle()).startsWith("Sign in"));
        assertThat(browser.driver.executeScript("return sessionStorage.length")).isEqualTo(0L);
    }

    @Test
    void aSignInInAnotherTabLeavesThisOneWorking() {
        signInAt("Overview");
        signInInAnotherTab("admin", Installation.ADMIN_PASSWORD);

        browser.click("Pause WAREHOUSE");

        browser.sees("WAREHOUSE is paused. By admin");
    }

    @Test
    void aRestartByKeyboardLeavesTheFocusInTheList() throws Exception {
        List<MessageSummary> failed = failInvoices(2);
        site.billingWorks.set(true);
        signInAt("Messages");
        browser.type("Status", "failed or expired");
        browser.click("Search");
        browser.eventually(() -> assertThat(browser.driver.getCurrentUrl()).contains("status="));
        browser.tabTo("Restart message " + failed.get(0).number());

        browser.press(Keys.ENTER);

        browser.eventually(() -> assertThat(browser.focused())
                .isEqualTo(Long.toString(failed.get(1).number())));
    }

    @Test
    void longNamesLeaveTheErrorAndTheButtonsInView() throws Exception {
        String name = "SI_PurchaseOrderConfirmation_Async_Order_Out";
        site.editRules(rules -> rules.replace("SHOP", "BS_ERP_PRD_CLNT100")
                .replace("BILLING", "BS_BILLING_PRD_CLNT200")
                .replace("Invoice_Out", name));
        site.send(Installation.header("BS_ERP_PRD_CLNT100", name), "<A/>");
        site.awaitStatus(Status.FAILED, 1);
        signInAt("Messages");
        browser.sees(name, "The ledger is");

        for (int width : List.of(1920, 1280)) {
            browser.resize(width, 800);
            browser.picture("long names " + width);
            assertThat(
                            browser.driver.executeScript(
                                    "return [...document.querySelectorAll('html, .scroll')].some(e => e.scrollWidth > e.clientWidth)"))
                    .as("too wide for %d px", width)
                    .isEqualTo(false);
        }
    }

    @Test
    void theNamesOfJavasExceptionsAreNotShown() throws Exception {
        site.context.addRoutes(new RouteBuilder() {
            @Override
            public void configure() {
                errorHandler(noErrorHandler());
                from("direct:broken").throwException(new IllegalStateException(new SocketTimeoutException()));
            }
        });
        site.editRules(rules -> rules.replace("direct:billing", "direct:broken"));
        failInvoices(1);

        signInAt("Messages");

        browser.sees("socket timeout error");
        browser.seesNo("Exception", "java.");
    }

    @Test
    void theApisWordsAreNotShown() {
        signInAt("Try a message");
        browser.eventually(() -> browser.field("Sender service").findElement(By.xpath("../datalist/option")));
        browser.type("An XI message", "<Pasted/>");
        endSession();

        browser.click("Try it");
        signInAgain();
        browser.sees("Your session had ended, so this was not done");
        browser.seesNo("HTTP Basic", "CSRF");

        browser.open("Overview");
        signInInAnotherTab("viewer", Installation.VIEWER_PASSWORD);
        browser.click("Pause WAREHOUSE");
        browser.eventually(() -> assertThat(browser.text("body"))
                .contains("Someone has signed in anew in this browser", "viewer (read-only)")
                .doesNotContain("HTTP Basic", "CSRF"));
        assertThat(site.operator().statistics().pauses()).isEmpty();
    }

    @Test
    void afterARepairNoDeliveredMessageIsShownAsHeld() throws Exception {
        for (int i = 0; i < 3; i++) {
            site.send(
                    Installation.header("SHOP", "Invoice_Out")
                            .qualityOfService(QualityOfService.EXACTLY_ONCE_IN_ORDER)
                            .queueId("Q"),
                    "<Invoice/>");
        }
        long head = site.awaitStatus(Status.FAILED, 1).get(0).number();
        site.billingWorks.set(true);
        signInAt("Messages");
        browser.sees("held by Message " + head);

        browser.click("Restart message " + head);

        browser.eventually(() -> assertThat(browser.text("tbody"))
                .containsSubsequence("delivered", "delivered", "delivered")
                .doesNotContain("held"));
    }
}
