// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xi;

import io.xiheader.format.xi.XiFormatException;
import io.xiheader.internal.text.Printable;
import javax.xml.stream.Location;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** Walks down an element tree. Text between elements is passed over, such as the marks that a browser's view adds. */
final class Cursor {
    private final XMLStreamReader2 xml;

    Cursor(XMLStreamReader2 xml) {
        this.xml = xml;
    }

    /** Moves to the next child of the current element, or else to that element's end. */
    boolean nextChild() throws XMLStreamException {
        while (true) {
            switch (xml.next()) {
                case XMLStreamConstants.START_ELEMENT -> {
                    return true;
                }
                case XMLStreamConstants.END_ELEMENT, XMLStreamConstants.END_DOCUMENT -> {
                    return false;
                }
                case XMLStreamConstants.DTD ->
                    throw "html".equalsIgnoreCase(xml.getDTDInfo().getDTDRootName())
                            ? problem(XiFormatException.Kind.NOT_XI, "this is an HTML page and no XI message")
                            : problem(XiFormatException.Kind.DOCTYPE, "a DOCTYPE is not allowed; remove it");
                default -> {}
            }
        }
    }

    String name() {
        return xml.getLocalName();
    }

    boolean isIn(String namespace) {
        return namespace.equals(xml.getNamespaceURI());
    }

    /** The element's name if it belongs to the XI protocol, and otherwise the empty text. */
    String xiName() {
        return isIn(XiXml.XI) ? xml.getLocalName() : "";
    }

    String qualifiedName() {
        return Printable.shown(xml.getName().toString());
    }

    /** The attribute of that name in any namespace and letter case, or the empty text. */
    String attribute(String name) {
        for (int i = 0, count = xml.getAttributeCount(); i < count; i++) {
            if (name.equalsIgnoreCase(xml.getAttributeLocalName(i))) {
                return xml.getAttributeValue(i);
            }
        }
        return "";
    }

    boolean flag(String name) {
        String value = attribute(name).strip();
        return value.equalsIgnoreCase("true") || value.equals("1");
    }

    String exactText() throws XMLStreamException {
        return xml.getElementText();
    }

    String text() throws XMLStreamException {
        return xml.getElementText().strip();
    }

    void skip() throws XMLStreamException {
        xml.skipElement();
    }

    BlockCopier copier(long budget) throws XMLStreamException {
        return new BlockCopier(xml, budget);
    }

    XiFormatException problem(XiFormatException.Kind kind, String cause) {
        return new XiFormatException(kind, place(xml.getLocation()) + cause);
    }

    static String place(@Nullable Location at) {
        return at == null || at.getLineNumber() < 1
                ? "In the envelope: "
                : "In the envelope at line " + at.getLineNumber() + ", column " + at.getColumnNumber() + ": ";
    }
}
