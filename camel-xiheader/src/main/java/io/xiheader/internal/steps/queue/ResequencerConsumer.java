// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.delivery.DeliveryException;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.queue.QueueOptions;
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.queue.CopyNote;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.DeliveryResult.Kind;
import io.xiheader.internal.queue.Shares;
import io.xiheader.internal.queue.StoredCopy;
import io.xiheader.internal.queue.Workers;
import io.xiheader.internal.queue.dispatch.QueueConsumer;
import io.xiheader.internal.steps.delivery.DeliverStep;
import io.xiheader.internal.support.FailureKinds;
import io.xiheader.queue.Copy;
import io.xiheader.queue.QueueOperator;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePattern;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.ShutdownRunningTask;
import org.apache.camel.Suspendable;
import org.apache.camel.spi.ShutdownAware;
import org.apache.camel.support.DefaultConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs its route on each copy that the queue hands out, and completes the copy only if the route has accepted it. */
public final class ResequencerConsumer extends DefaultConsumer implements Suspendable, ShutdownAware {
    private static final Logger LOG = LoggerFactory.getLogger(ResequencerConsumer.class);
    /** Camel has waited for deliveries under way before it stops a consumer. This is for their last commit. */
    private static final Duration LAST_WAIT = Duration.ofSeconds(5);

    private static final String EDIT_NOT_TAKEN = "The receiver has this id already, and so may have kept the document"
            + " from before the edit. Check there. A restart then counts the message as delivered, and a resend after"
            + " that sends the edit under a new id";

    private final XiEngine engine;
    private final Supplier<QueueRuntime> store;
    private final String queue;
    private final QueueOptions options;
    private final Processor deliver;
    private volatile @Nullable QueueConsumer workers;

    /** Our own acknowledgments are no business of the route: they go straight to {@code deliver}. */
    public ResequencerConsumer(
            Endpoint endpoint,
            Processor route,
            XiEngine engine,
            Supplier<QueueRuntime> store,
            String queue,
            QueueOptions options,
            Processor deliver) {
        super(endpoint, route);
        this.engine = engine;
        this.store = store;
        this.queue = queue;
        this.options = options;
        this.deliver = deliver;
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        int count = options.getWorkers();
        Workers limits = options.hasFixedWorkers() ? Workers.fixed(count) : Workers.elastic(count);
        workers = store.get().queues().consume(queue, limits, shares(options.getWeights()), this::handle);
        store.get().consumers().put(queue, this);
    }

    @Override
    protected void doSuspend() {
        running().ifPresent(QueueConsumer::suspend);
    }

    @Override
    protected void doResume() throws Exception {
        if (workers == null) {
            doStart();
        } else {
            running().ifPresent(QueueConsumer::resume);
        }
    }

    @Override
    protected void doStop() throws Exception {
        running().ifPresent(stopping -> {
            store.get().consumers().remove(queue, this);
            stopping.stop(LAST_WAIT);
        });
        workers = null;
        super.doStop();
    }

    @Override
    public boolean deferShutdown(ShutdownRunningTask task) {
        return false; // what waits is safe on disk
    }

    @Override
    public int getPendingExchangesSize() {
        return running().map(QueueConsumer::inFlight).orElse(0);
    }

    @Override
    public void prepareShutdown(boolean suspendOnly, boolean forced) {
        doSuspend();
    }

    private static Shares shares(String weights) {
        Matcher three =
                Pattern.compile("(\\d{1,6}) */ *(\\d{1,6}) */ *(\\d{1,6})").matcher(weights.strip());
        if (!three.matches()) {
            throw new IllegalArgumentException(
                    "weights is '" + weights + "'; expected HIGH/NORMAL/LOW, such as 75/20/5");
        }
        return new Shares(
                Integer.parseInt(three.group(1)), Integer.parseInt(three.group(2)), Integer.parseInt(three.group(3)));
    }

