// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.conversion;

import com.ctc.wstx.api.WstxInputProperties;
import io.xiheader.content.Content;
import io.xiheader.internal.text.Causes;
import io.xiheader.internal.xml.Woodstox;
import io.xiheader.routing.Conversion;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

/** Makes a text of an XML document. A record is an element that holds only values; the elements around it are passed through. */
public final class XmlToText {
    private static final XMLInputFactory FACTORY = Woodstox.inputFactory(Map.of(
            WstxInputProperties.P_MAX_ELEMENT_DEPTH,
            100,
            WstxInputProperties.P_MAX_TEXT_LENGTH,
            TextLines.MAX_RECORD,
            XMLInputFactory2.P_LAZY_PARSING,
            false));

    private final List<RecordFormat> formats;
    private final Map<String, RecordFormat> byName;
    private final XMLStreamReader xml;
    private final LineWriter lines;

    /** The {@link #dataAttribute} of the field that was read last. */
    private @Nullable String attribute;

    private XmlToText(List<RecordFormat> formats, XMLStreamReader xml, LineWriter lines) {
        this.formats = formats;
        this.byName = formats.stream().collect(Collectors.toMap(format -> format.name, format -> format));
        this.xml = xml;
        this.lines = lines;
    }

    /** Holds one record at a time, so a {@link ConversionException} can come after lines have been written. */
    public static void write(Conversion conversion, Content document, OutputStream out, Charset encoding)
            throws IOException {
        ConversionCheck.require(ConversionCheck.forWriting(conversion));
        List<RecordFormat> formats = RecordFormat.of(conversion);
        LineWriter lines = new LineWriter(conversion, out, encoding);
        try (InputStream in = document.open()) {
            XMLStreamReader xml = FACTORY.createXMLStreamReader(in);
            XmlToText writer = new XmlToText(formats, xml, lines);
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamConstants.START_ELEMENT) {
                    String root = xml.getLocalName();
                    writer.requireBlank(root, writer.element(true));
                }
            }
            lines.finish(formats.get(0));
        } catch (XMLStreamException e) {
            Optional<IOException> failure = Causes.first(e, IOException.class)
                    .filter(io ->
                            !(io instanceof CharConversionException || io instanceof UnsupportedEncodingException));
            if (failure.isPresent()) {
                throw failure.get();
            }
            throw new ConversionException("The document is not XML that can be converted"
                    + (e.getLocation() == null
                            ? ""
                            : ", at line " + e.getLocation().getLineNumber()) + ": " + Woodstox.reason(e));
        }
    }

    /** Reads an element and writes the records in it. Returns its text if it has no children, and so may be a field. */
    private @Nullable String element(boolean root) throws XMLStreamException, IOException {
        String name = xml.getLocalName();
        String own = dataAttribute();
        StringBuilder text = new StringBuilder();
        String lost = own;
        List<String> names = new ArrayList<>();
        List<String> values = new ArrayList<>();
        boolean hasChildren = false;
        boolean holdsRecords = root && !byName.containsKey(name);
        long size = 0;
        while (xml.next() != XMLStreamConstants.END_ELEMENT) {
            if (xml.isStartElement()) {
                hasChildren = true;
                String child = xml.getLocalName();
                String value = element(false);
                holdsRecords |= value == null;
                lost = lost == null ? attribute : lost;
                // A record without any field looks like an empty field of the recordset.
                if (value != null && !(value.isBlank() && byName.containsKey(child) && !byName.containsKey(name))) {
                    names.add(child);
                    values.add(value);
                    size += value.length() + 1;
                }
                if (holdsRecords) {
                    for (int i = 0; i < names.size(); i++) {
                        requireBlank(names.get(i), values.get(i));
                    }
                    names.clear();
                    values.clear();
                    size = 0;
                }
            } else if (xml.isCharacters() || xml.getEventType() == XMLStreamConstants.CDATA) {
                if (!hasChildren || !xml.isWhiteSpace()) {
                    text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
                }
            }
            if (size + text.length() > TextLines.MAX_RECORD) {
                throw problem(name, "is longer than " + TextLines.MAX_RECORD + " characters");
            }
        }
        attribute = hasChildren ? null : own;
        if (!hasChildren) {
            return text.toString();
        }
        requireBlank(name, text.toString());
        if (!names.isEmpty()) {
            RecordFormat format = formatOf(name);
            if (lost != null && !format.ignoresAdditionalFields) {
                throw problem(
                        name,
                        "holds the attribute " + lost
                                + ", for which a text has no place; additionalFields: ignore would drop it");
            }
            lines.write(format, names, values);
        }
        return null;
    }

    /** The name of one of the element's attributes. XML's own, and the marks of an IDoc's structure, hold no data. */
    private @Nullable String dataAttribute() {
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            QName name = xml.getAttributeName(i);
            if (!name.getNamespaceURI().startsWith("http://www.w3.org/")
                    && !name.getLocalPart().equals("SEGMENT")
                    && !xml.getAttributeValue(i).isBlank()) {
                return name.getLocalPart();
            }
        }
        return null;
    }

    private RecordFormat formatOf(String name) {
        RecordFormat format = formats.size() == 1 ? formats.get(0) : byName.get(name);
        if (format == null) {
            throw problem(
                    name,
                    "is none of the records "
                            + formats.stream().map(each -> each.name).collect(Collectors.joining(", ")));
        }
        return format;
    }

    private void requireBlank(String name, @Nullable String text) {
        if (text != null && !text.isBlank()) {
            throw problem(
                    name, "has a value outside a record. A record lies within the root, and holds nothing but fields");
        }
    }

    private ConversionException problem(String element, String text) {
        return new ConversionException(
                "The element " + element + " near line " + xml.getLocation().getLineNumber() + " " + text);
    }
}
