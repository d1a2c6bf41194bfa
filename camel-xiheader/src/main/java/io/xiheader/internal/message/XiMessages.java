// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.message;

import static io.xiheader.component.XiHeaderConstants.ACK_STATUS;
import static io.xiheader.component.XiHeaderConstants.ERROR;
import static io.xiheader.component.XiHeaderConstants.HEADER_BLOCKS;
import static io.xiheader.component.XiHeaderConstants.HOP_LIST;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.component.http.HttpOptions;
import io.xiheader.content.Documents;
import io.xiheader.format.xi.Ack;
import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.Hop;
import io.xiheader.format.xi.XiError;
import io.xiheader.header.AckKind;
import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.InvalidHeaderException;
import io.xiheader.header.MessageClass;
import io.xiheader.header.MessageId;
import io.xiheader.header.Party;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.format.xi.XiLimits;
import io.xiheader.internal.format.xi.XiMessage;
import java.io.IOException;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.Message;

/** Converts between an {@link XiMessage} and a Camel message. All header values are plain, so that they can be stored. */
public final class XiMessages {
    private static final XiHeader BARE_FAULT =
            XiHeader.builder().messageClass(MessageClass.SYSTEM_ERROR).build();

    /** The key in {@code CamelXiError} for the Ack block's category, which is permanent unless it is given. */
    public static final String ACK_CATEGORY = "AckCategory";

    private static final int MAX_QUEUE_ID = 16;
    private static final int MAX_CONVERSATION_ID = 60;

    private XiMessages() {}

    public static XiLimits limitsOf(HttpOptions options) {
        return new XiLimits(options.getMaxEnvelopeSize(), options.getMaxParts(), options.getMaxMessageSize());
    }

    /** Replaces all that an envelope says, the body and the attachments. Ask the exchange for its message afterwards. */
    public static void set(Message target, XiMessage xi) throws IOException {
        Message message = xi.documents().attachments().isEmpty() ? target : XiDocuments.plain(target);
        Envelope envelope = xi.envelope();
        XiError error = envelope.error();
        if (error == null && envelope.fault() != null) {
            error = XiError.of("", "", envelope.fault().code(), envelope.fault().text());
        }
        XiHeaders.set(message, envelope.header() == null ? BARE_FAULT : envelope.header());
        XiHeaders.setOrRemove(message, HEADER_BLOCKS, envelope.otherBlocks().isEmpty() ? null : envelope.otherBlocks());
        XiHeaders.setOrRemove(
                message,
                HOP_LIST,
                envelope.hops().isEmpty()
                        ? null
                        : envelope.hops().stream().map(XiMessages::toMap).toList());
        XiHeaders.setOrRemove(
                message,
                ACK_STATUS,
                envelope.ack() == null ? null : envelope.ack().status().toString());
        Map<String, String> failure = error == null ? new LinkedHashMap<>() : toMap(error);
        if (envelope.ack() != null && envelope.isTransientFailure()) {
            failure.put(ACK_CATEGORY, Ack.TRANSIENT);
        }
        XiHeaders.setOrRemove(message, ERROR, error == null && failure.isEmpty() ? null : failure);
        Set<AckKind> notSupported = envelope.notSupported();
        XiHeaders.setOrRemove(
                message, XiHeaderConstants.ACK_NOT_SUPPORTED, notSupported.isEmpty() ? null : names(notSupported));
        XiDocuments.set(message, xi.documents());
    }

    /** The message under this header: one XI message, or one with a derived id for each of several receivers. */
    public static List<XiMessage> of(Message message, XiHeader header) throws IOException {
        Documents documents = XiDocuments.of(message);
        if (header.receivers().size() < 2) {
            return List.of(new XiMessage(envelope(message, withinSapLimits(header)), documents));
        }
        if (header.isBestEffort()) {
            throw new XiException(
                    XiException.Prospect.PERMANENT,
                    "A synchronous message needs exactly one receiver, but names "
                            + header.receivers().size());
        }
        return header.receivers().stream()
                .map(receiver -> new XiMessage(envelope(message, withinSapLimits(copy(header, receiver))), documents))
                .toList();
    }

    /** The envelope of the message under this header. */
    public static Envelope envelope(Message message, XiHeader header) {
        Envelope envelope = Envelope.of(header)
                .withHops(items(message, HOP_LIST).stream()
                        .map(hop -> toHop(texts(HOP_LIST, hop)))
                        .toList())
                .withOtherBlocks(items(message, HEADER_BLOCKS).stream()
                        .map(String::valueOf)
                        .toList());
        if (!header.messageClass().isAcknowledgment()) {
            return envelope;
        }
        Object block = message.getHeader(ERROR);
        Envelope report = envelope.withError(block == null ? null : toError(texts(ERROR, block), header));
        if (report.error() == null && report.isFailure()) {
            report = report.withError(toError(key -> "", header));
        }
        Object stated = message.getHeader(ACK_STATUS);
        Ack.Status implied = report.isFailure() ? Ack.Status.ERROR : Ack.Status.OK;
        Ack.Status status = stated == null ? implied : Ack.Status.parse(stated.toString());
        Set<AckKind> notSupported = kinds(Objects.toString(message.getHeader(XiHeaderConstants.ACK_NOT_SUPPORTED), ""));
        boolean passing =
                block != null && texts(ERROR, block).apply(ACK_CATEGORY).equalsIgnoreCase(Ack.TRANSIENT);
        return report.withAck(
                switch (status) {
                    case OK -> new Ack(status, "", false, notSupported);
                    case ERROR -> passing ? Ack.TRANSIENT_ERROR : Ack.PERMANENT_ERROR;
                    case NOT_SUPPORTED -> new Ack(status, Ack.PERMANENT, false, notSupported);
                });
    }

