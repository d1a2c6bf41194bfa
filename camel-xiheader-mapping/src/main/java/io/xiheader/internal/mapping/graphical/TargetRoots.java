// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical;

import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.internal.mapping.SplitEnvelope;
import io.xiheader.internal.mapping.graphical.model.MappedField;
import io.xiheader.internal.mapping.graphical.model.MappingDefinition;
import io.xiheader.internal.mapping.graphical.model.MappingFolder;
import io.xiheader.internal.mapping.graphical.model.ObjectLink;
import io.xiheader.internal.mapping.graphical.structure.FieldDeclaration;
import io.xiheader.internal.mapping.graphical.structure.SchemaStructure;
import io.xiheader.internal.mapping.graphical.structure.StoredStructure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.namespace.QName;

/** Finds the structure of a mapping's target: in its schemas or, without them, in the mapping itself. */
final class TargetRoots {
    private final MappingDefinition definition;
    private final MappingFolder folder;
    private final List<String> origins = new ArrayList<>();

    TargetRoots(MappingDefinition definition, MappingFolder folder) {
        this.definition = definition;
        this.folder = folder;
    }

    /** Where the structure came from. */
    String origin() {
        return origins.isEmpty() ? "the tree stored in the mapping" : String.join(", ", origins);
    }

    FieldDeclaration declaration(MappedField root) throws IOException {
        Map<ObjectLink, MappingResource> files = new LinkedHashMap<>();
        List<String> missing = new ArrayList<>();
        for (ObjectLink link : definition.targets()) {
            String name = link.fileName();
            List<String> names =
                    name.matches("(?i).*\\.(xsd|wsdl)") ? List.of(name) : List.of(name + ".xsd", name + ".wsdl");
            folder.find(names, link.folder())
                    .ifPresentOrElse(file -> files.put(link, file), () -> missing.add(String.join(" or ", names)));
        }
        if (files.isEmpty() || !missing.isEmpty()) {
            return StoredStructure.of(definition)
                    .orElseThrow(() -> new MappingException(
                            missing.isEmpty()
                                    ? "It lacks a target structure: it neither names a schema nor stores a tree. Export the whole object"
                                    : "It lacks the target's schema " + String.join(", ", missing)
                                            + ", in its folder or one beside it"));
        }
        QName name = definition.resolve(root.name());
        if (!name.equals(new QName(SplitEnvelope.NAMESPACE, "Messages"))) {
            return message(files.values().iterator().next(), root);
        }
        List<FieldDeclaration> messages = new ArrayList<>();
        for (Map.Entry<ObjectLink, MappingResource> each : files.entrySet()) {
            messages.add(wrapped(each.getKey().position(), each.getValue(), root, name.getPrefix()));
        }
        return new FieldDeclaration(name, FieldDeclaration.Kind.STRUCTURE, 1, 1, () -> messages);
    }

    private FieldDeclaration wrapped(int position, MappingResource file, MappedField envelope, String prefix)
            throws IOException {
        QName name = new QName(SplitEnvelope.NAMESPACE, "Message" + position, prefix);
        MappedField root = envelope.children().stream()
                .filter(wrapper -> wrapper.localName().equals(name.getLocalPart()))
                .flatMap(wrapper -> wrapper.children().stream())
                .filter(field -> !field.isVariable())
                .findFirst()
                .orElse(null);
        MappingDefinition.Occurrences occurs =
                definition.targetOccurrences().getOrDefault(position, new MappingDefinition.Occurrences(1, 1));
        List<FieldDeclaration> content =
                root == null ? List.of() : List.of(message(file, root).occurring(occurs.min(), occurs.max()));
        return new FieldDeclaration(name, FieldDeclaration.Kind.STRUCTURE, 1, 1, () -> content);
    }

    private FieldDeclaration message(MappingResource file, MappedField root) throws IOException {
        origins.add(file.name());
        return SchemaStructure.root(file, folder, definition.resolve(root.name()));
    }
}
