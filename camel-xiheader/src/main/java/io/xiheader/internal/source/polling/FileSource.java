// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.polling;

import io.xiheader.component.exchange.XiException;
import io.xiheader.internal.support.Uris;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Supplier;
import org.apache.camel.Consumer;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.component.file.GenericFileEndpoint;
import org.apache.camel.spi.ExceptionHandler;
import org.apache.camel.support.DefaultEndpoint;
import org.apache.camel.support.LoggingExceptionHandler;
import org.apache.camel.support.ScheduledPollConsumer;
import org.apache.camel.support.service.ServiceHelper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stands in for an endpoint of camel-file or camel-ftp, and polls with that endpoint's options. Its route starts with
 * {@link FileReading}.
 */
public final class FileSource<T> extends DefaultEndpoint {
    private static final Logger LOG = LoggerFactory.getLogger(FileSource.class);

    private final GenericFileEndpoint<T> plain;
    private final Supplier<FileTaker<T, ?>> takers;
    private final Duration usualDelay;

    /** The delay is for an endpoint that states none. */
    public FileSource(GenericFileEndpoint<T> plain, Supplier<FileTaker<T, ?>> takers, Duration usualDelay) {
        // Camel tells endpoints apart by their URIs.
        super(Uris.withOption(plain, "xiheader=source"), plain.getComponent());
        this.plain = plain;
        this.takers = takers;
        this.usualDelay = usualDelay;
    }

    @Override
    public Consumer createConsumer(Processor processor) throws Exception {
        ServiceHelper.initService(plain);
        if (plain.getPreMove() != null || plain.getProcessStrategy() != null) {
            LOG.warn("The source {} claims its files itself, and ignores preMove and processStrategy", plain);
        }
        // Camel's own consumer checks the options, and shows the schedule that they give.
        ScheduledPollConsumer model = plain.createConsumer(processor);
        FileSourceConsumer<T> consumer = new FileSourceConsumer<>(plain, processor, takers.get());
        consumer.setInitialDelay(model.getInitialDelay());
        consumer.setTimeUnit(model.getTimeUnit());
        consumer.setDelay(
                Uris.hasOption(plain, "delay")
                        ? model.getDelay()
                        : model.getTimeUnit().convert(usualDelay));
        consumer.setUseFixedDelay(model.isUseFixedDelay());
        consumer.setGreedy(model.isGreedy());
        consumer.setRepeatCount(model.getRepeatCount());
        consumer.setBackoffMultiplier(model.getBackoffMultiplier());
        consumer.setBackoffIdleThreshold(model.getBackoffIdleThreshold());
        consumer.setBackoffErrorThreshold(model.getBackoffErrorThreshold());
        consumer.setScheduler(model.getScheduler());
        consumer.setSchedulerProperties(model.getSchedulerProperties());
        consumer.setScheduledExecutorService(model.getScheduledExecutorService());
        consumer.setPollStrategy(model.getPollStrategy());
        consumer.setRunLoggingLevel(model.getRunLoggingLevel());
        consumer.setStartScheduler(model.isStartScheduler());
        consumer.setMaxMessagesPerPoll(plain.getMaxMessagesPerPoll());
        // The taker logs a server's failure itself, once.
        ExceptionHandler usual = consumer.getExceptionHandler();
        consumer.setExceptionHandler(new LoggingExceptionHandler(getCamelContext(), FileSourceConsumer.class) {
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
    protected void doStart() {
        ServiceHelper.startService(plain);
    }

    @Override
    protected void doStop() {
        ServiceHelper.stopService(plain);
    }

    @Override
    public Producer createProducer() {
        throw new UnsupportedOperationException("A source takes no messages");
    }
}
