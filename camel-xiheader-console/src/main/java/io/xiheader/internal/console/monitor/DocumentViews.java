// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.monitor;

import io.xiheader.content.Part;
import io.xiheader.internal.console.http.ApiResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UnsupportedEncodingException;
import java.util.Locale;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;
import org.jspecify.annotations.Nullable;

/** A document as the API shows it: as a download, or the start of its text. */
public final class DocumentViews {
    public static final int TEXT_LIMIT = 64 << 10;

    /** The start of a document; null if it is no text. */
    public record Text(@Nullable String text, boolean complete) {}

    private DocumentViews() {}

    static ApiResponse download(String name, Part part) {
        // The sender's file name is not used, since a name such as order.exe would hand the operator a program.
        String type = part.contentType().toLowerCase(Locale.ROOT);
        String ending =
                type.matches("(text|application)/xml\\b.*|(text/plain|application/json)\\b.*") ? ".txt" : ".bin";
        return ApiResponse.download("message-" + name + ending, part.content());
    }

    public static Text text(Part part) throws IOException {
        char[] start = new char[TEXT_LIMIT];
        try (InputStream in = part.content().open();
                Reader reader = reader(part, in)) {
            String text = new String(start, 0, IOUtils.read(reader, start));
            return new Text(text.indexOf('\0') < 0 ? text : null, reader.read() < 0);
        } catch (UnsupportedEncodingException unknownCharset) {
            return new Text(null, false);
        }
    }

    static XmlStreamReader reader(Part part, InputStream in) throws IOException {
        return XmlStreamReader.builder()
                .setInputStream(in)
                .setHttpContentType(typeIfItNamesACharset(part))
                .setLenient(true)
                .get();
    }

    // For a bare text/xml the reader would follow an obsolete rule, and take ASCII.
    private static @Nullable String typeIfItNamesACharset(Part part) {
        String type = part.contentType().toLowerCase(Locale.ROOT);
        return type.contains("charset=") ? type : null;
    }
}
