// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.jms;

import io.xiheader.internal.support.FailureKinds;
import io.xiheader.internal.support.Interception;
import io.xiheader.internal.support.Uris;
import org.apache.camel.Endpoint;
import org.apache.camel.component.jms.JmsConfiguration;
import org.apache.camel.component.jms.JmsEndpoint;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jms.connection.SingleConnectionFactory;

/** Sets up the JMS endpoints of sources. */
public final class JmsEndpoints {
    private static final Logger LOG = LoggerFactory.getLogger(JmsEndpoints.class);

    private JmsEndpoints() {}

    /**
     * A copy of the endpoint that acknowledges a message only when its route has ended well, and never replies. Camel
     * shares an endpoint among all routes that name it, so the user's own is left as it is.
     */
    public static Endpoint forConsuming(Endpoint endpoint, String sender) {
        JmsEndpoint copy = copy((JmsEndpoint) Interception.unwrap(endpoint));
        JmsConfiguration options = copy.getConfiguration();
        options.setTransacted(true);
        options.setLazyCreateTransactionManager(false); // the session's own transaction will do
        options.setAsyncConsumer(false);
        options.setDisableReplyTo(true);
        options.setTransferException(false);
        if (options.getErrorHandler() == null) { // Camel's own would log the failure's text
            options.setErrorHandler(failure ->
                    LOG.warn("A JMS message of {} is rolled back: {}", sender, FailureKinds.forLog(failure)));
        }
        // A shared connection, which is Spring Boot's default, takes no client id.
        if (options.getOrCreateListenerConnectionFactory() instanceof SingleConnectionFactory shared
                && shared.getTargetConnectionFactory() != null) {
            options.setListenerConnectionFactory(shared.getTargetConnectionFactory());
        }
        // What is published while we are away must not be lost, unless the URI says so.
        if (copy.isPubSubDomain()
                && (options.isSubscriptionDurable() || !Uris.hasOption(endpoint, "subscriptionDurable"))) {
            options.setSubscriptionDurable(true);
            if (options.getDurableSubscriptionName() == null && options.getSubscriptionName() == null) {
                options.setSubscriptionName("durableSubscription" + copy.getDestinationName());
            }
            if (options.getClientId() == null && !options.isSubscriptionShared()) {
                options.setClientId("xiheader-" + sender + "-" + copy.getDestinationName());
            }
        }
        return copy;
    }

    private static JmsEndpoint copy(JmsEndpoint original) {
        JmsConfiguration options = original.getConfiguration();
        options.getOrCreateConnectionFactory(); // camel-activemq makes it on demand, and both are to share it
        // Camel tells endpoints apart by their URIs.
        String uri = Uris.withOption(original, "xiheader=source");
        JmsEndpoint copy = new JmsEndpoint(
                uri, original.getComponent(), original.getDestinationName(), original.isPubSubDomain(), options.copy());
        copy.setCamelContext(original.getCamelContext());
        copy.setHeaderFilterStrategy(original.getHeaderFilterStrategy());
        return copy;
    }
}
