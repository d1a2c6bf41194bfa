// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.monitor;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.xiheader.content.Part;
import io.xiheader.internal.console.backend.ConsoleBackend;
import io.xiheader.internal.console.http.ApiException;
import io.xiheader.internal.console.http.ApiRequest;
import io.xiheader.internal.console.http.ApiResponse;
import io.xiheader.internal.console.login.ConsoleUser;
import io.xiheader.queue.ChangeFilter;
import io.xiheader.queue.JournalEntry;
import io.xiheader.queue.KeptDocument;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageOrigin;
import io.xiheader.queue.QueueOperator;
import io.xiheader.queue.WrongLogins;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the store keeps besides the messages: refusals, counts, further documents, and the log of changes. */
public final class RecordsApi {

    private static final List<String> CHANGE_KEYS = List.of("user", "action", "text", "message", "from", "until");

    private final ConsoleBackend backend;

    record Refused(MessageViews.Line message, MessageOrigin origin) {}

    record RefusalsPage(List<Refused> refusals, @Nullable Long next) {}

    record ChangesPage(
            List<QueueOperator.Change> changes, @Nullable Long next) {}

    record Ignored(
            String sender,
            @JsonProperty("interface") String interfaceName,
            long count,
            Instant first,
            Instant latest) {}

    record Counts(List<WrongLogins> wrongLogins, List<Ignored> ignored) {}

    record Kept(String kind, String contentType, long size) {}

    public RecordsApi(ConsoleBackend backend) {
        this.backend = backend;
    }

    public RefusalsPage refusals(ApiRequest request, ConsoleUser user) {
        Map<String, String> query = Paged.query(request, FilterParser.KEYS);
        MessageFilter filter = FilterParser.forSearch(query);
        Paged<JournalEntry> page = Paged.of(
                query,
                50,
                (before, limit) -> backend.operator().refusals(filter, before, limit),
                entry -> entry.message().number());
        return new RefusalsPage(
                page.items().stream()
                        .map(entry -> new Refused(MessageViews.line(entry.message(), user), entry.origin()))
                        .toList(),
                page.next());
    }

    public Counts counts() {
        QueueOperator operator = backend.operator();
        return new Counts(
                operator.wrongLogins(),
                operator.ignoredMessages().stream()
                        .map(each -> new Ignored(
                                each.sender(), each.interfaceName(), each.count(), each.first(), each.latest()))
                        .toList());
    }

    public ChangesPage changes(ApiRequest request) {
        Map<String, String> query = Paged.query(request, CHANGE_KEYS);
        ChangeFilter filter = new ChangeFilter(
                query.get("user"),
                query.get("action"),
                query.get("text"),
                query.containsKey("message") ? ApiRequest.number(query, "message", 0, Long.MAX_VALUE) : null,
                MessageFilter.parseTime("from", query.get("from")),
                MessageFilter.parseTime("until", query.get("until")));
        Paged<QueueOperator.Change> page = Paged.of(
                query,
                200,
                (before, limit) -> backend.operator().changes(filter, before, limit),
                QueueOperator.Change::number);
        return new ChangesPage(page.items(), page.next());
    }

    public Map<String, List<Kept>> kept(long number) {
        return Map.of(
                "kept",
                backend.operator().keptDocuments(number).entrySet().stream()
                        .map(each -> new Kept(
                                each.getKey().toString(),
                                each.getValue().contentType(),
                                each.getValue().content().size()))
                        .toList());
    }

    public ApiResponse download(long number, String kind) {
        return DocumentViews.download(number + "-" + kind, document(number, kind));
    }

    public DocumentViews.Text text(long number, String kind) throws IOException {
        return DocumentViews.text(document(number, kind));
    }

    /** Fails if the store cannot log it, so that nothing is read unrecorded. */
    public void logRead(ConsoleUser user, long number, String what) {
        backend.operator().logRead(number, user.name(), what);
        backend.audit(user, "read payload", "message " + number + ": " + what);
    }

    private Part document(long number, String kind) {
        Part part = backend.operator().keptDocuments(number).get(KeptDocument.valueOf(kind.toUpperCase(Locale.ROOT)));
        if (part == null) {
            throw ApiException.notFound("Message " + number + " has no " + kind + " document; it may have been purged");
        }
        return part;
    }
}
