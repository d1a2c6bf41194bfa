// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.content.Content;
import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.console.http.ApiException;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.SavedMessage;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The message of a trial: one in a wire form, or a bare payload. Typed fields complete or replace its header's.
 *
 * @param ownPriority what counts if no priority rule matches
 */
record TrialMessage(XiHeader header, Content payload, Priority ownPriority) {
    private static final Pattern DECLARED_ENCODING =
            Pattern.compile("(<\\?xml[^<>]{0,40}\\sencoding\\s{0,9}=\\s{0,9}[\"'])[\\w.:-]{1,40}");
    private static final Pattern MIME_CHARSET =
            Pattern.compile("(?im)^(content-type:.{0,200}charset=\"?)[\\w.:-]{1,40}");

    /** Pasted text is characters already, whatever encoding it was once saved in. */
    static byte[] bytesOf(String pasted) {
        String declared = DECLARED_ENCODING.matcher(pasted.strip()).replaceAll("$1UTF-8");
        return MIME_CHARSET.matcher(declared).replaceAll("$1UTF-8").getBytes(UTF_8);
    }

    static TrialMessage read(byte[] bytes, Map<String, String> typed, Spool spool) throws IOException {
        SavedMessage message = SavedMessage.inspectOrTakeAsPayload(Content.of(bytes), spool);
        XiHeader stated = message.envelope().requireHeader();
        XiHeader.Builder builder = stated.toBuilder();
        typed.forEach((key, value) -> builder.set(RuleViews.field(key), value));
        XiHeader header = builder.build();
        if (header.sender().isEmpty() && header.senderInterface().isEmpty() && stated.equals(XiHeader.EMPTY)) {
            throw ApiException.badRequest(
                    "This has no XI envelope and no -HDR block. To try it as a payload, give its sender or interface");
        }
        if (header.messageClass().isAcknowledgment()) {
            throw ApiException.badRequest(
                    "This is a " + header.messageClass() + ", which is matched to its message and not routed");
        }
        return new TrialMessage(
                header.completed(),
                message.payload(
                        () -> ApiException.badRequest("A condition needs the payload, and this is only the envelope")),
                message.ownPriority());
    }
}
