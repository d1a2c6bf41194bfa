// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.header.Address;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.HeaderField;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.content.Spool;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultExchange;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeaderLimitsTest {
    private static final String LONG = "x".repeat(1025);
    private static final CamelContext CONTEXT = new DefaultCamelContext();

    @BeforeAll
    static void start() {
        CONTEXT.start();
    }

    @AfterAll
    static void stop() {
        CONTEXT.stop();
    }

    @Test
    void aFieldAtTheLimitIsRead() {
        assertThatCode(() -> read("xi", Samples.order().replace("Order_Out", LONG.substring(1)), Map.of()))
                .doesNotThrowAnyException();
    }

    @Test
    void theXiFormIsLimited() {
        String record = "<x:Record namespace='urn:a' name='%d'>%s</x:Record>";
        refused("xi", Samples.order().replace("Order_Out", LONG), Map.of(), "Interface");
        refused("xi", withBlock("HopList", "<x:Hop/>".repeat(101)), Map.of(), "101 hops");
        refused("xi", withBlock("HopList", "<x:Hop><x:Info>" + LONG + "</x:Info></x:Hop>"), Map.of(), "hop list");
        refused("xi", withBlock("DynamicConfiguration", record.formatted(0, LONG.repeat(64))), Map.of(), "65536");
        refused(
                "xi",
                withBlock(
                        "DynamicConfiguration",
                        String.join(
                                "",
                                IntStream.range(0, 1001)
                                        .mapToObj(i -> record.formatted(i, ""))
                                        .toList())),
                Map.of(),
                "1001 records");
        refused("xi", Samples.order().replace("Name>MainDocument<", "Name>" + LONG + "<"), Map.of(), "document's name");
    }

    @Test
    void theJmsFormIsLimited() {
        refused("jms", "<a/>", Map.of("XiSenderService", LONG), "SenderService");
        refused("jms", "<a/>", Map.of("XiPayloadName", LONG), "document's name");
    }

    @Test
    void theHdrFormIsLimited() {
        String many =
                String.join(",", IntStream.range(0, 1001).mapToObj(i -> "R" + i).toList());
        refused("hdr", "<Header><Sender>" + LONG + "</Sender></Header><a/>", Map.of(), "SenderService");
        refused("hdr", "<Header><Recipients>" + many + "</Recipients></Header><a/>", Map.of(), "1001 receivers");
    }

    @Test
    void aReceiversAnswerMayRepeatTheLongNamesOfAStoredMessage() throws IOException {
        byte[] answer = Samples.bare().replace("Order_Out", LONG).getBytes(UTF_8);

        assertThat(XiReader.DEFAULT
                        .read(answer, null, new Spool())
                        .envelope()
                        .requireHeader()
                        .get(HeaderField.INTERFACE))
                .isEqualTo(LONG);
    }

    @Test
    @SuppressWarnings("try") // closing a context declares any Exception
    void aStoredMessageWithLongerValuesIsDelivered(@TempDir Path folder) throws Exception {
        String name = LONG.repeat(1000);
        CompletableFuture<Object> delivered = new CompletableFuture<>();
        try (CamelContext engine = new DefaultCamelContext()) {
            XiHeaderComponent.of(engine).setDataDirectory(folder.toString());
            XiHeaderComponent.of(engine)
                    .setRuleSet(RuleSet.builder().receiver("ERP", "direct:erp").build());
            RouteBuilder.addRoutes(engine, r -> {
                r.from("direct:in").to("xiheader:determine").to("xiheader:queue:main");
                r.from("xiheader:queue:main").to("xiheader:deliver");
                r.from("direct:erp")
                        .process(copy -> delivered.complete(copy.getMessage().getHeader("CamelXiInterface")));
            });
            engine.start();

            engine.createProducerTemplate()
                    .sendBodyAndHeaders(
                            "direct:in", "<a/>", Map.of("CamelXiInterface", name, "CamelXiReceiverService", "ERP"));

            assertThat(delivered.get(1, TimeUnit.MINUTES)).isEqualTo(name);
        }
    }

    @Test
    void theJournalGetsTheStartOfEachValue() {
        Map<String, String> records = new HashMap<>();
        IntStream.range(0, 100).forEach(i -> records.put(i + LONG + "^" + LONG, LONG));
        XiHeader header = XiHeader.builder()
                .set(HeaderField.INTERFACE, "x".repeat(251) + "\uD83D\uDE00".repeat(9))
                .receivers(IntStream.range(0, 100)
                        .mapToObj(i -> Address.parse(i + LONG))
                        .toList())
                .dynamicConfiguration(DynamicConfiguration.of(records))
                .build()
                .completed();

        XiHeader cut = HeaderLimits.cut(header);

        assertThat(cut.messageId()).isEqualTo(header.messageId());
        assertThat(cut.get(HeaderField.INTERFACE)).isEqualTo("x".repeat(251) + "...");
        assertThat(cut.receivers()).hasSize(20).allMatch(each -> each.service().length() == 255);
        assertThat(cut.dynamicConfiguration().asMap().values()).hasSize(20).allMatch(each -> each.length() == 255);
    }

    private static String withBlock(String name, String content) {
        return Samples.envelope(
                Samples.MAIN
                        + "<x:%s xmlns:x='http://sap.com/xi/XI/Message/30'>%s</x:%s>".formatted(name, content, name),
                "");
    }

    private static void refused(String format, String body, Map<String, Object> headers, String cause) {
        assertThatThrownBy(() -> read(format, body, headers))
                .isInstanceOfSatisfying(
                        XiFormatException.class, e -> assertThat(e.kind()).isEqualTo(XiFormatException.Kind.TOO_LARGE))
                .hasMessageContaining(cause);
    }

    private static void read(String format, String body, Map<String, Object> headers) throws Exception {
        Exchange exchange = new DefaultExchange(CONTEXT);
        exchange.getMessage().setBody(body.getBytes(UTF_8));
        exchange.getMessage().getHeaders().putAll(headers);
        CONTEXT.getEndpoint("xiheader:read?format=" + format).createProducer().process(exchange);
        if (exchange.getException() != null) {
            throw exchange.getException();
        }
    }
}
