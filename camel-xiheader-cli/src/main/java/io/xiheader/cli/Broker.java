// SPDX-License-Identifier: Apache-2.0
package io.xiheader.cli;

import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.camel.CamelContext;
import org.apache.camel.component.jms.JmsComponent;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The ActiveMQ broker behind the rules' {@code jms:} endpoints. */
final class Broker {
    @Option(
            names = "--broker",
            paramLabel = "URL",
            description = "The ActiveMQ broker of jms: endpoints, such as tcp://127.0.0.1:61616. The login comes from"
                    + " XIHEADER_BROKER_USER and XIHEADER_BROKER_PASSWORD.")
    @Nullable
    String url;

    void applyTo(CamelContext context) {
        if (url != null) {
            ActiveMQConnectionFactory connections = new ActiveMQConnectionFactory(url);
            Environment.get("XIHEADER_BROKER_USER").ifPresent(connections::setUserName);
            Environment.get("XIHEADER_BROKER_PASSWORD").ifPresent(connections::setPassword);
            context.addComponent("jms", JmsComponent.jmsComponent(connections));
        }
    }
}
