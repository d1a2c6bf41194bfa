// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.routing;

import static io.xiheader.rules.Fixtures.UNTOUCHABLE;
import static io.xiheader.rules.Fixtures.bytes;
import static io.xiheader.rules.Fixtures.entry;
import static io.xiheader.rules.Fixtures.order;
import static io.xiheader.rules.Fixtures.outcome;
import static io.xiheader.rules.Fixtures.xml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.xiheader.header.Address;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.Party;
import io.xiheader.header.XiHeader;
import io.xiheader.routing.Copy;
import io.xiheader.routing.RoutingException;
import io.xiheader.routing.RoutingException.Kind;
import io.xiheader.rules.RuleSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Receivers from the message's content, and from extended determination. */
class ComputedReceiversTest {
    private static final Party GLN = new Party("4012345000009", "009", "GLN");
    private static final RuleSet LISTED = entry("""
            rules: [{fromEndpoint: "bean:find", authorised: A}]
            interfaces:
              - {service: A, interface: In, namespace: "urn:a", mapping: "m:a"}
              - {service: A, interface: In, namespace: "urn:b", mapping: "m:b"}
              - {service: A, mapping: "m:same"}
            """);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {service: {xpath: /r/to}}                                            | <to> A </to><to>B</to><to>A</to> | A B
            {service: {xpath: /r/to, multiline: false}}                          | <to>B</to><to>A</to>             | B
            {service: {xpath: /r/to}}                                            | <to>C</to>                       | UNAUTHORISED_RECEIVER
            {service: {xpath: /r/to}}                                            | <to/>                            | NO_RECEIVER
            {party: {xpath: /r/gln}, agency: "009", scheme: GLN, service: ORDERS} | <gln>4012345000009</gln>        | ACME/ORDERS
            {party: {xpath: /r/gln}, service: A}                                 | <none/>                          | NO_RECEIVER
            {party: {xpath: /r/p}, service: {xpath: /r/s}}                       | <p>1</p><p>2</p><s>1</s><s>2</s> | LOOKUP_FAILED
            """)
    void receiversCanBeReadFromThePayload(String address, String content, String expected) {
        RuleSet rules = entry("rules: [{fromContent: " + address + ", authorised: [A, B, ACME/*]}]");

        assertThat(outcome(rules, order(), xml("<r>" + content + "</r>"))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <Receiver><Party/><Service>A</Service></Receiver><Receiver><Service> B </Service></Receiver>        | A B
            <Receiver><Party agency="009" scheme="GLN">4012345000009</Party><Service>ORDERS</Service></Receiver> | ACME/ORDERS
            <Receiver><Service>C</Service></Receiver>                                                           | UNAUTHORISED_RECEIVER
            <Receiver><Party>ACME</Party><Service>X</Service></Receiver>                                        | UNKNOWN_RECEIVER
            <Receiver><Service>A</Service><Interfaces><Interface><Name>X</Name></Interface><Interface><Service>/y</Service></Interface></Interfaces></Receiver> | A A
            ''                                                                                                  | NO_RECEIVER
            <ReceiverNotDetermined><Type>Ignore</Type></ReceiverNotDetermined>                                  | ignored
            <ReceiverNotDetermined><Type>Default</Type><DefaultReceiver><Service>B</Service></DefaultReceiver></ReceiverNotDetermined> | B
            <Reciever><Service>A</Service></Reciever>                                                           | LOOKUP_FAILED
            <Receiver><Service/></Receiver>                                                                     | LOOKUP_FAILED
            <Receiver>                                                                                          | LOOKUP_FAILED
            """)
    void computedReceiversAreLookedUpAndAuthorised(String content, String expected) {
        RuleSet rules = entry("rules: [{fromEndpoint: 'bean:{{finder}}', authorised: [A, B, ACME/*]}]");
        Map<String, byte[]> answers = Map.of(
                "bean:{{finder}}",
                bytes("<r:Receivers xmlns:r='http://sap.com/xi/XI/System'>" + content + "</r:Receivers>"));

        assertThat(outcome(() -> rules.determine(order().build(), UNTOUCHABLE, answers::get)))
                .isEqualTo(expected);
    }

    @Test
    void aPartyThatTheDynamicConfigurationLacksGivesNoReceiver() {
        RuleSet rules = entry("""
                rules:
                  - fromContent: {party: {dynamic: {namespace: "urn:x", name: To}}, service: {xpath: /to}}
                    authorised: "*"
                """);
        XiHeader.Builder named = order().dynamicConfiguration(DynamicConfiguration.EMPTY.with("urn:x", "To", "ACME"));

        assertThat(outcome(rules, named, xml("<to>ORDERS</to>"))).isEqualTo("ACME/ORDERS");
        assertThat(outcome(rules, order(), xml("<to>A</to>"))).isEqualTo("NO_RECEIVER");
    }

    @Test
    void aPartyFromTheHeaderIsFoundUnderAnyOfItsIdentifiers() {
        RuleSet rules = entry("""
                rules:
                  - fromContent:
                      party: {header: SenderParty}
                      agency: {header: SenderPartyAgency}
                      scheme: {header: SenderPartyScheme}
                      service: {xpath: /to}
                    authorised: "*"
                """);

        assertThat(outcome(rules, order().sender(new Address(GLN, "SHOP")), xml("<to>ORDERS</to>")))
                .isEqualTo("ACME/ORDERS");
        assertThat(outcome(rules, order(), xml("<to>A</to>"))).as("no party").isEqualTo("A");
    }

    @ParameterizedTest
    @CsvSource({"1000, UNAUTHORISED_RECEIVER", "1001, LOOKUP_FAILED"})
    void thePayloadMayNameAThousandReceivers(int count, String expected) {
        RuleSet rules = entry("rules: [{fromContent: {service: {xpath: /r/to}}, authorised: A}]");
        String names =
                IntStream.range(0, count).mapToObj(i -> "<to>" + i + "</to>").collect(Collectors.joining());

        assertThat(outcome(rules, order(), xml("<r>" + names + names + "</r>"))).isEqualTo(expected);
    }

    @Test
    void aConditionThatIsDecidedEarlyDoesNotCutTheListOfReceiversShort() {
        RuleSet rules = entry("""
                rules:
                  - when: {xpath: /r/go, exists: true}
                    fromContent: {service: {xpath: /r/to}}
                    authorised: "*"
                """);
        var payload = new ConditionsTest.Generated("<r><to>A</to><to> </to><go/>", "<x/>", 10, "<to>B</to></r>");

        assertThat(outcome(rules, order(), payload)).isEqualTo("A B");
        assertThat(payload.opened).isOne();
    }

    @Test
    void aFailedComputationDoesNotShowItsEndpoint() {
        RuleSet rules = entry("rules: [{fromEndpoint: 'http://x?password=secret', authorised: A}]");

        RoutingException e = catchThrowableOfType(
                RoutingException.class,
                () -> rules.determine(order().build(), UNTOUCHABLE, uri -> {
                    throw new IllegalStateException(uri);
                }));

        assertThat(e.kind()).isEqualTo(Kind.LOOKUP_FAILED);
        assertThat(e).hasMessageNotContaining("secret").hasCauseInstanceOf(IllegalStateException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <Name>In</Name>                                       | urn:a^In m:a, urn:b^In m:b
            <Name>In</Name><Namespace>urn:b</Namespace>           | urn:b^In m:b
            <Name>Order_Out</Name>                                | urn:example:orders^Order_Out m:same
            """)
    void aComputedInterfaceGetsTheMappingThatTheEntryLists(String named, String expected) {
        assertThat(withInterface(named).stream()
                        .map(copy -> copy.header().receiverInterface() + " "
                                + LISTED.delivery(copy.receiver(), copy.reference(), copy.header(), UNTOUCHABLE)
                                        .mappings()
                                        .request())
                        .collect(Collectors.joining(", ")))
                .isEqualTo(expected);
    }

    @Test
    void aComputedInterfaceThatTheEntryDoesNotListIsRefused() {
        assertThatThrownBy(() -> withInterface("<Name>Other</Name>"))
                .hasMessageStartingWith(
                        "The routing entry 'orders' has no interface Other for A whose condition holds");
    }

    private static List<Copy> withInterface(String named) {
        byte[] answer = bytes("<Receivers><Receiver><Service>A</Service><Interfaces><Interface>" + named
                + "</Interface></Interfaces></Receiver></Receivers>");
        return LISTED.determine(order().build(), UNTOUCHABLE, endpoint -> answer);
    }
}
