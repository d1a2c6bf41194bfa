// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical;

import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.internal.mapping.graphical.model.Brick;
import io.xiheader.internal.mapping.graphical.model.FunctionLibrary;
import io.xiheader.internal.mapping.graphical.model.FunctionLibrary.UserFunction;
import io.xiheader.internal.mapping.graphical.model.MappingDefinition;
import io.xiheader.internal.mapping.graphical.model.MappingFolder;
import io.xiheader.internal.mapping.graphical.model.ObjectLink;
import io.xiheader.internal.mapping.graphical.udf.CompiledLibrary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds and compiles the libraries that a mapping's enabled fields call. */
final class UserLibraries {
    private final Map<String, CompiledLibrary> compiled = new LinkedHashMap<>();

    /** Why a library cannot be used, in words that follow "needs". */
    private final Map<String, MappingException> refused = new HashMap<>();

    UserLibraries(MappingDefinition definition, BrickUsage usage, MappingResource resource, LoadProblems problems)
            throws IOException {
        Map<String, List<Brick.Call>> calls =
                usage.calls().stream().collect(Collectors.groupingBy(Brick.Call::library));
        List<Map.Entry<String, ObjectLink>> linked =
                new ArrayList<>(definition.linkedLibraries().entrySet());
        linked.sort(Comparator.comparingInt(entry -> entry.getValue().position()));
        for (Map.Entry<String, ObjectLink> entry : linked) {
            List<Brick.Call> own = calls.get(entry.getKey());
            try {
                if (own != null) {
                    ObjectLink link = entry.getValue();
                    compile(entry.getKey(), "the function library " + link.name(), read(link, resource), own, resource);
                }
            } catch (MappingException e) {
                refused.put(entry.getKey(), e);
            }
        }
        definition.localLibraries().forEach((name, library) -> {
            List<Brick.Call> own = calls.getOrDefault(name, List.of());
            try {
                if (!own.isEmpty()
                        || !library.init().isBlank()
                        || !library.cleanUp().isBlank()) {
                    compile(name, "the mapping's Java code", library, own, resource);
                }
            } catch (MappingException e) {
                refused.put(name, e);
                if (own.isEmpty()) {
                    problems.add("It needs " + e.getMessage());
                }
            }
        });
    }

    private static FunctionLibrary read(ObjectLink link, MappingResource resource) throws IOException {
        if (link.type().equals("gsh")) {
            throw new MappingException(
                    "the Groovy script " + link.name() + ". Groovy is not PI's, and is not supported");
        }
        String name = link.fileName() + ".xml";
        MappingResource file = new MappingFolder(resource)
                .find(List.of(name), link.folder())
                .orElseThrow(() -> new MappingException("the function library " + link.name() + ", but lacks the file "
                        + name + ", in its folder or one beside it"));
        try {
            return FunctionLibrary.read(file.read(), name);
        } catch (MappingException e) {
            throw new MappingException("the function library " + link.name() + ". " + e.getMessage(), e);
        }
    }

    private void compile(
            String name, String title, FunctionLibrary library, List<Brick.Call> calls, MappingResource resource) {
        Set<UserFunction> called = calls.stream()
                .flatMap(call -> library.function(call.name()).stream())
                .collect(Collectors.toSet());
        compiled.put(name, new CompiledLibrary(title, library, called, resource.classLoader()));
    }

    CompiledLibrary of(Brick.Call call) {
        CompiledLibrary library = compiled.get(call.library());
        if (library == null) {
            throw refused.getOrDefault(
                    call.library(),
                    new MappingException("the library " + call.library() + ", which the mapping lacks"));
        }
        return library;
    }

    /** In the order in which they are initialised. */
    List<CompiledLibrary> all() {
        return List.copyOf(compiled.values());
    }
}
