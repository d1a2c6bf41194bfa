// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import static io.xiheader.internal.queue.Messages.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.QualityOfService;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.format.xi.XiWriter;
import io.xiheader.internal.queue.CopyNote;
import io.xiheader.internal.routes.StandardRoutes;
import io.xiheader.queue.KeptDocument;
import io.xiheader.queue.MessageDetails;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.Status;
import io.xiheader.routing.Keep;
import io.xiheader.routing.Sender;
import io.xiheader.rules.RuleSet;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class KeepTest extends EngineTestSupport {

    private static final String RULES = """
            receivers:
              - {service: CRM, endpoint: "mock:crm"}
              - {service: PRICES, endpoint: "direct:prices"}
            routing:
              - name: kept
                match: {senderService: SHOP}
                keep: {documents: 7d, sent: true}
                rules: [{to: [{service: CRM, mapping: "direct:map"}]}]
              - match: {senderService: PLAIN}
                rules: [{to: [{service: CRM, mapping: "direct:map"}]}]
              - name: calls
                match: {senderService: APP}
                keep: {calls: true}
                rules: [{to: [PRICES]}]
              - match: {senderService: QUIET}
                rules: [{to: [PRICES]}]
              - match: {senderService: NOISE}
                noReceiver: ignore
            """;

    @BeforeEach
    void startRoutes() throws Exception {
        RouteBuilder.addRoutes(context, routes -> {
            routes.from("direct:in").to("direct:xiheader-accept").convertBodyTo(String.class);
            routes.from("direct:map")
                    .process(exchange -> exchange.getMessage()
                            .setBody(stream("mapped " + exchange.getMessage().getBody(String.class))));
            routes.from("direct:prices").process(exchange -> {
                String request = exchange.getMessage().getBody(String.class);
                if (request.equals("crash")) {
                    throw new IOException("down");
                }
                if (request.equals("fault")) {
                    exchange.getMessage().setHeader("CamelXiMessageClass", "ApplicationError");
                }
                exchange.getMessage().setBody(stream("re: " + request));
            });
        });
        Path inbox = Files.createDirectory(folder.resolve("inbox"));
        Sender bank = Sender.of("BANK")
                .withSource("file:" + inbox + "?readLockMinAge=50&initialDelay=0", InterfaceName.NONE, "xi");
        start(RULES, routes -> routes.getContext().addRoutes(new StandardRoutes(List.of(bank), false)));
    }

    private static ByteArrayInputStream stream(String text) {
        return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
    }

    private Exchange call(String sender, String request) {
        return send(from(sender, "Price").qualityOfService(QualityOfService.BEST_EFFORT), stream(request));
    }

    private String kept(MessageSummary message, KeptDocument kind) {
        Part document = operator().keptDocuments(message.number()).get(kind);
        return document == null ? "none" : text(document.content());
    }

    private MessageDetails details(MessageSummary message) {
        return operator().show(message.number()).orElseThrow();
    }

    @Test
    void theMappedDocumentIsKeptBesideTheOriginalOnlyWhereTheEntrySaysSo() {
        send(from("SHOP", "Order"), "a");
        send(from("PLAIN", "Order"), "b");

        List<MessageSummary> delivered = stored(Status.DELIVERED, 2);
        assertThat(delivered).map(message -> kept(message, KeptDocument.SENT)).containsExactly("none", "mapped a");
        assertThat(text(details(delivered.get(1)).documents().payload())).isEqualTo("a");
        assertThat(delivered)
                .map(message -> details(message).copy().values().get(CopyNote.KEEP_DOCUMENTS.key()))
                .containsExactly(null, Duration.ofDays(7).toMillis());
        assertThat(bodies("crm", 2)).containsExactlyInAnyOrder("mapped a", "mapped b");
        assertThat(received("crm", 2))
                .noneMatch(message -> message.getHeaders().containsKey(CopyNote.KEEP_DOCUMENTS.key()));
    }

    @Test
    void callsAreRecordedWithRequestAndResponse() {
        String large = "x".repeat(2 * Spool.MEMORY_BUDGET);
        assertThat(call("APP", large).getMessage().getBody()).isEqualTo("re: " + large);
        call("APP", "fault");
        call("APP", "crash");

        assertThat(operator().list(MessageFilter.ALL, 9))
                .map(
                        MessageSummary::status,
                        line -> text(details(line).documents().payload()),
                        line -> kept(line, KeptDocument.RESPONSE))
                .containsExactly(
                        tuple(Status.CALL_FAILED, "crash", "none"),
                        tuple(Status.CALL_FAILED, "fault", "re: fault"),
                        tuple(Status.ANSWERED, large, "re: " + large));
    }

    @Test
    void withoutTheKeyOnlyAFaultLeavesALineAndNoDocument() {
        call("QUIET", "price?");
        assertThat(call("QUIET", "fault").getMessage().getBody()).isEqualTo("re: fault");

        MessageSummary line = stored(Status.CALL_FAILED, 1).get(0);
        assertThat(line.error()).contains("application fault");
        assertThat(details(line).documents()).isNull();
        assertThat(operator().list(MessageFilter.ALL, 9)).hasSize(1);
    }

    @Test
    void ignoredMessagesAreCounted() {
        send(from("NOISE", "Ping"), "1");
        send(from("NOISE", "Ping"), "2");

        eventually()
                .untilAsserted(() -> assertThat(operator().ignoredMessages())
                        .extracting("sender", "interfaceName", "count")
                        .containsExactly(tuple("NOISE", "Ping", 2L)));
    }

    @Test
    void whatARouteHandsInAndWhatASourceTakesAreEachListedOnceWhenRefused() throws IOException {
        send(from("STRANGER", "Order"), "a");
        template.send(
                "direct:xiheader-accept",
                exchange -> exchange.getMessage()
                        .setHeaders(new HashMap<>(
                                Map.of("CamelXiSenderService", "SHOP", "CamelXiQualityOfService", "Often"))));
        Files.writeString(folder.resolve("inbox/bad.xml"), "<a/>");
        stored(Status.REFUSED, 3);
        Files.write(
                folder.resolve("inbox/unrouted.xi"),
                XiWriter.write(XiMessage.of(from("BANK", "Statement").build().completed(), Documents.NONE))
                        .content()
                        .toBytes());
        eventually().until(() -> Files.exists(folder.resolve("inbox/.failed/unrouted.xi")));
        stored(Status.REFUSED, 4);

        assertThat(operator().refusals(MessageFilter.ALL, Long.MAX_VALUE, 9))
                .map(entry -> entry.message().header().sender() + ": " + entry.origin())
                .containsExactly(
                        "BANK: file unrouted.xi",
                        "BANK: file bad.xml",
                        "SHOP: address direct:xiheader-accept",
                        "STRANGER: address direct:xiheader-accept");
    }

    @Test
    void theKeyIsWrittenBackAndABadPeriodIsNamed() {
        RuleSet again =
                RuleSet.load(component.rulesSource().current().toYaml().getBytes(StandardCharsets.UTF_8), "again");
        assertThat(again.keep("kept")).isEqualTo(new Keep(Duration.ofDays(7), true, false));
        assertThat(again.keep("calls")).isEqualTo(new Keep(null, false, true));

        byte[] bad = ("version: 1\n" + RULES.replace("7d", "7")).getBytes(StandardCharsets.UTF_8);
        assertThatThrownBy(() -> RuleSet.load(bad, "bad")).hasMessageContaining("documents is '7'; expected a time");
    }
}
