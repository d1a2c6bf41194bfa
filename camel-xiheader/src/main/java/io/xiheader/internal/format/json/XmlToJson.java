// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static javax.xml.XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.xiheader.content.Content;
import io.xiheader.content.Part;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.content.SpooledOutput;
import io.xiheader.internal.format.xml.XmlStreams;
import io.xiheader.internal.memory.MemoryBudget;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.io.output.ProxyWriter;

/** Turns XML into JSON in two passes: the first finds the {@link Outline}, and the second writes. */
public final class XmlToJson {
    public static final String TYPE = "application/json";

    /** A longer text can only be a string, and is passed on in pieces. */
    private static final int SHORT_TEXT = 1000;

    private static final int BYTES_PER_CHARACTER = 4;
    private static final int BYTES_PER_VALUE = 64;

    private final XMLStreamReader in;
    private final JsonRules rules;
    private final Outline outline;
    private final MemoryBudget.Reservation memory;
    private int count;

    private XmlToJson(XMLStreamReader in, JsonRules rules, Outline outline, MemoryBudget.Reservation memory) {
        this.in = in;
        this.rules = rules;
        this.outline = outline;
        this.memory = memory;
    }

    /** A document that is empty, or is JSON by its content type and its first sign, stays as it is. */
    public static Part convert(Part xml, JsonRules rules, Spool spool) throws IOException {
        if (xml.content().size() == 0 || isJson(xml)) {
            return xml;
        }
        Outline outline = XmlStreams.read(xml, Outline::of);
        try (MemoryBudget.Reservation memory = MemoryBudget.HEAP.reserve(0)) {
            Content json = SpooledOutput.collect(
                    spool,
                    bytes -> XmlStreams.read(xml, in -> {
                        Writer text = new OutputStreamWriter(CloseShieldOutputStream.wrap(bytes), UTF_8);
                        try (JsonGenerator out = JsonToXml.JSON.createGenerator(text)) {
                            new XmlToJson(in, rules, outline, memory).document(out);
                        }
                        return xml;
                    }));
            return Part.of(Part.MAIN_DOCUMENT, TYPE, json);
        }
    }

    // A mapping that makes XML of JSON may have left the type as it was.
    private static boolean isJson(Part document) throws IOException {
        try (InputStream in = document.content().open()) {
            return document.contentType().toLowerCase(Locale.ROOT).contains("json")
                    && !new String(in.readNBytes(100), UTF_8)
                            .replace("\uFEFF", "")
                            .stripLeading()
                            .startsWith("<");
        }
    }

    private void document(JsonGenerator out) throws XMLStreamException, IOException {
        if (rules.root().isEmpty()) {
            out.writeStartObject();
            out.writeFieldName(in.getLocalName());
            element(out);
            out.writeEndObject();
        } else {
            object(count++, attributes(), out);
        }
    }

    private void element(JsonGenerator out) throws XMLStreamException, IOException {
        int number = count++;
        Map<String, String> attributes = attributes();
        if (outline.hasChildren.get(number) || !attributes.isEmpty()) {
            object(number, attributes, out);
        } else if (Objects.toString(in.getAttributeValue(W3C_XML_SCHEMA_INSTANCE_NS_URI, "nil"))
                .matches("true|1")) {
            XmlStreams.skip(in);
            out.writeNull();
        } else {
            text(out, false);
        }
    }

    private Map<String, String> attributes() {
        Map<String, String> attributes = new LinkedHashMap<>(0);
        for (int i = 0; i < in.getAttributeCount(); i++) {
            if (!W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(in.getAttributeNamespace(i))) {
                String local = JsonToXml.ATTRIBUTE + in.getAttributeLocalName(i);
                String key = attributes.containsKey(local) ? JsonToXml.ATTRIBUTE + in.getAttributeName(i) : local;
                attributes.put(key, in.getAttributeValue(i));
            }
        }
        return attributes;
    }

    private void object(int number, Map<String, String> attributes, JsonGenerator out)
            throws XMLStreamException, IOException {
        out.writeStartObject();
        for (Map.Entry<String, String> attribute : attributes.entrySet()) {
            out.writeFieldName(attribute.getKey());
            value(attribute.getKey(), attribute.getValue(), out);
        }
        if (outline.hasChildren.get(number)) {
            children(outline.interleaves.get(number), out);
        } else {
            text(out, true);
        }
        out.writeEndObject();
    }

