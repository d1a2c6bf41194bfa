// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.options;

import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.internal.cli.io.EnvironmentSecrets;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.camel.CamelContext;
import org.apache.camel.component.jms.JmsComponent;
import org.apache.camel.support.service.ServiceSupport;
import org.jspecify.annotations.Nullable;
import org.springframework.jms.connection.CachingConnectionFactory;
import picocli.CommandLine.Option;

/** The ActiveMQ broker behind the rules' {@code jms:} endpoints. */
public final class BrokerOptions {
    private static final int TIMEOUT_MILLIS = 60_000;
    private static final int CACHED_SESSIONS = 16;

    @Option(
            names = "--broker",
            paramLabel = "URL",
            description = "The ActiveMQ broker of jms: endpoints, such as tcp://127.0.0.1:61616. The login comes from"
                    + " XIHEADER_BROKER_USER and XIHEADER_BROKER_PASSWORD.")
    @Nullable
    public String url;

    public void applyTo(CamelContext context) throws Exception {
        if (url == null) {
            return;
        }
        if (!url.matches("(?s)[A-Za-z][\\w+.-]*:[/(a-z].*")) {
            throw new BadInputException("--broker expects a URL such as tcp://127.0.0.1:61616");
        }
        ActiveMQConnectionFactory connections = new ActiveMQConnectionFactory(withLimitedFailover(url));
        EnvironmentSecrets.get("XIHEADER_BROKER_USER").ifPresent(connections::setUserName);
        EnvironmentSecrets.get("XIHEADER_BROKER_PASSWORD").ifPresent(connections::setPassword);
        if (connections.getSendTimeout() == 0) {
            connections.setSendTimeout(TIMEOUT_MILLIS); // a full broker would hold a delivery for ever
        }
        if (connections.getConnectResponseTimeout() == 0) {
            connections.setConnectResponseTimeout(TIMEOUT_MILLIS);
        }
        // Deliveries share one connection, which is made again after a failure.
        // A source needs its own, for its client id.
        CachingConnectionFactory shared = new CachingConnectionFactory(connections);
        shared.setSessionCacheSize(CACHED_SESSIONS);
        context.addService(new ServiceSupport() {
            @Override
            protected void doStop() {
                shared.destroy();
            }
        });
        JmsComponent jms = JmsComponent.jmsComponent(connections);
        jms.getConfiguration().setTemplateConnectionFactory(shared);
        jms.getConfiguration()
                .setAsyncStartListener(true); // a broker that is away must not keep the server from starting
        jms.getConfiguration().setErrorHandlerLogStackTrace(false);
        context.addComponent("jms", jms);
    }

    /**
     * By itself the failover transport reconnects for ever, and meanwhile blocks every call without an error. Here it
     * gives up after two rounds of its brokers; the queue and the sources then try again, with a new connection.
     */
    private static String withLimitedFailover(String url) {
        if (!url.startsWith("failover:") || url.matches("(?s).*[?&]maxReconnectAttempts=.*")) {
            return url;
        }
        // The transport's own options follow a list of brokers in parentheses. Without those they would be a broker's.
        String listed = url.contains("(") ? url : url.replaceFirst("(?s)^failover:(//)?(.*)", "failover:($2)");
        return listed + (listed.endsWith(")") ? "?" : "&") + "maxReconnectAttempts=2";
    }
}
