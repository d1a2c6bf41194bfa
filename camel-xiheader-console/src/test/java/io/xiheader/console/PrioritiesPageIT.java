// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.priority.PriorityRule;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

class PrioritiesPageIT extends BrowserTestSupport {
    private List<String> inForce() {
        return site.component.rulesSource().current().priorities().stream()
                .map(PriorityRule::name)
                .toList();
    }

    @Test
    void conflictingRulesCannotBeSavedAndResetDropsWhatIsUnsaved() throws Exception {
        browser.driver.get(site.url());
        browser.type("User", "admin");
        browser.type("Password", "wrong" + Keys.ENTER);
        browser.sees("The user name or the password is wrong");
        browser.picture("sign-in");
        signInAt("Priority rules");
        browser.sees("There are no priority rules");
        addRule("R1", "high", Map.of("Sender service", "A1"));
        addRule("R2", "low", Map.of("Interface", "B1"));
        addRule("R3", "normal", Map.of("Sender service", "*"));

        browser.click("Save");
        browser.sees("R1 and R2 conflict", "Example message Sender service A1 Interface B1", "3 unsaved changes");
        browser.picture("conflict");
        assertThat(browser.text("tr.conflicting strong")).isEqualTo("R1 R2");
        assertThat(inForce()).isEmpty();

        browser.click("Delete R2");
        browser.click("Save");
        browser.sees("The rules are in force");
        assertThat(inForce()).containsExactly("R1", "R3");

        browser.click("Delete R3");
        browser.click("Edit R1");
        browser.type("Priority", "low");
        browser.picture("editor");
        browser.click("Put into the draft");
        browser.sees("R1 changed low", "R3 deleted");
        browser.click("Reset");
        browser.sees("R1 high", "R3 normal");
        browser.seesNo("unsaved");

        browser.open("Changes");
        browser.sees("admin add rule R1: high {senderService: A1}");
    }

    @Test
    void aRuleIsMadeAndSavedByKeyboardAlone() {
        browser.driver.get(site.url() + "/#/priorities");
        browser.sees("Sign in");
        browser.press("admin", Keys.TAB, Installation.ADMIN_PASSWORD, Keys.ENTER);
        browser.sees("There are no priority rules");
        browser.tabTo("New rule");
        browser.press(Keys.ENTER);
        browser.sees("Put into the draft");
        assertThat(browser.field("Sender service").findElements(By.xpath("../datalist/option")))
                .extracting(option -> option.getDomAttribute("value"))
                .containsExactly("PORTAL", "SHOP");
        browser.press("rush");
        browser.tabTo("Sender service");
        browser.press("BW", Keys.ENTER);
        browser.sees("rush new high");
        assertThat(browser.focused()).isEqualTo("New rule");
        browser.tabTo("Save");
        browser.press(Keys.ENTER);

        browser.sees("The rules are in force");
        assertThat(inForce()).containsExactly("rush");
    }

    @Test
    void someoneElsesChangeIsShownAndBothAreKept() throws Exception {
        signInAt("Priority rules");
        addRule("mine", "high", Map.of("Sender service", "SHOP"));
        Files.writeString(
                site.rules,
                Files.readString(site.rules)
                        + "priorities: [{name: theirs, priority: low, match: {senderService: BW}}]\n");

        browser.click("Save");
        browser.sees("Nothing was saved", "theirs new low Sender service BW");
        browser.picture("changed");
        browser.click("Put my changes on top of theirs");
        browser.click("Save");

        browser.sees("The rules are in force");
        assertThat(inForce()).containsExactly("theirs", "mine");
    }

    @Test
    void aDraftOutlastsItsSession() {
        signInAt("Priority rules");
        addRule("mine", "high", Map.of());
        browser.driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());

        browser.type("User", "admin");
        browser.type("Password", Installation.ADMIN_PASSWORD + Keys.ENTER);

