// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import static io.xiheader.rules.Fixtures.UNTOUCHABLE;
import static io.xiheader.rules.Fixtures.load;
import static io.xiheader.rules.Fixtures.order;
import static io.xiheader.rules.Fixtures.withReceivers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.xiheader.header.HeaderField;
import io.xiheader.header.XiHeader;
import io.xiheader.match.Conflict;
import io.xiheader.priority.PriorityRule;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PriorityRulesTest {
    private static final String R1 = "\n- {name: R1, priority: high, match: {senderService: A1}}";
    private static final String R2 = "\n- {name: R2, priority: high, match: {interface: B1}}";
    private static final String R3 = "\n- {name: R3, priority: low, match: {senderService: '*', interface: '*'}}";

    @Test
    void crossingRulesConflictWhateverTheirPrioritiesAndTheErrorNamesBothAndAMessage() {
        RulesException e =
                catchThrowableOfType(RulesException.class, () -> load("version: 1\npriorities:" + R1 + R2 + R3));

        assertThat(e)
                .hasMessage("rules.yaml:4: the priority rules 'R1' (line 3) and 'R2' (line 4) conflict: both match a"
                        + " message with senderService 'A1', interface 'B1', and neither is more specific. Give 'R1' a value for interface"
                        + " that 'R2' does not match, or 'R2' a value for senderService that 'R1' does not match;"
                        + " or make one a special case of the other, as {senderService: A1, interface: B1}");
        Conflict conflict = e.problems().get(0).conflict();
        assertThat(List.of(conflict.first().name(), conflict.second().name())).containsExactly("R1", "R2");
        assertThat(conflict.example()).isEqualTo(Map.of(HeaderField.SENDER_SERVICE, "A1", HeaderField.INTERFACE, "B1"));
    }

    @Test
    void aRuleForEverythingConflictsWithNoneAndLosesToAll() {
        RuleSet rules = load("version: 1\npriorities:" + R3 + R1);

        assertThat(rules.priorityRule(Map.of(HeaderField.SENDER_SERVICE, "A1")::get))
                .map(PriorityRule::name)
                .contains("R1");
        assertThat(rules.priorityRule(XiHeader.EMPTY)).map(PriorityRule::name).contains("R3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            receiverParty: ACME, receiverService: ORDERS      | true
            receiverParty: "012345678"                        | false
            interface: Order_Out                              | true
            interface: Order_In                               | false
            receiverInterface: Order_In                       | true
            namespace: "urn:example:*"                        | true
            senderParty: ""                                   | true
            senderService: ""                                 | false
            senderService: SHOP*                              | true
            senderService: SHOP*P                             | false
            senderService: shop                               | false
            qualityOfService: exactlyonce                     | true
            systemAckRequested: false                         | true
            messageId: 0A1B2C3D00004000800000000000ABCD       | true
            """)
    void rulesSeeACopyWithTheSendersInterfaceAndThePartiesOwnNames(String match, boolean applies) {
        RuleSet rules = withReceivers("""
                routing: [{rules: [{to: {party: ACME, service: ORDERS, interface: Order_In}}]}]
                priorities: [{name: p, priority: high, match: {%s}}]
                """.formatted(match));
        XiHeader copy = rules.determine(order().build(), UNTOUCHABLE).get(0).header();

        assertThat(rules.priorityRule(copy).isPresent()).isEqualTo(applies);
        assertThat(rules.priorityRule(copy.fields()::get).isPresent()).isEqualTo(applies);
    }

    @Test
    void tenThousandRulesWithWildcardsAtBothEndsLoadAndAreFound() {
        RuleSet rules = load("version: 1\npriorities:\n"
                + IntStream.range(0, 10_000)
                        .mapToObj(i -> "- {name: r%d, priority: low, match: {interface: 'I%d_*_%d'}}\n"
                                .formatted(i, i % 100, i / 100))
                        .collect(Collectors.joining()));

        assertThat(rules.priorityRule(Map.of(HeaderField.INTERFACE, "I34_x_12")::get))
                .map(PriorityRule::name)
                .contains("r1234");
        assertThat(rules.priorityRule(Map.of(HeaderField.INTERFACE, "I34_12")::get))
                .isEmpty();
    }
}
