// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical;

import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.graphical.model.Brick;
import io.xiheader.internal.mapping.graphical.model.MappingDefinition;
import io.xiheader.internal.mapping.graphical.model.ObjectLink;
import io.xiheader.internal.mapping.graphical.structure.StoredStructure;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a message mapping needs beside its own file. Only enabled fields count.
 *
 * @param targets the target structures, whose schemas are found as {@link ObjectLink#fileName} with {@code .xsd} or
 *     {@code .wsdl}
 * @param storesTarget whether the mapping runs without those schemas, on the tree that PI stored in it
 * @param libraries the function libraries, each found as {@link ObjectLink#fileName} with {@code .xml}; Groovy scripts
 *     have the type {@code gsh}
 * @param archives the imported archives of its own user functions; a library names its own
 * @param parameters those that functions are bound to; user functions may read others
 * @param valueMappings as "agency/scheme to agency/scheme"
 */
public record MappingNeeds(
        List<ObjectLink> targets,
        boolean storesTarget,
        List<ObjectLink> libraries,
        List<ObjectLink> archives,
        Set<String> parameters,
        Set<String> valueMappings) {

    /**
     * Reads a {@code .mmap} or an {@code XI_TRAFO} object. It compiles nothing, and opens no other file.
     *
     * @throws MappingException if it holds no mapping
     */
    public static MappingNeeds of(byte[] mapping) throws IOException {
        MappingDefinition definition = MappingDefinition.read(mapping);
        return of(definition, new BrickUsage(definition.document().connected().toList()));
    }

    static MappingNeeds of(MappingDefinition definition, BrickUsage usage) {
        Set<String> used = usage.calls().stream().map(Brick.Call::library).collect(Collectors.toSet());
        return new MappingNeeds(
                definition.targets(),
                StoredStructure.of(definition).isPresent(),
                usedOf(definition.linkedLibraries(), used).toList(),
                usedOf(definition.localLibraries(), used)
                        .flatMap(library -> library.archives().stream())
                        .toList(),
                usage.calls().stream()
                        .flatMap(call -> call.bindings().values().stream())
                        .map(Brick.Binding::parameter)
                        .filter(name -> !name.isEmpty())
                        .collect(Collectors.toCollection(TreeSet::new)),
                usage.calls().stream()
                        .filter(call -> call.name().equals("valuemap"))
                        .map(call -> side(call, 1) + " to " + side(call, 2))
                        .collect(Collectors.toCollection(TreeSet::new)));
    }

    private static <T> Stream<T> usedOf(Map<String, T> libraries, Set<String> used) {
        return libraries.entrySet().stream()
                .filter(each -> used.contains(each.getKey()))
                .map(Map.Entry::getValue);
    }

    private static String side(Brick.Call call, int number) {
        return Stream.of("agency", "schema")
                .map(name -> call.bindings().get(name + number))
                .map(binding -> binding == null ? "" : binding.text() + binding.parameter())
                .collect(Collectors.joining("/"));
    }
}
