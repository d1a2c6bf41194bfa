// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.queue;

import io.xiheader.header.Priority;
import io.xiheader.internal.benchmarks.fixture.RunningRoutes;
import java.nio.file.Path;

/** camel-jms on an ActiveMQ broker. */
final class ActiveMqPipe implements Pipe {
    private final Ledger ledger = new Ledger();
    private final ActiveMqBroker broker;
    private final RunningRoutes routes;

    ActiveMqPipe(Path folder, String consumer) throws Exception {
        broker = new ActiveMqBroker(folder);
        routes = new RunningRoutes(builder -> {
            broker.addTo(builder.getContext());
            builder.from(RunningRoutes.IN).to(ActiveMqBroker.SEND);
            builder.from(consumer)
                    .process(exchange -> ledger.receive(
                            exchange.getMessage(),
                            Priority.ofJms(exchange.getMessage().getHeader(Ledger.PRIORITY, Integer.class))));
        });
    }

    @Override
    public void send(long number) throws Exception {
        routes.send(message -> ledger.fill(message, number, "XiMessageId"));
    }

    @Override
    public long completed() {
        return broker.completed();
    }

    @Override
    public Ledger ledger() {
        return ledger;
    }

    @Override
    public void close() {
        routes.close();
        broker.close();
    }
}
