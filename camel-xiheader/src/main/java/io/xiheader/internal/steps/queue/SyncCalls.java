// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.queue.QueueOptions;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.Outcome;
import io.xiheader.internal.steps.routing.Determined;
import io.xiheader.internal.text.Causes;
import io.xiheader.queue.Status;
import io.xiheader.routing.Copy;
import io.xiheader.routing.Keep;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;

/**
 * Hands synchronous calls to a queue's consumer on this node. A call runs on another thread, so that its caller can
 * give up on it; it keeps its place under the receiver's cap until it has really ended.
 */
final class SyncCalls {
    /** Long enough to ride out a burst to a healthy receiver; callers of a hanging one are soon set free. */
    private static final long WAIT_FOR_PLACE_MILLIS = 1000;

    private final CamelContext context;
    private final ExecutorService threads;
    private final Map<String, Places> placesByReceiver = new ConcurrentHashMap<>();

    SyncCalls(CamelContext context) {
        this.context = context;
        this.threads = context.getExecutorServiceManager().newCachedThreadPool(this, "XiCall");
    }

    /** Whether the journal has this failure already, as a failed call. */
    static boolean isRecorded(Throwable failure) {
        return Causes.include(failure, FailedCall.class);
    }

    void call(
            QueueRuntime store,
            String queue,
            Exchange caller,
            XiHeader header,
            Optional<Determined> determined,
            QueueOptions options)
            throws IOException {
        List<Copy> copies = determined.isPresent() ? determined.get().copies(caller, header) : List.of();
        if (determined.isPresent() && copies.size() != 1) {
            throw new XiException(Prospect.PERMANENT, "A synchronous call needs exactly one receiver");
        }
        String name = copies.isEmpty() ? "" : copies.get(0).receiver();
        Optional<Receiver> receiver = determined.flatMap(known -> known.rules().receiver(name));
        Duration limit =
                receiver.flatMap(r -> r.option(ReceiverOption.SYNC_TIMEOUT)).orElse(options.getSyncTimeout());
        int cap =
                receiver.flatMap(r -> r.option(ReceiverOption.SYNC_CONCURRENCY)).orElse(options.getSyncConcurrency());
        String entry = copies.isEmpty() ? "" : copies.get(0).entry();
        Keep keep = determined.map(known -> known.rules().keep(entry)).orElse(Keep.DEFAULT);
        CallRecord line = new CallRecord(store.queues().journal(), header, name, entry, keep, caller.getMessage());
        long start = System.nanoTime();
        Status outcome = Status.CALL_FAILED;
        try {
            ResequencerConsumer consumer = store.consumers().get(queue);
            if (consumer == null || !consumer.isStarted()) {
                throw new XiException(Prospect.RECEIVER_DOWN, "Nothing on this node takes the calls of queue " + queue);
            }
            SyncCall call = new SyncCall(
                    consumer,
                    caller,
                    header,
                    determined
                            .map(known ->
                                    new Determined(known.rules(), copies.get(0).header(), copies, null))
                            .orElse(null));
            await(call, name.isEmpty() ? "queue " + queue : name, cap, limit);
            line.answered(caller.getMessage());
            Outcome.secured(caller);
            outcome = Status.DELIVERED;
        } catch (ExecutionException e) {
            throw failed(line, e.getCause() == null ? e : e.getCause());
        } catch (XiException e) {
            throw failed(line, e);
        } catch (InterruptedException e) {
            XiException failure = failed(
                    line,
                    new XiException(Prospect.RETRY, "The call was ended, since its caller has gone or is stopping"));
            Thread.currentThread().interrupt();
            throw failure;
        } finally {
            store.announce(name, outcome, Duration.ofNanos(System.nanoTime() - start));
        }
    }

    void close() {
        context.getExecutorServiceManager().shutdownNow(threads);
    }

    private void await(SyncCall call, String receiver, int cap, Duration limit)
            throws InterruptedException, ExecutionException {
        long deadline = System.nanoTime() + limit.toNanos();
        Semaphore places = placesByReceiver.compute(
                        receiver,
                        (name, known) ->
                                known != null && known.cap == cap ? known : new Places(cap, new Semaphore(cap, true)))
                .free;
        if (!places.tryAcquire(Math.min(WAIT_FOR_PLACE_MILLIS, limit.toMillis()), TimeUnit.MILLISECONDS)) {
            throw new XiException(
                    Prospect.RECEIVER_DOWN, receiver + " is busy with " + cap + " calls; try again later");
        }
        try {
            threads.execute(() -> call.run(places));
        } catch (RuntimeException e) {
            places.release();
            throw e;
        }
        try {
            call.done.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            if (call.abandon()) {
                throw new XiException(
                        Prospect.RETRY, receiver + " did not answer within " + limit.toMillis() + " ms", e);
            }
            call.done.get();
        } finally {
            call.abandon();
        }
    }

    private static XiException failed(CallRecord line, Throwable cause) {
        line.failed(cause);
        return cause instanceof XiException ours
                ? new FailedCall(ours.prospect(), String.valueOf(ours.getMessage()), ours)
                : new FailedCall(Prospect.RETRY, "The call failed", cause);
    }

    private record Places(int cap, Semaphore free) {}

    private static final class FailedCall extends XiException {
        private static final long serialVersionUID = 1L;

        FailedCall(Prospect prospect, String message, Throwable cause) {
            super(prospect, message, cause);
        }
    }
}
