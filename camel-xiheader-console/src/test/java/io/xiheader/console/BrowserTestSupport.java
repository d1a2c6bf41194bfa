// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** One browser for a class of tests, none of which may cause a script error. */
abstract class BrowserTestSupport extends InstallationTestSupport {
    static Browser browser;

    @BeforeAll
    static void startBrowser(@TempDir Path shared) throws IOException {
        browser = new Browser(shared);
    }

    @BeforeEach
    void widen() {
        browser.resize(1280, 800);
    }

    @AfterEach
    void leave() {
        browser.driver.executeScript("sessionStorage.clear()");
        browser.driver.get("about:blank");
        assertThat(browser.errors()).isEmpty();
    }

    @AfterAll
    static void stopBrowser() {
        if (browser != null) {
            browser.close();
            browser = null;
        }
    }

    void signInAt(String page) {
        browser.signIn(site.url(), "admin", Installation.ADMIN_PASSWORD);
        browser.open(page);
    }

    List<MessageSummary> failInvoices(int count) throws Exception {
        for (int i = 0; i < count; i++) {
            site.send(Installation.header("SHOP", "Invoice_Out"), "<Invoice/>");
        }
        return site.awaitStatus(Status.FAILED, count);
    }

    void addRule(String name, String priority, Map<String, String> attributes) {
        browser.click("New rule");
        browser.type("Name", name);
        browser.type("Priority", priority);
        attributes.forEach(browser::type);
        browser.click("Put into the draft");
        browser.sees(name + " new " + priority);
    }
}
