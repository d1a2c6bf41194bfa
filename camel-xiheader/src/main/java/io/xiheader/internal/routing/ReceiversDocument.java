// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.routing;

import io.xiheader.content.Content;
import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.Party;
import io.xiheader.internal.text.Names;
import io.xiheader.internal.text.Printable;
import io.xiheader.internal.xpath.PayloadException;
import io.xiheader.internal.xpath.PayloadTree;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/**
 * PI's {@code Receivers} document, with the additions of Cloud Integration's pipelines.
 *
 * @param ignore whether it asks that a message without receivers be ignored
 * @param defaults whom it names for such a message
 */
record ReceiversDocument(List<Named> receivers, boolean ignore, List<Named> defaults) {
    /** A receiver as the document names it, with the interfaces that it lists. */
    record Named(Address address, List<InterfaceName> interfaces) {}

    /**
     * Reads the document.
     *
     * @throws IllegalArgumentException if it is another document
     * @throws PayloadException if it is not well-formed
     */
    static ReceiversDocument parse(byte[] bytes) {
        try (PayloadTree tree = PayloadTree.of(Content.of(bytes))) {
            return of(tree.document().getDocumentElement());
        }
    }

    private static ReceiversDocument of(Element root) {
        if (!root.getLocalName().equals("Receivers")) {
            throw new IllegalArgumentException(
                    "its root is " + Printable.shown(root.getLocalName()) + ", not Receivers");
        }
        List<Named> receivers =
                children(root, "Receiver").map(ReceiversDocument::named).toList();
        Optional<Element> otherwise = children(root, "ReceiverNotDetermined").findFirst();
        // A misspelt element must not read as "no receivers", which an entry may ignore.
        if (children(root, "").count() != receivers.size() + otherwise.stream().count()) {
            throw new IllegalArgumentException("Receivers may hold only Receiver elements and a ReceiverNotDetermined");
        }
        String type = otherwise.map(element -> text(element, "Type")).orElse("");
        List<Named> defaults = type.equalsIgnoreCase("Default")
                ? children(otherwise.orElseThrow(), "DefaultReceiver")
                        .map(ReceiversDocument::named)
                        .toList()
                : List.of();
        return new ReceiversDocument(receivers, type.equalsIgnoreCase("Ignore"), defaults);
    }

    private static Named named(Element receiver) {
        Party party = children(receiver, "Party")
                .findFirst()
                .map(element -> new Party(
                        element.getTextContent(), element.getAttribute("agency"), element.getAttribute("scheme")))
                .orElse(Party.NONE);
        String service = children(receiver, "").findAny().isPresent()
                ? text(receiver, "Service")
                : receiver.getTextContent().strip();
        if (service.isEmpty()) {
            throw new IllegalArgumentException("a " + receiver.getLocalName() + " has no Service");
        }
        List<InterfaceName> interfaces = children(receiver, "Interfaces")
                .flatMap(list -> children(list, "Interface"))
                .map(ReceiversDocument::interfaceName)
                .toList();
        return new Named(new Address(party, service), interfaces);
    }

    private static InterfaceName interfaceName(Element element) {
        String name = text(element, "Name");
        return new InterfaceName(
                Names.required("an Interface's Name or Service", name.isEmpty() ? text(element, "Service") : name),
                Names.line("a Namespace", text(element, "Namespace")));
    }

    private static String text(Element parent, String name) {
        List<Element> found = children(parent, name).toList();
        if (found.size() > 1) {
            throw new IllegalArgumentException("a " + parent.getLocalName() + " has more than one " + name);
        }
        return found.isEmpty() ? "" : found.get(0).getTextContent().strip();
    }

    /** The child elements of that local name; all of them for the empty name. */
    private static Stream<Element> children(Element parent, String name) {
        return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNextSibling)
                .filter(node -> node instanceof Element && (name.isEmpty() || name.equals(node.getLocalName())))
                .map(Element.class::cast);
    }
}
