// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.ManifestEntry;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.format.xi.XiFormatException.Kind;
import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageClass;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.content.BulkInputStream;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.mime.MediaType;
import io.xiheader.internal.text.Printable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * Reads XI messages: multiparts, bare envelopes, and captures of either with their HTTP or MIME headers on top. It makes
 * one pass, keeps the documents' bytes exact and never parses them. Thread-safe.
 */
public final class XiReader {
    /** How many of the first bytes {@link #looksLikeXi(byte[])} wants to see. Captured headers must end within them. */
    public static final int HEAD_SIZE = 16 << 10;

    public static final XiReader DEFAULT = new XiReader(XiLimits.DEFAULT);

    private static final Set<String> ROOTS = Set.of(
            "Envelope", "Main", "Error", "Ack", "ReliableMessaging", "DynamicConfiguration", "HopList", "Manifest");

    private final XiLimits limits;

    public XiReader(XiLimits limits) {
        this.limits = limits;
    }

    /** Whether data that starts with these bytes is meant as an XI message, even a broken one. */
    public static boolean looksLikeXi(byte[] head) {
        int length = Math.min(head.length, HEAD_SIZE);
        String text = new String(head, 0, length, MessageStart.isUtf16(head) ? UTF_16 : ISO_8859_1);
        int namespace = text.indexOf(XiXml.XI);
        if (namespace < 0) {
            return false;
        }
        // MIME headers put ids in angle brackets too.
        Matcher element = FragmentReader.FIRST_ELEMENT.matcher(text);
        for (int at = text.indexOf('<'); at >= 0 && at < namespace; at = text.indexOf('<', at + 1)) {
            if (!element.region(at, namespace).lookingAt()) {
                continue;
            }
            int before = at - 1;
            boolean inHeaderLine = before >= 0
                    && text.lastIndexOf(':', before) > text.lastIndexOf('\n', before)
                    && text.lastIndexOf('>', before) <= text.lastIndexOf('\n', before);
            if (!inHeaderLine && !text.startsWith("@", element.end())) {
                return ROOTS.contains(element.group(1));
            }
        }
        return false;
    }

    public static boolean looksLikeXi(Content content) throws IOException {
        try (InputStream in = content.open()) {
            return looksLikeXi(in.readNBytes((int) Math.min(content.size(), HEAD_SIZE)));
        }
    }

    /**
     * Reads a whole message, or a SOAP fault. The stream is left open.
     *
     * @param contentType the type that the transport gave, if any
     * @param spool holds the documents until it is closed
     * @throws XiFormatException if the data is no complete message within the limits
     * @throws IOException only if the stream or the spool fails
     */
    public XiMessage read(InputStream in, @Nullable String contentType, Spool spool) throws IOException {
        return complete(parse(head(in), in, contentType, spool, false));
    }

    /** As {@link #read(InputStream, String, Spool)}, for a message that is in memory. */
    public XiMessage read(byte[] data, @Nullable String contentType, Spool spool) throws IOException {
        return data.length < HEAD_SIZE
                ? complete(parse(data, InputStream.nullInputStream(), contentType, spool, false))
                : read(new ByteArrayInputStream(data), contentType, spool);
    }

    /**
     * Reads whatever can be shown: also an envelope without its documents, and blocks pasted from a monitor. The result
     * is not fit to be delivered.
     */
    public XiMessage inspect(InputStream in, @Nullable String contentType, Spool spool) throws IOException {
        XiMessage message = parse(head(in), in, contentType, spool, true);
        Envelope envelope = message.envelope();
        if (envelope.ack() == null
                && envelope.hops().isEmpty()
                && envelope.manifest().isEmpty()
                && !envelope.isFailure()) {
            XiHeader unused = envelope.requireHeader();
        }
        return message;
    }

    /** Takes a SOAP message with attachments apart. Data that is no multipart is the main document as it is. */
    public Documents parts(Part data, Spool spool) throws IOException {
        MediaType type = MediaType.parse(data.contentType());
        if (type.boundary() == null) {
            return Documents.of(data);
        }
        try (InputStream in = data.content().open()) {
            return new MultipartReader(type.boundary(), type.start(), spool, limits).readPlain(in);
        }
    }

