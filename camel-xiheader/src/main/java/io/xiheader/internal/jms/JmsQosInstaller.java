// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.jms;

import io.xiheader.internal.steps.form.JmsHeaders;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.spi.CamelEvent;
import org.apache.camel.spi.EndpointStrategy;
import org.apache.camel.spi.ManagementStrategy;
import org.apache.camel.support.SimpleEventNotifierSupport;
import org.apache.camel.support.service.ServiceHelper;

/**
 * Gives each camel-jms endpoint of a context the {@link JmsQosStrategy}: when it is registered, or, if a program has made
 * it by hand, when a message in the JMS form is sent to it. Loading this class needs no optional dependency.
 */
public final class JmsQosInstaller extends SimpleEventNotifierSupport implements EndpointStrategy {
    private JmsQosInstaller() {
        setupIgnore(true);
        setIgnoreExchangeEvents(false);
        setIgnoreExchangeSendingEvents(false);
    }

    /** Covers the endpoints that the context has now, and all later ones. */
    public static synchronized void addTo(CamelContext context) {
        ManagementStrategy management = context.getManagementStrategy();
        if (management.getEventNotifiers().stream().noneMatch(JmsQosInstaller.class::isInstance)) {
            JmsQosInstaller installer = new JmsQosInstaller();
            ServiceHelper.startService(installer);
            management.addEventNotifier(installer);
            context.getCamelContextExtension().registerEndpointCallback(installer);
        }
    }

    @Override
    public Endpoint registerEndpoint(String uri, Endpoint endpoint) {
        if (JmsOutlets.isJms(endpoint)) {
            JmsQosStrategy.install(endpoint);
        }
        return endpoint;
    }

    @Override
    public boolean isEnabled(CamelEvent event) {
        return event instanceof CamelEvent.ExchangeSendingEvent;
    }

    @Override
    public void notify(CamelEvent event) {
        if (event instanceof CamelEvent.ExchangeSendingEvent sending
                && JmsOutlets.isJms(sending.getEndpoint())
                && JmsHeaders.isWritten(sending.getExchange())) {
            JmsQosStrategy.install(sending.getEndpoint());
        }
    }
}