    /** The message classes of these acknowledgments, with commas between. */
    public static String names(Collection<AckKind> kinds) {
        return kinds.stream()
                .sorted()
                .map(kind -> kind.messageClass().toString())
                .collect(Collectors.joining(","));
    }

    /** The acknowledgments whose message classes a text lists. */
    public static Set<AckKind> kinds(String names) {
        List<String> listed = List.of(names.toLowerCase(Locale.ROOT).split("\\W+", -1));
        Set<AckKind> kinds = EnumSet.allOf(AckKind.class);
        kinds.removeIf(kind -> !listed.contains(kind.messageClass().toString().toLowerCase(Locale.ROOT)));
        return kinds;
    }

    /**
     * SAP's fields would cut longer ids, and so merge those that start alike. A receiver orders and groups messages by
     * the short ids, so their formula must never change. An answer repeats the ids that its own receiver has chosen.
     */
    private static XiHeader withinSapLimits(XiHeader header) {
        if (header.messageClass() != MessageClass.APPLICATION_MESSAGE) {
            return header;
        }
        XiHeader.Builder fitting = header.toBuilder();
        header.queueId()
                .filter(id -> id.length() > MAX_QUEUE_ID)
                .ifPresent(id -> fitting.queueId(digest(id).substring(0, MAX_QUEUE_ID)));
        header.conversationId()
                .filter(id -> id.length() > MAX_CONVERSATION_ID)
                .ifPresent(id -> fitting.conversationId(digest(id)));
        return fitting.build();
    }

    private static String digest(String id) {
        return MessageId.derivedFrom(id).normalized().replace("-", "").toUpperCase(Locale.ROOT);
    }

    private static XiHeader copy(XiHeader header, Address receiver) {
        Party party = receiver.party();
        MessageId id = MessageId.derivedFrom(
                header.messageId().normalized(),
                party.name(),
                party.agency(),
                party.scheme(),
                receiver.service(),
                header.receiverInterface().toString());
        return header.toBuilder()
                .receiver(receiver)
                .originalMessageId(header.originalMessageId())
                .messageId(id)
                .build();
    }

    private static Map<String, String> toMap(Hop hop) {
        return Map.of(
                "timeStamp", hop.timeStamp(),
                "wasRead", Boolean.toString(hop.wasRead()),
                "type", hop.engineType(),
                "Engine", hop.engine(),
                "namespace", hop.adapterNamespace(),
                "Adapter", hop.adapter(),
                "MessageId", hop.messageId(),
                "Info", hop.info());
    }

    private static Hop toHop(UnaryOperator<String> text) {
        return new Hop(
                text.apply("timeStamp"),
                Boolean.parseBoolean(text.apply("wasRead")),
                text.apply("type"),
                text.apply("Engine"),
                text.apply("namespace"),
                text.apply("Adapter"),
                text.apply("MessageId"),
                text.apply("Info"));
    }

    private static Map<String, String> toMap(XiError error) {
        Map<String, String> texts = new LinkedHashMap<>();
        texts.put("Category", error.category());
        texts.put("area", error.area());
        texts.put("Code", error.code());
        for (int i = 0; i < error.parameters().size(); i++) {
            texts.put("P" + (i + 1), error.parameters().get(i));
        }
        texts.put("AdditionalText", error.additionalText());
        texts.put("ApplicationFaultMessage", error.applicationFault().name());
        texts.put("namespace", error.applicationFault().namespace());
        texts.put("Stack", error.stack());
        texts.put("Retry", error.retry());
        texts.values().removeIf(String::isEmpty);
        return texts;
    }

    private static XiError toError(UnaryOperator<String> given, XiHeader header) {
        UnaryOperator<String> text = key -> XiError.writable(given.apply(key));
        XiError usual = header.messageClass() == MessageClass.APPLICATION_ERROR
                ? XiError.application(InterfaceName.NONE, "")
                : XiError.internal("");
        boolean coded = !text.apply("Code").isEmpty();
        return new XiError(
                text.apply("Category").isEmpty() ? usual.category() : text.apply("Category"),
                coded ? text.apply("area") : usual.area(),
                coded ? text.apply("Code") : usual.code(),
                Stream.of("P1", "P2", "P3", "P4").map(text).toList(),
                text.apply("AdditionalText"),
                new InterfaceName(text.apply("ApplicationFaultMessage"), text.apply("namespace")),
                text.apply("Stack"),
                text.apply("Retry"));
    }

    private static Collection<?> items(Message message, String name) {
        Object value = message.getHeader(name);
        return value instanceof Collection<?> items
                ? items
                : Stream.ofNullable(value).toList();
    }

    private static UnaryOperator<String> texts(String name, Object value) {
        if (value instanceof Map<?, ?> map) {
            return key -> Objects.toString(map.get(key), "");
        }
        throw new InvalidHeaderException(name, value.toString(), "a Map of texts by element name");
    }
}
