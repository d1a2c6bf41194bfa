// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.header.HeaderField;
import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.attributes.SourceKind;
import io.xiheader.internal.console.http.ApiException;
import io.xiheader.internal.engine.Engines;
import io.xiheader.internal.format.SavedMessage;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.format.xi.XiReader;
import io.xiheader.internal.intake.MessageReader;
import io.xiheader.internal.intake.Refusal;
import io.xiheader.internal.intake.RoutingInput;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.source.polling.TruncatedXml;
import io.xiheader.routing.Sender;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultExchange;
import org.jspecify.annotations.Nullable;

/**
 * The message of a trial: one in a wire form, or a bare payload. Typed fields complete or replace its header's.
 *
 * @param login the one that posts it; with null, one that may speak for its sender
 */
record TrialMessage(
        Content data,
        Map<String, String> typed,
        String fileName,
        @Nullable String login) {
    private static final Map<HeaderField, List<HeaderField>> PARTY_DETAILS = Map.of(
            HeaderField.SENDER_PARTY, List.of(HeaderField.SENDER_PARTY_AGENCY, HeaderField.SENDER_PARTY_SCHEME),
            HeaderField.RECEIVER_PARTY, List.of(HeaderField.RECEIVER_PARTY_AGENCY, HeaderField.RECEIVER_PARTY_SCHEME));
    private static final Pattern MIME_BOUNDARY = Pattern.compile("(?m)^(?=--)");
    private static final Pattern TRANSFER_ENCODED =
            Pattern.compile("(?im)^content-transfer-encoding:\\s{0,9}(?:base64|quoted-printable)");
    private static final Pattern DECLARED_ENCODING =
            Pattern.compile("(<\\?xml[^<>]{0,40}\\sencoding\\s{0,9}=\\s{0,9}[\"'])[\\w.:-]{1,40}");
    private static final Pattern MIME_CHARSET =
            Pattern.compile("(?im)^(content-type:.{0,200}charset=\"?)[\\w.:-]{1,40}");

    /** Where the priority comes from that counts if no rule matches. */
    enum PriorityOrigin {
        DEFAULT,
        MESSAGE,
        SOURCE
    }

    record Read(RoutingInput input, PriorityOrigin priorityOrigin) {
        Read(RoutingInput input) {
            this(input, input.ownPriority() == Priority.NORMAL ? PriorityOrigin.DEFAULT : PriorityOrigin.MESSAGE);
        }
    }

    /** Pasted text is characters already, whatever encoding it was once saved in. A part in base64 still is bytes. */
    static byte[] bytesOf(String pasted) {
        return MIME_BOUNDARY
                .splitAsStream(pasted.strip())
                .map(part -> TRANSFER_ENCODED.matcher(part).find() ? part : declaringUtf8(part))
                .collect(Collectors.joining())
                .getBytes(UTF_8);
    }

    private static String declaringUtf8(String text) {
        return MIME_CHARSET
                .matcher(DECLARED_ENCODING.matcher(text).replaceAll("$1UTF-8"))
                .replaceAll("$1UTF-8");
    }

    /**
     * Reads it as the source of the typed sender would, if that has one, and otherwise as the server would.
     *
     * @param exchange an empty one; the documents last until it is done
     * @throws Refusal if the server would not take it
     * @throws XiFormatException if the server could not read it
     */
    Read read(RuleSet rules, Exchange exchange) throws IOException {
        XiHeader given = withTyped(XiHeader.EMPTY);
        boolean xi = XiReader.looksLikeXi(data);
        Sender source = MessageReader.sourceOf(
                        rules, given.sender(), given.senderInterface().name())
                .orElse(null);
        if (source != null && !(xi && source.callsOverHttp())) {
            if (source.callsOverHttp()) {
                checkLogin(given.completed(), exchange);
            }
            return fromSource(rules, source, exchange);
        }
        SavedMessage saved = xi
                ? SavedMessage.read(data, null, Bodies.spool(exchange))
                : SavedMessage.inspectOrTakeAsPayload(data, Bodies.spool(exchange));
        XiHeader stated = saved.envelope().requireHeader();
        if (given.sender().isEmpty() && given.senderInterface().isEmpty() && stated.equals(XiHeader.EMPTY)) {
            throw ApiException.badRequest(
                    "This has no XI envelope and no -HDR block. To try it as a payload, give its sender or interface");
        }
        String engineName = Engines.of(exchange.getContext()).engineName();
        RoutingInput input = MessageReader.saved(saved, withTyped(stated), engineName, ApiException::badRequest);
        checkLogin(input.header(), exchange);
        return new Read(input);
    }

    private void checkLogin(XiHeader header, Exchange exchange) {
        if (login != null) {
            XiMessage unused = MessageReader.posted(
                    XiMessage.of(header, Documents.NONE), login, Engines.of(exchange.getContext()));
        }
    }

    private Read fromSource(RuleSet rules, Sender source, Exchange exchange) throws IOException {
        if (SourceKind.isFolder(source.endpoint()) && TruncatedXml.isRefusedFrom(source)) {
            try (InputStream in = data.open()) {
                if (TruncatedXml.breaksOff(in)) {
                    throw Refusal.unsupported("The XML breaks off, so its source would set the file aside");
                }
            }
        }
        RoutingInput read = MessageReader.savedFrom(rules, source, data, fileName, exchange, ApiException::badRequest);
        RoutingInput input =
                new RoutingInput(withTyped(read.header()), read.documents(), read.payload(), read.ownPriority());
        return source.adapter().isEmpty() || hasWithoutCommands(read.ownPriority(), rules, source, exchange)
                ? new Read(input)
                : new Read(input, PriorityOrigin.SOURCE);
    }

    /** Whether the message has this priority without the source's adapter commands too. */
    private boolean hasWithoutCommands(Priority priority, RuleSet rules, Sender source, Exchange exchange)
            throws IOException {
        try (SubExchange again = new SubExchange(new DefaultExchange(exchange.getContext()))) {
            RoutingInput plain = MessageReader.savedFrom(
                    rules, source.withAdapter(""), data, fileName, again.exchange(), ApiException::badRequest);
            return plain.ownPriority() == priority;
        } catch (ApiException needsTheCommands) {
            return priority == Priority.NORMAL;
        }
    }

    private XiHeader withTyped(XiHeader header) {
        XiHeader.Builder builder = header.toBuilder();
        typed.forEach((key, value) -> {
            // An agency and a scheme belong to the party that they came with.
            HeaderField field = RuleViews.field(key);
            if (!header.get(field).equals(value)) {
                PARTY_DETAILS.getOrDefault(field, List.of()).forEach(detail -> builder.set(detail, null));
            }
        });
        typed.forEach((key, value) -> builder.set(RuleViews.field(key), value));
        return builder.build();
    }
}
