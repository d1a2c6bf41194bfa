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
import java.io.InputStream;
import java.io.Reader;
import java.io.UnsupportedEncodingException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;
import org.jspecify.annotations.Nullable;

/** Finds, shows and repairs stored messages. */
public final class MessageMonitor {
    public static final int TEXT_LIMIT = 64 << 10;
    private static final int AUDITED_LENGTH = 4000;
    private static final int PAGE = 50;
    private static final int MAX_PAGE = 1000;
    private static final List<String> SEARCH_KEYS = Stream.concat(
                    FilterParser.KEYS.stream(), Stream.of("before", "limit"))
            .toList();

    private final ConsoleBackend backend;

    /** A page of a search, with the {@code before} of the next page if there is one. */
    record Page(List<MessageViews.Line> messages, @Nullable Long next) {}

    /** The start of a document; null if it is no text. */
    public record Text(@Nullable String text, boolean complete) {}

    private record Named(@Nullable String receiver) {}

    public MessageMonitor(ConsoleBackend backend) {
        this.backend = backend;
    }

    public Page search(ApiRequest request) {
        Map<String, String> query = request.query(SEARCH_KEYS);
        int limit = (int) ApiRequest.number(query, "limit", PAGE, MAX_PAGE);
        long before = ApiRequest.number(query, "before", Long.MAX_VALUE, Long.MAX_VALUE);

        List<MessageSummary> found = backend.operator().list(FilterParser.forSearch(query), before, limit + 1);
        return new Page(
                found.stream().limit(limit).map(MessageViews::line).toList(),
                found.size() > limit ? found.get(limit - 1).number() : null);
    }

    public MessageViews.Details show(long number) {
        return MessageViews.details(details(number), backend.operator().editOf(number));
    }

    public ApiResponse download(long number, long index) {
        return download(number + "-" + index, document(number, index));
    }

    static ApiResponse download(String name, Part part) {
        // The sender's file name is not used, since a name such as order.exe would hand the operator a program.
        String type = part.contentType().toLowerCase(Locale.ROOT);
        String ending =
                type.matches("(text|application)/xml\\b.*|(text/plain|application/json)\\b.*") ? ".txt" : ".bin";
        return ApiResponse.download("message-" + name + ending, part.content());
    }

    public Text text(long number, long index) throws IOException {
        return text(document(number, index));
    }

    public static Text text(Part part) throws IOException {
        char[] start = new char[TEXT_LIMIT];
        try (InputStream in = part.content().open();
                Reader reader = reader(part, in)) {
            String text = new String(start, 0, IOUtils.read(reader, start));
            return new Text(text.indexOf('\0') < 0 ? text : null, reader.read() < 0);
        } catch (UnsupportedEncodingException unknownCharset) {
            return new Text(null, false);
        }
    }

    public Map<String, Long> restart(ApiRequest request, ConsoleUser user) throws IOException {
        MessageFilter filter = FilterParser.forRepair(request.json(Map.class, ApiRequest.LARGE));
        return repaired(user, "restart", filter, backend.operator().restart(filter, user.name()));
    }

    public Map<String, Long> cancel(ApiRequest request, ConsoleUser user) throws IOException {
        MessageFilter filter = FilterParser.forRepair(request.json(Map.class, ApiRequest.LARGE));
        return repaired(user, "cancel", filter, backend.operator().cancel(filter, user.name()));
    }

    public Map<String, Long> resend(ApiRequest request, ConsoleUser user) throws IOException {
        MessageFilter filter = FilterParser.forRepair(request.json(Map.class, ApiRequest.LARGE));
        return repaired(
                user,
                "resend",
                filter,
                backend.operator().resend(filter, user.name()).count());
    }

    public Map<String, Long> prioritize(ApiRequest request, ConsoleUser user) throws IOException {
        Map<?, ?> body = request.json(Map.class, ApiRequest.LARGE);
        Priority priority = Priority.parse(
                ApiRequest.required(body.remove("priority"), "priority").toString());
        MessageFilter filter = FilterParser.forRepair(body);
        return repaired(
                user, "priority " + priority, filter, backend.operator().prioritize(filter, priority, user.name()));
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

    static XmlStreamReader reader(Part part, InputStream in) throws IOException {
        return XmlStreamReader.builder()
                .setInputStream(in)
                .setHttpContentType(typeIfItNamesACharset(part))
                .setLenient(true)
                .get();
    }

    // For a bare text/xml the reader would follow an obsolete rule, and take ASCII.
    private static @Nullable String typeIfItNamesACharset(Part part) {
        String type = part.contentType().toLowerCase(Locale.ROOT);
        return type.contains("charset=") ? type : null;
    }

    private Map<String, Long> repaired(ConsoleUser user, String action, MessageFilter filter, long count) {
        if (count > 0) {
            backend.audit(user, action, Printable.shown(count + " of " + filter, AUDITED_LENGTH));
        }
        return Map.of("count", count);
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
