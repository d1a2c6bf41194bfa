// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.content.Documents;
import io.xiheader.format.xi.Ack;
import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.XiError;
import io.xiheader.header.AckKind;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.message.XiMessages;
import io.xiheader.internal.queue.StoredCopy;
import io.xiheader.internal.queue.Submission;
import io.xiheader.queue.Copy;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import io.xiheader.rules.RuleSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.camel.Message;

/** The acknowledgments that senders ask for: makes them as messages for the queue. */
final class Acknowledgments {
    private static final InterfaceName INTERFACE = new InterfaceName("Acknowledgment", Envelope.NAMESPACE);
    /** No sender has this key, since a sender's has a line break. It is part of the store's format. */
    private static final String SENDER_KEY = "acknowledgments";

    private static final String REJECTED = "REJECTED";
    /** XI systems, and endpoints that hand the exchange to the application's own code. */
    private static final Set<String> ANSWERING_SCHEMES =
            Set.of("xiheader", "direct", "seda", "bean", "class", "mock", "stub", "kamelet", "ref");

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
        return copy.header().requests(kind)
                ? submission(queue, copy, kind, code, values(kind, code, text, false))
                : Optional.empty();
    }

    /** Passes on a receiver's report. Each has an id of its own, since a copy can get several errors and then a success. */
    Optional<Submission> relayed(String queue, Copy copy, AckKind kind, Envelope received) {
        if (!copy.header().requests(kind)) {
            return Optional.empty();
        }
        Map<String, Object> report =
                values(kind, kind.isError() ? REJECTED : "", received.failureSummary(), received.isTransientFailure());
        return submission(
                queue, copy, kind, received.requireHeader().messageId().normalized(), report);
    }

    /** Takes one of our acknowledgments out of its sequence, which is this store's business and not its receiver's. */
    static void leaveSequence(Message message) {
        message.setHeader(XiHeaderConstants.QUALITY_OF_SERVICE, QualityOfService.EXACTLY_ONCE.toString());
        message.removeHeader(XiHeaderConstants.QUEUE_ID);
    }

    /** What the end of a copy's route has to say about the application acknowledgments that its sender asked for. */
    List<Submission> raised(StoredCopy stored, Message message, boolean delivered) {
        Copy copy = stored.copy();
        String verdict = verdictOf(message);
        String text = Objects.toString(message.getHeader(XiHeaderConstants.APPLICATION_ACK_TEXT), "");
        Set<AckKind> all = EnumSet.allOf(AckKind.class);
        Optional<Submission> raised;
        if (verdict.isEmpty()) {
            raised = delivered
                    ? notSupported(stored.queue(), copy, all).filter(due -> !mayAcknowledgeLater(copy))
                    : Optional.empty();
        } else if (verdict.equalsIgnoreCase(Ack.Status.NOT_SUPPORTED.toString())) {
            Set<AckKind> listed = XiMessages.kinds(text);
            raised = notSupported(stored.queue(), copy, listed.isEmpty() ? all : listed);
        } else if (saysOk(message)) {
            raised = of(stored.queue(), copy, AckKind.APPLICATION, "", "");
        } else {
            // The copy is delivered by now, so a misspelt verdict cannot fail it; but it must not pass for a success.
            raised = of(stored.queue(), copy, AckKind.APPLICATION_ERROR, REJECTED, text);
        }
        return raised.stream().toList();
    }

    static boolean saysOk(Message message) {
        return verdictOf(message).equalsIgnoreCase(Ack.Status.OK.toString());
    }

    private static String verdictOf(Message message) {
        return Objects.toString(message.getHeader(XiHeaderConstants.APPLICATION_ACK), "")
                .strip();
    }

    /** Says that application acknowledgments of these kinds will not come. The system ones come from this engine. */
    Optional<Submission> notSupported(String queue, Copy copy, Set<AckKind> kinds) {
        String names = XiMessages.names(kinds.stream()
                .filter(kind -> kind.isApplication() && copy.header().requests(kind))
                .toList());
        if (names.isEmpty()) {
            return Optional.empty();
        }
        Map<String, Object> values = Map.of(
                XiHeaderConstants.ACK_STATUS,
                Ack.Status.NOT_SUPPORTED.toString(),
                XiHeaderConstants.ACK_NOT_SUPPORTED,
                names);
        return submission(queue, copy, AckKind.SYSTEM, "not supported " + names, values);
    }

    /** Whether the receiver has seen the request and has a way to answer it. What a route does cannot be known. */
    private boolean mayAcknowledgeLater(Copy copy) {
        RuleSet rules = engine.rules();
        Receiver receiver = rules.receiver(copy.receiver(), copy.header().receiverInterface())
                .orElse(null);
        if (receiver == null) {
            return true;
        }
        String scheme = engine.camelContext()
                .resolvePropertyPlaceholders(receiver.endpoint())
                .split(":", 2)[0];
        String format = receiver.option(ReceiverOption.FORMAT).orElse("");
        return ANSWERING_SCHEMES.contains(scheme)
                || format.equals("xi")
                || (rules.hasSource(receiver.address()) && !scheme.equals("file"));
    }

    /** The occasion tells it from the other acknowledgments of its kind about the same copy. */
    private Optional<Submission> submission(
            String queue, Copy copy, AckKind kind, String occasion, Map<String, Object> report) {
        XiHeader request = copy.header();
        return engine.rules().ackTo(request.sender()).map(receiver -> {
            MessageId id = MessageId.derivedFrom(
                    QueueRuntime.senderKey(request.sender()),
                    request.messageId().normalized(),
                    kind.messageClass().toString(),
                    occasion);
            XiHeader header = XiHeader.builder()
                    .messageClass(kind.messageClass())
                    .messageId(id)
                    .refToMessageId(request.originalMessageId())
                    .set(HeaderField.VERSION_MINOR, request.get(HeaderField.VERSION_MINOR))
                    .conversationId(request.get(HeaderField.CONVERSATION_ID))
                    .sender(request.receiver())
                    .receiver(request.sender())
                    .senderInterface(INTERFACE)
                    // The last word about a copy is the one that counts, so its acknowledgments keep their order.
                    .qualityOfService(QualityOfService.EXACTLY_ONCE_IN_ORDER)
                    .queueId(MessageId.derivedFrom(
                                    QueueRuntime.senderKey(request.sender()),
                                    request.messageId().normalized())
                            .normalized())
                    .build()
                    .completed();
            Map<String, Object> values = new HashMap<>(report);
            Object hops = copy.values().get(XiHeaderConstants.HOP_LIST);
            if (hops != null) {
                values.put(XiHeaderConstants.HOP_LIST, hops);
            }
            Copy acknowledgment = Copy.of(header, receiver, copy.priority()).withValues(values);
            return new Submission(queue, SENDER_KEY, id, List.of(acknowledgment), Documents.NONE);
        });
    }

    private static Map<String, Object> values(AckKind kind, String code, String text, boolean isTransient) {
        if (code.isEmpty()) {
            return Map.of(XiHeaderConstants.ACK_STATUS, Ack.Status.OK.toString());
        }
        Map<String, String> error = new HashMap<>();
        error.put("Category", kind.isApplication() ? "Application" : "XIServer");
        error.put("area", kind.isApplication() ? "APPLICATION" : "DELIVERY");
        error.put("Code", code);
        error.put("Stack", XiError.writable(text));
        if (isTransient) {
            error.put(XiMessages.ACK_CATEGORY, Ack.TRANSIENT);
        }
        return Map.of(XiHeaderConstants.ACK_STATUS, Ack.Status.ERROR.toString(), XiHeaderConstants.ERROR, error);
    }
}
