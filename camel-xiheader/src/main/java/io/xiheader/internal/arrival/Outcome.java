// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.arrival;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException;
import io.xiheader.internal.text.Causes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.model.ProcessorDefinition;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a route has accepted its message: whether a sender may be acknowledged, or a queued copy completed.
 * Camel's own verdict will not do, since an error handler that marks a failure as handled makes a lost message look
 * like a success. Each exchange has one, and reports to its parent's; a tap has no parent here, and so decides nothing.
 * All of a family are guarded by the lock of the first.
 */
public final class Outcome {
    private static final Object REFUSAL = new Object();

    /** Every part of a long split may fail. Past this many open failures the sender fails, whatever follows. */
    private static final int MAX_FAILED_STEPS = 1000;

    private final @Nullable Outcome parent;
    private final Outcome first;
    private final @Nullable Throwable inherited;

    /** Of the first: our own steps that have failed, anywhere in the family. */
    private final Map<Attempt, Throwable> failedSteps;

    /** Of the first: a handled failure that has cut one of the other exchanges short. */
    private @Nullable Throwable lostChild;

    /** The failure of a part or branch, until the route has seen it: an aggregation strategy can swallow it. */
    private @Nullable Throwable failedChild;

    /** Whether that is a part which should have been stored, so that nothing stored after the split makes up for it. */
    private boolean failedChildSends;

    /** A failure that has made the route skip steps which store or deliver. */
    private @Nullable Throwable skipped;

    /** The loop's round in which that happened; -1 if it was in another exchange. */
    private int skippedInRound = -1;

    /** The failure of the latest call, until a handler takes it. */
    private @Nullable Throwable failedCall;

    private @Nullable Throwable caught;

    /** The failure whose handler has put the message itself in a safe place. */
    private @Nullable Throwable rescued;

    private @Nullable Handling handling;

    /** Whether this exchange, or its parent before it, has made the message safe. */
    private boolean secured;

    /** Whether one of its children has. That does nothing for the other children. */
    private boolean securedBelow;

    private record Attempt(
            Object step,
            String exchangeId,
            int round,
            @Nullable Object body) {}

