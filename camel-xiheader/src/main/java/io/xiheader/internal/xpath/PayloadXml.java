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
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.DOMImplementation;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** The one way that routing reads XML. A DOCTYPE is skipped: nothing is fetched, and no entity is resolved. */
public final class PayloadXml {
    /** A tree and its XPath index take about ten times the bytes of the text. */
    private static final long MAX_TREE_BYTES = Runtime.getRuntime().maxMemory() / 20;

    private static final char NOT_XML = '\uFFFF';
    private static final XMLInputFactory FACTORY = Woodstox.inputFactory(Map.of());
    private static final DOMImplementation DOM = newDom();

    private PayloadXml() {}

    /** Reads from a parser. */
    interface Reading {
        void read(XMLStreamReader reader) throws XMLStreamException;
    }

    static void read(Content content, Reading reading) {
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

    /**
     * The whole document as a tree.
     *
     * @throws PayloadException if it is not well-formed, or would not fit into memory
     */
    public static Document parse(Content content) {
        if (content.size() > MAX_TREE_BYTES) {
            throw new PayloadException(
                    "it has " + content.size() + " bytes, and at most " + MAX_TREE_BYTES
                            + " (a twentieth of the heap) are read into memory; use a simple path or a larger heap",
                    true,
                    null);
        }
        Document document = newDocument();
        document.setStrictErrorChecking(false);
        read(content, reader -> build(reader, document));
        return document;
    }

    static Document newDocument() {
        return DOM.createDocument(null, null, null);
    }

    private static void build(XMLStreamReader reader, Document document) throws XMLStreamException {
        Node parent = document;
        StringBuilder text = new StringBuilder();
        while (reader.hasNext()) {
            int event = reader.next();
            if (isText(event)) {
                text.append(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
                continue;
            }
            if (!text.isEmpty()) {
                parent.appendChild(document.createTextNode(text.toString()));
                text.setLength(0);
            }
            switch (event) {
                case XMLStreamConstants.START_ELEMENT -> parent = parent.appendChild(element(reader, document));
                case XMLStreamConstants.END_ELEMENT -> parent = parent.getParentNode();
                case XMLStreamConstants.COMMENT -> parent.appendChild(document.createComment(reader.getText()));
                case XMLStreamConstants.PROCESSING_INSTRUCTION ->
                    parent.appendChild(document.createProcessingInstruction(reader.getPITarget(), reader.getPIData()));
                default -> {}
            }
        }
    }

    static boolean isText(int event) {
        return event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA;
    }

    private static Element element(XMLStreamReader reader, Document document) {
        Element element = document.createElementNS(
                orNull(reader.getNamespaceURI()), qualified(reader.getPrefix(), reader.getLocalName()));
        for (int i = 0; i < reader.getNamespaceCount(); i++) {
            String prefix = orNull(reader.getNamespacePrefix(i));
            element.setAttributeNS(
                    "http://www.w3.org/2000/xmlns/",
                    prefix == null ? "xmlns" : "xmlns:" + prefix,
                    reader.getNamespaceURI(i));
        }
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            element.setAttributeNS(
                    orNull(reader.getAttributeNamespace(i)),
                    qualified(reader.getAttributePrefix(i), reader.getAttributeLocalName(i)),
                    reader.getAttributeValue(i));
        }
        return element;
    }

    private static @Nullable String orNull(@Nullable String text) {
        return text == null || text.isEmpty() ? null : text;
    }

    private static String qualified(@Nullable String prefix, String name) {
        return orNull(prefix) == null ? name : prefix + ":" + name;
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

    private static DOMImplementation newDom() {
        try {
            return DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .getDOMImplementation();
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }
}
