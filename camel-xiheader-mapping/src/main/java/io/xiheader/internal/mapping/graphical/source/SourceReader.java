// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.source;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxOutputFactory;
import io.xiheader.content.Content;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.graphical.queue.Entries;
import io.xiheader.internal.text.Printable;
import io.xiheader.internal.xml.Woodstox;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamReader2;
import org.codehaus.stax2.XMLStreamWriter2;

/** Fills the columns of one run in a single pass over the document. */
final class SourceReader {
    private static final XMLInputFactory PARSERS = Woodstox.inputFactory(Map.of(
            XMLInputFactory2.P_LAZY_PARSING, false,
            XMLInputFactory2.P_PRESERVE_LOCATION, false,
            WstxInputProperties.P_MAX_ELEMENT_DEPTH, 1000));
    private static final XMLOutputFactory WRITERS = new WstxOutputFactory();

    static {
        WRITERS.setProperty(XMLOutputFactory.IS_REPAIRING_NAMESPACES, true);
    }

    private final FieldColumn[] columns;

    /** One for each open element that is wanted as XML text. */
    private final List<XMLStreamWriter2> copies = new ArrayList<>();

    SourceReader(FieldColumn[] columns) {
        this.columns = columns;
    }

    void read(Content input, SourcePath document, List<QName> roots) throws IOException {
        if (roots.isEmpty()) {
            return;
        }
        columns[document.id].add();
        try (InputStream in = input.open()) {
            XMLStreamReader2 xml = (XMLStreamReader2) PARSERS.createXMLStreamReader(in);
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamConstants.START_ELEMENT) {
                    SourcePath root = SourcePath.find(document.elements, xml.getNamespaceURI(), xml.getLocalName());
                    if (root == null) {
                        throw new MappingException("The document's root element is "
                                + Printable.shown(xml.getName().toString()) + ", but the mapping reads "
                                + roots.get(0));
                    }
                    element(xml, root);
                }
            }
            xml.close();
        } catch (XMLStreamException e) {
            String line =
                    e.getLocation() == null ? "" : " in line " + e.getLocation().getLineNumber();
            throw new MappingException(
                    "The document is not well-formed XML" + line + ": " + Printable.shown(Woodstox.reason(e)), e);
        }
    }

    private void element(XMLStreamReader2 xml, SourcePath path) throws XMLStreamException {
        SourcePath twin = path.asXml;
        if (twin == null) {
            content(xml, path);
            return;
        }
        StringWriter text = new StringWriter().append("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
        XMLStreamWriter2 copy = (XMLStreamWriter2) WRITERS.createXMLStreamWriter(text);
        copy.copyEventFromReader(xml, true);
        copies.add(copy);
        content(xml, path);
        copies.remove(copies.size() - 1).close();
        columns[twin.id].add();
        columns[twin.id].setText(text.toString());
    }

    private void content(XMLStreamReader2 xml, SourcePath path) throws XMLStreamException {
        FieldColumn column = columns[path.id];
        column.add();
        boolean nil = attributes(xml, path);
        boolean valued = path.valued;
        String text = "";
        StringBuilder pieces = null;
        for (int event = next(xml); event != XMLStreamConstants.END_ELEMENT; event = next(xml)) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                valued = false; // a structure's value is empty
                SourcePath child = SourcePath.find(path.elements, xml.getNamespaceURI(), xml.getLocalName());
                if (child == null) {
                    skip(xml);
                } else {
                    element(xml, child);
                }
            } else if (valued && (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA)) {
                if (text.isEmpty()) {
                    text = xml.getText();
                } else {
                    pieces = (pieces == null ? new StringBuilder(text) : pieces).append(xml.getText());
                }
            }
        }
        if (valued) {
            column.setText(nil ? Entries.NIL : pieces == null ? text : pieces.toString());
        }
    }

    /** Tells whether the element is nil. */
    private boolean attributes(XMLStreamReader2 xml, SourcePath path) {
        boolean nil = false;
        for (int i = xml.getAttributeCount() - 1; i >= 0; i--) {
            String name = xml.getAttributeLocalName(i);
            String namespace = xml.getAttributeNamespace(i);
            SourcePath attribute = SourcePath.find(path.attributes, namespace, name);
            if (attribute != null) {
                columns[attribute.id].add();
                columns[attribute.id].setText(xml.getAttributeValue(i));
            }
            if (name.equals("nil") && XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(namespace)) {
                String value = xml.getAttributeValue(i).strip();
                nil = value.equals("true") || value.equals("1");
            }
        }
        return nil;
    }

    private void skip(XMLStreamReader2 xml) throws XMLStreamException {
        for (int depth = 1; depth > 0; ) {
            int event = next(xml);
            depth += event == XMLStreamConstants.START_ELEMENT ? 1 : event == XMLStreamConstants.END_ELEMENT ? -1 : 0;
        }
    }

    private int next(XMLStreamReader2 xml) throws XMLStreamException {
        int event = xml.next();
        for (int i = 0; i < copies.size(); i++) {
            copies.get(i).copyEventFromReader(xml, true);
        }
        return event;
    }
}
