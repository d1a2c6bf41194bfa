// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.hdr;

import io.xiheader.content.Content;
import io.xiheader.content.Part;
import io.xiheader.internal.text.Printable;
import io.xiheader.internal.xml.Woodstox;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;

/** Detects the block at the start of some data and takes it off. The payload is neither parsed nor copied. */
public final class HdrReader {
    /** The block must end within this many bytes. */
    public static final int MAX_BLOCK_SIZE = 64 << 10;

    private static final Pattern ROOT = Pattern.compile("(?i)<Header\\s*+/?>");
    private static final Pattern GAP_BEFORE_DECLARATION = Pattern.compile("\\s++(?=\uFEFF?<\\?xml\\s)");

    private HdrReader() {}

    /**
     * The block and what follows it; empty if the data starts with no block.
     *
     * @throws HdrFormatException if there is a block and it is damaged or holds a bad value
     */
    public static Optional<HdrMessage> read(Content data) throws IOException {
        return read(data, StandardCharsets.UTF_8);
    }

    /** As {@link #read(Content)}, with the encoding to assume if the data does not name its own. */
    public static Optional<HdrMessage> read(Content data, Charset assumed) throws IOException {
        return read(data, DecodedPrefix.of(start(data), assumed));
    }

    /** As {@link #read(Content)}, for text, whatever encoding it declares. The payload is in UTF-8. */
    public static Optional<HdrMessage> read(String text) throws IOException {
        Content data = Content.of(text.getBytes(StandardCharsets.UTF_8));
        byte[] start = start(data);
        return read(data, new DecodedPrefix(start, StandardCharsets.UTF_8, new String(start, StandardCharsets.UTF_8)));
    }

    private static Optional<HdrMessage> read(Content data, DecodedPrefix head) {
        String text = head.text();
        int start = head.contentFrom(0);
        if (!ROOT.matcher(text).region(start, text.length()).lookingAt()) {
            return Optional.empty();
        }
        boolean whole = data.size() <= MAX_BLOCK_SIZE;
        HdrParser parser = new HdrParser();
        int end;
        try {
            end = start + parser.parse(text.substring(start));
        } catch (XMLStreamException e) {
            if (parser.foreign() != null || !parser.hasAnyElement()) {
                return Optional.empty();
            }
            throw damaged(parser, e, whole);
        }
        // With nothing after it, the element is a well-formed document, and may well be a business one.
        boolean alone = whole && head.contentFrom(end) == text.length();
        if (parser.foreign() != null && !alone && parser.hasAnyElement()) {
            throw new HdrFormatException("The <Header> block has " + parser.foreign());
        }
        if (parser.foreign() != null || (alone && !parser.hasAdapterOnlyElement())) {
            return Optional.empty();
        }
        int from = payloadStart(text, start, end);
        Content payload = skipping(data, head.byteOffset(from));
        return Optional.of(
                new HdrMessage(parser.values(), Part.of(Part.MAIN_DOCUMENT, contentType(head, from), payload)));
    }

    private static byte[] start(Content data) throws IOException {
        try (InputStream in = data.open()) {
            return in.readNBytes((int) Math.min(data.size(), MAX_BLOCK_SIZE));
        }
    }

    // After a block of several lines, the payload starts on a new line. XML allows no white space before a declaration.
    private static int payloadStart(String text, int start, int end) {
        Matcher gap = GAP_BEFORE_DECLARATION.matcher(text).region(end, text.length());
        boolean inLines = text.substring(start, end).lines().count() > 1;
        return inLines && gap.lookingAt() ? gap.end() : end;
    }

    private static String contentType(DecodedPrefix head, int from) {
        String start = head.text().substring(from).stripLeading();
        if (head.charset().equals(StandardCharsets.UTF_8) || start.isEmpty() || start.startsWith("<?xml")) {
            return "";
        }
        return (start.startsWith("<") ? "application/xml" : "text/plain") + "; charset=" + head.charset();
    }

    private static HdrFormatException damaged(HdrParser parser, XMLStreamException e, boolean whole) {
        String reason = Woodstox.reason(e);
        if (!whole && reason.contains("EOF")) {
            return new HdrFormatException("The <Header> block does not end within " + MAX_BLOCK_SIZE + " bytes");
        }
        return new HdrFormatException(parser.place() + " is not well-formed XML: " + Printable.shown(reason));
    }

    private static Content skipping(Content data, int offset) {
        return new Content() {
            @Override
            public InputStream open() throws IOException {
                InputStream in = data.open();
                try {
                    in.skipNBytes(offset);
                    return in;
                } catch (IOException e) {
                    in.close();
                    throw e;
                }
            }

            @Override
            public long size() {
                return data.size() - offset;
            }
        };
    }
}
