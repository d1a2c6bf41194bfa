// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.intake.MessageReader;
import io.xiheader.internal.intake.RoutingInput;
import io.xiheader.internal.routes.StandardRoutes;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.Status;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultExchange;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files go from a folder through the standard routes to their receivers. */
class ConvertedSourceTest {
    private static final String RULES = """
            version: 1
            conversions:
              stock: {document: Stock, separator: ";", fields: [Item, Name], recordsetsPerMessage: 1}
              fixed: {lengths: [3, 4], end: "\\r\\n"}
            senders:
              - {service: SHOP, interface: Stock_Out, conversion: stock, queueId: STOCK, endpoint: "file:DIR/in?QUICK"}
            receivers:
              - {service: ERP, endpoint: "direct:erp", conversion: fixed, encoding: ISO-8859-1}
            routing:
              - match: {senderService: SHOP}
                rules: [{when: {xpath: //Item, notEquals: "666"}, to: ERP}]
            """;

    private static final String LOOKUP =
            RULES.replaceFirst("rules: .*", "rules: [{fromEndpoint: 'direct:who', authorised: [ERP]}]");

    /** The receiver that the extended determination names for a document. */
    private volatile UnaryOperator<String> who = document -> document.contains("666") ? "NOBODY" : "ERP";

    private final List<String> bodies = new CopyOnWriteArrayList<>();
    private final List<XiHeader> headers = new CopyOnWriteArrayList<>();
    private CamelContext context;

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        context.stop();
    }

    @Test
    void theManualsStatementIsDeliveredInOrder() throws Exception {
        String page = Files.readString(Path.of("../docs/content-conversion.md"));
        drop("in/bank/statement.csv", block(page, "csv"));
        start(block(page, "yaml")
                .replace("file:in/bank", "file:DIR/in/bank?QUICK")
                .replace("file:out", "file:DIR/out"));

        Path ledger = folder.resolve("out/ledger.txt");
        eventually()
                .until(() -> Files.exists(ledger) && Files.readString(ledger).equals(block(page, "text")));
    }

    @Test
    void eachRecordsetIsAMessageWithItsOwnIdAndTheyKeepTheirOrder() throws Exception {
        drop("in/a.csv", IntStream.range(100, 300).mapToObj(i -> i + ";Öl\n").collect(Collectors.joining()));
        start(RULES);

        eventually().until(() -> bodies.size() == 200);
        assertThat(bodies)
                .isEqualTo(
                        IntStream.range(100, 300).mapToObj(i -> i + "Öl  \r\n").toList());
        assertThat(headers).extracting(XiHeader::messageId).doesNotHaveDuplicates();
        assertThat(headers).allSatisfy(header -> {
            assertThat(header.queueId()).contains("STOCK");
            assertThat(header.qualityOfService()).isEqualTo(QualityOfService.EXACTLY_ONCE_IN_ORDER);
        });
    }

    @Test
    void aFileThatIsReadAgainAfterARestartBringsNothingTwice() throws Exception {
        String inPlace = RULES.replace("QUICK", "QUICK&noop=true");
        drop("in/a.csv", "1;a\n1;a\n");
        start(inPlace);
        eventually().until(() -> rows(Status.DELIVERED).size() == 2);
        context.stop();

        Files.writeString(folder.resolve("in/b.csv"), "2;b\n");
        start(inPlace);

        eventually().until(() -> bodies.size() >= 3);
        assertThat(bodies).containsExactly("1  a   \r\n", "1  a   \r\n", "2  b   \r\n");
    }

    @Test
    void noPartOfAFileWithABadLineOrARefusedMessageIsDelivered() throws Exception {
        drop("in/a.csv", "1;a\n2;b\n3\n");
        drop("in/b.csv", "4;a\n666;b\n");
        start(RULES);

        eventually().until(() -> rows(Status.REFUSED).size() == 2);
        drop("in/c.csv", "5;c\n");
        eventually().until(() -> !bodies.isEmpty());

        assertThat(bodies).containsExactly("5  c   \r\n");
        assertThat(folder.resolve("in/.failed/a.csv")).exists();
        assertThat(folder.resolve("in/.failed/b.csv")).exists();
        assertThat(rows(Status.REFUSED))
                .anyMatch(row -> row.error().startsWith("Line 3 has 1 field, but Record has 2"))
                .anyMatch(row -> row.error().contains("its message 2 is refused"));
    }

    @Test
    void noPartIsDeliveredOfAFileWhoseLaterMessageAnExtendedDeterminationRefuses() throws Exception {
        drop("in/a.csv", "1;a\n666;b\n");
        start(LOOKUP);
        eventually().until(() -> Files.exists(folder.resolve("in/.failed/a.csv")));

        drop("in/a.csv", "1;a\n2;b\n");

        awaitItems("1", "2");
    }

    @Test
    void noPartIsDeliveredWhileTheDeterminationOfALaterMessageFails() throws Exception {
        AtomicInteger failures = new AtomicInteger();
        who = document -> {
            if (document.contains("<Item>2<") && failures.incrementAndGet() < 3) {
                throw new IllegalStateException("The look-up is away");
            }
            return failures.get() < 3 ? "ERP" : "NOBODY";
        };
        drop("in/a.csv", "1;a\n2;b\n");
        start(LOOKUP);
        eventually().until(() -> Files.exists(folder.resolve("in/.failed/a.csv")));

        who = document -> "ERP";
        drop("in/b.csv", "3;c\n");

        awaitItems("3");
    }

    @Test
    void aFileThatIsRefusedMidwayKeepsItsIdsUntilItIsMended() throws Exception {
        AtomicInteger questions = new AtomicInteger();
        who = document -> document.contains("666") && questions.incrementAndGet() > 1 ? "NOBODY" : "ERP";
        String rules = LOOKUP.replace("QUICK", "QUICK&readLockTimeout=100");
        drop("in/a.csv", "1;a\n666;b\n3;c\n");
        start(rules);
        eventually()
                .until(() -> !rows(Status.REFUSED).isEmpty()
                        && !rows(Status.DELIVERED).isEmpty());
        assertThat(rows(Status.REFUSED).get(0).error()).contains("accepted already", "NOBODY");
        context.stop();
        start(rules);
        String claimed = "in/.claimed/"
                + folder.resolve("in/.claimed").toFile().list((in, name) -> !name.contains("."))[0] + "/a.csv";

        drop(claimed, "1;a\n2\n3;c\n");
        eventually()
                .until(() -> rows(Status.REFUSED).stream()
                        .anyMatch(row -> row.error().contains("Line 2")));
        drop(claimed, "1;a\n2;b\n3;c\n");

        awaitItems("1", "2", "3");
        assertThat(folder.resolve("in/.failed")).doesNotExist();
    }

    private void awaitItems(String... items) {
        eventually().until(() -> bodies.stream().anyMatch(body -> body.startsWith(items[items.length - 1])));
        assertThat(bodies).map(body -> body.substring(0, 3).strip()).containsExactly(items);
    }

    @Test
    void oneInvalidMessageKeepsAllOfItsFileOut() throws Exception {
        Path schema = Files.writeString(folder.resolve("stock.xsd"), """
                <x:schema xmlns:x="http://www.w3.org/2001/XMLSchema"><x:element name="Stock"/>
                  <x:element name="Item" type="x:int"/></x:schema>""");
        drop("in/a.csv", "1;a\nx;b\n");
        drop("in/b.csv", "5;c\n");
        RuleSet rules = start(RULES + "    schema: '" + schema + "'\n");

        eventually().until(() -> !bodies.isEmpty() && Files.exists(folder.resolve("in/.failed/a.csv")));
        assertThat(bodies).containsExactly("5  c   \r\n");
        assertThat(tried(rules, "1;a\nx;b")).contains("<Item>x<");
    }

    @Test
    void aCopyThatDoesNotFitItsReceiversConversionIsKeptAsFailed() throws Exception {
        drop("in/a.csv", "1;too long\n");
        start(RULES);

        eventually().until(() -> !rows(Status.FAILED).isEmpty());
        assertThat(rows(Status.FAILED).get(0).error()).contains("Name that exceeds its length of 4");
        assertThat(bodies).isEmpty();
    }

    @Test
    void anEncodingAloneRecodesTheText() throws Exception {
        Files.createDirectories(folder.resolve("in"));
        Files.write(folder.resolve("in/a.xml"), "<Item>ä</Item>".getBytes("IBM850"));
        start(RULES.replace("conversion: stock", "encoding: IBM850").replace("conversion: fixed, ", ""));

        eventually().until(() -> bodies.equals(List.of("<Item>ä</Item>")));
    }

    @Test
    void aTrialShowsTheMessageThatDecidesAboutTheFile() throws Exception {
        RuleSet rules = start(RULES);

        assertThat(tried(rules, "1;a\n2;b")).contains("<Item>1<").doesNotContain("<Item>2<");
        assertThat(tried(rules, "1;a\n666;b")).contains("<Item>666<");
        assertThatThrownBy(() -> tried(rules, "1;a\n2"))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageStartingWith("Line 2 has 1 field");
    }

    private String tried(RuleSet rules, String text) throws IOException {
        try (SubExchange exchange = new SubExchange(new DefaultExchange(context))) {
            RoutingInput input = MessageReader.savedFrom(
                    rules,
                    rules.senders().get(0),
                    Content.of(text.getBytes(UTF_8)),
                    "a.csv",
                    exchange.exchange(),
                    IllegalStateException::new);
            return new String(input.payload().toBytes(), UTF_8);
        }
    }

    private RuleSet start(String yaml) throws Exception {
        RuleSet rules = RuleSet.load(
                yaml.replace("QUICK", "initialDelay=0&delay=20&readLockMinAge=50")
                        .replace("DIR", folder.toString())
                        .getBytes(UTF_8),
                "rules.yaml");
        context = new DefaultCamelContext();
        XiHeaderComponent.of(context).setRuleSet(rules);
        XiHeaderComponent.of(context).setDataDirectory(folder.resolve("data").toString());
        RouteBuilder.addRoutes(
                context,
                routes -> routes.from("direct:erp").process(exchange -> {
                    headers.add(XiHeaders.of(exchange.getMessage()));
                    bodies.add(new String(exchange.getMessage().getBody(byte[].class), ISO_8859_1));
                }));
        RouteBuilder.addRoutes(
                context,
                routes -> routes.from("direct:who")
                        .errorHandler(routes.noErrorHandler())
                        .setBody(exchange -> "<Receivers><Receiver><Service>"
                                + who.apply(exchange.getMessage().getBody(String.class))
                                + "</Service></Receiver></Receivers>"));
        context.addRoutes(new StandardRoutes(rules.senders(), false));
        context.start();
        return rules;
    }

    private void drop(String name, String text) throws IOException {
        Path file =
                Files.setLastModifiedTime(Files.writeString(folder.resolve("new"), text), FileTime.fromMillis(1000));
        Files.createDirectories(folder.resolve(name).getParent());
        Files.move(file, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }

    private List<MessageSummary> rows(Status status) {
        return XiHeaderComponent.of(context)
                .operator()
                .orElseThrow()
                .list(MessageFilter.builder().statuses(status).build(), 50);
    }

    private static String block(String page, String language) {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(page)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    private static ConditionFactory eventually() {
        return Awaitility.await().atMost(Duration.ofSeconds(60)).pollInterval(Duration.ofMillis(20));
    }
}
