// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping;

import io.xiheader.internal.xml.Woodstox;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The kinds of mapping. A resource's name or root element tells which one it holds. */
public enum MappingKind {
    STYLESHEET("a stylesheet"),
    JAVA("a Java mapping"),
    MESSAGE("a message mapping"),
    OPERATION("an operation mapping");

    /** How the resource of a Java mapping begins. */
    public static final String CLASS = "class:";

    private final String words;

    MappingKind(String words) {
        this.words = words;
    }

    public static MappingKind of(MappingResource resource) throws IOException {
        String name = resource.name().toLowerCase(Locale.ROOT);
        if (resource.uri().toString().startsWith(CLASS)) {
            return JAVA;
        }
        if (name.endsWith(".yaml") || name.endsWith(".yml")) {
            return OPERATION;
        }
        if (name.endsWith(".jar") || name.endsWith(".class") || name.endsWith(".java")) {
            throw new MappingException(
                    "A Java mapping is named class:NAME, with its jar on the class path or in --lib");
        }
        return name.endsWith(".mmap") || rootOf(resource.read()).equals("xiObj") ? MESSAGE : STYLESHEET;
    }

    private static String rootOf(byte[] document) {
        try {
            XMLStreamReader reader =
                    Woodstox.inputFactory(Map.of()).createXMLStreamReader(new ByteArrayInputStream(document));
            while (!reader.isStartElement()) {
                reader.next();
            }
            return reader.getLocalName();
        } catch (XMLStreamException e) {
            return ""; // the stylesheet's parser says what is wrong, and where
        }
    }

    @Override
    public String toString() {
        return words;
    }
}
