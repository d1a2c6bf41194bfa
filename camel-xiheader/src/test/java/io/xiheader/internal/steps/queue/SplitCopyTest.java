// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.content.Part;
import io.xiheader.header.AckKind;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageClass;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.Status;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A mapping splits a copy into one message for each word. Its receiver does as the word says. @ adds a time. */
class SplitCopyTest extends RepeatsTestSupport {
    private volatile boolean refusing = true;
    private volatile boolean refusesRepeats;
    private volatile String interfaceName = "I";
    private String receiverKeys = "";

    /** What the mapping gives in place of the stored document. */
    private volatile String remapped;

    /** What a receiver that knows repeats by their ids would have booked. */
    private final Map<MessageId, String> booked = new ConcurrentHashMap<>();

    @BeforeEach
    void startNode() throws Exception {
        start("""
                senders: [{service: SHOP, ackTo: SHOP}]
                receivers: [{service: CRM, endpoint: "direct:crm"%1$s}, {service: SHOP, endpoint: "mock:shop"}]
                routing: [{match: {}, rules: [{to: [{service: CRM, mapping: "direct:split"%1$s}]}]}]
                """.formatted(receiverKeys), routes -> {
            queued(routes);
            routes.from("direct:split")
                    .filter(any -> remapped != null)
                    .setBody(any -> envelope(remapped))
                    .end()
                    .process(this::mapTheRest)
                    .filter(any -> !interfaceName.isEmpty())
                    .setProperty("CamelXiSplitInterfaces", () -> List.of(new InterfaceName(interfaceName, "urn:test")));
            routes.from("direct:crm").process(this::receive).to("mock:crm");
        });
    }

    private void mapTheRest(Exchange exchange) throws IOException {
        if ("fails".equals(remapped)) {
            throw new XiException(XiException.Prospect.PERMANENT, "no such plant");
        }
        Message message = exchange.getMessage();
        DynamicConfiguration dynamic = DynamicConfiguration.EMPTY.with("urn:test", "Run", interfaceName);
        XiHeaders.set(
                message,
                XiHeaders.of(message).toBuilder().dynamicConfiguration(dynamic).build());
        XiDocuments.setAttachments(message, List.of(Part.of("for " + interfaceName, "", Content.of(new byte[1]))));
    }

    private void receive(Exchange exchange) {
        String word = word(exchange.getMessage().getBody(String.class));
        boolean known = booked.containsKey(XiHeaders.of(exchange.getMessage()).messageId());
        if (refusing && (word.equals("BAD") || (word.equals("LOST") && known && refusesRepeats))) {
            throw new XiException(XiException.Prospect.PERMANENT, "refused");
        }
        booked.putIfAbsent(XiHeaders.of(exchange.getMessage()).messageId(), word);
        if (word.equals("LOST") && refusing) {
            throw new XiException(XiException.Prospect.RETRY, "no answer");
        } else if (word.equals("OK") || word.equals("Error")) {
            exchange.getMessage().setHeader(XiHeaderConstants.APPLICATION_ACK, word);
        } else if (word.equals("quick")) {
            acknowledge(XiHeaders.of(exchange.getMessage()).messageId(), MessageClass.APPLICATION_ACK);
        }
    }

    @ParameterizedTest
    @CsvSource({"a b c, b c", "a c, c", "b1 b2 c, b1 b2 c", "a a c, a c", "c a, c", "a,", "b, b"})
    void afterAnEditAndARestartOfTheNodeOnlyWhatIsMissingIsSent(String edited, String expected) throws Exception {
        send(from("SHOP", "Order"), envelope("a BAD c"));
        long number = stored(Status.FAILED, 1).get(0).number();
        MessageId first = ids(received("crm", 1)).get(0);
        restartNode();

        edit(number, edited);

        stored(Status.DELIVERED, 1);
        String[] words = expected == null ? new String[0] : expected.split(" ", -1);
        assertThat(bodies("crm", words.length)).map(SplitCopyTest::word).containsExactly(words);
        assertThat(ids(received("crm", words.length))).doesNotHaveDuplicates().doesNotContain(first);
    }

