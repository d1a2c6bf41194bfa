// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.arrival;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a route has accepted its message: whether a sender may be acknowledged, or a queued copy completed.
 * Camel's own verdict will not do, since an error handler that marks a failure as handled makes a lost message look
 * like a success. Each exchange has one, and reports to its parent's; a tap has no parent here, and so decides nothing.
 * All of a family are guarded by the lock of the first.
 */
public final class Outcome {
    private static final Object REFUSAL = new Object();

    private final @Nullable Outcome parent;
    private final Outcome first;
    private final @Nullable Throwable inherited;

    /** Of the first: our own steps that have failed, anywhere in the family. */
    private final Map<Attempt, Throwable> failedSteps;

    /** Of the first: a handled failure that has cut one of the other exchanges short. */
    private @Nullable Throwable lostChild;

    /** The failure of a part or branch, until the route has seen it: an aggregation strategy can swallow it. */
    private @Nullable Throwable failedChild;

    /** A caught failure that has made the route skip steps which store or deliver. */
    private @Nullable Throwable skipped;

    private @Nullable Throwable caught;

    /** The failure whose handler has put the message itself in a safe place. */
    private @Nullable Throwable rescued;

    private @Nullable Handling handling;

    /** Whether this exchange, or its parent before it, has made the message safe. */
    private boolean secured;

    /** Whether one of its children has. That does nothing for the other children. */
    private boolean securedBelow;

    private record Attempt(Object step, String exchangeId) {}

    /** The message as it was when {@code onException}, a dead letter channel or {@code doCatch} took its failure. */
    private record Handling(
            @Nullable Throwable failure,
            @Nullable Object body,
            @Nullable Object interfaceName,
            @Nullable Handling outer) {}

    Outcome(@Nullable Outcome parent, Exchange exchange) {
        this.parent = parent;
        this.first = parent == null ? this : parent.first;
        this.inherited = caughtOn(exchange);
        this.failedSteps = parent == null ? new LinkedHashMap<>() : parent.failedSteps;
        if (parent != null) {
            synchronized (first) {
                this.handling = parent.handling;
                this.secured = parent.secured;
            }
        }
    }

    /** Notes that the message is stored, delivered or ignored by a rule. An error handler's report on it does not count. */
    public static void secured(Exchange exchange) {
        Outcome own = Lineage.of(exchange).outcome;
        synchronized (own.first) {
            if (!own.isReport(exchange)) {
                own.failedChild = null;
                Handling handling = own.handling;
                own.secured = true;
                for (Outcome each = own; each != null; each = each.parent) {
                    each.rescued = handling == null ? each.rescued : handling.failure;
                    each.securedBelow = true;
                }
            }
        }
    }

