// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.message;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.content.Content;
import io.xiheader.internal.content.Spool;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.StreamCache;
import org.apache.camel.WrappedFile;
import org.apache.camel.support.ExchangeHelper;
import org.jspecify.annotations.Nullable;

/** Converts between a Camel body and {@link Content}, without holding a large one in memory. */
public final class Bodies {
    private static final Pattern DECLARED_ENCODING =
            Pattern.compile("\uFEFF?<\\?xml\\s[^>]{0,100}?encoding\\s*=\\s*[\"']([A-Za-z][\\w.-]*)[\"']");

    private Bodies() {}

    /** Whether a body is bytes or characters in some wrapping: neither a text nor an application's own object. */
    public static boolean isRaw(@Nullable Object body) {
        return body instanceof byte[]
                || body instanceof InputStream
                || body instanceof StreamCache
                || body instanceof WrappedFile
                || body instanceof File
                || body instanceof Path
                || body instanceof ByteBuffer
                || body instanceof Reader;
    }

    /** A spool that is closed when the exchange is done. */
    public static Spool spool(Exchange exchange) {
        return ExchangeSpool.of(exchange).spool();
    }

    /**
     * The body's bytes; none for a null body. A body that can be read only once is replaced by one that can be read
     * again.
     */
    public static Content of(Message message) throws IOException {
        Object body = message.getBody();
        if (body == null) {
            return Content.EMPTY;
        }
        if (body instanceof byte[] bytes) {
            return Content.of(bytes);
        }
        if (body instanceof ContentStream stream) {
            return stream.content();
        }
        if (body instanceof Reader) {
            message.setBody(message.getBody(String.class));
        }
        if (message.getBody() instanceof CharSequence text) {
            return Content.of(encode(text, charset(message)));
        }
        Object file = body instanceof WrappedFile<?> wrapped ? wrapped.getFile() : body;
        if (file instanceof File local) {
            return Content.of(local.toPath());
        }
        return file instanceof Path path ? Content.of(path) : fromStream(message, body);
    }

    /** The body for an XML parser. It stays untouched until its bytes are asked for. For one thread. */
    public static Content asXml(Message message) {
        return new LazyBody(message);
    }

    /** Makes these bytes the body: an array of the message's own if they are few, and otherwise a stream cache. */
    public static void set(Message message, Content content) throws IOException {
        message.setBody(
                content.size() <= Spool.MEMORY_BUDGET ? content.toBytes() : streamOf(content, message.getExchange()));
    }

    /** These bytes as a stream cache, which is closed when the exchange is done. */
    public static InputStream streamOf(Content content, Exchange exchange) {
        return new ContentStream(content, ExchangeSpool.of(exchange));
    }

    /**
     * The encoding in which a text body becomes bytes. What an XML text declares comes first, since every parser of the
     * bytes will believe it; then {@code CamelCharsetName}; then UTF-8.
     */
    public static Charset charset(Message message) {
        if (message.getBody() instanceof CharSequence text) {
            Matcher declared = DECLARED_ENCODING.matcher(text);
            if (declared.lookingAt() && Charset.isSupported(declared.group(1))) {
                return Charset.forName(declared.group(1));
            }
        }
        Charset named = ExchangeHelper.getCharset(message.getExchange(), false);
        return named == null ? StandardCharsets.UTF_8 : named;
    }

    private static byte[] encode(CharSequence text, Charset charset) {
        // A mark left over from decoding would be doubled by UTF-16, and cannot be written in a single-byte encoding.
        boolean strayMark = !text.isEmpty() && text.charAt(0) == '\uFEFF' && !charset.equals(StandardCharsets.UTF_8);
        try {
            ByteBuffer encoded = charset.newEncoder().encode(CharBuffer.wrap(text, strayMark ? 1 : 0, text.length()));
            byte[] bytes = new byte[encoded.remaining()];
            encoded.get(bytes);
            return bytes;
        } catch (CharacterCodingException e) {
            throw new XiException(
                    Prospect.PERMANENT, "The body holds a character that its encoding, " + charset + ", lacks", e);
        }
    }

    private static Content fromStream(Message message, Object body) throws IOException {
        reset(body);
        InputStream in = message.getBody(InputStream.class);
        if (in == null) {
            throw new XiException(
                    Prospect.PERMANENT,
                    "A body of type " + body.getClass().getName() + " cannot be turned into bytes: marshal it first");
        }
        Content content;
        try (in) {
            content = spool(message.getExchange()).add(in);
        }
        if (body instanceof InputStream || body instanceof StreamCache) {
            set(message, content);
        }
        return content;
    }

    private static void reset(@Nullable Object body) {
        if (body instanceof StreamCache cache) {
            cache.reset();
        }
    }
}
