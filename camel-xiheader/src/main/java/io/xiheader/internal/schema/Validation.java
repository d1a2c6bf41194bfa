// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.schema;

import io.xiheader.content.Content;
import io.xiheader.internal.memory.MemoryBudget;
import io.xiheader.internal.text.Printable;
import io.xiheader.internal.xpath.PayloadException;
import io.xiheader.internal.xpath.PayloadXml;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.validation.Schema;
import javax.xml.validation.ValidatorHandler;
import org.jspecify.annotations.Nullable;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.DefaultHandler;

/** One document's pass through the validator. The JDK's own bridge from StAX is not used, since it drops CDATA. */
final class Validation extends DefaultHandler {
    private static final int MAX_ERRORS = 3;
    private static final int MAX_ERROR_LENGTH = 300;

    /** The validator holds the whole text of an element, in a buffer that doubles, and copies it once more. */
    private static final int BYTES_PER_CHARACTER = 6;

    private final List<String> errors = new ArrayList<>();
    private final ValidatorHandler validator;
    private int line;

    private Validation(Schema schema) {
        validator = schema.newValidatorHandler();
        validator.setErrorHandler(this);
    }

    /** The first few errors, each with its line; none if the document is valid. */
    static List<String> errors(Schema schema, Content document) {
        Validation validation = new Validation(schema);
        try {
            PayloadXml.read(document, validation::read);
        } catch (PayloadException e) {
            validation.errors.add(String.valueOf(e.getMessage()));
        }
        return validation.errors;
    }

    @Override
    public void error(SAXParseException e) {
        String text = String.valueOf(e.getMessage()).replaceAll("^cvc-\\S+: |\\.$", "");
        errors.add("line " + line + ": " + Printable.shown(text, MAX_ERROR_LENGTH));
    }

    private void read(XMLStreamReader reader) throws XMLStreamException {
        try (MemoryBudget.Reservation memory = MemoryBudget.HEAP.reserve(0)) {
            validator.setProperty(SchemaCompiler.LOCALE, Locale.ROOT);
            validator.startDocument();
            long held = 0;
            while (reader.hasNext() && errors.size() < MAX_ERRORS) {
                int event = reader.next();
                line = reader.getLocation().getLineNumber();
                if (PayloadXml.isText(event)) {
                    long more = (long) BYTES_PER_CHARACTER * reader.getTextLength();
                    memory.use(more);
                    held += more;
                    validator.characters(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
                } else if (reader.isStartElement() || reader.isEndElement()) {
                    tag(reader);
                    memory.use(-held);
                    held = 0;
                }
            }
        } catch (SAXException e) {
            errors.add(String.valueOf(e.getMessage()));
        }
    }

    private void tag(XMLStreamReader reader) throws SAXException {
        String name = reader.getLocalName();
        if (reader.isEndElement()) {
            validator.endElement(text(reader.getNamespaceURI()), name, name);
            return;
        }
        for (int i = 0; i < reader.getNamespaceCount(); i++) {
            validator.startPrefixMapping(text(reader.getNamespacePrefix(i)), text(reader.getNamespaceURI(i)));
        }
        AttributesImpl attributes = new AttributesImpl();
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            String own = reader.getAttributeLocalName(i);
            attributes.addAttribute(
                    text(reader.getAttributeNamespace(i)), own, own, "CDATA", reader.getAttributeValue(i));
        }
        validator.startElement(text(reader.getNamespaceURI()), name, name, attributes);
    }

    private static String text(@Nullable String absent) {
        return Objects.toString(absent, "");
    }
}
