// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.hdr;

import static io.xiheader.internal.text.Printable.shown;

import io.xiheader.internal.xml.Woodstox;
import java.io.StringReader;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** Parses one {@code <Header>} element and nothing after it, and notes anything in it that a block cannot have. */
final class HdrParser {
    private static final XMLInputFactory XML = Woodstox.inputFactory(
            Map.of(XMLInputFactory.IS_NAMESPACE_AWARE, false, XMLInputFactory2.P_LAZY_PARSING, false));

    private final Map<HdrElement, StringBuilder> texts = new EnumMap<>(HdrElement.class);
    private @Nullable HdrElement open;
    private @Nullable String foreign;

    /** Returns the number of characters that the element takes. */
    int parse(String text) throws XMLStreamException {
        XMLStreamReader2 xml = (XMLStreamReader2) XML.createXMLStreamReader(new StringReader(text));
        try {
            do {
                xml.next();
                if (xml.isStartElement() && xml.getDepth() > 1) {
                    start(xml.getLocalName());
                } else if (xml.isEndElement()) {
                    open = null;
                } else if (xml.getEventType() == XMLStreamReader2.CDATA || xml.isCharacters()) {
                    characters(xml.getText());
                }
            } while (!xml.isEndElement() || xml.getDepth() > 1);
            return (int) xml.getLocationInfo().getEndingCharOffset();
        } finally {
            xml.close();
        }
    }

    private void start(String name) {
        HdrElement element = HdrElement.byTag(name).orElse(null);
        if (open != null) {
            note("<" + shown(name) + "> inside <" + open + ">; expected text");
        } else if (element == null) {
            note("<" + shown(name) + ">; expected one of " + Arrays.toString(HdrElement.values()));
        } else if (texts.putIfAbsent(element, new StringBuilder()) != null) {
            note("<" + element + "> twice");
        }
        open = element;
    }

    private void characters(String text) {
        if (open != null) {
            texts.computeIfAbsent(open, element -> new StringBuilder()).append(text);
        } else if (!text.replace('\u00a0', ' ').isBlank()) {
            note("the text '" + shown(text.strip()) + "' outside its elements");
        }
    }

    private void note(String finding) {
        if (foreign == null) {
            foreign = finding;
        }
    }

    /** The first thing found that a block cannot have, if any. */
    @Nullable
    String foreign() {
        return foreign;
    }

    /** The element that was being read when parsing failed. */
    String place() {
        return open == null ? "The <Header> block" : "<" + open + "> in the <Header> block";
    }

    boolean hasAnyElement() {
        return !texts.isEmpty();
    }

    /** Whether an element marks this as a block. A Sender or a Priority does not: business documents have those too. */
    boolean hasAdapterOnlyElement() {
        return texts.containsKey(HdrElement.EXCEPTION_QUEUE) || texts.containsKey(HdrElement.ENQUEUE_TIME);
    }

    HdrValues values() {
        HdrValues values = HdrValues.EMPTY;
        for (Map.Entry<HdrElement, StringBuilder> entry : texts.entrySet()) {
            values = values.with(entry.getKey(), entry.getValue().toString());
        }
        return values;
    }
}
