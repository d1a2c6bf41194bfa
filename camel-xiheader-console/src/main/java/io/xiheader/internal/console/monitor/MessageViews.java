// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.monitor;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.xiheader.content.Documents;
import io.xiheader.header.HeaderField;
import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.console.login.ConsoleUser;
import io.xiheader.match.Match;
import io.xiheader.queue.Acknowledgment;
import io.xiheader.queue.Copy;
import io.xiheader.queue.MessageDetails;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.QueueOperator;
import io.xiheader.queue.Status;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stored messages as the API shows them. A route's other headers are left out, since they may hold secrets. */
public final class MessageViews {
    private MessageViews() {}

    record Line(
            long number,
            String id,
            Status status,
            Priority priority,
            String queue,
            String sender,
            @JsonProperty("interface") String interfaceName,
            String receiver,
            Instant accepted,
            Instant changed,
            int attempts,
            @Nullable Instant nextAttempt,
            @Nullable Instant deliveringSince,
            boolean cancelRequested,
            @Nullable Long heldBy,
            String error) {}

    /** The documents are null once they are purged, and for a message that was never stored. */
    record Details(
            Line message,
            Map<String, String> header,
            Map<String, String> dynamicConfiguration,
            String routingEntry,
            String priorityRule,
            @Nullable Instant expiresAt,
            @Nullable List<Document> documents,
            List<MessageDetails.Attempt> attempts,
            List<Ack> acknowledgments,
            Map<String, List<String>> search,
            @Nullable String resendOf,
            @Nullable Edited edit) {}

    record Edited(Instant time, String user) {}

    record Document(String name, String contentType, long size) {}

    record Ack(Instant time, String kind, String status, String text) {}

    static Line line(MessageSummary message, ConsoleUser user) {
        XiHeader header = message.header();
        return new Line(
                message.number(),
                header.get(HeaderField.MESSAGE_ID),
                message.status(),
                message.priority(),
                message.queue(),
                header.sender().toString(),
                header.get(HeaderField.INTERFACE),
                message.receiver(),
                message.accepted(),
                message.changed(),
                message.attempts(),
                message.nextAttempt(),
                message.deliveringSince(),
                message.cancelRequested(),
                message.heldBy(),
                user.visible(message.error()));
    }

    static Details details(MessageDetails details, Optional<QueueOperator.Edit> edit, ConsoleUser user) {
        XiHeader header = details.summary().header();
        Documents documents = details.documents();
        return new Details(
                line(details.summary(), user),
                fields(header),
                header.dynamicConfiguration().asMap(),
                details.copy().routingEntry(),
                details.copy().priorityRule(),
                details.copy().expiresAt(),
                documents == null
                        ? null
                        : documents.all().stream()
                                .map(part -> new Document(
                                        part.name(),
                                        part.contentType(),
                                        part.content().size()))
                                .toList(),
                details.attempts().stream()
                        .map(each -> new MessageDetails.Attempt(
                                each.number(), each.time(), user.visible(each.error()), user.visible(each.note())))
                        .toList(),
                details.acknowledgments().stream()
                        .map(received -> ack(received, user))
                        .toList(),
                details.copy().search(),
                (String) details.copy().values().get(Copy.RESEND_OF),
                edit.map(last -> new Edited(last.time(), last.user())).orElse(null));
    }

    /** The fields that have a value, by their keys in a rules file. */
    public static Map<String, String> fields(XiHeader header) {
        Map<String, String> fields = new LinkedHashMap<>();
        Match.FIELDS.stream().filter(header::has).forEach(field -> fields.put(Match.key(field), header.get(field)));
        return fields;
    }

    private static Ack ack(MessageDetails.Received received, ConsoleUser user) {
        Acknowledgment ack = received.acknowledgment();
        return new Ack(received.time(), ack.kind().messageClass().toString(), ack.status(), user.visible(ack.text()));
    }
}