    @ParameterizedTest
    @CsvSource({
        "a BAD c, c BAD a, a c BAD",
        "a BAD c, a mended c, a mended c",
        "BAD@1 a@1, mended@2 a@2, mended a",
        "BAD a, mended, mended",
        "BAD, mended, mended"
    })
    void aRestartAfterARefusalTakesTheMappingsNewResultIfThatHasWhatWasDelivered(
            String first, String again, String expected) throws Exception {
        failAndRestart(first, again);
        stored(Status.DELIVERED, 1);

        String[] words = expected.split(" ", -1);
        assertThat(bodies("crm", words.length)).map(SplitCopyTest::word).containsExactly(words);
        assertThat(booked).hasSize(words.length);
    }

    @ParameterizedTest
    @ValueSource(strings = {"c@2 BAD@2 a@2", "a@4 BAD@5 c@6", "x y z", "x", "", "fails"})
    void aRestartWhoseMappingNowDiffersInWhatWasDeliveredGoesOnWithTheFirstResult(String again) throws Exception {
        failAndRestart("a@1 BAD@1 c@1", again);
        stored(Status.DELIVERED, 1);

        assertThat(bodies("crm", 3)).map(SplitCopyTest::word).containsExactly("a", "BAD", "c");
        assertThat(booked).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource({"a LOST c, a c other", "LOST a c, c a LOST", "LOST@1 a@1 c@1, c@2 a@3 LOST@4", "LOST a c, other"})
    void aMessageThatArrivedThoughItsCallFailedIsBookedOnceWhateverTheMappingGivesNow(String first, String again)
            throws Exception {
        send(from("SHOP", "Order"), envelope(first));
        eventually().until(() -> booked.containsValue("LOST"));
        context.stop();
        remapped = again;
        refusing = false;
        restartNode();
        operator().restart(MessageFilter.ALL, "test");
        stored(Status.DELIVERED, 1);

        assertThat(booked.values()).containsExactlyInAnyOrder("a", "LOST", "c");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Other", ""})
    void aRestartKeepsAllOfTheFirstResultEvenIfTheMappingSplitsNoMore(String nowNamed) throws IOException {
        send(from("SHOP", "Order"), envelope("a BAD"));
        stored(Status.FAILED, 1);
        interfaceName = nowNamed;
        refusing = false;
        operator().restart(MessageFilter.ALL, "test");
        stored(Status.DELIVERED, 1);

        Message last = received("crm", 2).get(1);
        assertThat(word(last.getBody(String.class))).isEqualTo("BAD");
        assertThat(XiHeaders.of(last).receiverInterface()).isEqualTo(new InterfaceName("I", "urn:test"));
        assertThat(XiHeaders.of(last).dynamicConfiguration().asMap().values()).containsExactly("I");
        assertThat(XiDocuments.attachments(last)).map(Part::name).containsExactly("for I");
    }

    @ParameterizedTest
    @CsvSource({"LOST@1 a@1, LOST@2 a@2, LOST a", "LOST, half rest, LOST"})
    void aMessageThatMayHaveArrivedStillCountsAfterItsRepeatWasRefused(String first, String again, String expected) {
        refusesRepeats = true;
        failAndRestart(first, again);
        stored(Status.DELIVERED, 1);

        assertThat(booked.values()).containsExactlyInAnyOrder(expected.split(" ", -1));
    }

    @Test
    void aSplitOfWhichNothingCouldLeaveIsMappedAnew() throws Exception {
        context.stop();
        newContext();
        receiverKeys = ", interface: Right, namespace: 'urn:test'";
        startNode();
        send(from("SHOP", "Order"), envelope("a b"));
        stored(Status.RETRYING, 1);

        interfaceName = "Right";

        assertThat(bodies("crm", 2)).map(SplitCopyTest::word).containsExactly("a", "b");
    }

    @Test
    void aRetryAfterAnEditAndARestartGoesOnWithTheMessageThatFailed() throws Exception {
        send(from("SHOP", "Order"), envelope("a ".repeat(120) + "BAD"));
        edit(stored(Status.FAILED, 1).get(0).number(), "a ".repeat(121) + "BAD a");
        received("crm", 121);
        stored(Status.FAILED, 1);
        restartNode();
        refusing = false;

        operator().restart(MessageFilter.ALL, "test");

        stored(Status.DELIVERED, 1);
        assertThat(bodies("crm", 2)).map(SplitCopyTest::word).containsExactly("BAD", "a");
    }

    @Test
    void theSenderHearsOfAnErrorAtOnceAndOfSuccessWhenAllPartsHaveHadIt() {
        XiHeader.Builder order = asking();
        send(order, envelope("a b quick"));
        long number = stored(Status.DELIVERED, 1).get(0).number();
        List<MessageId> parts = ids(received("crm", 3));

        acknowledge(parts.get(0), MessageClass.APPLICATION_ERROR);
        acknowledge(parts.get(1), MessageClass.APPLICATION_ACK);
        assertThat(acknowledgments()).containsExactly("ApplicationError");

        acknowledge(parts.get(0), MessageClass.APPLICATION_ACK);
        assertThat(acknowledgments()).containsExactly("ApplicationAck", "ApplicationError");
        assertThat(received("shop", 2))
                .allMatch(ack -> XiHeaders.of(ack)
                        .refToMessageId()
                        .orElseThrow()
                        .equals(order.build().messageId()));
        assertThat(operator().show(number).orElseThrow().acknowledgments()).isNotEmpty();
    }

    @Test
    void onePartsSuccessDoesNotTakeBackAnothersSystemError() {
        send(from("SHOP", "Order").request(AckKind.SYSTEM, true).request(AckKind.SYSTEM_ERROR, true), envelope("a b"));
        received("shop", 1);
        List<MessageId> parts = ids(received("crm", 2));

        acknowledge(parts.get(0), MessageClass.SYSTEM_ERROR);
        acknowledge(parts.get(1), MessageClass.SYSTEM_ACK);
        assertThat(acknowledgments()).containsExactly("SystemError", "SystemAck");

        acknowledge(parts.get(0), MessageClass.SYSTEM_ACK);
        assertThat(acknowledgments()).containsExactly("SystemAck", "SystemError", "SystemAck");
    }

    @ParameterizedTest
    @CsvSource({"OK OK, ApplicationAck", "quick quick, ApplicationAck", "OK silent,", "Error OK, ApplicationError"})
    void whatTheReceiverSaysWhileThePartsGoIsPassedOnOnce(String words, String expected) {
        send(asking(), envelope(words));

        stored(Status.DELIVERED, expected == null ? 1 : 2);
        eventually().until(() -> all().stream().allMatch(copy -> copy.status() == Status.DELIVERED));
        assertThat(acknowledgments()).isEqualTo(Stream.ofNullable(expected).toList());
    }

    @Test
    void aPartThatAnEditRemovesIsNotWaitedFor() {
        send(asking(), envelope("OK BAD"));

        edit(stored(Status.FAILED, 1).get(0).number(), "OK");

        assertThat(XiHeaders.of(received("shop", 1).get(0)).messageClass()).isEqualTo(MessageClass.APPLICATION_ACK);
    }

    private void failAndRestart(String first, String again) {
        send(from("SHOP", "Order"), envelope(first));
        stored(Status.FAILED, 1);
        remapped = again;
        refusing = false;
        operator().restart(MessageFilter.ALL, "test");
    }

    private void restartNode() throws Exception {
        context.stop();
        newContext();
        startNode();
    }

    private void edit(long number, String words) {
        operator().edit(number, Content.of(envelope(words).getBytes(UTF_8)), "test");
    }

    private static XiHeader.Builder asking() {
        return from("SHOP", "Order").request(AckKind.APPLICATION, true).request(AckKind.APPLICATION_ERROR, true);
    }

    private void acknowledge(MessageId part, MessageClass kind) {
        assertThat(send(from("CRM", "I").messageClass(kind).refToMessageId(part), null)
                        .getException())
                .isNull();
    }

    /** Those that are stored for the sender, the newest first. */
    private List<String> acknowledgments() {
        return all().stream()
                .filter(copy -> copy.receiver().equals("SHOP"))
                .map(MessageSummary::header)
                .map(header -> header.messageClass().toString())
                .toList();
    }

    private static String word(String document) {
        return document.replaceAll("<[^>]*>", "").strip();
    }

    private static String envelope(String words) {
        return "<m:Messages xmlns:m='http://sap.com/xi/XI/SplitAndMerge'><m:Message1>"
                + words.replaceAll("(\\w+)@?(\\d*)", "<i at='$2'>$1</i>") + "</m:Message1></m:Messages>";
    }
}
