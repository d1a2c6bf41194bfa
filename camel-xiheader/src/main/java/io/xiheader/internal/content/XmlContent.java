// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.content;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.regex.Pattern;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A payload as an XML parser must get it. A parser sees only the bytes, and takes them for UTF-8 unless they say
 * otherwise; so a document whose encoding is stated only in its MIME type is recoded.
 */
public final class XmlContent implements Content {
    private static final int HEAD = 128;
    /** A byte order mark, a declaration in UTF-16, or one that names an encoding. */
    private static final Pattern STATES_ITS_OWN =
            Pattern.compile("\\xEF\\xBB\\xBF|\\xFE\\xFF|\\xFF\\xFE|\\x00?<\\x00\\?|<\\?xml\\s[^>]*encoding");

    private final Content bytes;
    private final Charset charset;

    private XmlContent(Content bytes, Charset charset) {
        this.bytes = bytes;
        this.charset = charset;
    }

    /** The main document, with the charset of its content type; no bytes if there is none. */
    public static Content of(Documents documents) {
        Part main = documents.main();
        return of(documents.payload(), main == null ? null : ContentTypes.charset(main.contentType()));
    }

    public static Content of(Content bytes, @Nullable Charset charset) {
        return charset == null || charset.equals(UTF_8) ? bytes : new XmlContent(bytes, charset);
    }

    @Override
    public InputStream open() throws IOException {
        try (InputStream head = bytes.open()) {
            if (STATES_ITS_OWN
                    .matcher(new String(head.readNBytes(HEAD), ISO_8859_1))
                    .lookingAt()) {
                return bytes.open();
            }
        }
        return ReaderInputStream.builder()
                .setReader(new InputStreamReader(bytes.open(), charset))
                .setCharset(UTF_8)
                .get();
    }

    /** The size before recoding. */
    @Override
    public long size() {
        return bytes.size();
    }
}
