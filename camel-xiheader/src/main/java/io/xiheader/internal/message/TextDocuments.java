// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.content.SpooledOutput;
import io.xiheader.internal.conversion.ConversionException;
import io.xiheader.internal.conversion.Recoder;
import io.xiheader.internal.conversion.TextToXml;
import io.xiheader.internal.conversion.XmlToText;
import io.xiheader.routing.Conversion;
import io.xiheader.routing.ConversionOption;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Objects;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.commons.io.function.IOConsumer;

/** Applies a content conversion or an encoding to a message's body. The body changes only if all of it converts. */
public final class TextDocuments {
    private TextDocuments() {}

    /** The conversion of this name, with the encoding that its sender or receiver gives. */
    public static Conversion conversion(RuleSet rules, String name, Optional<Charset> encoding) {
        Conversion found = rules.conversions().get(name);
        if (found == null) {
            throw new XiException(Prospect.RETRY, "The rules have no conversion " + name);
        }
        return encoding.map(own -> found.with(ConversionOption.ENCODING, own.name()))
                .orElse(found);
    }

    /** Whether a text becomes several messages. */
    public static boolean splits(Conversion conversion) {
        return conversion.option(ConversionOption.RECORDSETS_PER_MESSAGE).isPresent();
    }

    /** Makes one document of the text, for a conversion that does not {@linkplain #splits split}. */
    public static void toXml(Message message, Conversion conversion) throws IOException {
        Content text = Bodies.of(message);
        Charset encoding = encodingOfText(message, conversion);
        setXml(message, collect(Bodies.spool(message.getExchange()), out -> {
            try (TextToXml documents = TextToXml.open(conversion, text, encoding)) {
                documents.writeNext(out);
            }
        }));
    }

    public static void toText(Message message, Conversion conversion) throws IOException {
        Content document = Bodies.asXml(message);
        Charset encoding = conversion.option(ConversionOption.ENCODING).orElse(UTF_8);
        Content text = collect(
                Bodies.spool(message.getExchange()), out -> XmlToText.write(conversion, document, out, encoding));
        set(message, text, "text/plain", encoding);
    }

    /** Applies a receiver's {@code conversion} and {@code encoding} to a copy that has a document. */
    public static void forReceiver(Message message, Receiver receiver, RuleSet rules) throws IOException {
        Optional<String> name = receiver.option(ReceiverOption.CONVERSION);
        Optional<Charset> encoding = receiver.option(ReceiverOption.ENCODING);
        if ((name.isEmpty() && encoding.isEmpty())
                || message.getBody() == null
                || XiHeaders.of(message).messageClass().isAcknowledgment()) {
            return;
        }
        if (name.isPresent()) {
            toText(message, conversion(rules, name.get(), encoding));
        } else {
            recode(message, Bodies.charset(message), encoding.get());
        }
    }

    /** The body is in the encoding {@code from}, unless it names another itself. */
    public static void recode(Message message, Charset from, Charset to) throws IOException {
        Content text = Bodies.of(message);
        Charset actual = message.getBody() instanceof CharSequence ? Bodies.charset(message) : from;
        String type =
                Objects.toString(message.getHeader(Exchange.CONTENT_TYPE), "").split(";", 2)[0];
        set(
                message,
                collect(Bodies.spool(message.getExchange()), out -> Recoder.write(text, actual, out, to)),
                type,
                to);
    }

    /** Makes a document that a conversion has written the body. */
    public static void setXml(Message message, Content document) throws IOException {
        set(message, document, "application/xml", UTF_8);
    }

    /** A body that is characters already has no encoding of its own. */
    static Charset encodingOfText(Message message, Conversion conversion) {
        return conversion
                .option(ConversionOption.ENCODING)
                .filter(own -> !(message.getBody() instanceof CharSequence))
                .orElseGet(() -> Bodies.charset(message));
    }

    static Content collect(Spool spool, IOConsumer<OutputStream> writer) throws IOException {
        try {
            return SpooledOutput.collect(spool, writer);
        } catch (ConversionException e) {
            throw refusal(e);
        }
    }

    static XiException refusal(ConversionException cause) {
        return new XiException(Prospect.PERMANENT, String.valueOf(cause.getMessage()), cause);
    }

    private static void set(Message message, Content content, String type, Charset encoding) throws IOException {
        Bodies.set(message, content);
        message.setHeader(Exchange.CHARSET_NAME, encoding.name());
        if (!type.isEmpty()) {
            message.setHeader(Exchange.CONTENT_TYPE, type + "; charset=" + encoding.name());
        }
    }
}
