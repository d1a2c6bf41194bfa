// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.mappings;

import io.xiheader.internal.importer.directory.NotCarriedOver;
import io.xiheader.internal.importer.directory.Repository;
import io.xiheader.internal.xml.Dom;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.XMLConstants;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.w3c.dom.ls.DOMImplementationLS;
import org.w3c.dom.ls.LSOutput;
import org.xml.sax.SAXException;

/** Reads the documents of repository objects, and writes parts of them as documents of their own. */
final class RepositoryXml {
    private RepositoryXml() {}

    /** The object's {@code content}. */
    static Element content(Repository.Item item) throws IOException {
        try (InputStream in = item.document().open()) {
            Map<String, Boolean> noDoctype = Map.of("http://apache.org/xml/features/disallow-doctype-decl", true);
            return child(Dom.parse(in, noDoctype).getDocumentElement(), item, "content");
        } catch (SAXException e) {
            throw new NotCarriedOver(item.name().name() + " cannot be read: " + e.getMessage());
        }
    }

    /** Follows a path of local names, in which {@code *} is any. */
    static Element child(Element from, Repository.Item of, String... path) {
        Element found = from;
        for (String name : path) {
            Element parent = found;
            found = all(parent, name).stream()
                    .filter(each -> parent.isSameNode(each.getParentNode()))
                    .findFirst()
                    .orElseThrow(() -> new NotCarriedOver(of.name().name() + " was exported without its content"));
        }
        return found;
    }

    /** The elements of a local name, at any depth. */
    static List<Element> all(Element parent, String name) {
        NodeList found = parent.getElementsByTagNameNS("*", name);
        return IntStream.range(0, found.getLength())
                .mapToObj(i -> (Element) found.item(i))
                .toList();
    }

    static String text(Element parent, String name) {
        return all(parent, name).stream()
                .findFirst()
                .map(each -> each.getTextContent().strip())
                .orElse("");
    }

    static byte[] bytes(Element root) {
        // A schema uses prefixes in attribute values, where a serializer does not see them.
        for (Node outer = root.getParentNode(); outer instanceof Element; outer = outer.getParentNode()) {
            NamedNodeMap attributes = outer.getAttributes();
            for (int i = 0; i < attributes.getLength(); i++) {
                Node each = attributes.item(i);
                if (each.getNodeName().startsWith("xmlns:") && !root.hasAttribute(each.getNodeName())) {
                    root.setAttributeNS(XMLConstants.XMLNS_ATTRIBUTE_NS_URI, each.getNodeName(), each.getNodeValue());
                }
            }
        }
        DOMImplementationLS dom = (DOMImplementationLS) root.getOwnerDocument().getImplementation();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        LSOutput output = dom.createLSOutput();
        output.setByteStream(bytes);
        output.setEncoding("UTF-8");
        dom.createLSSerializer().write(root, output);
        return bytes.toByteArray();
    }
}
