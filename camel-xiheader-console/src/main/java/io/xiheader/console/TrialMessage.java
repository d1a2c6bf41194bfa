// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.content.Content;
import io.xiheader.content.Spool;
import io.xiheader.content.XmlContent;
import io.xiheader.format.hdr.HdrMessage;
import io.xiheader.format.hdr.HdrReader;
import io.xiheader.format.hdr.PriorityScale;
import io.xiheader.format.xi.XiMessage;
import io.xiheader.format.xi.XiReader;
import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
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
        TrialMessage message = read(Content.of(bytes), spool);
        XiHeader.Builder builder = message.header.toBuilder();
        typed.forEach((key, value) -> builder.set(RuleViews.field(key), value));
        XiHeader header = builder.build();
        if (header.sender().isEmpty() && header.senderInterface().isEmpty() && message.header.equals(XiHeader.EMPTY)) {
            throw ApiException.badRequest(
                    "This has no XI envelope and no -HDR block. To try it as a payload, give its sender or interface");
        }
        if (header.messageClass().isAcknowledgment()) {
            throw ApiException.badRequest(
                    "This is a " + header.messageClass() + ", which is matched to its message and not routed");
        }
        return new TrialMessage(header.completed(), message.payload, message.ownPriority);
    }

    private static TrialMessage read(Content data, Spool spool) throws IOException {
        Optional<HdrMessage> block = HdrReader.read(data);
        if (block.isPresent()) {
            HdrMessage message = block.get();
            Priority own = message.values()
                    .priority()
                    .map(PriorityScale.DEFAULT::toJms)
                    .map(Priority::ofJms)
                    .orElse(Priority.NORMAL);
            return new TrialMessage(message.header(), message.payload().content(), own);
        }
        if (!XiReader.looksLikeXi(data)) {
            return new TrialMessage(XiHeader.EMPTY, data, Priority.NORMAL);
        }
        try (InputStream in = data.open()) {
            XiMessage message = XiReader.DEFAULT.inspect(in, null, spool);
            boolean lacksPayload = message.documents().main() == null
                    && !message.absentDocuments().isEmpty();
            return new TrialMessage(
                    message.envelope().requireHeader(),
                    lacksPayload ? new Absent() : XmlContent.of(message.documents()),
                    Priority.NORMAL);
        }
    }

    /** An envelope alone can be tried, as long as no condition needs its payload. */
    private static final class Absent implements Content {
        @Override
        public InputStream open() {
            throw ApiException.badRequest("A condition needs the payload, and this is only the envelope");
        }

        @Override
        public long size() {
            return 0;
        }
    }
}
