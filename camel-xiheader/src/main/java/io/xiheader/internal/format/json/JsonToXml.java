// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.json;

import com.ctc.wstx.io.WstxInputData;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.xiheader.content.Part;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.format.xi.XiFormatException.Kind;
import io.xiheader.internal.content.ContentTypes;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.xml.XmlStreams;
import io.xiheader.internal.memory.MemoryBudget;
import io.xiheader.internal.text.Printable;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.HashSet;
import java.util.Set;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Turns JSON into XML in one pass. Members become elements, and each value keeps the spelling that it has. */
public final class JsonToXml {
    static final String ATTRIBUTE = "@";
    static final String TEXT = "$";

    /** The parser holds a string whole. */
    private static final int MAX_STRING = 20_000_000;

    /** A string is held in pieces, in a builder and as itself. */
    private static final int BYTES_PER_CHARACTER = 4;

    private static final String ITEM = "item";

    static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(MAX_STRING)
                    .maxNestingDepth(XmlStreams.MAX_DEPTH)
                    .build())
            .build();

    private final JsonParser in;
    private final XMLStreamWriter out;

    private JsonToXml(JsonParser in, XMLStreamWriter out) {
        this.in = in;
        this.out = out;
    }

    /** Throws an {@link XiFormatException} if the data is no JSON, or XML cannot hold it. */
    @SuppressWarnings("try") // the reservation only has to last
    public static Part convert(Part json, JsonRules rules, Spool spool) throws IOException {
        long longest = Math.min(json.content().size(), MAX_STRING);
        try (MemoryBudget.Reservation unused = MemoryBudget.HEAP.reserve(BYTES_PER_CHARACTER * longest);
                InputStream bytes = json.content().open();
                JsonParser in = parser(bytes, json.contentType())) {
            return XmlStreams.write(spool, XmlStreams.TYPE, out -> new JsonToXml(in, out).document(rules));
        } catch (StreamConstraintsException e) {
            // These go without their cause: a source takes any IOException for a passing failure.
            throw new XiFormatException(
                    Kind.TOO_LARGE,
                    "The JSON is past a limit: " + e.getOriginalMessage().replaceAll(", from `.*`", ""));
        } catch (JsonProcessingException e) {
            String line =
                    e.getLocation() == null ? "" : " in line " + e.getLocation().getLineNr();
            throw new XiFormatException(
                    Kind.MALFORMED,
                    "The JSON is broken" + line + ": "
                            + Printable.shown(e.getOriginalMessage().replaceAll("(?s) \\([^(]*\\[Source.*", "")));
        } catch (CharConversionException | CharacterCodingException e) {
            throw new XiFormatException(Kind.MALFORMED, "The JSON's bytes do not fit its encoding");
        }
    }

    static boolean isName(String name) {
        return !name.isEmpty() && WstxInputData.findIllegalNameChar(name, true, true) < 0 && name.indexOf(':') < 0;
    }

    // The parser tells the Unicode encodings by itself.
    private static JsonParser parser(InputStream bytes, String contentType) throws IOException {
        Charset charset = ContentTypes.charset(contentType);
        return charset == null || charset.name().startsWith("UTF-")
                ? JSON.createParser(bytes)
                : JSON.createParser(new InputStreamReader(bytes, charset.newDecoder()));
    }

    private void document(JsonRules rules) throws IOException, XMLStreamException {
        JsonToken first = in.nextToken();
        String root = rules.root();
        if (root.isEmpty()) {
            if (first != JsonToken.START_OBJECT || in.nextToken() != JsonToken.FIELD_NAME) {
                throw noRoot();
            }
            root = name(in.currentName());
            if (in.nextToken() == JsonToken.START_ARRAY) {
                throw noRoot();
            }
        }
        if (rules.namespace().isEmpty()) {
            out.writeStartElement(root);
        } else {
            out.writeStartElement("ns0", root, rules.namespace());
            out.writeNamespace("ns0", rules.namespace());
        }
        if (first != null) {
            content();
        }
        out.writeEndElement();
        if (rules.root().isEmpty() && in.nextToken() != JsonToken.END_OBJECT) {
            throw noRoot();
        }
        if (in.nextToken() != null) {
            throw unfit("more follows after the JSON's end");
        }
    }

    private void content() throws IOException, XMLStreamException {
        switch (in.currentToken()) {
            case START_OBJECT -> members();
            case START_ARRAY -> elements(ITEM);
            case VALUE_NULL -> {
                out.writeNamespace("xsi", XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI);
                out.writeAttribute("xsi", XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "nil", "true");
            }
            default -> text(scalar());
        }
    }

    private void members() throws IOException, XMLStreamException {
        Set<String> attributes = new HashSet<>(0);
        StringBuilder text = new StringBuilder(0);
        boolean hasElements = false;
        while (in.nextToken() == JsonToken.FIELD_NAME) {
            String key = in.currentName();
            JsonToken value = in.nextToken();
            if (key.equals(TEXT) && text.isEmpty()) {
                text.append(scalar());
            } else if (key.startsWith(ATTRIBUTE)) {
                String name = name(key.substring(1));
                if (hasElements || name.equals("xmlns") || !attributes.add(name)) {
                    throw unfit("the attribute '" + Printable.shown(key)
                            + "' is reserved, comes twice, or comes after members that are elements");
                }
                out.writeAttribute(name, scalar());
            } else if (value == JsonToken.START_ARRAY) {
                hasElements = true;
                elements(name(key));
            } else {
                hasElements = true;
                element(name(key));
            }
        }
        text(text.toString());
    }

    private void text(String text) throws XMLStreamException {
        if (!text.isEmpty()) {
            out.writeCharacters(text);
        }
    }

    private void elements(String name) throws IOException, XMLStreamException {
        while (in.nextToken() != JsonToken.END_ARRAY) {
            element(name);
        }
    }

    private void element(String name) throws IOException, XMLStreamException {
        out.writeStartElement(name);
        content();
        out.writeEndElement();
    }

    private String scalar() throws IOException {
        if (!in.currentToken().isScalarValue()) {
            throw unfit("an attribute or text is an object or an array");
        }
        String text = in.currentToken() == JsonToken.VALUE_NULL ? "" : in.getText();
        text.codePoints().filter(c -> !isXmlCharacter(c)).findFirst().ifPresent(c -> {
            throw unfit("XML cannot hold the character U+%04X".formatted(c));
        });
        return text;
    }

    private static boolean isXmlCharacter(int c) {
        return c < ' ' ? c == '\t' || c == '\n' || c == '\r' : c < 0xD800 || (c > 0xDFFF && c < 0xFFFE) || c > 0xFFFF;
    }

    private String name(String key) {
        if (!isName(key)) {
            throw unfit("the key '" + Printable.shown(key) + "' is no XML name");
        }
        return key;
    }

    private XiFormatException noRoot() {
        return unfit(
                "expected an object with one member, which becomes the root element. For other JSON, set jsonRoot");
    }

    private XiFormatException unfit(String reason) {
        return new XiFormatException(
                Kind.MALFORMED,
                "The JSON cannot become XML, in line " + in.currentLocation().getLineNr() + ": " + reason);
    }
}
