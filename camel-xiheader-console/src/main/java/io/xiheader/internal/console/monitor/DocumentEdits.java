// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.monitor;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.internal.console.backend.ConsoleBackend;
import io.xiheader.internal.console.http.ApiException;
import io.xiheader.internal.console.http.ApiRequest;
import io.xiheader.internal.console.http.ApiResponse;
import io.xiheader.internal.console.login.ConsoleUser;
import io.xiheader.queue.MessageDetails;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import org.apache.commons.io.input.XmlStreamReader;
import org.jspecify.annotations.Nullable;

/** Replaces the main document of a copy, and shows the one that it was accepted with. */
public final class DocumentEdits {
    private static final String BOM = "\uFEFF";

    private final ConsoleBackend backend;

    private record Replacement(
            @Nullable String text, @Nullable String base64) {}

    public DocumentEdits(ConsoleBackend backend) {
        this.backend = backend;
    }

    public Map<String, Long> edit(long number, ApiRequest request, ConsoleUser user) throws IOException {
        Replacement given = request.json(Replacement.class, ApiRequest.LARGE);
        if ((given.text == null) == (given.base64 == null)) {
            throw ApiException.badRequest("Give the new document either as text or as base64");
        }
        Documents present = backend.operator()
                .show(number)
                .map(MessageDetails::documents)
                .orElseThrow(() -> ApiException.notFound("There is no message " + number + " with documents"));
        byte[] bytes = given.text == null
                ? Base64.getDecoder()
                        .decode(ApiRequest.required(given.base64, "base64").replaceAll("\\s", ""))
                : encodedLike(main(present), given.text);
        backend.operator().edit(number, Content.of(bytes), user.name());
        backend.audit(user, "edit", "message " + number);
        return Map.of("count", 1L);
    }

    public ApiResponse downloadOriginal(long number) {
        return DocumentViews.download(number + "-original", original(number));
    }

    public DocumentViews.Text originalText(long number) throws IOException {
        return DocumentViews.text(original(number));
    }

    private Part original(long number) {
        return main(backend.operator()
                .editOf(number)
                .orElseThrow(() -> ApiException.notFound(
                        "Message " + number + " has not been edited, or its documents are purged"))
                .original());
    }

    private static Part main(Documents documents) {
        return documents.main() == null ? Part.of(Part.MAIN_DOCUMENT, "", Content.EMPTY) : documents.main();
    }

    /** A browser's text has lost the old document's encoding, byte order mark and line ends, which a receiver may need. */
    private static byte[] encodedLike(Part old, String text) throws IOException {
        Charset charset;
        try (InputStream in = old.content().open();
                XmlStreamReader reader = DocumentViews.reader(old, in)) {
            charset = Charset.forName(reader.getEncoding());
        }
        if (text.contains("\uFFFD") || !charset.newEncoder().canEncode(text)) {
            throw ApiException.badRequest("The text has a character that cannot be written in the document's encoding, "
                    + charset + ". Remove it, or upload a file");
        }
        String oldText = DocumentViews.text(old).text();
        boolean crlf = oldText != null && oldText.contains("\r\n") && !text.contains("\r");
        String lines = crlf ? text.replace("\n", "\r\n") : text;
        return (hasBom(old, charset) && !text.startsWith(BOM) ? BOM + lines : lines).getBytes(charset);
    }

    private static boolean hasBom(Part part, Charset charset) throws IOException {
        byte[] bom = BOM.getBytes(charset);
        try (InputStream in = part.content().open()) {
            return charset.newEncoder().canEncode(BOM) && Arrays.equals(in.readNBytes(bom.length), bom);
        }
    }
}
