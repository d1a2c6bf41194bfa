// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.conversion;

import com.ctc.wstx.stax.WstxOutputFactory;
import io.xiheader.content.Content;
import io.xiheader.internal.conversion.RecordReader.TextRecord;
import io.xiheader.routing.Conversion;
import io.xiheader.routing.ConversionOption;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;

/**
 * Makes XML documents of a text: one, or one for each {@code recordsetsPerMessage}. It holds one record at a time, so a
 * {@link ConversionException} can come after documents have been written. For one thread.
 */
public final class TextToXml implements Closeable {
    private static final XMLOutputFactory FACTORY = new WstxOutputFactory();

    private final TextLines lines;
    private final RecordReader records;
    private final String document;
    private final String namespace;
    private final String recordset;
    private final String recordsetNamespace;
    private final long recordsetsPerDocument;
    private @Nullable TextRecord ahead;
    private boolean started;

    private TextToXml(Conversion conversion, TextLines lines) throws IOException {
        this.lines = lines;
        records = new RecordReader(conversion, lines);
        document = conversion.option(ConversionOption.DOCUMENT).orElseThrow();
        namespace = conversion.option(ConversionOption.NAMESPACE).orElse("");
        recordset = conversion.option(ConversionOption.RECORDSET).orElse("");
        recordsetNamespace =
                conversion.option(ConversionOption.RECORDSET_NAMESPACE).orElse("");
        recordsetsPerDocument = conversion
                .option(ConversionOption.RECORDSETS_PER_MESSAGE)
                .map(Integer::longValue)
                .orElse(Long.MAX_VALUE);
        ahead = records.next();
    }

    /** Starts to read a text. It is in this encoding unless it has a byte order mark. */
    public static TextToXml open(Conversion conversion, Content text, Charset encoding) throws IOException {
        ConversionCheck.require(ConversionCheck.forReading(conversion));
        InputStream in = text.open();
        try {
            return new TextToXml(conversion, new TextLines(in, encoding));
        } catch (IOException | RuntimeException e) {
            in.close();
            throw e;
        }
    }

    /** Reads a whole text, only to find a bad line before anything is made of the others. */
    public static void check(Conversion conversion, Content text, Charset encoding) throws IOException {
        try (TextToXml all = open(conversion, text, encoding)) {
            while (all.ahead != null) {
                all.ahead = all.records.next();
            }
        }
    }

    /** A text without records gives one empty document. */
    public boolean hasNext() {
        return ahead != null || !started;
    }

    /** Writes the next document in UTF-8, with each record on a line, and leaves the stream open. */
    public void writeNext(OutputStream out) throws IOException {
        started = true;
        try {
            XMLStreamWriter xml = FACTORY.createXMLStreamWriter(out, "UTF-8");
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeCharacters("\n");
            start(xml, document, namespace);
            for (long count = 0; ahead != null && count < recordsetsPerDocument; count++) {
                writeRecordset(xml, ahead);
            }
            end(xml);
            xml.close();
        } catch (XMLStreamException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }

    private void writeRecordset(XMLStreamWriter xml, TextRecord first) throws IOException, XMLStreamException {
        if (!recordset.isEmpty()) {
            start(xml, recordset, recordsetNamespace);
        }
        TextRecord record = first;
        do {
            xml.writeStartElement(record.format().name);
            List<String> fields = record.format().fields;
            for (int i = 0; i < fields.size(); i++) {
                String value = record.values().get(i);
                if (value != null) {
                    xml.writeStartElement(fields.get(i));
                    xml.writeCharacters(value);
                    xml.writeEndElement();
                }
            }
            end(xml);
            record = records.next();
        } while (record != null && !record.startsRecordset());
        ahead = record;
        if (!recordset.isEmpty()) {
            end(xml);
        }
    }

    // With a prefix, since the records within have no namespace.
    private static void start(XMLStreamWriter xml, String name, String namespace) throws XMLStreamException {
        if (namespace.isEmpty()) {
            xml.writeStartElement(name);
        } else {
            xml.writeStartElement("ns", name, namespace);
            xml.writeNamespace("ns", namespace);
        }
        xml.writeCharacters("\n");
    }

    private static void end(XMLStreamWriter xml) throws XMLStreamException {
        xml.writeEndElement();
        xml.writeCharacters("\n");
    }
}
