// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.content.Content;
import io.xiheader.internal.text.Printable;
import io.xiheader.internal.xpath.PayloadException;
import io.xiheader.internal.xpath.PayloadTree;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.w3c.dom.Text;

/**
 * The first differences between two documents. XML is compared by what it says: encoding, prefixes, comments, the order
 * of attributes and blanks between elements do not count. Anything else is compared byte for byte.
 */
final class DocumentDiff {
    private static final int MAX_DIFFERENCES = 10;
    private static final int MAX_SHOWN = 80;

    private final List<String> ignored;
    private final List<String> differences = new ArrayList<>();

    private DocumentDiff(Collection<String> ignored) {
        // The paths that are printed can be pasted, and so can those of XPath tools, with their prefixes.
        this.ignored = ignored.stream()
                .map(path -> path.replaceFirst("^//", "").replaceAll("[\\w.-]+:", ""))
                .toList();
    }

    /** An ignored path is whole, as {@code /Order/Date}, or is the end of one, as {@code Date} or {@code Line/@id}. */
    static List<String> of(Content sent, Content mapped, Collection<String> ignored) throws IOException {
        try (InputStream one = sent.open();
                InputStream other = mapped.open()) {
            if (IOUtils.contentEquals(one, other)) {
                return List.of();
            }
        }
        DocumentDiff diff = new DocumentDiff(ignored);
        try (PayloadTree theirs = PayloadTree.of(sent);
                PayloadTree ours = PayloadTree.of(mapped)) {
            diff.children("", theirs.document(), ours.document());
        } catch (PayloadException notXml) {
            String bytes = firstLineThatDiffers(sent, mapped);
            return isXml(mapped)
                    ? List.of("what PI sent is compared byte for byte: " + notXml.getMessage(), bytes)
                    : List.of(bytes);
        }
        return diff.differences;
    }

    private static boolean isXml(Content document) {
        try {
            PayloadTree.of(document).close();
            return true;
        } catch (PayloadException notXml) {
            return false;
        }
    }

    private static String firstLineThatDiffers(Content sent, Content mapped) throws IOException {
        byte[] theirs = sent.toBytes();
        byte[] ours = mapped.toBytes();
        int at = Arrays.mismatch(theirs, ours);
        long line = 1 + IntStream.range(0, at).filter(i -> theirs[i] == '\n').count();
        int start = at;
        while (start > 0 && at - start < MAX_SHOWN / 2 && theirs[start - 1] != '\n') {
            start--;
        }
        return "line " + line + ", byte " + (at + 1) + ": PI sent " + lineFrom(theirs, start) + ", the mapping gives "
                + lineFrom(ours, start);
    }

    private static String lineFrom(byte[] bytes, int start) {
        return shown(new String(bytes, start, Math.min(MAX_SHOWN, bytes.length - start), UTF_8)
                .replaceFirst("(?s)(?<=\n).*", ""));
    }

    private void children(String path, Node sent, Node mapped) {
        Map<String, Element> theirs = elements(path, sent);
        Map<String, Element> ours = elements(path, mapped);
        theirs.forEach((own, element) -> {
            Element twin = ours.get(own);
            if (twin == null) {
                add(own, "is missing");
            } else if (differences.size() <= MAX_DIFFERENCES) {
                element(own, element, twin);
            }
        });
        ours.keySet().stream()
                .filter(own -> !theirs.containsKey(own))
                .forEach(own -> add(own, "is not in what PI sent"));
        List<String> theirOrder =
                theirs.keySet().stream().filter(ours::containsKey).toList();
        List<String> ourOrder =
                ours.keySet().stream().filter(theirs::containsKey).toList();
        IntStream.range(0, theirOrder.size())
                .filter(i -> !theirOrder.get(i).equals(ourOrder.get(i)))
                .findFirst()
                .ifPresent(i -> add(ourOrder.get(i), "stands where PI sent " + theirOrder.get(i)));
    }

    private void element(String path, Element sent, Element mapped) {
        value(
                path + " (namespace)",
                Objects.toString(sent.getNamespaceURI(), ""),
                Objects.toString(mapped.getNamespaceURI(), ""));
        Map<QName, String> theirs = attributes(sent);
        Map<QName, String> ours = attributes(mapped);
        Stream.concat(theirs.keySet().stream(), ours.keySet().stream())
                .distinct()
                .forEach(name -> {
                    String own = path + "/@" + name.getLocalPart();
                    if (!isIgnored(own)) {
                        value(own, theirs.get(name), ours.get(name));
                    }
                });
        value(path, text(sent), text(mapped));
        children(path, sent, mapped);
    }

    private void value(String path, @Nullable String sent, @Nullable String mapped) {
        if (!Objects.equals(sent, mapped)) {
            add(path, "PI sent " + shown(sent) + ", the mapping gives " + shown(mapped));
        }
    }

    /** The child elements by their paths. The second of a name is {@code Name[2]}. */
    private Map<String, Element> elements(String path, Node parent) {
        Map<String, Element> elements = new LinkedHashMap<>();
        Map<String, Integer> seen = new HashMap<>();
        for (Node child = parent.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element element) {
                int number = seen.merge(element.getLocalName(), 1, Integer::sum);
                String own = path + "/" + element.getLocalName() + (number == 1 ? "" : "[" + number + "]");
                if (!isIgnored(own)) {
                    elements.put(own, element);
                }
            }
        }
        return elements;
    }

    private static Map<QName, String> attributes(Element element) {
        Map<QName, String> values = new LinkedHashMap<>();
        NamedNodeMap all = element.getAttributes();
        for (int i = 0; i < all.getLength(); i++) {
            Node attribute = all.item(i);
            if (!XMLConstants.XMLNS_ATTRIBUTE_NS_URI.equals(attribute.getNamespaceURI())) {
                values.put(new QName(attribute.getNamespaceURI(), attribute.getLocalName()), attribute.getNodeValue());
            }
        }
        return values;
    }

    private static String text(Element element) {
        StringBuilder text = new StringBuilder();
        boolean structure = false;
        for (Node child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
            text.append(child instanceof Text piece ? piece.getData() : "");
            structure |= child instanceof Element;
        }
        return structure ? text.toString().strip() : text.toString();
    }

    private boolean isIgnored(String path) {
        return ignored.stream().anyMatch(pattern -> {
            String own = pattern.contains("[") ? path : path.replaceAll("\\[\\d+]", "");
            return pattern.startsWith("/") ? own.equals(pattern) : own.endsWith("/" + pattern);
        });
    }

    private void add(String path, String difference) {
        if (differences.size() <= MAX_DIFFERENCES) {
            differences.add(differences.size() < MAX_DIFFERENCES ? path + ": " + difference : "and more");
        }
    }

    private static String shown(@Nullable String value) {
        if (value == null) {
            return "none";
        }
        return "'" + Printable.cut(value, MAX_SHOWN).replace("\r", "\\r").replace("\n", "\\n") + "'";
    }
}
