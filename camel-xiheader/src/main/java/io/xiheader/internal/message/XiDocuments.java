// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.message;

import static io.xiheader.component.XiHeaderConstants.PAYLOAD_CONTENT_ID;
import static io.xiheader.component.XiHeaderConstants.PAYLOAD_DESCRIPTION;
import static io.xiheader.component.XiHeaderConstants.PAYLOAD_NAME;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.attachment.Attachment;
import org.apache.camel.attachment.DefaultAttachmentMessage;
import org.apache.camel.support.DefaultMessage;
import org.apache.camel.trait.message.MessageTrait;
import org.apache.camel.util.IOHelper;
import org.apache.james.mime4j.util.CharsetUtil;
import org.jspecify.annotations.Nullable;

/** Converts between {@link Documents} and a Camel message's body and attachments. No main document is a null body. */
public final class XiDocuments {
    private XiDocuments() {}

    public static Documents of(Message message) throws IOException {
        Part main = message.getBody() == null
                ? null
                : new Part(
                        Objects.toString(message.getHeader(PAYLOAD_NAME), Part.MAIN_DOCUMENT),
                        Objects.toString(message.getHeader(Exchange.CONTENT_TYPE), ""),
                        Objects.toString(message.getHeader(PAYLOAD_DESCRIPTION), ""),
                        Objects.toString(message.getHeader(PAYLOAD_CONTENT_ID), ""),
                        Bodies.of(message));
        return new Documents(main, attachments(message));
    }

    /** Replaces the body, the headers that describe it, and all attachments. */
    public static void set(Message message, Documents documents) throws IOException {
        Part main = documents.main();
        if (main == null) {
            message.setBody(null);
            describe(message, Part.of(Part.MAIN_DOCUMENT, "", Content.EMPTY));
        } else {
            Bodies.set(message, main.content());
            describe(message, main);
        }
        setAttachments(message, documents.attachments());
    }

    /** The body, with the encoding that its bytes have in its content type; no bytes for a null body. */
    public static Part mainOf(Message message) throws IOException {
        Content content = Bodies.of(message);
        String type = Objects.toString(message.getHeader(Exchange.CONTENT_TYPE), "");
        if (message.getBody() instanceof CharSequence) {
            type = type.replaceAll("(?i);\\s*charset\\s*=[^;]*", "") + "; charset="
                    + Bodies.charset(message).name();
        }
        return Part.of(Part.MAIN_DOCUMENT, type, content);
    }

    /** Replaces the body and its content type, and leaves the attachments. */
    public static void setMain(Message message, Part main) throws IOException {
        Bodies.set(message, main.content());
        describe(message, main);
    }

    public static List<Part> attachments(Message message) throws IOException {
        if (!message.hasTrait(MessageTrait.ATTACHMENTS)) {
            return List.of();
        }
        List<Part> parts = new ArrayList<>();
        for (Map.Entry<String, Attachment> entry :
                new DefaultAttachmentMessage(message).getAttachmentObjects().entrySet()) {
            parts.add(ContentAttachment.toPart(entry.getKey(), entry.getValue(), Bodies.spool(message.getExchange())));
        }
        return parts;
    }

    /** Replaces all attachments. Each is known by its name; a name that is taken gets a number. */
    public static void setAttachments(Message message, List<Part> parts) {
        message.removeTrait(MessageTrait.ATTACHMENTS);
        if (parts.isEmpty()) {
            return;
        }
        Map<String, Attachment> byKey = new LinkedHashMap<>();
        for (Part part : parts) {
            String name = part.name().isEmpty() ? "attachment" : part.name();
            String key = name;
            for (int number = byKey.size() + 1; byKey.containsKey(key); number++) {
                key = name + "~" + number;
            }
            byKey.put(key, ContentAttachment.of(key, part));
        }
        new DefaultAttachmentMessage(message).setAttachmentObjects(byKey);
    }

    /** Puts a plain message in this one's place. That of camel-jms loses its attachments whenever the exchange is copied. */
    public static Message plain(Message message) {
        if (message.getClass() == DefaultMessage.class) {
            return message;
        }
        Message plain = new DefaultMessage(message.getExchange());
        plain.copyFrom(message);
        message.getExchange().setMessage(plain);
        return plain;
    }

    private static void describe(Message message, Part main) {
        XiHeaders.setOrRemove(message, PAYLOAD_NAME, main.name().equals(Part.MAIN_DOCUMENT) ? null : main.name());
        XiHeaders.setOrRemove(message, PAYLOAD_DESCRIPTION, emptyAsNull(main.description()));
        XiHeaders.setOrRemove(message, PAYLOAD_CONTENT_ID, emptyAsNull(main.contentId()));
        XiHeaders.setOrRemove(message, Exchange.CONTENT_TYPE, emptyAsNull(main.contentType()));
        // Camel turns the bytes into text by this header.
        Charset charset = main.contentType().contains("=")
                ? CharsetUtil.lookup(IOHelper.getCharsetNameFromContentType(main.contentType()))
                : null;
        XiHeaders.setOrRemove(message, Exchange.CHARSET_NAME, charset == null ? null : charset.name());
    }

    private static @Nullable String emptyAsNull(String text) {
        return text.isEmpty() ? null : text;
    }
}
