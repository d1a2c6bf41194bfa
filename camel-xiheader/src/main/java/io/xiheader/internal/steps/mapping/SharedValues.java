// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.content.Content;
import io.xiheader.internal.text.Sha256;
import io.xiheader.internal.xml.Woodstox;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * Finds the fields that have one value throughout some documents, such as the time at which a mapping made them. Such a
 * value tells none of them from another, so a document is known again without it.
 */
final class SharedValues {
    // Without namespaces, their declarations count as attributes.
    private static final XMLInputFactory READERS =
            Woodstox.inputFactory(Map.of(XMLInputFactory.IS_NAMESPACE_AWARE, false));

    private final Map<String, String> firstValues = new HashMap<>();
    private final Set<String> differing = new HashSet<>();

    void add(Content document) throws IOException {
        forEachField(document, (name, value) -> {
            if (!firstValues.computeIfAbsent(name, first -> value).equals(value)) {
                differing.add(name);
            }
        });
    }

    /** A hash of all but the shared values. Ask when all documents are added. */
    String hashOfTheRest(Content document) throws IOException {
        MessageDigest hash = Sha256.newDigest();
        forEachField(
                document,
                (name, value) ->
                        hash.update((name + (differing.contains(name) ? "=" + value : "") + '\0').getBytes(UTF_8)));
        return HexFormat.of().formatHex(hash.digest());
    }

    /** Gives each tag, attribute and piece of text. A text is named after the tag before it. */
    private static void forEachField(Content document, BiConsumer<String, String> action) throws IOException {
        try (InputStream in = document.open()) {
            XMLStreamReader reader = READERS.createXMLStreamReader(in);
            String tag = "";
            while (reader.next() != XMLStreamConstants.END_DOCUMENT) {
                if (reader.isStartElement()) {
                    tag = reader.getLocalName();
                    action.accept("<" + tag, "");
                    for (int i = 0; i < reader.getAttributeCount(); i++) {
                        action.accept(tag + "@" + reader.getAttributeLocalName(i), reader.getAttributeValue(i));
                    }
                } else if (reader.isEndElement()) {
                    tag = "/" + reader.getLocalName();
                    action.accept("<" + tag, "");
                } else {
                    action.accept(
                            tag, reader.hasText() ? reader.getText() : reader.getPITarget() + " " + reader.getPIData());
                }
            }
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
    }
}
