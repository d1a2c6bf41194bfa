// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.arrival.Outcome;
import io.xiheader.internal.engine.Engines;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.intake.MessageReader;
import io.xiheader.internal.intake.RefusedHeaders;
import io.xiheader.internal.intake.SourceMessages;
import io.xiheader.internal.logging.LoggedMessage;
import io.xiheader.internal.memory.MemoryBudgetException;
import io.xiheader.internal.message.DeliveryTimes;
import io.xiheader.internal.message.Responses;
import io.xiheader.internal.source.polling.PollOptions;
import io.xiheader.internal.support.FailureKinds;
import io.xiheader.internal.text.Causes;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.QueueException;
import io.xiheader.routing.RoutingException;
import io.xiheader.routing.Sender;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePattern;
import org.apache.camel.Processor;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.Route;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes one sender's messages from its source. After a temporary refusal, such as a full store, it offers the same
 * message again and lets the others wait. Rolling back instead would let a broker give the message up within seconds.
 */
public record SourceProcessor(
        Sender sender, String routeId, MessageReader reader, ProducerTemplate template, String target)
        implements Processor {
    private static final Logger LOG = LoggerFactory.getLogger(SourceProcessor.class);
    private static final long TICK_MILLIS = 100;
    private static final long MAX_PAUSE_MILLIS = 30_000;

    /**
     * Throws a {@linkplain #mayPass temporary} failure only if the route is stopping, or if a file is refused of which a
     * part is stored. That file must stay in its claim, whose id makes repeats of that part.
     */
    @Override
    public void process(Exchange exchange) throws Exception {
        XiEngine engine = Engines.of(exchange.getContext());
        XiHeader header = null;
        SourceMessages messages = null;
        try {
            header = reader.read(exchange);
            messages = SourceMessages.of(exchange.getMessage(), header, sender, engine.rules());
            take(exchange, header, messages, engine);
        } catch (RuntimeException e) {
            if (mayPass(e)) {
                throw e;
            }
            boolean begun = header != null
                    && (messages == null
                            ? isStored(engine, SourceMessages.headerOf(header, 1))
                            : messages.isBegun(each -> isStored(engine, each)));
            Exception failure = begun
                    ? new IOException(
                            "Its first messages are accepted already, so it is kept in its claim under "
                                    + PollOptions.CLAIMED + " and tried again. Mend the rules, or the file there",
                            e)
                    : e;
            engine.refused(header == null ? RefusedHeaders.of(exchange.getMessage(), e, sender) : header, failure);
            throw failure;
        }
    }

    private void take(Exchange exchange, XiHeader header, SourceMessages messages, XiEngine engine) throws Exception {
        patiently(exchange, header, () -> {
            try {
                messages.check(engine.rules());
                return null;
            } catch (XiException e) {
                if (!mayPass(e)) {
                    throw e;
                }
                return e;
            }
        });
        AtomicBoolean begun = new AtomicBoolean();
        messages.forEach(each -> {
            // A long file must not hold up a shutdown. What is stored of it is known as a repeat next time.
            if (begun.getAndSet(true) && exchange.getContext().isStopping()) {
                throw new XiException(Prospect.RETRY, "The server is stopping");
            }
            LoggedMessage logged = LoggedMessage.of(each);
            try (logged) {
                patiently(exchange, each, () -> offer(exchange, each));
            }
        });
    }

    private static boolean isStored(XiEngine engine, XiHeader header) {
        MessageFilter filter = MessageFilter.builder().id(header.messageId()).build();
        try {
            return engine.operator().stream()
                    .flatMap(store -> store.list(filter, 1).stream())
                    .anyMatch(row -> !row.queue().isEmpty());
        } catch (QueueException storeIsAway) {
            return true; // in doubt, the file keeps its id
        }
    }

    /** Gives the failure, if there is one. */
    private @Nullable Throwable offer(Exchange exchange, XiHeader header) {
        Exchange attempt = exchange.copy();
        // Under the source's unit of work, all messages of a long file would stay in memory until its end.
        attempt.getExchangeExtension().setUnitOfWork(null);
        attempt.setPattern(header.isBestEffort() ? ExchangePattern.InOut : ExchangePattern.InOnly);
        Outcome outcome = Arrival.fresh().followCopy(attempt, exchange);
        Throwable failure = outcome.failure(template.send(target, attempt)).orElse(null);
        if (failure == null && header.isBestEffort() && Responses.isFault(attempt.getMessage())) {
            // No caller waits for the answer, so a fault would vanish with it.
            throw new XiException(Prospect.PERMANENT, "The receiver answered with an application fault");
        }
        return failure;
    }

    /** Repeats the attempt for as long as it gives a failure that may pass. */
    private void patiently(Exchange exchange, XiHeader header, Callable<@Nullable Throwable> attempt) throws Exception {
        for (long pause = 2 * TICK_MILLIS; ; pause = Math.min(2 * pause, MAX_PAUSE_MILLIS)) {
            Throwable failure = attempt.call();
            if (failure == null) {
                return;
            }
            if (header.isBestEffort() || DeliveryTimes.of(exchange.getMessage()).hasExpired(Instant.now())) {
                throw new XiException(
                        Prospect.PERMANENT,
                        "The message is synchronous or has expired, and so is not tried again",
                        failure);
            }
            if (!mayPass(failure)) {
                throw RuntimeCamelException.wrapRuntimeException(failure);
            }
            LOG.warn(
                    "Message {} of {} is offered again in {} ms: {}",
                    header.messageId(),
                    sender,
                    pause,
                    FailureKinds.forLog(failure));
            if (!pause(exchange.getContext(), pause)) {
                throw RuntimeCamelException.wrapRuntimeException(failure);
            }
        }
    }

    /** Whether the same message might be accepted if it is offered again. */
    public static boolean mayPass(Throwable failure) {
        if (Causes.include(failure, NoSuchFileException.class)) {
            return false; // somebody has taken the waiting file away
        }
        // Corrected rules would help too, but that is no reason to hold up all the messages behind this one.
        return Causes.first(failure, RoutingException.class)
                .map(refusal -> refusal.kind() == RoutingException.Kind.LOOKUP_FAILED)
                .or(() -> Causes.first(failure, XiException.class).map(XiException::isRetryable))
                .or(() -> Causes.first(failure, MemoryBudgetException.class).map(memory -> !memory.isTooLarge()))
                .orElseGet(() -> Causes.include(failure, IOException.class)
                        || Causes.include(failure, RejectedExecutionException.class));
    }

    /** Waits, unless the route is told to stop. */
    private boolean pause(CamelContext context, long millis) throws InterruptedException {
        for (long left = millis; left > 0; left -= TICK_MILLIS) {
            Route route = context.getRoute(routeId);
            if (context.isStopping()
                    || route == null
                    || !ServiceHelper.isStarted(route.getConsumer())
                    || ServiceHelper.isSuspended(route.getConsumer())) {
                return false;
            }
            Thread.sleep(TICK_MILLIS);
        }
        return true;
    }
}