    /** JSON has each key once. So children that interleave are gathered in memory, as is any text between children. */
    private void children(boolean gather, JsonGenerator out) throws XMLStreamException, IOException {
        Map<String, List<String>> gathered = new LinkedHashMap<>(0);
        StringBuilder between = new StringBuilder(0);
        long held = 0;
        while (in.next() != END_ELEMENT) {
            if (in.isStartElement() && gather) {
                List<String> values = gathered.computeIfAbsent(in.getLocalName(), name -> new ArrayList<>());
                values.add(rendered());
                memory.use(BYTES_PER_VALUE);
                held += BYTES_PER_VALUE
                        + (long) BYTES_PER_CHARACTER
                                * values.get(values.size() - 1).length();
            } else if (in.isStartElement()) {
                child(out);
            } else if (XmlStreams.isText(in) && !in.isWhiteSpace()) {
                memory.use((long) BYTES_PER_CHARACTER * in.getTextLength());
                held += (long) BYTES_PER_CHARACTER * in.getTextLength();
                between.append(in.getText());
            }
        }
        for (Map.Entry<String, List<String>> each : gathered.entrySet()) {
            out.writeFieldName(each.getKey());
            if (each.getValue().size() == 1 && !rules.arrays().contains(each.getKey())) {
                out.writeRawValue(each.getValue().get(0));
            } else {
                out.writeStartArray();
                for (String value : each.getValue()) {
                    out.writeRawValue(value);
                }
                out.writeEndArray();
            }
        }
        if (!between.isEmpty()) {
            out.writeStringField(JsonToXml.TEXT, between.toString());
        }
        memory.use(-held);
    }

    private void child(JsonGenerator out) throws XMLStreamException, IOException {
        boolean repeats = outline.repeats.get(count);
        if (!out.getOutputContext().inArray()) {
            out.writeFieldName(in.getLocalName());
            if (repeats || rules.arrays().contains(in.getLocalName())) {
                out.writeStartArray();
            }
        }
        element(out);
        if (!repeats && out.getOutputContext().inArray()) {
            out.writeEndArray();
        }
    }

    private String rendered() throws XMLStreamException, IOException {
        StringWriter text = new StringWriter();
        Writer counted = new ProxyWriter(text) {
            @Override
            protected void beforeWrite(int characters) {
                memory.use((long) BYTES_PER_CHARACTER * characters);
            }
        };
        try (JsonGenerator out = JsonToXml.JSON.createGenerator(counted)) {
            element(out);
        }
        return text.toString();
    }

    /** The text of an element without children. As a member of an object it is left out if it is blank. */
    private void text(JsonGenerator out, boolean member) throws XMLStreamException, IOException {
        String name = in.getLocalName();
        StringBuilder start = new StringBuilder();
        while (start.length() <= SHORT_TEXT && in.next() != END_ELEMENT) {
            if (XmlStreams.isText(in)) {
                start.append(in.getText());
            }
        }
        String text = start.toString();
        if (member && in.isEndElement() && text.isBlank()) {
            return;
        }
        if (member) {
            out.writeFieldName(JsonToXml.TEXT);
        }
        if (in.isEndElement()) {
            value(name, text, out);
            return;
        }
        JsonType type = rules.types().getOrDefault(name, JsonType.STRING);
        if (type != JsonType.STRING) {
            throw type.mismatch(name, text);
        }
        out.writeRawValue("\"");
        piece(text, out);
        while (in.next() != END_ELEMENT) {
            if (XmlStreams.isText(in)) {
                piece(in.getText(), out);
            }
        }
        out.writeRaw('"');
    }

    private static void piece(String text, JsonGenerator out) throws IOException {
        char[] escaped = JsonStringEncoder.getInstance().quoteAsString(text);
        out.writeRaw(escaped, 0, escaped.length);
    }

    private void value(String name, String text, JsonGenerator out) throws IOException {
        JsonType type = rules.types().get(name);
        (type == null ? JsonType.of(text) : type).write(name, text, out);
    }
}
