// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.routing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.component.XiHeaderConstants;
import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.Address;
import io.xiheader.queue.MessageFilter;
import io.xiheader.routing.RoutingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.camel.Message;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DetermineTest extends EngineTestSupport {
    private static final String RECEIVERS = """
            receivers:
              - {service: A, endpoint: "mock:a"}
              - {service: B, endpoint: "mock:b"}
            """;

    @Test
    void determineSendsNothingAndRulesOnTheHeaderLeaveTheBodyAlone() throws Exception {
        start(
                RECEIVERS + "routing: [{name: all, match: {}, rules: [{to: [B, A]}]}]",
                routes -> routes.from("direct:in").to("xiheader:determine"));
        Object hasNoBytes = new Object();

        Message determined = send(from("SHOP", "Order"), hasNoBytes).getMessage();

        assertThat(determined.getHeader(XiHeaderConstants.RECEIVERS)).isEqualTo(List.of("B", "A"));
        assertThat(determined.getBody()).isSameAs(hasNoBytes);
        assertThat(mock("a").getReceivedExchanges()).isEmpty();
    }

    @Test
    void aConditionReadsTextAsItWasMeantWhateverItDeclares() throws Exception {
        startDirect(RECEIVERS
                + "routing: [{name: all, match: {}, rules: [{when: [{xpath: /o, equals: Müller}], to: [A]}]}]");

        send(from("SHOP", "Order"), "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?><o>Müller</o>");
        send(from("SHOP", "Order"), "\uFEFF<?xml version=\"1.0\" encoding=\"UTF-16\"?><o>Müller</o>");
        send(from("SHOP", "Order"), "\uFEFF<o>Müller</o>");

        assertThat(mock("a").getReceivedExchanges()).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource({
        "ISO-8859-1, ISO-8859-1, ''",
        "windows-1252, windows-1252, '<?xml version=\"1.0\"?>'",
        "UTF-16LE, UTF-16LE, ''",
        "UTF-16, UTF-16, ''",
        "ISO-8859-1, UTF-8, '<?xml version=\"1.0\" encoding=\"UTF-8\"?>'"
    })
    void aCharsetInTheContentTypeCountsWhereTheDocumentNamesNone(String labelled, String actual, String declaration)
            throws Exception {
        startDirect(RECEIVERS
                + "routing: [{name: all, match: {}, rules: [{when: [{xpath: /o, equals: Müller}], to: [A]}]}]");
        byte[] bytes = (declaration + "<o>Müller</o>").getBytes(actual);

        sendDocuments(
                from("SHOP", "Order"),
                Documents.of(Part.of("doc", "text/xml; charset=" + labelled, Content.of(bytes))));

        assertThat(received("a", 1).get(0).getBody()).isEqualTo(bytes);
    }

    @Test
    void aLastEntryWithoutRulesShutsOutSendersThatNameTheirOwnReceivers() throws Exception {
        startDirect(
                RECEIVERS
                        + "routing: [{name: shop, match: {senderService: SHOP}, rules: [{to: [A]}]}, {name: others, match: {}}]");

        assertThat(send(from("NOBODY", "Order").receiver(Address.ofService("B")), "x")
                        .getException())
                .hasCauseInstanceOf(RoutingException.class);
        assertThat(send(from("SHOP", "Order"), "x").getException()).isNull();
    }

    @Test
    void anIgnoredMessageEndsWellAndGoesNowhere() throws Exception {
        startQueued(
                RECEIVERS
                        + "routing: [{name: all, match: {}, noReceiver: ignore, rules: [{when: [{header: Interface, equals: X}], to: [A]}]}]");

        assertThat(send(from("SHOP", "Order"), "x").getException()).isNull();
        assertThat(operator().list(MessageFilter.ALL, 10)).isEmpty();
    }

    @Test
    void aBeanComputesReceiversWhichMustBeAuthorised() throws Exception {
        start(
                RECEIVERS
                        + "routing: [{name: all, match: {}, rules: [{fromEndpoint: \"direct:who\", authorised: [A]}]}]",
                routes -> {
                    routes.from("direct:in").to("xiheader:determine").to("xiheader:deliver");
                    routes.from("direct:who")
                            .transform(routes.simple(
                                    "<Receivers><Receiver><Service>${body}</Service></Receiver></Receivers>"));
                });

        send(from("SHOP", "Order"), "A");
        Exception refusal = send(from("SHOP", "Order"), "B").getException();

        assertThat(bodies("a", 1)).containsExactly("A");
        assertThat(refusal).hasMessageContainingAll("B", "does not authorise");
    }

    @Test
    void aReloadUnderLoadNeverMixesTwoRuleSetsInOneMessage() throws Exception {
        String version = """
                receivers: [{service: %1$s, endpoint: "mock:%1$s"}]
                routing: [{name: all, match: {}, rules: [{to: [%1$s]}]}]
                priorities: [{name: %1$s, priority: high, match: {}}]
                """;
        AtomicInteger sent = new AtomicInteger();
        start(
                version.formatted("V0"),
                routes -> routes.from("direct:in")
                        .to("xiheader:determine")
                        .process(exchange -> changeRules(version.formatted("V" + sent.incrementAndGet() % 2)))
                        .to("xiheader:deliver"));

        IntStream.range(0, 10)
                .forEach(i -> assertThat(send(from("SHOP", "Order"), "x").getException())
                        .isNull());

        for (String name : List.of("V0", "V1")) {
            assertThat(received(name, 5))
                    .allMatch(copy -> name.equals(copy.getHeader(XiHeaderConstants.PRIORITY_RULE)));
        }
    }

    @Test
    void aChangedFileIsPickedUpAndABadOneLeavesTheOldRules() throws Exception {
        startDirect(RECEIVERS + "routing: [{name: all, match: {}, rules: [{to: [A]}]}]");
        Path file = folder.resolve("rules.yaml");

        Files.writeString(file, Files.readString(file).replace("[A]", "[B]"));
        eventually().until(() -> component.rulesSource().current().toYaml().contains("[B]"));
        Files.writeString(file, "version: 1\nrouteing: []\n");
        eventually().until(() -> component.rulesSource().problem().isPresent());
        send(from("SHOP", "Order"), "x");

        assertThat(bodies("b", 1)).containsExactly("x");
    }

    @Test
    void aBadFileStopsTheStart() {
        assertThatThrownBy(() -> startDirect("routeing: []")).hasStackTraceContaining("rules.yaml:2");
    }

    @ParameterizedTest
    @CsvSource({
        "Rush, JMSPriority, 0, high, rush",
        "Order, JMSPriority, 7, high,",
        "Order, CamelXiJmsPriority, 2, low,",
        "Order, CamelXiPriority, HIGH, high,",
        "Order, other, 9, normal,"
    })
    void aRuleComesBeforeTheMessagesOwnPriority(
            String interfaceName, String header, String value, String priority, String rule) throws Exception {
        start(
                "priorities: [{name: rush, priority: high, match: {interface: Rush}}]",
                routes -> routes.from("direct:in").to("xiheader:prioritize").to("mock:x"));

        template.sendBodyAndHeaders(
                "direct:in", "x", Map.of(XiHeaderConstants.INTERFACE, interfaceName, header, value));

        Message ranked = received("x", 1).get(0);
        assertThat(ranked.getHeader(XiHeaderConstants.PRIORITY)).isEqualTo(priority);
        assertThat(ranked.getHeader(XiHeaderConstants.PRIORITY_RULE)).isEqualTo(rule);
    }
}
