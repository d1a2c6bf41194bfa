// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.exchange;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException.Prospect;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a route has accepted its message: whether a sender may be acknowledged, or a queued copy completed.
 * Camel's own verdict will not do, since an error handler that marks a failure as handled makes a lost message look
 * like a success. Copies of the exchange share one instance, so a failure inside a split counts too.
 */
public final class Outcome {
    private static final String PROPERTY = "CamelXiOutcome";
    private static final String SECURED = "CamelXiSecured";
    private static final Object REFUSAL = new Object();

    private final Map<Attempt, Throwable> failedSteps = new LinkedHashMap<>();
    private @Nullable Throwable handled;
    private @Nullable Throwable lostPart;
    private boolean secured;

    private Outcome() {}

    /** Starts to follow an exchange, as a new arrival. A consumer calls this before it runs its route. */
    public static Outcome follow(Exchange exchange) {
        Outcome outcome = new Outcome();
        exchange.setProperty(PROPERTY, outcome);
        Lineage.forget(exchange);
        return outcome;
    }

    /**
     * Notes that the message is stored, delivered or ignored by a rule: later mishaps cannot lose it. An error handler's
     * report on it does not count.
     */
    public static void secured(Exchange exchange) {
        if (exchange.getProperty(PROPERTY) instanceof Outcome outcome && !Handling.hasChangedTheMessage(exchange)) {
            exchange.setProperty(SECURED, true);
            synchronized (outcome) {
                outcome.secured = true;
            }
        }
    }

    /** Notes how one of our steps ended. A redelivery that succeeds makes up for its earlier failure. */
    public static void stepEnded(Exchange exchange, Object step, @Nullable Throwable failure) {
        if (exchange.getProperty(PROPERTY) instanceof Outcome outcome) {
            synchronized (outcome) {
                if (failure != null) {
                    outcome.failedSteps.put(new Attempt(step, exchange.getExchangeId()), failure);
                } else if (!outcome.failedSteps.isEmpty()) {
                    outcome.failedSteps.remove(new Attempt(step, exchange.getExchangeId()));
                }
            }
        }
    }

    /** Notes that the rules refuse a message, which counts unless the queue finds it to be a {@link #repeat}. */
    public static void refusedUnlessRepeat(Exchange exchange, Throwable refusal) {
        stepEnded(exchange, REFUSAL, refusal);
    }

    /** Notes that the queue has this message already. */
    public static void repeat(Exchange exchange) {
        stepEnded(exchange, REFUSAL, null);
    }

    static void failureHandled(Exchange exchange) {
        if (exchange.getProperty(PROPERTY) instanceof Outcome outcome) {
            synchronized (outcome) {
                outcome.handled = exchange.getProperty(ExchangePropertyKey.EXCEPTION_CAUGHT, Throwable.class);
            }
        }
    }

    /** Other parts of a split or branches of a multicast being secured does nothing for one that was not. */
    static void completed(Exchange exchange) {
        if ((exchange.getProperty(ExchangePropertyKey.SPLIT_INDEX) != null
                        || exchange.getProperty(ExchangePropertyKey.MULTICAST_INDEX) != null)
                && exchange.getProperty(PROPERTY) instanceof Outcome outcome
                && exchange.getProperty(SECURED) == null
                && !saysAccepted(exchange)) {
            synchronized (outcome) {
                handledIn(exchange).ifPresent(failure -> outcome.lostPart = failure);
            }
        }
    }

    /** Why the message was not accepted, once its route has ended; empty if it was. */
    public synchronized Optional<Throwable> failure(Exchange exchange) {
        if (exchange.getException() != null) {
            return Optional.of(exchange.getException());
        }
        if (exchange.isRollbackOnly() || exchange.isRollbackOnlyLast()) {
            return Optional.of(new XiException(Prospect.RETRY, "The route rolled the message back"));
        }
        if (saysAccepted(exchange)) {
            return Optional.empty();
        }
        if (!failedSteps.isEmpty()) {
            return Optional.of(failedSteps.values().iterator().next());
        }
        if (lostPart != null) {
            return Optional.of(lostPart);
        }
        return secured ? Optional.empty() : Optional.ofNullable(handled).or(() -> handledIn(exchange));
    }

    private static boolean saysAccepted(Exchange exchange) {
        return Boolean.parseBoolean(String.valueOf(exchange.getMessage().getHeader(XiHeaderConstants.ACCEPTED)));
    }

    private static Optional<Throwable> handledIn(Exchange exchange) {
        // Camel leaves the caught exception on an exchange whose redelivery went well, too.
        boolean madeUpFor = !exchange.getExchangeExtension().isFailureHandled()
                && exchange.getMessage().getHeader(Exchange.REDELIVERED) != null;
        return madeUpFor
                ? Optional.empty()
                : Optional.ofNullable(exchange.getProperty(ExchangePropertyKey.EXCEPTION_CAUGHT, Throwable.class));
    }

    private record Attempt(Object step, String exchangeId) {}
}
