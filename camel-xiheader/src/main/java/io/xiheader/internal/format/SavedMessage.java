// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.format.xi.Envelope;
import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.content.XmlContent;
import io.xiheader.internal.format.hdr.HdrMessage;
import io.xiheader.internal.format.hdr.HdrReader;
import io.xiheader.internal.format.hdr.HdrValues;
import io.xiheader.internal.format.hdr.PriorityScale;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.format.xi.XiReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * A message that somebody has saved, to look at it or to ask the rules about it. Its documents last as long as the spool.
 *
 * @param block the values of its -HDR block, if it is in that form
 */
public record SavedMessage(XiMessage message, @Nullable HdrValues block) {
    /** Reads a complete message, which has a header. */
    public static SavedMessage read(Content data, @Nullable String contentType, Spool spool) throws IOException {
        SavedMessage saved = load(data, in -> XiReader.DEFAULT.read(in, contentType, spool));
        saved.envelope().requireHeader();
        return saved;
    }

    /** Reads whatever can be shown: also a fault, a fragment, or an envelope without its documents. */
    public static SavedMessage inspect(Content data, @Nullable String contentType, Spool spool) throws IOException {
        return load(data, in -> XiReader.DEFAULT.inspect(in, contentType, spool));
    }

    /** As {@link #inspect}, but data in neither form is a payload without a header. */
    public static SavedMessage inspectOrTakeAsPayload(Content data, Spool spool) throws IOException {
        return load(
                data,
                in -> XiReader.looksLikeXi(data)
                        ? XiReader.DEFAULT.inspect(in, null, spool)
                        : XiMessage.of(XiHeader.EMPTY, Documents.of(Part.of(Part.MAIN_DOCUMENT, "", data))));
    }

    public Envelope envelope() {
        return message.envelope();
    }

    public XiHeader header() {
        XiHeader header = envelope().header();
        return header == null ? XiHeader.EMPTY : header;
    }

    public Documents documents() {
        return message.documents();
    }

    /** What counts if no priority rule matches. */
    public Priority ownPriority() {
        return Optional.ofNullable(block)
                .flatMap(HdrValues::priority)
                .map(PriorityScale.DEFAULT::toJms)
                .map(Priority::ofJms)
                .orElse(Priority.NORMAL);
    }

    /** The payload as conditions must get it. An envelope alone will do until one of them opens it. */
    public Content payload(Supplier<RuntimeException> ifAbsent) {
        if (documents().main() != null || message.absentDocuments().isEmpty()) {
            return XmlContent.of(documents());
        }
        return new Content() {
            @Override
            public InputStream open() {
                throw ifAbsent.get();
            }

            @Override
            public long size() {
                return 0;
            }
        };
    }

    private static SavedMessage load(Content data, IOFunction<InputStream, XiMessage> xi) throws IOException {
        Optional<HdrMessage> hdr = HdrReader.read(data);
        if (hdr.isPresent()) {
            return new SavedMessage(
                    XiMessage.of(hdr.get().header(), Documents.of(hdr.get().payload())),
                    hdr.get().values());
        }
        try (InputStream in = data.open()) {
            return new SavedMessage(xi.apply(in), null);
        }
    }
}
