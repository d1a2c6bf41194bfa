// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.server;

import io.xiheader.component.http.HttpCall;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.xi.XiLimits;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.format.xi.XiReader;
import io.xiheader.internal.http.Chunks;
import io.xiheader.internal.http.ContentEncoding;
import io.xiheader.internal.intake.Refusal;
import io.xiheader.internal.text.Printable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.zip.ZipException;

/** Unpacks and parses a request's body, within the server's limits. */
final class RequestReader {
    private static final int MAX_EPILOGUE = 64 << 10;

    private final XiLimits limits;
    private final XiReader reader;

    RequestReader(XiLimits limits) {
        this.limits = limits;
        this.reader = new XiReader(limits);
    }

    XiMessage read(HttpCall call, Spool spool) throws IOException {
        String length = Objects.toString(call.header("Content-Length"), "").strip();
        if (length.matches("\\d{1,18}")) {
            limits.checkMessageSize(Long.parseLong(length));
        }
        try (InputStream body = decompressed(call)) {
            XiMessage message = reader.read(body, call.header("Content-Type"), spool);
            byte[] unused = body.readNBytes(MAX_EPILOGUE); // a compressed body ends with its checksum
            return message;
        } catch (Chunks.Broken e) {
            throw Refusal.brokenOff();
        } catch (ZipException | EOFException e) {
            throw new XiFormatException(
                    XiFormatException.Kind.MALFORMED,
                    "The request's body is cut off, or not compressed as its Content-Encoding says");
        }
    }

    private static InputStream decompressed(HttpCall call) throws IOException {
        String encoding = Objects.toString(call.header("Content-Encoding"), "").strip();
        return ContentEncoding.decoded(encoding, call.body())
                .orElseThrow(() -> Refusal.unsupported(
                        "The Content-Encoding is '" + Printable.shown(encoding) + "'; expected gzip, deflate or none"));
    }
}
