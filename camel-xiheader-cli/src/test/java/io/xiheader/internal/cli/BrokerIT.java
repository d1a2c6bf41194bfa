// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.broker.BrokerPlugin;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.security.SimpleAuthenticationPlugin;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The server between a broker and a folder, by configuration alone. */
class BrokerIT {
    private static final String PASSWORD = "br0ker p&ss";
    private static final String RULES = """
            version: 1
            senders:
              - {service: LEGACY, interface: Stock_Out, endpoint: "jms:queue:stock"}
              - {service: MAPS, interface: Order_Out, endpoint: "file:in", format: hdr, adapter: "-E 3600"}
            receivers:
              - {service: AUDIT, endpoint: "jms:queue:audit"}
            routing:
              - {name: all, match: {}, rules: [{to: [AUDIT]}]}
            priorities:
              - {name: stock, priority: low, match: {senderService: LEGACY}}
            """;

    @TempDir
    Path folder;

    private BrokerService broker;
    private Connection client;
    private Session session;

    private int startBroker(int port) throws Exception {
        broker = new BrokerService();
        broker.setPersistent(false);
        broker.setUseJmx(false);
        broker.setUseShutdownHook(false);
        broker.setDataDirectoryFile(folder.resolve("broker").toFile());
        SimpleAuthenticationPlugin login = new SimpleAuthenticationPlugin();
        login.setUserPasswords(Map.of("xi", PASSWORD));
        login.setUserGroups(Map.of("xi", Set.of()));
        broker.setPlugins(new BrokerPlugin[] {login});
        int bound = broker.addConnector("tcp://127.0.0.1:" + port + "?transport.reuseAddress=true")
                .getServer()
                .getSocketAddress()
                .getPort();
        broker.start();
        client = new ActiveMQConnectionFactory("xi", PASSWORD, "tcp://127.0.0.1:" + bound).createConnection();
        client.start();
        session = client.createSession(false, Session.AUTO_ACKNOWLEDGE);
        return bound;
    }

    @AfterEach
    void stopBroker() throws Exception {
        client.close();
        broker.stop();
    }

    private void sendStock(String text) throws JMSException {
        Message message = session.createTextMessage(text);
        message.setStringProperty("XiSenderService", "BANK");
        message.setJMSReplyTo(session.createQueue("replies"));
        session.createProducer(session.createQueue("stock")).send(message);
    }

    private Message receiveFrom(String sender, JarProcess server) throws Exception {
        try (var consumer = session.createConsumer(session.createQueue("audit"), "XiSenderService='" + sender + "'")) {
            Message message = consumer.receive(60_000);
            assertThat(message).as(server.output()).isNotNull();
            return message;
        }
    }

    @Test
    void consumesAndDeliversWithALoginAndAcrossARestartOfTheBroker() throws Exception {
        int port = startBroker(0);
        Files.writeString(folder.resolve("rules.yaml"), RULES);
        Path in = Files.createDirectory(folder.resolve("in"));
        Map<String, String> login = Map.of("XIHEADER_BROKER_USER", "xi", "XIHEADER_BROKER_PASSWORD", PASSWORD);
        Object[] run = {
            "run",
            "--rules",
            "rules.yaml",
            "--port",
            0,
            "--broker",
            "tcp://127.0.0.1:" + port,
            "-Dcamel.component.xiheader.retryDelay=500"
        };
        try (JarProcess server = new JarProcess(folder, login, run)) {
            server.awaitUrl();
            sendStock("before");

            Message stock = receiveFrom("LEGACY", server);
            assertThat(((TextMessage) stock).getText()).isEqualTo("before");
            assertThat(stock.getJMSPriority()).isEqualTo(2);
            assertThat(stock.getJMSReplyTo()).isNull();
            assertThat(session.createBrowser(session.createQueue("replies"))
                            .getEnumeration()
                            .hasMoreElements())
                    .isFalse();

            stopBroker();
            Files.writeString(in.resolve("order.dat"), "<Header><Priority>-4</Priority></Header>1|2");
            await().atMost(Duration.ofSeconds(60))
                    .until(() -> Cli.run("messages", "list", "--json", "--data", folder.resolve("xiheader-data"))
                            .out()
                            .contains("The JMS broker did not take the message"));
            startBroker(port);
            sendStock("after");

            Message order = receiveFrom("MAPS", server);
            assertThat(order.getBody(byte[].class)).asString().isEqualTo("1|2");
            assertThat(order.getJMSPriority()).isEqualTo(9);
            assertThat(order.getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
            assertThat(order.getJMSExpiration() - order.getJMSTimestamp()).isBetween(3_000_000L, 3_600_000L);
            assertThat(order.getStringProperty("XiDynamic_FileName")).isEqualTo("order.dat");
            assertThat(((TextMessage) receiveFrom("LEGACY", server)).getText()).isEqualTo("after");
            assertThat(server.output()).doesNotContain(PASSWORD);
        }
    }
}
