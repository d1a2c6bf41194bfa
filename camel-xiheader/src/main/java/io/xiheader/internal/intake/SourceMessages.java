// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.content.Part;
import io.xiheader.format.xi.XiFormatException;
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
import java.util.function.Predicate;
import java.util.stream.LongStream;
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

    /** How many of several messages have been looked at. */
    private long reached;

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
     * Throws if the rules would refuse a later message. Then none may be taken: the mended file will have new ids, and so
     * would bring the earlier ones a second time.
     */
    public void check(RuleSet rules) throws IOException {
        RoutingForecast forecast = new RoutingForecast(rules, message.getExchange());
        if (idocs != null) {
            idocs.check(forecast, HeaderLimits::check, refused -> {});
        }
        Refused refused = several == null ? null : firstRefused(several, forecast);
        // The first is left to the route, which may not go by these rules at all.
        if (refused != null && refused.number() > 1) {
            throw new XiException(
                    Prospect.PERMANENT,
                    "The text is not taken, since its message " + refused.number() + " is refused",
                    refused.reason());
        }
    }

    /** Whether the store has one of the messages that would come again under other ids, if their file were put in anew. */
    public boolean isBegun(Predicate<XiHeader> isStored) throws IOException {
        if (idocs != null) {
            boolean[] found = {false};
            try {
                idocs.forEach((own, idoc) ->
                        found[0] = found[0] || (idoc.control().id(own.sender()).isEmpty() && isStored.test(own)));
            } catch (XiException | XiFormatException flaw) {
                // Nothing behind a flaw has been taken.
            }
            return found[0];
        }
        return LongStream.rangeClosed(1, reached).anyMatch(number -> isStored.test(headerOf(header, number)));
    }

    /** Hands the messages over in their order. */
    public void forEach(Taker taker) throws Exception {
        if (idocs != null) {
            forEachIdoc(idocs, taker);
            return;
        }
        if (several == null) {
            taker.take(header);
            return;
        }
        try (ConvertedDocuments.Pass documents = several.open()) {
            for (long number = 1; documents.hasNext(); number++) {
                taker.take(show(headerOf(header, number), documents.next()));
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
        Refused refused = firstRefused(several, new RoutingForecast(rules, message.getExchange(), false));
        if (refused != null) {
            return show(refused.header(), refused.document());
        }
        try (ConvertedDocuments.Pass documents = several.open()) {
            return show(headerOf(header, 1), documents.next());
        }
    }

    private void forEachIdoc(IdocPackage all, Taker taker) throws IOException {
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
                settled[0] = new RoutingForecast(rules, message.getExchange(), false).refusal(own, document) != null;
                if (settled[0] || shown[0].equals(XiHeader.EMPTY)) {
                    shown[0] = show(own, document);
                }
            }
        });
        return shown[0];
    }

    private @Nullable Refused firstRefused(ConvertedDocuments all, RoutingForecast forecast) throws IOException {
        try (ConvertedDocuments.Pass documents = all.open()) {
            for (long number = 1; documents.hasNext(); number++) {
                XiHeader own = headerOf(header, number);
                Content document = documents.next();
                reached = number;
                RoutingException reason = forecast.refusal(own, document);
                if (reason != null) {
                    return new Refused(own, document, number, reason);
                }
            }
        }
        return null;
    }

    /** That of a text's message. A repeat after a crash is known by these ids, so the formula must never change. */
    public static XiHeader headerOf(XiHeader header, long number) {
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