        browser.sees("mine new high every message");
    }

    @Test
    void whereTheFileCannotBeWrittenTheResultIsDownloaded() throws Exception {
        restartWith(component -> component.setRules("classpath:rules.yaml"));
        signInAt("Priority rules");
        browser.sees("Changes cannot be saved here");
        addRule("rush", "high", Map.of("Interface", "Rush*"));
        browser.click("Download the file");

        browser.eventually(() -> assertThat(browser.downloads.resolve("rules.yaml"))
                .exists()
                .content()
                .contains("# always", "Rush*"));
    }

    @Test
    void aSaveThatFailsToWriteSaysSoAndKeepsTheDraftAndTheFile() throws Exception {
        // Permissions do not stop root. This name does: that of the temporary file beside it gets too long.
        Path file = Files.copy(site.rules, folder.resolve("r".repeat(215) + ".yaml"));
        restartWith(component -> component.setRules("file:" + file));
        signInAt("Priority rules");
        addRule("rush", "high", Map.of());

        browser.click("Save");

        browser.sees("Nothing was saved", "The rules file cannot be written", "1 unsaved change", "Download the file");
        browser.seesNo("Exception", "in force");
        assertThat(inForce()).isEmpty();
        assertThat(file).hasSameBinaryContentAs(site.rules);
    }

    @Test
    void aRuleThatConflictsWithAThousandGivesThreeBlocksAndSaysThatThereMayBeMore() throws Exception {
        site.editRules(rules -> IntStream.range(0, 1000)
                .mapToObj(i -> "  - {name: r%d, priority: low, match: {interface: I%<d}}\n".formatted(i))
                .collect(Collectors.joining("", rules + "priorities:\n", "")));
        signInAt("Priority rules");
        // Reading a long table through the driver is slow.
        browser.driver.findElement(By.cssSelector("[type=search]")).sendKeys("wide");
        addRule("wide", "high", Map.of("Sender service", "SHOP"));

        browser.click("Save");

        browser.sees("and wide conflict", "wide may conflict with further rules");
        assertThat(browser.driver.findElements(By.cssSelector("[role=alert] .facts")))
                .hasSize(3);
    }

    @Test
    void commentsFollowAnEditedRuleAndDoNotPassFromADeletedOneToANewOne() throws Exception {
        site.editRules(rules -> rules + """
                priorities:
                  # Customers wait.
                  - {name: rush, priority: high, match: {interface: A}} # since May
                  # At night.
                  - {name: bulk, priority: low, match: {interface: B}} # big
                """);
        signInAt("Priority rules");
        browser.click("Edit rush");
        browser.type("Name", "hurry");
        browser.type("Interface", "C" + Keys.ENTER);
        browser.click("Edit hurry");
        browser.type("Name", "urgent" + Keys.ENTER);
        browser.click("Delete bulk");
        addRule("other", "low", Map.of("Interface", "D"));

        browser.click("Save");

        browser.sees("The rules are in force");
        assertThat(site.rules).content().endsWith("""
                priorities:
                  # Customers wait.
                  # since May
                  - {name: urgent, priority: high, match: {interface: C}}
                  - {name: other, priority: low, match: {interface: D}}
                  # At night.
                """);
    }

    @Test
    void aMessageIsTriedUnderTheSavedRulesAndUnderTheDraft() throws Exception {
        Path file = Files.write(
                folder.resolve("order.xi"),
                Installation.saved(Installation.header("SHOP", "Order_Out"), Installation.order("NO")));
        signInAt("Priority rules");
        addRule("abroad", "high", Map.of("Receiver service", "CUSTOMS"));
        browser.open("Try a message");
        browser.type("An XI message", Installation.order("DE"));
        browser.type("Sender service", "PORTAL");
        browser.click("Try it");
        browser.sees("The receivers are not known", "The endpoint's answer, to go on with");
        browser.picture("try-lookup");

        browser.field("Sender service").clear();
        browser.driver.findElement(By.cssSelector("[type=file]")).sendKeys(file.toString());
        browser.click("Try it");

        browser.sees("Under the saved rules", "CUSTOMS Order_Out high was normal The rule “abroad”", "(found 'NO')");
        browser.picture("try");
        assertThat(site.endpointCalls).hasValue(0);
    }
}
