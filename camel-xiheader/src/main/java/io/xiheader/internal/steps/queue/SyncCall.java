// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.logging.LoggedMessage;
import io.xiheader.internal.message.Responses;
import io.xiheader.internal.steps.routing.Determined;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePattern;
import org.jspecify.annotations.Nullable;

/** One synchronous call on its way through a queue's consumer. Once abandoned, it leaves its caller's exchange alone. */
final class SyncCall {
    final CompletableFuture<Boolean> done = new CompletableFuture<>();

    private final ResequencerConsumer consumer;
    private final Exchange caller;
    private final XiHeader request;
    private final @Nullable Determined determined;
    private @Nullable Thread worker;
    private boolean abandoned;

    SyncCall(ResequencerConsumer consumer, Exchange caller, XiHeader header, @Nullable Determined determined) {
        this.consumer = consumer;
        this.caller = caller;
        this.request = determined == null ? header : determined.basis();
        this.determined = determined;
    }

    void run(Semaphore places) {
        try {
            Exchange exchange = consumer.createExchange(false);
            exchange.setPattern(ExchangePattern.InOut);
            LoggedMessage logged = LoggedMessage.of(request);
            try (logged;
                    SubExchange branch = new SubExchange(exchange)) {
                if (begin(branch)) {
                    consumer.getProcessor().process(exchange);
                    end(branch);
                }
            } finally {
                consumer.releaseExchange(exchange, false);
            }
        } catch (Throwable e) {
            done.completeExceptionally(e);
        } finally {
            leave();
            places.release();
        }
    }

    /** Gives up on the call and interrupts it; false if it has ended already. */
    synchronized boolean abandon() {
        if (done.isDone()) {
            return false;
        }
        abandoned = true;
        if (worker != null) {
            worker.interrupt();
        }
        return true;
    }

    private synchronized boolean begin(SubExchange branch) throws IOException {
        if (abandoned) {
            return false;
        }
        worker = Thread.currentThread();
        branch.copyFrom(caller, true);
        XiHeaders.set(branch.message(), request);
        if (determined != null) {
            determined.putOn(branch.exchange());
        }
        return true;
    }

    private synchronized void end(SubExchange branch) throws IOException {
        Optional<Throwable> failure = Responses.isFault(branch.message()) ? Optional.empty() : branch.failure();
        if (failure.isPresent()) {
            done.completeExceptionally(failure.get());
        } else if (!abandoned) {
            Responses.answering(request, branch.message());
            branch.answer(caller);
            done.complete(true);
        }
    }

    private synchronized void leave() {
        worker = null;
    }
}
