// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.xpath;

import com.ctc.wstx.exc.WstxLazyException;
import io.xiheader.content.Content;
import io.xiheader.internal.xml.Woodstox;
import java.io.BufferedReader;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** The one way that routing and validation read XML. A DOCTYPE is skipped: nothing is fetched, and no entity is resolved. */
public final class PayloadXml {
    private static final char NOT_XML = '\uFFFF';
    private static final XMLInputFactory FACTORY = Woodstox.inputFactory(Map.of());

    private PayloadXml() {}

    /** Reads from a parser. */
    public interface Reading {
        void read(XMLStreamReader reader) throws XMLStreamException;
    }

    public static void read(Content content, Reading reading) {
        XMLStreamReader reader = null;
        try (InputStream in = content.open()) {
            if (content.size() == 0) {
                throw new PayloadException("it is empty", false, null);
            }
            reader = FACTORY.createXMLStreamReader(in);
            reading.read(reader);
            reader.close(); // hands the buffers and names back for the next payload
        } catch (XMLStreamException e) {
            throw failure(e, reader, content);
        } catch (WstxLazyException e) {
            throw failure((XMLStreamException) Objects.requireNonNull(e.getCause()), reader, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static boolean isText(int event) {
        return event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA;
    }

    private static RuntimeException failure(XMLStreamException e, @Nullable XMLStreamReader reader, Content content) {
        if (e.getCause() instanceof CharConversionException) {
            Charset charset = reader == null ? StandardCharsets.UTF_8 : Charset.forName(reader.getEncoding());
            return malformed(
                    placeOfBadByte(content, charset),
                    "the bytes there are no " + charset + " text; declare the encoding that it is saved in",
                    e);
        }
        if (e.getCause() instanceof IOException io && !(io instanceof UnsupportedEncodingException)) {
            return new UncheckedIOException(io);
        }
        Location location = e.getLocation() != null || reader == null ? e.getLocation() : reader.getLocation();
        String place = location == null
                ? "line 1"
                : "line " + location.getLineNumber() + ", column " + location.getColumnNumber();
        return malformed(place, Woodstox.reason(e), e);
    }

    private static PayloadException malformed(String place, String reason, XMLStreamException cause) {
        return new PayloadException("it is not well-formed XML at " + place + ": " + reason, false, cause);
    }

    // The parser decodes a buffer ahead of what it reads, so its own location lies before the byte.
    private static String placeOfBadByte(Content content, Charset charset) {
        CharsetDecoder decoder =
                charset.newDecoder().onMalformedInput(CodingErrorAction.REPLACE).replaceWith(String.valueOf(NOT_XML));
        try (Reader text = new BufferedReader(new InputStreamReader(content.open(), decoder))) {
            long line = 1;
            long column = 1;
            for (int c = text.read(); c >= 0 && c != NOT_XML; c = text.read()) {
                line += c == '\n' ? 1 : 0;
                column = c == '\n' ? 1 : column + 1;
            }
            return "line " + line + ", column " + column;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
