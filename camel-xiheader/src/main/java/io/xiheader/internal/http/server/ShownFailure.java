// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.server;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.http.XiFaultException;
import io.xiheader.format.xi.XiError;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.header.InvalidHeaderException;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.http.server.Answers.Answer;
import io.xiheader.internal.intake.Refusal;
import io.xiheader.internal.memory.MemoryBudgetException;
import io.xiheader.internal.support.StoreFailures;
import io.xiheader.internal.text.Causes;
import io.xiheader.queue.QueueException;
import io.xiheader.routing.RoutingException;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a sender is told of a failure, in any format. */
record ShownFailure(int status, XiError error, boolean retryable) {
    /** Only the texts of our own exceptions are shown: any other may hold a URI, a path or a password. */
    static ShownFailure of(Throwable failure, @Nullable XiHeader request) {
        Throwable ours = ours(failure);
        if (ours instanceof Refusal refusal) {
            return new ShownFailure(refusal.status(), refusal.error(), refusal.isRetryable());
        }
        Optional<Throwable> shortOfMemory = Causes.of(failure)
                .filter(cause -> cause instanceof MemoryBudgetException memory && !memory.isTooLarge())
                .findFirst();
        if (shortOfMemory.isPresent()) {
            return of(Refusal.unavailable("The server is busy: " + text(shortOfMemory.get())), request);
        }
        Optional<XiException> storeIsAway = Causes.first(failure, QueueException.class)
                .map(StoreFailures::forSender)
                .filter(shown -> shown.prospect() == XiException.Prospect.RECEIVER_DOWN);
        if (storeIsAway.isPresent()) {
            return of(Refusal.unavailable(text(storeIsAway.get())), request);
        }
        if (ours instanceof XiFormatException format
                && (request == null || format.kind() == XiFormatException.Kind.TOO_LARGE)) {
            boolean large = format.kind() == XiFormatException.Kind.TOO_LARGE;
            return new ShownFailure(
                    large ? 413 : 500,
                    XiError.of("XIProtocol", "PARSING", large ? "TOO_LARGE" : "GENERAL", text(format)),
                    false);
        }
        if (ours == null) {
            String reference = request == null ? "" : " under the id " + request.messageId();
            return new ShownFailure(
                    500,
                    XiError.internal("The message could not be processed. The server has noted the cause" + reference),
                    true);
        }
        boolean retryable = ours instanceof XiException known && known.isRetryable();
        XiError passedOn = Causes.of(ours)
                .flatMap(cause ->
                        Stream.ofNullable(cause instanceof XiFaultException received ? received.error() : null))
                .findFirst()
                .orElse(null);
        if (passedOn != null && !passedOn.isDuplicate()) {
            XiError coded = XiError.of(passedOn.category(), passedOn.area(), passedOn.code(), text(ours));
            return new ShownFailure(500, coded.withParameters(passedOn.parameters()), retryable);
        }
        Optional<XiError> unroutable = Causes.first(ours, RoutingException.class)
                .map(cause -> XiError.of(
                        "XIServer", "RCVR_DETERMINATION", cause.kind().name(), text(ours)));
        return new ShownFailure(500, unroutable.orElseGet(() -> XiError.internal(text(ours))), retryable);
    }

    /** The outermost exception in the chain whose text is safe to show. */
    private static @Nullable Throwable ours(Throwable failure) {
        return Causes.of(failure)
                .filter(cause -> cause instanceof XiException
                        || cause instanceof XiFormatException
                        || cause instanceof InvalidHeaderException)
                .findFirst()
                .orElse(null);
    }

    /** The answer with the pause that a busy server asks for. */
    Answer completed(Answer answer) {
        return status == 503 ? answer.with("Retry-After", "5") : answer;
    }

    private static String text(Throwable ours) {
        return String.valueOf(ours.getMessage());
    }
}
