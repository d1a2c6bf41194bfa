// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.content.Part;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.format.soap.SoapReader;
import io.xiheader.internal.format.xi.HeaderLimits;
import io.xiheader.internal.format.xi.XiLimits;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.ConvertedDocuments;
import io.xiheader.internal.message.TextDocuments;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.routing.Conversion;
import io.xiheader.routing.RoutingException;
import io.xiheader.routing.Sender;
import io.xiheader.routing.SenderOption;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import org.apache.camel.Message;
import org.apache.camel.RuntimeCamelException;
import org.jspecify.annotations.Nullable;

/**
 * The messages that one file or JMS message gives under its sender's {@code format}, {@code conversion} and {@code
 * encoding}. Most give one. Each in turn becomes the content of the Camel message that was read.
 */
public final class SourceMessages {
    /** Takes the message that the exchange holds now. */
    @FunctionalInterface
    public interface Taker {
        void take(XiHeader header) throws Exception;
    }

    private record Refused(XiHeader header, Content document, long number, RoutingException reason) {}

    private final Message message;
    private final XiHeader header;
    private final @Nullable ConvertedDocuments several;
    private final @Nullable IdocPackage idocs;

    private SourceMessages(Message message, XiHeader header, @Nullable ConvertedDocuments several) {
        this(message, header, several, null);
    }

    private SourceMessages(
            Message message, XiHeader header, @Nullable ConvertedDocuments several, @Nullable IdocPackage idocs) {
        this.idocs = idocs;
        this.message = message;
        this.header = header;
        this.several = several;
    }

    /**
     * Converts a message that has been read.
     *
     * @throws XiException a permanent one, if any line is bad
     */
    public static SourceMessages of(Message message, XiHeader header, Sender sender, RuleSet rules) throws IOException {
        return switch (sender.format()) {
            case "idoc" ->
                new SourceMessages(
                        message, header, null, new IdocPackage(List.of(sender), header, XiDocuments.mainOf(message)));
            case "soap", "json" -> unwrapped(message, header, sender);
            default -> converted(message, header, sender, rules);
        };
    }

    private static SourceMessages unwrapped(Message message, XiHeader header, Sender sender) throws IOException {
        Part data = XiDocuments.mainOf(message);
        // A saved call has no address that could say nosoap=true.
        boolean bare = sender.callsOverHttp() && sender.format().equals("soap") && !SoapReader.isSoap(data);
        XiMessage read = PartnerReader.read(
                        sender, header, data, bare, Bodies.spool(message.getExchange()), XiLimits.DEFAULT)
                .message();
        Message plain = read.documents().attachments().isEmpty() ? message : XiDocuments.plain(message);
        XiHeader own = read.envelope().requireHeader();
        XiDocuments.set(plain, read.documents());
        XiHeaders.set(plain, own);
        return new SourceMessages(plain, own, null);
    }

    private static SourceMessages converted(Message message, XiHeader header, Sender sender, RuleSet rules)
            throws IOException {
        Optional<String> name = sender.option(SenderOption.CONVERSION);
        Optional<Charset> encoding = sender.option(SenderOption.ENCODING);
        boolean hasText = !header.messageClass().isAcknowledgment();
        if (hasText && name.isPresent()) {
            Conversion conversion = TextDocuments.conversion(rules, name.get(), encoding);
            if (TextDocuments.splits(conversion)) {
                return new SourceMessages(message, header, new ConvertedDocuments(message, conversion));
            }
            TextDocuments.toXml(message, conversion);
        } else if (hasText && encoding.isPresent()) {
            TextDocuments.recode(message, encoding.get(), UTF_8);
        }
        return new SourceMessages(message, header, null);
    }

    /**
     * Hands the messages over in their order. If the rules would refuse a later one, it hands over none: the mended file
     * will have new ids, and so would bring the earlier ones a second time.
     */
    public void forEach(RuleSet rules, Taker taker) throws Exception {
        if (idocs != null) {
            forEachIdoc(idocs, rules, taker);
            return;
        }
        if (several == null) {
            taker.take(header);
            return;
        }
        Refused refused = firstRefused(several, rules);
        // The first is left to the route, which may not go by these rules at all.
        if (refused != null && refused.number() > 1) {
            throw new XiException(
                    Prospect.PERMANENT,
                    "No part of the text is taken, since its message " + refused.number() + " is refused",
                    refused.reason());
        }
        try (ConvertedDocuments.Pass documents = several.open()) {
            for (long number = 1; documents.hasNext(); number++) {
                taker.take(show(headerOf(number), documents.next()));
            }
        }
    }

    /** Shows the message that decides about the whole: the first that the rules refuse, or else the first. */
    XiHeader decisive(RuleSet rules) throws IOException {
        if (idocs != null) {
            return decisiveIdoc(idocs, rules);
        }
        if (several == null) {
            return header;
        }
        Refused refused = firstRefused(several, rules);
        if (refused != null) {
            return show(refused.header(), refused.document());
        }
        try (ConvertedDocuments.Pass documents = several.open()) {
            return show(headerOf(1), documents.next());
        }
    }

    private void forEachIdoc(IdocPackage all, RuleSet rules, Taker taker) throws IOException {
        all.check(rules, HeaderLimits::check, refused -> {});
        all.forEach((own, idoc) -> {
            show(own, idoc.document(Bodies.spool(message.getExchange())).content());
            try {
                taker.take(own);
            } catch (Exception e) {
                throw RuntimeCamelException.wrapRuntimeException(e);
            }
        });
    }

    private XiHeader decisiveIdoc(IdocPackage all, RuleSet rules) throws IOException {
        boolean[] settled = {false};
        XiHeader[] shown = {XiHeader.EMPTY};
        all.forEach((own, idoc) -> {
            HeaderLimits.check(own);
            if (!settled[0]) {
                Content document =
                        idoc.document(Bodies.spool(message.getExchange())).content();
                settled[0] = RoutingForecast.refusal(rules, own, document) != null;
                if (settled[0] || shown[0].equals(XiHeader.EMPTY)) {
                    shown[0] = show(own, document);
                }
            }
        });
        return shown[0];
    }

    private @Nullable Refused firstRefused(ConvertedDocuments all, RuleSet rules) throws IOException {
        try (ConvertedDocuments.Pass documents = all.open()) {
            for (long number = 1; documents.hasNext(); number++) {
                XiHeader own = headerOf(number);
                Content document = documents.next();
                RoutingException reason = RoutingForecast.refusal(rules, own, document);
                if (reason != null) {
                    return new Refused(own, document, number, reason);
                }
            }
        }
        return null;
    }

    // A repeat after a crash is known by these ids, so the formula must never change.
    private XiHeader headerOf(long number) {
        return header.toBuilder()
                .messageId(
                        MessageId.derivedFrom("recordsets", header.messageId().normalized(), Long.toString(number)))
                .build();
    }

    private XiHeader show(XiHeader own, Content document) throws IOException {
        TextDocuments.setXml(message, document);
        XiHeaders.set(message, own);
        return own;
    }
}
