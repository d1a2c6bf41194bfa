// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.rules;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** The text of a YAML file, and how to write a changed one in the same encoding. */
public record YamlText(String text, Charset charset, boolean byteOrderMark) {
    private static final String MARK = "\uFEFF";

    /** YAML is UTF-8, or UTF-16 or UTF-32 with a byte order mark. */
    public static YamlText decode(byte[] bytes) {
        if (bytes.length > RulesSize.MAX_BYTES) {
            throw RulesSize.tooManyBytes();
        }
        Charset charset;
        try (YamlUnicodeReader reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes))) {
            reader.read(new char[0], 0, 0); // reads the byte order mark alone
            charset = reader.getEncoding();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        CharBuffer chars = CharBuffer.allocate(bytes.length);
        boolean malformed =
                charset.newDecoder().decode(ByteBuffer.wrap(bytes), chars, true).isError();
        String text = chars.flip().toString();
        if (malformed || text.indexOf('\0') >= 0) {
            String before = malformed ? text : text.substring(0, text.indexOf('\0'));
            throw new YamlException(
                    (int) (before + ".").lines().count(), "this is not " + charset + " text; save the file as UTF-8");
        }
        boolean marked = text.startsWith(MARK);
        return new YamlText(marked ? text.substring(1) : text, charset, marked);
    }

    public byte[] encode(String changed) {
        return (byteOrderMark ? MARK + changed : changed).getBytes(charset);
    }
}
