// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xml;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.XMLStreamWriter;

/** Copies an element from a parser to a writer, and leaves the parser at its end. */
public final class ElementCopier {
    private ElementCopier() {}

    /** Adds the namespaces that the parser's element declares to those of its ancestors. */
    public static Map<String, String> namespaces(XMLStreamReader in, Map<String, String> inherited) {
        Map<String, String> all = new LinkedHashMap<>(inherited);
        for (int i = 0; i < in.getNamespaceCount(); i++) {
            all.put(Objects.toString(in.getNamespacePrefix(i), ""), Objects.toString(in.getNamespaceURI(i), ""));
        }
        return all;
    }

    /** Also declares the ancestors' namespaces, which are given by prefix. Values may use them too, as in {@code xsi:type}. */
    public static void copy(XMLStreamReader in, XMLStreamWriter out, Map<String, String> inherited)
            throws XMLStreamException {
        out.writeStartElement(Objects.toString(in.getPrefix(), ""), in.getLocalName(), XmlStreams.namespace(in));
        for (Map.Entry<String, String> each : namespaces(in, inherited).entrySet()) {
            out.writeNamespace(each.getKey(), each.getValue());
        }
        for (int i = 0; i < in.getAttributeCount(); i++) {
            out.writeAttribute(
                    Objects.toString(in.getAttributePrefix(i), ""),
                    Objects.toString(in.getAttributeNamespace(i), ""),
                    in.getAttributeLocalName(i),
                    in.getAttributeValue(i));
        }
        while (in.next() != XMLStreamConstants.END_ELEMENT) {
            if (in.isStartElement()) {
                copy(in, out, Map.of());
            } else if (XmlStreams.isText(in)) {
                out.writeCharacters(in.getTextCharacters(), in.getTextStart(), in.getTextLength());
            }
        }
        out.writeEndElement();
    }

    /** Copies local names and unqualified attributes alone, so that the element takes on the default namespace of its new place. */
    public static void copyLocal(XMLStreamReader in, XMLStreamWriter out) throws XMLStreamException {
        out.writeStartElement(in.getLocalName());
        for (int i = 0; i < in.getAttributeCount(); i++) {
            if (Objects.toString(in.getAttributeNamespace(i), "").isEmpty()) {
                out.writeAttribute(in.getAttributeLocalName(i), in.getAttributeValue(i));
            }
        }
        while (in.next() != XMLStreamConstants.END_ELEMENT) {
            if (in.isStartElement()) {
                copyLocal(in, out);
            } else if (XmlStreams.isText(in)) {
                out.writeCharacters(in.getTextCharacters(), in.getTextStart(), in.getTextLength());
            }
        }
        out.writeEndElement();
    }
}
