// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.arrival.Outcome;
import io.xiheader.internal.engine.Engines;
import io.xiheader.internal.intake.MessageReader;
import io.xiheader.internal.intake.RefusedHeaders;
import io.xiheader.internal.intake.SourceMessages;
import io.xiheader.internal.logging.LoggedMessage;
import io.xiheader.internal.memory.MemoryBudgetException;
import io.xiheader.internal.message.DeliveryTimes;
import io.xiheader.internal.message.Responses;
import io.xiheader.internal.text.Causes;
import io.xiheader.routing.RoutingException;
import io.xiheader.routing.Sender;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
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

    /** Throws a {@linkplain #mayPass temporary} failure only if the route is stopping. */
    @Override
    public void process(Exchange exchange) throws Exception {
        XiHeader header = null;
        AtomicBoolean begun = new AtomicBoolean();
        try {
            header = reader.read(exchange);
            RuleSet rules = Engines.of(exchange.getContext()).rules();
            SourceMessages.of(exchange.getMessage(), header, sender, rules).forEach(rules, each -> {
                // A long file must not hold up a shutdown. What is stored of it is known as a repeat next time.
                if (begun.getAndSet(true) && exchange.getContext().isStopping()) {
                    throw new XiException(Prospect.RETRY, "The server is stopping");
                }
                LoggedMessage logged = LoggedMessage.of(each);
                try (logged) {
                    offer(exchange, each);
                }
            });
        } catch (RuntimeException e) {
            if (!mayPass(e)) {
                Engines.of(exchange.getContext())
                        .refused(header == null ? RefusedHeaders.of(exchange.getMessage(), e, sender) : header, e);
            }
            throw e;
        }
    }

    private void offer(Exchange exchange, XiHeader header) throws InterruptedException {
        for (long pause = 2 * TICK_MILLIS; ; pause = Math.min(2 * pause, MAX_PAUSE_MILLIS)) {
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
                    failure.getMessage());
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
