// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.content.Content;
import io.xiheader.content.Part;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An edited document keeps the content type of the one that it replaces, and so must be in the charset that this names. */
final class EditedDocument {
    private static final Pattern CHARSET = Pattern.compile("(?i);\\s*charset\\s*=\\s*\"?(\\w[\\w.:-]*)");

    private EditedDocument() {}

    static void check(Part old, Content edited) {
        if (edited.size() == 0) {
            throw new IllegalArgumentException("The new document is empty");
        }
        Matcher named = CHARSET.matcher(old.contentType());
        if (!named.find() || !Charset.isSupported(named.group(1))) {
            return;
        }
        Charset charset = Charset.forName(named.group(1));
        // A sender that names the wrong charset is no reason to refuse a file that is like its own.
        if (!looksLike(edited, charset) && looksLike(old.content(), charset)) {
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
