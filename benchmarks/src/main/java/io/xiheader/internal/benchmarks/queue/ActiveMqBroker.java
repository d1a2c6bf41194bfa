// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.queue;

import java.nio.file.Path;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.broker.region.DestinationStatistics;
import org.apache.activemq.broker.region.policy.PolicyEntry;
import org.apache.activemq.broker.region.policy.PolicyMap;
import org.apache.activemq.command.ActiveMQQueue;
import org.apache.activemq.store.kahadb.KahaDBPersistenceAdapter;
import org.apache.camel.CamelContext;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.component.jms.JmsComponent;
import org.messaginghub.pooled.jms.JmsPoolConnectionFactory;

/**
 * An ActiveMQ broker in the same JVM, tuned. A send waits for KahaDB's sync. The broker does less than our queue: it
 * neither recognises repeats nor keeps delivered messages.
 */
final class ActiveMqBroker implements AutoCloseable {
    static final String SEND = "jms:queue:main?deliveryPersistent=true&preserveMessageQos=true";

    /** A delivery is complete when its end is on disk, as in our queue. */
    static final String TRANSACTED =
            "jms:queue:main?cacheLevelName=CACHE_CONSUMER&transacted=true&lazyCreateTransactionManager=false";

    /** The fastest that is still at least once: nothing waits for the end of a delivery to reach the disk. */
    static final String CLIENT_ACKNOWLEDGE =
            "jms:queue:main?cacheLevelName=CACHE_CONSUMER&acknowledgementModeName=CLIENT_ACKNOWLEDGE";

    // With 16 senders, a single connection was slower, and so was more than one consumer.
    private static final int CONNECTIONS = 16;

    private final BrokerService broker = new BrokerService();
    private final JmsPoolConnectionFactory pool = new JmsPoolConnectionFactory();
    private final DestinationStatistics statistics;

    ActiveMqBroker(Path folder) throws Exception {
        start(folder);
        statistics = broker.getDestination(new ActiveMQQueue("main")).getDestinationStatistics();
        ActiveMQConnectionFactory connections =
                new ActiveMQConnectionFactory(broker.getVmConnectorURI() + "?create=false&async=false");
        connections.setCopyMessageOnSend(false);
        connections.setWatchTopicAdvisories(false);
        pool.setConnectionFactory(connections);
        pool.setMaxConnections(CONNECTIONS);
    }

    private void start(Path folder) throws Exception {
        KahaDBPersistenceAdapter store = new KahaDBPersistenceAdapter();
        store.setDirectory(folder.toFile());
        store.setJournalDiskSyncStrategy("always");
        store.setPreallocationStrategy("zeros");
        store.setConcurrentStoreAndDispatchQueues(false);
        PolicyEntry byPriority = new PolicyEntry();
        byPriority.setPrioritizedMessages(true);
        PolicyMap policies = new PolicyMap();
        policies.setDefaultEntry(byPriority);
        broker.setBrokerName(String.valueOf(folder.getFileName()));
        broker.setDataDirectoryFile(folder.toFile());
        broker.setPersistenceAdapter(store);
        broker.setDestinationPolicy(policies);
        broker.setUseJmx(false);
        broker.setAdvisorySupport(false);
        broker.setUseShutdownHook(false);
        broker.start();
    }

    void addTo(CamelContext context) {
        context.addComponent("jms", JmsComponent.jmsComponent(pool));
    }

    /** How many messages the consumer has acknowledged. */
    long completed() {
        return statistics.getDequeues().getCount();
    }

    @Override
    public void close() {
        pool.stop();
        try {
            broker.stop();
        } catch (Exception e) {
            throw RuntimeCamelException.wrapRuntimeException(e);
        }
    }
}
