// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xi;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.format.xi.ManifestEntry;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.format.xi.XiFormatException.Kind;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.content.JoinedContent;
import io.xiheader.internal.text.Printable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;

/** Writes XI messages. The documents are not copied: they are read when the result is. */
public final class XiWriter {
    private static final String ENVELOPE_TYPE = "text/xml; charset=utf-8";
    private static final Pattern CONTENT_ID = Pattern.compile("(?! )[^\\p{Cc}\\p{Cs}<>]{1,900}(?<! )");
    private static final Pattern CONTENT_TYPE = Pattern.compile("[^\\p{Cc}&&[^\\t]]{0,900}");

    private XiWriter() {}

    /**
     * A multipart, or a bare envelope if there are no documents. The header is written as it is: {@link
     * XiHeader#completed()} gives it an id and a time.
     *
     * @throws XiFormatException if the message names several receivers, or holds text that the wire cannot carry
     */
    public static WireMessage write(XiMessage message) {
        XiHeader header = message.envelope().header();
        if (header != null && header.receivers().size() > 1) {
            throw new XiFormatException(
                    Kind.INVALID_HEADER, "An XI message has one receiver at most; write one message for each");
        }
        List<Part> parts = message.documents().all();
        if (parts.isEmpty()) {
            return new WireMessage(ENVELOPE_TYPE, Content.of(EnvelopeWriter.write(message.envelope(), List.of())));
        }
        UUID unique = UUID.randomUUID();
        List<ManifestEntry> manifest = manifest(message.documents(), suffix(unique));
        Content envelope = Content.of(EnvelopeWriter.write(message.envelope(), manifest));
        return multipart(Part.of("", ENVELOPE_TYPE, envelope), parts, manifest, unique);
    }

    /** A plain SOAP envelope with attachments, as a multipart. */
    public static Part related(Part envelope, List<Part> attachments) {
        UUID unique = UUID.randomUUID();
        List<ManifestEntry> ids = manifest(new Documents(null, attachments), suffix(unique));
        WireMessage wire = multipart(envelope, attachments, ids, unique);
        return Part.of(Part.MAIN_DOCUMENT, wire.contentType(), wire.content());
    }

    private static String suffix(UUID unique) {
        return unique.toString().replace("-", "") + "@sap.com";
    }

    private static WireMessage multipart(Part root, List<Part> parts, List<ManifestEntry> manifest, UUID unique) {
        // Unguessable, so that no document can contain it.
        String boundary = "SAP_" + unique + "_END";
        String suffix = suffix(unique);
        List<Content> pieces = new ArrayList<>();
        pieces.add(partHeaders("--" + boundary, "soap-" + suffix, root.contentType()));
        pieces.add(root.content());
        for (int i = 0; i < parts.size(); i++) {
            ManifestEntry entry = manifest.get(i);
            pieces.add(partHeaders("\r\n--" + boundary, entry.contentId(), contentType(parts.get(i), entry)));
            pieces.add(parts.get(i).content());
        }
        pieces.add(Content.of(("\r\n--" + boundary + "--\r\n").getBytes(UTF_8)));
        return new WireMessage(
                "multipart/related; boundary=" + boundary + "; type=\""
                        + root.contentType().split(";", 2)[0] + "\"; start=\"<soap-" + suffix + ">\"",
                new JoinedContent(pieces));
    }

    private static List<ManifestEntry> manifest(Documents documents, String suffix) {
        List<ManifestEntry> manifest = new ArrayList<>();
        Set<String> ids = new HashSet<>();
        for (Part part : documents.all()) {
            boolean main = manifest.isEmpty() && documents.main() != null;
            boolean keep = CONTENT_ID.matcher(part.contentId()).matches() && ids.add(part.contentId());
            manifest.add(new ManifestEntry(
                    keep ? part.contentId() : "payload-" + manifest.size() + "-" + suffix,
                    main && part.name().isEmpty() ? Part.MAIN_DOCUMENT : part.name(),
                    part.description(),
                    main ? ManifestEntry.MAIN : ManifestEntry.ATTACHMENT));
        }
        return manifest;
    }

    private static String contentType(Part part, ManifestEntry entry) {
        if (!CONTENT_TYPE.matcher(part.contentType()).matches()) {
            throw new XiFormatException(
                    Kind.INVALID_HEADER,
                    "The content type of '" + Printable.shown(part.name()) + "' is '"
                            + Printable.shown(part.contentType()) + "'; expected a MIME type on one line");
        }
        if (part.contentType().isBlank()) {
            return entry.isMain() ? "application/xml" : "application/octet-stream";
        }
        return part.contentType();
    }

    private static Content partHeaders(String delimiter, String contentId, String contentType) {
        return Content.of((delimiter + "\r\nContent-ID: <" + contentId + ">\r\nContent-Type: " + contentType
                        + "\r\nContent-Transfer-Encoding: binary\r\n\r\n")
                .getBytes(UTF_8));
    }
}
