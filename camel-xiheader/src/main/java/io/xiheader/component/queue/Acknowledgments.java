// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.queue;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiEngine;
import io.xiheader.content.Documents;
import io.xiheader.format.xi.Ack;
import io.xiheader.format.xi.XiError;
import io.xiheader.header.AckKind;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.queue.StoredCopy;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.engine.QueueEngine;
import io.xiheader.queue.Acknowledgment;
import io.xiheader.queue.Copy;
import io.xiheader.queue.MessageSummary;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.camel.Message;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The acknowledgments that senders ask for: makes them as messages for the queue, and matches those that arrive. */
final class Acknowledgments {
    private static final Logger LOG = LoggerFactory.getLogger(Acknowledgments.class);
    private static final InterfaceName INTERFACE =
            new InterfaceName("Acknowledgment", "http://sap.com/xi/XI/Message/30");
    /** No sender has this key, since a sender's has a line break. It is part of the store's format. */
    private static final String SENDER_KEY = "acknowledgments";

    private final XiEngine engine;

    Acknowledgments(XiEngine engine) {
        this.engine = engine;
    }

    static boolean isOurs(Copy copy) {
        return !copy.receiver().isEmpty() && copy.header().messageClass().isAcknowledgment();
    }

    /**
     * The acknowledgment of that kind for a copy; none unless its sender asked for it and has an {@code ackTo}.
     *
     * @param code what tells this error from others about the same copy; empty for a success
     */
    Optional<Submission> of(String queue, Copy copy, AckKind kind, String code, String text) {
        XiHeader request = copy.header();
        if (!request.requests(kind)) {
            return Optional.empty();
        }
        return engine.rules().ackTo(request.sender()).map(receiver -> {
            MessageId id = MessageId.derivedFrom(
                    Store.senderKey(request.sender()),
                    request.messageId().normalized(),
                    kind.messageClass().toString(),
                    code);
            XiHeader header = XiHeader.builder()
                    .messageClass(kind.messageClass())
                    .messageId(id)
                    .refToMessageId(request.originalMessageId())
                    .set(HeaderField.VERSION_MINOR, request.get(HeaderField.VERSION_MINOR))
                    .conversationId(request.get(HeaderField.CONVERSATION_ID))
                    .sender(request.receiver())
                    .receiver(request.sender())
                    .senderInterface(INTERFACE)
                    .build()
                    .completed();
            Copy acknowledgment = Copy.of(header, receiver, copy.priority()).withValues(values(copy, kind, code, text));
            return new Submission(queue, SENDER_KEY, id, List.of(acknowledgment), Documents.NONE);
        });
    }

    /** The application acknowledgment that a route has raised on a copy's message, if any. */
    List<Submission> raised(StoredCopy stored, Message message) {
        String verdict = Objects.toString(message.getHeader(XiHeaderConstants.APPLICATION_ACK), "")
                .strip();
        if (verdict.isEmpty()) {
            return List.of();
        }
        // The copy is delivered by now, so a misspelt verdict cannot fail it; but it must not pass for a success.
        boolean ok = verdict.equalsIgnoreCase(Ack.Status.OK.toString());
        String text = Objects.toString(message.getHeader(XiHeaderConstants.APPLICATION_ACK_TEXT), "");
        return of(
                        stored.queue(),
                        stored.copy(),
                        ok ? AckKind.APPLICATION : AckKind.APPLICATION_ERROR,
                        ok ? "" : "REJECTED",
                        text)
                .stream()
                .toList();
    }

    /** Files an acknowledgment with the copy that it refers to, and passes it on to that copy's sender. */
    boolean match(QueueEngine queues, XiHeader acknowledgment, String status, String text) {
        AckKind kind = kindOf(acknowledgment, status);
        String addressee = acknowledgment.receiver().service();
        Optional<MessageSummary> matched = acknowledgment
                .refToMessageId()
                .flatMap(id -> queues.attach(
                        id,
                        copy -> addressee.isEmpty()
                                || addressee.equals(copy.header().sender().service()),
                        new Acknowledgment(kind, status, text)));
        if (matched.isEmpty()) {
            LOG.info(
                    "The {} {} refers to no stored message", acknowledgment.messageClass(), acknowledgment.messageId());
            return false;
        }
        // The sender got its system acknowledgment from us, when the receiver took the copy.
        if (kind != AckKind.SYSTEM && !Ack.Status.NOT_SUPPORTED.toString().equalsIgnoreCase(status)) {
            MessageSummary summary = matched.get();
            queues.operator()
                    .show(summary.number())
                    .flatMap(details -> of(
                            summary.queue(), details.copy(), kind, kind == AckKind.APPLICATION ? "" : "REJECTED", text))
                    .ifPresent(queues::accept);
        }
        return true;
    }

    private static AckKind kindOf(XiHeader acknowledgment, String status) {
        AckKind kind = Arrays.stream(AckKind.values())
                .filter(candidate -> candidate.messageClass() == acknowledgment.messageClass())
                .findAny()
                .orElseThrow();
        if (!Ack.Status.ERROR.toString().equalsIgnoreCase(status)) {
            return kind;
        }
        return kind == AckKind.SYSTEM || kind == AckKind.SYSTEM_ERROR
                ? AckKind.SYSTEM_ERROR
                : AckKind.APPLICATION_ERROR;
    }

    private static Map<String, Object> values(Copy request, AckKind kind, String code, String text) {
        Map<String, Object> values = new HashMap<>();
        values.put(XiHeaderConstants.ACK_STATUS, (code.isEmpty() ? Ack.Status.OK : Ack.Status.ERROR).toString());
        if (!code.isEmpty()) {
            boolean system = kind == AckKind.SYSTEM_ERROR;
            values.put(
                    XiHeaderConstants.ERROR,
                    Map.of(
                            "Category",
                            system ? "XIServer" : "Application",
                            "area",
                            system ? "DELIVERY" : "APPLICATION",
                            "Code",
                            code,
                            "Stack",
                            XiError.of("", "", "", text).stack()));
        }
        Object hops = request.values().get(XiHeaderConstants.HOP_LIST);
        if (hops != null) {
            values.put(XiHeaderConstants.HOP_LIST, hops);
        }
        return values;
    }
}
