// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.adapter;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.broker.region.policy.PolicyEntry;
import org.apache.activemq.broker.region.policy.PolicyMap;

/** An embedded broker, and a plain JMS client of it. */
final class Broker {
    final ConnectionFactory factory;
    final String deadLetters;
    final Session session;

    private final Connection connection;
    private final AutoCloseable server;

    private Broker(ConnectionFactory factory, String deadLetters, AutoCloseable server) throws JMSException {
        this.factory = factory;
        this.deadLetters = deadLetters;
        this.server = server;
        this.connection = factory.createConnection();
        this.session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
        connection.start();
    }

    static Broker classic(Path folder) throws Exception {
        PolicyEntry byPriority = new PolicyEntry();
        byPriority.setPrioritizedMessages(true);
        PolicyMap policies = new PolicyMap();
        policies.setDefaultEntry(byPriority);
        BrokerService server = new BrokerService();
        server.setDataDirectoryFile(folder.toFile());
        server.setPersistent(false);
        server.setUseJmx(false);
        server.setUseShutdownHook(false);
        server.setSchedulerSupport(true);
        server.setDestinationPolicy(policies);
        int port = server.addConnector("tcp://127.0.0.1:0")
                .getServer()
                .getSocketAddress()
                .getPort();
        server.start();
        ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory("tcp://127.0.0.1:" + port);
        factory.getRedeliveryPolicy().setInitialRedeliveryDelay(10);
        factory.getRedeliveryPolicy().setRedeliveryDelay(10);
        factory.getRedeliveryPolicy().setMaximumRedeliveries(2);
        return new Broker(factory, "ActiveMQ.DLQ", server::stop);
    }

    static Broker artemis(Path folder) throws Exception {
        ConfigurationImpl configuration = new ConfigurationImpl();
        configuration.setBrokerInstance(folder.toFile());
        configuration
                .setPersistenceEnabled(false)
                .setSecurityEnabled(false)
                .setJMXManagementEnabled(false)
                .addAcceptorConfiguration("in-vm", "vm://0")
                .addQueueConfiguration(QueueConfiguration.of("DLQ").setRoutingType(RoutingType.ANYCAST))
                .addAddressSetting(
                        "#",
                        new AddressSettings()
                                .setDeadLetterAddress(SimpleString.of("DLQ"))
                                .setMaxDeliveryAttempts(3));
        EmbeddedActiveMQ server =
                new EmbeddedActiveMQ().setConfiguration(configuration).start();
        var factory = new org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory("vm://0");
        return new Broker(factory, "DLQ", () -> {
            factory.close();
            server.stop();
        });
    }

    Message receive(String queue) throws JMSException {
        return receive(queue, null);
    }

    Message receive(String queue, String selector) throws JMSException {
        try (MessageConsumer consumer = session.createConsumer(session.createQueue(queue), selector)) {
            Message message = consumer.receive(20_000);
            assertThat(message).as("a message on %s", queue).isNotNull();
            return message;
        }
    }

    List<?> browse(String queue) throws JMSException {
        try (var browser = session.createBrowser(session.createQueue(queue))) {
            Enumeration<?> messages = browser.getEnumeration();
            return Collections.list(messages);
        }
    }

    Message text(String body, Map<String, ?> properties) throws JMSException {
        Message message = session.createTextMessage(body);
        for (Map.Entry<String, ?> property : properties.entrySet()) {
            message.setObjectProperty(property.getKey(), property.getValue());
        }
        return message;
    }

    Message send(String queue, String body, Map<String, ?> properties) throws JMSException {
        return send(session.createQueue(queue), text(body, properties), Message.DEFAULT_PRIORITY, 0);
    }

    Message send(Destination destination, Message message, int priority, long timeToLive) throws JMSException {
        try (MessageProducer producer = session.createProducer(destination)) {
            producer.send(message, Message.DEFAULT_DELIVERY_MODE, priority, timeToLive);
            return message;
        }
    }

    static byte[] bytes(Message message) throws JMSException {
        BytesMessage bytes = (BytesMessage) message;
        byte[] body = new byte[(int) bytes.getBodyLength()];
        bytes.readBytes(body);
        return body;
    }

    void stop() throws Exception {
        connection.close();
        server.close();
    }
}
