// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical;

import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.graphical.model.MappedField;
import io.xiheader.internal.mapping.graphical.model.MappingDefinition;
import io.xiheader.internal.mapping.graphical.structure.FieldDeclaration;
import io.xiheader.internal.mapping.graphical.structure.FieldDeclaration.Kind;
import io.xiheader.internal.text.Printable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Lays a mapping's target paths over the target's structure, and so decides which nodes are made, in which order. */
final class OutlineBuilder {
    private static final int MAX_DEPTH = 200;
    private static final int MAX_NODES = 200_000;

    private final MappingDefinition definition;
    private final LoadProblems problems;
    private final List<String> dropped = new ArrayList<>();
    private int nodes;

    OutlineBuilder(MappingDefinition definition, LoadProblems problems) {
        this.definition = definition;
        this.problems = problems;
    }

    /** The structures that are left out for want of a mapping, although fields in them have one. */
    List<String> dropped() {
        return dropped;
    }

    TargetOutline build(FieldDeclaration root, MappedField field) {
        return outline(root.occurring(1, 1), field, field.path(), 0);
    }

    private TargetOutline outline(FieldDeclaration declaration, @Nullable MappedField field, String path, int depth) {
        if (depth > MAX_DEPTH || ++nodes > MAX_NODES) {
            throw new MappingException("The target has more than " + MAX_DEPTH + " levels or " + MAX_NODES
                    + " fields, at " + Printable.shown(path));
        }
        List<TargetOutline> children = new ArrayList<>();
        Map<String, List<MappedField>> mapped = new LinkedHashMap<>();
        for (MappedField child : field == null ? List.<MappedField>of() : field.children()) {
            if (!child.isVariable()) {
                mapped.computeIfAbsent(
                                key(child.isAttribute(), definition.resolve(child.name())), key -> new ArrayList<>())
                        .add(child);
            } else if (child.input() != null && !child.isDisabled()) {
                children.add(new TargetOutline(child.path(), new QName(""), null, child, List.of()));
            }
        }
        List<FieldDeclaration> declared = new ArrayList<>(declaration.children().get());
        declared.sort(Comparator.comparing(each -> each.kind() != Kind.ATTRIBUTE));
        Map<String, Integer> left = new HashMap<>();
        declared.forEach(each -> left.merge(key(each), 1, Integer::sum));
        for (FieldDeclaration child : declared) {
            List<MappedField> copies =
                    take(mapped.getOrDefault(key(child), new ArrayList<>()), left.merge(key(child), -1, Integer::sum));
            if (copies.isEmpty() && isAutomatic(child)) {
                children.add(outline(child, null, path + "/" + child.name().getLocalPart(), depth + 1));
            }
            for (MappedField copy : copies) {
                boolean needed = copy.connected().findAny().isPresent();
                if (!copy.isDisabled()
                        && (copy.input() != null || isAutomatic(child) || (needed && child.min() == child.max()))) {
                    children.add(outline(child, copy, copy.path(), depth + 1));
                } else if (needed && child.min() > 0) {
                    problems.add(
                            "The target field " + copy.path() + " lacks a mapping, which decides how often it occurs");
                } else if (needed) {
                    dropped.add(copy.path());
                }
            }
        }
        mapped.values().stream().flatMap(List::stream).forEach(this::undeclared);
        return new TargetOutline(
                path,
                field == null ? declaration.name() : definition.resolve(field.name()),
                declaration,
                field,
                children);
    }

    /**
     * The fields for one declaration: all copies, unless the name is declared again, as in a stored tree that lists
     * each enabled copy.
     */
    private static List<MappedField> take(List<MappedField> fields, int laterDeclarations) {
        fields.sort(Comparator.comparingInt(MappedField::copy));
        int count = fields.size();
        for (int i = 0; laterDeclarations > 0 && i < count; i++) {
            if (fields.get(i).connected().findAny().isPresent()) {
                count = i + 1;
            }
        }
        List<MappedField> taken = List.copyOf(fields.subList(0, count));
        fields.subList(0, count).clear();
        return taken;
    }

    private void undeclared(MappedField field) {
        if (field.input() != null && !field.isDisabled()) {
            problems.add("The target's structure lacks the field " + field.path());
        } else if (field.connected().findAny().isPresent()) {
            dropped.add(field.path());
        }
    }

    private static boolean isAutomatic(FieldDeclaration declaration) {
        return declaration.kind() == Kind.STRUCTURE && declaration.min() > 0 && declaration.min() == declaration.max();
    }

    private static String key(FieldDeclaration declaration) {
        return key(declaration.kind() == Kind.ATTRIBUTE, declaration.name());
    }

    /** The paths decide a field's namespace, as they do in the program that PI generates. */
    private static String key(boolean attribute, QName name) {
        return (attribute ? "@" : "") + name.getLocalPart();
    }
}
