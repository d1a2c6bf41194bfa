// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.header.Address;
import io.xiheader.header.MessageId;
import io.xiheader.header.Party;
import io.xiheader.header.Priority;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.Status;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** A support desk's work in the browser: find an order, mend it, send it again. */
class SupportPagesIT extends BrowserTestSupport {
    private static XiHeader.Builder invoice() {
        return Installation.header("SHOP", "Invoice_Out");
    }

    private static XiHeader.Builder inOrder() {
        return invoice()
                .qualityOfService(QualityOfService.EXACTLY_ONCE_IN_ORDER)
                .queueId("Q1");
    }

    private void addSearchKey() throws Exception {
        Path rules = folder.resolve("with-key.yaml");
        Files.writeString(
                rules,
                Files.readString(site.rules)
                                .replace(
                                        "- name: invoices\n",
                                        "- name: invoices\n    search: {InvoiceNo: /Invoice/No}\n")
                        + "parties: [{name: ACME, identifiers: [{agency: \"009\", scheme: GLN, value: \"4012345000009\"}]}]\n");
        restartWith(component -> component.setRules("file:" + rules));
    }

    private byte[] document(long number) throws Exception {
        return site.operator().show(number).orElseThrow().documents().payload().toBytes();
    }

    @Test
    void anInvoiceIsFoundByItsNumberMendedInItsPlaceAndSentAgain() throws Exception {
        addSearchKey();
        String xml =
                "<?xml version='1.0' encoding='ISO-8859-1'?>\r\n<Invoice><No>4711</No><Name>Muller</Name></Invoice>";
        site.send(Installation.message(inOrder(), "application/xml", xml.getBytes(ISO_8859_1)));
        site.send(
                inOrder().sender(new Address(new Party("4012345000009", "009", "GLN"), "SHOP")),
                "<Invoice><No>4712</No></Invoice>");
        site.awaitStatus(Status.FAILED, 1);
        site.billingWorks.set(true);
        signInAt("Messages");
        browser.sees("2 messages", "held by Message 1");
        assertThat(admin.get("messages?sender=ACME/*&queueId=Q1").json().findValuesAsText("number"))
                .containsExactly("2");

        browser.type("Search key", "4711" + Keys.ENTER);
        browser.sees("1 message");
        browser.click("1");
        browser.sees("InvoiceNo 4711");
        browser.click("Edit");
        browser.type("Document", xml.replace("\r", "").replace("Muller", "M€ller"));
        browser.click("Save and restart");
        browser.sees("cannot be written in the document's encoding, ISO-8859-1");
        browser.type("Document", xml.replace("\r", "").replace("Muller", "Müller"));
        browser.sees("- <Name>Muller</Name> + <Name>Müller</Name>");
        browser.picture("edit");
        browser.click("Save and restart");

        site.awaitStatus(Status.DELIVERED, 2);
        byte[] mended = xml.replace("Muller", "Müller").getBytes(ISO_8859_1);
        assertThat(document(1)).isEqualTo(mended);
        browser.sees("Edited by admin");
        browser.click("Show the difference");
        browser.sees("- <Name>Muller</Name> + <Name>Müller</Name>");
        browser.picture("edited");

        browser.click("Resend");
        browser.click("Send it again");
        browser.sees("1 message resent", "2 messages");
        MessageSummary resent = site.awaitStatus(Status.DELIVERED, 3).get(0);
        assertThat(document(resent.number())).isEqualTo(mended);
        browser.picture("resent");
        browser.click(Long.toString(resent.number()));
        browser.sees("Resend of", "InvoiceNo 4711");
    }

    @Test
    void aConflictIsShownBesideTheMessageThatHasItsIdAndTakesAnUpload() throws Exception {
        site.billingWorks.set(true);
        XiHeader.Builder header = invoice().messageId(MessageId.random());
        site.send(header, "<Invoice><Sum>1</Sum></Invoice>");
        site.send(header, "<Invoice><Sum>2</Sum></Invoice>");
        Path file = Files.writeString(folder.resolve("mended.xml"), "<Invoice><Sum>3</Sum></Invoice>");
        signInAt("Messages");

        browser.click("2");
        browser.sees("The message that has its id Number Message 1");
        browser.click("Show the difference");
        browser.sees("- <Sum>1</Sum> + <Sum>2</Sum>");
        browser.click("Edit");
        browser.eventually(() -> browser.field("Upload").sendKeys(file.toString()));
        browser.sees("- <Sum>2</Sum> + <Sum>3</Sum>");
        browser.click("Save and restart");

        site.awaitStatus(Status.DELIVERED, 2);
        assertThat(new String(document(2), UTF_8)).contains(">3<");
        assertThat(admin.get("messages/2/original").text()).contains(">2<");
    }

    @Test
    void aBulkActionSparesOlderMessagesThatComeToMatchAfterItsCount() throws Exception {
        site.send(inOrder(), "<Older/>");
        site.send(inOrder(), "<Older/>");
        site.send(invoice(), "<Newer/>");
        site.awaitStatus(Status.FAILED, 2);
        signInAt("Messages");
        browser.type("Status", "failed");
        browser.click("Search");
        browser.sees("2 messages");

        browser.click("Cancel all that match");
        browser.sees("Cancel 2 messages?");
        admin.post("messages/cancel", Map.of("number", 1));
        site.awaitStatus(Status.HELD, 0);
        site.awaitStatus(Status.FAILED, 2);
        browser.click("Cancel them");

        browser.sees("1 message cancelled. 1 no longer matched.");
        assertThat(site.awaitStatus(Status.FAILED, 1).get(0).number()).isEqualTo(2);
        browser.click("Prioritize all that match");
        browser.type("New priority", "low");
        browser.click("Prioritize them");
        browser.sees("1 message prioritized");
        assertThat(site.awaitStatus(Status.FAILED, 1).get(0).priority()).isEqualTo(Priority.LOW);

        site.billingWorks.set(true);
        admin.post("messages/restart", Map.of("number", 2));
        browser.sees("No message matches");
    }
}
