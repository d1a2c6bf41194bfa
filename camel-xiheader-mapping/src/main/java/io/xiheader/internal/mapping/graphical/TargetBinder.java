// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical;

import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.graphical.model.MappedField;
import io.xiheader.internal.mapping.graphical.output.TargetField;
import io.xiheader.internal.mapping.graphical.output.TargetField.Form;
import io.xiheader.internal.mapping.graphical.queue.QueuePlan;
import io.xiheader.internal.mapping.graphical.structure.FieldDeclaration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Gives each node of the outline its queue, its prefix and its namespace declarations. */
final class TargetBinder {
    private final QueuePlanner planner;
    private final LoadProblems problems;
    private final Map<String, String> namespaces;
    private final Set<String> needs = new HashSet<>();
    private int fields;

    TargetBinder(QueuePlanner planner, Map<String, String> namespaces, LoadProblems problems) {
        this.planner = planner;
        this.namespaces = new LinkedHashMap<>(namespaces);
        this.problems = problems;
    }

    int fields() {
        return fields;
    }

    TargetField bind(TargetOutline root) {
        return bind(root, Set.of("xmlns:xml"));
    }

    private TargetField bind(TargetOutline node, Set<String> declared) {
        int id = fields++;
        QueuePlan queue = queue(node);
        FieldDeclaration declaration = node.declaration();
        if (declaration == null) {
            return new TargetField(id, node.path(), "", Form.VARIABLE, 0, 1, Map.of(), queue, List.of());
        }
        // As in PI's output, a namespace is declared on the outermost element that uses it.
        Map<String, String> declarations = new LinkedHashMap<>();
        Stream.concat(Stream.of(node), node.children().stream().filter(TargetBinder::isAttribute))
                .map(TargetOutline::name)
                .filter(name -> !name.getNamespaceURI().isEmpty())
                .forEach(name -> declarations.put("xmlns:" + prefix(name), name.getNamespaceURI()));
        declarations.keySet().removeAll(declared);
        Set<String> inScope = new HashSet<>(declared);
        inScope.addAll(declarations.keySet());

        List<TargetField> children = node.children().stream()
                .filter(child -> child.declaration() != null || !planner.variablesAreQueues())
                .map(child -> bind(child, inScope))
                .toList();
        boolean parent = children.stream().anyMatch(child -> child.form() == Form.TEXT || child.form() == Form.PARENT);
        QName name = node.name();
        return new TargetField(
                id,
                node.path(),
                (name.getNamespaceURI().isEmpty() ? "" : prefix(name) + ":") + name.getLocalPart(),
                isAttribute(node) ? Form.ATTRIBUTE : parent ? Form.PARENT : Form.TEXT,
                declaration.min(),
                declaration.max(),
                declarations,
                queue,
                children);
    }

    private static boolean isAttribute(TargetOutline node) {
        return node.declaration() != null && node.declaration().kind() == FieldDeclaration.Kind.ATTRIBUTE;
    }

    private @Nullable QueuePlan queue(TargetOutline node) {
        MappedField field = node.field();
        try {
            return field == null || field.input() == null ? null : planner.plan(field);
        } catch (MappingException e) {
            if (needs.add(String.valueOf(e.getMessage()))) {
                problems.add("The target field " + node.path() + " needs " + e.getMessage());
            }
            return null;
        }
    }

    /** The mapping's prefix for the namespace, or a new one. */
    private String prefix(QName name) {
        String namespace = name.getNamespaceURI();
        if (namespace.equals(XMLConstants.XML_NS_URI)) {
            return "xml";
        }
        if (namespace.equals(namespaces.get(name.getPrefix()))) {
            return name.getPrefix();
        }
        for (Map.Entry<String, String> known : namespaces.entrySet()) {
            if (known.getValue().equals(namespace)) {
                return known.getKey();
            }
        }
        int number = 0;
        while (namespaces.putIfAbsent("ns" + number, namespace) != null) {
            number++;
        }
        return "ns" + number;
    }
}
