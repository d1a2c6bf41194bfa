// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.content.Content;
import io.xiheader.content.Part;
import io.xiheader.internal.content.ContentTypes;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** An edited document keeps the content type of the one that it replaces, and so must be in the charset that this names. */
final class EditedDocument {

    private EditedDocument() {}

    static void check(Part old, Content edited) {
        if (edited.size() == 0) {
            throw new IllegalArgumentException("The new document is empty");
        }
        Charset charset = ContentTypes.charset(old.contentType());
        // A sender that names the wrong charset is no reason to refuse a file that is like its own.
        if (charset != null && !looksLike(edited, charset) && looksLike(old.content(), charset)) {
            throw new IllegalArgumentException("The message's content type says " + charset
                    + ", but the new document has another encoding. Save it as " + charset);
        }
    }

    /** Most charsets can read any bytes, so UTF-8 beyond ASCII is taken for what it is. */
    private static boolean looksLike(Content content, Charset charset) {
        return decodes(content, charset)
                && (charset.equals(StandardCharsets.UTF_8)
                        || decodes(content, StandardCharsets.US_ASCII)
                        || !decodes(content, StandardCharsets.UTF_8));
    }

    private static boolean decodes(Content content, Charset charset) {
        try (InputStream in = content.open();
                Reader text = new InputStreamReader(in, charset.newDecoder())) {
            text.transferTo(Writer.nullWriter());
            return true;
        } catch (CharacterCodingException e) {
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
