// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.form;

import static io.xiheader.component.XiHeaderConstants.ADAPTER;
import static io.xiheader.component.XiHeaderConstants.ADAPTER_PRIORITY;
import static io.xiheader.component.XiHeaderConstants.CONVERSATION_ID;
import static io.xiheader.component.XiHeaderConstants.DELAY;
import static io.xiheader.component.XiHeaderConstants.EXCEPTION_QUEUE;
import static io.xiheader.component.XiHeaderConstants.EXPIRES_AT;
import static io.xiheader.component.XiHeaderConstants.JMS_PRIORITY;
import static io.xiheader.component.XiHeaderConstants.MESSAGE_ID;
import static io.xiheader.component.XiHeaderConstants.PRIORITY;
import static io.xiheader.component.XiHeaderConstants.SENDER_SERVICE;
import static io.xiheader.component.XiHeaderConstants.TIME_SENT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.Address;
import java.io.ByteArrayInputStream;
import java.io.SequenceInputStream;
import java.util.Map;
import java.util.Random;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultExchange;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HdrFormTest {
    private static final String COMMANDS = "adapter=-P 3 -D 10 -E 60 -CID x -EQ q -S s -R a,b";
    private static final String BLOCK = "<Header><Priority>-20</Priority><Delay>5</Delay><Expiration>30</Expiration>"
            + "<Correlation>c</Correlation><ExceptionQueue>LATE</ExceptionQueue><Sender>SHOP</Sender>"
            + "<EnqueueTime>whenever</EnqueueTime><Recipients>AUDIT</Recipients></Header>";
    private static final CamelContext CONTEXT = new DefaultCamelContext();

    private final Exchange exchange = new DefaultExchange(CONTEXT);
    private final Message message = exchange.getMessage();

    @BeforeAll
    static void start() {
        CONTEXT.start();
    }

    @AfterAll
    static void stop() {
        CONTEXT.stop();
    }

    private void run(String step) throws Exception {
        CONTEXT.getEndpoint("xiheader:" + step).createProducer().process(exchange);
        if (exchange.getException() != null) {
            throw exchange.getException();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"hdr", "auto"})
    void commandsActOnDataWithoutABlock(String format) throws Exception {
        message.setBody("<Header><OrderNo>7</OrderNo></Header>");
        long before = System.currentTimeMillis();

        run("read?format=" + format + "&" + COMMANDS);

        assertThat(message.getBody()).isEqualTo("<Header><OrderNo>7</OrderNo></Header>");
        assertThat(message.getHeaders())
                .containsEntry(ADAPTER_PRIORITY, 3)
                .containsEntry(JMS_PRIORITY, 2)
                .containsEntry(DELAY, 10_000L)
                .containsEntry(CONVERSATION_ID, "x")
                .containsEntry(EXCEPTION_QUEUE, "q")
                .containsEntry(SENDER_SERVICE, "s")
                .containsKey(MESSAGE_ID);
        assertThat(message.getHeader(EXPIRES_AT, Long.class) - 70_000).isBetween(before, System.currentTimeMillis());
        assertThat(XiHeaders.of(message).receivers()).containsExactly(Address.parse("a"), Address.parse("b"));
    }

    @Test
    void blockOverridesEveryCommand() throws Exception {
        message.setBody(BLOCK + "x");
        long before = System.currentTimeMillis();

        run("read?" + COMMANDS);

        assertThat(message.getHeaders())
                .containsEntry(ADAPTER_PRIORITY, -20)
                .containsEntry(JMS_PRIORITY, 9)
                .containsEntry(DELAY, 5_000L)
                .containsEntry(CONVERSATION_ID, "c")
                .containsEntry(EXCEPTION_QUEUE, "LATE")
                .containsEntry(SENDER_SERVICE, "SHOP");
        assertThat(message.getHeader(EXPIRES_AT, Long.class) - 35_000).isBetween(before, System.currentTimeMillis());
        assertThat(XiHeaders.of(message).receivers()).containsExactly(Address.parse("AUDIT"));
        assertThat(message.getHeader(ADAPTER, Map.class).get("EnqueueTime")).isEqualTo("whenever");
    }

    @Test
    void blockCanSwitchOffTheCommandsDelayAndExpiration() throws Exception {
        message.setBody("<Header><Delay>0</Delay><Expiration>-1</Expiration></Header>x");
        message.setHeader("JMSMessageID", "ID:1");

        run("read?" + COMMANDS);

        assertThat(message.getHeaders()).doesNotContainKeys(DELAY, EXPIRES_AT);
    }

    @Test
    void largeBinaryPayloadFromAStreamIsUntouched() throws Exception {
        byte[] payload = new byte[3 << 20];
        new Random(6).nextBytes(payload);
        RouteBuilder.addRoutes(
                CONTEXT, r -> r.from("direct:large").to("xiheader:read").convertBodyTo(byte[].class));
        var data = new SequenceInputStream(
                new ByteArrayInputStream(BLOCK.getBytes(UTF_8)), new ByteArrayInputStream(payload));

        byte[] read = CONTEXT.createProducerTemplate().requestBody("direct:large", data, byte[].class);

        assertThat(read).isEqualTo(payload);
    }

    @Test
    void businessObjectIsLeftAlone() throws Exception {
        Object order = new Object();
        message.setBody(order);

        run("read?format=hdr");

        assertThat(message.getBody()).isSameAs(order);
    }

    @Test
    void writeReportsAsASourceDoesAlsoAfterTheDelayIsServed() throws Exception {
        message.setBody(BLOCK + "x");
        message.setHeader(TIME_SENT, "2025-01-31T08:00:00Z");
        run("read");
        message.removeHeader(DELAY);
        message.setHeader(PRIORITY, "high");

        run("write?format=hdr");

        assertThat(message.getBody(String.class))
                .isEqualTo("<Header><Priority>-20</Priority><Delay>5</Delay><Expiration>30</Expiration>"
                        + "<Correlation>c</Correlation><ExceptionQueue>NONE</ExceptionQueue><Sender>NONE</Sender>"
                        + "<EnqueueTime>2025-01-31 08:00:00</EnqueueTime><Recipients>NONE</Recipients></Header>x");
    }

    @ParameterizedTest
    @CsvSource({",,1,1", "high,,1,-2", "low,,1,3", "high,9,1,-4", "low,9,1,3", ",5,1,0", "high,,5,2"})
    void numberThatNoRuleChangedIsWrittenBack(String given, Integer jms, int normal, int written) throws Exception {
        message.setHeader(PRIORITY, given);
        message.setHeader(JMS_PRIORITY, jms);

        run("write?format=hdr&normalPriority=" + normal);

        assertThat(message.getBody(String.class))
                .startsWith("<Header><Priority>" + written + "</Priority><Delay>0</Delay><Expiration>-1</Expiration>");
    }

    @Test
    void expiryThatARouteChangedIsWrittenAsSecondsAfterTheDelay() throws Exception {
        message.setBody(BLOCK);
        run("read");
        message.setHeader(EXPIRES_AT, System.currentTimeMillis() + 3_005_000);

        run("write?format=hdr");

        assertThat(message.getBody(String.class)).containsPattern("<Expiration>(29\\d\\d|3000)<");
    }

    @Test
    void commandLineWritesTheBlockOnlyWithHdrAndFillsInWhatIsMissing() throws Exception {
        message.setBody("x");
        message.setHeader(PRIORITY, "normal");
        message.setHeader(CONVERSATION_ID, "own");

        run("write?format=hdr&" + COMMANDS);
        assertThat(message.getBody()).isEqualTo("x");
        run("write?format=hdr&" + COMMANDS + " -HDR");

        assertThat(message.getBody(String.class))
                .startsWith("<Header><Priority>3</Priority><Delay>10</Delay><Expiration>60</Expiration>"
                        + "<Correlation>own</Correlation>");
    }

    @Test
    void textKeepsTheEncodingThatItDeclares() throws Exception {
        String xml = "<?xml version='1.0' encoding='ISO-8859-1'?><a>ä</a>";
        message.setBody(xml);

        run("write?format=hdr");

        assertThat(message.getBody(byte[].class)).endsWith(xml.getBytes(ISO_8859_1));
    }

    @Test
    void expiredMessageIsNotWritten() {
        message.setHeader(EXPIRES_AT, 1L);

        assertThatThrownBy(() -> run("write?format=hdr")).hasMessageContaining("is not sent on");
    }

    @Test
    void badCommandLineFailsBeforeAnyMessage() {
        assertThatThrownBy(() ->
                        CONTEXT.getEndpoint("xiheader:read?adapter=-P high").createProducer())
                .hasMessageContaining("Priority is 'high'");
    }
}
