// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import static io.xiheader.rules.Fixtures.entry;
import static io.xiheader.rules.Fixtures.order;
import static io.xiheader.rules.Fixtures.withReceivers;
import static io.xiheader.rules.Fixtures.xml;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.routing.RoutingException;
import org.junit.jupiter.api.Test;

class ExplanationTest {
    private static final RuleSet RULES = withReceivers("""
            routing:
              - {name: rest, rules: [{to: C}]}
              - name: orders
                match: {senderService: SHOP}
                rules:
                  - when:
                      - {xpath: /r/c, equals: DE}
                      - any: [{header: SenderParty, equals: X}, {xpath: /r/q, notEquals: "0"}]
                    to: [{party: ACME, service: ORDERS, interface: In, mapping: "m:secret"}, A]
                  - {when: {xpath: /r/c, like: F*}, to: B}
            priorities:
              - {name: shop, priority: low, match: {senderService: SHOP, receiverParty: A*}}
              - {name: acme, priority: high, match: {senderService: SHOP, receiverParty: ACME}}
            """);

    @Test
    void theTextShowsEntriesConditionsValuesCopiesAndPriorities() {
        assertThat(RULES.explain(order().build(), xml("<r><c>DE</c><c>A\nT</c></r>"))
                        .toText())
                .isEqualTo("""
                Message: urn:example:orders^Order_Out from SHOP

                Routing entry: orders {senderService: SHOP}
                  more specific than: rest {}
                  [yes] rule 1: to ACME/ORDERS as In, A
                        [yes] /r/c equals 'DE'  (found 'DE', 'A?T')
                        [yes] any of
                              [no]  SenderParty equals 'X'  (found '')
                              [yes] /r/q does not equal '0'  (found nothing)
                  [no]  rule 2: to B
                        [no]  /r/c is like 'F*'  (found 'DE', 'A?T')

                Receivers:
                  ACME/ORDERS, addressed as DUNS 012345678, interface urn:example:orders^In, mapped
                    priority high by rule acme {senderService: SHOP, receiverParty: ACME}
                      more specific than: shop {senderService: SHOP, receiverParty: A*}
                  A
                    priority normal: no priority rule matches
                """);
    }

    @Test
    void aRefusedMessageIsExplainedAsFarAsItCanBeRead() {
        Explanation explanation = RULES.explain(order().build(), xml("<r><c>FR</c><oops></r>"));

        assertThat(explanation.failure().kind()).isEqualTo(RoutingException.Kind.PAYLOAD_NOT_WELL_FORMED);
        assertThat(explanation.ignored()).isFalse();
        assertThat(explanation.toText()).contains("[?]   /r/c equals 'DE'  (found 'FR')", "[yes] rule 2", "Refused: ");
    }

    @Test
    void aBinaryPayloadThatNoOutcomeNeedsDoesNotSpoilTheExplanation() {
        RuleSet rules =
                entry("rules: [{to: A, when: {any: [{xpath: /r, exists: true}, {header: Interface, exists: true}]}}]");

        assertThat(rules.explain(order().build(), xml("a;b")).copies()).hasSize(1);
    }
}
