// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.model;

import io.xiheader.internal.mapping.MappingException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.w3c.dom.Element;

/**
 * What a {@code .mmap} or an ESR object says.
 *
 * @param namespaces by prefix
 * @param targetOccurrences of each message, by its number
 * @param localLibraries the user functions that the mapping holds itself, by the name that bricks use
 * @param linkedLibraries those that it refers to, likewise
 * @param program the Java source that PI generated; empty if there is none
 * @param testInputs the source documents that were saved with it
 */
public record MappingDefinition(
        MappedField document,
        Map<String, String> namespaces,
        List<ObjectLink> sources,
        List<ObjectLink> targets,
        Map<Integer, Occurrences> targetOccurrences,
        Map<String, FunctionLibrary> localLibraries,
        Map<String, ObjectLink> linkedLibraries,
        String program,
        List<String> testInputs) {

    /** How often a message may occur. */
    public record Occurrences(int min, int max) {}

    public static MappingDefinition read(byte[] xml) throws IOException {
        Element root = MappingXml.parse(xml, "It");
        Element project = MappingXml.first(tool(root), "project").orElseThrow(MappingDefinition::empty);
        Element transformation = MappingXml.first(project, "transformation").orElseThrow(MappingDefinition::empty);

        Map<String, String> namespaces = new LinkedHashMap<>();
        MappingXml.all(transformation, "namespaces/properties/property")
                .forEach(each -> namespaces.put(each.getTextContent().strip(), each.getAttribute("name")));

        Map<String, FunctionLibrary> local = new LinkedHashMap<>();
        Map<String, ObjectLink> linked = new LinkedHashMap<>();
        MappingXml.first(project, "functionstorage")
                .ifPresent(storage -> local.put("usernamespace", FunctionLibrary.of(storage)));
        for (Element entry : MappingXml.all(project, "libstorage/entry")) {
            String name = entry.getAttribute("name");
            MappingXml.first(entry, "functionstorage").ifPresent(each -> local.put(name, FunctionLibrary.of(each)));
            for (Element reference : MappingXml.all(entry, "libref/ref")) {
                MappingXml.first(reference, "key/key")
                        .ifPresent(key -> linked.put(name, ObjectLink.of(key, BrickReader.number(reference, "pos"))));
            }
        }

        Map<Integer, Occurrences> occurrences = new HashMap<>();
        for (Element message : MappingXml.all(root, "content/XiTrafo/TargetParameters/Parameter")) {
            occurrences.put(
                    count(message, "Position"),
                    new Occurrences(count(message, "Minoccurs"), count(message, "Maxoccurs")));
        }

        String program = "";
        for (Element blob : MappingXml.all(root, "content/XiTrafo/SourceCode/blob")) {
            program = new String(MappingXml.unpack(blob, "value").orElse(new byte[0]), StandardCharsets.UTF_8);
        }
        return new MappingDefinition(
                BrickReader.read(transformation),
                namespaces,
                links(root, "SOURCE_IFR_MESS"),
                links(root, "TARGET_IFR_MESS"),
                occurrences,
                local,
                linked,
                program,
                MappingXml.all(project, "testData/instances/testCase").stream()
                        .map(Element::getTextContent)
                        .toList());
    }

    /** What is no count, such as -1 or {@code unbounded}, means any number. */
    private static int count(Element message, String name) {
        String text = MappingXml.text(message, name).strip();
        return text.matches("\\d{1,9}") ? Integer.parseInt(text) : Integer.MAX_VALUE;
    }

    private static Element tool(Element root) throws IOException {
        if (root.getLocalName().equals("mappingtool")) {
            return root;
        }
        Element trafo = MappingXml.first(root, "content/XiTrafo")
                .orElseThrow(
                        () -> new MappingException("It is no message mapping: it lacks the element content/XiTrafo"));
        for (Element blob : MappingXml.all(trafo, "MetaData/blob")) {
            return MappingXml.parse(MappingXml.unpack(blob, "metadata").orElseThrow(MappingDefinition::empty), "It");
        }
        return MappingXml.first(trafo, "MetaData/mappingtool").orElseThrow(MappingDefinition::empty);
    }

    private static MappingException empty() {
        return new MappingException("It lacks its definition: the element MetaData is empty. Export it again");
    }

    private static List<ObjectLink> links(Element root, String role) {
        return MappingXml.all(root, "generic/lnks/lnkRole").stream()
                .filter(link -> link.getAttribute("role").equals(role))
                .flatMap(link -> MappingXml.all(link, "lnk/key").stream()
                        .map(key -> ObjectLink.of(key, BrickReader.number(link, "kpos"))))
                .sorted(Comparator.comparingInt(ObjectLink::position))
                .toList();
    }

    /** The name that a step of a path stands for. */
    public QName resolve(String step) {
        String name = step.startsWith("@") ? step.substring(1) : step;
        int colon = name.indexOf(':');
        if (colon < 0) {
            return new QName(name);
        }
        String prefix = name.substring(0, colon);
        String namespace = prefix.equals("xml") ? XMLConstants.XML_NS_URI : namespaces.get(prefix);
        if (namespace == null) {
            throw new MappingException("It lacks the namespace of the prefix in " + step);
        }
        return new QName(namespace, name.substring(colon + 1), prefix);
    }
}
