// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.model;

import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.xml.Dom;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;

/** Reads design-time XML. Elements are found by local name, since PI's releases differ in their namespaces. */
public final class MappingXml {
    private static final int MAX_UNPACKED = 256 << 20;
    private static final int MAX_DEPTH = 1000;

    private MappingXml() {}

    public static Element parse(byte[] xml, String name) throws IOException {
        try {
            return Dom.parse(new ByteArrayInputStream(xml), Map.of("jdk.xml.maxElementDepth", MAX_DEPTH))
                    .getDocumentElement();
        } catch (SAXException e) {
            throw new MappingException(name + " is not well-formed XML: " + e.getMessage(), e);
        }
    }

    /** The elements that a path of local names leads to. A step may be {@code *}. */
    public static List<Element> all(Element from, String path) {
        List<Element> found = List.of(from);
        for (String step : path.split("/", -1)) {
            List<Element> next = new ArrayList<>();
            for (Element parent : found) {
                for (Node node = parent.getFirstChild(); node != null; node = node.getNextSibling()) {
                    if (node instanceof Element child && (step.equals("*") || step.equals(child.getLocalName()))) {
                        next.add(child);
                    }
                }
            }
            found = next;
        }
        return found;
    }

    static Optional<Element> first(Element from, String path) {
        return all(from, path).stream().findFirst();
    }

    /** Empty if there is no such element. */
    static String text(Element from, String path) {
        return first(from, path).map(Element::getTextContent).orElse("");
    }

    /** An entry of the archive that a {@code blob} holds in Base64. */
    static Optional<byte[]> unpack(Element blob, String entry) throws IOException {
        String text = blob.getTextContent().strip().replaceFirst("^![a-z]{3}!", "");
        try {
            Optional<byte[]> archive = Optional.of(Base64.getMimeDecoder().decode(text));
            if (blob.getAttribute("zipped").equals("true")) {
                archive = entry(archive.get(), "value");
            }
            return archive.isEmpty() ? archive : entry(archive.get(), entry);
        } catch (IllegalArgumentException | IOException e) {
            throw new MappingException("Its zipped content is damaged: " + e.getMessage(), e);
        }
    }

    private static Optional<byte[]> entry(byte[] archive, String name) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(archive))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (entry.getName().equals(name)) {
                    byte[] content = zip.readNBytes(MAX_UNPACKED);
                    if (zip.read() >= 0) {
                        throw new MappingException("Its zipped content is larger than 256 MB");
                    }
                    return Optional.of(content);
                }
            }
            return Optional.empty();
        }
    }
}
