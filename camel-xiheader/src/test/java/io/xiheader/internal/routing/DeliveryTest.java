// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.routing;

import static io.xiheader.rules.Fixtures.ID;
import static io.xiheader.rules.Fixtures.UNTOUCHABLE;
import static io.xiheader.rules.Fixtures.entry;
import static io.xiheader.rules.Fixtures.order;
import static io.xiheader.rules.Fixtures.withReceivers;
import static io.xiheader.rules.Fixtures.xml;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.content.Content;
import io.xiheader.header.Address;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.routing.Copy;
import io.xiheader.routing.Delivery;
import io.xiheader.routing.Mappings;
import io.xiheader.routing.RoutingException;
import io.xiheader.rules.Fixtures;
import io.xiheader.rules.RuleSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A copy is made under one set of rules, waits, and is delivered under another. */
class DeliveryTest {
    private static final String DE = "{when: {xpath: /c, equals: DE}, to: {service: A, mapping: 'm:de'}}";
    private static final String FR = "{when: {xpath: /c, equals: FR}, to: {service: A, mapping: 'm:fr'}}";
    private static final String US = "{when: {xpath: /c, equals: US}, to: A}";
    private static final RuleSet BEFORE = rules(DE, FR, US);

    @Test
    void underTheSameEntryEachCopyKeepsItsMappingWithoutALookAtThePayload() {
        RuleSet renamed = withReceivers("routing:\n- {match: {senderService: X}}\n"
                + "- {name: other, match: {senderService: SHOP}, rules: [" + String.join(",", DE, FR, US) + "]}");

        assertThat(mapping(renamed, copy(BEFORE, "FR"), UNTOUCHABLE)).isEqualTo("m:fr");
        assertThat(mapping(renamed, copy(BEFORE, "US"), UNTOUCHABLE)).isEmpty();
    }

    @Test
    void theReferenceOfTheFirstReleaseIsStillWrittenAndRead() {
        String released = "1:5b1652d6cf44:99b4a4981612:3683067a6a41::::B%3A1:X+Y";
        XiHeader header = Fixtures.order().receiver(Address.parse("B:1/X Y")).build();
        RuleSet same = Fixtures.load("""
                version: 1
                receivers: [{service: A, endpoint: 'mock:a'}]
                routing:
                - match: {senderService: SHOP}
                  rules: [%s]
                """.formatted(DE));
        Copy copy = same.determine(header, Fixtures.xml("<c>DE</c>")).get(0);

        assertThat(copy.reference()).isEqualTo(released);
        assertThat(mapping(same, new Copy(copy.header(), "A", released, ""), UNTOUCHABLE))
                .isEqualTo("m:de");
    }

