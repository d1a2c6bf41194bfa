// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.arrival;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.jspecify.annotations.Nullable;

/**
 * Counts what one exchange has sent and forked. Each round of a loop counts by itself, so that one that fails halfway
 * does not move the later ones. When an error handler repeats a step, the counts go back to where they stood before that
 * step, so that what it sends again has the same place as before. Thread-safe.
 */
final class Counters {
    /** Counts are kept in pages, since a split may have millions of parts. */
    private static final int PAGE = 32;

    private final Map<String, int[]> children = new HashMap<>();
    private final Map<String, int[]> sends = new HashMap<>();
    private final Map<String, int[]> sendsUnderFirstId = new HashMap<>(2);

    /** The id of the first send, whose count goes on if the route returns to it. */
    private String firstId = "";

    /** The id of the latest send, and the loop's round in which the route gave it. Each other id starts a new count. */
    private String id = "";

    private int firstRound;

    /** Counts a message that was written in a wire form, once that is sent to another component. */
    private @Nullable Runnable written;

    private boolean forked;
    private boolean settled;

    /** One for each {@code to} that is under way, the innermost first. A {@code to} can hold whole routes. */
    private final Deque<Checkpoint> openCalls = new ArrayDeque<>(2);

    private @Nullable Checkpoint failedCall;
    private @Nullable Checkpoint currentStep;

    /** Counts a message, and returns what tells it from the others of its kind that the exchange sends under this id. */
    synchronized String nextSend(Exchange exchange, String messageId, int loopRound, String kind, boolean onlyWritten) {
        noteStep(exchange);
        if (id.isEmpty()) {
            firstId = messageId;
        } else if (!id.equals(messageId)) {
            sends.values().forEach(page -> Arrays.fill(changing(page), 0));
            firstRound = firstId.equals(messageId) ? 0 : loopRound;
        }
        id = messageId;
        Map<String, int[]> pages = firstId.equals(messageId) ? sendsUnderFirstId : sends;
        int round = Math.max(0, loopRound - firstRound);
        int earlier = count(pages, kind, round, onlyWritten ? 0 : 1);
        written = onlyWritten ? () -> count(pages, kind, round, 1) : null;
        return (round == 0 ? "" : "@" + round) + kind + (earlier == 0 ? "" : "#" + earlier);
    }

    /** Counts a child, and returns what tells it from the others of this kind and index. */
    synchronized String nextChild(@Nullable Exchange exchange, String kind, int index, int round) {
        if (exchange != null) {
            noteStep(exchange);
        }
        forked = true;
        int earlier = index == 0 ? count(children, kind, round, 1) : count(children, kind + "@" + round, index, 1);
        return (round == 0 ? "" : "@" + round) + (earlier == 0 ? "" : "." + earlier);
    }

    synchronized boolean hasForked() {
        return forked;
    }

    synchronized void callBegins(String uri, @Nullable String stepId, boolean fromLoop) {
        if (written != null && !uri.startsWith("xiheader:") && !uri.startsWith("direct:") && !uri.startsWith("log:")) {
            written.run();
            written = null;
        }
        Checkpoint call = new Checkpoint("");
        call.fromLoop = fromLoop;
        call.stepId = stepId;
        openCalls.push(call);
        currentStep = null;
    }

    /** Where the exchange stands, or stood at this failure. */
    synchronized StepPath path(Exchange exchange, @Nullable Object failure) {
        // The steps of a called route have overwritten the exchange's own note.
        String present = failedCall != null && failedCall.key.equals(failure)
                ? failedCall.stepId
                : exchange.getExchangeExtension().getHistoryNodeId();
        return new StepPath(
                exchange,
                Stream.concat(Stream.ofNullable(present), openCalls.stream().map(call -> call.stepId))
                        .filter(Objects::nonNull)
                        .distinct()
                        .toList());
    }

    synchronized boolean isCalledFromLoop() {
        Checkpoint call = openCalls.peek();
        return call != null && call.fromLoop;
    }

    /** Tells whether that was the last call under way. */
    synchronized boolean callEnded(@Nullable Exception failure) {
        Checkpoint ended = openCalls.poll();
        Checkpoint outer = openCalls.peek();
        currentStep = null;
        if (ended != null && outer != null) {
            ended.before.forEach(outer::remember);
        }
        if (ended != null && failure != null) {
            ended.key = failure;
            failedCall = ended;
        }
        return outer == null;
    }

    /** Goes back to before the step that is redelivered, and tells whether that step is known. */
    synchronized boolean rewind(Exchange exchange) {
        Object failure = exchange.getProperty(ExchangePropertyKey.EXCEPTION_CAUGHT);
        Checkpoint start = failedCall != null && failedCall.key.equals(failure)
                ? failedCall
                : currentStep != null && currentStep.key.equals(stepOf(exchange)) ? currentStep : null;
        return goBackTo(start);
    }

    /** Goes back to before the latest call that failed. */
    synchronized void rewindCall() {
        goBackTo(failedCall);
    }

    private boolean goBackTo(@Nullable Checkpoint start) {
        failedCall = null;
        if (start != null) {
            start.before.forEach((page, counts) -> System.arraycopy(counts, 0, page, 0, PAGE));
            id = start.idBefore;
            firstRound = start.firstRoundBefore;
        }
        return start != null;
    }

    /** Notes that the exchange has sent its first message, or has ended. */
    synchronized void settle() {
        settled = true;
        notifyAll();
    }

    synchronized void awaitSettled(long millis) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        while (!settled && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
    }

    static int roundOf(Exchange exchange) {
        return exchange.getProperty(ExchangePropertyKey.LOOP_INDEX) instanceof Integer round ? round : 0;
    }

    private int count(Map<String, int[]> pages, String kind, int index, int more) {
        int[] page =
                changing(pages.computeIfAbsent(index < PAGE ? kind : kind + " " + index / PAGE, key -> new int[PAGE]));
        page[index % PAGE] += more;
        return page[index % PAGE] - more;
    }

    private int[] changing(int[] page) {
        Checkpoint call = openCalls.peek();
        if (call != null) {
            call.remember(page, page);
        }
        if (currentStep != null) {
            currentStep.remember(page, page);
        }
        return page;
    }

    private void noteStep(Exchange exchange) {
        String step = stepOf(exchange);
        if (currentStep == null || !currentStep.key.equals(step)) {
            currentStep = new Checkpoint(step);
        }
    }

    private static String stepOf(Exchange exchange) {
        return exchange.getExchangeExtension().getHistoryNodeId() + "@" + roundOf(exchange);
    }

    /** The counts as they were when a step began, as far as they have changed since. */
    private final class Checkpoint {
        final String idBefore = id;
        final int firstRoundBefore = firstRound;
        final IdentityHashMap<int[], int[]> before = new IdentityHashMap<>(1);

        /** The step's name, or the failure of a call. */
        Object key;

        boolean fromLoop;

        @Nullable
        String stepId;

        Checkpoint(Object key) {
            this.key = key;
        }

        void remember(int[] page, int[] counts) {
            before.computeIfAbsent(page, unchanged -> counts.clone());
        }
    }
}
