// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.form;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.HeaderField;
import io.xiheader.header.TimeSent;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.arrival.Authority;
import io.xiheader.internal.content.ContentTypes;
import io.xiheader.internal.format.hdr.HdrValues;
import io.xiheader.internal.format.jms.JmsProperties;
import io.xiheader.internal.format.xi.HeaderLimits;
import io.xiheader.internal.format.xi.WireMessage;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.format.xi.XiReader;
import io.xiheader.internal.format.xi.XiWriter;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.internal.message.XiMessages;
import java.io.IOException;
import java.io.InputStream;
import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.support.ExchangeHelper;
import org.apache.commons.io.input.XmlStreamReader;
import org.apache.james.mime4j.util.CharsetUtil;
import org.jspecify.annotations.Nullable;

/** The header as {@code Xi*} properties and JMS headers. With attachments, the body is the XI multipart. */
public final class JmsForm implements WireForm {
    private static final int MAX_CHARACTERS = 64 << 10;
    private static final int MAX_ERROR_TEXT = 4000;

    private static final String CONTENT_TYPE = "XiContentType";
    private static final String MULTIPART = "XiMultipart";
    private static final String ERROR = "XiError_";
    private static final String MESSAGE_TYPE = "CamelJmsMessageType";

    /** Headers beside the XI header's fields that cross as they are, without the {@code Camel} in their name. */
    private static final List<String> CARRIED = List.of(
            XiHeaderConstants.ADAPTER_PRIORITY,
            XiHeaderConstants.EXCEPTION_QUEUE,
            XiHeaderConstants.ACK_STATUS,
            XiHeaderConstants.PAYLOAD_NAME,
            XiHeaderConstants.PAYLOAD_DESCRIPTION);

    private static final List<String> OTHER_PROPERTIES = Stream.concat(
                    Stream.of(CONTENT_TYPE, MULTIPART, JmsHeaders.IN_ORDER_PRIORITY),
                    CARRIED.stream().map(JmsForm::property))
            .toList();

    private final AdapterMapper adapter;
    private final @Nullable String soapAction;

    public JmsForm(AdapterSettings options) {
        this.adapter = new AdapterMapper(options);
        this.soapAction = options.soapAction();
    }

    @Override
    public boolean recognises(Exchange exchange) {
        Message message = exchange.getMessage();
        return message.getHeader(JmsHeaders.MESSAGE_ID) != null
                || message.getHeader(HeaderField.MESSAGE_ID.jmsProperty()) != null;
    }

    @Override
    public boolean packsAttachments() {
        return true;
    }

    @Override
    public void read(Exchange exchange) throws IOException {
        Message message = plainMessage(exchange);
        readProperties(message);
        XiHeaders.set(message, withJmsIdentity(XiHeaders.of(message), message));
        JmsHeaders.read(exchange);
        removeProperties(message);
        adapter.enqueue(message, HdrValues.EMPTY);
        HeaderLimits.check(Arrival.complete(message));
        HeaderLimits.checkDocument(
                Objects.toString(message.getHeader(XiHeaderConstants.PAYLOAD_NAME), ""),
                Objects.toString(message.getHeader(XiHeaderConstants.PAYLOAD_DESCRIPTION), ""));
    }

    /** Reads the reply to a call. If its provider knows nothing of XI, it is left without a header. */
    public void readReply(Exchange exchange) throws IOException {
        Message message = plainMessage(exchange);
        // Such a provider may send the request's properties back with a body of its own.
        if (isMultipart(message) && !XiReader.looksLikeXi(Bodies.of(message))) {
            message.removeHeader(MULTIPART);
            message.removeHeader(CONTENT_TYPE);
        }
        readProperties(message);
        removeProperties(message);
    }

    @Override
    public void write(Exchange exchange) throws IOException {
        Message message = exchange.getMessage();
        adapter.fillIn(message);
        XiHeader header = Arrival.complete(message);
        Map<String, Object> properties = properties(message, header);
        // An earlier write has moved the content type into its property, and may have packed the attachments.
        Object type = message.getHeader(CONTENT_TYPE);
        boolean multipart = JmsHeaders.isWritten(exchange) && isMultipart(message);
        if (JmsHeaders.isWritten(exchange) && type != null) {
            message.getHeaders().putIfAbsent(Exchange.CONTENT_TYPE, type);
        }
        removeProperties(message);
        JmsHeaders.write(exchange, header);
        if (pack(message, header) || multipart) {
            properties.put(MULTIPART, true);
        } else {
            nameCharset(message);
        }
        XiHeaders.setOrRemove(message, CONTENT_TYPE, message.removeHeader(Exchange.CONTENT_TYPE));
        message.getHeaders().putAll(properties);
    }

    private Map<String, Object> properties(Message message, XiHeader header) {
        Map<String, Object> properties = new LinkedHashMap<>(JmsProperties.write(header));
        for (String name : CARRIED) {
            Object value = message.getHeader(name);
            if (value != null) {
                properties.put(property(name), value instanceof Integer ? value : value.toString());
            }
        }
        if (message.getHeader(XiHeaderConstants.ERROR) instanceof Map<?, ?> error) {
            error.forEach((key, value) -> {
                String text = String.valueOf(value);
                properties.put(ERROR + key, text.substring(0, Math.min(text.length(), MAX_ERROR_TEXT)));
            });
        }
        if (soapAction != null) {
            properties.put("SOAPAction", soapAction);
            properties.put("SOAPJMS_soapAction", soapAction);
        }
        long size = properties.entrySet().stream()
                .mapToLong(entry -> entry.toString().length())
                .sum();
        if (size > MAX_CHARACTERS) {
            throw new XiException(
                    Prospect.PERMANENT,
                    "The header takes " + size + " characters as JMS properties, and the limit is " + MAX_CHARACTERS
                            + "; move large values from the dynamic configuration to the payload");
        }
        return properties;
    }

