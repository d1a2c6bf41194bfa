// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xml;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.exc.WstxIOException;
import com.ctc.wstx.exc.WstxLazyException;
import com.ctc.wstx.stax.WstxOutputFactory;
import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.format.xi.XiFormatException.Kind;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.content.SpooledOutput;
import io.xiheader.internal.content.XmlContent;
import io.xiheader.internal.text.Printable;
import io.xiheader.internal.xml.Woodstox;
import java.io.BufferedInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UnsupportedEncodingException;
import java.util.Map;
import java.util.Objects;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.XMLStreamWriter;

/** Streams through XML. A long text comes in pieces, and a parser's error becomes an {@link XiFormatException}. */
public final class XmlStreams {
    /** The type of the documents that are written here. */
    public static final String TYPE = "application/xml";

    public static final int MAX_DEPTH = 500;

    private static final int MAX_VALUE = 64 << 10;
    private static final XMLInputFactory INPUT =
            Woodstox.inputFactory(Map.of(WstxInputProperties.P_MAX_ELEMENT_DEPTH, MAX_DEPTH));
    private static final XMLOutputFactory OUTPUT = new WstxOutputFactory();

    /** Work on a parser that stands at the root element. */
    public interface Reading<T> {
        T apply(XMLStreamReader in) throws XMLStreamException, IOException;
    }

    /** Work that writes a root element. */
    public interface Writing {
        void accept(XMLStreamWriter out) throws XMLStreamException, IOException;
    }

    private XmlStreams() {}

    /** Hands the work a parser of the document. */
    public static <T> T read(Part document, Reading<T> work) throws IOException {
        Content xml = XmlContent.of(Documents.of(document));
        try (InputStream bytes = new BufferedInputStream(xml.open())) {
            if (!skipBlanks(bytes)) {
                throw new XiFormatException(Kind.MALFORMED, "The document is empty; expected XML");
            }
            XMLStreamReader in = INPUT.createXMLStreamReader(bytes);
            while (in.next() != XMLStreamConstants.START_ELEMENT) {
                if (in.getEventType() == XMLStreamConstants.DTD) {
                    throw new XiFormatException(Kind.DOCTYPE, "The document has a DOCTYPE, which is not accepted");
                }
            }
            T result = work.apply(in);
            in.close();
            return result;
        } catch (XMLStreamException e) {
            throw failure(e);
        } catch (WstxLazyException e) {
            throw failure((XMLStreamException) Objects.requireNonNull(e.getCause()));
        }
    }

    /** Writes a main document in UTF-8 into the spool. */
    public static Part write(Spool spool, String contentType, Writing work) throws IOException {
        return Part.of(Part.MAIN_DOCUMENT, contentType, SpooledOutput.collect(spool, bytes -> {
            try {
                XMLStreamWriter out = OUTPUT.createXMLStreamWriter(bytes, "UTF-8");
                out.writeStartDocument("UTF-8", "1.0");
                work.accept(out);
                out.close();
            } catch (XMLStreamException e) {
                throw failure(e);
            }
        }));
    }

    /** Writes an element that has no namespace and holds only text. */
    public static void leaf(XMLStreamWriter out, String name, String text) throws XMLStreamException {
        out.writeStartElement(name);
        out.writeCharacters(text);
        out.writeEndElement();
    }

    /** Moves to the next child element; false at the parent's end. */
    public static boolean nextChild(XMLStreamReader in) throws XMLStreamException {
        while (in.next() != XMLStreamConstants.END_ELEMENT) {
            if (in.isStartElement()) {
                return true;
            }
        }
        return false;
    }

    /** Moves from an element's start to its end. */
    public static void skip(XMLStreamReader in) throws XMLStreamException {
        while (nextChild(in)) {
            skip(in);
        }
    }

    /** Reads to the end, so that a document that breaks off is noticed. */
    public static void finish(XMLStreamReader in) throws XMLStreamException {
        while (in.hasNext()) {
            in.next();
        }
    }

    /** An element's own text without blanks around it, cut at 64 K characters. */
    public static String value(XMLStreamReader in) throws XMLStreamException {
        StringBuilder text = new StringBuilder();
        while (in.next() != XMLStreamConstants.END_ELEMENT) {
            if (in.isStartElement()) {
                skip(in);
            } else if (isText(in)) {
                text.append(
                        in.getTextCharacters(),
                        in.getTextStart(),
                        Math.min(in.getTextLength(), MAX_VALUE - text.length()));
            }
        }
        return text.toString().strip();
    }

    public static boolean isText(XMLStreamReader in) {
        return in.isCharacters() || in.getEventType() == XMLStreamConstants.CDATA;
    }

    public static String namespace(XMLStreamReader in) {
        return Objects.toString(in.getNamespaceURI(), "");
    }

    /** Programs often put a line break before the XML declaration. False if nothing else follows. */
    private static boolean skipBlanks(InputStream in) throws IOException {
        int next;
        do {
            in.mark(1);
            next = in.read();
        } while (next == ' ' || next == '\n' || next == '\r' || next == '\t');
        in.reset();
        return next >= 0;
    }

    /** The error to throw for broken XML. A failure of the stream itself is thrown as it is. */
    public static XiFormatException failure(XMLStreamException e) throws IOException {
        if (e instanceof WstxIOException
                && e.getCause() instanceof IOException io
                && !(io instanceof CharConversionException || io instanceof UnsupportedEncodingException)) {
            throw io;
        }
        // Without its cause: a source takes any IOException for a passing failure.
        Location at = e.getLocation();
        return new XiFormatException(
                Kind.MALFORMED,
                "The XML is broken" + (at == null ? "" : " in line " + at.getLineNumber()) + ": "
                        + Printable.shown(Woodstox.reason(e)));
    }
}
