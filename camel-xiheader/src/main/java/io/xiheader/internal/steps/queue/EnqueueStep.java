// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.component.queue.QueueOptions;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.arrival.Outcome;
import io.xiheader.internal.arrival.Send;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.logging.LoggedMessage;
import io.xiheader.internal.steps.routing.Determined;
import io.xiheader.internal.support.StoreFailures;
import io.xiheader.queue.QueueException;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.support.service.ServiceSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stores a copy for each receiver, and returns once they are on disk. A synchronous call is passed on unstored. */
public final class EnqueueStep extends ServiceSupport implements Processor {
    private static final Logger LOG = LoggerFactory.getLogger(EnqueueStep.class);

    private final XiEngine engine;
    private final Supplier<QueueRuntime> store;
    private final String queue;
    private final QueueOptions options;

    public EnqueueStep(XiEngine engine, Supplier<QueueRuntime> store, String queue, QueueOptions options) {
        this.engine = engine;
        this.store = store;
        this.queue = queue;
        this.options = options;
    }

    @Override
    protected void doStart() {
        QueueRuntime unused = store.get(); // a store that cannot be opened stops the start, and not the first message
    }

    @Override
    public void process(Exchange exchange) throws Exception {
        XiHeader header = Arrival.complete(exchange.getMessage());
        Optional<Determined> determined = Determined.of(exchange, engine);
        if (header.isBestEffort() && !header.messageClass().isAcknowledgment()) {
            store.get().syncCalls().call(store.get(), queue, exchange, header, determined, options);
            return;
        }
        LoggedMessage logged = LoggedMessage.of(header);
        try (logged;
                Send send = new Send(exchange, header, "queue:" + queue)) {
            boolean repeat =
                    !new Admission(engine, store.get().queues(), queue, exchange, header, determined).store(send);
            send.arrived();
            XiHeaders.setOrRemove(exchange.getMessage(), XiHeaderConstants.DUPLICATE, repeat ? true : null);
            if (repeat) {
                LOG.info("Message {} of {} came again, and is not stored twice", header.messageId(), header.sender());
                Outcome.repeat(exchange);
            }
            Outcome.secured(exchange);
        } catch (QueueException e) {
            throw StoreFailures.forSender(e);
        }
    }
}
