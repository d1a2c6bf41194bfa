// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import static org.awaitility.Awaitility.await;

import io.xiheader.queue.Status;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecordsPagesIT extends BrowserTestSupport {

    @Test
    void refusalsShowWhoWasTurnedAway() throws Exception {
        site.send(Installation.header("<b>STRANGER", "Order_Out"), Installation.order("DE"));
        new ApiClient(site.url()).basic("my-password", "wrong").get("overview");
        long number = site.awaitStatus(Status.REFUSED, 1).get(0).number();
        await().until(() -> !site.operator().wrongLogins().isEmpty());

        signInAt("Refusals");

        browser.sees("<b>STRANGER Order_Out sender 127.0.0.1", "console an unknown name 127.0.0.1 1");
        browser.seesNo("my-password");
        browser.picture("refusals");
        browser.click(Long.toString(number));
        browser.sees("Origin Login sender Address 127.0.0.1");
    }

    @Test
    void onlyThoseWithTheRightSeeAPayloadAndItsPageSaysWhoDid() throws Exception {
        site.send(Installation.header("SHOP", "Order_Out"), Installation.order("DE"));
        String page = site.url() + "/#/messages/"
                + site.awaitStatus(Status.DELIVERED, 1).get(0).number();

        browser.signIn(page, "viewer", Installation.VIEWER_PASSWORD);
        browser.sees("Your login may not read documents");
        browser.seesNo("<Country>", "Download");
        browser.click("Sign out");
        browser.sees("Password");

        browser.signIn(page, "reader", Installation.VIEWER_PASSWORD);
        browser.sees("<Country>DE", "Changes and reads", "reader read payload");
    }

    @Test
    void theLogIsPagedAndFiltered() {
        site.operator().logChange("bob", "note", "the oldest");
        IntStream.range(0, 100).forEach(i -> site.operator().logChange("ann", "note", "entry " + i));

        signInAt("Changes");
        browser.sees("entry 99");
        browser.seesNo("the oldest");
        browser.click("Older entries");
        browser.sees("the oldest");

        browser.type("Detail contains", "entry 42");
        browser.click("Search");
        browser.sees("ann note entry 42");
        browser.seesNo("entry 99", "Older entries");
    }
}
