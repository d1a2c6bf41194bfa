// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.MessageId;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.Status;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.Processor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OperationMappingTest extends MappingTestSupport {
    private static final String RULES = """
            receivers: [{service: ERP, endpoint: "direct:erp"}]
            routing: [{match: {}, rules: [{to: [{service: ERP, mapping: "xiheader:map:file:maps/om.yaml?OM_Plant=1000"}]}]}]
            """;
    private static final String SPLIT = """
            operationMapping: OM_Split
            request: [split.xsl]
            split:
              - {interface: Item_In, namespace: "urn:erp"}
              - {interface: Note_In, namespace: "urn:erp"}
            """;

    private record Sent(XiHeader header, String body) {}

    private final List<Sent> sent = new CopyOnWriteArrayList<>();

    private void startWith(Processor receiver) throws Exception {
        start(RULES, routes -> {
            routes.errorHandler(routes.noErrorHandler());
            routes.from("direct:now").to("xiheader:determine").to("xiheader:deliver");
            routes.from("direct:queued").to("xiheader:determine").to("xiheader:queue:main");
            routes.from("xiheader:queue:main").to("xiheader:deliver");
            routes.from("direct:erp")
                    .process(exchange -> sent.add(new Sent(
                            XiHeaders.of(exchange.getMessage()),
                            exchange.getMessage().getBody(String.class).replaceFirst("<\\?.*?>", ""))))
                    .process(receiver);
        });
    }

    private void wrapping(String name) throws IOException {
        stylesheet(
                "maps/" + name + ".xsl",
                "1.0",
                "",
                "<xsl:output omit-xml-declaration='yes'/><xsl:param name='P'/><xsl:template match='/'><" + name
                        + "><xsl:value-of select='$P'/><xsl:copy-of select='*'/></" + name + "></xsl:template>");
    }

    private void splitting(String file) throws IOException {
        write("maps/om.yaml", file);
        stylesheet("maps/split.xsl", "1.0", "xmlns:m='http://sap.com/xi/XI/SplitAndMerge'", """
                <xsl:template match='/m:Messages'><m:Messages>
                  <m:Message1><xsl:copy-of select='m:Message1/o/i'/></m:Message1>
                  <m:Message2><xsl:copy-of select='m:Message1/o/n'/></m:Message2>
                </m:Messages></xsl:template>""");
    }

    @ParameterizedTest
    @CsvSource({
        "ApplicationResponse, <x/>, <r><x/></r>",
        "ApplicationError, <x/>, <f><x/></f>",
        "ApplicationError, <y/>, <y/>"
    })
    void stepsRunInARowAndTheAnswerPassesItsOwn(String messageClass, String answer, String mapped) throws Exception {
        for (String name : List.of("a", "b", "r", "f")) {
            wrapping(name);
        }
        write("maps/om.yaml", """
                operationMapping: OM_Order
                request:
                  - {program: a.xsl, bindings: {P: OM_Plant}}
                  - {program: b.xsl, parameters: {P: fixed}}
                response: r.xsl
                fault: [{program: f.xsl, root: x}]
                """);
        startWith(exchange -> {
            exchange.getMessage().setBody(answer);
            exchange.getMessage().setHeader(XiHeaderConstants.MESSAGE_CLASS, messageClass);
        });
        header.qualityOfService(QualityOfService.BEST_EFFORT);

        assertThat(text("direct:now", "<o/>")).isEqualTo(mapped);
        assertThat(sent).extracting(Sent::body).containsExactly("<b>fixed<a>1000<o/></a></b>");
    }

    @Test
    void aSplitGivesEachMessageItsInterfaceAndAStableIdOfItsOwn() throws Exception {
        splitting(SPLIT);
        startWith(exchange -> {});
        String order = "<o><i>1</i><n xmlns:p='urn:p' t='p:x'>ü</n><i>1</i></o>";

        send("direct:now", order);
        send("direct:now", order);

        assertThat(sent.subList(0, 3))
                .extracting(each -> each.header.receiverInterface().name() + each.body)
                .containsExactly("Item_In<i>1</i>", "Item_In<i>1</i>", "Note_In<n xmlns:p=\"urn:p\" t=\"p:x\">ü</n>");
        List<MessageId> ids = sent.stream().map(each -> each.header.messageId()).toList();
        assertThat(ids.subList(0, 3))
                .doesNotHaveDuplicates()
                .doesNotContain(header.build().messageId())
                .isEqualTo(ids.subList(3, 6));
        assertThat(sent)
                .allMatch(each ->
                        each.header.originalMessageId().equals(header.build().messageId()));
    }

    @ParameterizedTest
    @CsvSource({"<o><i/><n/><i/></o>, items items notes", "<o><n/></o>, notes"})
    void eachMessageOfASplitGoesToTheEndpointOfItsInterface(String order, String endpoints) throws Exception {
        List<String> reached = startWithEndpoints("""
                  - {service: ERP, interface: Item_In, endpoint: "direct:items"}
                  - {service: ERP, interface: Note_In, namespace: "urn:erp", endpoint: "direct:notes"}
                """);

        send("direct:now", order);

        assertThat(reached).containsExactly(endpoints.split(" "));
    }

    @Test
    void aMessageOfASplitWithoutAnEndpointGoesToNoOtherOne() throws Exception {
        List<String> reached = startWithEndpoints("""
                  - {service: ERP, interface: Item_In, endpoint: "direct:items"}
                """);

        send("direct:queued", "<o><i/><n/></o>");

        MessageFilter retrying =
                MessageFilter.builder().statuses(Status.RETRYING).build();
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(
                        () -> assertThat(component.operator().orElseThrow().list(retrying, 1))
                                .singleElement()
                                .satisfies(copy -> assertThat(copy.error()).contains("no endpoint for", "Note_In")));
        assertThat(reached).containsExactly("items");
    }

    private List<String> startWithEndpoints(String receivers) throws Exception {
        splitting(SPLIT);
        List<String> reached = new CopyOnWriteArrayList<>();
        String routing = """
                routing:
                  - match: {}
                    rules: [{to: [{service: ERP, interface: Item_In, mapping: "xiheader:map:file:maps/om.yaml"}]}]
                """;
        start("receivers:\n" + receivers + routing, routes -> {
            routes.errorHandler(routes.noErrorHandler());
            routes.from("direct:now").to("xiheader:determine").to("xiheader:deliver");
            routes.from("direct:queued").to("xiheader:determine").to("xiheader:queue:main");
            routes.from("xiheader:queue:main").to("xiheader:deliver");
            for (String name : List.of("items", "notes")) {
                routes.from("direct:" + name).process(exchange -> reached.add(name));
            }
        });
        return reached;
    }

    @Test
    void aRetryGoesOnWithTheMessageThatFailed() throws Exception {
        splitting(SPLIT);
        AtomicInteger calls = new AtomicInteger();
        startWith(exchange -> {
            if (calls.incrementAndGet() == 2) {
                throw new IllegalStateException("busy");
            }
        });

        send("direct:queued", "<o><i>1</i><i>2</i><n>3</n></o>");

        await().atMost(Duration.ofSeconds(30))
                .until(() -> !component
                        .operator()
                        .orElseThrow()
                        .list(MessageFilter.builder().statuses(Status.DELIVERED).build(), 1)
                        .isEmpty());
        assertThat(sent).extracting(Sent::body).containsExactly("<i>1</i>", "<i>2</i>", "<i>2</i>", "<n>3</n>");
        assertThat(sent.get(2).header.messageId()).isEqualTo(sent.get(1).header.messageId());
    }

    @Test
    void aSplitThatWouldLoseSomethingSendsNothing() throws Exception {
        splitting(SPLIT.replaceFirst(".*Note_In.*\n", ""));
        startWith(exchange -> {});

        assertFailsForGood("direct:now", "<o><i/><n/></o>", "Message2");
        assertFailsForGood("direct:now", "<o/>", "no message at all");
        header.qualityOfService(QualityOfService.BEST_EFFORT);
        assertFailsForGood("direct:now", "<o><i/><i/></o>", "2 messages of a synchronous call");
        assertThat(sent).isEmpty();
    }

    @Test
    void aMisspeltKeyIsNamedWithItsLine() throws Exception {
        write("maps/om.yaml", "operationMapping: OM\nrequests: [a.xsl]");

        assertThatThrownBy(() -> startWith(exchange -> {})).hasStackTraceContaining("line 2: unknown key 'requests'");
    }
}
