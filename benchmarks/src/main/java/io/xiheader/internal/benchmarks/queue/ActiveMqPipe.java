// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.queue;

import io.xiheader.header.Priority;
import io.xiheader.internal.benchmarks.fixture.RunningRoutes;
import java.nio.file.Path;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.broker.region.DestinationStatistics;
import org.apache.activemq.broker.region.policy.PolicyEntry;
import org.apache.activemq.broker.region.policy.PolicyMap;
import org.apache.activemq.command.ActiveMQQueue;
import org.apache.activemq.store.kahadb.KahaDBPersistenceAdapter;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.component.jms.JmsComponent;
import org.messaginghub.pooled.jms.JmsPoolConnectionFactory;

/**
 * camel-jms on an ActiveMQ broker in the same JVM, tuned. A send waits for KahaDB's sync. The broker does less than our
 * queue: it neither recognises repeats nor keeps delivered messages.
 */
public final class ActiveMqPipe implements Pipe {
    /** A delivery is complete when its end is on disk, as in our queue. */
    public static final String TRANSACTED = "transacted=true&lazyCreateTransactionManager=false";

    /** Still at least once, but nothing waits for the end of a delivery to reach the disk. */
    public static final String CLIENT_ACKNOWLEDGE = "acknowledgementModeName=CLIENT_ACKNOWLEDGE";

    // With 16 senders, a single connection was slower, and so was more than one consumer.
    private static final int CONNECTIONS = 16;

    private final BrokerService broker = new BrokerService();
    private final JmsPoolConnectionFactory pool = new JmsPoolConnectionFactory();
    private final Ledger ledger = new Ledger();
    private final DestinationStatistics statistics;
    private final RunningRoutes routes;

    ActiveMqPipe(Path folder, String completion) throws Exception {
        startBroker(folder);
        statistics = broker.getDestination(new ActiveMQQueue("main")).getDestinationStatistics();
        ActiveMQConnectionFactory connections =
                new ActiveMQConnectionFactory(broker.getVmConnectorURI() + "?create=false&async=false");
        connections.setCopyMessageOnSend(false);
        connections.setWatchTopicAdvisories(false);
        pool.setConnectionFactory(connections);
        pool.setMaxConnections(CONNECTIONS);
        routes = new RunningRoutes(builder -> {
            builder.getContext().addComponent("jms", JmsComponent.jmsComponent(pool));
            builder.from(RunningRoutes.IN).to("jms:queue:main?deliveryPersistent=true&preserveMessageQos=true");
            builder.from("jms:queue:main?cacheLevelName=CACHE_CONSUMER&" + completion)
                    .process(exchange -> ledger.receive(
                            exchange.getMessage(),
                            Priority.ofJms(exchange.getMessage().getHeader(Ledger.PRIORITY, Integer.class))));
        });
    }

    private void startBroker(Path folder) throws Exception {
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

    @Override
    public void send(long number) throws Exception {
        routes.send(message -> ledger.fill(message, number, "XiMessageId"));
    }

    @Override
    public long completed() {
        return statistics.getDequeues().getCount();
    }

    @Override
    public Ledger ledger() {
        return ledger;
    }

    @Override
    public void close() {
        routes.close();
        pool.stop();
        try {
            broker.stop();
        } catch (Exception e) {
            throw RuntimeCamelException.wrapRuntimeException(e);
        }
    }
}
