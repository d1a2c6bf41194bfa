// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.server;

import io.xiheader.component.http.HttpCall;
import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.xi.PartialHeader;
import io.xiheader.internal.format.xi.XiLimits;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.format.xi.XiReader;
import io.xiheader.internal.http.Chunks;
import io.xiheader.internal.http.ContentEncoding;
import io.xiheader.internal.intake.Refusal;
import io.xiheader.internal.text.Printable;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;

/** Unpacks and parses a request's body, within the server's limits. */
final class RequestReader {
    private static final int MAX_EPILOGUE = 64 << 10;
    private static final Pattern LENGTH = Pattern.compile("\\d{1,18}");

    private final XiLimits limits;
    private final XiReader reader;

    RequestReader(XiLimits limits) {
        this.limits = limits;
        this.reader = new XiReader(limits);
    }

    XiMessage read(HttpCall call, Spool spool) throws IOException {
        return read(call, body -> reader.read(body, call.header("Content-Type"), spool));
    }

    /**
     * Reads a body that is not in the XI protocol, as the main document of a message without a header.
     *
     * @param orXi whether the address is also one for XI messages, which are then read as such
     * @param check runs before a plain body is taken in
     */
    XiMessage readPlain(HttpCall call, Spool spool, boolean orXi, Runnable check) throws IOException {
        String type = Objects.toString(call.header("Content-Type"), "");
        if (!orXi) {
            check.run();
        }
        return read(call, body -> {
            byte[] head = body.readNBytes(XiReader.HEAD_SIZE);
            InputStream whole = new SequenceInputStream(new ByteArrayInputStream(head), body);
            if (orXi && XiReader.looksLikeXi(head)) {
                XiMessage message = reader.read(whole, type, spool);
                XiHeader unused = message.envelope().requireHeader();
                return message;
            }
            if (orXi) {
                check.run();
            }
            Content content = spool.add(BoundedInputStream.builder()
                    .setInputStream(whole)
                    // One byte more shows that it is too large.
                    .setMaxCount(Math.min(limits.maxMessageSize(), Long.MAX_VALUE - 1) + 1)
                    .get());
            limits.checkMessageSize(content.size());
            if (content.size() == 0 && call.header("Content-Encoding") == null && announcedLength(call) > 0) {
                throw Refusal.unsupported(
                        "The web server has read the body as a form. Send it with another Content-Type");
            }
            return XiMessage.of(XiHeader.EMPTY, Documents.of(Part.of(Part.MAIN_DOCUMENT, type, content)));
        });
    }

    private XiMessage read(HttpCall call, IOFunction<InputStream, XiMessage> parser) throws IOException {
        limits.checkMessageSize(announcedLength(call));
        try (InputStream body = decompressed(call)) {
            XiMessage message = parser.apply(CloseShieldInputStream.wrap(body));
            if (body.read() >= 0) { // a compressed body ends with its checksum
                byte[] unused = body.readNBytes(MAX_EPILOGUE);
            }
            return message;
        } catch (Chunks.Broken e) {
            throw PartialHeader.on(Refusal.brokenOff(), PartialHeader.of(e).orElse(null));
        } catch (ZipException | EOFException e) {
            throw new XiFormatException(
                    XiFormatException.Kind.MALFORMED,
                    "The request's body is cut off, or not compressed as its Content-Encoding says");
        }
    }

    private static long announcedLength(HttpCall call) {
        String length = Objects.toString(call.header("Content-Length"), "").strip();
        return LENGTH.matcher(length).matches() ? Long.parseLong(length) : 0;
    }

    private static InputStream decompressed(HttpCall call) throws IOException {
        String encoding = Objects.toString(call.header("Content-Encoding"), "").strip();
        return ContentEncoding.decoded(encoding, call.body())
                .orElseThrow(() -> Refusal.unsupported(
                        "The Content-Encoding is '" + Printable.shown(encoding) + "'; expected gzip, deflate or none"));
    }
}
