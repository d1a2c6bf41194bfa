// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.remote;

import io.xiheader.component.exchange.XiException;
import io.xiheader.internal.remote.RemoteServer;
import io.xiheader.internal.remote.RemoteUri;
import io.xiheader.internal.source.polling.FileReading;
import io.xiheader.internal.source.polling.PollOptions;
import io.xiheader.internal.support.Uris;
import io.xiheader.routing.Sender;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.component.file.remote.RemoteFileEndpoint;
import org.apache.camel.spi.ExceptionHandler;
import org.apache.camel.support.DefaultEndpoint;
import org.apache.camel.support.LoggingExceptionHandler;
import org.apache.camel.support.ScheduledPollConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stands in for an endpoint of camel-ftp, and gives a {@link RemoteConsumer} with that endpoint's options. */
public final class RemoteSource extends DefaultEndpoint {
    private static final Logger LOG = LoggerFactory.getLogger(RemoteSource.class);
    private static final long DELAY_MILLIS = 5000;

    private final RemoteFileEndpoint<Object> plain;
    private final RemoteServer server;
    private final PollOptions options;

    private RemoteSource(RemoteFileEndpoint<Object> plain, RemoteUri uri, PollOptions options) {
        // Camel tells endpoints apart by their URIs.
        super(
                plain.getEndpointUri() + (plain.getEndpointUri().contains("?") ? "&" : "?") + "xiheader=source",
                plain.getComponent());
        this.plain = plain;
        this.server = new RemoteServer(plain, uri);
        this.options = options;
    }

    /** An endpoint for a route that starts with {@link FileReading}. */
    @SuppressWarnings("unchecked") // the type is that of a listing's entries, which the consumer makes itself
    public static Endpoint like(Endpoint endpoint, RemoteUri uri, Sender sender, Predicate<Throwable> mayPass) {
        RemoteFileEndpoint<Object> plain = (RemoteFileEndpoint<Object>) endpoint;
        return new RemoteSource(plain, uri, new PollOptions(plain, sender, mayPass));
    }

    @Override
    public Consumer createConsumer(Processor processor) throws Exception {
        if (plain.getPreMove() != null || plain.getProcessStrategy() != null) {
            LOG.warn("The source {} claims its files itself, and ignores preMove and processStrategy", server);
        }
        // Camel's own consumer checks the options, and shows the schedule that they give.
        ScheduledPollConsumer model = plain.createConsumer(processor);
        RemoteConsumer consumer = new RemoteConsumer(plain, processor, server, options);
        consumer.setInitialDelay(model.getInitialDelay());
        consumer.setTimeUnit(model.getTimeUnit());
        consumer.setDelay(
                Uris.hasOption(plain, "delay")
                        ? model.getDelay()
                        : model.getTimeUnit().convert(DELAY_MILLIS, TimeUnit.MILLISECONDS));
        consumer.setUseFixedDelay(model.isUseFixedDelay());
        consumer.setGreedy(model.isGreedy());
        consumer.setRepeatCount(model.getRepeatCount());
        consumer.setBackoffMultiplier(model.getBackoffMultiplier());
        consumer.setBackoffIdleThreshold(model.getBackoffIdleThreshold());
        consumer.setBackoffErrorThreshold(model.getBackoffErrorThreshold());
        consumer.setScheduler(model.getScheduler());
        consumer.setSchedulerProperties(model.getSchedulerProperties());
        consumer.setStartScheduler(model.isStartScheduler());
        consumer.setMaxMessagesPerPoll(plain.getMaxMessagesPerPoll());
        // The consumer logs a server's failure itself, once.
        ExceptionHandler usual = consumer.getExceptionHandler();
        consumer.setExceptionHandler(new LoggingExceptionHandler(getCamelContext(), RemoteConsumer.class) {
            @Override
            public void handleException(String message, Exchange exchange, Throwable failure) {
                if (!(failure instanceof IOException || failure instanceof XiException)) {
                    usual.handleException(message, exchange, failure);
                }
            }
        });
        return consumer;
    }

    @Override
    public Producer createProducer() {
        throw new UnsupportedOperationException("A source takes no messages");
    }
}