    /** Notes how one of our steps ended. A redelivery that succeeds makes up for its earlier failure. */
    public static void stepEnded(Exchange exchange, Object step, @Nullable Throwable failure) {
        Outcome own = Lineage.of(exchange).outcome;
        synchronized (own.first) {
            if (failure != null) {
                own.failedSteps.put(new Attempt(step, exchange.getExchangeId()), failure);
            } else if (!own.failedSteps.isEmpty()) {
                own.failedSteps.remove(new Attempt(step, exchange.getExchangeId()));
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

    /** Why the message was not accepted, once its route has ended; empty if it was. */
    public Optional<Throwable> failure(Exchange exchange) {
        if (exchange.getException() != null) {
            return Optional.of(exchange.getException());
        }
        if (exchange.isRollbackOnly() || exchange.isRollbackOnlyLast()) {
            return Optional.of(new XiException(XiException.Prospect.RETRY, "The route rolled the message back"));
        }
        if (saysAccepted(exchange)) {
            return Optional.empty();
        }
        synchronized (first) {
            return failedSteps.values().stream()
                    .findFirst()
                    .or(() -> Optional.ofNullable(lostChild))
                    .or(() -> Optional.ofNullable(cutShort(exchange)))
                    .or(() -> Optional.ofNullable(secured || securedBelow ? null : handled(exchange)));
        }
    }

    /** Whether an error handler has put another body or interface in the message's place. */
    boolean isReport(Exchange exchange) {
        Message message = exchange.getMessage();
        synchronized (first) {
            for (Handling each = handling; each != null; each = each.outer) {
                if (!Objects.deepEquals(each.body, message.getBody())
                        || !Objects.equals(each.interfaceName, message.getHeader(XiHeaderConstants.INTERFACE))) {
                    return true;
                }
            }
            return false;
        }
    }

    void handlingBegins(Exchange exchange, @Nullable Processor handler) {
        Message message = exchange.getMessage();
        boolean skips = TryBlocks.skipsASend(exchange, handler);
        synchronized (first) {
            caught = caughtOn(exchange);
            failedChild = null;
            if (skips && (skipped == null || skipped.equals(rescued))) {
                skipped = caught;
            }
            handling =
                    new Handling(caught, message.getBody(), message.getHeader(XiHeaderConstants.INTERFACE), handling);
        }
    }

    void handlingEnded(Exchange exchange) {
        synchronized (first) {
            handling = handling == null ? null : handling.outer;
            if (saysAccepted(exchange)) {
                skipped = null;
            }
        }
    }

    void redelivered() {
        synchronized (first) {
            failedChild = null;
        }
    }

    /** That other parts of a split or branches of a multicast are safe does nothing for one that is not. */
    void childEnded(Exchange exchange, Lineage.Fork fork) {
        if (parent == null || saysAccepted(exchange)) {
            return;
        }
        synchronized (first) {
            if (exchange.getException() != null) {
                if (fork.label().matches("(?s)(split|multicast|recipientList).*")) {
                    parent.failedChild = exchange.getException();
                }
                return;
            }
            Throwable lost = cutShort(exchange);
            Throwable handled = secured || securedBelow ? null : handled(exchange);
            if (lost != null || (handled != null && fork.kind() != Lineage.Kind.COPY)) {
                first.lostChild = lost == null ? handled : lost;
            } else if (handled != null) {
                parent.caught = handled;
            }
        }
    }

    /** The handled failure that has kept steps of this exchange from running, unless its handler saved the message. */
    private @Nullable Throwable cutShort(Exchange exchange) {
        boolean ended = Boolean.TRUE.equals(exchange.getExchangeExtension().getErrorHandlerHandled());
        Throwable failure = skipped != null && !skipped.equals(rescued) ? skipped : ended ? handled(exchange) : null;
        // A handler can save the message of one round of a loop, but not those of the rounds that never ran.
        return failure == null || (failure.equals(rescued) && !hasRoundsLeft(exchange)) ? failedChild : failure;
    }

    private @Nullable Throwable handled(Exchange exchange) {
        // Camel leaves the caught exception on an exchange whose redelivery went well, too.
        boolean madeUpFor = !exchange.getExchangeExtension().isFailureHandled()
                && exchange.getMessage().getHeader(Exchange.REDELIVERED) != null;
        Throwable left = madeUpFor ? null : caughtOn(exchange);
        return left == null || left.equals(inherited) ? caught : left;
    }

    private static boolean hasRoundsLeft(Exchange exchange) {
        Integer round = exchange.getProperty(ExchangePropertyKey.LOOP_INDEX, Integer.class);
        Integer rounds = exchange.getProperty(ExchangePropertyKey.LOOP_SIZE, Integer.class);
        return round != null && (rounds == null || round + 1 < rounds);
    }

    private static boolean saysAccepted(Exchange exchange) {
        return Boolean.parseBoolean(String.valueOf(exchange.getMessage().getHeader(XiHeaderConstants.ACCEPTED)));
    }

    private static @Nullable Throwable caughtOn(Exchange exchange) {
        return exchange.getProperty(ExchangePropertyKey.EXCEPTION_CAUGHT, Throwable.class);
    }
}
