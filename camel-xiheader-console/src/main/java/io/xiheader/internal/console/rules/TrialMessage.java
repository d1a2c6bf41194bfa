// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.content.Content;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.console.http.ApiException;
import io.xiheader.internal.engine.Engines;
import io.xiheader.internal.format.SavedMessage;
import io.xiheader.internal.intake.MessageReader;
import io.xiheader.internal.intake.Refusal;
import io.xiheader.internal.intake.RoutingInput;
import io.xiheader.internal.message.Bodies;
import io.xiheader.routing.Sender;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.camel.Exchange;

/** The message of a trial: one in a wire form, or a bare payload. Typed fields complete or replace its header's. */
record TrialMessage(Content data, Map<String, String> typed, String fileName) {
    private static final Pattern DECLARED_ENCODING =
            Pattern.compile("(<\\?xml[^<>]{0,40}\\sencoding\\s{0,9}=\\s{0,9}[\"'])[\\w.:-]{1,40}");
    private static final Pattern MIME_CHARSET =
            Pattern.compile("(?im)^(content-type:.{0,200}charset=\"?)[\\w.:-]{1,40}");

    /** Pasted text is characters already, whatever encoding it was once saved in. */
    static byte[] bytesOf(String pasted) {
        String declared = DECLARED_ENCODING.matcher(pasted.strip()).replaceAll("$1UTF-8");
        return MIME_CHARSET.matcher(declared).replaceAll("$1UTF-8").getBytes(UTF_8);
    }

    /**
     * Reads it as the source of the typed sender would, if that has one, and otherwise as the server would.
     *
     * @param exchange an empty one; the documents last until it is done
     * @throws Refusal if the server would not take it
     */
    RoutingInput read(RuleSet rules, Exchange exchange) throws IOException {
        XiHeader given = withTyped(XiHeader.EMPTY);
        Sender source = MessageReader.sourceOf(
                        rules, given.sender(), given.senderInterface().name())
                .orElse(null);
        if (source != null) {
            RoutingInput read =
                    MessageReader.savedFrom(rules, source, data, fileName, exchange, ApiException::badRequest);
            return new RoutingInput(withTyped(read.header()), read.documents(), read.payload(), read.ownPriority());
        }
        SavedMessage saved = SavedMessage.inspectOrTakeAsPayload(data, Bodies.spool(exchange));
        XiHeader stated = saved.envelope().requireHeader();
        if (given.sender().isEmpty() && given.senderInterface().isEmpty() && stated.equals(XiHeader.EMPTY)) {
            throw ApiException.badRequest(
                    "This has no XI envelope and no -HDR block. To try it as a payload, give its sender or interface");
        }
        String engineName = Engines.of(exchange.getContext()).engineName();
        return MessageReader.saved(saved, withTyped(stated), engineName, ApiException::badRequest);
    }

    private XiHeader withTyped(XiHeader header) {
        XiHeader.Builder builder = header.toBuilder();
        typed.forEach((key, value) -> builder.set(RuleViews.field(key), value));
        return builder.build();
    }
}
