// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import static io.xiheader.rules.Fixtures.entry;
import static io.xiheader.rules.Fixtures.order;
import static io.xiheader.rules.Fixtures.withReceivers;
import static io.xiheader.rules.Fixtures.xml;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.content.Content;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.routing.RoutingException;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
    void atMostFiveValuesAreShown() {
        RuleSet rules = entry("rules: [{to: A, when: {xpath: /r/v, equals: 7}}]");

        assertThat(rules.explain(
                                order().build(), xml("<r><v>1</v><v>2</v><v>3</v><v>4</v><v>5</v><v>6</v><v>7</v></r>"))
                        .toText())
                .contains("[yes] /r/v equals '7'  (found '1', '2', '3', '4', '5', '...')");
    }

    @ParameterizedTest
    @CsvSource({"/r/a, /r/b, /r/c", "count(/a), count(/b), count(/c)"})
    void aBrokenPayloadIsNotReadAgainForEachCondition(String first, String second, String third) {
        RuleSet rules = entry(
                "rules: [{to: A, when: [{xpath: '%s', exists: true}, {xpath: '%s', exists: true}, {xpath: '%s', exists: true}]}]"
                        .formatted(first, second, third));
        AtomicInteger opened = new AtomicInteger();
        Content broken = new Content() {
            @Override
            public InputStream open() {
                opened.incrementAndGet();
                return new ByteArrayInputStream(Fixtures.bytes("<r>"));
            }

            @Override
            public long size() {
                return 3;
            }
        };

        assertThat(rules.explain(order().build(), broken).toText()).contains("[?]   " + third + " exists");
        assertThat(opened).as("once to explain, once to determine").hasValue(2);
    }

    @Test
    void computedReceiversDynamicValuesAndTodosAreShownWithoutAnEndpoint() {
        RuleSet rules = entry("""
                rules:
                  - {when: {dynamic: {namespace: "urn:d", name: N}, exists: true}, fromEndpoint: "m:secret", authorised: A}
                  - {when: {todo: ask sales}, fromContent: {service: A}, authorised: A}
                """);

        assertThat(rules.explain(order().build(), Fixtures.UNTOUCHABLE).toText())
                .contains(
                        "[no]  rule 1: receivers from an endpoint",
                        "[no]  " + DynamicConfiguration.key("urn:d", "N") + " exists  (found nothing)",
                        "[?]   rule 2: receivers from the content",
                        "[?]   todo: ask sales")
                .doesNotContain("secret");
    }

    @Test
    void aBinaryPayloadThatNoOutcomeNeedsDoesNotSpoilTheExplanation() {
        RuleSet rules =
                entry("rules: [{to: A, when: {any: [{xpath: /r, exists: true}, {header: Interface, exists: true}]}}]");

        assertThat(rules.explain(order().build(), xml("a;b")).copies()).hasSize(1);
    }
}
