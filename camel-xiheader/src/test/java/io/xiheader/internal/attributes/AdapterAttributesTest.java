// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.attributes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.component.adapter.SourceRoutes;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.routes.StandardRoutes;
import io.xiheader.routing.Sender;
import io.xiheader.routing.SenderOption;
import io.xiheader.rules.RuleSet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.camel.Message;
import org.apache.camel.component.jms.JmsComponent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdapterAttributesTest extends EngineTestSupport {
    private static final String JMS = "http://sap.com/xi/XI/System/JMS";

    private static RuleSet parse(String rules) {
        return RuleSet.load(("version: 1\n" + rules).getBytes(UTF_8), "rules");
    }

    private void startWithBroker() {
        context.addComponent(
                "jms",
                JmsComponent.jmsComponent(
                        new ActiveMQConnectionFactory("vm://attributes?broker.persistent=false&broker.useJmx=false")));
    }

    @Test
    void aConditionOnTheCorrelationIdSeesTheBrokersValue() throws Exception {
        String rules = """
                senders: [{service: MQ, interface: Order_Out, endpoint: "jms:queue:in"}]
                receivers: [{service: SPECIAL, endpoint: "mock:special"}]
                routing:
                  - match: {senderService: MQ}
                    rules: [{when: {dynamic: {namespace: "%s", name: DCJMSCorreleationID}, equals: "77"}, to: SPECIAL}]
                    noReceiver: ignore
                """.formatted(JMS);
        startWithBroker();
        context.addRoutes(new StandardRoutes(parse(rules).senders(), false));
        start(rules, routes -> {});

        template.sendBodyAndHeader("jms:queue:in", "<other/>", "JMSCorrelationID", "78");
        template.sendBodyAndHeaders("jms:queue:in", "<special/>", Map.of("JMSCorrelationID", "77", "JMSType", "order"));

        assertThat(bodies("special", 1)).containsExactly("<special/>");
        assertThat(XiHeaders.of(received("special", 1).get(0))
                        .dynamicConfiguration()
                        .asMap())
                .containsEntry(JMS + "^DCJMSType", "order")
                .containsEntry(JMS + "^DCJMSPriority", "4")
                .containsKey(JMS + "^DCJMSMessageID");
    }

    @Test
    void aJmsReceiverObeysWhatItLists() throws Exception {
        startWithBroker();
        mock("a");
        mock("b");
        start("""
                receivers:
                  - {service: A, endpoint: "jms:queue:a", attributes: [DCJMSCorreleationID, DCJMSType, DCJMSPriority, DCJMSExpiration]}
                  - {service: B, endpoint: "jms:queue:b"}
                routing: [{name: all, match: {}, rules: [{to: [A, B]}]}]
                """, routes -> {
            queued(routes);
            routes.from("jms:queue:a").to("mock:a");
            routes.from("jms:queue:b").to("mock:b");
        });
        long expiry = System.currentTimeMillis() + 3_600_000;

        send(
                from("SHOP", "Order")
                        .conversationId("talk")
                        .dynamicConfiguration(DynamicConfiguration.EMPTY
                                .with(JMS, "DCJMSCorreleationID", "77")
                                .with(JMS, "DCJMSType", "order")
                                .with(JMS, "DCJMSPriority", "8")
                                .with(JMS, "DCJMSExpiration", Long.toString(expiry))),
                "<a/>");

        Message obeying = received("a", 1).get(0);
        assertThat(obeying.getHeaders())
                .containsEntry("JMSCorrelationID", "77")
                .containsEntry("JMSType", "order")
                .containsEntry("JMSPriority", 8);
        assertThat(obeying.getHeader("JMSExpiration", Long.class)).isBetween(expiry - 60_000, expiry + 60_000);
        assertThat(received("b", 1).get(0).getHeaders())
                .containsEntry("JMSCorrelationID", "talk")
                .containsEntry("JMSPriority", 4);
    }

    @Test
    void aFolderFillsPisAttributes() throws Exception {
        Path in = Files.createDirectory(folder.resolve("in"));
        Files.setLastModifiedTime(
                Files.writeString(in.resolve("a.txt"), "text"), FileTime.from(Instant.parse("2020-01-02T03:04:05Z")));
        Sender sender = Sender.of("SHOP")
                .withSource("file:" + in + "?readLockMinAge=0&initialDelay=0", InterfaceName.NONE, "")
                .with(SenderOption.ENCODING, "ISO-8859-1");
        mock("taken");
        context.addRoutes(new SourceRoutes(List.of(sender), "mock:taken"));
        start("", routes -> {});

        assertThat(XiHeaders.of(received("taken", 1).get(0))
                        .dynamicConfiguration()
                        .attributes())
                .extracting(each -> each.name() + "=" + each.value())
                .containsExactlyInAnyOrder(
                        "FileName=a.txt",
                        "Directory=" + in,
                        "FileType=txt",
                        "FileEncoding=ISO-8859-1",
                        "SourceFileSize=4",
                        "SourceFileTimestamp=20200102T030405Z");
    }

    @Test
    void interfaceConditionsAndReceiversSeeWhatAnExtendedDeterminationHasSet() throws Exception {
        start("""
                receivers: [{service: A, endpoint: "mock:a"}]
                routing:
                  - match: {senderService: SHOP}
                    rules: [{fromEndpoint: "direct:who", authorised: [A]}]
                    interfaces:
                      - {service: A, interface: Rush_In, when: {dynamic: {namespace: "urn:own", name: Kind}, equals: rush}}
                      - {service: A, interface: Plain_In, when: {dynamic: {namespace: "urn:own", name: Kind}, exists: false}}
                """, routes -> {
            queued(routes);
            routes.from("direct:who").process(call -> {
                XiHeader header = XiHeaders.of(call.getMessage());
                XiHeaders.set(
                        call.getMessage(),
                        header.toBuilder()
                                .dynamicConfiguration(DynamicConfiguration.EMPTY.with("urn:own", "Kind", "rush"))
                                .build());
                call.getMessage().setBody("<Receivers><Receiver><Service>A</Service></Receiver></Receivers>");
            });
        });

        assertThat(send(from("SHOP", "Order"), "<a/>").getException()).isNull();

        XiHeader copy = XiHeaders.of(received("a", 1).get(0));
        assertThat(copy.receiverInterface().name()).isEqualTo("Rush_In");
        assertThat(copy.dynamicConfiguration().get("urn:own", "Kind")).contains("rush");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            endpoint: "file:in"                | File/FileName           | false
            endpoint: "file:in"                | File/SourceFTPHost      | true
            endpoint: "sftp:host/in"           | File/SourceFTPHost      | false
            endpoint: "file:in"                | JMS/DCJMSCorreleationID | true
            endpoint: "jms:queue:in"           | JMS/DCJMSCorreleationID | false
            endpoint: "jms:queue:in"           | JMS/DCJMSCorrelationID  | true
            endpoint: "file:in"                | IDoc_AAE/CIMTYP         | true
            endpoint: "file:in", format: idoc  | IDoc_AAE/CIMTYP         | false
            endpoint: "file:in", format: xi    | SOAP/SRemoteUser        | false
            format: soap                       | SOAP/SRemoteUser        | false
            format: soap                       | SOAP/SRemoteHost        | true
            format: soap                       | REST/id                 | true
            format: json                       | REST/id                 | false
            format: json                       | File/FileName           | true
            format: payload, path: /in         | REST/id                 | false
            format: payload                    | REST/id                 | true
            format: payload                    | HTTP_AAE/URLParamOne    | true
            format: idoc                       | IDoc/CIMTYP             | false
            format: idoc                       | IDoc/CIMTYPE            | true
            format: idoc                       | JMS/DCJMSType           | true
            login: shop                        | File/FileName           | false
            """)
    void aConditionOnAnAttributeThatIsNeverFilledIsFound(String sender, String attribute, boolean found) {
        String[] parts = attribute.split("/", 2);
        RuleSet rules = parse("""
                senders: [{service: S, %s}]
                receivers: [{service: A, endpoint: "mock:a"}]
                routing:
                  - match: {senderService: S}
                    rules: [{when: {dynamic: {namespace: "http://sap.com/xi/XI/System/%s", name: %s}, equals: x}, to: A}]
                """.formatted(sender, parts[0], parts[1]));

        assertThat(UnfilledAttributes.in(rules.routing(), rules.senders()))
                .hasSize(found ? 1 : 0)
                .allMatch(finding -> finding.text().contains(parts[1]));
    }
}
