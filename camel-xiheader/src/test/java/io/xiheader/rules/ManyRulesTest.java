// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.header.HeaderField;
import io.xiheader.header.Priority;
import io.xiheader.match.Match;
import org.junit.jupiter.api.Test;

class ManyRulesTest {
    @Test
    void oneWideRuleIsReportedThreeTimesAndHidesNoOtherConflict() {
        RuleSet.Builder rules =
                RuleSet.builder().priority("wide", Priority.LOW, Match.of(HeaderField.INTERFACE, "Order"));
        for (int i = 0; i < 2000; i++) {
            rules.priority("s" + i, Priority.HIGH, Match.of(HeaderField.SENDER_SERVICE, "S" + i));
        }
        rules.priority("twin", Priority.HIGH, Match.of(HeaderField.SENDER_SERVICE, "S1999"));

        assertThatThrownBy(rules::build)
                .isInstanceOfSatisfying(
                        RulesException.class, e -> assertThat(e.problems()).hasSize(4))
                .hasMessageContainingAll("Any further conflicts of 'wide' are not listed", "'twin'");
    }

    @Test
    void rulesWhoseCheckWouldTakeQuadraticTimeAreRefused() {
        RuleSet.Builder rules = RuleSet.builder();
        for (int i = 0; i < 20_000; i++) {
            // Each even one overlaps each odd one in the interface, and none in the service.
            Match match = Match.of(HeaderField.INTERFACE, i % 2 == 0 ? "A" + i + "_*" : "*_B" + i)
                    .and(HeaderField.SENDER_SERVICE, "S" + i + "_*");
            rules.priority("p" + i, Priority.HIGH, match);
        }

        assertThatThrownBy(rules::build).hasMessageContaining("the priority rules overlap in too many ways");
    }

    @Test
    void aCharacterOfTwoUnitsMayLieAcrossTheParsersBuffers() {
        for (String shift : new String[] {"", "x"}) {
            String name = shift + "\uD83D\uDE00".repeat(3000);
            byte[] file = ("version: 1\npriorities: [{name: '" + name + "', priority: high}]").getBytes(UTF_8);

            assertThat(RuleSet.load(file, "rules").priorities().get(0).name()).isEqualTo(name);
        }
    }
}
