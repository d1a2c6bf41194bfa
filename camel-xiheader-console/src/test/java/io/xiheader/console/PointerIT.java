// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.Status;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.interactions.Actions;

/** A press means the control that the user saw, whatever comes under the pointer meanwhile. */
class PointerIT extends BrowserTestSupport {
    @Test
    void aDoubleClickActsOnce() {
        signInAt("Priority rules");
        addRule("first", "high", Map.of());
        addRule("second", "high", Map.of());

        browser.doubleClick("Delete first", "Delete second");

        browser.seesNo("first");
        browser.sees("second new");
    }

    @Test
    void aDoubleClickOnAnAlertSparesTheNextOne() throws Exception {
        admin.post("receivers/pause", "{'receiver': 'BILLING'}");
        admin.post("receivers/pause", "{'receiver': 'CUSTOMS'}");
        signInAt("Overview");
        browser.sees("CUSTOMS is paused");

        browser.doubleClick("Resume BILLING", "Resume CUSTOMS");

        browser.seesNo("BILLING is paused");
        browser.open("Changes");
        assertThat(site.operator().statistics().pauses()).hasSize(1);
    }

    @Test
    void aDoubleClickOnARowsRestartSparesTheNextRow() throws Exception {
        List<MessageSummary> failed = failInvoices(2);
        site.billingWorks.set(true);
        signInAt("Overview");
        browser.driver.get(site.url() + "/#/messages?status=failed");

        browser.doubleClick(
                "Restart message " + failed.get(0).number(),
                "Restart message " + failed.get(1).number());

        browser.open("Changes");
        site.awaitStatus(Status.DELIVERED, 1);
        assertThat(site.awaitStatus(Status.FAILED, 1).get(0).number())
                .isEqualTo(failed.get(1).number());
    }

    @Test
    void aDoubleClickOnPauseDoesNotUndoIt() {
        // Scrolled down, the table stays in its place when an alert appears above it.
        browser.resize(1280, 300);
        signInAt("Overview");

        browser.doubleClick("Pause WAREHOUSE", "Resume WAREHOUSE");

        browser.open("Changes");
        browser.sees("admin pause");
        assertThat(site.operator().statistics().pauses()).hasSize(1);
    }

    @Test
    void aPressOutlastsARefresh() throws Exception {
        signInAt("Overview");
        browser.eventually(() -> new Actions(browser.driver)
                .clickAndHold(browser.control("Pause WAREHOUSE"))
                .perform());
        failInvoices(1);
        for (int readings = 0; readings < 2; readings++) {
            String before = browser.text("#read-at");
            browser.eventually(() -> assertThat(browser.text("#read-at")).isNotEqualTo(before));
        }

        new Actions(browser.driver).release().perform();

        browser.sees("WAREHOUSE is paused", "BILLING is failing");
    }
}
