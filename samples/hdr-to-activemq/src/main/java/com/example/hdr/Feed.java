// SPDX-License-Identifier: Apache-2.0
package com.example.hdr;

import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.jms.JmsComponent;
import org.apache.camel.main.Main;

/** Takes the queue adapter's block off each file, and sends the payload with the block's values. */
public class Feed extends RouteBuilder {
    public static void main(String[] args) throws Exception {
        Main main = new Main();
        main.configure().addRoutesBuilder(new Feed());
        main.run(args);
    }

    @Override
    public void configure() throws Exception {
        String broker = propertyInject(
                "{{env:BROKER_URL:vm://sample?broker.persistent=false&broker.useJmx=false&broker.useShutdownHook=false}}",
                String.class);
        getContext().addComponent("jms", JmsComponent.jmsComponent(new ActiveMQConnectionFactory(broker)));

        // The adapter's commands count where a block has no value of its own.
        from("file:feed?noop=true&sortBy=file:name")
                .to("xiheader:read?format=hdr&adapter=-P 1 -E 3600")
                .to("xiheader:write?format=jms")
                .to("jms:queue:orders");

        // Stands for the application that reads the queue.
        from("jms:queue:orders")
                .routeId("reader")
                .log("JMSPriority ${header.JMSPriority}, JMSCorrelationID ${header.JMSCorrelationID}: ${body}");
    }
}