    /**
     * The message as it was when {@code onException}, a dead letter channel or {@code doCatch} took its failure.
     *
     * @param standsForSeveral whether the route had several messages left to send, so that saving this one is not enough
     */
    private record Handling(
            @Nullable Throwable failure,
            @Nullable Object body,
            @Nullable Object interfaceName,
            boolean standsForSeveral,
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
                own.failedChild = own.failedChildSends ? own.failedChild : null;
                Handling handling = own.handling;
                own.secured = true;
                for (Outcome each = own; each != null; each = each.parent) {
                    each.rescued = handling == null || handling.standsForSeveral ? each.rescued : handling.failure;
                    each.securedBelow = true;
                }
            }
        }
    }

    /** Notes how one of our steps ended on this body. A success makes up for an earlier failure of the same message. */
    public static void stepEnded(Exchange exchange, Object step, @Nullable Object body, @Nullable Throwable failure) {
        if (!Lineage.isKnown(exchange)) {
            return; // nobody will ask, as in a context that only reads headers
        }
        Outcome own = Lineage.of(exchange).outcome;
        synchronized (own.first) {
            if (failure != null || !own.failedSteps.isEmpty()) {
                Attempt attempt = new Attempt(step, exchange.getExchangeId(), Counters.roundOf(exchange), body);
                if (failure != null && own.failedSteps.size() >= MAX_FAILED_STEPS) {
                    own.first.lostChild = failure;
                } else {
                    own.failedSteps.compute(attempt, (same, earlier) -> failure);
                }
            }
        }
    }

    /** Notes that the rules refuse a message, which counts unless the queue finds it to be a {@link #repeat}. */
    public static void refusedUnlessRepeat(Exchange exchange, Throwable refusal) {
        stepEnded(exchange, REFUSAL, null, refusal);
    }

    /** Notes that the queue has this message already. */
    public static void repeat(Exchange exchange) {
        stepEnded(exchange, REFUSAL, null, null);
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
            noticeBreaker(exchange, true);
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

    /**
     * A message after one that was skipped would take its place, and be sent again under another id by the retry that
     * the skip brings about. So it is left to that retry, unless a handler or a fallback sends it.
     *
     * @throws XiException if the message must wait for the retry
     */
    void refuseAfterASkip(Exchange exchange, Supplier<StepPath> path) {
        synchronized (first) {
            noticeBreaker(exchange, false);
            if (!hasSkipped()
                    || skippedInRound != Counters.roundOf(exchange)
                    || handling != null
                    || failedSteps.values().stream().anyMatch(failure -> isCauseOf(failure, skipped))
                    || path.get().isInFallback()) {
                return;
            }
            throw new XiException(
                    XiException.Prospect.RETRY,
                    "A failure has skipped an earlier step that stores or delivers",
                    skipped);
        }
    }

    /**
     * A circuit breaker hides the failure that made it skip its steps, and leaves only properties.
     *
     * @param over false while a redelivery may yet make up for a breaker that has passed its failure on
     */
    private void noticeBreaker(Exchange exchange, boolean over) {
        if (!Boolean.FALSE.equals(
                exchange.getProperty(ExchangePropertyKey.CIRCUIT_BREAKER_RESPONSE_SUCCESSFUL_EXECUTION))) {
            return;
        }
        if (saysAccepted(exchange)) {
            skipped = null;
        } else if ((over || exchange.getMessage().getHeader(Exchange.REDELIVERED) == null)
                && (!hasSkipped() || skippedInRound < 0)
                && new RouteModel(exchange).hasBreakerAroundASend()) {
            skipped = new XiException(
                    XiException.Prospect.RETRY,
                    "A circuit breaker has skipped a step that stores or delivers",
                    skipped);
            skippedInRound = Counters.roundOf(exchange);
        }
    }

    void callEnded(Exchange exchange, String uri) {
        Exception failure = exchange.getException();
        synchronized (first) {
            failedCall = failure;
            if (failure != null && !hasSkipped() && new RouteModel(exchange).callsASend(uri)) {
                skipped = failure;
                skippedInRound = Counters.roundOf(exchange);
            }
        }
    }

    void handlingBegins(Exchange exchange, @Nullable Processor handler, StepPath path) {
        Message message = exchange.getMessage();
        List<ProcessorDefinition<?>> tried = new RouteModel(exchange).sendsCaughtBy(handler);
        boolean skips = !tried.isEmpty();
        boolean several = skips ? path.sendsSeveral(tried) : path.precedesSeveralSends();
        synchronized (first) {
            caught = caughtOn(exchange);
            failedChild = null;
            failedCall = null;
            if (skips) {
                skipped = hasSkipped() && !isCauseOf(skipped, caught) ? skipped : caught;
                skippedInRound = Counters.roundOf(exchange);
            } else if (isCauseOf(skipped, caught)) {
                skipped = caught;
            }
            handling = new Handling(
                    caught, message.getBody(), message.getHeader(XiHeaderConstants.INTERFACE), several, handling);
        }
    }

    void handlingEnded(Exchange exchange) {
        synchronized (first) {
            if (saysAccepted(exchange)) {
                skipped = null;
            } else if (handling != null && exchange.isRouteStop() && !hasSkipped()) {
                skipped = handling.failure;
            }
            handling = handling == null ? null : handling.outer;
        }
    }

    void redelivered(Exchange exchange) {
        synchronized (first) {
            failedChild = null;
            forget(caughtOn(exchange));
        }
    }

    /** Notes that a load balancer makes an attempt, and tells whether it follows one that failed. */
    boolean failedOver() {
        synchronized (first) {
            Throwable failure = failedCall;
            forget(failure);
            return failure != null;
        }
    }

    /** The step that failed runs again, and only that run counts. */
    private void forget(@Nullable Throwable failure) {
        failedCall = null;
        skipped = isCauseOf(skipped, failure) ? null : skipped;
        failedSteps.values().removeIf(earlier -> isCauseOf(earlier, failure));
    }

    /** That other parts of a split or branches of a multicast are safe does nothing for one that is not. */
    void childEnded(Exchange exchange, Lineage.Fork fork) {
        if (parent == null) {
            return;
        }
        synchronized (first) {
            if (exchange.getException() != null) {
                childFailed(parent, exchange, fork);
                return;
            }
            noticeBreaker(exchange, false);
            Throwable handled = handled(exchange);
            if (handled != null && hasEnded(exchange) && leavesSiblingsOut(exchange, fork)) {
                first.lostChild = handled;
            } else if (!saysAccepted(exchange)) {
                Throwable lost = cutShort(exchange);
                if (lost != null) {
                    first.lostChild = lost;
                } else if (handled != null && !secured && !securedBelow) {
                    if (fork.kind() == Lineage.Kind.SENT
                            || new RouteModel(exchange).sendsParts(fork.origin().stepId())) {
                        first.lostChild = handled;
                    } else {
                        parent.caught = handled;
                    }
                }
            }
        }
    }

    private void childFailed(Outcome whole, Exchange exchange, Lineage.Fork fork) {
        if (saysAccepted(exchange)) {
            return;
        }
        if (fork.origin().label().matches("(?s)(split|multicast|recipientList).*")) {
            whole.failedChildSends = (whole.failedChild != null && whole.failedChildSends)
                    || hasSkipped()
                    || new RouteModel(exchange).sendsParts(fork.origin().stepId());
            whole.failedChild = exchange.getException();
        } else if (!whole.hasSkipped()
                && (hasSkipped()
                        || new RouteModel(exchange).breaksASend(fork.origin().stepId())
                        || new RouteModel(exchange).callsASend(fork.origin().label()))) {
            whole.skipped = exchange.getException();
        }
    }

    private static boolean leavesSiblingsOut(Exchange exchange, Lineage.Fork fork) {
        ExchangePropertyKey last = fork.origin().label().startsWith("split")
                ? ExchangePropertyKey.SPLIT_COMPLETE
                : ExchangePropertyKey.MULTICAST_COMPLETE;
        return !Boolean.TRUE.equals(exchange.getProperty(last))
                && new RouteModel(exchange).stopsOnException(fork.origin().stepId());
    }

    /** The handled failure that has kept steps of this exchange from running, unless its handler saved the message. */
    private @Nullable Throwable cutShort(Exchange exchange) {
        Throwable failure = hasSkipped() ? skipped : hasEnded(exchange) ? handled(exchange) : null;
        // A handler can save the message of one round of a loop, but not those of the rounds that never ran.
        return failure == null || (failure.equals(rescued) && !hasRoundsLeft(exchange)) ? failedChild : failure;
    }

    private boolean hasSkipped() {
        return skipped != null && !skipped.equals(rescued);
    }

    private static boolean hasEnded(Exchange exchange) {
        return Boolean.TRUE.equals(exchange.getExchangeExtension().getErrorHandlerHandled());
    }

    private static boolean isCauseOf(@Nullable Throwable cause, @Nullable Throwable failure) {
        return cause != null && failure != null && Causes.of(failure).anyMatch(cause::equals);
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
        return round != null && (rounds == null || round + 1 < rounds || new RouteModel(exchange).nestsLoops());
    }

    private static boolean saysAccepted(Exchange exchange) {
        return Boolean.parseBoolean(String.valueOf(exchange.getMessage().getHeader(XiHeaderConstants.ACCEPTED)));
    }

    private static @Nullable Throwable caughtOn(Exchange exchange) {
        return exchange.getProperty(ExchangePropertyKey.EXCEPTION_CAUGHT, Throwable.class);
    }
}
