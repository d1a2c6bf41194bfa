// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.xiheader.format.xi.XiFormatException;
import io.xiheader.format.xi.XiFormatException.Kind;
import io.xiheader.internal.format.mime.MediaType;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where the message starts among the first bytes of some data, past blank lines and captured HTTP or MIME headers.
 *
 * @param type has a boundary if the message is a multipart
 */
record MessageStart(int offset, MediaType type) {
    private static final Pattern HEADER_START =
            Pattern.compile("[A-Z]+ \\S+ HTTP/\\d|HTTP/\\d|[A-Za-z~][\\w-]*[ \\t]*:");
    private static final Pattern HEADER_END = Pattern.compile("\\n(?:[ \\t\\r]*+\\n|(?=--|<))");
    private static final Pattern CONTENT_TYPE =
            Pattern.compile("(?im)^content-type[ \\t]*:(.*+(?:\\r?\\n[ \\t].*+){0,20})");
    private static final Pattern CHUNK_SIZE = Pattern.compile("\\p{XDigit}+\\r?\\n");
    private static final Pattern BOUNDARY = Pattern.compile("(?m)^--(.{1,200})\\r?\\n(?=[\\w-]+:|\\r?\\n)");
    private static final Pattern DECLARED = Pattern.compile("\\s*<\\?xml[^>]*encoding");
    private static final Pattern MARKED = Pattern.compile("-[ \\t\\u00a0\\u00c2]*<");

    static MessageStart of(byte[] head, @Nullable String contentType) {
        MediaType type = MediaType.parse(contentType);
        int at = skipBlanks(head, 0);
        if (type.boundary() != null && at + 1 < head.length && head[at] == '-' && head[at + 1] == '-') {
            return new MessageStart(at, type);
        }
        if (at < head.length && head[at] != '<' && !isUtf16(head)) {
            return pastHeaders(head, at, type);
        }
        return new MessageStart(at, new MediaType(null, null, type.charset()));
    }

    private static MessageStart pastHeaders(byte[] head, int from, MediaType given) {
        String text = new String(head, ISO_8859_1);
        MediaType type = given;
        int at = from;
        while (within(HEADER_START, text, at).lookingAt()) {
            Matcher end = within(HEADER_END, text, at);
            int next = end.find() ? end.end() : text.length();
            Matcher captured = CONTENT_TYPE.matcher(text).region(at, next);
            if (captured.find() && given.boundary() == null) {
                type = MediaType.parse(captured.group(1).replaceAll("\\r?\\n", ""));
            }
            at = skipBlanks(head, next);
            if (within(CHUNK_SIZE, text, at).lookingAt()) {
                throw new XiFormatException(
                        Kind.MALFORMED, "The capture is in HTTP's chunked encoding; save it with its body decoded");
            }
        }
        if (text.startsWith("<", at) || within(MARKED, text, at).lookingAt()) {
            return new MessageStart(at, new MediaType(null, null, type.charset()));
        }
        if (type.boundary() != null) {
            return new MessageStart(at, type);
        }
        Matcher boundary = within(BOUNDARY, text, at);
        if (boundary.find() && !boundary.group(1).isBlank()) {
            return new MessageStart(
                    boundary.start(), new MediaType(boundary.group(1).strip(), null, null));
        }
        return new MessageStart(at, type);
    }

    /** Whether XML starts here, perhaps after the "-" that a browser puts before an element. */
    boolean isXml(byte[] head) {
        return offset < head.length
                && (head[offset] == '<'
                        || isUtf16(head)
                        || MARKED.matcher(start(head, offset)).lookingAt());
    }

    /** Passes white space and UTF-8 byte order marks. */
    static int skipBlanks(byte[] data, int from) {
        int at = from;
        while (at < data.length) {
            byte b = data[at];
            if (b == ' ' || b == '\n' || b == '\r' || b == '\t') {
                at++;
            } else if (b == (byte) 0xEF
                    && at + 2 < data.length
                    && data[at + 1] == (byte) 0xBB
                    && data[at + 2] == (byte) 0xBF) {
                at += 3;
            } else {
                break;
            }
        }
        return at;
    }

    static boolean isUtf16(byte[] data) {
        return data.length > 1
                && ((data[0] == (byte) 0xFF && data[1] == (byte) 0xFE)
                        || (data[0] == (byte) 0xFE && data[1] == (byte) 0xFF)
                        || (data[0] == 0 && data[1] == '<'));
    }

    static boolean namesEncoding(byte[] xml, int from) {
        String start = start(xml, from);
        return (isUtf16(xml) && xml[0] != 0)
                || start.startsWith("\u00ef\u00bb\u00bf")
                || DECLARED.matcher(start).lookingAt();
    }

    static String start(byte[] data, int from) {
        return new String(data, from, Math.min(data.length - from, 100), ISO_8859_1);
    }

    private static Matcher within(Pattern pattern, String text, int from) {
        return pattern.matcher(text).region(from, text.length());
    }
}