    static Stream<Arguments> changes() {
        return Stream.of(
                Arguments.of("reordered", rules(US, FR, DE), "m:de m:fr -"),
                Arguments.of("a mapping mended", rules(DE.replace("m:de", "m:new"), FR, US), "m:new m:fr -"),
                Arguments.of(
                        "mappings swapped",
                        rules(DE.replace("m:de", "m:fr"), FR.replace("m:fr", "m:de"), US),
                        "m:fr m:de -"),
                Arguments.of(
                        "a mapping added",
                        rules(DE, FR, US.replace("to: A", "to: {service: A, mapping: 'm:us'}")),
                        "m:de m:fr m:us"),
                Arguments.of("a rule deleted", rules(FR, US), "MAPPING_GONE m:fr -"),
                Arguments.of(
                        "a mapping dropped", rules(DE.replace(", mapping: 'm:de'", ""), FR), "MAPPING_GONE m:fr -"),
                Arguments.of("a mapping given up", rules(DE.replace("m:de", "none"), FR), "- m:fr -"),
                Arguments.of("a condition narrowed", rules(DE.replace("DE", "AT"), FR), "m:de m:fr -"),
                Arguments.of("made ambiguous", rules(DE, FR.replace("FR", "[DE, FR]")), "AMBIGUOUS_MAPPING m:fr -"),
                Arguments.of(
                        "moved to interfaces",
                        entry("rules: [{to: A}]\ninterfaces: [{service: A, mapping: 'm:all'}]"),
                        "m:all m:all m:all"),
                Arguments.of(
                        "the match widened",
                        withReceivers("routing: [{rules: [" + DE.replace("m:de", "m:new") + "]}]"),
                        "m:new MAPPING_GONE -"),
                Arguments.of("the entry deleted", withReceivers(""), "MAPPING_GONE MAPPING_GONE -"),
                Arguments.of(
                        "the receiver deleted", RuleSet.empty(), "UNKNOWN_RECEIVER UNKNOWN_RECEIVER UNKNOWN_RECEIVER"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("changes")
    void underChangedRulesACopyGetsTheRightMappingOrAnError(String change, RuleSet after, String expected) {
        assertThat(Stream.of("DE", "FR", "US")
                        .map(country -> mapping(after, copy(BEFORE, country), payload(country)))
                        .map(mapping -> mapping.isEmpty() ? "-" : mapping)
                        .collect(Collectors.joining(" ")))
                .as(change)
                .isEqualTo(expected);
    }

    @Test
    void changedConditionsSeeTheHeaderThatTheSenderWrote() {
        String keys = """
                rules:
                  - when:
                      - {header: ReceiverService, equals: "VIR:TUAL"}
                      - {header: QualityOfService, equals: ExactlyOnce}
                      - {header: MessageId, equals: %s}
                    inOrder: true
                    to: [{service: A, interface: X, mapping: "m:old"}, {service: A, interface: Y}]
                """.formatted(ID);
        Copy copy = entry(keys)
                .determine(order().receiver(Address.ofService("VIR:TUAL")).build(), UNTOUCHABLE)
                .get(0);

        assertThat(mapping(entry(keys.replace("m:old", "m:new")), copy, UNTOUCHABLE))
                .isEqualTo("m:new");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # the rule's targets                                   | the copy's mapping
            {service: A, interface: X, mapping: "m:own"}           | m:own
            {service: A, interface: X}                             | ''
            A                                                      | m:listed
            A, {service: A, interface: X}                          | m:listed
            A, {service: A, interface: X, mapping: "m:own"}        | AMBIGUOUS_MAPPING
            A, {service: A, interface: Y, mapping: "m:other"}      | m:listed
            B                                                      | m:listed
            """)
    void aWaitingCopyGetsTheMappingOfItsOwnInterface(String targets, String expected) {
        Copy copy = copy(rules("{to: {service: A, interface: X}}"), "DE");
        RuleSet after = entry("""
                rules: [{to: [%s]}]
                interfaces:
                  - {service: A, interface: X, mapping: "m:listed", when: {xpath: /c, equals: DE}}
                  - {service: A, interface: X, mapping: "m:french", when: {xpath: /c, equals: FR}}
                  - {service: A, interface: Y, mapping: "m:other"}
                  - {service: B, interface: X, mapping: "m:other"}
                """.formatted(targets));

        assertThat(mapping(after, copy, payload("DE"))).isEqualTo(expected);
    }

    @Test
    void aChangedEntryThatMapsOnlyOtherCopiesDoesNotOpenThePayload() {
        RuleSet after = rules(US, "{to: {service: B, mapping: 'm:b'}}");

        assertThat(mapping(after, copy(BEFORE, "US"), UNTOUCHABLE)).isEmpty();
    }

    @Test
    void aCopyThatARuleChoseDoesNotGetTheMappingOfTheDefaultReceiver() {
        RuleSet after = entry("noReceiver: {to: {service: A, mapping: 'm:default'}}\nrules: [" + US + "]");

        assertThat(mapping(after, copy(BEFORE, "US"), payload("US"))).isEmpty();
    }

    @Test
    void aDefaultReceiversMappingCanBeMended() {
        Copy copy = copy(entry("noReceiver: {to: {service: A, mapping: 'm:old'}}"), "DE");

        assertThat(mapping(entry("noReceiver: {to: {service: A, mapping: 'm:new'}}"), copy, UNTOUCHABLE))
                .isEqualTo("m:new");
    }

    @Test
    void aSynchronousCallGetsAllThreeMappingsAndTheReceiversEndpoint() {
        RuleSet rules = rules("{to: {service: A, mapping: 'm:1', responseMapping: 'm:2', faultMapping: 'm:3'}}");
        Copy copy = rules.determine(
                        order().qualityOfService(QualityOfService.BEST_EFFORT).build(), UNTOUCHABLE)
                .get(0);

        Delivery delivery = rules.delivery(copy.receiver(), copy.reference(), copy.header(), UNTOUCHABLE);

        assertThat(delivery.mappings()).isEqualTo(new Mappings("m:1", "m:2", "m:3"));
        assertThat(delivery.receiver().endpoint()).isEqualTo("mock:a");
    }

    @Test
    void theReferenceHoldsNoEndpointAndOneOfTheFirstVersionStaysReadable() {
        Copy copy = copy(BEFORE, "DE");
        Copy stored = new Copy(copy.header(), "A", "1:000000000000:000000000000:3683067a6a41:::::", "");

        assertThat(copy.reference()).matches("[0-9a-f:]{1,60}");
        assertThat(mapping(BEFORE, stored, payload("none"))).isEqualTo("m:de");
        assertThat(mapping(BEFORE, new Copy(copy.header(), "A", "2:future", ""), UNTOUCHABLE))
                .isEqualTo("UNSUPPORTED");
    }

    private static RuleSet rules(String... rules) {
        return entry("rules: [" + String.join(",", rules) + "]");
    }

    private static Content payload(String country) {
        return xml("<c>" + country + "</c>");
    }

    private static Copy copy(RuleSet rules, String country) {
        return rules.determine(order().build(), payload(country)).get(0);
    }

    private static String mapping(RuleSet rules, Copy copy, Content payload) {
        try {
            return rules.delivery(copy.receiver(), copy.reference(), copy.header(), payload)
                    .mappings()
                    .request();
        } catch (RoutingException e) {
            return e.kind().name();
        }
    }
}