    private Optional<QueueConsumer> running() {
        return Optional.ofNullable(workers);
    }

    private DeliveryResult handle(StoredCopy stored) throws IOException {
        Exchange exchange = createExchange(false);
        exchange.setPattern(ExchangePattern.InOnly);
        QueueRuntime runtime = store.get();
        Arrival arrival = Arrival.outOf(stored, new StoredParts(stored, runtime.queues(), runtime.acknowledgments()));
        try (SubExchange branch = new SubExchange(exchange, arrival)) {
            StoredForm.restore(stored, exchange, engine.rules());
            if (Acknowledgments.isOurs(stored.copy())) {
                Acknowledgments.leaveSequence(exchange.getMessage());
            }
            branch.keepAsOriginal();
            try {
                routeFor(stored.copy()).process(exchange);
            } catch (Exception e) {
                exchange.setException(e);
            }
            DeliveryResult outcome = branch.failure()
                    .map(failure -> failed(stored, failure))
                    .orElseGet(() -> delivered(stored, branch.message()));
            return outcome.isRetryable()
                    ? outcome
                    : outcome.withFollowUps(runtime.acknowledgments()
                            .raised(stored, branch.message(), outcome.kind() == Kind.DELIVERED));
        } finally {
            releaseExchange(exchange, false);
        }
    }

    private Processor routeFor(Copy copy) {
        Optional<String> destination = CopyNote.DESTINATION.of(copy);
        if (destination.isEmpty()) {
            return Acknowledgments.isOurs(copy) ? deliver : getProcessor();
        }
        Processor step = destination.get().startsWith(DeliverStep.DESTINATION)
                ? deliver
                : engine.clients().get(destination.get());
        if (step == null) {
            throw new XiException(
                    XiException.Prospect.RETRY, "The xiheader:client that the message is meant for is not running");
        }
        return step;
    }

    private DeliveryResult delivered(StoredCopy stored, Message result) {
        boolean duplicate = result.getHeader(XiHeaderConstants.DUPLICATE) != null;
        if (duplicate && hasUnconfirmedEdit(stored.number())) {
            return DeliveryResult.of(Kind.PERMANENT, EDIT_NOT_TAKEN);
        }
        if (stored.attempt() > 1 || !duplicate) {
            return DeliveryResult.DELIVERED;
        }
        // An attempt that a crash cut short explains it. Otherwise the receiver has another message under this id.
        String note = "The receiver answered the first attempt as a duplicate";
        LOG.warn("Message {}: {}", stored.copy().header().messageId(), note);
        return DeliveryResult.of(Kind.DELIVERED, note);
    }

    /** Whether the copy was edited, and no operator has been told since that its receiver has the id already. */
    private boolean hasUnconfirmedEdit(long number) {
        QueueOperator operator = store.get().operator();
        return operator.editOf(number)
                .filter(edit -> operator.show(number).orElseThrow().attempts().stream()
                        .noneMatch(told -> told.error().equals(EDIT_NOT_TAKEN)
                                && told.time().isAfter(edit.time())))
                .isPresent();
    }

    private static DeliveryResult failed(StoredCopy stored, Throwable failure) {
        String error = FailureKinds.forStore(failure);
        LOG.warn(
                "Attempt {} at message {} failed: {}",
                stored.attempt(),
                stored.copy().header().messageId(),
                FailureKinds.forLog(failure));
        Throwable cause = failure instanceof DeliveryException ? failure.getCause() : failure;
        if (!(cause instanceof XiException) || !(failure instanceof XiException ours)) {
            return DeliveryResult.of(Kind.UNKNOWN, error);
        }
        return switch (ours.prospect()) {
            case RECEIVER_DOWN -> DeliveryResult.of(Kind.RECEIVER_DOWN, error);
            case RETRY -> DeliveryResult.of(Kind.RETRY, error);
            case PERMANENT -> DeliveryResult.of(Kind.PERMANENT, error);
        };
    }
}
