// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xi;

import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.format.xi.XiFormatException.Kind;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.mime.ContentIds;
import io.xiheader.internal.format.mime.MediaType;
import io.xiheader.internal.format.mime.MultipartSplitter;
import io.xiheader.internal.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.james.mime4j.MimeException;
import org.apache.james.mime4j.MimeIOException;
import org.apache.james.mime4j.codec.Base64InputStream;
import org.apache.james.mime4j.codec.DecodeMonitor;
import org.apache.james.mime4j.codec.QuotedPrintableInputStream;
import org.apache.james.mime4j.stream.EntityState;
import org.apache.james.mime4j.stream.MimeConfig;
import org.apache.james.mime4j.stream.MimeTokenStream;
import org.apache.james.mime4j.stream.RecursionMode;
import org.jspecify.annotations.Nullable;

/** Takes a multipart apart in one pass. No part but the envelope is looked into, whatever its type claims. */
final class MultipartReader {
    private static final int MAX_BOUNDARY = 200;

    private static final MimeConfig PART = MimeConfig.custom()
            .setMaxLineLen(8192)
            .setMaxHeaderLen(8192)
            .setMaxHeaderCount(50)
            .setMaxContentLen(-1)
            .build();

    private final String boundary;
    private final @Nullable String start;
    private final Spool spool;
    private final XiLimits limits;
    private final List<Part> parts = new ArrayList<>();
    private @Nullable Envelope envelope;
    private int number;
    private boolean plain;

    MultipartReader(String boundary, @Nullable String start, Spool spool, XiLimits limits) {
        if (boundary.length() > MAX_BOUNDARY) {
            throw new XiFormatException(
                    Kind.MALFORMED, "The MIME boundary is longer than " + MAX_BOUNDARY + " characters");
        }
        this.boundary = boundary;
        this.start = start == null ? null : ContentIds.bare(start);
        this.spool = spool;
        this.limits = limits;
    }

    /** The parts of a multipart whose root is no XI envelope, with the root as the main document. */
    Documents readPlain(InputStream in) throws IOException {
        plain = true;
        split(in, XiReader.HEAD_SIZE);
        Part root = parts.stream()
                .filter(part -> start == null || start.equals(part.contentId()))
                .findFirst()
                .orElseThrow(this::noRoot);
        parts.remove(root);
        return new Documents(root, parts);
    }

    XiMessage read(InputStream in, int sizeHint) throws IOException {
        try {
            return readParts(in, sizeHint);
        } catch (IOException | RuntimeException e) {
            Exception unused = PartialHeader.on(e, envelope == null ? null : envelope.header());
            throw e;
        }
    }

    private XiMessage readParts(InputStream in, int sizeHint) throws IOException {
        split(in, sizeHint);
        if (envelope == null) {
            throw noRoot();
        }
        return new XiMessage(envelope, Manifests.match(envelope.manifest(), parts));
    }

    private void split(InputStream in, int sizeHint) throws IOException {
        MultipartSplitter section = new MultipartSplitter(in, boundary, sizeHint);
        if (!section.finish()) {
            throw new XiFormatException(
                    Kind.MALFORMED, "No line holds the MIME boundary '" + Printable.shown(boundary) + "'");
        }
        while (section.next()) {
            number++;
            readPart(section);
        }
    }

    private XiFormatException noRoot() {
        return new XiFormatException(
                Kind.MISSING_PART,
                start == null
                        ? "The multipart has no parts; expected the envelope as its first"
                        : "No part has the Content-ID '" + Printable.shown(start)
                                + "', which the Content-Type names as the envelope's");
    }

    private void readPart(MultipartSplitter section) throws IOException {
        try {
            MimeTokenStream part = new MimeTokenStream(PART);
            part.setRecursionMode(RecursionMode.M_FLAT);
            part.parse(section);
            Map<String, String> fields = fields(part);
            String id = ContentIds.bare(fields.getOrDefault("content-id", ""));
            String type = fields.getOrDefault("content-type", "");
            InputStream body = decoded(part.getInputStream(), fields.getOrDefault("content-transfer-encoding", ""));
            if (!plain && envelope == null && (start == null || start.equals(id))) {
                byte[] xml = limits.readEnvelope(body);
                requireBoundary(section);
                envelope = EnvelopeParser.envelope(xml, 0, MediaType.parse(type).charset());
                limits.checkParts(envelope.manifest().size());
            } else {
                limits.checkParts(parts.size() + 1);
                parts.add(new Part(id, type, "", id, spool.add(body)));
                requireBoundary(section);
            }
            part.stop();
        } catch (MimeException | MimeIOException e) {
            throw new XiFormatException(
                    Kind.MALFORMED, "In the headers of MIME part " + number + ": " + XiXml.reason(e), e);
        }
    }

    private static Map<String, String> fields(MimeTokenStream part) throws IOException, MimeException {
        Map<String, String> fields = new HashMap<>();
        for (EntityState state = part.getState(); state != EntityState.T_BODY; state = part.next()) {
            if (state == EntityState.T_FIELD) {
                fields.put(
                        part.getField().getNameLowerCase(),
                        part.getField().getBody().strip());
            }
        }
        return fields;
    }

    private InputStream decoded(InputStream body, String encoding) {
        DecodeMonitor strict = new DecodeMonitor() {
            @Override
            public boolean warn(String error, String dropDescription) {
                throw new XiFormatException(Kind.MALFORMED, "In MIME part " + number + ": " + Printable.shown(error));
            }
        };
        return switch (encoding.toLowerCase(Locale.ROOT)) {
            case "", "binary", "8bit", "7bit" -> body;
            case "base64" -> new Base64InputStream(body, strict);
            case "quoted-printable" -> new QuotedPrintableInputStream(body, strict);
            default ->
                throw new XiFormatException(
                        Kind.MALFORMED,
                        "MIME part " + number + " has the transfer encoding '" + Printable.shown(encoding)
                                + "'; expected binary, 8bit, 7bit, base64 or quoted-printable");
        };
    }

    private void requireBoundary(MultipartSplitter section) throws IOException {
        if (!section.finish()) {
            throw new XiFormatException(
                    Kind.TRUNCATED,
                    "The message is cut off in MIME part " + number + ": the closing line '--"
                            + Printable.shown(boundary) + "--' is missing");
        }
    }
}
