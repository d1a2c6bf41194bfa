// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.routing;

import static io.xiheader.rules.Fixtures.ID;
import static io.xiheader.rules.Fixtures.UNTOUCHABLE;
import static io.xiheader.rules.Fixtures.entry;
import static io.xiheader.rules.Fixtures.order;
import static io.xiheader.rules.Fixtures.outcome;
import static io.xiheader.rules.Fixtures.withReceivers;
import static io.xiheader.rules.Fixtures.xml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.header.Address;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.Party;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.routing.Copy;
import io.xiheader.rules.RuleSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeterminationTest {
    private static final Party DUNS = new Party("012345678", "016", "DUNS");
    private static final Party GLN = new Party("4012345000009", "009", "GLN");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # sender | interface | named in the message | outcome
            OTHER    | Any       | A B                  | A B
            OTHER    | Any       |                      | NO_RECEIVER
            OTHER    | Any       | A NOBODY             | UNKNOWN_RECEIVER
            SHOP     | Unknown   | A                    | NO_ENTRY
            SHOP     | Open      |                      | A
            SHOP     | Open      | B                    | A B
            SHOP     | Open      | B ACME/ORDERS        | A B ACME/ORDERS
            SHOP     | Open      | B C                  | UNAUTHORISED_RECEIVER
            SHOP     | Open      | ACME/NOBODY          | UNKNOWN_RECEIVER
            SHOP     | Open      | ACME/B               | UNKNOWN_RECEIVER
            SHOP     | Open      | EVIL/B               | UNAUTHORISED_RECEIVER
            SHOP     | Closed    | B                    | A
            SHOP     | Closed    | NOBODY               | A
            SHOP     | NotHeld   | B                    | A
            """)
    void receiversInTheMessageCountOnlyWhereTheRulesAllow(String sender, String sent, String named, String expected) {
        RuleSet rules = withReceivers("""
                routing:
                  - match: {senderService: SHOP, interface: Open}
                    rules: [{to: [A]}, {fromMessage: [B]}, {fromMessage: [ACME/*]}]
                  - match: {senderService: SHOP, interface: Closed}
                    rules: [{to: [A]}]
                  - match: {senderService: SHOP, interface: NotHeld}
                    rules: [{to: [A]}, {when: {header: QueueId, exists: true}, fromMessage: [B]}]
                """);
        XiHeader.Builder header = order().sender(Address.ofService(sender))
                .senderInterface(new InterfaceName(sent, "urn:x"))
                .receivers(
                        named == null
                                ? List.of()
                                : Stream.of(named.split(" "))
                                        .map(Address::parse)
                                        .toList());

        assertThat(outcome(rules, header, UNTOUCHABLE)).isEqualTo(expected);
    }

    @Test
    void anUnauthorisedReceiverIsNamedInTheError() {
        XiHeader header = order().receiver(Address.ofService("C")).build();

        assertThatThrownBy(() -> entry("rules: [{fromMessage: [B]}]").determine(header, UNTOUCHABLE))
                .hasMessage("The message names the receiver C, which the routing entry 'orders' does not authorise");
    }

    @Test
    void aSlashInAServiceDoesNotReachAPartysReceiver() {
        assertThat(outcome(withReceivers(""), order().receiver(Address.ofService("ACME/ORDERS")), UNTOUCHABLE))
                .isEqualTo("UNKNOWN_RECEIVER");
    }

    @Test
    void onlyTheMostSpecificEntryAppliesAndTheReceiverKeysTestWhatTheSenderWrote() {
        RuleSet rules = withReceivers("""
                routing:
                  - {match: {interface: Order*}, rules: [{to: A}]}
                  - {match: {interface: Order_Out, receiverParty: ACME}, rules: [{to: C}]}
                  - {match: {interface: Order_Out}, rules: [{to: B}]}
                """);

        assertThat(outcome(rules, order(), UNTOUCHABLE)).isEqualTo("B");
        assertThat(outcome(rules, order().set(HeaderField.INTERFACE, "Orders"), UNTOUCHABLE))
                .isEqualTo("A");
        assertThat(outcome(rules, order().receiver(new Address(GLN, "VIRTUAL")), UNTOUCHABLE))
                .isEqualTo("C");
    }

    @Test
    void aPartyIsKnownByAnyIdentifierAndItsCopyCarriesTheOneItExpects() {
        RuleSet rules = withReceivers("routing: [{match: {senderParty: ACME}, rules: [{fromMessage: ACME/ORDERS}]}]");
        XiHeader header = order().sender(new Address(GLN, "SHOP"))
                .receiver(new Address(GLN, "ORDERS"))
                .build();

        Copy copy = rules.determine(header, UNTOUCHABLE).get(0);

        assertThat(copy.receiver()).isEqualTo("ACME/ORDERS");
        assertThat(copy.header().receiver()).isEqualTo(new Address(DUNS, "ORDERS"));
        assertThat(copy.header().sender()).isEqualTo(header.sender());
    }

    @ParameterizedTest
    @CsvSource({"ACME,016,DUNS", "012345678,009,GLN", "012345678,999,DUNS", "012345678,'',''"})
    void onlyAgencySchemeAndValueTogetherIdentifyAParty(String name, String agency, String scheme) {
        RuleSet rules = withReceivers("routing: [{match: {senderParty: ACME}, rules: [{to: A}]}]");

        assertThat(outcome(rules, order().sender(new Address(new Party(name, agency, scheme), "S")), UNTOUCHABLE))
                .isEqualTo("NO_RECEIVER");
    }

    @Test
    void aSingleCopyKeepsTheIdAlsoIfItsReceiverIsReachedTwice() {
        List<Copy> copies = entry("rules: [{to: [A, A]}, {to: {service: A, interface: Order_Out}}]")
                .determine(order().build(), UNTOUCHABLE);

        assertThat(copies).hasSize(1);
        assertThat(copies.get(0).header().get(HeaderField.MESSAGE_ID)).isEqualTo(ID);
        assertThat(copies.get(0).header().get(HeaderField.ORIGINAL_MESSAGE_ID)).isEqualTo(ID);
    }

    @Test
    void severalCopiesGetIdsThatDependOnlyOnOriginalReceiverAndInterface() {
        RuleSet rules = entry("rules: [{to: [A, B, {service: A, interface: Log_In, namespace: 'urn:audit'}]}]");
        List<Copy> copies = rules.determine(order().build(), UNTOUCHABLE);
        XiHeader respelt = order().set(
                        HeaderField.MESSAGE_ID, ID.replace("-", "").toUpperCase(Locale.ROOT))
                .build();
        List<Copy> repeated = entry("rules: [{to: [C, A]}]").determine(respelt, UNTOUCHABLE);

        assertThat(copies)
                .extracting(copy -> copy.header().messageId())
                .doesNotHaveDuplicates()
                .doesNotContain(MessageId.parse(ID));
        assertThat(copies).allSatisfy(copy -> {
            assertThat(copy.header().originalMessageId()).hasToString(ID);
            assertThat(copy.header().senderInterface().name()).isEqualTo("Order_Out");
        });
        assertThat(copies.get(2).header().receiverInterface()).hasToString("urn:audit^Log_In");
        assertThat(repeated.get(1).header().messageId())
                .isEqualTo(copies.get(0).header().messageId())
                .isEqualTo(MessageId.derivedFrom(ID, "A", "urn:example:orders", "Order_Out"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            error        | ExactlyOnce | NO_RECEIVER
            ignore       | ExactlyOnce | ignored
            {to: [B, C]} | ExactlyOnce | B C
            ignore       | BestEffort  | NO_RECEIVER
            {to: [B]}    | BestEffort  | B
            {to: [B, C]} | BestEffort  | SEVERAL_RECEIVERS
            """)
    void withoutAReceiverTheEntryDecidesAndASynchronousCallNeedsExactlyOne(
            String setting, String quality, String expected) {
        RuleSet rules = entry("noReceiver: " + setting + "\nrules: [{when: {header: Interface, equals: X}, to: A}]");

        assertThat(outcome(rules, order().set(HeaderField.QUALITY_OF_SERVICE, quality), UNTOUCHABLE))
                .isEqualTo(expected);
    }

    @Test
    void aReceiverGetsEachOfItsInterfacesWhoseConditionHolds() {
        RuleSet rules = entry("""
                rules: [{fromMessage: "*"}]
                interfaces:
                  - {service: A, interface: Head_In, when: {xpath: /r/head, exists: true}}
                  - {service: A, interface: Item_In, when: {xpath: /r/item, exists: true}}
                """);
        XiHeader.Builder header = order().receiver(Address.ofService("A"));

        assertThat(rules.determine(header.build(), xml("<r><item/><head/></r>")))
                .extracting(copy -> copy.header().receiverInterface().toString())
                .containsExactly("urn:example:orders^Head_In", "urn:example:orders^Item_In");
        assertThat(outcome(rules, header, xml("<r><item/></r>"))).isEqualTo("A");
        assertThat(outcome(rules, header, xml("<r/>"))).isEqualTo("NO_INTERFACE");
        assertThat(outcome(rules, order().receiver(Address.ofService("B")), UNTOUCHABLE))
                .isEqualTo("B");
    }

    @Test
    void interfacesInOrderShareAQueueOfTheirOwn() {
        RuleSet rules =
                entry("rules: [{inOrder: true, to: [{service: A, interface: X}, {service: A, interface: Y}, B]}]");

        List<XiHeader> copies = rules.determine(order().build(), UNTOUCHABLE).stream()
                .map(Copy::header)
                .toList();
        XiHeader next = rules.determine(
                        order().messageId(MessageId.derivedFrom("next")).build(), UNTOUCHABLE)
                .get(0)
                .header();
        XiHeader inOrder = order().qualityOfService(QualityOfService.EXACTLY_ONCE_IN_ORDER)
                .queueId("Q1")
                .build();

        assertThat(copies.get(0).queueId().orElseThrow()).matches("[A-Z0-9]{16}");
        assertThat(copies.get(1).queueId()).isEqualTo(copies.get(0).queueId()).isNotEqualTo(next.queueId());
        assertThat(copies.get(2).qualityOfService()).isEqualTo(QualityOfService.EXACTLY_ONCE);
        assertThat(rules.determine(inOrder, UNTOUCHABLE))
                .allSatisfy(copy -> assertThat(copy.header().queueId()).contains("Q1"));
    }

    @Test
    void aCopyForAReceiverOfTheCallersChoiceHasTheHeaderThatARuleWouldGiveIt() {
        RuleSet rules = entry("rules: [{to: [ACME/ORDERS, A]}]");
        XiHeader header = order().build().completed();
        Copy byRule = rules.determine(header, UNTOUCHABLE).get(0);

        assertThat(byRule.entry()).isEqualTo("orders");
        assertThat(rules.copyFor(header, "ACME/ORDERS", false).header()).isEqualTo(byRule.header());
        assertThat(rules.copyFor(header, "A", true).header().messageId()).hasToString(ID);
        assertThatThrownBy(() -> rules.copyFor(header, "Z", true)).hasMessage("The rules have no receiver Z");
    }

    @ParameterizedTest
    @CsvSource({"ExactlyOnce, A", "BestEffort, AMBIGUOUS_MAPPING"})
    void responseMappingsClashOnlyForASynchronousCall(String quality, String expected) {
        RuleSet rules =
                entry("rules: [{to: [{service: A, responseMapping: 'm:1'}, {service: A, responseMapping: 'm:2'}]}]");

        assertThat(outcome(rules, order().set(HeaderField.QUALITY_OF_SERVICE, quality), UNTOUCHABLE))
                .isEqualTo(expected);
    }

    @Test
    void twoMappingsForOneCopyAreRefused() {
        RuleSet rules = entry("rules: [{to: {service: A, mapping: 'm:1'}}, {to: {service: A, mapping: 'm:2'}}]");

        assertThat(outcome(rules, order(), UNTOUCHABLE)).isEqualTo("AMBIGUOUS_MAPPING");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {todo: write me}                                                     | UNSUPPORTED
            {when: {header: Interface, equals: X}, todo: write me}               | A
            {to: {service: B, todo: write me}}                                   | UNSUPPORTED
            {to: B, when: [{todo: write me}, {xpath: /r, exists: true}]}         | UNSUPPORTED
            {to: B, when: [{todo: write me}, {xpath: /x, exists: true}]}         | A
            {to: B, when: {any: [{todo: write me}, {xpath: /r, exists: true}]}}  | A B
            {to: B, when: {any: [{todo: write me}, {xpath: /x, exists: true}]}}  | UNSUPPORTED
            """)
    void aTodoFailsJustTheMessagesThatDependOnIt(String rule, String expected) {
        RuleSet rules = entry("rules: [{to: A}, " + rule + "]");

        assertThat(outcome(rules, order(), xml("<r/>"))).isEqualTo(expected);
        assertThat(rules.todos()).containsExactly("orders: write me");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {to: A}                          | ExactlyOnce
            {to: A, inOrder: true}           | ExactlyOnceInOrder
            {to: A}, {to: A}                 | ExactlyOnce
            {to: A}, {to: A, inOrder: true}  | ExactlyOnceInOrder
            {to: A, inOrder: true}, {to: A}  | ExactlyOnceInOrder
            """)
    void aReceiversInterfacesAreInOrderIfAnyRuleThatReachesItSaysSo(String rules, String quality) {
        RuleSet set =
                entry("rules: [" + rules + "]\ninterfaces: [{service: A, interface: X}, {service: A, interface: Y}]");

        assertThat(set.determine(order().build(), UNTOUCHABLE))
                .extracting(copy -> copy.header().get(HeaderField.QUALITY_OF_SERVICE))
                .containsExactly(quality, quality);
    }

    @Test
    void aRefusalForWantOfAReceiverSaysWhyIgnoreDidNotApply() {
        XiHeader call = order().qualityOfService(QualityOfService.BEST_EFFORT).build();

        assertThatThrownBy(() -> entry("noReceiver: ignore").determine(call, UNTOUCHABLE))
                .hasMessage("No rule of the routing entry 'orders' gives a receiver for urn:example:orders^Order_Out"
                        + " from SHOP; a synchronous call cannot be ignored");
    }

    @Test
    void anUnknownIdentifierGoesByItsValueUnlessThatIsAPartysName() {
        RuleSet rules = withReceivers("");

        assertThat(rules.normalize(new Address(new Party("42", "016", "DUNS"), "S")))
                .hasToString("42/S");
        assertThat(rules.normalize(new Address(new Party("ACME", "016", "DUNS"), "S")))
                .hasToString("016:DUNS:ACME/S");
    }
}