    private static byte[] head(InputStream in) throws IOException {
        return BulkInputStream.readAtMost(in, HEAD_SIZE);
    }

    private XiMessage parse(byte[] head, InputStream rest, @Nullable String contentType, Spool spool, boolean lenient)
            throws IOException {
        limits.checkMessageSize(head.length);
        MessageStart messageStart = MessageStart.of(head, contentType);
        MediaType type = messageStart.type();
        if (type.boundary() != null) {
            return new MultipartReader(type.boundary(), type.start(), spool, limits)
                    .read(new Remainder(head, messageStart.offset(), rest, limits), head.length);
        }
        if (!messageStart.isXml(head)) {
            throw notXi(head, messageStart.offset());
        }
        boolean whole = head.length < HEAD_SIZE;
        byte[] xml = whole ? head : limits.readEnvelope(new Remainder(head, messageStart.offset(), rest, limits));
        int from = whole ? messageStart.offset() : 0;
        limits.checkEnvelopeSize(xml.length - from);
        return XiMessage.of(
                lenient
                        ? FragmentReader.read(xml, from, type.charset())
                        : EnvelopeParser.envelope(xml, from, type.charset()));
    }

    private static XiFormatException notXi(byte[] head, int at) {
        if (MessageStart.start(head, at).startsWith("--")) {
            return new XiFormatException(
                    Kind.MALFORMED,
                    "The data starts like a MIME boundary, but no line break (LF or CRLF) with a part's headers follows");
        }
        String found = at == head.length
                ? "There is no message: the data is empty"
                : "This is no XI message: it starts with '" + Printable.shown(MessageStart.start(head, at), 40) + "'";
        return new XiFormatException(
                Kind.NOT_XI, found + "; expected a SOAP envelope, or a MIME multipart that holds one");
    }

    private static XiMessage complete(XiMessage message) {
        try {
            return checked(message);
        } catch (XiFormatException e) {
            throw PartialHeader.on(e, message.envelope().header());
        }
    }

    private static XiMessage checked(XiMessage message) {
        Envelope envelope = message.envelope();
        if (envelope.fault() != null) {
            return message;
        }
        XiHeader header = envelope.requireHeader();
        if (!header.has(HeaderField.MESSAGE_ID)) {
            throw new XiFormatException(
                    Kind.INVALID_HEADER, "The envelope has no Main/MessageId; expected a GUID there");
        }
        if (header.qualityOfService() == QualityOfService.EXACTLY_ONCE_IN_ORDER
                && header.messageClass() == MessageClass.APPLICATION_MESSAGE
                && !header.has(HeaderField.QUEUE_ID)) {
            throw new XiFormatException(
                    Kind.INVALID_HEADER, "The message is ExactlyOnceInOrder, but has no ReliableMessaging/QueueId");
        }
        List<ManifestEntry> absent = envelope.manifest().isEmpty() ? List.of() : message.absentDocuments();
        if (!absent.isEmpty()) {
            throw new XiFormatException(
                    Kind.MISSING_PART,
                    "The manifest lists the document '"
                            + Printable.shown(absent.get(0).name())
                            + "', but no MIME part has its Content-ID '"
                            + Printable.shown(absent.get(0).contentId()) + "'");
        }
        return message;
    }

    /** The bytes already looked at, then the rest of the stream up to the limit. */
    private static final class Remainder extends BulkInputStream {
        private final InputStream head;
        private final InputStream rest;
        private final XiLimits limits;
        private long size;

        Remainder(byte[] head, int from, InputStream rest, XiLimits limits) {
            this.head = new ByteArrayInputStream(head, from, head.length - from);
            this.rest = rest;
            this.limits = limits;
            this.size = from;
        }

        @Override
        protected int readSome(byte[] into, int offset, int length) throws IOException {
            int count = (head.available() > 0 ? head : rest).read(into, offset, length);
            size += Math.max(count, 0);
            limits.checkMessageSize(size);
            return count;
        }
    }
}
