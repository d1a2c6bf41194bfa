// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.xpath;

import io.xiheader.content.Content;
import io.xiheader.internal.memory.MemoryBudget;
import io.xiheader.internal.memory.MemoryBudgetException;
import java.util.HashMap;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.DOMImplementation;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** A whole document as a tree, which holds its part of the {@link MemoryBudget} until it is closed. For one thread. */
public final class PayloadTree implements AutoCloseable {
    /** What the tree of a usual business document takes for each byte of its text. */
    private static final int USUAL_FACTOR = 12;

    /** What the parser and the tree take for each byte of one long text, before it can be counted. */
    private static final int LEAST_FACTOR = 6;

    // Bytes in the JDK's tree and in the index that XPath lays over it.
    private static final int ELEMENT = 130;
    private static final int ATTRIBUTE_LIST = 80;
    private static final int ATTRIBUTE = 100;
    private static final int LEAF = 70;
    private static final int STRING = 48;
    private static final int NEW_NAME = 400;

    private static final int SHARED_TEXTS = 256;
    private static final int SHARED_LENGTH = 32;
    private static final DOMImplementation DOM = newDom();

    private final MemoryBudget.Reservation memory;
    private final Document document = newDocument();
    private final Map<String, String> names = new HashMap<>();

    /** Short texts that came lately. Indentation and codes repeat, and need only one copy. */
    private final @Nullable String[] recent = new String[SHARED_TEXTS];

    private PayloadTree(MemoryBudget.Reservation memory) {
        this.memory = memory;
        document.setStrictErrorChecking(false);
    }

    /**
     * Reads a document, once there is room for it.
     *
     * @throws PayloadException if it is not well-formed, or can never fit into memory
     * @throws MemoryBudgetException if there is no room just now
     */
    public static PayloadTree of(Content content) {
        try {
            MemoryBudget.HEAP.checkCapacityFor(LEAST_FACTOR * content.size());
            PayloadTree tree = new PayloadTree(MemoryBudget.HEAP.reserve(USUAL_FACTOR * content.size()));
            try {
                PayloadXml.read(content, tree::build);
                return tree;
            } catch (RuntimeException | Error e) {
                tree.close();
                throw e;
            }
        } catch (MemoryBudgetException e) {
            throw e.isTooLarge() ? new PayloadException(e.getMessage() + ", or use a simple path", true, e) : e;
        }
    }

    public Document document() {
        return document;
    }

    @Override
    public void close() {
        memory.close();
    }

    static Document newDocument() {
        return DOM.createDocument(null, null, null);
    }

    private void build(XMLStreamReader reader) throws XMLStreamException {
        Node parent = document;
        StringBuilder text = new StringBuilder();
        while (reader.hasNext()) {
            int event = reader.next();
            if (PayloadXml.isText(event)) {
                text.append(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
                continue;
            }
            if (!text.isEmpty()) {
                parent.appendChild(document.createTextNode(counted(LEAF, text.toString())));
                text.setLength(0);
            }
            switch (event) {
                case XMLStreamConstants.START_ELEMENT -> parent = parent.appendChild(element(reader));
                case XMLStreamConstants.END_ELEMENT -> parent = parent.getParentNode();
                case XMLStreamConstants.COMMENT ->
                    parent.appendChild(document.createComment(counted(LEAF, reader.getText())));
                case XMLStreamConstants.PROCESSING_INSTRUCTION ->
                    parent.appendChild(document.createProcessingInstruction(
                            name(null, reader.getPITarget()), counted(LEAF, reader.getPIData())));
                default -> {}
            }
        }
    }

    private Element element(XMLStreamReader reader) {
        memory.use(reader.getNamespaceCount() + reader.getAttributeCount() > 0 ? ELEMENT + ATTRIBUTE_LIST : ELEMENT);
        Element element = document.createElementNS(
                orNull(reader.getNamespaceURI()), name(reader.getPrefix(), reader.getLocalName()));
        for (int i = 0; i < reader.getNamespaceCount(); i++) {
            String prefix = orNull(reader.getNamespacePrefix(i));
            element.setAttributeNS(
                    XMLConstants.XMLNS_ATTRIBUTE_NS_URI,
                    prefix == null ? "xmlns" : name("xmlns", prefix),
                    counted(ATTRIBUTE, known(reader.getNamespaceURI(i))));
        }
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            element.setAttributeNS(
                    orNull(reader.getAttributeNamespace(i)),
                    name(reader.getAttributePrefix(i), reader.getAttributeLocalName(i)),
                    counted(ATTRIBUTE, reader.getAttributeValue(i)));
        }
        return element;
    }

    /** Counts a node with this text. */
    private String counted(int node, String text) {
        if (text.length() <= SHARED_LENGTH) {
            int slot = Math.floorMod(text.hashCode(), SHARED_TEXTS);
            String same = recent[slot];
            if (same != null && same.equals(text)) {
                memory.use(node);
                return same;
            }
            recent[slot] = text;
        }
        memory.use(node + STRING + 2L * text.length());
        return text;
    }

    private String name(@Nullable String prefix, String local) {
        if (orNull(prefix) == null) {
            return known(local);
        }
        memory.use(STRING + 2L * local.length()); // each node cuts its own copy out of the qualified name
        return known(prefix + ":" + local);
    }

    /** The parser and the index each keep a table of names, which a document of ever new ones fills. */
    private String known(String name) {
        String earlier = names.putIfAbsent(name, name);
        if (earlier != null) {
            return earlier;
        }
        memory.use(NEW_NAME + 4L * name.length());
        return name;
    }

    private static @Nullable String orNull(@Nullable String text) {
        return text == null || text.isEmpty() ? null : text;
    }

    private static DOMImplementation newDom() {
        try {
            return DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .getDOMImplementation();
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }
}
