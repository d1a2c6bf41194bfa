// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.Priority;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.queue.Copy;
import io.xiheader.queue.MessageFilter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;

/** Messages for tests. A message's label is its payload, and its id follows from that. */
public final class Messages {
    public static final String QUEUE = "main";
    public static final String SENDER = "SHOP";

    private Messages() {}

    public static MessageId id(String label) {
        return MessageId.derivedFrom(label);
    }

    public static XiHeader header(String label) {
        return XiHeader.builder()
                .messageId(id(label))
                .sender(Address.ofService(SENDER))
                .senderInterface(new InterfaceName("Order_Out", "urn:example:orders"))
                .build();
    }

    public static Copy copy(String label, String receiver) {
        return copy(label, receiver, Priority.NORMAL, "");
    }

    /** With a queue id it goes in order. */
    public static Copy copy(String label, String receiver, Priority priority, String queueId) {
        XiHeader.Builder header = header(label).toBuilder().receiver(Address.ofService(receiver));
        if (!queueId.isEmpty()) {
            header.qualityOfService(QualityOfService.EXACTLY_ONCE_IN_ORDER).queueId(queueId);
        }
        return Copy.of(header.build(), receiver, priority);
    }

    /** One of several copies, with an id of its own. */
    public static Copy copyFor(String label, String receiver) {
        XiHeader header = header(label).toBuilder()
                .messageId(id(label + receiver))
                .originalMessageId(id(label))
                .build();
        return Copy.of(header, receiver, Priority.NORMAL);
    }

    public static Copy withTimes(Copy c, Instant notBefore, Instant expiresAt) {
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

    public static Copy withExceptionQueue(Copy c, String name) {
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

    public static Copy withRules(Copy c, String entry, String rule) {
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

    public static ReceiverSettings withConcurrency(ReceiverSettings s, int concurrency) {
        return new ReceiverSettings(concurrency, s.retryFor(), s.retryDelay(), s.maxRetryDelay(), s.maxBacklog());
    }

    public static Documents documents(String text) {
        return Documents.of(
                Part.of(Part.MAIN_DOCUMENT, "text/plain", Content.of(text.getBytes(StandardCharsets.UTF_8))));
    }

    public static Submission message(String label, Copy... copies) {
        return new Submission(QUEUE, SENDER, id(label), List.of(copies), documents(label));
    }

    public static Submission message(String label, String receiver) {
        return message(label, copy(label, receiver));
    }

    public static Submission message(String label, String receiver, Priority priority, String queueId) {
        return message(label, copy(label, receiver, priority, queueId));
    }

    /** The message with this id, whose content is the text. */
    public static Submission arrival(String queue, String sender, String label, int hop, String place, String text) {
        return new Submission(
                queue, sender, id(label), identity(hop, place, text), List.of(copy(label, "A")), documents(text));
    }

    public static Submission arrival(String label, String text) {
        return arrival(QUEUE, SENDER, label, 0, "", text);
    }

    public static Submission.Identity identity(int hop, String place, String text) {
        try {
            return new Submission.Identity(hop, place, Digest.of(header(""), "", documents(text)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String label(StoredCopy copy) {
        return text(copy.documents().payload());
    }

    public static String text(Content content) {
        try {
            return new String(content.toBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static MessageFilter withId(String label) {
        return MessageFilter.builder().id(id(label)).build();
    }
}
