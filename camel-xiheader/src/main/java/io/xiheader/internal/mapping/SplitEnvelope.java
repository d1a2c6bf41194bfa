// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping;

import com.ctc.wstx.stax.WstxOutputFactory;
import io.xiheader.content.Content;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.content.SpooledOutput;
import io.xiheader.internal.format.xml.ElementCopier;
import io.xiheader.internal.format.xml.XmlStreams;
import io.xiheader.internal.xml.Woodstox;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.XMLStreamWriter;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.commons.io.output.NullOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The document in which PI's multi-mappings read and write several messages: {@code Messages}, with a child {@code
 * MessageN} for each interface, whose children are the messages. Nothing here holds a whole document in memory.
 */
public final class SplitEnvelope {
    public static final String NAMESPACE = "http://sap.com/xi/XI/SplitAndMerge";
    private static final Pattern POSITION = Pattern.compile("Message([1-9][0-9]{0,5})");
    private static final XMLInputFactory READERS = Woodstox.inputFactory(Map.of("com.ctc.wstx.lazyParsing", false));
    private static final XMLOutputFactory WRITERS = new WstxOutputFactory();

    private SplitEnvelope() {}

    /** Writes an envelope whose only message is this document. */
    public static void wrap(Content document, OutputStream out) throws IOException {
        try (InputStream in = document.open()) {
            XMLStreamReader reader = atRoot(in);
            XMLStreamWriter writer = newWriter(out);
            writer.writeStartElement("ns0", "Messages", NAMESPACE);
            writer.writeNamespace("ns0", NAMESPACE);
            writer.writeStartElement("ns0", "Message1", NAMESPACE);
            copy(reader, writer, Map.of());
            writer.writeEndDocument();
            writer.flush();
            XmlStreams.finish(reader);
        } catch (XMLStreamException e) {
            throw new MappingException("The document is not well-formed XML: " + Woodstox.reason(e), e);
        }
    }

    /** Checks the whole envelope, and counts the messages of each of so many interfaces. */
    public static int[] count(Content envelope, int interfaces) throws IOException {
        int[] counts = new int[interfaces];
        walk(envelope, (position, reader, namespaces) -> {
            if (position >= interfaces) {
                throw new MappingException("The result has a Message" + (position + 1) + ", but split names only "
                        + interfaces + (interfaces == 1 ? " interface" : " interfaces"));
            }
            counts[position]++;
            copy(reader, newWriter(NullOutputStream.INSTANCE), namespaces);
        });
        return counts;
    }

    /** Gives each message in turn, with its interface's position from 0. The content lasts until the action returns. */
    public static void forEach(Content envelope, IOBiConsumer<Integer, Content> action) throws IOException {
        walk(envelope, (position, reader, namespaces) -> {
            try (Spool spool = new Spool()) {
                action.accept(position, SpooledOutput.collect(spool, out -> {
                    try {
                        XMLStreamWriter writer = newWriter(out);
                        copy(reader, writer, namespaces);
                        writer.flush();
                    } catch (XMLStreamException e) {
                        throw new IOException(e); // count() has found it well-formed
                    }
                }));
            }
        });
    }

    private interface Visitor {
        void message(int position, XMLStreamReader reader, Map<String, String> namespaces)
                throws IOException, XMLStreamException;
    }

    private static void walk(Content envelope, Visitor visitor) throws IOException {
        try (InputStream in = envelope.open()) {
            XMLStreamReader reader = atRoot(in);
            if (!reader.getLocalName().equals("Messages") || !NAMESPACE.equals(reader.getNamespaceURI())) {
                throw new MappingException(
                        "The result of a split is " + reader.getName() + "; expected Messages in " + NAMESPACE);
            }
            Map<String, String> outer = ElementCopier.namespaces(reader, Map.of());
            while (reader.nextTag() == XMLStreamConstants.START_ELEMENT) {
                Matcher position = POSITION.matcher(reader.getLocalName());
                if (!position.matches()) {
                    throw new MappingException("The result has " + reader.getLocalName()
                            + " in Messages; expected Message1, Message2 and so on");
                }
                Map<String, String> inherited = ElementCopier.namespaces(reader, outer);

                while (reader.nextTag() == XMLStreamConstants.START_ELEMENT) {
                    visitor.message(Integer.parseInt(position.group(1)) - 1, reader, inherited);
                }
            }
            XmlStreams.finish(reader);
        } catch (XMLStreamException e) {
            throw new MappingException("The result cannot be split: " + Woodstox.reason(e), e);
        }
    }

    private static XMLStreamReader atRoot(InputStream in) throws XMLStreamException {
        XMLStreamReader reader = READERS.createXMLStreamReader(in);
        while (!reader.isStartElement()) {
            reader.next();
        }
        return reader;
    }

    private static XMLStreamWriter newWriter(OutputStream out) throws XMLStreamException {
        XMLStreamWriter writer = WRITERS.createXMLStreamWriter(out, "UTF-8");
        writer.writeStartDocument("UTF-8", "1.0");
        return writer;
    }

    /** Copies the element at which the reader stands. It gets the inherited prefixes, since values may use them too. */
    private static void copy(XMLStreamReader reader, XMLStreamWriter writer, Map<String, String> inherited)
            throws XMLStreamException {
        int depth = 0;
        for (int event = reader.getEventType(); ; event = reader.next()) {
            switch (event) {
                case XMLStreamConstants.START_ELEMENT -> start(reader, writer, depth++ == 0 ? inherited : Map.of());
                case XMLStreamConstants.END_ELEMENT -> {
                    writer.writeEndElement();
                    if (--depth == 0) {
                        return;
                    }
                }
                case XMLStreamConstants.CDATA -> writer.writeCData(reader.getText());
                case XMLStreamConstants.COMMENT -> writer.writeComment(reader.getText());
                case XMLStreamConstants.PROCESSING_INSTRUCTION ->
                    writer.writeProcessingInstruction(reader.getPITarget(), reader.getPIData());
                default ->
                    writer.writeCharacters(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
            }
        }
    }

    private static void start(XMLStreamReader reader, XMLStreamWriter writer, Map<String, String> inherited)
            throws XMLStreamException {
        writer.writeStartElement(orEmpty(reader.getPrefix()), reader.getLocalName(), orEmpty(reader.getNamespaceURI()));
        for (Map.Entry<String, String> namespace :
                ElementCopier.namespaces(reader, inherited).entrySet()) {
            // A stylesheet's copies bring the envelope's namespace along.
            if (!namespace.getValue().equals(NAMESPACE) || NAMESPACE.equals(reader.getNamespaceURI())) {
                writer.writeNamespace(namespace.getKey(), namespace.getValue());
            }
        }
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            writer.writeAttribute(
                    orEmpty(reader.getAttributePrefix(i)),
                    orEmpty(reader.getAttributeNamespace(i)),
                    reader.getAttributeLocalName(i),
                    reader.getAttributeValue(i));
        }
    }

    private static String orEmpty(@Nullable String text) {
        return text == null ? "" : text;
    }
}