    /** Makes one body of a payload and its attachments, if there are any. */
    private static boolean pack(Message message, XiHeader header) throws IOException {
        if (XiDocuments.attachments(message).isEmpty()) {
            return false;
        }
        XiHeader forEnvelope = header.toBuilder().receiver(header.receiver()).build();
        WireMessage wire = XiWriter.write(XiMessages.of(message, forEnvelope).get(0));
        XiDocuments.set(message, Documents.of(Part.of(Part.MAIN_DOCUMENT, wire.contentType(), wire.content())));
        message.setHeader(MESSAGE_TYPE, "Bytes");
        return true;
    }

    /** camel-jms converts between text and bytes by {@code CamelCharsetName} alone. */
    private static void nameCharset(Message message) throws IOException {
        if (ExchangeHelper.getCharset(message.getExchange(), false) == null) {
            Optional<Charset> named = charsetOf(Objects.toString(message.getHeader(Exchange.CONTENT_TYPE), ""));
            (named.isEmpty() && Bodies.isRaw(message.getBody()) ? declaredCharset(Bodies.of(message)) : named)
                    .ifPresent(charset -> message.setHeader(Exchange.CHARSET_NAME, charset.name()));
        }
        Charset charset = Bodies.charset(message);
        if (!charset.equals(ExchangeHelper.getCharset(message.getExchange(), true))) {
            message.setHeader(Exchange.CHARSET_NAME, charset.name());
        }
    }

    private static Optional<Charset> charsetOf(String contentType) {
        return Optional.ofNullable(ContentTypes.charset(contentType));
    }

    private static Optional<Charset> declaredCharset(Content body) throws IOException {
        try (InputStream in = body.open()) {
            String name = XmlStreamReader.builder().setInputStream(in).get().getEncoding();
            return Optional.ofNullable(CharsetUtil.lookup(name)).filter(charset -> !charset.equals(UTF_8));
        } catch (UnsupportedEncodingException e) {
            return Optional.empty(); // the bytes can still be passed on
        }
    }

    private static Message plainMessage(Exchange exchange) {
        Message message = exchange.getMessage();
        return message.getHeader(JmsHeaders.MESSAGE_ID) == null ? message : XiDocuments.plain(message);
    }

    private static void readProperties(Message message) throws IOException {
        XiHeader header = JmsProperties.read(message.getHeaders(), XiHeaders.of(message));
        String type = Objects.toString(message.getHeader(CONTENT_TYPE), "");
        if (isMultipart(message)) {
            Content body = Bodies.of(message);
            try (InputStream in = body.open()) {
                XiMessage packed = XiReader.DEFAULT.read(in, type, Bodies.spool(message.getExchange()));
                HeaderLimits.check(packed.envelope());
                XiMessages.set(message, packed);
            }
            message.removeHeader(MESSAGE_TYPE);
        } else if (!type.isEmpty()) {
            message.setHeader(Exchange.CONTENT_TYPE, type);
            charsetOf(type).ifPresent(charset -> message.setHeader(Exchange.CHARSET_NAME, charset.name()));
        }
        XiHeaders.set(message, header);
        for (String name : CARRIED) {
            Object value = message.getHeader(property(name));
            if (value != null && name.equals(XiHeaderConstants.EXCEPTION_QUEUE)) {
                Authority.nameExceptionQueue(message, value.toString());
            } else if (value != null) {
                message.setHeader(name, value);
            }
        }
        Map<String, String> error = new TreeMap<>();
        message.getHeaders().forEach((name, value) -> {
            if (name.startsWith(ERROR)) {
                error.put(name.substring(ERROR.length()), String.valueOf(value));
            }
        });
        if (!error.isEmpty()) {
            message.setHeader(XiHeaderConstants.ERROR, error);
        }
    }

    /** Gives a message without an XI id its id, time and conversation from JMS. A redelivery gets the same id. */
    private static XiHeader withJmsIdentity(XiHeader header, Message message) {
        if (header.has(HeaderField.MESSAGE_ID)) {
            return header;
        }
        XiHeader.Builder builder = header.toBuilder();
        Object id = message.getHeader(JmsHeaders.MESSAGE_ID);
        if (id != null) {
            builder.messageId(JmsProperties.idFor(id));
        }
        if (!header.has(HeaderField.TIME_SENT)) {
            QosHeaders.time(message, JmsHeaders.TIMESTAMP)
                    .ifPresent(time -> builder.timeSent(TimeSent.of(Instant.ofEpochMilli(time))));
        }
        // A correlation id may be padded with zero bytes, or be raw bytes, which no conversation id can hold.
        String correlation = Objects.toString(message.getHeader(JmsHeaders.CORRELATION_ID), "")
                .trim();
        if (header.conversationId().isEmpty() && correlation.chars().noneMatch(Character::isISOControl)) {
            builder.conversationId(correlation);
        }
        return builder.build();
    }

    private static boolean isMultipart(Message message) {
        return Boolean.parseBoolean(String.valueOf(message.getHeader(MULTIPART)));
    }

    /** A route changes only the Camel headers, so a property that stayed would be sent on with its old value. */
    private static void removeProperties(Message message) {
        message.getHeaders().keySet().stream()
                .filter(name -> name.regionMatches(true, 0, "Xi", 0, 2))
                .filter(name -> JmsProperties.isHeaderProperty(name)
                        || name.startsWith(ERROR)
                        || OTHER_PROPERTIES.stream().anyMatch(name::equalsIgnoreCase))
                .toList()
                .forEach(message::removeHeader);
    }

    private static String property(String camelHeader) {
        return camelHeader.substring("Camel".length());
    }
}
