// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.Priority;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;

/** Messages for tests. A message's label is its payload, and its id follows from that. */
final class Messages {
    static final String QUEUE = "main";
    static final String SENDER = "SHOP";

    private Messages() {}

    static MessageId id(String label) {
        return MessageId.derivedFrom(label);
    }

    static XiHeader header(String label) {
        return XiHeader.builder()
                .messageId(id(label))
                .sender(Address.ofService(SENDER))
                .senderInterface(new InterfaceName("Order_Out", "urn:example:orders"))
                .build();
    }

    static Copy copy(String label, String receiver) {
        return copy(label, receiver, Priority.NORMAL, "");
    }

    /** With a queue id it goes in order. */
    static Copy copy(String label, String receiver, Priority priority, String queueId) {
        XiHeader.Builder header = header(label).toBuilder().receiver(Address.ofService(receiver));
        if (!queueId.isEmpty()) {
            header.qualityOfService(QualityOfService.EXACTLY_ONCE_IN_ORDER).queueId(queueId);
        }
        return Copy.of(header.build(), receiver, priority);
    }

    /** One of several copies, with an id of its own. */
    static Copy copyFor(String label, String receiver) {
        XiHeader header = header(label).toBuilder()
                .messageId(id(label + receiver))
                .originalMessageId(id(label))
                .build();
        return Copy.of(header, receiver, Priority.NORMAL);
    }

    static Copy withTimes(Copy c, Instant notBefore, Instant expiresAt) {
        return new Copy(
                c.header(),
                c.receiver(),
                c.priority(),
                notBefore,
                expiresAt,
                c.exceptionQueue(),
                c.routingEntry(),
                c.priorityRule(),
                c.values());
    }

    static Copy withExceptionQueue(Copy c, String name) {
        return new Copy(
                c.header(),
                c.receiver(),
                c.priority(),
                c.notBefore(),
                c.expiresAt(),
                name,
                c.routingEntry(),
                c.priorityRule(),
                c.values());
    }

    static Copy withRules(Copy c, String entry, String rule) {
        return new Copy(
                c.header(),
                c.receiver(),
                c.priority(),
                c.notBefore(),
                c.expiresAt(),
                c.exceptionQueue(),
                entry,
                rule,
                c.values());
    }

    static ReceiverSettings withConcurrency(ReceiverSettings s, int concurrency) {
        return new ReceiverSettings(concurrency, s.retryFor(), s.retryDelay(), s.maxRetryDelay(), s.maxBacklog());
    }

    static Documents documents(String text) {
        return Documents.of(
                Part.of(Part.MAIN_DOCUMENT, "text/plain", Content.of(text.getBytes(StandardCharsets.UTF_8))));
    }

    static Submission message(String label, Copy... copies) {
        return new Submission(QUEUE, SENDER, id(label), List.of(copies), documents(label));
    }

    static Submission message(String label, String receiver) {
        return message(label, copy(label, receiver));
    }

    static Submission message(String label, String receiver, Priority priority, String queueId) {
        return message(label, copy(label, receiver, priority, queueId));
    }

    /** The message with this id, whose content is the text. */
    static Submission arrival(String queue, String sender, String label, int hop, String place, String text) {
        return new Submission(
                queue, sender, id(label), identity(hop, place, text), List.of(copy(label, "A")), documents(text));
    }

    static Submission arrival(String label, String text) {
        return arrival(QUEUE, SENDER, label, 0, "", text);
    }

    static Submission.Identity identity(int hop, String place, String text) {
        try {
            return new Submission.Identity(hop, place, Digest.of(header(""), "", documents(text)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String label(StoredCopy copy) {
        return text(copy.documents().payload());
    }

    static String text(Content content) {
        try {
            return new String(content.toBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static MessageFilter withId(String label) {
        return MessageFilter.builder().id(id(label)).build();
    }
}
