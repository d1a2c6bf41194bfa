// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.monitor;

import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.Priority;
import io.xiheader.internal.console.backend.ConsoleBackend;
import io.xiheader.internal.console.http.ApiException;
import io.xiheader.internal.console.http.ApiRequest;
import io.xiheader.internal.console.http.ApiResponse;
import io.xiheader.internal.console.login.ConsoleUser;
import io.xiheader.internal.text.Printable;
import io.xiheader.queue.MessageDetails;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.NumberRanges;
import io.xiheader.queue.QueueOperator;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds, shows and repairs stored messages. */
public final class MessageMonitor {
    private static final int AUDITED_LENGTH = 4000;
    private static final int PAGE = 50;

    private final ConsoleBackend backend;

    /** A page of a search, with the {@code before} of the next page if there is one. */
    record Page(List<MessageViews.Line> messages, @Nullable Long next) {}

    private record Named(@Nullable String receiver) {}

    public MessageMonitor(ConsoleBackend backend) {
        this.backend = backend;
    }

    public Page search(ApiRequest request, ConsoleUser user) {
        Map<String, String> query = Paged.query(request, FilterParser.KEYS);
        MessageFilter filter = FilterParser.forSearch(query);
        Paged<MessageSummary> page = Paged.of(
                query, PAGE, (before, limit) -> backend.operator().list(filter, before, limit), MessageSummary::number);
        return new Page(
                page.items().stream()
                        .map(message -> MessageViews.line(message, user))
                        .toList(),
                page.next());
    }

    public MessageViews.Details show(long number, ConsoleUser user) {
        return MessageViews.details(details(number), backend.operator().editOf(number), user);
    }

    public ApiResponse download(long number, long index) {
        return DocumentViews.download(number + "-" + index, document(number, index));
    }

    public DocumentViews.Text text(long number, long index) throws IOException {
        return DocumentViews.text(document(number, index));
    }

    public Map<String, Long> repair(String action, ApiRequest request, ConsoleUser user) throws IOException {
        Map<?, ?> body = request.json(Map.class, ApiRequest.LARGE);
        Priority priority = action.equals("prioritize")
                ? Priority.parse(
                        ApiRequest.required(body.remove("priority"), "priority").toString())
                : null;
        MessageFilter filter = FilterParser.forRepair(body);
        QueueOperator operator = backend.operator();
        long count = switch (QueueOperator.Action.valueOf(action.toUpperCase(Locale.ROOT))) {
            case RESTART -> operator.restart(filter, user.name());
            case CANCEL -> operator.cancel(filter, user.name());
            case RESEND -> operator.resend(filter, user.name()).count();
            case PRIORITIZE -> operator.prioritize(filter, Objects.requireNonNull(priority), user.name());
        };
        if (count > 0) {
            backend.audit(
                    user,
                    priority == null ? action : "priority " + priority,
                    Printable.shown(count + " of " + filter, AUDITED_LENGTH));
        }
        return Map.of("count", count);
    }

    /** What an action would take now. Its {@code numbers} bind the action to just those messages. */
    public Map<String, Object> count(String action, ApiRequest request) {
        NumberRanges counted = backend.operator()
                .select(
                        QueueOperator.Action.valueOf(action.toUpperCase(Locale.ROOT)),
                        FilterParser.forSearch(request.query(FilterParser.KEYS)));
        return Map.of("count", counted.count(), "numbers", counted.toString());
    }

    public Map<String, Boolean> pause(ApiRequest request, ConsoleUser user) throws IOException {
        String receiver = receiver(request);
        QueueOperator operator = backend.operator();
        if (backend.rules().receiver(receiver).isEmpty()
                && operator.statistics().figures().stream()
                        .noneMatch(figures -> figures.receiver().equals(receiver))) {
            throw ApiException.notFound("Neither the rules nor the store know a receiver '" + receiver + "'");
        }
        return switched(user, "pause", receiver, operator.pause(receiver, user.name()));
    }

    public Map<String, Boolean> resume(ApiRequest request, ConsoleUser user) throws IOException {
        String receiver = receiver(request);
        return switched(user, "resume", receiver, backend.operator().resume(receiver, user.name()));
    }

    private Map<String, Boolean> switched(ConsoleUser user, String action, String receiver, boolean changed) {
        if (changed) {
            backend.audit(user, action, receiver);
        }
        return Map.of("changed", changed);
    }

    private static String receiver(ApiRequest request) throws IOException {
        return ApiRequest.required(request.json(Named.class, ApiRequest.SMALL).receiver, "receiver");
    }

    private MessageDetails details(long number) {
        return backend.operator()
                .show(number)
                .orElseThrow(
                        () -> ApiException.notFound("There is no message " + number + "; it may have been purged"));
    }

    private Part document(long number, long index) {
        Documents documents = details(number).documents();
        if (documents == null || index >= documents.all().size()) {
            throw ApiException.notFound(
                    "Message " + number + " has no document " + index + "; it may have been purged");
        }
        return documents.all().get((int) index);
    }
}
