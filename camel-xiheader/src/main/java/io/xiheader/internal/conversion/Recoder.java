// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.conversion;

import io.xiheader.content.Content;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.UnsupportedEncodingException;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;

/** Writes a text in another encoding, and keeps its XML declaration true. */
public final class Recoder {
    private static final Pattern DECLARATION =
            Pattern.compile("^(<\\?xml\\s+version\\s*=\\s*\\S{5})(\\s+encoding\\s*=\\s*[\"'][\\w.:-]+[\"'])?");

    private Recoder() {}

    /** The text is in the encoding {@code from}, unless a byte order mark or an XML declaration names another. */
    public static void write(Content text, Charset from, OutputStream out, Charset to) throws IOException {
        Charset actual = encodingOf(text, from);
        try (Reader in = new InputStreamReader(TextLines.withoutMark(text.open()), actual.newDecoder())) {
            char[] start = new char[200];
            String head = new String(start, 0, IOUtils.read(in, start));
            Writer writer = new OutputStreamWriter(out, to.newEncoder());
            writer.write(DECLARATION.matcher(head).replaceFirst("$1 encoding=\"" + to.name() + "\""));
            in.transferTo(writer);
            writer.flush();
        } catch (CharacterCodingException e) {
            throw new ConversionException("The text is not " + actual + ", or holds a character that " + to + " lacks");
        }
    }

    private static Charset encodingOf(Content text, Charset given) throws IOException {
        try (InputStream in = text.open();
                XmlStreamReader detected = XmlStreamReader.builder()
                        .setInputStream(in)
                        .setCharset(given)
                        .get()) {
            return Charset.forName(detected.getEncoding());
        } catch (UnsupportedEncodingException | IllegalArgumentException e) {
            throw new ConversionException("The text declares an encoding that is not known: " + e.getMessage());
        }
    }
}
