// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import static io.xiheader.rules.Fixtures.load;
import static io.xiheader.rules.Fixtures.withReceivers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.xiheader.header.Address;
import io.xiheader.header.HeaderField;
import io.xiheader.header.Party;
import io.xiheader.header.Priority;
import io.xiheader.match.Match;
import io.xiheader.routing.NoReceiver;
import io.xiheader.routing.Operand;
import io.xiheader.routing.Partner;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import io.xiheader.routing.RoutingEntry;
import io.xiheader.routing.Rule;
import io.xiheader.routing.Sender;
import io.xiheader.routing.Target;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RulesFileFormatTest {
    /** Uses every key of the format. */
    static final String EVERYTHING = """
            version: 1
            namespaces: {o: "urn:example:orders"}
            parties:
              - name: Müller
                identifiers: [{agency: "016", scheme: DUNS, value: "012345678"}]
            senders:
              - {party: Müller, service: SHOP, login: shop, ackTo: A}
              - {service: LEGACY, interface: Stock_Out, namespace: "urn:s", endpoint: "jms:stock", format: hdr, adapter: -HDR}
            receivers:
              - {service: A, endpoint: "{{a.url}}"}
              - party: Müller
                service: B
                scheme: DUNS
                endpoint: file:out
                format: xi
                adapter: -P 3
                attachments: drop
                concurrency: 4
                retryFor: 72h
                retryDelay: 30s
                maxRetryDelay: 5m
                maxBacklog: 1000
                syncConcurrency: 2
                syncTimeout: 1m30s
            routing:
              - name: orders
                match: {senderParty: "", senderService: S*, interface: I, namespace: N, receiverParty: P, receiverService: R}
                namespaces: {p: "urn:p"}
                noReceiver: {to: [A]}
                rules:
                  - when:
                      - {xpath: /o:Order/p:Land, multiline: false, equals: [DE, "NO"]}
                      - any:
                          - {header: SenderParty, notEquals: TEST}
                          - all: [{dynamic: {namespace: "urn:d", name: N}, like: "*.csv"}, {xpath: //x, exists: false}]
                          - todo: write me
                    inOrder: true
                    to: [A, Müller/B]
                  - fromMessage: [A, Müller/*]
                  - {fromEndpoint: "bean:find", authorised: [A]}
                  - fromContent: {party: {xpath: //p}, agency: "016", scheme: {header: QueueId}, service: B}
                    authorised: ["*"]
                    todo: check me
                interfaces:
                  - party: Müller
                    service: B
                    interface: In
                    namespace: "urn:in"
                    when: {xpath: //y, exists: true}
                    mapping: "m:1"
                    responseMapping: "m:2"
                    faultMapping: none
                    inOrder: true
                    todo: later
            priorities:
              - {name: rush, priority: high, match: {interface: Rush*, qualityOfService: ExactlyOnce}}
            """;

    @Test
    void whatIsWrittenReadsBackAsTheSameRules() {
        RuleSet rules = load(EVERYTHING);

        assertThat(load(rules.toYaml()).rules()).isEqualTo(rules.rules());
    }

    @Test
    void theBuilderMakesTheSameModelAndPassesTheSameChecks() {
        RuleSet.Builder builder = RuleSet.builder()
                .party(Partner.named("ACME").identifier("016", "DUNS", "1"))
                .sender(Sender.of("SHOP").withLogin("shop").withAckTo("A"))
                .receiver("A", "mock:a")
                .receiver(Receiver.of("ACME/B", "mock:b").withScheme("DUNS").with(ReceiverOption.RETRY_FOR, "1h"))
                .routing(RoutingEntry.named("orders")
                        .match(HeaderField.SENDER_SERVICE, "SHOP")
                        .namespace("o", "urn:o")
                        .noReceiver(NoReceiver.sendTo("A"))
                        .rule(Rule.when(Operand.xpath("/o:a").firstOnly().isEqualTo("1"))
                                .to("A")
                                .fromMessage("ACME/*"))
                        .receiverInterface(
                                Target.of("ACME/B").withInterface("In", "").withMapping("m:1")))
                .priority("rush", Priority.HIGH, Match.of(HeaderField.INTERFACE, "R*"));

        assertThat(builder.build().rules()).isEqualTo(load("""
                version: 1
                parties: [{name: ACME, identifiers: [{agency: 016, scheme: DUNS, value: 1}]}]
                senders: [{service: SHOP, login: shop, ackTo: A}]
                receivers:
                  - {service: A, endpoint: "mock:a"}
                  - {party: ACME, service: B, scheme: DUNS, endpoint: "mock:b", retryFor: 1h}
                routing:
                  - name: orders
                    match: {senderService: SHOP}
                    namespaces: {o: "urn:o"}
                    noReceiver: {to: A}
                    rules: [{when: {xpath: "/o:a", multiline: false, equals: 1}, to: A, fromMessage: ACME/*}]
                    interfaces: [{party: ACME, service: B, interface: In, mapping: "m:1"}]
                priorities: [{name: rush, priority: high, match: {interface: R*}}]
                """).rules());
        assertThatThrownBy(builder.routing(
                        RoutingEntry.named("x").rule(Rule.always().to("NOBODY")))::build)
                .hasMessage("rules: the receiver NOBODY is not listed under receivers");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,\uFEFF,CRLF", "UTF-8,'',CR", "UTF-16LE,\uFEFF,CRLF", "UTF-16BE,\uFEFF,LF", "UTF-32LE,\uFEFF,LF"})
    void encodingLineEndsAndCommentsDoNotChangeTheRules(String encoding, String mark, String ends) {
        String text = (mark + "# ours\n---\n\n" + EVERYTHING)
                .replace("\n", ends.replace("CR", "\r").replace("LF", "\n"));

        assertThat(RuleSet.load(text.getBytes(Charset.forName(encoding)), "f").fingerprint())
                .isEqualTo(load(EVERYTHING).fingerprint())
                .isNotEqualTo(load(EVERYTHING.replace("72h", "71h")).fingerprint());
    }

    @Test
    void accentsSavedApartFromTheirLettersGiveTheSameRulesAndPastedHardBlanksAreNamed() {
        assertThat(load(EVERYTHING.replace("ü", "u\u0308")).rules())
                .isEqualTo(load(EVERYTHING).rules());
        for (String pasted : List.of("version:\u00A01\nrouting: []", "version: 1\nrouting:\n\u00A0 name: a")) {
            assertThatThrownBy(() -> load(pasted)).hasMessageContaining("non-breaking space");
        }
    }

    @Test
    void aLegacyEncodingIsRefusedWithItsLine() {
        assertThatThrownBy(() -> RuleSet.load(EVERYTHING.getBytes(StandardCharsets.ISO_8859_1), "f"))
                .hasMessage("f:4: this is not UTF-8 text; save the file as UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"016", "NO", "1.10", "1e3", "null", "~", "true", "2024-01-02", "0x1F"})
    void scalarsStayAsTyped(String text) {
        RuleSet rules = load("version: 1\npriorities: [{name: p, priority: HIGH, match: {senderParty: " + text + "}}]");

        assertThat(rules.priorities().get(0).match().asMap()).containsEntry("senderParty", text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            version: 1                | version: 2                | 1  | this release reads version 1
            version: 1                | ``                        | 2  | version is missing
            receiverService: R        | recieverService: R        | 27 | did you mean 'receiverService'?
            retryFor: 72h             | retryFor: 72              | 19 | with its unit
            concurrency: 4            | concurrency: 0            | 18 | a whole number from 1
            format: xi                | format: rfc               | 15 | one of payload, xi, hdr, jms
            endpoint: file:out        | endpoint: {{out}}         | 14 | needs quotes
            endpoint: file:out        | endpoint:                 | 14 | endpoint has no value
            login: shop               | login: ""                 | 7  | login is empty
            ackTo: A                  | ackTo: Z                  | 7  | the receiver Z is not listed
            concurrency: 4            | format: xi                | 18 | 'format' stands twice
            scheme: DUNS, value       | scheme: GLN, value        | 11 | Müller has none under parties
            to: [A, Müller/B]         | to: [A, Muller/B]         | 31 | did you mean Müller/B?
            interface: Rush*          | interface: *Rush          | 56 | put a value that starts with * in quotes
            interface: Rush*          | interface: R*s*           | 56 | more than one *
            interface: Rush*          | interface:Rush            | 56 | put a blank after 'interface:'
            ExactlyOnce}              | EO}                       | 56 | expected one of BestEffort
            priority: high            | priority: urgent          | 56 | expected one of low, normal, high
            notEquals: TEST           | notEquals: !TEST x        | 34 | put a value that starts with ! in quotes
            notEquals: TEST           | notEquals: a, like: b     | 34 | notEquals and like cannot stand together
            header: SenderParty       | header: SenderPaty        | 34 | did you mean SenderParty?
            /o:Order/p:Land           | /o:Order/q:Land           | 32 | the prefix 'q' is not declared
            xpath: //x                | xpath: "//x["             | 35 | the XPath '//x[' cannot be used
            xpath: //x                | xpath: "//x[. = $v]"      | 35 | variables and extension functions
            xpath: //x                | xpath: "ends-with(a, b)"  | 35 | ends-with
            `, authorised: [A]`       | ``                        | 40 | fromEndpoint needs the receivers that it may name
            fromMessage: [A, Müller/*] | fromMessage: []          | 39 | list the authorised receivers
            fromMessage: [A, Müller/*] | fromMessage: [A*B*]    | 39 | more than one *
            service: LEGACY           | service: /LEGACY          | 8  | must be one name, without / or *
            service: LEGACY           | service: "*"              | 8  | must be one name, without / or *
            when: {xpath: //y, exists: true} | when:              | 45 | when needs at least one condition
            noReceiver: {to: [A]}     | noReceiver: A             | 29 | expected error, ignore or {to: [RECEIVER]}
            """)
    void oneMistakeIsOneProblemWithItsLineAndCause(String right, String wrong, int line, String cause) {
        assertThat(EVERYTHING).containsOnlyOnce(right);

        assertThat(problems(EVERYTHING.replace(right, wrong))).singleElement().satisfies(problem -> {
            assertThat(problem.message()).contains(cause);
            assertThat(problem.line()).isEqualTo(line);
        });
    }

    @Test
    void allProblemsAreListedInTheOrderOfTheirLines() {
        assertThat(problems("""
                version: 1
                routing:
                  - {name: a, match: {senderService: S}, rules: [{to: NOBODY}]}
                  - {name: b, match: {interface: I}}
                receivers:
                  - {service: A, endpoint: "mock:a"}
                  - {service: A, endpoint: "mock:b"}
                  - {service: B}
                prios: []
                """)).extracting(Problem::line).containsExactly(3, 4, 7, 8, 9);
    }

    @Test
    void overlappingEntriesNeedAThirdForExactlyTheirOverlap() {
        String two = "version: 1\nrouting:\n- match: {senderService: S}\n- match: {interface: I}\n";

        assertThat(problems(two).get(0).message())
                .endsWith("add an entry that matches exactly {senderService: S, interface: I}");
        assertThat(problems(two + "- match: {senderService: S, interface: I, namespace: N}"))
                .hasSize(1);
        assertThat(load(two + "- match: {senderService: S, interface: I}").routing())
                .hasSize(3);
    }

    @Test
    void whatIsNoRulesFileOrPastALimitIsRefusedClearly() {
        String doubling = IntStream.range(0, 40)
                .mapToObj(i -> "a%d: &a%d [*a%d, *a%d]\n".formatted(i + 1, i + 1, i, i))
                .collect(Collectors.joining("", "a0: &a0 [x]\n", ""));

        assertThatThrownBy(() -> load("# nothing\n")).hasMessageContaining("the file is empty");
        assertThatThrownBy(() -> load("<rules/>")).hasMessageContaining("this is no rules file");
        assertThatThrownBy(() -> load("version: 1\n---\nrouting: []"))
                .hasMessageContaining(":3: a second YAML document");
        assertThatThrownBy(() -> load("version: 1\nrouting:\n\t- {}")).hasMessageContainingAll(":3:", "TAB");
        assertThatThrownBy(() -> load("version: 1\n\u0007")).hasMessageContainingAll(":2:", "U+0007");
        assertThatThrownBy(() -> load("a: " + "[".repeat(100_000))).hasMessageContaining("nested more than 100 deep");
        assertThatThrownBy(() -> load("version: 1\na: \"\\UFFFFFFFF\"")).hasMessageContainingAll(":2:", "escape");
        assertThatThrownBy(() -> load(doubling)).hasMessageContaining("aliases repeat more than");
        assertThatThrownBy(() -> load("version: 1\nx: \"ftp://u:secret@host")).hasMessageNotContaining("secret");
    }

    @Test
    void anyDamageToAFileGivesRulesThatCanBeWrittenAgainOrOurOwnError() {
        Random random = new Random(6);
        List<String> pieces = List.of(
                "",
                "",
                "",
                "\"",
                "'",
                "[",
                "]",
                "{",
                "}",
                ",",
                ": ",
                "\n",
                "\n  ",
                "- ",
                "&a ",
                "*a",
                "*",
                "/",
                "? ",
                "\\",
                "\"\\U",
                "|",
                "%",
                "\uD83D\uDE00",
                "(",
                "^");
        for (int round = 0; round < Integer.getInteger("rounds", 1500); round++) {
            StringBuilder text = new StringBuilder(EVERYTHING);
            for (int changes = 1 + random.nextInt(2); changes > 0; changes--) {
                int at = random.nextInt(text.length());
                text.replace(at, at + random.nextInt(6), pieces.get(random.nextInt(pieces.size())));
            }
            RuleSet rules;
            try {
                rules = load(text.toString());
            } catch (RulesException e) {
                assertThat(e.problems())
                        .as("%s", text)
                        .allMatch(problem ->
                                problem.line() > 0 && !problem.message().equals("null"));
                continue;
            }
            assertThat(load(rules.toYaml()).rules()).as("%s", text).isEqualTo(rules.rules());
        }
    }

    @Test
    void endpointsAreListedWithTheirOwnersAndPlaceholders() {
        assertThat(load(EVERYTHING).endpoints())
                .containsExactly(
                        new EndpointUse("sender LEGACY", "jms:stock"),
                        new EndpointUse("receiver A", "{{a.url}}"),
                        new EndpointUse("receiver Müller/B", "file:out"),
                        new EndpointUse("fromEndpoint in routing entry 'orders'", "bean:find"),
                        new EndpointUse("mapping for Müller/B as In in routing entry 'orders'", "m:1"),
                        new EndpointUse("responseMapping for Müller/B as In in routing entry 'orders'", "m:2"));
    }

    @Test
    void aLoginIsBoundToItsServiceUnderAnyPartyThatHasNoneOfItsOwn() {
        RuleSet rules = withReceivers("""
                senders:
                  - {service: SHOP, login: shop, ackTo: A}
                  - {service: SHOP, login: shop2}
                  - {party: ACME, service: SHOP, login: acme, ackTo: ACME/ORDERS}
                """);
        Address acme = new Address(new Party("4012345000009", "009", "GLN"), "SHOP");

        assertThat(rules.loginsOf(Address.parse("ANY/SHOP"))).containsOnly("shop", "shop2");
        assertThat(rules.loginsOf(acme)).containsOnly("acme");
        assertThat(rules.ackTo(acme)).contains("ACME/ORDERS");
        assertThat(rules.loginsOf(Address.parse("OTHER"))).isEmpty();
    }

    private static List<Problem> problems(String yaml) {
        return catchThrowableOfType(RulesException.class, () -> load(yaml)).problems();
    }
}
