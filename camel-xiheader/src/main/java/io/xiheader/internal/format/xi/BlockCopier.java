// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xi;

import io.xiheader.format.xi.XiFormatException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.codehaus.stax2.XMLStreamWriter2;
import org.jspecify.annotations.Nullable;

/** Copies header blocks as text, each with the namespace declarations that it had inherited. */
final class BlockCopier {

    private final XMLStreamReader2 in;
    private final StringWriter text = new StringWriter(1024);
    private final XMLStreamWriter2 out;
    private final Set<String> declared = new HashSet<>();
    private long budget;

    /** Declarations are repeated in each block, so a small envelope could give any amount of text without a budget. */
    BlockCopier(XMLStreamReader2 in, long budget) throws XMLStreamException {
        this.in = in;
        this.out = XiXml.literalWriter(text);
        this.budget = budget;
    }

    /** Copies the element at which the reader stands, and leaves the reader at its end. */
    String copy() throws XMLStreamException {
        text.getBuffer().setLength(0);
        element();
        out.flush();
        return text.toString();
    }

    private void element() throws XMLStreamException {
        List<String> mine = new ArrayList<>(0);
        String prefix = orEmpty(in.getPrefix());
        out.writeStartElement(prefix, in.getLocalName(), orEmpty(in.getNamespaceURI()));
        for (int i = 0; i < in.getNamespaceCount(); i++) {
            declare(orEmpty(in.getNamespacePrefix(i)), orEmpty(in.getNamespaceURI(i)), mine);
        }
        inherit(prefix, mine);
        for (int i = 0; i < in.getAttributeCount(); i++) {
            attribute(i, mine);
        }
        while (in.next() != XMLStreamConstants.END_ELEMENT) {
            if (in.isStartElement()) {
                element();
            } else if (in.isCharacters() || in.getEventType() == XMLStreamConstants.CDATA) {
                out.writeCharacters(in.getTextCharacters(), in.getTextStart(), in.getTextLength());
            }
        }
        out.writeEndElement();
        mine.forEach(declared::remove);
    }

    private void attribute(int index, List<String> mine) throws XMLStreamException {
        String prefix = orEmpty(in.getAttributePrefix(index));
        String value = in.getAttributeValue(index);
        if (prefix.isEmpty()) {
            out.writeAttribute(in.getAttributeLocalName(index), value);
            return;
        }
        inherit(prefix, mine);
        if (XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(in.getAttributeNamespace(index))) {
            inherit(value.substring(0, Math.max(value.indexOf(':'), 0)), mine); // xsi:type holds a prefixed name
        }
        out.writeAttribute(prefix, in.getAttributeNamespace(index), in.getAttributeLocalName(index), value);
    }

    private void inherit(String prefix, List<String> mine) throws XMLStreamException {
        if (declared.contains(prefix) || prefix.equals("xml") || prefix.equals("xmlns")) {
            return;
        }
        String namespace = orEmpty(in.getNamespaceURI(prefix));
        budget -= namespace.length();
        if (budget < 0) {
            throw new XiFormatException(
                    XiFormatException.Kind.TOO_LARGE, "The envelope's header blocks repeat long namespaces too often");
        }
        if (!namespace.isEmpty()) {
            declare(prefix, namespace, mine);
        }
    }

    private void declare(String prefix, String namespace, List<String> mine) throws XMLStreamException {
        out.writeNamespace(prefix, namespace);
        if (declared.add(prefix)) {
            mine.add(prefix);
        }
    }

    private static String orEmpty(@Nullable String text) {
        return text == null ? "" : text;
    }
}
