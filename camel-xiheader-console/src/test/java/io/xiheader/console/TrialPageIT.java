// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageClass;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.format.xi.XiWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

/** "Try a message" says what the server would do. */
class TrialPageIT extends BrowserTestSupport {
    private static XiHeader.Builder order() {
        return Installation.header("SHOP", "Order_Out");
    }

    private static String saved(XiHeader.Builder header) throws IOException {
        return new String(Installation.saved(header, Installation.order("DE")), UTF_8);
    }

    private static void tryPasted(String message) {
        browser.paste("An XI message", message);
        browser.click("Try it");
    }

    private static void assertRefused(String message, String reason) {
        tryPasted(message);
        browser.eventually(
                () -> assertThat(browser.text("[aria-label=Result]")).contains("The message would be refused", reason));
    }

    @Test
    void aSourcesAdapterCommandsInterfaceAndFileNameCount() throws Exception {
        site.editRules(rules -> rules.replace(
                        "{xpath: /o:Order/o:Country, notEquals: DE}",
                        "{dynamic: {namespace: \"http://sap.com/xi/XI/System/File\", name: FileName}, like: \"export*\"}")
                + "senders: [{service: SHOP, interface: Order_Out, endpoint: \"file:in\", adapter: \"-P -2\"}]\n");
        Path file = Files.writeString(folder.resolve("export-1.xml"), Installation.order("DE"));
        signInAt("Try a message");
        browser.type("Sender service", "SHOP");
        browser.driver.findElement(By.cssSelector("[type=file]")).sendKeys(file.toString());

        browser.click("Try it");

        browser.sees("CUSTOMS Order_Out high", "the adapter commands of its source decide", "(found 'export-1.xml')");
    }

    @Test
    void whatTheServerRefusesIsRefused() throws Exception {
        String good = saved(order());
        signInAt("Try a message");

        assertRefused(saved(order().set(HeaderField.VERSION_MAJOR, "2")), "version is 2");
        assertRefused(saved(order().messageClass(MessageClass.APPLICATION_RESPONSE)), "ApplicationResponse");
        assertRefused(
                good.replaceFirst("</(\\w+:)?Header>", "<Security xmlns=\"urn:wss\"><EncryptedKey/></Security>$0"),
                "encrypted");
        assertRefused(good.replaceAll("<(\\w+:)?MessageId>[^<]*</(\\w+:)?MessageId>", ""), "MessageId");
        assertRefused(good.replace("href=\"cid:", "href=\"cid:other-"), "no MIME part");
    }

    @Test
    void aPastedPartInBase64KeepsItsCharset() throws Exception {
        String part = Base64.getEncoder()
                .encodeToString(Installation.order("Österreich").getBytes(ISO_8859_1));
        byte[] wire = XiWriter.write(
                        Installation.message(order(), "text/xml; charset=ISO-8859-1", "PART".getBytes(UTF_8)))
                .content()
                .toBytes();
        signInAt("Try a message");

        tryPasted(new String(wire, UTF_8)
                .replaceAll("(?i)content-transfer-encoding.*\r\n", "")
                .replace("\r\n\r\nPART", "\r\nContent-Transfer-Encoding: base64\r\n\r\n" + part));

        browser.sees("(found 'Österreich')");
    }

    @Test
    void aTypedPartyDoesNotInheritAnAgencyAndAScheme() throws Exception {
        signInAt("Try a message");
        tryPasted(saved(order().set(HeaderField.SENDER_PARTY, "4711")
                .set(HeaderField.SENDER_PARTY_AGENCY, "016")
                .set(HeaderField.SENDER_PARTY_SCHEME, "DUNS")));
        browser.eventually(() -> assertThat(headerAsRead()).contains("DUNS"));

        browser.type("Sender party", "ACME");
        browser.click("Try it");

        browser.eventually(() -> assertThat(headerAsRead()).contains("ACME").doesNotContain("DUNS"));
    }

    private static String headerAsRead() {
        return browser.driver.findElement(By.cssSelector("details.card")).getDomProperty("textContent");
    }

    @Test
    void aTrialShowsTheMappedDocumentAndCallsAStaleDraftStale() throws Exception {
        Path stylesheet = Files.writeString(folder.resolve("bill.xsl"), """
                <Bill xsl:version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"><xsl:value-of select="."/></Bill>""");
        signInAt("Priority rules");
        addRule("mine", "high", Map.of("Interface", "A"));
        site.editRules(rules -> rules.replace(
                        "to: [BILLING]", "to: [{service: BILLING, mapping: \"xiheader:map:file:" + stylesheet + "\"}]")
                + "priorities: [{name: theirs, priority: low, match: {interface: B}}]\n");
        browser.open("Try a message");
        browser.type("An XI message", "<Header><Priority>9</Priority></Header><Invoice>42</Invoice>");
        browser.type("Sender service", "SHOP");
        browser.type("Interface", "Invoice_Out");
        browser.driver.findElement(By.name("map")).click();

        browser.click("Try it");

        browser.sees(
                "Mapped for BILLING", "<Bill>42</Bill>", "Your draft is stale", "the message's own priority counts");
        browser.picture("mapped");
    }
}
