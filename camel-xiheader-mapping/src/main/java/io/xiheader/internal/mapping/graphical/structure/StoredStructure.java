// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.structure;

import io.xiheader.internal.mapping.graphical.model.MappingDefinition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the target tree from the Java source that PI generated. It lists only the nodes that are made. */
public final class StoredStructure {
    private static final Pattern STATEMENT = Pattern.compile(
            "(?<node>[\\w$]+)\\s*=\\s*AStructureNode\\.createNode\\((?<kind>\\d+),\\s*\"(?<name>[^\"]+)\",[^,]+,"
                    + "\\s*(?<min>\\d{1,9}),\\s*(?<max>-?\\d{1,10}),"
                    + "|(?<parent>[\\w$]+)\\.addChildElement\\((?<child>[\\w$]+)\\)");

    private StoredStructure() {}

    /** The root element, if the program has one. */
    public static Optional<FieldDeclaration> of(MappingDefinition definition) {
        Map<String, FieldDeclaration> variables = new HashMap<>();
        FieldDeclaration root = null;
        Matcher statement = STATEMENT.matcher(definition.program());
        while (statement.find()) {
            if (statement.group("node") == null) {
                FieldDeclaration parent = variables.get(statement.group("parent"));
                FieldDeclaration child = variables.get(statement.group("child"));
                if (parent != null && child != null) {
                    parent.children().get().add(child);
                }
            } else if (statement.group("kind").matches("[13]")) {
                List<FieldDeclaration> children = new ArrayList<>();
                long max = Long.parseLong(statement.group("max"));
                FieldDeclaration node = new FieldDeclaration(
                        definition.resolve(statement.group("name")),
                        statement.group("kind").equals("3")
                                ? FieldDeclaration.Kind.ATTRIBUTE
                                : FieldDeclaration.Kind.STRUCTURE,
                        Integer.parseInt(statement.group("min")),
                        max < 0 ? Integer.MAX_VALUE : (int) Math.min(max, Integer.MAX_VALUE),
                        () -> children);
                variables.put(statement.group("node"), node);
                root = root == null ? node : root;
            } else {
                variables.remove(statement.group("node"));
            }
        }
        return Optional.ofNullable(root);
    }
}
