// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.xiheader.header.Priority;
import io.xiheader.queue.Status;
import io.xiheader.rules.RuleSet;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PrioritiesApiTest extends InstallationTestSupport {
    private static final String R1 = "{'name': 'R1', 'priority': 'high', 'match': {'senderService': 'SHOP'}}";
    private static final String R2 = "{'name': 'R2', 'priority': 'low', 'match': {'interface': 'Order_Out'}}";
    private static final String THEIRS = "priorities:\n  - {name: theirs, priority: low, match: {senderService: BW}}\n";

    private String draft(String... rules) throws Exception {
        return "{'version': '" + admin.get("priorities").at("/version") + "', 'rules': [" + String.join(",", rules)
                + "]}";
    }

    private ApiClient.Answer save(Object draft) throws Exception {
        return admin.call("PUT", "priorities", draft);
    }

    @Test
    void aSaveKeepsTheRestOfTheFileAndIsInForceAtOnce() throws Exception {
        String before = Files.readString(site.rules);

        assertThat(save(draft(R1)).at("/nodes/0/name")).isNotEmpty();
        site.send(Installation.header("SHOP", "Order_Out"), Installation.order("DE"));

        assertThat(Files.readString(site.rules)).startsWith(before).contains("R1");
        assertThat(site.awaitStatus(Status.DELIVERED, 1).get(0).priority()).isEqualTo(Priority.HIGH);
        await().until(() -> admin.get("priorities").at("/nodes/0/current").equals("true"));
    }

    @Test
    void eachChangedRuleIsLoggedWithItsAuthor() throws Exception {
        save(draft(R1));
        save(draft(R1.replace("high", "low")));
        save(draft());

        JsonNode changes = admin.get("changes?user=admin").json();
        assertThat(changes.findValuesAsText("action")).containsExactly("delete rule", "change rule", "add rule");
        assertThat(changes.findValuesAsText("user")).containsOnly("admin");
        assertThat(changes.at("/changes/1/detail").asText())
                .isEqualTo("R1: low {senderService: SHOP}, was R1: high {senderService: SHOP}");
    }

    @Test
    void aConflictNamesBothRulesAndAnExampleAndSavesNothing() throws Exception {
        ApiClient.Answer answer = save(draft(R1, R2));

        assertThat(answer.status()).isEqualTo(422);
        assertThat(answer.json().at("/problems/0/rules").findValuesAsText("name"))
                .containsExactly("R1", "R2");
        assertThat(answer.json().at("/problems/0/example"))
                .hasToString("{\"senderService\":\"SHOP\",\"interface\":\"Order_Out\"}");
        assertThat(Files.readString(site.rules)).doesNotContain("R1");
    }

    @Test
    void someoneElsesPriorityRulesAreNeverOverwrittenUnseen() throws Exception {
        String stale = draft(R1);
        Files.writeString(site.rules, Files.readString(site.rules) + THEIRS);

        ApiClient.Answer answer = save(stale);

        assertThat(answer.at("/code")).isEqualTo("changed");
        assertThat(answer.at("/rules/0/name")).isEqualTo("theirs");
        assertThat(Files.readString(site.rules)).endsWith(THEIRS);
    }

    @Test
    void someoneElsesChangeToAnotherSectionIsKept() throws Exception {
        String draft = draft(R1);
        Files.writeString(site.rules, Files.readString(site.rules).replace("notEquals: DE", "notEquals: AT"));

        assertThat(save(draft).status()).isEqualTo(200);
        assertThat(Files.readString(site.rules)).contains("notEquals: AT", "R1");
    }

    @Test
    void whatIsTypedStaysThePriorityRulesText() throws Exception {
        String typed = "x\"}, endpoint: 'direct:y' # {{home}} ]";
        RuleSet before = site.component.rulesSource().current();

        ApiClient.Answer answer = save(Map.of(
                "version", admin.get("priorities").at("/version"),
                "rules",
                        List.of(Map.of(
                                "name",
                                typed,
                                "priority",
                                "low",
                                "match",
                                Map.of("queueId", "", "interface", typed)))));

        assertThat(List.of(answer.at("/rules/0/name"), answer.at("/rules/0/match/interface")))
                .containsOnly(typed);
        assertThat(site.component.rulesSource().current().endpoints()).isEqualTo(before.endpoints());
    }

    @Test
    void aRuleThatIsWrongInItselfIsRefusedWithTheReason() throws Exception {
        Map<String, String> reasons = Map.of(
                R1.replace("senderService", "endpoint"),
                "'endpoint' is no attribute",
                R1.replace("SHOP", "*S*"),
                "more than one *",
                R1.replace("high", "urgent"),
                "urgent",
                R1.replace("R1", "a\\nreceivers: []"),
                "on one line",
                R1.replace("'SHOP'", "null"),
                "/rules/0/match/senderService",
                "{'name': 'all', 'priority': 'low'}",
                "match is missing",
                R1 + "," + R1.replace("SHOP", "BW"),
                "R1");
        for (Map.Entry<String, String> wrong : reasons.entrySet()) {
            assertThat(save(draft(wrong.getKey())).at("/error")).contains(wrong.getValue());
        }
        assertThat(site.component.rulesSource().current().priorities()).isEmpty();
    }

    @Test
    void aFileThatLostItsEndIsShownAsWaitingAndASaveActsAtOnce() throws Exception {
        String whole = Files.readString(site.rules);
        Files.writeString(site.rules, whole + THEIRS);
        site.component.rulesSource().reloadNow();

        Files.writeString(site.rules, whole);
        await().until(() -> admin.get("overview").at("/rulesWaiting").equals("true"));
        assertThat(site.component.rulesSource().current().priorities()).hasSize(1);

        Files.writeString(site.rules, whole + THEIRS);
        await().until(() -> admin.get("overview").at("/rulesWaiting").equals("false"));
        save(draft());
        assertThat(site.component.rulesSource().current().priorities()).isEmpty();
    }

    @Test
    void aBrokenFileIsLeftAloneAndOnlyAdminsSeeItsErrors() throws Exception {
        String draft = draft(R1);
        Files.writeString(site.rules, "version: 1\nrecievers: []\n");
        site.component.rulesSource().reloadNow();

        assertThat(save(draft).at("/code")).isEqualTo("bad-file");
        assertThat(site.rules).hasContent("version: 1\nrecievers: []\n");
        assertThat(admin.get("priorities").at("/fileProblem")).contains("recievers");
        assertThat(admin.basic("viewer", Installation.VIEWER_PASSWORD)
                        .get("priorities")
                        .at("/fileProblem"))
                .isEqualTo("It has errors.");
    }

    @Test
    void rulesThatCannotBeWrittenAreOfferedAsAFile() throws Exception {
        restartWith(component -> component.setRules("classpath:rules.yaml"));

        assertThat(save(draft(R1)).at("/code")).isEqualTo("not-writable");
        assertThat(admin.post("priorities/file", draft(R1)).text())
                .startsWith(Files.readString(site.rules))
                .contains("R1");
    }

    @Test
    void inputHelpComesFromTheRulesAndFromMessages() throws Exception {
        site.send(Installation.header("SHOP", "RushOrder_Out").conversationId("talk-1"), Installation.order("DE"));
        Map<String, JsonNode> help = new HashMap<>();
        admin.get("attributes")
                .json()
                .get("attributes")
                .forEach(attribute -> help.put(attribute.get("key").asText(), attribute));

        assertThat(help.get("interface").get("fromRules")).hasToString("[\"*Order_Out\",\"Invoice_Out\"]");
        assertThat(help.get("interface").get("seen")).hasToString("[\"RushOrder_Out\"]");
        assertThat(help.get("conversationId").get("seen")).hasToString("[\"talk-1\"]");
        assertThat(help.get("qualityOfService").get("choices")).hasSize(3);
    }
}
